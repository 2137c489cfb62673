//! One timed run, described as data so that a child process of any engine can carry it out.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Counted from the build's minimum corner.
pub type Position = [i32; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Runner {
    #[default]
    Compiled,
    Reference,
    RedpilerFastest,
    RedpilerDefault,
    TickEngine,
    /// The file is a testbench, whose tests run on this many threads.
    Testbench {
        threads: usize,
    },
    /// The file is a testbench, whose test is run to explain the job's subject.
    Why,
}

impl Runner {
    pub fn is_peer(self) -> bool {
        matches!(self, Self::RedpilerFastest | Self::RedpilerDefault | Self::TickEngine)
    }

    pub fn label(self) -> String {
        match self {
            Self::Compiled => "compiled".into(),
            Self::Reference => "reference".into(),
            Self::RedpilerFastest => "Redpiler, fastest mode".into(),
            Self::RedpilerDefault => "Redpiler, default mode".into(),
            Self::TickEngine => "Nucleation's tick engine".into(),
            Self::Testbench { threads: 1 } => "1 thread".into(),
            Self::Testbench { threads } => format!("{threads} threads"),
            Self::Why => "why".into(),
        }
    }
}

/// A peer can be given only clicks.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Step {
    pub clicks: Vec<Position>,
    /// Blocks that a player breaks.
    pub breaks: Vec<Position>,
    /// Containers that each get one of the named item, if they have room.
    pub inserts: Vec<(Position, String)>,
    /// The game ticks that then run. Redpiler can only run an even number.
    pub ticks: u64,
}

impl Step {
    pub fn clicking(clicks: Vec<Position>, ticks: u64) -> Self {
        Self { clicks, ticks, ..Self::default() }
    }

    pub fn waiting(ticks: u64) -> Self {
        Self::clicking(Vec::new(), ticks)
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Job {
    pub file: PathBuf,
    pub engine: Runner,
    /// The version of the game, if not the one that a user would get.
    pub game: Option<String>,
    /// Where in the world the build lies.
    pub origin: [i32; 3],
    /// Builds that are pasted into it, each with its corner.
    pub pastes: Vec<(PathBuf, Position)>,
    pub steps: Vec<Step>,
    /// How often the steps are gone through on the running circuit.
    pub rounds: u64,
    /// How often all that is done, each time from the build as loaded.
    pub replays: u64,
    /// Positions whose every change is recorded.
    pub probes: Vec<Position>,
    /// Positions that are read at the end, to show that two engines did the same work.
    pub outputs: Vec<Position>,
    /// Whether a testbench runs on the reference engine.
    pub is_on_reference: bool,
    /// The port that [`Runner::Why`] asks about.
    pub subject: Option<String>,
    /// A job that follows it, and whose times are added to its own.
    pub then: Option<Box<Job>>,
}

impl Job {
    pub fn new(file: impl Into<PathBuf>, origin: redwire::BlockPos, steps: Vec<Step>) -> Self {
        let (file, origin) = (file.into(), origin.into());
        Self { file, origin, steps, rounds: 1, replays: 1, ..Self::default() }
    }

    pub fn game_ticks(&self) -> u64 {
        self.steps.iter().map(|step| step.ticks).sum::<u64>() * self.rounds * self.replays
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Measurement {
    /// Reading the file and compiling.
    pub setup_seconds: f64,
    pub run_seconds: f64,
    /// The most memory that the process held, where the system tells.
    pub peak_bytes: Option<u64>,
    pub outputs: Vec<String>,
    pub compiled_share: Option<f64>,
    /// How many vectors a testbench ran.
    pub vectors: Option<u64>,
}
