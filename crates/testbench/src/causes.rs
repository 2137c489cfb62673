//! Chains of causes, worked out from a run's events.
//!
//! Everything that happens is part of one *occasion*: an action, a tick, a block event, a landing or
//! a block entity's turn. An occasion was asked for during an earlier one, so following those
//! requests leads back to an action or a random tick. The wire in between takes no time and is left
//! out.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use redwire::blocks::{Fluid, Kind};
use redwire::tick::TickPriority;
use redwire::world::BlockEvent;
use redwire::{
    Action, Block, BlockPos, BlockState, Event, Game, GameTime, Interests, Observer, Power,
};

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

/// One link of a chain of causes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The game tick.
    pub time: GameTime,
    /// The absolute position.
    pub pos: BlockPos,
    /// The block there.
    pub block: Block,
    /// What happened to it.
    pub change: Change,
    /// What made it act at that moment.
    pub trigger: Trigger,
}

/// What happened to a block.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It acted, and stayed as it was.
    Nothing,
    State {
        old: BlockState,
        new: BlockState,
    },
    /// A comparator's output changed, or the power in a block.
    Level {
        old: Power,
        new: Power,
    },
    /// A container's contents changed.
    Items,
}

/// What made a block act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// Something done from outside.
    Action,
    /// A scheduled tick of this priority.
    Tick(TickPriority),
    /// A fluid tick.
    FluidTick,
    /// A random tick, which nothing asked for.
    RandomTick,
    /// The end of a fall.
    Landing,
    /// A block event, as when a piston starts to move.
    BlockEvent,
    /// A block entity's turn, as when a moving block lands or a hopper moves an item.
    BlockEntity,
    /// The step before it, at once.
    Update,
}

/// Watches a run and remembers what caused what: one entry for each occasion, none for wire.
///
/// It wants every write, so a run that it watches goes at the reference engine's speed. It can also
/// be fed from a log, through [`Observer::on_event`] and [`Watcher::on_action`].
#[derive(Clone, Debug, Default)]
pub struct Causes {
    occasions: Vec<(Step, Option<CauseId>)>,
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
        self.occasions.len().checked_sub(1).map(CauseId)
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
        self.occasions.push((Step { time, pos, block, change: Change::Nothing, trigger }, parent));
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
        if let Some((step, _)) = self.occasions.last_mut()
            && (step.pos, step.change) == (pos, Change::Nothing)
        {
            step.change = change;
            if let (Trigger::Action, Change::State { new, .. }) = (step.trigger, change) {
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
                let request = self.current().map(|current| (time + delay, current));
                self.requests.entry((pos, block)).or_default().extend(request);
            }
            Event::FluidScheduled { pos, fluid, delay } => {
                let request = self.current().map(|current| (time + delay, current));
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
            Event::Fell { pos, .. } => self.falls.extend(self.current().map(|fall| (pos, fall))),
            Event::Landed { from, pos, state } => {
                let parent = self.falls.get(&from).copied();
                self.begin(time, pos, state.block(), Trigger::Landing, parent);
            }
            Event::BlockEventQueued(queued) => {
                self.block_events.extend(self.current().map(|current| (queued, current)));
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
                    if change.stirs_block_entity() {
                        self.stirred.extend(self.current().map(|current| (pos, current)));
                    }
                    self.note(pos, change);
                }
            }
        }
    }
}

impl Watcher for Causes {
    fn on_action(&mut self, time: GameTime, action: &Action) {
        self.begin(time, action.pos().unwrap_or_default(), Block::AIR, Trigger::Action, None);
    }
}

impl Change {
    /// The change that an event reports, and where.
    pub fn of(event: &Event) -> Option<(BlockPos, Self)> {
        match *event {
            Event::Changed { pos, old, new } => Some((pos, Self::State { old, new })),
            Event::OutputChanged { pos, old, new } => Some((pos, Self::Level { old, new })),
            Event::ItemsChanged { pos } => Some((pos, Self::Items)),
            _ => None,
        }
    }

    fn stirs_block_entity(self) -> bool {
        match self {
            Self::State { new, .. } => {
                matches!(
                    new.kind(),
                    Kind::MovingPiston | Kind::Hopper | Kind::Crafter | Kind::Jukebox
                )
            }
            _ => self == Self::Items,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => f.write_str("no change"),
            Self::Items => f.write_str("contents change"),
            Self::Level { old, new } => write!(f, "strength {old} -> {new}"),
            Self::State { old, new } if old.block() != new.block() => {
                write!(f, "{} -> {}", old.block().name(), new.block().name())
            }
            Self::State { old, new } => {
                let [old, new] = [old, new].map(|state| state.in_game(Game::LATEST).properties());
                let changed = old.zip(new).filter(|(old, new)| old != new);
                let changed =
                    changed.map(|((name, old), (_, new))| format!("{name} {old} -> {new}"));
                f.write_str(&changed.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Trigger {
    /// The priority, if it is a scheduled tick.
    pub fn priority(self) -> Option<TickPriority> {
        match self {
            Self::Tick(priority) => Some(priority),
            _ => None,
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action => f.write_str("input"),
            Self::Tick(priority) => write!(f, "priority {}", priority.index()),
            Self::FluidTick => f.write_str("fluid tick"),
            Self::RandomTick => f.write_str("random tick"),
            Self::Landing => f.write_str("landing"),
            Self::BlockEvent => f.write_str("block event"),
            Self::BlockEntity => f.write_str("block entity"),
            Self::Update => f.write_str("at once"),
        }
    }
}
