//! Runs on the engine. Only these can make a test fail.

use std::ops::Range;

use rayon::prelude::*;
use redwire_testbench::claim::{self, Target};
use redwire_testbench::{Error, Fixture, Test};

use crate::search::Deadline;
use crate::{Counterexample, Values};

/// How many vectors of extreme values are tried in a row.
const EXTREMES: usize = 64;
/// Vectors times gates.
const OPENING_WORK: u64 = 1 << 24;

pub(super) struct Trials<'a> {
    pub fixture: &'a Fixture,
    pub test: &'a Test,
    pub seed: u64,
    pub deadline: Deadline,
}

impl Trials<'_> {
    /// The first of these vectors that fails, when they run in order on the build as loaded.
    pub fn run(&self, vectors: &[Vec<i128>]) -> Result<Option<Counterexample>, Error> {
        self.run_while(vectors, || true)
    }

    /// The same, but for the vectors that would begin after the time limit.
    pub fn run_in_time(&self, vectors: &[Vec<i128>]) -> Result<Option<Counterexample>, Error> {
        self.run_while(vectors, || !self.deadline.has_passed())
    }

    /// The `number` that it gives is a place among these vectors.
    fn run_while(
        &self,
        vectors: &[Vec<i128>],
        goes_on: impl Fn() -> bool,
    ) -> Result<Option<Counterexample>, Error> {
        let found =
            claim::replay(self.fixture, self.test, vectors.iter().take_while(|_| goes_on()))?;
        let columns = claim::columns(self.fixture, self.test);
        let named = |place: usize| columns.iter().cloned().zip(vectors[place].clone()).collect();
        Ok(found.map(|(place, failure)| Counterexample {
            vector: named(place),
            previous: place.checked_sub(1).map(named),
            number: Some(place as u64),
            failure,
        }))
    }

    /// The first failure that `redwire test` would find, in as many vectors as a circuit of this
    /// size runs in a second or so.
    pub fn opening(&self, gates: usize) -> Result<Option<Counterexample>, Error> {
        let most = OPENING_WORK / gates.max(64) as u64;
        let batches: Vec<_> = claim::batches(self.test).take_while(|it| it.start <= most).collect();
        let first_failure = |numbers: Range<u64>| {
            let (first, vector) = (numbers.start, |it| claim::vector(self.test, it, self.seed));
            let found = self.run_in_time(&numbers.map(vector).collect::<Vec<_>>())?;
            Ok(found.map(|it| Counterexample { number: it.number.map(|it| first + it), ..it }))
        };
        batches.into_par_iter().find_map_first(|it| first_failure(it).transpose()).transpose()
    }

    /// The same failure with as few vectors before it as will do. One that needs more than one has
    /// a `number`.
    pub fn shortened(&self, found: Counterexample) -> Result<Counterexample, Error> {
        let (Some(previous), vector) = (&found.previous, numbers(&found.vector)) else {
            return Ok(Counterexample { number: None, ..found });
        };
        let pair = [numbers(previous), vector];
        for vectors in [&pair[1..], &pair[..]] {
            if let Some(short) = self.run(vectors)? {
                return Ok(Counterexample { number: None, ..short });
            }
        }
        Ok(found)
    }

    /// A failure among changes between extreme values, which send carries the longest way.
    pub fn extremes(&self, targets: &[Target]) -> Result<Option<Counterexample>, Error> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut value = |target: &Target| match *target {
            Target::Port(port) => {
                let most = self.fixture.ports()[port].max();
                [0, 1, most, most / 2][random.usize(..4)].into()
            }
            Target::Variable(_) => 0,
        };
        let vectors: Vec<Vec<_>> =
            (0..EXTREMES).map(|_| targets.iter().map(&mut value).collect()).collect();
        let found = self.run_in_time(&vectors)?.map(|found| self.shortened(found)).transpose()?;
        // No command could show one that needs all the others.
        Ok(found.filter(|found| found.number.is_none()))
    }
}

fn numbers(values: &Values) -> Vec<i128> {
    values.iter().map(|&(_, value)| value).collect()
}
