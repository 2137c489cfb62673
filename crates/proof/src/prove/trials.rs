//! Runs on the engine. Only these can make a test fail.

use redwire_testbench::claim::{self, Target};
use redwire_testbench::{Error, Failure, FailureKind, Fixture, Outcome, Test, Vector};

use crate::{Counterexample, Values};

/// How many vectors of extreme values are tried in a row.
const EXTREMES: usize = 64;

pub(super) struct Trials<'a> {
    pub fixture: &'a Fixture,
    pub test: &'a Test,
}

impl Trials<'_> {
    /// The first of these vectors that fails, when they run in order on the build as loaded.
    pub fn run(&self, vectors: &[Vec<i128>]) -> Result<Option<Counterexample>, Error> {
        Ok(counterexample(claim::replay(self.fixture, self.test, vectors)?))
    }

    /// The first failure among the vectors with which `redwire test` begins.
    pub fn opening(&self) -> Option<Counterexample> {
        counterexample(claim::opening(self.fixture, self.test))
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
        let found = self.run(&vectors)?.map(|found| self.shortened(found)).transpose()?;
        // No command could show one that needs all the others.
        Ok(found.filter(|found| found.number.is_none()))
    }
}

fn numbers(values: &Values) -> Vec<i128> {
    values.iter().map(|&(_, value)| value).collect()
}

/// Its `number` is its place among the vectors that ran.
fn counterexample(outcome: Outcome) -> Option<Counterexample> {
    let mut failure: Failure =
        outcome.failure.filter(|it| it.kind != FailureKind::NothingChecked)?;
    let (vector, previous) = (failure.vector.take(), failure.previous.take());
    let values = |vector: Vector| vector.values;
    Some(Counterexample {
        number: vector.as_ref().map(|vector| vector.number),
        vector: vector.map(values).unwrap_or_default(),
        previous: previous.map(values),
        failure,
    })
}
