//! The whole answer to `redwire why`: the changes that came, and one that did not.

use std::fmt;

use redwire_testbench::{Error, Explanation, Fixture, Question, Recording, RunOptions};
use serde::Serialize;

use crate::Missing;

/// Why a port or a block has the value that it has. It displays shortened, or in full with `{:#}`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// Its changes, and their causes.
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The change that did not come, if one is missing.
    pub missing: Option<Missing>,
}

impl Why {
    /// Answers a question about a run. A change is missing from the bits that differ from
    /// `expected`, or from what a failed test expected, or else from a subject that never changes.
    pub fn of(
        recording: &Recording,
        question: &Question,
        expected: Option<u64>,
    ) -> Result<Self, Error> {
        let explanation = recording.explain(question)?;
        let missing = Missing::find(recording, question, &explanation, expected)?;
        Ok(Self { explanation, missing })
    }

    /// Records a test as [`Fixture::record`] does. If a vector fails, the part that is asked for
    /// begins with that vector, so that the signals of earlier ones are not taken for its own.
    pub fn record(fixture: &Fixture, test: &str, options: &RunOptions) -> Result<Recording, Error> {
        let mut recording = fixture.record(test, options)?;
        let failed = recording.failure.as_ref().and_then(|failure| failure.vector.as_ref());
        if let Some(vector) = failed.filter(|vector| Some(vector.number) != options.vector) {
            let mut options = options.clone();
            options.vector = Some(vector.number);
            recording.from = fixture.record(test, &options)?.from;
        }
        Ok(recording)
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation.fmt(f)?;
        self.missing.iter().try_for_each(|missing| {
            writeln!(f)?;
            missing.fmt(f)
        })
    }
}
