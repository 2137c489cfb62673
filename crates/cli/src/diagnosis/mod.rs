//! The commands that look for what is wrong with a circuit.

mod diff;
mod lint;
mod trace;

use std::path::Path;
use std::process::ExitCode;

use redwire::{Engine, OpenOptions};
use redwire_diagnosis::Circuit;
use redwire_testbench::{Fixture, Testbench};
use serde::Serialize;

use crate::options::LoadOptions;
use crate::output::has_extension;
use crate::testing::shared::say;
use crate::warnings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find signals that die, loose ends, restless loops and other faults, without a run
    Lint(lint::Args),
    /// List what drives a block or a port, and what it drives
    Trace(trace::Args),
    /// Compare two builds, by blocks and by connections
    Diff(diff::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Lint(args) => lint::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Diff(args) => diff::run(&args),
    }
}

/// How to get a circuit from a testbench or a build.
#[derive(clap::Args)]
struct Loading {
    /// Update every block and run to rest first
    #[arg(long)]
    settle: bool,
    #[command(flatten)]
    load: LoadOptions,
}

impl Loading {
    fn options(&self) -> OpenOptions {
        let mut options = self.load.open_options();
        // Little or nothing is run, so compiling would not pay.
        (options.settle, options.engine) = (self.settle, Engine::Reference);
        options
    }

    /// The fixture, if the file is a testbench.
    fn fixture(&self, path: &Path) -> anyhow::Result<Option<Fixture>> {
        if !has_extension(path, &["toml"]) {
            return Ok(None);
        }
        let fixture = Testbench::open(path)?.load(&self.options())?;
        warnings::about_fixture(&fixture);
        Ok(Some(fixture))
    }

    /// The circuit of a file's fixture, or else of the file as a build.
    fn circuit(&self, path: &Path, fixture: Option<&Fixture>) -> anyhow::Result<Circuit> {
        Ok(match fixture {
            Some(fixture) => Circuit::of(fixture)?,
            None if self.settle => {
                let mut simulator = self.options().open(path)?;
                simulator.settling().iter().for_each(warnings::warn);
                Circuit::new(simulator.to_build(), &[])?
            }
            None => Circuit::new(self.load.load(path)?, &[])?,
        })
    }
}

/// How to print a report.
#[derive(clap::Args)]
pub struct Printing {
    /// Leave nothing out of long lists
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Printing {
    pub fn print(&self, report: &(impl Serialize + std::fmt::Display)) -> anyhow::Result<()> {
        Ok(match (self.json, self.all) {
            (true, _) => say(serde_json::to_string(report)?),
            (false, true) => say(format_args!("{report:#}")),
            (false, false) => say(report),
        }?)
    }
}
