//! `redwire run`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::bail;
use redwire::{BlockPos, GameTime, Simulator};
use redwire_testbench::Waves;

use super::save::BuildOutput;
use super::session::{Click, Session, check_clicks};
use super::summary::{Summary, Timings};
use crate::options::{SimOptions, parse_click, parse_tick, tell};
use crate::output::Outputs;
use crate::pictures::live::LiveOptions;
use crate::testing::waves::{WaveFiles, WaveOptions};
use crate::{signals, warnings};

#[derive(clap::Args)]
pub struct Args {
    /// A schematic, a region file or a world's folder
    build: PathBuf,
    /// How many game ticks to run; the game runs 20 a second
    #[arg(long, value_name = "N", value_parser = parse_tick, allow_negative_numbers = true)]
    ticks: u64,
    /// Click a block after the given game tick, or at the start
    #[arg(long = "use", value_name = "X,Y,Z[@TICK]", value_parser = parse_click)]
    #[arg(allow_hyphen_values = true)]
    clicks: Vec<(u64, BlockPos)>,
    /// Save the state reached, even after Ctrl-C or an error; running that file resumes the run
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    live: LiveOptions,
    #[command(flatten)]
    sim: SimOptions,
    #[command(flatten)]
    waves: WaveOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut clicks = args.clicks.clone();
    clicks.sort_by_key(|&(tick, _)| tick);
    if let Some((last, _)) = clicks.last().filter(|&&(tick, _)| tick > args.ticks) {
        bail!("--use asks for a click after tick {last}, and the run ends at tick {}", args.ticks);
    }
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
    check_clicks(&mut simulator, &clicks)?;
    let start = (simulator.world().clone(), simulator.entities());
    let run = play(args, &mut simulator, &clicks, save.as_ref(), waves.as_ref())?;

    let stop_status =
        signals::stop_status().filter(|_| simulator.time() < GameTime(args.ticks as i64));
    if stop_status.is_some() {
        tell("note", format!("interrupted after tick {}", simulator.time()));
    }
    let summary = Summary::new(&start, &mut simulator, Timings { load, compile, run });
    let printed = if args.json {
        let mut result = summary.to_json();
        result["warnings"] = warnings::given().into();
        result["interrupted"] = stop_status.is_some().into();
        writeln!(stdout(), "{result}")
    } else {
        summary.describe(&mut stdout().lock())
    };
    // After a hangup there may be nowhere to print.
    Ok(stop_status.map_or(printed.map(|()| ExitCode::SUCCESS), |status| Ok(status.into()))?)
}

/// Runs and writes the files, and gives the time that the run took. Whatever fails, the rest is
/// still written.
fn play(
    args: &Args,
    simulator: &mut Simulator,
    clicks: &[Click],
    save: Option<&BuildOutput>,
    waves: Option<&WaveFiles>,
) -> anyhow::Result<Duration> {
    let _span = tracing::info_span!("run", ticks = args.ticks).entered();
    let screen = args.live.start(simulator)?;
    let mut drafts = waves.map(WaveFiles::start).transpose()?;
    let mut session = Session::new(simulator, clicks)?;
    session.screen = screen;
    session.waves = drafts.as_mut().map(|drafts| drafts.waves(&[])).transpose()?;
    if save.is_some() {
        session.keep_checkpoint();
    }
    let began = Instant::now();
    let played = session.play(args.ticks);
    let taken = began.elapsed();
    session.finish();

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
    let Some(first) = errors.next() else { return Ok(taken) };
    errors.for_each(|error| tell("error", format!("{error:#}")));
    Err(first)
}

fn is_write_error(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(redwire_testbench::Error::Write(_)))
}
