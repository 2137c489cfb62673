//! Follows the subject of a question through a run, so that the answer needs no second run.
//!
//! It notes the changes around the tick in question, and keeps copies of the circuit from shortly
//! before them, from which their causes can be traced.

use std::collections::VecDeque;

use redwire::{BlockState, GameTicks, GameTime, ProbeId, SimError, Simulator};

use crate::{Port, PortChange, Question, Subject};

/// How many changes up to the tick in question are listed.
const EARLIER: usize = 8;
/// How many after it are.
const LATER: usize = 4;
/// The next bookmark comes when the run has grown by this part of its length, so reaching any tick
/// from the one before it costs that part of the run at most.
const PARTS: u64 = 8;
/// Tracing a window costs more than running through this many, so closer bookmarks would not pay.
const WINDOWS_APART: u64 = 16;

/// The circuit after a game tick and its actions.
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    pub simulator: Simulator,
    pub actions_done: usize,
}

/// A subject's value and, if it is a block, its state.
type Reading = (u64, Option<BlockState>);

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub question: Question,
    port: Port,
    /// The game tick in question, unless it is the last.
    asked: Option<GameTime>,
    probes: Vec<ProbeId>,
    reading: Reading,
    /// How many actions had been done at that reading, unless a probe has changed since.
    read_after: Option<usize>,
    changes: VecDeque<PortChange>,
    /// How many of the changes are after the tick in question.
    later: usize,
    /// In order of time.
    pub bookmarks: Vec<Bookmark>,
    next_bookmark: GameTime,
}

impl History {
    /// Begins where the simulator is. `port` reads the subject, and `zero` is the question's tick 0.
    pub fn begin(
        question: &Question,
        port: Port,
        zero: GameTime,
        simulator: &mut Simulator,
    ) -> Self {
        let origin = simulator.origin();
        let mut history = Self {
            question: question.clone(),
            probes: port.positions.iter().map(|&pos| simulator.add_probe(origin + pos)).collect(),
            port,
            asked: question.tick.map(|tick| GameTime(zero.0.saturating_add(tick.0))),
            reading: (0, None),
            read_after: None,
            changes: VecDeque::new(),
            later: 0,
            bookmarks: Vec::new(),
            next_bookmark: GameTime(0),
        };
        history.reading = history.read(simulator);
        history.plan_bookmark(simulator.time());
        history
    }

    /// Whether the rest of the run has no bearing on the question.
    pub fn is_complete(&self) -> bool {
        self.later == LATER
    }

    /// The value before the changes that are listed, and those changes, without their causes.
    pub fn changes(&self) -> (u64, Vec<PortChange>) {
        let initial = self.changes.front().map_or(self.reading.0, |change| change.old);
        (initial, self.changes.clone().into())
    }

    /// Runs the simulator to `end`. The actions of its present game tick must be over.
    pub fn run_to(
        &mut self,
        simulator: &mut Simulator,
        end: GameTime,
        actions_done: usize,
    ) -> Result<(), SimError> {
        while simulator.time() < end && !self.is_complete() {
            self.run_towards(simulator, end, actions_done)?;
        }
        Ok(())
    }

    /// Runs some of the way to `end`, and says whether a probe that is not its own has changed.
    pub fn run_towards(
        &mut self,
        simulator: &mut Simulator,
        mut end: GameTime,
        actions_done: usize,
    ) -> Result<bool, SimError> {
        self.look(simulator, actions_done);
        if !self.is_complete() {
            if simulator.time() >= self.next_bookmark {
                self.keep_bookmark(simulator, actions_done);
            }
            // A probe follows only the level, so a block's state is looked at after every tick.
            let pause = if self.is_block() { simulator.time() } else { self.next_bookmark };
            end = simulator.next_activity().map_or(end, |next| next.max(pause).min(end));
        }
        let changed = simulator.run_until_change(end.since(simulator.time()))?;
        let own = changed.iter().filter(|change| self.probes.contains(&change.probe)).count();
        if own > 0 {
            self.read_after = None;
        }
        Ok(own < changed.len())
    }

    /// Takes a last look, and takes its probes away.
    pub fn finish(&mut self, simulator: &mut Simulator, actions_done: usize) {
        self.look(simulator, actions_done);
        self.probes.drain(..).for_each(|probe| simulator.remove_probe(probe));
    }

    fn is_block(&self) -> bool {
        matches!(self.question.subject, Subject::Block(_))
    }

    fn read(&self, simulator: &Simulator) -> Reading {
        let state = || simulator.block(simulator.origin() + self.port.positions[0]);
        (self.port.read(simulator), self.is_block().then(state))
    }

    fn look(&mut self, simulator: &Simulator, actions_done: usize) {
        let is_as_read = self.read_after.replace(actions_done) == Some(actions_done);
        if self.is_complete() || (is_as_read && !self.is_block()) {
            return;
        }
        let (time, new) = (simulator.time(), self.read(simulator));
        let old = std::mem::replace(&mut self.reading, new);
        if old != new {
            self.changes.push_back(PortChange { time, old: old.0, new: new.0, chains: Vec::new() });
            self.later += usize::from(self.asked.is_some_and(|asked| time > asked));
            if self.changes.len() - self.later > EARLIER {
                self.changes.pop_front();
            }
        }
    }

    /// Adds a bookmark, and drops those that no change which may yet be explained would start from.
    fn keep_bookmark(&mut self, simulator: &Simulator, actions_done: usize) {
        let now = simulator.time();
        let earlier = self.changes.len() - self.later;
        let explained = self.changes.iter().take(earlier + 1).skip(earlier.saturating_sub(2));
        let times = explained.map(|change| change.time).chain([now]).chain(self.asked);
        let latest_before_window = |time: GameTime| {
            let start = GameTime(time.0.saturating_sub_unsigned(self.question.window.0));
            self.bookmarks.iter().map(|mark| mark.simulator.time()).rfind(|&time| time < start)
        };
        let wanted: Vec<_> = times.filter_map(latest_before_window).collect();
        self.bookmarks.retain(|mark| wanted.contains(&mark.simulator.time()));
        self.bookmarks.push(Bookmark { simulator: simulator.clone(), actions_done });
        self.plan_bookmark(now);
    }

    fn plan_bookmark(&mut self, now: GameTime) {
        let least = self.question.window.0.max(1).saturating_mul(WINDOWS_APART);
        let wait = GameTicks(least.max(now.since(GameTime(0)).0 / PARTS));
        self.next_bookmark = now.checked_add(wait).unwrap_or(GameTime(i64::MAX));
    }
}
