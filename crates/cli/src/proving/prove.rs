//! `redwire prove`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::bail;
use redwire_proof::{Counterexample, Method, Proof, ProveOptions, Settling, Values, Verdict};
use redwire_testbench::{Fixture, Test, Testbench};
use serde_json::{Value, json};

use crate::options::SimOptions;
use crate::testing::shared::{self, Threads, say};
use crate::warnings::warn;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench file
    bench: PathBuf,
    /// Decide only the test with this name
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// Answer `unknown` if a test takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Prove nothing, but run the test on this vector, as in a=7,b=1; several run in order
    #[arg(long, value_name = "VECTOR", value_parser = parse_vector, requires = "test")]
    #[arg(conflicts_with = "json")]
    replay: Vec<Values>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    simulation: SimOptions,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&it: &f64| it > 0.0);
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("write a number of seconds above 0, as in 60 or 0.5")
}

fn parse_vector(text: &str) -> Result<Values, String> {
    let value = |text| shared::parse_assignment(text).map(|(name, value)| (name, value.into()));
    text.split(',').map(value).collect()
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    let bench = Testbench::open(&args.bench)?;
    let names: Vec<_> = match &args.test {
        Some(name) => vec![bench.test(name)?.name()],
        None => bench.tests().iter().map(Test::name).collect(),
    };
    if names.is_empty() {
        let path = args.bench.display();
        bail!("{path} has no tests, so there is nothing to prove\nhelp: add a [[test]] table");
    }
    let fixture = shared::load(&bench, &args.simulation)?;
    if !args.replay.is_empty() {
        return args.replay(&fixture, names[0]);
    }
    let mut options = ProveOptions::default();
    (options.time_limit, options.seed) = (Some(args.time_limit), args.simulation.seed());
    let mut proofs = Vec::new();
    for name in names {
        let fixture = fixture.for_test(name)?;
        fixture.warnings().iter().for_each(warn);
        let start = Instant::now();
        let proof = redwire_proof::prove(&fixture, name, &options)?;
        if !args.json {
            args.print(&proof)?;
        }
        proofs.push((proof, start.elapsed()));
    }
    let count = |result| proofs.iter().filter(|(proof, _)| proof.verdict.name() == result).count();
    let is_proved = count("proved") == proofs.len();
    if args.json {
        let tests: Value =
            proofs.iter().map(|(proof, time)| args.proof_json(proof, *time)).collect();
        say(json!({ "proved": is_proved, "tests": tests }))?;
    } else {
        let is_late = |(proof, _): &&(Proof, _)| matches!(&proof.verdict, Verdict::Proved { settling, .. } if settling.doubt.is_some());
        let late = match proofs.iter().filter(is_late).count() {
            0 => String::new(),
            late => format!(" ({late} without the `settle` bound)"),
        };
        let [proved, failed, unknown] = ["proved", "fails", "unknown"].map(count);
        say(format_args!("{proved} proved{late}, {failed} failed, {unknown} unknown"))?;
    }
    Ok(shared::exit_code(is_proved))
}

impl Args {
    fn replay(&self, fixture: &Fixture, name: &str) -> anyhow::Result<ExitCode> {
        let title = format!("{}: {name}", self.bench.display());
        let found = redwire_proof::replay(fixture, name, &self.replay)?;
        match &found {
            Some(found) => print_failure(&title, found)?,
            None => say(format_args!("no failure  {title}"))?,
        }
        Ok(shared::exit_code(found.is_none()))
    }

    fn print(&self, proof: &Proof) -> std::io::Result<()> {
        let title = format!("{}: {}", self.bench.display(), proof.name);
        match &proof.verdict {
            Verdict::Proved { method, settling, .. } => {
                let vectors = match proof.varied_bits {
                    Some(bits @ ..=20) => format!("all {} vectors", 1u32 << bits),
                    Some(bits) => format!("all 2^{bits} vectors"),
                    None => "as written".to_owned(),
                };
                let method = if *method == Method::Sat { "SAT" } else { method.name() };
                say(format_args!("proved   {title} ({vectors}, by {method})"))?;
                print_settling(settling)
            }
            Verdict::Fails(found) => {
                print_failure(&title, found)?;
                say(format_args!("   rerun: {}", self.rerun(&proof.name, found)))?;
                self.eval(found).map_or(Ok(()), |eval| say(format_args!(" outputs: {eval}")))
            }
            Verdict::Unknown(doubt) => {
                say(format_args!("unknown  {title}\n  reason: {doubt}"))?;
                doubt.cause.help().map_or(Ok(()), |help| say(format_args!("    help: {help}")))
            }
        }
    }

    /// The command that fails as the counterexample does.
    fn rerun(&self, name: &str, found: &Counterexample) -> String {
        let command = |verb| shared::command_line(verb, &self.bench) + &shared::test_option(name);
        match found.number {
            Some(number) => format!("{} --vector {number}", command("test")),
            None if found.vector.is_empty() => command("test"),
            None => {
                let option = |it: &Values| format!(" --replay {}", word(it));
                let vectors = found.previous.iter().chain([&found.vector]);
                command("prove") + &vectors.map(option).collect::<String>()
            }
        }
    }

    /// The command that shows the outputs for a varied vector.
    fn eval(&self, found: &Counterexample) -> Option<String> {
        let from = found.previous.as_ref().map(|previous| format!(" --from {}", word(previous)));
        let values: Vec<_> = found.vector.chunks(1).map(word).collect();
        let command = shared::command_line("eval", &self.bench);
        (found.number.is_none() && !values.is_empty())
            .then(|| format!("{command}{} {}", from.unwrap_or_default(), values.join(" ")))
    }

    fn proof_json(&self, proof: &Proof, time: Duration) -> Value {
        let mut json = json!(proof);
        if let Verdict::Fails(found) = &proof.verdict {
            json["rerun"] = self.rerun(&proof.name, found).into();
            json["eval"] = self.eval(found).into();
        }
        json["seconds"] = time.as_secs_f64().into();
        json
    }
}

fn print_settling(settling: &Settling) -> std::io::Result<()> {
    match (&settling.doubt, settling.allowed.zip(settling.bound)) {
        (Some(doubt), _) => say(format_args!(
            "  settle: NOT proved, so the values are proved only for the circuit at rest\n  reason: {doubt}"
        )),
        (None, Some((allowed, bound))) => {
            say(format_args!("  settle: proved, at most {bound} of the {allowed} allowed"))
        }
        (None, None) => Ok(()),
    }
}

fn print_failure(title: &str, found: &Counterexample) -> std::io::Result<()> {
    say(format_args!("FAILS    {title}\nerror: {}", found.failure))?;
    if found.vector.is_empty() {
        return Ok(());
    }
    let previous = found.previous.as_ref().map(|previous| assignments(previous, " "));
    say(format_args!("  vector: {}", assignments(&found.vector, " ")))?;
    say(format_args!("previous: {}", previous.as_deref().unwrap_or("none, the build as loaded")))
}

fn assignments(values: &[(String, i128)], separator: &str) -> String {
    values.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(separator)
}

/// Names and numbers need no quotes.
fn word(values: &[(String, i128)]) -> String {
    assignments(values, ",")
}
