//! `redwire replay`.

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use anyhow::Context;
use redwire::formats::Case;
use redwire::{BlockPos, Replay};

use crate::options::SimOptions;
use crate::warnings;

#[derive(clap::Args)]
pub struct Args {
    /// A case file; its `expect` is not read
    #[arg(value_name = "CASE.json")]
    case: PathBuf,
    /// Print one JSON object, with the frames in a list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sim: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut case = Case::read_without_expect(&args.case)
        .with_context(|| format!("cannot read {}", args.case.display()))?;
    if let Some(origin) = args.sim.open_options().origin {
        case.move_to(origin)?;
    }
    with_frames(&case, &args.sim, |frames| print(frames, args.json))
}

/// Hands over the frames of a case as it runs, and gives the warnings about its build and its run.
pub fn with_frames(
    case: &Case,
    sim: &SimOptions,
    take: impl FnOnce(&mut Replay) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (options, mut build) = (sim.open_options(), case.build.clone());
    options.prepare(&mut build)?;
    // A case speaks in the world's coordinates, so its warnings and errors do too.
    build.origin = BlockPos::default();
    warnings::about_build(&build, &options);
    let mut frames = Replay::new(case, sim.start(build)?);
    let outcome = take(&mut frames);
    tracing::info!(tick = %frames.simulator().time(), "ran");
    warnings::about_run(frames.take_warnings(), BlockPos::default());
    outcome
}

fn print(frames: &mut Replay, as_json: bool) -> anyhow::Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    let game = frames.simulator().game();
    if as_json {
        let frames =
            frames.map(|frame| Ok(frame?.to_json(game))).collect::<anyhow::Result<Vec<_>>>()?;
        writeln!(out, r#"{{"frames":[{}]}}"#, frames.join(","))?;
    } else {
        for frame in frames {
            writeln!(out, "{}", frame?.to_json(game))?;
        }
    }
    Ok(out.flush()?)
}
