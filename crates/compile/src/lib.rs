#![doc = include_str!("../README.md")]

mod circuit;
mod engine;
mod graph;
mod hot;
mod policy;
mod ring;
mod script;
mod step;
mod stopwatch;
mod tally;
mod word;

pub use engine::Compiled;
