//! The commands that change nothing, where the page's answer differs from that of `redwire rpc`.

use std::time::Duration;

use redwire_testbench::Fixture;
use serde_json::{Value, json};

use super::timeline::Timeline;
use crate::{Command, Error, Session, Stop, Why};

/// `why` looks back over as much of the run as takes this long, and at least that many game ticks.
const LOOKING_BACK: Duration = Duration::from_secs(1);
const LEAST_LOOKED_BACK: u64 = 2000;
/// The game ticks that a build gets to come to rest after an edit.
const AFTER_AN_EDIT: u64 = 1000;

impl Timeline {
    pub fn study(&mut self, command: Command, stop: Option<&Stop>) -> Result<Value, Error> {
        let test = match &command {
            Command::Why(why) if why.test.is_none() => return self.why(why),
            Command::Export { format } => {
                let (file, losses) = self.session.exported(format)?;
                return Ok(json!({ "file": file, "losses": losses }));
            }
            Command::Why(why) => why.test.as_ref(),
            Command::Page(showing) => showing.test.as_ref(),
            Command::Test { test, .. } | Command::Prove { test, .. } => Some(test),
            _ => None,
        };
        let Some(test) = test else { return self.session.execute_or_stop(command, stop) };
        let fixture = self.session.driver.fixture().for_test(test)?.into_owned();
        let mut session = Session::new(self.with_edits(fixture)?);
        let result = session.execute_or_stop(command, stop);
        session.warnings.into_iter().for_each(|warning| self.session.warn(warning));
        result
    }

    fn why(&self, why: &Why) -> Result<Value, Error> {
        self.session.ports_of(std::slice::from_ref(&why.signal))?;
        let asked = why.tick.unwrap_or(self.now().tick);
        let from = self.reach(LOOKING_BACK).min(asked.saturating_sub(LEAST_LOOKED_BACK));
        let recording = self.recording_from(from)?;
        let mut answer = why.answer(&recording)?;
        answer["since"] = recording.from.0.into();
        Ok(answer)
    }

    /// A test expects the levers as they were saved, so it gets the edits and nothing else of the
    /// run.
    fn with_edits(&self, fixture: Fixture) -> Result<Fixture, Error> {
        let mut edits = self.deeds()[..self.now().done].iter().filter(|deed| deed.edit).peekable();
        if edits.peek().is_none() {
            return Ok(fixture);
        }
        let mut session = Session::new(fixture.clone());
        let rests = session.simulator().is_at_rest();
        for edit in edits {
            session.execute(edit.command.clone()).map_err(|error| {
                let tick = edit.tick;
                Error::Request(format!(
                    "the edit of tick {tick} does not fit the saved build: {error}"
                ))
            })?;
            if rests {
                session.driver.simulator_mut().run_to_rest(redwire::GameTicks(AFTER_AN_EDIT))?;
            }
        }
        Ok(fixture.starting_from(session.to_build())?)
    }
}
