//! `redwire run`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use redwire::{GameTime, Simulator};
use redwire_testbench::{Recording, Waves};

use super::actions::Deeds;
use super::save::BuildOutput;
use super::session::Session;
use super::summary::{Summary, Timings};
use super::until::{Goal, Until, Verdict, parse_until};
use crate::options::{SimOptions, parse_tick, tell};
use crate::output::Outputs;
use crate::pictures::live::LiveOptions;
use crate::testing::costs::CostOptions;
use crate::testing::shared::exit_code;
use crate::testing::waves::{WaveFiles, WaveOptions};
use crate::{signals, warnings};

#[derive(clap::Args)]
pub struct Args {
    /// A schematic, a region file or a world's folder
    build: PathBuf,
    /// How many game ticks to run; the game runs 20 a second
    #[arg(long, value_name = "N", value_parser = parse_tick, allow_negative_numbers = true)]
    ticks: u64,
    #[command(flatten)]
    deeds: Deeds,
    /// Stop sooner, when a probe has a value: 4,1,0=15, 4,1,0=on, "pc>=28". The probe is written or
    /// named as for --probe
    #[arg(long, value_name = "PROBE=VALUE", value_parser = parse_until)]
    // Like a waveform's file, it gives --probe a use.
    #[arg(allow_hyphen_values = true, group = "wave_files")]
    until: Option<Until>,
    /// Save the state reached, even after Ctrl-C or an error; running that file resumes the run
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    costs: CostOptions,
    #[command(flatten)]
    live: LiveOptions,
    #[command(flatten)]
    sim: SimOptions,
    #[command(flatten)]
    waves: WaveOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.deeds.check_end(args.ticks)?;
    let goal = args.until.as_ref().map(|until| until.goal(args.waves.probes())).transpose()?;
    let mut outputs = Outputs::sparing(args.sim.files().chain([&*args.build]));
    let save = args
        .save
        .as_ref()
        .map(|path| BuildOutput::claim(&mut outputs, path, &args.build))
        .transpose()?;
    let waves = args.waves.claim(&mut outputs, &[])?;
    if save.is_some() || waves.is_some() {
        signals::defer();
    }

    let began = Instant::now();
    let build = args.sim.load(&args.build)?;
    save.iter().try_for_each(|save| save.check_holds(&build))?;
    let load = began.elapsed();
    let mut simulator = args.sim.start(build)?;
    let compile = began.elapsed() - load;
    args.deeds.check_blocks(&mut simulator)?;
    let start = (simulator.world().clone(), simulator.entities());
    let to_count_costs = args.costs.are_wanted().then(|| simulator.clone());
    let (run, verdict) = play(args, &mut simulator, goal.as_ref(), save.as_ref(), waves.as_ref())?;

    let is_reached = verdict.as_ref().map(|verdict| verdict.is_reached);
    let is_cut_short = simulator.time() < GameTime(args.ticks as i64) && is_reached != Some(true);
    let stop_status = signals::stop_status().filter(|_| is_cut_short);
    if stop_status.is_some() {
        tell("note", format!("interrupted after tick {}", simulator.time()));
    }
    let costs = (to_count_costs.filter(|_| stop_status.is_none()))
        .map(|start| args.costs.report(&recording(args, start, simulator.time())))
        .transpose()?;
    let summary = Summary::new(&start, &mut simulator, verdict, Timings { load, compile, run });
    let printed = if args.json {
        let mut result = summary.to_json();
        result["warnings"] = warnings::given().into();
        result["interrupted"] = stop_status.is_some().into();
        costs.iter().for_each(|costs| result["costs"] = costs.to_json());
        writeln!(stdout(), "{result}")
    } else {
        let described = summary.describe(&mut stdout().lock());
        described.and_then(|()| costs.iter().try_for_each(|costs| writeln!(stdout(), "{costs}")))
    };
    // After a hangup there may be nowhere to print.
    let status = exit_code(is_reached != Some(false));
    Ok(stop_status.map_or(printed.map(|()| status), |status| Ok(status.into()))?)
}

/// The run that has just ended, to play it again.
fn recording(args: &Args, start: Simulator, end: GameTime) -> Recording {
    let deeds = args.deeds.0.iter().map(|it| (GameTime(it.tick as i64), it.action(start.origin())));
    let actions = deeds.filter(|&(time, _)| time < end).collect();
    Recording::new(start, actions, end)
}

/// Runs and writes the files, and gives the time that the run took. Whatever fails, the rest is
/// still written.
fn play(
    args: &Args,
    simulator: &mut Simulator,
    goal: Option<&Goal>,
    save: Option<&BuildOutput>,
    waves: Option<&WaveFiles>,
) -> anyhow::Result<(Duration, Option<Verdict>)> {
    let _span = tracing::info_span!("run", ticks = args.ticks).entered();
    let screen = args.live.start(simulator)?;
    let mut drafts = waves.map(WaveFiles::start).transpose()?;
    let mut session = Session::new(simulator, &args.deeds.0)?;
    goal.into_iter().for_each(|goal| session.stop_at(goal));
    session.screen = screen;
    session.waves = drafts.as_mut().map(|drafts| drafts.waves(&[])).transpose()?;
    if save.is_some() {
        session.keep_checkpoint();
    }
    let began = Instant::now();
    let played = session.play(args.ticks);
    let taken = began.elapsed();
    session.finish();
    let verdict = session.verdict();

    let saved = save.map_or(Ok(()), |save| {
        let (build, tick) = session.state()?;
        save.save_run(&build)?;
        if played.is_err() {
            tell("note", format!("{} has the state after tick {tick}", save.path().display()));
        }
        Ok(())
    });
    let flushed = session.into_waves().map_or(Ok(()), Waves::finish);
    let is_whole = !played.as_ref().is_err_and(is_write_error);
    let written = match drafts {
        Some(drafts) if is_whole => flushed.map_err(Into::into).and_then(|()| drafts.commit()),
        _ => Ok(()),
    };
    let mut errors = [played, saved, written].into_iter().filter_map(Result::err);
    let Some(first) = errors.next() else { return Ok((taken, verdict)) };
    errors.for_each(|error| tell("error", format!("{error:#}")));
    Err(first)
}

fn is_write_error(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(redwire_testbench::Error::Write(_)))
}
