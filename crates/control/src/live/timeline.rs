//! A run that can go back: what the user did and when, and copies from which to do it again.
//!
//! Going back keeps the later deeds, which are done again as their ticks come. A new deed takes
//! their place.

use std::time::Duration;

use redwire::{GameTicks, GameTime};
use redwire_testbench::Recording;
use serde_json::Value;
use web_time::Instant;

use super::checkpoints::Checkpoints;
use super::deed::{Deed, check};
use super::pins::Pins;
use crate::error::refusal;
use crate::{Command, Error, ErrorKind, Session};

const MOST_DEEDS: usize = 50_000;
/// The clock is read about this often.
const STRIDE_TIME: Duration = Duration::from_millis(3);
const LONGEST_STRIDE: u64 = 1 << 20;

/// The end of a game tick, with that many of all the deeds done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub tick: u64,
    pub done: usize,
}

#[derive(Debug)]
pub struct Timeline {
    pub session: Session,
    pub pins: Pins,
    deeds: Vec<Deed>,
    done: usize,
    /// Each edit that has been undone, with the deeds that followed it.
    undone: Vec<Vec<Deed>>,
    /// The latest game tick that has been reached.
    pub end: u64,
    checkpoints: Checkpoints,
    /// How long the build takes to run up to now.
    work: Duration,
    /// The game ticks that are run between two readings of the clock.
    stride: u64,
    /// They grow whenever a block may have changed, and whenever the deeds have.
    pub revision: u64,
    pub deeds_revision: u64,
}

impl Timeline {
    /// The `deeds` lie ahead.
    pub fn new(session: Session, deeds: Vec<Deed>) -> Result<Self, Error> {
        if deeds.len() > MOST_DEEDS || !deeds.is_sorted_by_key(|deed| deed.tick) {
            return Err(refusal(format!("there can be {MOST_DEEDS} actions, in order of time")));
        }
        deeds.iter().try_for_each(|deed| check(&deed.command))?;
        Ok(Self {
            end: session.duration(deeds.last().map_or(0, |deed| deed.tick))?.0,
            checkpoints: Checkpoints::new(&session),
            session,
            pins: Pins::default(),
            deeds,
            done: 0,
            undone: Vec::new(),
            work: Duration::ZERO,
            stride: 1,
            revision: 0,
            deeds_revision: 0,
        })
    }

    pub fn now(&self) -> Moment {
        Moment { tick: self.session.simulator().time().0.unsigned_abs(), done: self.done }
    }

    /// The end of a game tick, with the deeds that follow it.
    pub fn moment_at(&self, tick: u64) -> Moment {
        Moment { tick, done: self.deeds.partition_point(|deed| deed.tick <= tick) }
    }

    pub fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    /// How many game ticks it can run in a few milliseconds.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The next game tick in which or after which anything happens.
    pub fn next_activity(&self) -> Option<u64> {
        let own = self.session.simulator().next_activity().map(|time| time.0.unsigned_abs());
        own.into_iter().chain(self.deeds.get(self.done).map(|deed| deed.tick)).min()
    }

    /// The last game tick before this one in which or after which anything happened.
    pub fn last_activity(&self) -> Result<Option<u64>, Error> {
        let (now, mut reach) = (self.now().tick, 4);
        loop {
            let (from, mut last) = (now.saturating_sub(reach), None);
            let recording = self.recording_from(from)?;
            let mut player = recording.player();
            player.seek(GameTime(from as i64))?;
            while let Some(time) = player.next_activity().filter(|time| time.0 < now as i64) {
                player.play_to(time, &mut ())?;
                last = Some(time.0.unsigned_abs());
            }
            if last.is_some() || from == 0 {
                return Ok(last);
            }
            reach = reach.saturating_mul(32);
        }
    }

    /// Does something now, in place of all that lay ahead. If it fails, nothing has changed.
    pub fn perform(&mut self, command: Command) -> Result<Value, Error> {
        check(&command)?;
        let (now, edit) = (self.now(), self.session.is_edit_of_build(&command));
        if now.done == MOST_DEEDS {
            return Err(refusal(format!(
                "a run holds {MOST_DEEDS} actions: download the build, and open that"
            )));
        }
        let result = self.session.execute(command.clone());
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Simulation) {
            self.restore(now);
            self.advance(now, None)?;
        }
        let result = result?;
        self.forget_after(now);
        self.undone.clear();
        self.deeds.push(Deed { tick: now.tick, command, edit });
        self.count_deed();
        Ok(result)
    }

    /// Takes back the last edit with all that followed, and gives the moment before it.
    pub fn undo(&mut self) -> Result<Moment, Error> {
        let last = self.deeds[..self.done].iter().rposition(|deed| deed.edit);
        let done = last.ok_or_else(|| refusal("there is no edit to undo"))?;
        let before = Moment { tick: self.deeds[done].tick, done };
        let undone = self.forget_after(before);
        self.undone.push(undone);
        Ok(before)
    }

    /// Puts back what was last undone, and gives the moment after its edit.
    pub fn redo(&mut self) -> Result<Moment, Error> {
        let deeds = self.undone.pop().ok_or_else(|| refusal("there is no edit to redo"))?;
        let before = Moment { tick: deeds[0].tick, done: self.deeds.len() };
        self.forget_after(before);
        self.end = deeds.last().map_or(self.end, |deed| deed.tick);
        self.deeds.extend(deeds);
        Ok(Moment { done: before.done + 1, ..before })
    }

    /// Gives the deeds that are dropped. If the run was past that moment, it is no longer.
    fn forget_after(&mut self, moment: Moment) -> Vec<Deed> {
        self.checkpoints.forget_after(moment);
        self.pins.forget_after(moment.tick as i64);
        if moment < self.now() {
            self.restore(moment);
        }
        (self.end, self.deeds_revision) = (moment.tick, self.deeds_revision + 1);
        self.deeds.split_off(moment.done)
    }

    /// Goes to a copy from which a moment is reached sooner than from now, if there is one.
    pub fn approach(&mut self, goal: Moment) {
        if goal < self.now() || self.now() < self.checkpoints.before(goal).moment {
            self.restore(goal);
        }
    }

    /// Goes back about as far as takes that long to run again.
    pub fn rewind(&mut self, limit: Duration) {
        self.restore(self.checkpoints.within(limit, self.now(), self.work).moment);
    }

    fn restore(&mut self, moment: Moment) {
        let checkpoint = self.checkpoints.before(moment);
        self.session.clone_from(&checkpoint.session);
        (self.done, self.work) = (checkpoint.moment.done, checkpoint.work);
        self.pins.attach(self.session.driver.simulator_mut());
        (self.stride, self.revision) = (1, self.revision + 1);
    }

    /// Runs towards a moment, until it is there, the `deadline` has passed or the pins are at
    /// their goal.
    pub fn advance(&mut self, goal: Moment, deadline: Option<Instant>) -> Result<(), Error> {
        loop {
            let (now, began) = (self.now(), Instant::now());
            let next_deed = self.deeds.get(self.done).map(|deed| deed.tick);
            if now >= goal || self.pins.has_reached_goal || deadline.is_some_and(|it| began > it) {
                return Ok(());
            } else if next_deed == Some(now.tick) {
                self.repeat_deed();
                continue;
            }
            let ticks = (next_deed.unwrap_or(u64::MAX).min(goal.tick) - now.tick).min(self.stride);
            let is_busy = self.next_activity().is_some_and(|next| next <= now.tick + ticks);
            self.revision += u64::from(is_busy);
            let simulator = self.session.driver.simulator_mut();
            let (origin, result) = (simulator.origin(), self.pins.run(simulator, GameTicks(ticks)));
            self.session.take_note();
            result.map_err(|error| Error::from(error).counted_from(origin))?;

            let took = began.elapsed();
            (self.work, self.end) = (self.work + took, self.end.max(self.now().tick));
            self.stride = match took < STRIDE_TIME {
                true => self.stride.max(2 * ticks).min(LONGEST_STRIDE),
                false => ticks.div_ceil(2),
            };
            if self.checkpoints.is_due(self.now(), self.work) {
                self.keep_checkpoint();
            }
        }
    }

    /// Leaves a copy here, where the user is likely to look around, unless one is near.
    pub fn keep_checkpoint(&mut self) {
        if self.checkpoints.would_pay(self.now(), self.work) {
            self.checkpoints.add(self.now(), self.work, || {
                let mut copy = self.session.clone();
                self.pins.detach(copy.driver.simulator_mut());
                copy
            });
        }
    }

    /// The run up to now, from before the deeds of that game tick or earlier.
    pub fn recording_from(&self, tick: u64) -> Result<Recording, Error> {
        self.session.recording_since(&self.checkpoints.before(Moment { tick, done: 0 }).session)
    }

    /// The earliest game tick from which running to now takes no longer than `limit`.
    pub fn reach(&self, limit: Duration) -> u64 {
        self.checkpoints.within(limit, self.now(), self.work).moment.tick
    }

    /// A deed from another run may not fit this build.
    fn repeat_deed(&mut self) {
        let Deed { tick, command, .. } = self.deeds[self.done].clone();
        let edit = self.session.is_edit_of_build(&command);
        let was_edit = std::mem::replace(&mut self.deeds[self.done].edit, edit);
        self.deeds_revision += u64::from(was_edit != edit);
        if let Err(error) = self.session.execute(command) {
            self.session.warn(format!("what was done at tick {tick} is left out: {error}"));
        }
        self.count_deed();
    }

    fn count_deed(&mut self) {
        (self.done, self.stride, self.revision) = (self.done + 1, 1, self.revision + 1);
        self.pins.read_all(self.session.simulator());
    }
}
