//! A game tick: the ring's ticks and the scheduler's, merged into the game's one order.

use redwire_tick::{GameTicks, GameTime, MAX_TICKS_PER_GAME_TICK};
use redwire_update::cooperation::{Cooperate, Job};
use redwire_update::{Reference, SimError};

use super::Circuit;
use super::fire::Context;
use crate::hot::Clock;
use crate::ring::PRIORITIES;

/// The hot loop comes back after so many game ticks, and sooner in a young run, so that gangs can form.
const LONGEST_STRETCH: u64 = 256;

impl Circuit {
    /// The next game tick in which anything happens.
    #[inline]
    pub fn next_activity(&self, reference: &Reference) -> Option<GameTime> {
        match (self.nodes.ring().next_due(reference.time()), reference.next_activity()) {
            (Some(ours), Some(theirs)) => Some(ours.min(theirs)),
            (ours, theirs) => ours.or(theirs),
        }
    }

    /// Whether any compiled tick is pending.
    pub fn has_ticks(&self, now: GameTime) -> bool {
        self.nodes.ring().next_due(now).is_some()
    }

    /// Runs the game tick `first`, before which nothing may be due but what is overdue. It may go on
    /// as far as `last`, but not past a game tick in which the hot loop has left anything to others.
    pub fn run(
        &mut self,
        first: GameTime,
        last: GameTime,
        context: &mut Context,
    ) -> Result<(), SimError> {
        let reference = &mut *context.reference;
        let theirs = reference.next_activity().map_or(last, |theirs| GameTime(theirs.0 - 1));
        let until = last.min(theirs).min(first + GameTicks(LONGEST_STRETCH.min(self.fired() / 8)));
        reference.set_time(first);
        if context.reports_ticks || self.is_full() {
            self.scatter(reference);
        } else {
            self.merge_if_due();
        }
        if context.reports_ticks
            || until < first
            || self.nodes.due_at_most(first) > MAX_TICKS_PER_GAME_TICK
        {
            self.collect(first, reference);
        } else if self.run_hot(until, reference) {
            return Ok(());
        }
        let result = self.finish_game_tick(context);
        if result.is_err() {
            self.nodes.abandon(context.reference.time());
        }
        result
    }

    /// Runs game ticks in which the reference engine has nothing due, and says whether the last has ended.
    fn run_hot(&mut self, until: GameTime, reference: &mut Reference) -> bool {
        self.nodes.begin(reference.time());
        with_clock(reference, |clock| {
            while let Err(stop) = self.nodes.run(clock, until) {
                if !self.relink(stop) {
                    return false;
                }
            }
            true
        })
    }

    fn collect(&mut self, now: GameTime, reference: &mut Reference) {
        let scheduler = reference.block_ticks();
        let earliest = scheduler.next_due().filter(|&due| due <= now);
        let due_at_most = self.nodes.due_at_most(now) + earliest.map_or(0, |_| scheduler.len());
        if due_at_most > MAX_TICKS_PER_GAME_TICK || earliest.is_some_and(|due| due < now) {
            self.scatter(reference);
            self.spill_ring(reference);
        }
        self.nodes.begin(now);
        reference.block_ticks_mut().collect(now);
        for tick in reference.block_ticks().collected() {
            if let Some(node) = self.node_of(tick.pos, tick.target)
                && self.nodes.word(node).is_freed_by_collection()
            {
                self.nodes.update(node, |word| word.with_pending(false));
            }
        }
    }

    fn finish_game_tick(&mut self, context: &mut Context) -> Result<(), SimError> {
        let now = context.reference.time();
        for rank in 0..PRIORITIES.len() {
            self.fire_merged(rank, context)?;
        }
        while context.reference.block_ticks().peek_next().is_some() {
            self.fire_collected(context)?;
        }
        self.number_fresh_ticks(context.reference);
        if context.reference.later_phases_due().is_some_and(|due| due <= now) {
            self.slow_events += u64::from(self.has_moving_parts);
            self.perform(Job::LaterPhases, context.reference, context.observer)?;
        }
        Ok(())
    }

    /// Fires one of the ring's lists, and the collected ticks that come before its end.
    fn fire_merged(&mut self, rank: usize, context: &mut Context) -> Result<(), SimError> {
        let (now, priority) = (context.reference.time(), PRIORITIES[rank]);
        while !self.nodes.ring().at(now)[rank].is_empty() {
            let (list, scheduler) =
                (self.nodes.ring().at(now)[rank].waiting(), context.reference.block_ticks());
            let ahead = scheduler.peek_next().map_or(list.len(), |next| {
                list.partition_point(|entry| {
                    (priority, entry.order_before(scheduler.next_order()))
                        < (next.priority, next.order)
                })
            });
            match ahead {
                0 => self.fire_collected(context)?,
                _ => self.fire_from_ring(rank, ahead, context)?,
            }
        }
        Ok(())
    }

    fn fire_from_ring(
        &mut self,
        rank: usize,
        mut count: usize,
        context: &mut Context,
    ) -> Result<(), SimError> {
        let now = context.reference.time();
        while count > 0 {
            if !context.reports_ticks {
                let (fired, stop) = self.nodes.fire_some(now, rank, count);
                count -= fired;
                if stop.is_none_or(|stop| self.relink(stop)) {
                    continue;
                }
            }
            self.scatter_for(self.nodes.ring().at(now)[rank].waiting()[0].node, context.reference);
            let node = self.nodes.take_next(now, rank);
            self.fire(node, PRIORITIES[rank], context)?;
            count -= 1;
        }
        Ok(())
    }

    /// Fires the scheduler's next collected tick, which may still be a compiled node's.
    fn fire_collected(&mut self, context: &mut Context) -> Result<(), SimError> {
        let Some(tick) = context.reference.block_ticks_mut().take_next() else { return Ok(()) };
        match self.node_of(tick.pos, tick.target) {
            Some(node) => {
                self.scatter_for(node, context.reference);
                self.fire(node, tick.priority, context)
            }
            None => {
                let job = Job::BlockTick(tick.pos, tick.target, tick.priority);
                self.perform(job, context.reference, context.observer)
            }
        }
    }

    /// Files the ticks scheduled since the last call. It must come before the reference engine numbers
    /// a tick of its own, and before the clock moves.
    #[inline]
    pub(super) fn number_fresh_ticks(&mut self, reference: &mut Reference) {
        with_clock(reference, |clock| self.nodes.file_fresh(clock));
    }
}

/// Lends out the reference engine's time and its numbers for ticks.
#[inline]
pub(super) fn with_clock<T>(reference: &mut Reference, work: impl FnOnce(&mut Clock) -> T) -> T {
    let first_order = reference.block_ticks().next_order();
    let mut clock = Clock { now: reference.time(), next_order: first_order };
    let result = work(&mut clock);
    reference.set_time(clock.now);
    reference.block_ticks_mut().take_orders((clock.next_order - first_order) as u64);
    result
}
