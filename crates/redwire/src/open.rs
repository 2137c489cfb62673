//! From a file to a running simulator.

use std::path::{Path, PathBuf};

use redwire_blocks::{BlockBox, BlockPos};
use redwire_formats::{Assumption, Build, FormatError, GameChoice, UnknownBlock};
use redwire_tick::GameTicks;
use redwire_update::SimError;

use crate::settle::settle;
use crate::{Engine, Simulator, game, info};

/// How to load a file and start to simulate it.
///
/// ```no_run
/// let mut options = redwire::OpenOptions::default();
/// options.settle = true;
/// options.game = Some("saved".parse()?);
/// options.assumptions.push("sculk_sensor=stone".parse()?);
/// let simulator = options.open("adder.schem")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The engine to run on.
    pub engine: Engine,
    /// The version whose rules apply. With no choice they are those that a saved run ran under, or
    /// else 1.18.2's, or the file's own if it has blocks that need them.
    pub game: Option<GameChoice>,
    /// Where in the world to put the minimum corner, instead of at its saved position.
    pub origin: Option<BlockPos>,
    /// Whether to update every block and run to rest first. The clock is at 0 after that.
    pub settle: bool,
    /// The part to read of a world or a region file, in the world's coordinates.
    pub world_box: Option<BlockBox>,
    /// Files to lay over the build in turn, each with where its minimum corner goes, counted from
    /// the build's.
    pub pastes: Vec<(PathBuf, BlockPos)>,
    /// Files to lay over the build after those, each placed by its corner or by a player.
    pub overlays: Vec<Overlay>,
    /// Blocks to simulate as others.
    pub assumptions: Vec<Assumption>,
    /// The state of the random generator, instead of the saved one.
    pub random_seed: Option<u64>,
    /// The time of day that daylight detectors see, instead of the saved one.
    pub time_of_day: Option<u32>,
    /// How many random ticks each section gets in a game tick, instead of the saved number.
    pub random_tick_speed: Option<u16>,
    /// Whether fire spreads, instead of the saved setting.
    pub fire_spreads: Option<bool>,
}

/// A file to lay over a build. Its air is skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// The file.
    pub path: PathBuf,
    /// Where it goes, counted from the build's minimum corner.
    pub at: BlockPos,
    /// Whether `at` is the block of a player's feet, and not the file's minimum corner.
    pub by_player: bool,
}

impl Overlay {
    /// With its minimum corner at `at`.
    pub fn at_corner(path: impl Into<PathBuf>, at: BlockPos) -> Self {
        Self { path: path.into(), at, by_player: false }
    }

    /// Where WorldEdit's `//paste` puts it for a player who stands at `at`.
    pub fn at_player(path: impl Into<PathBuf>, at: BlockPos) -> Self {
        Self { path: path.into(), at, by_player: true }
    }

    /// Reads the file and pastes it.
    pub fn lay_over(&self, build: &mut Build) -> Result<(), OpenError> {
        self.paste(&read(&self.path, None)?, build)
    }

    /// Pastes what the caller has read of the file.
    #[doc(hidden)]
    pub fn paste(&self, other: &Build, build: &mut Build) -> Result<(), OpenError> {
        let offset = if self.by_player { other.paste_offset() } else { BlockPos::default() };
        build.paste(other, build.origin + self.at + offset).map_err(OpenError::Edit)
    }
}

/// Why a file does not become a simulator.
#[allow(missing_docs)]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: FormatError },
    #[error("cannot change the build as asked: {0}")]
    Edit(FormatError),
    /// Their positions count from the build's minimum corner.
    #[error(
        "the build has blocks that are not modelled: {}",
        .0.iter().map(UnknownBlock::to_string).collect::<Vec<_>>().join("; ")
    )]
    Unsupported(Vec<UnknownBlock>),
    #[error("the build does not settle: it is still active after {limit}")]
    NotSettled { limit: GameTicks },
    #[error("in the world's coordinates, {0}")]
    Sim(SimError),
}

impl From<SimError> for OpenError {
    fn from(error: SimError) -> Self {
        Self::Sim(error)
    }
}

impl OpenError {
    /// Whether the circuit ran into a limit, as against something being wrong with the input.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::NotSettled { .. } => true,
            Self::Sim(error) => error.is_limit(),
            _ => false,
        }
    }
}

impl OpenOptions {
    /// Does [`load`](Self::load) and then [`start`](Self::start).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Simulator, OpenError> {
        self.start(self.load(path)?)
    }

    /// Reads a file and does [`prepare`](Self::prepare). The build need not be one that can be
    /// simulated.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Build, OpenError> {
        let mut build = read(path.as_ref(), self.world_box)?;
        self.prepare(&mut build)?;
        Ok(build)
    }

    /// Puts a build in its place, pastes the other files on it, makes the assumptions and gives it
    /// its rules.
    pub fn prepare(&self, build: &mut Build) -> Result<(), OpenError> {
        if let Some(origin) = self.origin {
            build.move_to(origin);
        }
        for (path, corner) in &self.pastes {
            Overlay::at_corner(path, *corner).lay_over(build)?;
        }
        self.overlays.iter().try_for_each(|overlay| overlay.lay_over(build))?;
        for assumption in &self.assumptions {
            build.assume(assumption).map_err(OpenError::Edit)?;
        }
        match self.game {
            Some(choice) => build.choose_game(choice),
            None => game::apply_default(build),
        }
        if let Some(seed) = self.random_seed {
            (build.run.seed, build.run.entity_seed) = (seed, None);
        }
        build.run.time_of_day = self.time_of_day.or(build.run.time_of_day);
        build.run.random_tick_speed = self.random_tick_speed.unwrap_or(build.run.random_tick_speed);
        build.run.fire_spreads = self.fire_spreads.unwrap_or(build.run.fire_spreads);
        Ok(())
    }

    /// What to tell the user before a build is started: what is doubtful in its file, in its rules
    /// and, unless it will be settled, in its circuit. Positions count from the build's minimum corner.
    pub fn warnings(&self, build: &Build) -> Vec<String> {
        let build = &*game::decided(build);
        let circuit = if self.settle { Vec::new() } else { info::circuit_warnings(build) };
        [build.warnings(), game::warning(build).as_slice(), &circuit].concat()
    }

    /// Takes a build onto the engine as it stands, after settling it if that is asked for.
    /// [`Simulator::settling`] then says what that did.
    pub fn start(&self, mut build: Build) -> Result<Simulator, OpenError> {
        if let Some(choice) = self.game {
            build.choose_game(choice);
        }
        let mut unsupported = info::unsupported(&build);
        if !unsupported.is_empty() && game::is_undecided(&build) {
            game::apply_default(&mut build);
            unsupported = info::unsupported(&build);
        }
        if !unsupported.is_empty() {
            return Err(OpenError::Unsupported(unsupported));
        }
        build.choose_game(build.game());
        build.mark_as_run();
        let (build, settling) =
            if self.settle { settle(build, self.engine)? } else { (build, Vec::new()) };
        let mut simulator = Simulator::with_engine(build, self.engine)?;
        simulator.settling = settling.into();
        Ok(simulator)
    }
}

fn read(path: &Path, world_box: Option<BlockBox>) -> Result<Build, OpenError> {
    let build = match world_box {
        Some(area) => Build::open_box(path, area),
        None => Build::open(path),
    };
    let build = build.map_err(|error| OpenError::Read { path: path.into(), error })?;
    tracing::info!(path = %path.display(), size = ?build.size, origin = %build.origin, "read");
    Ok(build)
}
