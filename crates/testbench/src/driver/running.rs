//! Letting a driver's time pass: for a while, until the circuit rests, or until something changes.

use std::collections::HashMap;
use std::fmt;

use redwire::{Block, BlockPos, GameTicks, GameTime, Moving, SimError};

use super::Driver;
use crate::drive::Drive;

impl Driver<'_> {
    pub(crate) fn run(&mut self, ticks: GameTicks) -> Result<(), SimError> {
        if self.streams.is_empty() && self.slice(ticks)? == ticks {
            return self.advance(ticks);
        }
        let end = self.simulator.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        while self.simulator.time() < end {
            let slice = self.slice(end.since(self.simulator.time()))?;
            match self.streams.is_empty() {
                true => self.advance(slice)?,
                false => self.run_to_streams(self.simulator.time() + slice)?,
            }
        }
        Ok(())
    }

    /// Runs the simulator, with no regard for feeds and drains.
    pub(crate) fn advance(&mut self, ticks: GameTicks) -> Result<(), SimError> {
        let actions_done = self.actions_done();
        let Some(history) = &mut self.history else { return self.simulator.run(ticks) };
        let end = self.simulator.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        history.run_to(&mut self.simulator, end, actions_done)?;
        self.simulator.run(end.since(self.simulator.time()))
    }

    /// Runs no further than `end`, and says whether it has stopped for one of the driver's probes.
    fn advance_to_change(&mut self, end: GameTime) -> Result<bool, SimError> {
        let (actions_done, limit) = (self.actions_done(), end.since(self.simulator.time()));
        match &mut self.history {
            Some(history) => history.run_towards(&mut self.simulator, end, actions_done),
            None => Ok(!self.simulator.run_until_change(limit)?.is_empty()),
        }
    }

    pub(crate) fn run_to_rest(&mut self, limit: GameTicks) -> Result<bool, SimError> {
        if std::mem::take(&mut self.was_lent) {
            self.may_be_held |= !self.simulator.run_state().occupied.is_empty();
        }
        let end = self.simulator.time() + limit;
        while !self.may_be_held && self.streams.is_empty() && self.history.is_none() {
            let slice = self.slice(end.since(self.simulator.time()))?;
            let rests = self.simulator.run_to_rest(slice)?;
            if rests || self.simulator.time() == end {
                return Ok(rests);
            }
        }
        loop {
            let now = self.simulator.time();
            // A plate's tick that is due next could hide other work of that game tick.
            let is_idle = |next: GameTime| {
                (now == end || next.since(now) > GameTicks(1))
                    && self.may_be_held
                    && self.only_held_blocks_tick(next)
            };
            let activity = self
                .simulator
                .next_activity()
                .filter(|&it| !self.simulator.is_at_rest() && !is_idle(it));
            let Some(next) = activity.into_iter().chain(self.next_stream()).min() else {
                return Ok(self.streams.waiting().next().is_none());
            };
            if now == end {
                return Ok(false);
            }
            self.run(next.min(end).since(now))?;
        }
    }

    /// A plate that is held down checks itself for ever, and that changes nothing.
    fn only_held_blocks_tick(&self, next: GameTime) -> bool {
        let (run, pending) = (self.simulator.run_state(), self.simulator.pending());
        let held: HashMap<_, _> = run.occupied.into_iter().collect();
        let is_steady = |pos| {
            let level = u32::from(self.simulator.level(pos).0);
            held.get(&pos).is_some_and(|entities| {
                match Drive::of(self.simulator.block(pos), true) {
                    Some(Drive::Weight(each)) => level == entities.div_ceil(each).min(15),
                    _ => true,
                }
            })
        };
        let due = pending.iter().map(|tick| self.simulator.time().0 + tick.delay.max(1)).min();
        due == Some(next.0)
            && run.fluid_ticks.is_empty()
            && run.entities.iter().all(|entity| entity.progress.is_at_rest)
            && (pending.iter())
                .all(|tick| is_steady(tick.pos) || self.simulator.is_weighed_down(tick.pos))
    }

    pub(crate) fn restless(&self, limit: GameTicks) -> Restless {
        let run = self.simulator.run_state();
        let held: HashMap<_, _> = run.occupied.into_iter().collect();
        let mut ticking: Vec<_> = (self.simulator.pending().iter())
            .filter(|tick| {
                !held.contains_key(&tick.pos) && !self.simulator.is_weighed_down(tick.pos)
            })
            .map(|tick| (tick.pos, tick.target))
            .chain(run.fluid_ticks.iter().map(|tick| (tick.pos, tick.fluid.block())))
            .chain(run.falling.iter().map(|block| (block.from, block.state.block())))
            .map(|(pos, block)| (pos - self.simulator.origin(), block))
            .collect();
        ticking.sort();
        let sites = &self.fixture.bench.names.sites;
        let feeding = self.streams.waiting().map(|(site, left)| (sites[site].name.clone(), left));
        Restless { limit, ticking, moving: self.simulator.moving(), feeding: feeding.collect() }
    }

    /// Like [`follow`](Self::follow), but it asks after every game tick in which anything happens,
    /// or after every one at all.
    pub(crate) fn watch<E: From<SimError>>(
        &mut self,
        limit: GameTicks,
        every_tick: bool,
        mut stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let end = self.simulator.time().checked_add(limit).ok_or(SimError::OutOfTime)?;
        while !stop(self)? {
            self.check_stop()?;
            let now = self.simulator.time();
            if now == end {
                return Ok(false);
            }
            let next =
                if every_tick { Some(now + GameTicks(1)) } else { self.simulator.next_activity() };
            self.run_to_streams(next.map_or(end, |next| next.min(end)))?;
        }
        Ok(true)
    }

    /// Runs to the end of `limit`, or until `stop` says so. It is asked now, and after each game
    /// tick in which one of the `ports` changes.
    pub(crate) fn follow<E: From<SimError>>(
        &mut self,
        ports: &[usize],
        limit: GameTicks,
        stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let blocks = ports.iter().flat_map(|&port| &self.fixture.ports()[port].positions);
        let blocks: Vec<_> = blocks.copied().collect();
        self.follow_blocks(&blocks, limit, stop)
    }

    /// The same for positions, counted from the build's minimum corner.
    pub(crate) fn follow_blocks<E: From<SimError>>(
        &mut self,
        blocks: &[BlockPos],
        limit: GameTicks,
        mut stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let mut stopped = stop(self);
        if limit.0 == 0 || !matches!(stopped, Ok(false)) {
            return stopped;
        }
        let (origin, end) = (self.simulator.origin(), self.simulator.time() + limit);
        let fits = self.simulator.time().checked_add(limit).is_some();
        let probes: Vec<_> =
            blocks.iter().map(|&pos| self.simulator.add_probe(origin + pos)).collect();
        while matches!(stopped, Ok(false)) && self.simulator.time() < end {
            let slice = self.slice(end.since(self.simulator.time()));
            stopped = match slice.and_then(|it| self.advance_to_change(self.simulator.time() + it))
            {
                Ok(false) => Ok(false),
                Ok(true) => stop(self),
                Err(error) => Err(error.into()),
            };
        }
        probes.into_iter().for_each(|probe| self.simulator.remove_probe(probe));
        match stopped {
            Ok(false) if !fits => Err(SimError::OutOfTime.into()),
            _ => stopped,
        }
    }
}

/// A circuit that has not come to rest in the time that it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Restless {
    /// That time.
    pub limit: GameTicks,
    /// The blocks that have a tick pending, counted from the build's minimum corner.
    pub ticking: Vec<(BlockPos, Block)>,
    /// The entities that are not at rest.
    pub moving: Moving,
    /// The containers whose feeds have not ended, and how many items wait for each.
    pub feeding: Vec<(String, u64)>,
}

impl fmt::Display for Restless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 8;
        write!(f, "the circuit did not settle within {}", self.limit)?;
        for (index, &(pos, block)) in self.ticking.iter().take(LISTED).enumerate() {
            let lead = if index == 0 { "; still ticking:" } else { "," };
            write!(f, "{lead} {} at {pos}", block.name())?;
        }
        if let more @ 1.. = self.ticking.len().saturating_sub(LISTED) {
            write!(f, " and {more} more")?;
        }
        f.write_str(&self.moving.remark())?;
        self.feeding
            .iter()
            .try_for_each(|(name, left)| write!(f, "; still to feed to `{name}`: {left}"))
    }
}
