//! `redwire timing` for a clocked build.

use std::path::Path;
use std::process::ExitCode;

use redwire::GameTicks;
use redwire_testbench::{Failure, Fixture, PeriodOptions, Periods};
use serde_json::{Value, json};

use super::shared::{self, counted, say};
use crate::warnings::warn;

#[derive(clap::Args)]
#[command(next_help_heading = "Clocked builds")]
pub struct ClockOptions {
    /// Find the shortest period of this test [default: of each test that has a `period`]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["samples", "vary", "within"])]
    test: Option<String>,
    /// Try every period up to the test's own, and not only those near the shortest
    #[arg(long, conflicts_with_all = ["samples", "vary", "within"])]
    every_period: bool,
    /// Time changes of the inputs, even if a test has a `period`; so does --vary
    #[arg(long, conflicts_with_all = ["test", "every_period"])]
    transitions: bool,
}

impl ClockOptions {
    /// The tests whose periods are wanted.
    fn tests<'a>(&'a self, fixture: &'a Fixture) -> Vec<&'a str> {
        let all = fixture.testbench().tests();
        let clocked = all.iter().filter(|test| test.period().is_some() && !self.transitions);
        match &self.test {
            Some(name) => vec![name],
            None => clocked.map(|test| test.name()).collect(),
        }
    }

    pub fn applies_to(&self, fixture: &Fixture) -> bool {
        self.every_period || !self.tests(fixture).is_empty()
    }

    pub fn run(
        &self,
        bench: &Path,
        fixture: &Fixture,
        seed: u64,
        as_json: bool,
    ) -> anyhow::Result<ExitCode> {
        let tests = self.tests(fixture);
        anyhow::ensure!(!tests.is_empty(), "--every-period needs a test that has a `period`");
        let mut options = PeriodOptions::default();
        (options.seed, options.is_exhaustive) = (seed, self.every_period);
        let mut found = Vec::new();
        for name in tests {
            let bar = indicatif::ProgressBar::new_spinner();
            let progress = || {
                bar.inc(1);
                bar.set_message(format!("{name}: tried {}", counted(bar.position(), "period")));
            };
            let periods = fixture.shortest_period(name, &options, progress);
            bar.finish_and_clear();
            let report = Report { bench, name, periods: periods? };
            let outcome = report.periods.shortest.map(|it| &report.periods.tried[&it]);
            outcome.iter().flat_map(|outcome| &outcome.warnings).for_each(warn);
            if !as_json {
                report.print()?;
            }
            found.push(report);
        }
        // A clock must suit every test.
        let each: Option<Vec<_>> = found.iter().map(|it| it.periods.shortest).collect();
        let period = each.and_then(|each| each.into_iter().max());
        if as_json {
            let tests: Value = found.iter().map(Report::to_json).collect();
            say(json!({ "period": period.map(|it| it.0), "tests": tests }))?;
        } else if let Some(period) = period.filter(|_| found.len() > 1) {
            say(format_args!("the slowest test needs {period}"))?;
        }
        Ok(shared::exit_code(period.is_some()))
    }
}

struct Report<'a> {
    bench: &'a Path,
    name: &'a str,
    periods: Periods,
}

impl Report<'_> {
    /// The periods at which the test passed, or else those at which it failed.
    fn tried(&self, passed: bool) -> Vec<u64> {
        let tried = self.periods.tried.iter();
        tried.filter(|(_, outcome)| outcome.passed() == passed).map(|(it, _)| it.0).collect()
    }

    /// The failure at the longest period.
    fn failure(&self) -> Option<(GameTicks, &Failure)> {
        let mut tried = self.periods.tried.iter().rev();
        tried.find_map(|(&period, outcome)| Some((period, outcome.failure.as_ref()?)))
    }

    fn rerun(&self, period: GameTicks, failure: &Failure) -> String {
        let command = shared::command_line("test", self.bench) + &shared::test_option(self.name);
        let vector = failure.vector.as_ref().map(|it| format!(" --vector {}", it.number));
        format!("{command} --period {period}{}", vector.unwrap_or_default())
    }

    fn print(&self) -> std::io::Result<()> {
        let name = self.name;
        say(match self.periods.shortest {
            Some(GameTicks(1)) => format!("{name}: passes even at a period of 1gt"),
            Some(period) => format!("{name}: the shortest period is {period}"),
            None => format!("{name}: fails at every period that was tried"),
        })?;
        for (label, passed) in [("passes", true), ("fails", false)] {
            let periods = self.tried(passed);
            if !periods.is_empty() {
                say(format_args!("  {label} at {}", ranges(&periods)))?;
            }
        }
        let Some((period, failure)) = self.failure() else { return Ok(()) };
        say(format_args!("at {period}: {failure}\n   rerun: {}", self.rerun(period, failure)))
    }

    fn to_json(&self) -> Value {
        let failure = self.failure().map(|(period, failure)| {
            json!({
                "period": period.0,
                "message": failure.cause.message,
                "line": failure.cause.line,
                "tick": failure.time.0,
                "rerun": self.rerun(period, failure),
            })
        });
        json!({
            "name": self.name,
            "period": self.periods.shortest.map(|it| it.0),
            "passes": self.tried(true),
            "fails": self.tried(false),
            "failure": failure,
        })
    }
}

/// Rising numbers, as in `4, 7 to 9`.
fn ranges(numbers: &[u64]) -> String {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
