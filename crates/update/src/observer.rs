//! What an engine tells those who watch it.

use bitflags::bitflags;
use redwire_blocks::{Block, BlockPos, BlockState, Fluid, Item, Power, Value};
use redwire_tick::{GameTicks, GameTime, TickPriority};
use redwire_world::{BlockEvent, EntityId, EntityName};

use crate::Warning;

/// Something that happened. Events come in the order in which the game would do them, so all that
/// follows a `Fired`, `FluidTicked`, `RandomTicked`, `BlockEventRan`, `Landed`, `Touched`,
/// `Pushed`, `EntityTicked` or `BlockEntityTicked`, up to the next of those or the next action, was
/// caused by it.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A scheduled block tick was taken from the queue, whether or not its block is still there.
    Fired { pos: BlockPos, block: Block, priority: TickPriority },
    /// The scheduler accepted a block tick.
    Scheduled { pos: BlockPos, block: Block, delay: GameTicks, priority: TickPriority },
    /// A state was written, even if it is overwritten a moment later.
    Changed { pos: BlockPos, old: BlockState, new: BlockState },
    /// A comparator, trapped chest or jukebox stored another output.
    OutputChanged { pos: BlockPos, old: Power, new: Power },
    /// A container's contents changed.
    ItemsChanged { pos: BlockPos },
    /// A hopper, dropper or crafter moves one item. The changes of contents follow.
    Transferred { from: BlockPos, to: BlockPos, item: Item },
    /// A block event joined the queue.
    BlockEventQueued(BlockEvent),
    /// A block event was taken from the queue, whether or not its block is still there.
    BlockEventRan(BlockEvent),
    /// A block entity acts in its turn: a moving block lands, a hopper looks for items to move, or a
    /// daylight detector, crafter or jukebox brings its state up to date, or a furnace, brewing
    /// stand or campfire changes or updates anything.
    BlockEntityTicked { pos: BlockPos, block: Block },
    /// A piston set a block moving.
    Moved { from: BlockPos, to: BlockPos, state: BlockState },
    /// A note block played. `note` counts semitones from 0 to 24.
    Note { pos: BlockPos, instrument: Value, note: u8 },
    /// A bell rang.
    Rang { pos: BlockPos },
    /// A block broke. Each stack that it drops is then `Spawned`.
    Dropped { pos: BlockPos, state: BlockState },
    /// A dropper, dispenser, crafter, jukebox or composter threw out one item.
    Thrown { pos: BlockPos, item: Item },
    /// A fluid tick was taken from its queue, whether or not its fluid is still there.
    FluidTicked { pos: BlockPos, fluid: Fluid },
    /// A fluid tick joined its queue.
    FluidScheduled { pos: BlockPos, fluid: Fluid, delay: GameTicks },
    /// A random tick came to a block that can respond to one.
    RandomTicked { pos: BlockPos, block: Block },
    /// A block began to fall.
    Fell { pos: BlockPos, state: BlockState },
    /// A falling block came to rest at `pos`. If it cannot stay there, `Dropped` follows.
    Landed { from: BlockPos, pos: BlockPos, state: BlockState },
    /// A sapling would have grown into a tree, if there was room. It stays a sapling.
    TreeDue { pos: BlockPos, sapling: Block },
    /// The game would have done something that is not simulated.
    Warned(Warning),
    /// An entity has appeared.
    #[non_exhaustive]
    Spawned { id: EntityId, pos: BlockPos, name: EntityName },
    /// An entity begins its turn. One at rest has none, but to merge.
    #[non_exhaustive]
    EntityTicked { id: EntityId, pos: BlockPos },
    /// An entity's rest is ended, `by` a moving block or else by the event before. It may yet stay
    /// where it is.
    #[non_exhaustive]
    Disturbed { id: EntityId, pos: BlockPos, by: Option<BlockPos> },
    /// The moving block at `by` pushes or drags an entity.
    #[non_exhaustive]
    Pushed { id: EntityId, pos: BlockPos, by: BlockPos },
    /// An entity has gone.
    #[non_exhaustive]
    Removed { id: EntityId, pos: BlockPos, cause: Removal },
    /// An entity sets off the block at `pos`, such as a pressure plate.
    #[non_exhaustive]
    Touched { id: EntityId, pos: BlockPos },
    /// The hopper at `by` takes that many from a loose stack.
    #[non_exhaustive]
    PickedUp { id: EntityId, by: BlockPos, item: Item, count: u8 },
    /// Something explodes. What it breaks and destroys follows.
    #[non_exhaustive]
    Exploded { pos: BlockPos },
    /// A golem or a wither has been finished, and its blocks have become this entity.
    #[non_exhaustive]
    Summoned { id: EntityId, pos: BlockPos, name: &'static str },
}

/// Why an entity has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Removal {
    /// A hopper has taken it.
    Taken,
    /// It has become part of another stack.
    Merged,
    /// It has lain for five minutes.
    Despawned,
    /// It has burnt, exploded or been broken.
    Destroyed,
    /// It has fallen out of the world.
    Void,
    /// It was a falling block, and has come down.
    Landed,
    /// An action has taken it away.
    Action,
}

bitflags! {
    /// The kinds of event that an observer wants.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interests: u32 {
        /// `Fired` and `Scheduled`.
        const TICKS = 1;
        /// `Changed`, `OutputChanged`, `EntityTicked`, `Disturbed` and `Pushed`. Only the reference
        /// engine makes every single write, so a run with this interest goes at its speed.
        const WRITES = 2;
        /// `ItemsChanged` and `Transferred`.
        const ITEMS = 4;
        /// `BlockEventQueued`, `BlockEventRan`, `BlockEntityTicked` and `Moved`.
        const BLOCK_EVENTS = 8;
        /// `Note` and `Rang`.
        const SOUNDS = 16;
        /// `Dropped` and `Thrown`.
        const DROPS = 32;
        /// `Warned`.
        const WARNINGS = 64;
        /// `FluidTicked`, `FluidScheduled`, `RandomTicked`, `Fell`, `Landed` and `TreeDue`.
        const LIVING = 128;
        /// `Spawned`, `Removed`, `Touched`, `PickedUp`, `Exploded` and `Summoned`.
        const ENTITIES = 256;
    }
}

impl Event {
    /// The interest that an observer needs to be told of it.
    #[inline]
    pub fn interest(&self) -> Interests {
        match self {
            Self::Fired { .. } | Self::Scheduled { .. } => Interests::TICKS,
            Self::Changed { .. }
            | Self::OutputChanged { .. }
            | Self::EntityTicked { .. }
            | Self::Disturbed { .. }
            | Self::Pushed { .. } => Interests::WRITES,
            Self::ItemsChanged { .. } | Self::Transferred { .. } => Interests::ITEMS,
            Self::BlockEventQueued(_)
            | Self::BlockEventRan(_)
            | Self::BlockEntityTicked { .. }
            | Self::Moved { .. } => Interests::BLOCK_EVENTS,
            Self::Note { .. } | Self::Rang { .. } => Interests::SOUNDS,
            Self::Dropped { .. } | Self::Thrown { .. } => Interests::DROPS,
            Self::FluidTicked { .. }
            | Self::FluidScheduled { .. }
            | Self::RandomTicked { .. }
            | Self::Fell { .. }
            | Self::Landed { .. }
            | Self::TreeDue { .. } => Interests::LIVING,
            Self::Spawned { .. }
            | Self::Removed { .. }
            | Self::Exploded { .. }
            | Self::Summoned { .. }
            | Self::Touched { .. }
            | Self::PickedUp { .. } => Interests::ENTITIES,
            Self::Warned(_) => Interests::WARNINGS,
        }
    }
}

/// Watches a run. `()` is the observer that wants nothing, and it costs nothing.
pub trait Observer {
    /// The events to be told of. It is asked once at the start of each call to an engine.
    fn interests(&self) -> Interests {
        Interests::empty()
    }

    /// Called for each event of interest, with the game tick that is running or has just finished.
    fn on_event(&mut self, _time: GameTime, _event: &Event) {}

    /// Called, if it wants [`WRITES`](Interests::WRITES), whenever that many neighbour updates or
    /// shape updates are sent, whether or not anything responds. A wire's shape updates to the
    /// blocks a step up or down are not counted.
    fn on_updates(&mut self, _count: u32) {}
}

impl Observer for () {}

/// A log of every event.
impl Observer for Vec<(GameTime, Event)> {
    fn interests(&self) -> Interests {
        Interests::all()
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.push((time, event.clone()));
    }
}
