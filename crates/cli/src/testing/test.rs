//! `redwire test`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::bail;
use redwire_testbench::{
    Failure, FailureKind, Fixture, Mistake, Outcome, RunOptions, Shard, Suite, Test, Testbench,
    TimeSpent, Vector, junit,
};
use serde_json::{Value, json};

use super::costs::{CostOptions, CostReport};
use super::shared::{self, Threads, counted, number_json, say, values_json};
use super::waves::{WaveFiles, WaveOptions};
use crate::options::{SimOptions, tell};
use crate::output::Outputs;
use crate::shell::matching_files;
use crate::warnings::warn;

/// From this long on, it says where a test's time went.
const LONG_TEST: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Testbench files, which may have the wildcards * and ?
    #[arg(required = true, value_name = "BENCH")]
    benches: Vec<PathBuf>,
    /// Run only the tests whose names contain this
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// Run only the test with this name
    #[arg(long, value_name = "NAME", conflicts_with = "filter")]
    test: Option<String>,
    /// Judge only the vector with this number, as a failure gives it
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    vector: Option<u64>,
    /// Replace the `period` of each test that has one, as in 120gt
    #[arg(long, value_name = "TIME", value_parser = redwire_testbench::parse_duration)]
    period: Option<redwire::GameTicks>,
    /// Run part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    costs: CostOptions,
    #[command(flatten)]
    waves: WaveOptions,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    args.threads.start()?;
    // Every file is read first, so that a slip in the last does not wait for the others to run.
    let benches = args.benches.iter().map(Testbench::open).collect::<Result<Vec<_>, _>>()?;
    let selected = args.count_selected(&benches)?;
    let has_period = |bench: &Testbench| {
        args.selection(bench).any(|name| bench.test(name).is_ok_and(|it| it.period().is_some()))
    };
    if args.period.is_some() && !benches.iter().any(has_period) {
        bail!("--period would change nothing: no test that is run has a `period`");
    }
    let mut outputs = Outputs::sparing_benches(args.benches.iter().zip(&benches), &args.simulation);
    let report = outputs.claim_report(args.junit.as_deref())?;
    let mut chosen = benches.iter().filter(|bench| args.selection(bench).next().is_some());
    let mut waves = args.waves.claim(&mut outputs, chosen.next().map_or(&[], Testbench::ports))?;
    if let Some(waves) = &waves {
        chosen.try_for_each(|bench| waves.check(bench.ports()))?;
    }

    // A file that cannot be written does not cost the results.
    let (mut suites, mut costs, mut written) = (Vec::new(), Vec::new(), Ok(()));
    for (path, bench) in args.benches.iter().zip(&benches) {
        if args.selection(bench).next().is_none() {
            continue;
        }
        let (fixture, options) = (shared::load(bench, &args.simulation)?, args.run_options());
        let plans = args.selection(bench).map(|name| Ok((name, fixture.plan(name, &options)?)));
        let mut suite = Suite::default();
        suite.name = path.display().to_string();
        for (name, total) in plans.collect::<anyhow::Result<Vec<_>>>()? {
            let _span = tracing::info_span!("test", name).entered();
            let fixture = fixture.for_test(name)?;
            fixture.warnings().iter().for_each(warn);
            let (bar, start) = (shared::progress_bar(name, total), Instant::now());
            let (outcome, spent) = fixture.run_timed(name, &options, |done| bar.inc(done))?;
            let time = start.elapsed();
            bar.finish_and_clear();
            tracing::info!(outcome.vectors, passed = outcome.passed(), "ran");
            outcome.warnings.iter().for_each(warn);
            if !args.json {
                args.print(path, &outcome)?;
            }
            if time >= LONG_TEST && !args.json {
                let (seconds, share) = (time.as_secs_f64(), 100.0 * spent.uncompiled_share());
                tell("took", format!("{seconds:.1} s, {share:.0}% of it outside compiled code"));
            }
            costs.push((spent, args.count_costs(&fixture, &outcome)?));
            if let Some(waves) = waves.take_if(|_| selected == 1 || !outcome.passed()) {
                written = args.write_waves(&waves, &fixture, &outcome);
            }
            suite.tests.push((outcome, time));
        }
        suites.push(suite);
    }
    if waves.is_some() {
        warn("nothing failed, so there is no waveform; --test NAME gives that of a passing test");
    }
    let reported = report.map_or(Ok(()), |report| {
        let mut draft = report.start()?;
        junit(&suites, &mut draft)?;
        draft.commit()
    });
    let verdict = args.conclude(&suites, &costs);
    written.and(reported).and(verdict)
}

impl Args {
    pub fn with_wildcards_listed(mut self) -> Self {
        self.benches = self.benches.iter().flat_map(|path| matching_files(path)).collect();
        self
    }

    fn run_options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        (options.seed, options.vector) = (self.simulation.seed(), self.vector);
        (options.shard, options.period) = (self.shard.unwrap_or_default(), self.period);
        options
    }

    fn selection<'a>(&'a self, bench: &'a Testbench) -> impl Iterator<Item = &'a str> {
        (bench.tests().iter().map(Test::name))
            .filter(|name| self.filter.as_ref().is_none_or(|text| name.contains(text)))
            .filter(|name| self.test.as_ref().is_none_or(|wanted| name == wanted))
    }

    fn count_selected(&self, benches: &[Testbench]) -> anyhow::Result<usize> {
        if let Some(empty) = benches.iter().position(|bench| bench.tests().is_empty()) {
            let path = self.benches[empty].display();
            bail!("{path} has no tests, so it would check nothing\nhelp: add a [[test]] table");
        }
        match (benches.iter().flat_map(|bench| self.selection(bench)).count(), &self.test) {
            (0, Some(name)) => Ok(benches[0].test(name).map(|_| 0)?),
            (0, None) => {
                bail!("no test has `{}` in its name", self.filter.as_deref().unwrap_or(""))
            }
            (2.., _) if self.vector.is_some() => bail!("--vector needs one test: add --test NAME"),
            (count, _) => Ok(count),
        }
    }

    /// The command that runs or shows a failure alone.
    fn reproduction(
        &self,
        verb: &str,
        path: &Path,
        name: &str,
        failure: &Failure,
    ) -> Option<String> {
        let mut command = shared::command_line(verb, path) + &shared::test_option(name);
        if let Some(vector) = &failure.vector {
            command += &format!(" --vector {}", vector.number);
        }
        command.extend(self.period.map(|period| format!(" --period {period}")));
        if verb == "view" {
            return (!failure.positions.is_empty()).then(|| command + " -o failure.html");
        }
        (failure.kind != FailureKind::NothingChecked).then_some(command)
    }

    fn print(&self, path: &Path, outcome: &Outcome) -> std::io::Result<()> {
        let title = format!("{}: {}", path.display(), outcome.name);
        let mut count = counted(outcome.vectors, "vector");
        if outcome.skipped > 0 {
            count += &format!(", and {} skipped by assume", outcome.skipped);
        }
        outcome.printed.iter().try_for_each(|line| say(format_args!("      {line}")))?;
        let Some(failure) = &outcome.failure else {
            return match outcome.vectors {
                0 => say(format_args!("skip  {title} (in other shards)")),
                _ => say(format_args!("pass  {title} ({count})")),
            };
        };
        say(format_args!("FAIL  {title} (after {count})\nerror: {failure}"))?;
        for (label, verb) in [("rerun", "test"), ("view", "view")] {
            if let Some(command) = self.reproduction(verb, path, &outcome.name, failure) {
                say(format_args!("{label:>8}: {command}"))?;
            }
        }
        Ok(())
    }

    /// Counts the costs of a test, if they are wanted, and prints them as text.
    fn count_costs(
        &self,
        fixture: &Fixture,
        outcome: &Outcome,
    ) -> anyhow::Result<Option<CostReport>> {
        let is_stopped = outcome.failure.as_ref().is_some_and(|it| it.kind == FailureKind::Stopped);
        if !self.costs.are_wanted() || outcome.vectors == 0 || is_stopped {
            return Ok(None);
        }
        let report = self.costs.report(&fixture.record(&outcome.name, &self.run_options())?)?;
        if !self.json {
            say(&report)?;
        }
        Ok(Some(report))
    }

    fn write_waves(
        &self,
        waves: &WaveFiles,
        fixture: &Fixture,
        outcome: &Outcome,
    ) -> anyhow::Result<()> {
        let mut options = self.run_options();
        let failed = outcome.failure.as_ref().and_then(|failure| failure.vector.as_ref());
        options.vector = failed.map(|vector| vector.number).or(self.vector);
        waves.write(&fixture.record(&outcome.name, &options)?)
    }

    fn conclude(
        &self,
        suites: &[Suite],
        costs: &[(TimeSpent, Option<CostReport>)],
    ) -> anyhow::Result<ExitCode> {
        let tests =
            || suites.iter().flat_map(|suite| suite.tests.iter().map(move |test| (suite, test)));
        let failures: Vec<_> = tests().filter_map(|(_, test)| test.0.failure.as_ref()).collect();
        if self.json {
            let mut tests: Vec<_> =
                tests().map(|(suite, test)| self.test_json(suite, test)).collect();
            for (test, (spent, costs)) in tests.iter_mut().zip(costs) {
                test["uncompiled_time_share"] = spent.uncompiled_share().into();
                costs.iter().for_each(|costs| test["costs"] = costs.to_json());
            }
            say(
                json!({ "passed": failures.is_empty(), "seed": self.simulation.seed(), "tests": tests }),
            )?;
        } else {
            let passed = tests().filter(|(_, (test, _))| test.passed() && test.vectors > 0).count();
            say(format_args!("{passed} passed, {} failed", failures.len()))?;
        }
        let mistakes: Vec<_> =
            failures.iter().filter(|it| it.kind == FailureKind::Mistake).collect();
        if let [mistake, ..] = mistakes[..] {
            // It is bad input, so it belongs on standard error too.
            let Mistake { file, line, message, .. } = &mistake.cause;
            match self.json {
                true => bail!("{mistake}"),
                false => bail!("{file}:{line}: {message}"),
            }
        }
        Ok(shared::exit_code(failures.is_empty()))
    }

    fn test_json(&self, suite: &Suite, (outcome, time): &(Outcome, Duration)) -> Value {
        let vector = |vector: &Vector| json!({ "number": vector.number, "values": values_json(&vector.values) });
        let failure = outcome.failure.as_ref().map(|failure| {
            json!({
                "message": failure.cause.message,
                "file": failure.cause.file,
                "line": failure.cause.line,
                "tick": failure.time.0,
                "expected": failure.mismatch.as_ref().map(|it| number_json(it.expected)),
                "actual": failure.mismatch.as_ref().map(|it| number_json(it.actual)),
                "values": values_json(&failure.values),
                "vector": failure.vector.as_ref().map(vector),
                "previous": failure.previous.as_ref().map(vector),
                "rerun": self.reproduction("test", Path::new(&suite.name), &outcome.name, failure),
                "view": self.reproduction("view", Path::new(&suite.name), &outcome.name, failure),
                "details": failure.details,
                "positions": Vec::from_iter(failure.positions.iter().map(|&pos| <[i32; 3]>::from(pos))),
            })
        });
        json!({
            "bench": suite.name,
            "name": outcome.name,
            "passed": outcome.passed(),
            "vectors": outcome.vectors,
            "skipped": outcome.skipped,
            "seconds": time.as_secs_f64(),
            "printed": outcome.printed,
            "failure": failure,
        })
    }
}
