//! The commands for testing.

pub mod costs;
mod eval;
mod period;
mod ports;
pub mod shared;
mod sweep;
mod test;
mod timing;
pub mod waves;
pub mod why;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run testbenches
    Test(test::Args),
    /// Set a testbench's inputs, let the circuit settle and print its outputs
    Eval(eval::Args),
    /// Print a draft testbench for a build
    Ports(ports::Args),
    /// Find the worst delay to each output, and the glitches on the way, or a clock's shortest period
    Timing(timing::Args),
    /// Trace a change of an output or a block back to its input, or find why it did not come
    Why(why::Args),
    /// Run a testbench or a case elsewhere in the world, turned and mirrored
    Sweep(sweep::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Test(args) => test::run(&args.with_wildcards_listed()),
        Command::Eval(args) => eval::run(&args),
        Command::Ports(args) => ports::run(&args),
        Command::Timing(args) => timing::run(&args),
        Command::Why(args) => why::run(&args),
        Command::Sweep(args) => sweep::run(&args),
    }
}
