//! `redwire trace`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use redwire_diagnosis::Circuit;
use redwire_testbench::{Subject, Transition};
use serde_json::json;

use super::Loading;
use crate::testing::shared::{TransitionOptions, say};
use crate::testing::why::parse_subject;
use crate::warnings::warn;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  redwire trace adder.schem 6,1,0
  redwire trace adder.toml \"sum[3]\" --fan-in --depth 4 a=7 b=1")]
pub struct Args {
    /// A testbench (.toml) or a build
    #[arg(value_name = "BENCH_OR_BUILD")]
    path: PathBuf,
    /// A port, one bit as in sum[3], or a block as X,Y,Z
    #[arg(value_parser = parse_subject)]
    subject: Subject,
    /// How many connections to follow
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Only what drives it
    #[arg(long)]
    fan_in: bool,
    /// Only what it drives
    #[arg(long)]
    fan_out: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    change: TransitionOptions,
    #[command(flatten)]
    loading: Loading,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let sides = [args.fan_in || !args.fan_out, args.fan_out || !args.fan_in];
    let [fan_in, fan_out] = sides.map(|is_wanted| if is_wanted { args.depth as usize } else { 0 });
    let traces = circuit(args)?.trace(&args.subject, fan_in, fan_out)?;
    match args.json {
        true => say(json!({ "traces": traces })),
        false => say(traces.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// The circuit as it is loaded, or once the inputs have been set.
fn circuit(args: &Args) -> anyhow::Result<Circuit> {
    let (fixture, transition) = (args.loading.fixture(&args.path)?, args.change.transition());
    let sets_inputs = transition != Transition::default();
    match fixture {
        None if sets_inputs || !matches!(args.subject, Subject::Block(_)) => {
            bail!("ports need a testbench (.toml); a block of a build is given as X,Y,Z")
        }
        Some(fixture) if sets_inputs => {
            let evaluation = fixture.evaluate(&transition, args.change.within)?;
            evaluation.settled_after.err().into_iter().for_each(warn);
            let mut player = evaluation.recording.player();
            player.play_to(evaluation.recording.end, &mut ())?;
            Ok(Circuit::new(player.simulator().to_build(), fixture.ports())?)
        }
        _ => args.loading.circuit(&args.path, fixture.as_ref()),
    }
}
