//! `redwire sweep`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use redwire::blocks::Orientation;
use redwire::formats::Case;
use redwire_testbench::{Placement, Sweep, SweepOptions, Testbench, sweep_case};
use serde_json::{Value, json};

use super::shared::{self, Threads, counted, say};
use crate::files::replay::with_frames;
use crate::options::SimOptions;
use crate::output::has_extension;
use crate::warnings::{about_fixture, warn};

/// How many of the placements that differ are described.
const LISTED: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench, or a case ending in .json
    #[arg(value_name = "BENCH_OR_CASE")]
    file: PathBuf,
    /// How many origins to try as built; each other orientation gets a quarter as many
    #[arg(long, value_name = "N", default_value_t = SweepOptions::default().origins)]
    origins: usize,
    /// How many vectors of each test with `vary` to run at each place
    #[arg(long, value_name = "N", default_value_t = SweepOptions::default().vectors)]
    vectors: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    let (mut options, open) = (SweepOptions::default(), args.simulation.open_options());
    (options.origins, options.vectors, options.seed) =
        (args.origins, args.vectors, args.simulation.seed());
    let bar = shared::progress_bar("sweep", 0);
    let progress = |total| {
        bar.set_length(total);
        bar.inc(1);
    };
    let sweep = if has_extension(&args.file, &["json"]) {
        let case = Case::read_without_expect(&args.file);
        let case = case.with_context(|| format!("cannot read {}", args.file.display()))?;
        // A run at home gives the warnings; the sweep reports whatever stops it.
        with_frames(&case, &args.simulation, |frames| {
            frames.for_each(drop);
            Ok(())
        })?;
        sweep_case(&case, &open, &options, progress)?
    } else {
        let bench = Testbench::open(&args.file)?;
        let build = bench.read_build_within(open.world_box)?;
        about_fixture(&bench.attach(build.clone(), &open)?);
        bench.sweep(&build, &open, &options, progress)?
    };
    bar.finish_and_clear();
    tracing::info!(placements = sweep.placements.len(), "ran");
    sweep.home.iter().flat_map(|outcome| &outcome.warnings).for_each(warn);
    if args.json { say(to_json(&sweep)) } else { print(&sweep) }?;
    Ok(shared::exit_code(sweep.passed()))
}

fn print(sweep: &Sweep) -> std::io::Result<()> {
    let (total, home) = (sweep.placements.len(), sweep.placements[0].origin);
    say(format_args!(
        "{total} placements, covering {} of the 60 wire orders; home is {home}",
        sweep.wire_orders
    ))?;
    for outcome in &sweep.home {
        say(match &outcome.failure {
            None => format!(
                "at home `{}` passes ({})",
                outcome.name,
                counted(outcome.vectors, "vector")
            ),
            Some(failure) => format!("at home `{}` FAILS\nerror: {failure}", outcome.name),
        })?;
    }
    if sweep.differences.is_empty() {
        return say("the results are the same everywhere");
    }
    say(format_args!("the results DIFFER from home in {} of them", sweep.differences.len()))?;
    for orientation in Orientation::all() {
        let tried = sweep.placements.iter().filter(|it| it.orientation == orientation).count();
        let differing =
            sweep.differences.iter().filter(|it| it.placement.orientation == orientation);
        say(format_args!("  {:20}  {:3} of {tried}", orientation.to_string(), differing.count()))?;
    }
    for difference in sweep.differences.iter().take(LISTED) {
        let Placement { orientation, origin, .. } = difference.placement;
        say(format_args!("{orientation}, at --origin {origin}: {}", difference.detail))?;
    }
    match sweep.differences.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => say(format_args!("and {more} more, which --json lists")),
    }
}

fn to_json(sweep: &Sweep) -> Value {
    let differences = sweep.differences.iter().map(|difference| {
        let Placement { orientation, origin, .. } = difference.placement;
        json!({
            "origin": <[i32; 3]>::from(origin),
            "degrees": 90 * u16::from(orientation.turns()),
            "mirrored": orientation.is_mirrored(),
            "detail": difference.detail,
        })
    });
    let tests = (sweep.home.iter())
        .map(|test| json!({ "name": test.name, "passed": test.passed(), "vectors": test.vectors }));
    json!({
        "passed": sweep.passed(),
        "placements": sweep.placements.len(),
        "wire_orders": sweep.wire_orders,
        "tests": tests.collect::<Value>(),
        "differences": differences.collect::<Value>(),
    })
}
