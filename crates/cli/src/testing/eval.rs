//! `redwire eval`.

use std::path::PathBuf;
use std::process::ExitCode;

use redwire_testbench::{Error, Testbench};
use serde_json::json;

use super::shared::{self, TransitionOptions, say, values_json};
use super::waves::WaveOptions;
use crate::options::SimOptions;
use crate::output::Outputs;
use crate::warnings::warn;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench file
    bench: PathBuf,
    #[command(flatten)]
    change: TransitionOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    waves: WaveOptions,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let bench = Testbench::open(&args.bench)?;
    let mut outputs = Outputs::sparing_benches([(&args.bench, &bench)], &args.simulation);
    let waves = args.waves.claim(&mut outputs, bench.ports())?;
    let fixture = shared::load(&bench, &args.simulation)?;
    let evaluation = fixture.evaluate(&args.change.transition(), args.change.within)?;
    tracing::info!(tick = %evaluation.recording.end, "ran");
    evaluation.recording.warnings.iter().for_each(warn);
    waves.iter().try_for_each(|waves| waves.write(&evaluation.recording))?;
    if args.json {
        let settled_after = evaluation.settled_after.as_ref().ok().map(|ticks| ticks.0);
        let mut report =
            json!({ "outputs": values_json(&evaluation.outputs), "settled_after": settled_after });
        if !evaluation.sites.is_empty() {
            report["contents"] = evaluation.sites.iter().cloned().collect();
        }
        say(report)?;
    }
    let settled_after = evaluation.settled_after.map_err(Error::from)?;
    if !args.json {
        for (name, value) in &evaluation.outputs {
            say(format_args!("{name} = {value}"))?;
        }
        for (name, contents) in &evaluation.sites {
            say(format_args!("{name}: {contents}"))?;
        }
        say(format_args!("settled after {settled_after}"))?;
    }
    Ok(ExitCode::SUCCESS)
}
