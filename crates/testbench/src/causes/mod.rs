//! Chains of causes, worked out from a run's events.
//!
//! Everything that happens is part of one *occasion*: an action, a tick, a block event, a landing, a
//! touch, or the turn of an entity or a block entity.
//!
//! An occasion was asked for during an earlier one, so following those requests leads back to an
//! action or a random tick. The wire in between takes no time and is left out.

mod entities;
mod step;

use std::collections::{HashMap, VecDeque};

use redwire::blocks::{Fluid, Kind};
use redwire::world::BlockEvent;
use redwire::{Action, Block, BlockPos, Event, GameTime, Interests, Observer};

pub use self::step::{Change, Step, Trigger};
use crate::Watcher;

/// Names an occasion in a [`Causes`]. Later occasions are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CauseId(usize);

impl CauseId {
    /// Its place among the occasions, counted from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// Watches a run and remembers what caused what: one entry for each occasion, none for wire.
///
/// It wants every write, so a run that it watches goes at the reference engine's speed. It can also
/// be fed from a log, through [`Observer::on_event`] and [`Watcher::on_action`].
#[derive(Clone, Debug, Default)]
pub struct Causes {
    occasions: Vec<(Step, Option<CauseId>)>,
    current: Option<CauseId>,
    entities: entities::Entities,
    /// The occasion that asked for each tick that has not fired yet. A block can ask for its next
    /// tick while one waits to run, so there can be two.
    requests: HashMap<(BlockPos, Block), Vec<(GameTime, CauseId)>>,
    /// The same for fluid ticks, which at one position fire in the order of their requests.
    fluid_requests: HashMap<(BlockPos, Fluid), VecDeque<(GameTime, CauseId)>>,
    /// The last occasion on which a block fell from each position.
    falls: HashMap<BlockPos, CauseId>,
    /// The occasion that queued each block event that has not run yet.
    block_events: HashMap<BlockEvent, CauseId>,
    /// The last occasion that gave a block entity something to do, or changed a container.
    stirred: HashMap<BlockPos, CauseId>,
}

impl Causes {
    /// One that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The occasion that the last event was part of.
    pub fn current(&self) -> Option<CauseId> {
        self.current
    }

    /// How many occasions there have been.
    pub fn count(&self) -> usize {
        self.occasions.len()
    }

    /// What happened on an occasion.
    pub fn step(&self, id: CauseId) -> &Step {
        &self.occasions[id.0].0
    }

    /// The occasion that led to this one. There is none for an action, nor for a tick that was
    /// already pending when the watching began.
    pub fn parent(&self, id: CauseId) -> Option<CauseId> {
        self.occasions[id.0].1
    }

    /// The steps that lead to an occasion, earliest first and ending with its own.
    pub fn chain(&self, id: CauseId) -> Vec<Step> {
        let ids = std::iter::successors(Some(id), |&id| self.parent(id));
        let mut steps: Vec<_> = ids.map(|id| self.step(id).clone()).collect();
        steps.reverse();
        steps
    }

    fn begin(
        &mut self,
        time: GameTime,
        pos: BlockPos,
        block: Block,
        trigger: Trigger,
        parent: Option<CauseId>,
    ) {
        let step = Step { time, pos, block, change: Change::Nothing, trigger, entity: None };
        self.begin_step(step, parent);
    }

    fn begin_step(&mut self, step: Step, parent: Option<CauseId>) -> CauseId {
        let id = CauseId(self.occasions.len());
        self.occasions.push((step, parent));
        (self.current, self.entities.turn) = (Some(id), None);
        id
    }

    /// Takes the request for a tick that fires now.
    fn take_request(&mut self, time: GameTime, pos: BlockPos, block: Block) -> Option<CauseId> {
        let mut requests = self.requests.remove(&(pos, block))?;
        let taken =
            requests.iter().position(|&(due, _)| due <= time).map(|at| requests.remove(at).1);
        if !requests.is_empty() {
            self.requests.insert((pos, block), requests);
        }
        taken
    }

    /// An occasion is described by the first change to its own block.
    fn note(&mut self, pos: BlockPos, change: Change) {
        if let Some((step, _)) = self.current.map(|id| &mut self.occasions[id.0])
            && (step.pos, step.change) == (pos, Change::Nothing)
        {
            step.change = change;
            if let (Trigger::Action | Trigger::Touch, Change::State { new, .. }) =
                (step.trigger, change)
            {
                step.block = new.block();
            }
        }
    }
}

impl Observer for Causes {
    fn interests(&self) -> Interests {
        Interests::all()
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        match *event {
            Event::Fired { pos, block, priority } => {
                let parent = self.take_request(time, pos, block);
                self.begin(time, pos, block, Trigger::Tick(priority), parent);
            }
            Event::Scheduled { pos, block, delay, .. } => {
                let request = self.cause().map(|current| (time + delay, current));
                self.requests.entry((pos, block)).or_default().extend(request);
            }
            Event::FluidScheduled { pos, fluid, delay } => {
                let request = self.cause().map(|current| (time + delay, current));
                self.fluid_requests.entry((pos, fluid)).or_default().extend(request);
            }
            Event::FluidTicked { pos, fluid } => {
                let requests = self.fluid_requests.entry((pos, fluid)).or_default();
                let parent = requests.front().filter(|&&(due, _)| due <= time).map(|&(_, id)| id);
                if parent.is_some() {
                    requests.pop_front();
                }
                self.begin(time, pos, fluid.block(), Trigger::FluidTick, parent);
            }
            Event::RandomTicked { pos, block } => {
                self.begin(time, pos, block, Trigger::RandomTick, None);
            }
            Event::Fell { pos, .. } => {
                let cause = self.cause();
                self.falls.extend(cause.map(|fall| (pos, fall)));
            }
            Event::Landed { from, pos, state } => {
                let parent = self.falls.get(&from).copied();
                self.begin(time, pos, state.block(), Trigger::Landing, parent);
            }
            Event::BlockEventQueued(queued) => {
                let cause = self.cause();
                self.block_events.extend(cause.map(|current| (queued, current)));
            }
            Event::BlockEventRan(ran) => {
                let parent = self.block_events.remove(&ran);
                self.begin(time, ran.pos, ran.block, Trigger::BlockEvent, parent);
            }
            Event::BlockEntityTicked { pos, block } => {
                let above = self.stirred.get(&pos.up()).filter(|_| block.kind() == Kind::Hopper);
                let parent = self.stirred.get(&pos).max(above).copied();
                self.begin(time, pos, block, Trigger::BlockEntity, parent);
            }
            _ => {
                if let Some((pos, change)) = Change::of(event) {
                    let cause = self.cause();
                    if change.stirs_block_entity() {
                        self.stirred.extend(cause.map(|current| (pos, current)));
                    }
                    self.note(pos, change);
                }
                self.on_entity_event(time, event);
            }
        }
    }
}

impl Watcher for Causes {
    fn on_action(&mut self, time: GameTime, action: &Action) {
        let pos = match action {
            Action::Spawn { entity } => entity.block_pos(),
            _ => action.pos().unwrap_or_default(),
        };
        self.begin(time, pos, Block::AIR, Trigger::Action, None);
    }

    fn on_container(&mut self, block: Block) {
        if let Some(id) = self.current {
            self.occasions[id.0].0.block = block;
        }
    }
}
