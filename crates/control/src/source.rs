//! What a session is made from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use redwire::formats::{FormatError, limits};
use redwire::{
    BlockBox, BlockPos, BlockState, Build, Engine, OpenError, OpenOptions, Overlay, World,
};
use redwire_testbench::{Error as BenchError, Files, Fixture, Testbench};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::refusal;
use crate::{Area, Error, Position};

/// What the messages about [`Tables::Text`] call it.
const TEXT_NAME: &str = "<ports in code>";

/// A build, a testbench or both, and how to load them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// The build, or else the one that the testbench names.
    pub build: Option<Build>,
    /// The ports and tests.
    pub tables: Tables,
    /// They win over the testbench's settings.
    pub options: Options,
}

/// Where the ports and tests of a session are written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Tables {
    /// In a testbench file.
    File(PathBuf),
    /// In a text of the same form, which may be empty. The build then counts as bare: with no
    /// choice, it runs by the rules of the version that saved it.
    Text(String),
}

/// [`OpenOptions`] as plain data, with the names of the `redwire` command's flags.
#[allow(missing_docs)]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    pub game: Option<String>,
    pub engine: Option<String>,
    pub settle: bool,
    pub origin: Option<Position>,
    pub world_box: Option<Area>,
    pub paste: Vec<(PathBuf, Position)>,
    pub assume: BTreeMap<String, String>,
    pub seed: Option<u64>,
    pub time_of_day: Option<u32>,
    pub random_tick_speed: Option<u16>,
    pub fire_spreads: Option<bool>,
}

/// A source with all that it names read, and its rules chosen.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub build: Build,
    /// The testbench's file, from whose folder the files that it names are counted.
    pub path: PathBuf,
    pub text: String,
    pub options: Options,
}

impl Default for Tables {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Source {
    /// A build with no ports.
    pub fn of_build(build: Build) -> Self {
        Self { build: Some(build), ..Self::default() }
    }

    /// A testbench file, and the build that it names.
    pub fn of_testbench(path: impl Into<PathBuf>) -> Self {
        Self { tables: Tables::File(path.into()), ..Self::default() }
    }

    pub(crate) fn load(self) -> Result<(Loaded, Fixture), Error> {
        let Self { build, tables, mut options } = self;
        let is_bare = matches!(tables, Tables::Text(_));
        let (path, text) = match tables {
            Tables::Text(text) => (TEXT_NAME.into(), text),
            Tables::File(path) => match Files::default().text(&path) {
                Ok(text) => (path, text),
                Err(source) => return Err(BenchError::Read { path, source }.into()),
            },
        };
        let bench = Testbench::parse(&path, &text)?;
        let mut build = build.map_or_else(|| bench.read_build_within(options.world_box()), Ok)?;
        if is_bare {
            // Pasted once, so that a saved state does not need their files.
            for (file, at) in options.paste.drain(..) {
                Overlay::at_corner(file, at.into()).lay_over(&mut build)?;
            }
            if !build.is_game_chosen() {
                options.game.get_or_insert_with(|| "saved".into());
            }
        }
        let fixture = bench.attach(build.clone(), &options.for_opening()?)?;
        options.game = Some(fixture.simulator().game().to_string());
        let path = std::path::absolute(&path).unwrap_or(path);
        Ok((Loaded { build, path, text, options }, fixture))
    }
}

impl Loaded {
    pub fn fixture(&self) -> Result<Fixture, Error> {
        let bench = Testbench::parse(&self.path, &self.text)?;
        Ok(bench.attach(self.build.clone(), &self.options.for_opening()?)?)
    }
}

impl Options {
    /// Reads an object, and names the key that is wrong.
    pub fn parse(object: Value) -> Result<Self, Error> {
        serde_path_to_error::deserialize(object).map_err(refusal)
    }

    /// The part to read of a world.
    pub fn world_box(&self) -> Option<BlockBox> {
        self.world_box.map(block_box)
    }

    fn for_opening(&self) -> Result<OpenOptions, Error> {
        let mut options = OpenOptions::default();
        options.game = self.game.as_deref().map(str::parse).transpose().map_err(refusal)?;
        options.engine = match self.engine.as_deref() {
            None | Some("compiled") => Engine::Compiled,
            Some("reference") => Engine::Reference,
            Some(other) => {
                return Err(refusal(format!(
                    "the engine is `compiled` or `reference`, not `{other}`"
                )));
            }
        };
        if let Some(time @ 24_000..) = self.time_of_day {
            return Err(refusal(format!("the time of day is from 0 to 23999, not {time}")));
        }
        let paste = |(file, at): &(PathBuf, Position)| Overlay::at_corner(file, (*at).into());
        options.overlays = self.paste.iter().map(paste).collect();
        for (name, state) in &self.assume {
            options.assumptions.push(format!("{name}={state}").parse().map_err(Error::Request)?);
        }
        (options.settle, options.origin) = (self.settle, self.origin.map(Into::into));
        (options.world_box, options.time_of_day) = (self.world_box(), self.time_of_day);
        (options.random_seed, options.fire_spreads) = (self.seed, self.fire_spreads);
        options.random_tick_speed = self.random_tick_speed;
        Ok(options)
    }
}

pub(crate) fn block_box([from, to]: Area) -> BlockBox {
    BlockBox::new(from.into(), to.into())
}

/// Reads a build as it is saved: of a world or a region file only a box, if one is given.
pub fn read_build(path: &Path, world_box: Option<BlockBox>) -> Result<Build, OpenError> {
    let mut reading = OpenOptions::default();
    reading.world_box = world_box;
    reading.load(path)
}

/// A build of these states, written with no updates. Its corner is at 0,0,0 whatever they are, so
/// that each block keeps its position.
pub fn build_of<'a>(blocks: impl IntoIterator<Item = (Position, &'a str)>) -> Result<Build, Error> {
    let (mut world, mut states) = (World::new(), HashMap::<&str, BlockState>::new());
    for (pos, text) in blocks {
        let pos = BlockPos::from(pos);
        if !pos.is_in_world() {
            return Err(redwire::SimError::OutsideWorld { pos }.into());
        }
        if !states.contains_key(text) {
            let state = text.parse().map_err(|error| refusal(format!("at {pos}: {error}")))?;
            states.insert(text, state);
        }
        world.set(pos, states[text]);
        if world.section_count() as u64 > limits::SECTIONS {
            let error = FormatError::TooLarge { what: "sections", limit: limits::SECTIONS };
            return Err(Error::Format("make the build".into(), error));
        }
    }
    let far_corner = world.bounds().map(|bounds| <[i32; 3]>::from(bounds.max));
    let mut build = Build::new(world);
    build.origin = BlockPos::default();
    build.size = far_corner.unwrap_or_default().map(|last| last.max(0).unsigned_abs() + 1);
    Ok(build)
}
