//! Testbench files.

mod files;
mod includes;
mod loading;
mod names;
mod ports;
mod sites;
mod test_tables;
mod value;
mod waivers;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redwire::{BlockPos, GameChoice, GameTicks};

pub use self::files::Files;
pub(crate) use self::loading::Loading;
pub(crate) use self::names::Names;
pub(crate) use self::ports::Ports;
pub(crate) use self::test_tables::{DEFAULT_REST, DEFAULT_TURNS};
use self::value::{BACKSLASH_HELP, Table, Value};
pub use self::waivers::Waiver;
use crate::script::{Name, Reader, Script};
use crate::site::{Frame, Shape};
use crate::source::{Slip, Source, Span};
use crate::vectors::Vectors;
use crate::{Error, Mistake, Port};

/// The version of the format, which a file may state.
const VERSION: i128 = 1;

/// A testbench as it is written: ports and tests, but no circuit yet.
#[derive(Clone, Debug)]
pub struct Testbench {
    pub(crate) source: Arc<Source>,
    /// The build's path, and where that is written.
    pub(crate) build: Option<(PathBuf, Span)>,
    pub(crate) game: Option<GameChoice>,
    pub(crate) origin: Option<BlockPos>,
    pub(crate) settle: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) random_tick_speed: Option<u16>,
    pub(crate) fire_spreads: Option<bool>,
    pub(crate) ports: Vec<Port>,
    pub(crate) names: Arc<Names>,
    pub(crate) loading: Loading,
    pub(crate) frame: Frame,
    included: Vec<PathBuf>,
    waivers: Vec<Waiver>,
    pub(crate) tests: Arc<[Test]>,
    /// The place of each test, by its name.
    test_indices: Arc<HashMap<String, usize>>,
}

/// One test of a testbench.
#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) name: String,
    pub(crate) name_span: Span,
    pub(crate) script: Script,
    /// What each value of a vector sets.
    pub(crate) targets: Vec<Name>,
    /// The names of the columns that are variables.
    pub(crate) variables: Vec<String>,
    pub(crate) vectors: Vectors,
    pub(crate) vectors_span: Span,
    pub(crate) rest: GameTicks,
    pub(crate) period: Option<GameTicks>,
    pub(crate) max_turns: u64,
    pub(crate) loading: Loading,
}

impl Test {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its `period`, which [`RunOptions::period`](crate::RunOptions::period) can replace.
    pub fn period(&self) -> Option<GameTicks> {
        self.period
    }
}

impl Testbench {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_among(path.as_ref(), Files::default())
    }

    /// The same, but it and all that it names are among these files.
    #[doc(hidden)]
    pub fn open_among(path: &Path, store: Files) -> Result<Self, Error> {
        let text = store.text(path).map_err(|source| Error::Read { path: path.into(), source })?;
        Self::parse_among(path, &text, store)
    }

    /// Reads a testbench's text. Messages name `path`, and `build` counts from its folder.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        Self::parse_among(path.as_ref(), text, Files::default())
    }

    fn parse_among(path: &Path, text: &str, store: Files) -> Result<Self, Error> {
        let (source, parts) = includes::gather(path, text, &store)?;
        let source = Arc::new(source);
        let documents: Vec<_> =
            parts.iter().map(|it| it.document(&source)).collect::<Result<_, _>>()?;
        let tables =
            parts.iter().zip(&documents).map(|(part, it)| Table::new(&source, part, it.get_ref()));
        let files: Vec<_> = tables.map(|table| Keys::read(&table)).collect::<Result<_, _>>()?;
        // A file's own settings win over those that it includes.
        let [build, game, origin, settle, seed, speed, fire_spreads] =
            std::array::from_fn(|key| files.iter().rev().find_map(|file| file.settings[key]));
        let [inputs, outputs] =
            [0, 1].map(|key| Vec::from_iter(files.iter().filter_map(|it| it.ports[key])));
        let (mut names, mut loading) = (Names::default(), Loading::default());
        (names.ports, names.files) = (ports::read(&inputs, &outputs)?, store);
        for (file, part) in files.iter().zip(&parts) {
            names.folder = part.folder().to_owned();
            loading.extend(file.add_to(&mut names, &source)?);
        }
        let tests = files.last().and_then(|file| file.tests);
        let (tests, test_indices) = test_tables::read(tests, &source, &names)?;
        let seed = seed.map(|seed| seed.integer_in("a seed", 0, i64::MAX)).transpose()?;
        let speed = speed.map(|speed| speed.integer_in("the speed", 0, u16::MAX.into()));
        Ok(Self {
            source: Arc::clone(&source),
            build: build.map(|build| build.path().map(|path| (path, build.span()))).transpose()?,
            game: game.map(game_choice).transpose()?,
            origin: origin.map(Value::position).transpose()?,
            settle: settle.map_or(Ok(false), Value::flag)?,
            seed: seed.map(|seed| seed as u64),
            random_tick_speed: speed.transpose()?.map(|speed| speed as u16),
            fire_spreads: fire_spreads.map(Value::flag).transpose()?,
            ports: names.ports.list.clone(),
            names: names.into(),
            loading,
            frame: Frame::default(),
            included: parts.iter().rev().skip(1).map(|part| part.path.clone()).collect(),
            waivers: waivers::read(files.iter().filter_map(|file| file.waivers))?,
            tests: tests.into(),
            test_indices: test_indices.into(),
        })
    }

    /// The file that it names as its build.
    pub fn build_path(&self) -> Option<&Path> {
        self.build.as_ref().map(|(path, _)| path.as_path())
    }

    /// Every other file that it reads: the build, includes, pastes, data and pictures.
    pub fn files(&self) -> Vec<PathBuf> {
        let loadings = self.tests.iter().map(|test| &test.loading).chain([&self.loading]);
        let pastes = loadings.flat_map(|it| &it.pastes).map(|(paste, _)| &paste.path);
        let pictures = self.names.pictures.lock().expect("no thread panics");
        let read = self.included.iter().chain(&self.names.data_files).chain(pictures.keys());
        self.build.iter().map(|(path, _)| path).chain(pastes).chain(read).cloned().collect()
    }

    /// The names of its containers, in the order of the file.
    pub fn containers(&self) -> impl Iterator<Item = &str> {
        let sites = self.names.sites.iter();
        sites.filter(|site| matches!(site.shape, Shape::Container { .. })).map(|site| &*site.name)
    }

    /// Whether it asks for its build to be settled.
    #[doc(hidden)]
    pub fn settles(&self) -> bool {
        self.settle
    }

    /// The blocks of each of its containers.
    #[doc(hidden)]
    pub fn container_blocks(&self) -> impl Iterator<Item = (&str, &[BlockPos])> {
        self.names.sites.iter().filter_map(|site| match &site.shape {
            Shape::Container { positions, .. } => Some((&*site.name, &positions[..])),
            _ => None,
        })
    }

    /// Its inputs and then its outputs, each in the order of the file.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// Its tests, in the order of the file.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The test with this name.
    pub fn test(&self, name: &str) -> Result<&Test, Error> {
        Ok(&self.tests[self.test_index(name)?])
    }

    pub(crate) fn test_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.test_indices.get(name).copied();
        found.ok_or_else(|| Error::unknown("test", name, self.tests.iter().map(Test::name)))
    }

    pub(crate) fn port_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.names.ports.find(name);
        found.ok_or_else(|| Error::unknown("port", name, self.ports.iter().map(Port::name)))
    }

    pub(crate) fn input_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.names.ports.find(name).filter(|&port| self.ports[port].is_input);
        let inputs = self.ports.iter().filter(|port| port.is_input);
        found.ok_or_else(|| Error::unknown("input", name, inputs.map(Port::name)))
    }
}

/// The keys of one file.
struct Keys<'a> {
    settings: [Option<Value<'a>>; 7],
    ports: [Option<Value<'a>>; 2],
    names: [Option<Value<'a>>; 5],
    loading: [Option<Value<'a>>; 4],
    tests: Option<Value<'a>>,
    waivers: Option<Value<'a>>,
}

impl<'a> Keys<'a> {
    fn read(table: &Table<'a>) -> Result<Self, Mistake> {
        // First, since another version may have other keys.
        if let Some(version) = table.get("version")
            && version.integer()? != VERSION
        {
            let help = format!("this redwire reads version {VERSION}");
            return Err(version.mistake("the format has another version", help));
        }
        let settings =
            ["build", "game", "origin", "settle", "seed", "random_tick_speed", "fire_spreads"];
        let ports = ["inputs", "outputs"];
        let names = ["containers", "areas", "screens", "data", "procedures"];
        let loading = ["world_box", "paste", "assume", "setup"];
        table.allow(
            "a testbench",
            &[&ports[..], &["test", "include", "version", "waive"], &settings, &names, &loading]
                .concat(),
        )?;
        Ok(Self {
            settings: settings.map(|key| table.get(key)),
            ports: ports.map(|key| table.get(key)),
            names: names.map(|key| table.get(key)),
            loading: loading.map(|key| table.get(key)),
            tests: table.get("test"),
            waivers: table.get("waive"),
        })
    }

    /// Adds what it names, other than ports, and gives its part of the loading.
    fn add_to(&self, names: &mut Names, source: &Arc<Source>) -> Result<Loading, Mistake> {
        let [containers, areas, screens, data, procedures] = self.names;
        names.add_sites(containers, sites::container)?;
        names.add_sites(areas, sites::area)?;
        names.add_sites(screens, sites::screen)?;
        data.map_or(Ok(()), |data| names.add_tables(data))?;
        if let Some(procedures) = procedures {
            let script = procedures.script(&Reader::new(source, names))?;
            if let Some(line) = script.lines.first() {
                let help = "put it between `proc` and `end`, or in `setup`";
                let slip = Slip::new(line.span.clone(), "this line is in no procedure", help);
                return Err(line.mistake(source, *slip));
            }
            names.add_procedures(script.procedures);
        }
        Loading::read(self.loading, &Reader::new(source, names))
    }
}

fn game_choice(written: Value) -> Result<GameChoice, Mistake> {
    let name = written.text_or_number("\"1.21.4\" or \"saved\"")?;
    name.parse().map_err(|error| {
        written.mistake(format!("{error}"), "\"saved\" is the version that saved the build")
    })
}

fn not_toml(source: &Source, start: usize, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or_default();
    let span = start + span.start..start + span.end;
    let (before, after) = source.text.split_at_checked(span.start).unwrap_or_default();
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let line =
        source.text[start..before.len() + after.find('\n').unwrap_or(after.len())].trim_ascii();
    // These are hard to see, and the parser speaks only of what it expected in their place.
    let help = match line {
        _ if before.trim_end_matches(char::is_alphanumeric).ends_with('\\') => BACKSLASH_HELP,
        _ if line.contains('\r') => "save the file with Unix or Windows line ends",
        _ if line.contains("```") => "remove the code fence: the lines that start with ```",
        _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            "this line has a no-break or other special space: type a plain one in its place"
        }
        _ if line.contains(['“', '”', '‘', '’']) => {
            "type straight quotes in place of the curly ones"
        }
        _ if line.split('=').next().is_some_and(|key| key.trim() == "game") => {
            "put the version in quotes, as in game = \"1.21.4\" or game = \"saved\""
        }
        _ => "a testbench is a TOML file",
    };
    source.mistake(span, error.message(), help)
}
