//! `redwire timing`.

use std::path::PathBuf;
use std::process::ExitCode;

use redwire::GameTicks;
use redwire_testbench::{OutputTiming, Testbench, TimingOptions, parse_duration};

use super::period::ClockOptions;
use super::shared::{self, Threads, counted, say};
use crate::options::SimOptions;
use crate::proving::longest_path;
use crate::warnings::warn;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench file
    bench: PathBuf,
    /// How many transitions to try; if there are no more than this, each is tried once
    #[arg(long, value_name = "N", default_value_t = TimingOptions::default().samples)]
    samples: u64,
    /// Change only these inputs, as in a,b [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    vary: Vec<String>,
    /// How long the circuit may take to settle
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "10000gt")]
    within: GameTicks,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    clock: ClockOptions,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    let fixture = shared::load(&Testbench::open(&args.bench)?, &args.simulation)?;
    if args.vary.is_empty() && args.clock.applies_to(&fixture) {
        return args.clock.run(&args.bench, &fixture, args.simulation.seed(), args.json);
    }
    let mut options = TimingOptions::default();
    (options.samples, options.seed, options.limit) =
        (args.samples, args.simulation.seed(), args.within);
    options.inputs.clone_from(&args.vary);
    let bar = shared::progress_bar("timing", args.samples);
    let timing = fixture.timing(&options, |total| {
        bar.set_length(total);
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    tracing::info!(timing.transitions, "ran");
    timing.warnings.iter().for_each(warn);
    let paths = redwire_proof::static_timing(&fixture, &args.vary)?;

    if args.json {
        say(redwire_control::json::timing(&timing, &paths))?;
        return Ok(ExitCode::SUCCESS);
    }
    let transitions = counted(timing.transitions, "transition");
    say(match timing.is_exhaustive {
        true => format!("exhaustive: all {transitions} of the inputs"),
        false => {
            format!(
                "sampled: {transitions} with seed {}, so a slower one may exist",
                args.simulation.seed()
            )
        }
    })?;
    timing.outputs.iter().try_for_each(print)?;
    longest_path::print(&paths)?;
    Ok(ExitCode::SUCCESS)
}

fn print(output: &OutputTiming) -> std::io::Result<()> {
    let name = &output.name;
    let Some(worst) = &output.worst else { return say(format_args!("\n{name}: never changes")) };
    say(format_args!(
        "\n{name}: worst delay {}, for {}\n{}",
        worst.delay, worst.transition, worst.chain
    ))?;
    let Some(glitch) = &output.worst_glitch else { return say("  no glitches") };
    let kind = match &output.pulsing_bits[..] {
        [] => "its bits arrive at different times".to_owned(),
        [bit] => format!("bit {bit} can pulse"),
        bits => format!(
            "bits {} can pulse",
            bits.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
        ),
    };
    let values: String = glitch
        .changes
        .iter()
        .map(|(delay, value)| format!(", {value} at tick {}", delay.0))
        .collect();
    let more = if glitch.count > glitch.changes.len() as u64 { ", and so on" } else { "" };
    say(format_args!("  glitches in {}: {kind}", counted(output.glitches, "transition")))?;
    say(format_args!("  for {} it reads {}{values}{more}", glitch.transition, glitch.initial))
}
