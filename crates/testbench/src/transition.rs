//! One change of the inputs, from rest to rest.

use std::fmt;

use redwire::{GameTicks, GameTime};

use crate::file::DEFAULT_REST;
use crate::vectors::assignments;
use crate::{Driver, Error, Fixture, Recording};

/// A change of inputs. Those that it does not name stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// Inputs to set beforehand, after which the circuit comes to rest.
    pub from: Vec<(String, u64)>,
    /// Inputs to set.
    pub to: Vec<(String, u64)>,
    /// Inputs to press, after those.
    pub press: Vec<String>,
}

/// Displays as the arguments of `redwire eval` and `redwire why`.
impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = (!self.from.is_empty()).then(|| assignments(&self.from).replace(' ', ","));
        let parts = (from.map(|from| format!("--from {from}")).into_iter())
            .chain((!self.to.is_empty()).then(|| assignments(&self.to)))
            .chain(self.press.iter().map(|name| format!("--press {name}")));
        f.write_str(&parts.collect::<Vec<_>>().join(" "))
    }
}

/// Where a [`Transition`] ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// Each output's value at the end.
    pub outputs: Vec<(String, u64)>,
    /// What is in each container, area and screen at the end, in words.
    pub sites: Vec<(String, String)>,
    /// How long the circuit took to come to rest, or why it did not.
    pub settled_after: Result<GameTicks, crate::Restless>,
    /// The run. Its `from` is the moment of the change.
    pub recording: Recording,
}

impl Fixture {
    /// Makes a transition on the build as loaded, and gives the circuit `limit` to come to rest.
    pub fn evaluate(&self, transition: &Transition, limit: GameTicks) -> Result<Evaluation, Error> {
        let mut driver = Driver::logging(self);
        if !transition.from.is_empty() {
            driver.prepare(transition, limit)?;
        }
        driver.begin_history();
        let from = driver.make(transition)?;
        let settled_after = match driver.settle(limit) {
            Err(Error::Restless(restless)) => Err(restless),
            outcome => Ok(outcome?),
        };
        let outputs = self.ports().iter().filter(|port| !port.is_input);
        let outputs =
            outputs.map(|port| (port.name.clone(), port.read(&driver.simulator))).collect();
        Ok(Evaluation {
            outputs,
            sites: driver.sites(),
            settled_after,
            recording: Recording { zero: from, ..driver.into_recording(from) },
        })
    }
}

impl Driver<'_> {
    /// Brings the circuit to rest at a transition's start.
    pub(crate) fn prepare(
        &mut self,
        transition: &Transition,
        limit: GameTicks,
    ) -> Result<(), Error> {
        transition.from.iter().try_for_each(|(name, value)| self.set(name, *value))?;
        self.settle(limit)?;
        self.wait(DEFAULT_REST)
    }

    /// Makes a transition's change, and says when that is.
    pub(crate) fn make(&mut self, transition: &Transition) -> Result<GameTime, Error> {
        transition.to.iter().try_for_each(|(name, value)| self.set(name, *value))?;
        transition.press.iter().try_for_each(|name| self.press(name))?;
        Ok(self.simulator.time())
    }
}
