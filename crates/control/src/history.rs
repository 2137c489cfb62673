//! The run so far: a starting point and what was done since, from which any of it is played again.

use std::num::NonZeroU64;
use std::sync::Arc;

use redwire::{Action, GameTicks, GameTime, Simulator};
use redwire_testbench::Recording;
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Error, Session, Waves};

/// At least this many of the latest actions are remembered, and about twice as many at most.
const KEPT_ACTIONS: usize = 50_000;
/// The most values in one reply of waves.
const MAX_SAMPLES: u64 = 4_000_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The circuit before the actions, unless that is the fixture's.
    start: Option<Arc<Simulator>>,
    actions: Vec<(GameTime, Action)>,
    /// The start that takes over next, and how many of the actions lie before it.
    next: Option<(Arc<Simulator>, usize)>,
    /// How many actions there have been, forgotten ones included.
    noted: usize,
}

impl History {
    pub fn since(start: &Simulator) -> Self {
        Self { start: Some(Arc::new(start.clone())), ..Self::default() }
    }

    pub fn note(&mut self, time: GameTime, action: Action) {
        self.actions.push((time, action));
        self.noted += 1;
    }

    /// Forgets the oldest actions if there are many. All that led to `now` has been noted.
    pub fn trim(&mut self, now: &Simulator) {
        if self.actions.len() - self.next.as_ref().map_or(0, |next| next.1) < KEPT_ACTIONS {
            return;
        }
        if let Some((start, earlier)) = self.next.take() {
            self.start = Some(start);
            self.actions.drain(..earlier);
        }
        self.next = Some((Arc::new(now.clone()), self.actions.len()));
    }
}

impl Session {
    /// The run between two of the session's game ticks, or all that is remembered of it.
    pub(crate) fn recording(&self, ticks: Option<[u64; 2]>) -> Result<Recording, Error> {
        let start = self.history.start.as_deref().unwrap_or(self.driver.fixture().simulator());
        let mut recording = self.recording_of(start, &self.history.actions);
        if let Some([from, to]) = ticks {
            let [first, last] =
                [recording.from, recording.end].map(|it| it.since(recording.zero).0);
            if from < first || to < from || last < to {
                return Err(refusal(format!(
                    "the game ticks {from} to {to} are not among those that are remembered, \
                     which are {first} to {last}"
                )));
            }
            [recording.from, recording.end] = [from, to].map(|it| recording.zero + GameTicks(it));
        }
        Ok(recording)
    }

    /// The run since the session was as `earlier` is, or all that is remembered if that is less.
    pub(crate) fn recording_since(&self, earlier: &Self) -> Result<Recording, Error> {
        let History { actions, noted, .. } = &self.history;
        match actions.len().checked_sub(noted - earlier.history.noted) {
            Some(first) => Ok(self.recording_of(earlier.simulator(), &actions[first..])),
            None => self.recording(None),
        }
    }

    fn recording_of(&self, start: &Simulator, actions: &[(GameTime, Action)]) -> Recording {
        let mut recording =
            Recording::new(start.clone(), actions.to_vec(), self.simulator().time());
        recording.ports = self.driver.fixture().ports().to_vec();
        recording.zero = GameTime(-self.elapsed());
        recording
    }

    pub(crate) fn waves(&self, waves: &Waves) -> Result<Value, Error> {
        let (ports, recording) = (self.ports_of(&waves.signals)?, self.recording(waves.ticks)?);
        let every = waves.every.map_or(1, NonZeroU64::get);
        let count = recording.end.since(recording.from).0 / every + 1;
        if count.saturating_mul(ports.len() as u64 + 1) > MAX_SAMPLES {
            return Err(refusal(format!(
                "that is more than {MAX_SAMPLES} values: choose fewer `ticks`, or raise `every`"
            )));
        }
        let (mut player, mut ticks) = (recording.player(), Vec::new());
        let mut columns = vec![Vec::new(); ports.len()];
        for time in (0..count).map(|sample| recording.from + GameTicks(sample * every)) {
            player.play_to(time, &mut ())?;
            ticks.push(time.since(recording.zero).0);
            for (port, column) in ports.iter().zip(&mut columns) {
                column.push(port.read(player.simulator()));
            }
        }
        Ok(json!({ "ticks": ticks, "values": columns }))
    }
}
