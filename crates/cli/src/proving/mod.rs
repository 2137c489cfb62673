//! The commands that work on a build's netlist and a testbench's ports.

mod export;
pub mod longest_path;
mod prove;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decide a testbench's tests for every vector
    Prove(prove::Args),
    /// Write a testbench's circuit as Verilog
    Export(export::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Prove(args) => prove::run(&args),
        Command::Export(args) => export::run(&args),
    }
}
