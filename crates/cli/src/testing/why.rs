//! `redwire why`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use redwire::{GameTicks, GameTime};
use redwire_diagnosis::Why;
use redwire_testbench::{
    Fixture, Question, Recording, RunOptions, Subject, Testbench, Transition, parse_duration,
    parse_value,
};

use super::shared::{self, TransitionOptions};
use crate::diagnosis::Printing;
use crate::options::{SimOptions, parse_position};
use crate::warnings::warn;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  redwire why adder.toml sum --from a=127,b=0 b=1 --tick 10
  redwire why adder.toml 4,1,2 --test adds --vector 17
  redwire why adder.toml sum a=7 b=1 --expect 8")]
pub struct Args {
    /// A testbench file
    bench: PathBuf,
    /// A port, one bit as in sum[3], or a block as X,Y,Z
    #[arg(value_parser = parse_subject)]
    subject: Subject,
    #[command(flatten)]
    change: TransitionOptions,
    /// Follow this test instead of a change of inputs [default with no inputs: the only test]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["to", "from", "press"])]
    test: Option<String>,
    /// Follow the test up to the end of this vector
    #[arg(long, value_name = "N", conflicts_with_all = ["to", "from", "press"])]
    vector: Option<u64>,
    /// Explain the last change up to this game tick, and the next [default: the last two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..))]
    tick: Option<i64>,
    /// The value that it should have, to explain the bits that differ [default: a failed test's]
    #[arg(long, value_name = "VALUE", value_parser = parse_value)]
    expect: Option<u64>,
    /// How far back to follow the causes
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "2000gt")]
    window: GameTicks,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut fixture = shared::load(&Testbench::open(&args.bench)?, &args.simulation)?;
    let mut question = Question::new(args.subject.clone());
    (question.tick, question.window) = (args.tick.map(GameTime), args.window);
    fixture.follow(&question);
    let recording = record(args, &fixture)?;
    tracing::info!(tick = %recording.end, "ran");
    recording.warnings.iter().for_each(warn);
    args.printing.print(&Why::of(&recording, &question, args.expect)?)?;
    Ok(ExitCode::SUCCESS)
}

fn record(args: &Args, fixture: &Fixture) -> anyhow::Result<Recording> {
    let transition = args.change.transition();
    if transition != Transition::default() {
        let evaluation = fixture.evaluate(&transition, args.change.within)?;
        evaluation.settled_after.err().into_iter().for_each(warn);
        return Ok(evaluation.recording);
    }
    let name = match (&args.test, fixture.testbench().tests()) {
        (Some(name), _) => name,
        (None, [only]) => only.name(),
        (None, _) => bail!("say what happens: give NAME=VALUE, --press NAME or --test NAME"),
    };
    let mut options = RunOptions::default();
    (options.seed, options.vector) = (args.simulation.seed(), args.vector);
    Ok(Why::record(fixture, name, &options)?)
}

pub fn parse_subject(text: &str) -> Result<Subject, String> {
    if text.contains('=') {
        return Err("the port or position to explain comes before the inputs".into());
    }
    if text.contains(',') {
        return parse_position(text).map(Subject::Block);
    }
    let Some((name, bit)) = text.split_once('[') else { return Ok(Subject::Port(text.into())) };
    let bit = bit.strip_suffix(']').and_then(|bit| bit.parse().ok());
    Ok(Subject::Bit(name.into(), bit.ok_or("one bit is written like sum[3]")?))
}
