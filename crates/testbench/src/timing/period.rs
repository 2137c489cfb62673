//! The shortest period at which a clocked test passes.
//!
//! Halving the gap between a period that fails and one that passes finds an edge. But a circuit
//! need not work at every period above its edge, nor fail at every one below: two pulses may race
//! at just one spacing, and a busy circuit may ignore every other step. So the search goes down from
//! the test's own period in growing strides, to meet the nearest edge first. The periods around the
//! edge are tried too, and a failure above it moves it up.

use std::collections::BTreeMap;

use rayon::prelude::*;
use redwire::GameTicks;

use crate::{Error, FailureKind, Fixture, Outcome, RunOptions};

/// How many periods are tried on each side of the edge. It spans two redstone ticks.
const NEAR: u64 = 4;
/// How often the test's own period is doubled while it fails.
const DOUBLINGS: u32 = 3;
/// The longest period below which every one may be tried.
const MOST_PERIODS: u64 = 10_000;

/// How to search for a test's shortest period.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PeriodOptions {
    /// Decides the test's samples.
    pub seed: u64,
    /// Try every period up to the test's own.
    pub is_exhaustive: bool,
}

/// How a test went at several periods.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Periods {
    /// The test passes at this period, and at each longer one that was tried. There is none if it
    /// fails at its own period and at 2, 4 and 8 times that.
    pub shortest: Option<GameTicks>,
    /// Each period that was tried, with its outcome.
    pub tried: BTreeMap<GameTicks, Outcome>,
}

impl Fixture {
    /// Finds the shortest `period` at which a test passes, starting from the one that it states.
    /// `progress` is called after each run.
    pub fn shortest_period(
        &self,
        test: &str,
        options: &PeriodOptions,
        progress: impl Fn() + Sync,
    ) -> Result<Periods, Error> {
        let stated = self.bench.test(test)?.period().ok_or_else(|| {
            Error::Request(format!(
                "`{test}` has no period\nhelp: add `period = \"20gt\"` to the test, and \
                 `wait period` between its steps"
            ))
        })?;
        if options.is_exhaustive && stated.0 > MOST_PERIODS {
            return Err(Error::Request(format!(
                "`{test}` has a period of {stated}, and at most {MOST_PERIODS} can each be tried"
            )));
        }
        let fixture = self.for_test(test)?;
        let run = |period: u64| -> Result<_, Error> {
            let period = GameTicks(period);
            let run = RunOptions { seed: options.seed, period: Some(period), ..Default::default() };
            let outcome = fixture.run(test, &run, |_| {})?;
            progress();
            Ok((period, outcome))
        };

        let mut tried = BTreeMap::new();
        let mut longest = None;
        for doublings in 0..=DOUBLINGS {
            let (period, outcome) = run(stated.0.max(1).saturating_mul(1 << doublings))?;
            // At another period a slip, such as a wait of less than no time, is just a failure.
            if let Some(slip) = &outcome.failure
                && doublings == 0
                && slip.kind == FailureKind::Mistake
            {
                return Err(slip.cause.clone().into());
            }
            longest = outcome.passed().then_some(period.0);
            tried.insert(period, outcome);
            if longest.is_some() {
                break;
            }
        }
        let Some(longest) = longest else { return Ok(Periods { shortest: None, tried }) };
        loop {
            let (fails, passes) = edge(&tried, longest);
            let next = match fails {
                0 => passes.saturating_sub((longest - passes).max(1)).max(1),
                _ => fails.midpoint(passes),
            };
            let wanted = match passes - fails {
                _ if options.is_exhaustive => 1..=longest,
                1 => passes.saturating_sub(NEAR).max(1)..=passes.saturating_add(NEAR).min(longest),
                _ => next..=next,
            };
            let new: Vec<_> = wanted.filter(|&it| !tried.contains_key(&GameTicks(it))).collect();
            if new.is_empty() {
                return Ok(Periods { shortest: Some(GameTicks(passes)), tried });
            }
            tried.extend(new.into_par_iter().map(&run).collect::<Result<Vec<_>, _>>()?);
        }
    }
}

/// The longest period that has failed, or else 0, and the next that has been tried.
fn edge(tried: &BTreeMap<GameTicks, Outcome>, longest: u64) -> (u64, u64) {
    let fails = tried.iter().rfind(|(_, outcome)| !outcome.passed()).map_or(0, |(it, _)| it.0);
    (fails, tried.keys().map(|it| it.0).find(|&it| it > fails).unwrap_or(longest))
}
