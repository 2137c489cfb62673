//! Lint, causes, tests, proofs and timing, with the keys of the `redwire` command's `--json`.

use std::time::Duration;

use redwire::{GameTicks, GameTime};
use redwire_diagnosis::Circuit;
use redwire_proof::{ProveOptions, Verdict};
use redwire_testbench::{
    Fixture, PeriodOptions, Question, Recording, RunOptions, Stop, TimingOptions,
};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Error, Session, Why, json};

impl Session {
    /// The build as loaded, which would mislead a caller who has changed it since.
    fn fixture(&self, stop: Option<&Stop>) -> Result<Fixture, Error> {
        if self.is_edited {
            return Err(refusal(
                "tests, proofs and timing start from the build as loaded, and its blocks have been \
                 clicked or edited since\nhelp: open the testbench again, on the build as it is now",
            ));
        }
        let mut fixture = self.driver.fixture().clone();
        fixture.set_stop(stop.cloned());
        Ok(fixture)
    }

    /// The same with a test's own pastes and setup.
    fn fixture_for(&mut self, test: &str, stop: Option<&Stop>) -> Result<Fixture, Error> {
        let fixture = self.fixture(stop)?.for_test(test)?.into_owned();
        fixture.warnings().iter().for_each(|warning| self.warn(warning.clone()));
        Ok(fixture)
    }

    pub(crate) fn record_test(
        &mut self,
        test: &str,
        vector: Option<u64>,
        seed: u64,
        stop: Option<&Stop>,
    ) -> Result<Recording, Error> {
        let mut options = RunOptions::default();
        (options.vector, options.seed) = (vector, seed);
        let recording =
            redwire_diagnosis::Why::record(&self.fixture_for(test, stop)?, test, &options)?;
        self.warn_of_run(&recording.warnings);
        Ok(recording)
    }

    pub(crate) fn lint(&self) -> Result<Value, Error> {
        let fixture = self.driver.fixture();
        let circuit = Circuit::new(self.to_build(), fixture.ports())?;
        Ok(json!(circuit.lint(Some(fixture.testbench()))?))
    }

    pub(crate) fn why(&mut self, why: &Why, stop: Option<&Stop>) -> Result<Value, Error> {
        self.ports_of(std::slice::from_ref(&why.signal))?;
        let recording = match (&why.test, why.vector) {
            (Some(test), vector) => self.record_test(test, vector, 0, stop)?,
            (None, Some(_)) => return Err(refusal("`vector` needs a `test`")),
            (None, None) => {
                why.tick.map(|tick| self.recording(Some([tick, tick]))).transpose()?;
                self.recording(None)?
            }
        };
        why.answer(&recording)
    }

    pub(crate) fn test(
        &mut self,
        test: &str,
        seed: u64,
        stop: Option<&Stop>,
    ) -> Result<Value, Error> {
        let mut options = RunOptions::default();
        options.seed = seed;
        let outcome = self.fixture_for(test, stop)?.run(test, &options, |_| {})?;
        self.warn_of_run(&outcome.warnings);
        let failure = outcome.failure.as_ref();
        Ok(json!({
            "name": outcome.name,
            "passed": outcome.passed(),
            "vectors": outcome.vectors,
            "skipped": outcome.skipped,
            "printed": outcome.printed,
            "failure": failure.map(ToString::to_string),
            "vector": failure.and_then(|failure| failure.vector.as_ref()).map(|it| it.number),
        }))
    }

    pub(crate) fn prove(
        &mut self,
        test: &str,
        seconds: Option<f64>,
        stop: Option<&Stop>,
    ) -> Result<Value, Error> {
        let mut options = ProveOptions::default();
        if let Some(seconds) = seconds {
            let limit = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
            options.time_limit = Some(limit.ok_or_else(|| refusal("`seconds` is a time above 0"))?);
        }
        let proof = redwire_proof::prove(&self.fixture_for(test, stop)?, test, &options)?;
        let mut report = json!(proof);
        report["text"] = match &proof.verdict {
            Verdict::Proved { settling, .. } => match &settling.doubt {
                Some(doubt) => {
                    format!("only for the circuit at rest, since `settle` is not: {doubt}")
                }
                None => "for every vector".to_owned(),
            },
            Verdict::Fails(found) => found.failure.to_string(),
            Verdict::Unknown(doubt) => doubt.to_string(),
        }
        .into();
        Ok(report)
    }

    pub(crate) fn timing(
        &mut self,
        options: &TimingOptions,
        stop: Option<&Stop>,
    ) -> Result<Value, Error> {
        let fixture = self.fixture(stop)?;
        let timing = fixture.timing(options, |_| {})?;
        self.warn_of_run(&timing.warnings);
        Ok(json::timing(&timing, &redwire_proof::static_timing(&fixture, &options.inputs)?))
    }

    pub(crate) fn period(&mut self, test: &str, stop: Option<&Stop>) -> Result<Value, Error> {
        let fixture = self.fixture_for(test, stop)?;
        let periods = fixture.shortest_period(test, &PeriodOptions::default(), || {})?;
        if let Some(outcome) = periods.shortest.and_then(|period| periods.tried.get(&period)) {
            self.warn_of_run(&outcome.warnings);
        }
        Ok(periods.shortest.map(|period| period.0).into())
    }
}

impl Why {
    pub(crate) fn answer(&self, recording: &Recording) -> Result<Value, Error> {
        let mut question = Question::new(self.signal.subject()?);
        question.tick = self.tick.map(|tick| GameTime(0) + GameTicks(tick));
        question.window = self.window.map_or(question.window, GameTicks);
        let answer = redwire_diagnosis::Why::of(recording, &question, self.expect)?;
        let mut report = json!(answer);
        report["text"] = answer.to_string().into();
        Ok(report)
    }
}
