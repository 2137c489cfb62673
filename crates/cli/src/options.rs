//! Options that several commands share.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use redwire::formats::Assumption;
use redwire::{BlockBox, BlockPos, Build, Engine, GameChoice, OpenOptions, Overlay, Simulator};

use crate::warnings;

/// It leaves the clock room for whatever is scheduled in that tick.
const LAST_TICK: u64 = 10_u64.pow(18);

/// Which blocks to load, and where to put them.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Loading")]
pub struct LoadOptions {
    /// The game's rules to run by: a release from 1.18.2 to 26.3, or `saved` for the file's own
    /// [default: those of a saved run; `saved` if a block needs it; otherwise 1.18.2]
    #[arg(long, value_name = "VERSION|saved")]
    game: Option<GameChoice>,
    /// Put the build's minimum corner here in the world [default: its saved position]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_position, allow_hyphen_values = true)]
    origin: Option<BlockPos>,
    /// Read only this box of a world or region file, in the world's coordinates
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = parse_box, allow_hyphen_values = true)]
    world_box: Option<BlockBox>,
    /// Lay another build over it, except for its air, with its minimum corner here; with
    /// `player:`, as WorldEdit's //paste would for a player who stands here
    #[arg(long = "paste", value_name = "FILE@[player:]X,Y,Z", value_parser = parse_paste)]
    pastes: Vec<Overlay>,
    /// Simulate every block of this name as this state
    #[arg(long = "assume", value_name = "NAME=STATE")]
    assumptions: Vec<Assumption>,
}

impl LoadOptions {
    /// The same options for the library.
    pub fn open_options(&self) -> OpenOptions {
        let mut options = OpenOptions::default();
        options.game = self.game;
        (options.origin, options.world_box) = (self.origin, self.world_box);
        (options.overlays, options.assumptions) = (self.pastes.clone(), self.assumptions.clone());
        options
    }

    /// The files that are pasted.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.pastes.iter().map(|paste| paste.path.as_path())
    }

    /// Reads a build that will not be run, and gives the warnings about it. With no choice it is
    /// judged by the rules of its own version.
    pub fn load(&self, path: &Path) -> anyhow::Result<Build> {
        let options = self.open_options();
        let mut build = options.load(path)?;
        build.default_to_game(GameChoice::Saved);
        warnings::about_build(&build, &options);
        Ok(build)
    }
}

/// How to load a build and simulate it.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Simulation")]
pub struct SimOptions {
    /// The engine to run on; both give the same results
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
    /// Update every block and run to rest first
    #[arg(long)]
    settle: bool,
    /// Seed random ticks, droppers and a testbench's samples [default: as saved, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Random ticks for each section in each game tick; the game has 3 [default: as saved, or 0]
    #[arg(long, value_name = "N")]
    random_tick_speed: Option<u16>,
    /// Let fire spread and burn out, and lava start it [default: as saved, or false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    fire_spreads: Option<bool>,
    /// What daylight detectors see: 6000 is noon and 18000 midnight [default: they keep their level]
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(..24_000))]
    time_of_day: Option<u32>,
    #[command(flatten)]
    load: LoadOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
enum EngineName {
    #[default]
    Compiled,
    Reference,
}

impl SimOptions {
    /// The seed of a testbench's samples.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    /// The same options for the library.
    pub fn open_options(&self) -> OpenOptions {
        let mut options = self.load.open_options();
        options.engine = match self.engine {
            EngineName::Compiled => Engine::Compiled,
            EngineName::Reference => Engine::Reference,
        };
        options.settle = self.settle;
        (options.random_seed, options.time_of_day) = (self.seed, self.time_of_day);
        (options.random_tick_speed, options.fire_spreads) =
            (self.random_tick_speed, self.fire_spreads);
        options
    }

    /// The files that are pasted.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.load.files()
    }

    /// Reads a build and gives the warnings about it. [`start`](Self::start) then simulates it.
    pub fn load(&self, path: &Path) -> anyhow::Result<Build> {
        let options = self.open_options();
        let build = options.load(path)?;
        if warnings::about_build(&build, &options) {
            tell("note", "it runs as it was saved; --settle would update every block first");
        }
        Ok(build)
    }

    /// Takes a build onto the engine, and warns of what settling did to it.
    pub fn start(&self, build: Build) -> anyhow::Result<Simulator> {
        let simulator = self.open_options().start(build)?;
        simulator.settling().iter().for_each(warnings::warn);
        Ok(simulator)
    }
}

/// Prints a labelled line to standard error. If that is closed, there is nobody to tell.
pub fn tell(label: &str, message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{label}: {}", printable(message));
}

/// A text from a file, with nothing in it that a terminal would obey.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// Reads `X,Y,Z`. An argument that uses it needs `allow_hyphen_values`, for a negative X.
pub fn parse_position(text: &str) -> Result<BlockPos, String> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) => Ok(BlockPos::new(x, y, z)),
        _ => Err("a position is three whole numbers, as in 12,4,-7".into()),
    }
}

/// Reads `X,Y,Z:X,Y,Z`.
pub fn parse_box(text: &str) -> Result<BlockBox, String> {
    (text.split_once(':'))
        .and_then(|(a, b)| Some(BlockBox::new(parse_position(a).ok()?, parse_position(b).ok()?)))
        .ok_or_else(|| "a box is two opposite corners, as in 0,0,0:15,7,15".into())
}

/// Reads a number of game ticks, which may have underscores.
pub fn parse_tick(text: &str) -> Result<u64, String> {
    match text.trim().replace('_', "").parse() {
        Ok(tick @ ..=LAST_TICK) => Ok(tick),
        _ => Err("game ticks are a whole number up to 10^18, as in 40 or 2_000_000".into()),
    }
}

/// Reads `X,Y,Z[@TICK]`.
pub fn parse_click(text: &str) -> Result<(u64, BlockPos), String> {
    let (pos, tick) = text.split_once('@').unwrap_or((text, "0"));
    Ok((parse_tick(tick)?, parse_position(pos)?))
}

fn parse_paste(text: &str) -> Result<Overlay, String> {
    const FORMS: &str = "a paste is FILE@X,Y,Z for its minimum corner, as in rom.schem@4,0,12, \
        or FILE@player:X,Y,Z for where a player would stand";
    let (path, place) = text.rsplit_once('@').ok_or(FORMS)?;
    let overlay = match place.trim().strip_prefix("player:") {
        Some(feet) => parse_position(feet).map(|at| Overlay::at_player(path, at)),
        None => parse_position(place).map(|at| Overlay::at_corner(path, at)),
    };
    overlay.map_err(|problem| format!("{problem}; {FORMS}"))
}
