//! `redwire diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use redwire::BlockPos;

use super::{Loading, Printing};
use crate::options::parse_position;
use crate::testing::shared::exit_code;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if a block or a connection differs.")]
pub struct Args {
    /// A build or a testbench (.toml). Positions count from its minimum corner
    #[arg(value_name = "A")]
    old: PathBuf,
    /// The one to compare it with
    #[arg(value_name = "B")]
    new: PathBuf,
    /// Where B's minimum corner lies in A [default: where the most blocks match]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_offset, allow_hyphen_values = true)]
    offset: Option<BlockPos>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    loading: Loading,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let load = |path: &Path| args.loading.circuit(path, args.loading.fixture(path)?.as_ref());
    let diff = load(&args.old)?.diff(&load(&args.new)?, args.offset);
    args.printing.print(&diff)?;
    Ok(exit_code(diff.is_same()))
}

fn parse_offset(text: &str) -> Result<BlockPos, String> {
    const WORLD_WIDTH: u32 = 60_000_000;

    let offset = parse_position(text)?;
    let fits = <[i32; 3]>::from(offset).iter().all(|along| along.unsigned_abs() <= WORLD_WIDTH);
    fits.then_some(offset).ok_or_else(|| "an offset is at most 60,000,000 blocks".into())
}
