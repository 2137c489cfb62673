//! The commands that work on a build's netlist and a testbench's ports.

pub mod longest_path;
mod prove;

use std::process::ExitCode;

use redwire_proof::Doubt;
use serde_json::{Value, json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide a testbench's tests for every vector
    Prove(prove::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Prove(args) => prove::run(&args),
    }
}

fn doubt_json(doubt: &Doubt) -> Value {
    json!({
        "cause": doubt.cause.name(),
        "reason": doubt.reason,
        "pos": doubt.pos.map(<[i32; 3]>::from),
        "line": doubt.line,
    })
}
