//! The commands for files.

pub mod actions;
mod convert;
mod entities;
mod info;
mod items;
pub mod replay;
mod run;
mod save;
pub mod session;
mod summary;
pub mod until;

use std::process::ExitCode;

use redwire::{BlockPos, SimError};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Simulate a build for a number of game ticks
    Run(Box<run::Args>),
    /// Run a case file and print its frames, one JSON object a line
    Replay(replay::Args),
    /// Describe a build, even one that cannot be simulated
    Info(info::Args),
    /// Write a build in the format that the output's extension names
    Convert(convert::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(args) => return run::run(&args),
        Command::Replay(args) => replay::run(&args)?,
        Command::Info(args) => info::run(&args)?,
        Command::Convert(args) => convert::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The same error with its position counted from the build's corner, as the user counts.
pub fn from_corner(mut error: SimError, origin: BlockPos) -> anyhow::Error {
    match &mut error {
        SimError::WrongBlock { pos, .. }
        | SimError::BadSlot { pos, .. }
        | SimError::TooDeep { pos, .. }
        | SimError::EndlessTick { pos, .. } => *pos = *pos - origin,
        SimError::TooManyEntities { .. } | SimError::BadEntity { .. } => {}
        _ => return anyhow::Error::new(error).context("in the world's coordinates"),
    }
    error.into()
}

/// A number with commas between its thousands.
fn grouped(number: impl TryInto<u64>) -> indicatif::HumanCount {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX))
}
