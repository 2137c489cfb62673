#![doc = include_str!("../README.md")]

mod causes;
mod chain;
#[doc(hidden)]
pub mod claim;
mod draft;
mod drive;
mod driver;
mod error;
mod failure;
mod file;
mod fit;
mod fixture;
mod interpreter;
mod junit;
mod port;
mod recording;
mod run;
mod script;
mod source;
mod sweep;
mod timing;
mod transition;
mod vectors;
mod warnings;
mod waves;
mod why;

pub use causes::{CauseId, Causes, Change, Step, Trigger};
pub use chain::Chain;
pub use draft::Draft;
pub use driver::{Driver, Restless};
pub use error::Error;
pub use failure::{Failure, FailureKind, Mismatch};
pub use file::{Test, Testbench};
pub use fixture::Fixture;
pub use junit::{Suite, junit};
pub use port::Port;
pub use recording::{Player, Recording, Watcher};
pub use run::{Outcome, RunOptions, Shard};
pub use script::{parse_duration, parse_value};
pub use source::Mistake;
pub use sweep::{Difference, Placement, Sweep, SweepOptions, sweep_case};
pub use timing::{Glitch, OutputTiming, Timing, TimingOptions, WorstDelay};
pub use transition::{Evaluation, Transition};
pub use vectors::Vector;
pub use waves::Waves;
pub use why::{Explanation, PortChange, Question, Subject};
