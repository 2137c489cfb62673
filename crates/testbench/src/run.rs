//! Running a test: its batches in parallel, with the result of running them in order.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use redwire::update::Warning;
use redwire::{GameTicks, GameTime};
use web_time::Instant;

use crate::interpreter::{self, Verdict};
use crate::script::Name;
use crate::vectors::Vectors;
use crate::{Driver, Error, Failure, FailureKind, Fixture, Recording, Test, TimeSpent, Vector};

/// The most vectors that one run of a test may have.
pub(crate) const MAX_VECTORS: u64 = 1 << 26;

/// Which vectors of a test to run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Decides the samples and their order.
    pub seed: u64,
    /// The part of the work that is this run's.
    pub shard: Shard,
    /// Judge only the vector with this number. Those before it in its batch still run, since they
    /// leave the circuit as it finds it.
    pub vector: Option<u64>,
    /// Replaces the test's `period`.
    pub period: Option<GameTicks>,
}

/// One of several equal parts of the work, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').map(|(i, n)| (i.parse::<u32>(), n.parse::<u32>()));
        match numbers {
            Some((Ok(index @ 1..), Ok(count))) if index <= count => {
                Ok(Self { index: u64::from(index) - 1, count: count.into() })
            }
            _ => Err(Error::Request("a shard is I/N with I from 1 to N, as in 2/8".into())),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// How a test went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The test's name.
    pub name: String,
    /// How many vectors ran, up to and including one that failed. A test with none counts as one.
    pub vectors: u64,
    /// How many more an `assume` skipped.
    pub skipped: u64,
    /// The first failure, in the order of the vectors.
    pub failure: Option<Failure>,
    /// Where a torch burnt out, or the game would have done something that is not simulated.
    /// Positions count from the build's minimum corner.
    pub warnings: Vec<Warning>,
    /// The lines that its setup and its script printed, in the order of the vectors.
    pub printed: Vec<String>,
}

impl Outcome {
    fn empty(test: &Test) -> Self {
        Self {
            name: test.name.clone(),
            vectors: 0,
            skipped: 0,
            failure: None,
            warnings: Vec::new(),
            printed: Vec::new(),
        }
    }

    /// Whether nothing failed.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    vectors: u64,
    skipped: u64,
    has_checked: bool,
    pub failure: Option<Box<Failure>>,
    warnings: Vec<Warning>,
    printed: Vec<String>,
    /// When the last vector began.
    began: GameTime,
}

/// The batches that a run takes: `first`, and every `stride`th after it.
struct Batches {
    first: u64,
    stride: u64,
    count: u64,
}

impl Fixture {
    /// Runs every test, on all the threads of the current `rayon` pool.
    pub fn run_all(&self) -> Result<Vec<Outcome>, Error> {
        let run = |test| self.run(test, &RunOptions::default(), |_| {});
        self.bench.tests.iter().map(Test::name).map(run).collect()
    }

    /// How many vectors [`run`](Self::run) would try. It refuses a number too large to finish.
    pub fn plan(&self, test: &str, options: &RunOptions) -> Result<u64, Error> {
        let test = self.bench.test(test)?;
        if let Some(number) = options.vector {
            return history(test, number).map(|_| 1);
        }
        let Batches { first, stride, count } = self.batches(test, options.shard)?;
        let last = |last| test.vectors.batch(first + last * stride).count() as u64;
        Ok(count.checked_sub(1).map_or(0, |full| full * test.vectors.batch_len() + last(full)))
    }

    /// Runs the test with this name, on all the threads of the current `rayon` pool. `progress` is
    /// told how many more vectors are done.
    pub fn run(
        &self,
        test: &str,
        options: &RunOptions,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Outcome, Error> {
        self.run_timed(test, options, progress).map(|(outcome, _)| outcome)
    }

    /// The same, and where its time went.
    pub fn run_timed(
        &self,
        test: &str,
        options: &RunOptions,
        progress: impl Fn(u64) + Sync,
    ) -> Result<(Outcome, TimeSpent), Error> {
        let (fixture, test) = (self.for_test(test)?, self.bench.test(test)?);
        let setup = fixture.start.time_outside_compiled_code().unwrap_or_default();
        let run_batch = |numbers, judged_from| {
            let (began, mut driver) =
                (Instant::now(), Driver::new(&fixture).with_period(options.period));
            let tally = self.run_batch(&mut driver, test, numbers, judged_from, options.seed);
            let uncompiled = driver.simulator.time_outside_compiled_code();
            (
                tally,
                TimeSpent::new(began.elapsed(), uncompiled.map(|all| all.saturating_sub(setup))),
            )
        };
        if let Some(number) = options.vector {
            let (tally, time) = run_batch(history(test, number)?, number);
            progress(1);
            return Ok((fixture.outcome(test, [tally]), time));
        }
        let Batches { first, stride, count } = self.batches(test, options.shard)?;
        // Batches are handed out in order, so a failure leaves only earlier ones to finish.
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let tallies = Mutex::new(Vec::new());
        let threads = count.min(rayon::current_num_threads() as u64);
        (0..threads).into_par_iter().for_each(|_| {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for turn in turns.take_while(|&turn| turn < end.load(Ordering::Relaxed)) {
                let (tally, time) = run_batch(test.vectors.batch(first + turn * stride), 0);
                progress(tally.vectors + tally.skipped);
                if tally.failure.is_some() {
                    end.fetch_min(turn, Ordering::Relaxed);
                }
                tallies.lock().expect("no thread panics").push((turn, tally, time));
            }
        });
        let mut tallies = tallies.into_inner().expect("no thread panics");
        tallies.sort_by_key(|&(turn, ..)| turn);
        let time = tallies.iter().map(|&(.., time)| time).sum();
        if tallies.is_empty() && test.vectors.len() > 0 {
            return Ok((Outcome::empty(test), time));
        }
        Ok((fixture.outcome(test, tallies.into_iter().map(|(_, tally, _)| tally)), time))
    }

    /// Runs part of a test so that it can be watched: up to the end of `options.vector`, or else
    /// the first batch, which is all of a test without `vary`. It ends at a failure.
    pub fn record(&self, test: &str, options: &RunOptions) -> Result<Recording, Error> {
        let (fixture, test) = (self.for_test(test)?, self.bench.test(test)?);
        let numbers = options.vector.map_or(Ok(test.vectors.batch(0)), |n| history(test, n))?;
        let mut driver = Driver::logging(&fixture).with_period(options.period);
        driver.begin_history();
        let tally =
            self.run_batch(&mut driver, test, numbers, options.vector.unwrap_or(0), options.seed);
        let mut recording =
            driver.into_recording(options.vector.map_or(GameTime(0), |_| tally.began));
        recording.warnings = tally.warnings;
        recording.failure = tally.failure.map(|failure| *failure);
        Ok(recording)
    }

    fn batches(&self, test: &Test, shard: Shard) -> Result<Batches, Error> {
        let total = test.vectors.len();
        if total / shard.count > MAX_VECTORS {
            let size = match &test.vectors {
                Vectors::Varied { widths, samples: None } => {
                    format!("2^{}", widths.iter().sum::<u32>())
                }
                _ => total.to_string(),
            };
            let message = format!("{size} vectors are too many to finish");
            let help = format!(
                "a run takes at most {MAX_VECTORS}: use `samples = 100_000`, or split it into shards"
            );
            return Err(self.bench.source.mistake(test.vectors_span.clone(), message, help).into());
        }
        // Each test starts at another shard, so that short tests spread out too.
        let place = self.bench.test_index(&test.name)?;
        let first = (shard.index + shard.count - place as u64 % shard.count) % shard.count;
        let batches = total.div_ceil(test.vectors.batch_len());
        Ok(Batches {
            first,
            stride: shard.count,
            count: batches.saturating_sub(first).div_ceil(shard.count),
        })
    }

    /// Runs vectors one after another, up to the first failure. Those before `judged_from` only
    /// prepare the circuit.
    pub(crate) fn run_batch(
        &self,
        driver: &mut Driver,
        test: &Test,
        numbers: Range<u64>,
        judged_from: u64,
        seed: u64,
    ) -> Tally {
        let mut tally = Tally::default();
        if let Some(Err(error)) =
            test.vectors.own_seed(numbers.start, seed).map(|it| driver.restart(it))
        {
            let cause = self.bench.source.mistake(test.name_span.clone(), error.to_string(), "");
            tally.failure = Some(Failure::new(FailureKind::Stopped, cause, GameTime(0)).into());
            return tally;
        }
        for number in numbers.clone() {
            driver.random = test.vectors.random(number, seed);
            let is_first = number == numbers.start;
            let rest = if is_first { GameTicks(0) } else { test.rest };
            tally.began = driver.simulator.time() + rest;
            match interpreter::run(driver, test, rest, &test.vectors.values(number, seed)) {
                _ if number < judged_from => driver.printed.clear(),
                Ok(Verdict::Skipped) => tally.skipped += 1,
                Ok(Verdict::Passed { has_checked }) => {
                    tally.vectors += 1;
                    tally.has_checked |= has_checked;
                }
                Err(mut failure) => {
                    if !matches!(test.vectors, Vectors::Once) {
                        failure.vector = Some(self.vector(test, number, seed));
                        failure.previous = (!is_first).then(|| self.vector(test, number - 1, seed));
                    }
                    (tally.vectors, tally.failure) = (tally.vectors + 1, Some(failure));
                    break;
                }
            }
        }
        Tally { warnings: driver.take_warnings(), printed: driver.take_printed(), ..tally }
    }

    fn vector(&self, test: &Test, number: u64, seed: u64) -> Vector {
        let names = test.targets.iter().map(|target| match *target {
            Name::Port(port) => self.ports()[port].name.clone(),
            Name::Variable(variable) => test.variables[variable].clone(),
        });
        let own_seed =
            test.vectors.own_seed(number, seed).map(|seed| ("seed".to_owned(), seed.into()));
        let values = own_seed.into_iter().chain(names.zip(test.vectors.values(number, seed)));
        Vector { number, values: values.collect() }
    }

    /// Adds up batches, in order, as far as the first that failed.
    pub(crate) fn outcome(&self, test: &Test, tallies: impl IntoIterator<Item = Tally>) -> Outcome {
        let mut outcome = Outcome { printed: self.printed.clone(), ..Outcome::empty(test) };
        let mut has_checked = false;
        for tally in tallies {
            outcome.vectors += tally.vectors;
            outcome.skipped += tally.skipped;
            has_checked |= tally.has_checked;
            crate::warnings::merge(&mut outcome.warnings, tally.warnings);
            interpreter::keep_printed(&mut outcome.printed, tally.printed);
            if let Some(failure) = tally.failure {
                return Outcome { failure: Some(*failure), ..outcome };
            }
        }
        if !has_checked {
            let help = match (outcome.vectors, outcome.skipped) {
                (0, 0) => "its table has no rows",
                (0, _) => "an `assume` skipped every vector",
                _ => "no `expect` or `until` ran",
            };
            let cause = self.bench.source.mistake(
                test.name_span.clone(),
                "this test checked nothing",
                help,
            );
            outcome.failure = Some(Failure::new(FailureKind::NothingChecked, cause, GameTime(0)));
        }
        outcome
    }
}

/// The vectors from the start of a vector's batch up to itself.
fn history(test: &Test, number: u64) -> Result<Range<u64>, Error> {
    if number >= test.vectors.len() {
        let (name, count) = (&test.name, test.vectors.len());
        let message = format!("`{name}` has no vector {number}: it has {count}, numbered from 0");
        return Err(Error::Request(message));
    }
    Ok(number - number % test.vectors.batch_len()..number + 1)
}
