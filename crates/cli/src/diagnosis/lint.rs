//! `redwire lint`.

use std::path::PathBuf;
use std::process::ExitCode;

use redwire_testbench::Fixture;

use super::{Loading, Printing};
use crate::testing::shared::exit_code;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if any finding is an error.")]
pub struct Args {
    /// A testbench (.toml), which gives ports and waivers, or a build
    #[arg(value_name = "BENCH_OR_BUILD")]
    path: PathBuf,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    loading: Loading,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let fixture = args.loading.fixture(&args.path)?;
    let circuit = args.loading.circuit(&args.path, fixture.as_ref())?;
    tracing::info!("traced");
    let lint = circuit.lint(fixture.as_ref().map(Fixture::testbench))?;
    tracing::info!(findings = lint.findings.len(), "linted");
    args.printing.print(&lint)?;
    Ok(exit_code(lint.errors() == 0))
}
