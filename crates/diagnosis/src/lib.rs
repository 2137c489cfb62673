#![doc = include_str!("../README.md")]

mod circuit;
mod diff;
mod lint;
mod missing;
mod motion;
mod near_misses;
mod place;
mod trace;
mod why;
mod wires;

pub use circuit::Circuit;
pub use diff::{BlockChange, ConnectionChange, Diff};
pub use lint::{Finding, Lint, Rule, Severity};
pub use missing::{Missing, Reason, Stop};
pub use place::{Place, Way};
pub use trace::{Link, Trace};
pub use why::Why;
