#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod circuit;
mod doubt;
mod logic;
mod prove;
mod report;
mod script;
mod search;
mod serial;
mod timing;

pub use doubt::{Cause, Doubt};
pub use prove::{ProveOptions, prove, replay};
pub use report::{Counterexample, Method, Proof, Settling, Values, Verdict};
pub use timing::{LongestPath, OutputPath, PathStep, StaticTiming, static_timing};
