//! The last phase of a game tick, in which block entities take their turns.
//!
//! The game ticks every one of them in every game tick, in the order in which they were added.
//! Nearly all of those turns do nothing, so here only the ones that have work are *awake*. Whatever
//! could give one work, or take it away, has it looked at again; one that wakes in mid-phase still
//! gets its turn if that is yet to come.

use std::collections::{BTreeMap, BTreeSet};

use redwire_blocks::{
    BlockBox, BlockPos, BlockState, BlockView, Cuboid, Direction, Kind, light, signal,
};

use crate::behaviour::{self, hopper::failed_pull};
use crate::entities::cart::cargo;
use crate::level::Level;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tickers {
    /// By rank, which is the order of turns.
    awake: BTreeMap<u64, BlockPos>,
    /// The rank whose turn it is, during the phase, and 0 while entities move before it.
    turn: Option<u64>,
    /// The lowest rank that has joined during the phase. Those from it on wait for the next.
    first_latecomer: Option<u64>,
    /// The ranks of the moving blocks among those that are awake.
    moving: BTreeSet<u64>,
    daylight_detectors: BTreeSet<BlockPos>,
    /// The sleeping hoppers whose failed pulls a change of the blocks nearby could make felt.
    failing_hoppers: BTreeSet<BlockPos>,
}

impl Tickers {
    #[inline]
    pub fn all_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    #[inline]
    pub fn has_moving_blocks(&self) -> bool {
        !self.moving.is_empty()
    }

    /// From the end of the block events on, every block entity is waiting for its turn.
    pub fn await_turns(&mut self) {
        self.turn = Some(0);
    }
}

/// Whether blocks of this kind take turns.
#[inline]
pub(crate) fn ticks(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, MovingPiston | Hopper | DaylightDetector | BrewingStand | Crafter | Jukebox)
        || matches!(kind, Furnace | Campfire)
}

/// Whether a hopper could move items to or from blocks of this kind, in any version.
#[inline]
pub(crate) fn holds_items(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Chest | Barrel | ShulkerBox | Hopper | Furnace | BrewingStand | Dispenser)
        || matches!(kind, Composter | Crafter | Jukebox | ChiseledBookshelf | DecoratedPot | Shelf)
}

impl Level<'_> {
    pub fn tick_block_entities(&mut self) {
        let mut next = 0;
        while let Some((&rank, &pos)) = self.run.tickers.awake.range(next..).next()
            && self.run.tickers.first_latecomer.is_none_or(|latecomer| rank < latecomer)
        {
            (self.run.tickers.turn, next) = (Some(rank), rank + 1);
            let state = self.block(pos);
            if let Some(behaviour) = behaviour::of(state) {
                self.nested(pos, |level| behaviour.block_entity_tick(level, pos, state));
            }
        }
        (self.run.tickers.turn, self.run.tickers.first_latecomer) = (None, None);
    }

    /// Whether the block events are over and the block entity at `pos` has yet to have its turn.
    pub fn is_waiting_for_turn(&self, pos: BlockPos) -> bool {
        self.run.tickers.turn.is_some_and(|turn| self.rank(pos).is_some_and(|rank| rank > turn))
    }

    /// Whether the block entity at `pos` has work.
    pub fn is_awake(&self, pos: BlockPos) -> bool {
        self.rank(pos).is_some_and(|rank| self.run.tickers.awake.contains_key(&rank))
    }

    /// Wakes the block entity at `pos` or puts it to sleep, by whether it has work.
    pub fn reconsider(&mut self, pos: BlockPos) {
        let (state, Some(rank)) = (self.block(pos), self.rank(pos)) else { return };
        if behaviour::of(state).is_some_and(|behaviour| behaviour.has_work(self, pos, state)) {
            let was_asleep = self.run.tickers.awake.insert(rank, pos).is_none();
            match state.kind() {
                Kind::MovingPiston => drop(self.run.tickers.moving.insert(rank)),
                // An item inside a hopper gives it turns.
                Kind::Hopper if was_asleep && !self.is_loading => {
                    self.disturb_around(Cuboid::BLOCK.at(pos).grown([-0.99; 3]))
                }
                _ => {}
            }
        } else {
            self.run.tickers.awake.remove(&rank);
            if state.kind() == Kind::Hopper && failed_pull::is_tried(self, pos, state) {
                self.run.tickers.failing_hoppers.insert(pos);
            }
        }
    }

    /// Looks again at the hoppers for which a new block at `changed` could be a comparator, what
    /// one reads through, or a chest's lid.
    #[inline]
    pub fn reconsider_failing_hoppers(&mut self, changed: BlockPos) {
        if self.run.tickers.failing_hoppers.is_empty() {
            return;
        }
        let near =
            BlockBox::new(changed - BlockPos::new(3, 2, 3), changed + BlockPos::new(3, -1, 3));
        let hoppers = self.run.tickers.failing_hoppers.range(near.min..=near.max).copied();
        for pos in hoppers.filter(|&pos| near.contains(pos)).collect::<Vec<_>>() {
            self.run.tickers.failing_hoppers.remove(&pos);
            self.reconsider(pos);
        }
    }

    /// Gives a block that takes turns its place in their order.
    pub fn enrol(&mut self, pos: BlockPos, state: BlockState) {
        // A jukebox gets its place with its disc.
        if state.kind() != Kind::Jukebox {
            self.store_data(pos, |_| {});
        }
        if state.kind() == Kind::DaylightDetector {
            self.run.tickers.daylight_detectors.insert(pos);
        }
        self.reconsider(pos);
    }

    /// Moves the block entity at `pos` to the end of the order.
    pub fn enrol_last(&mut self, pos: BlockPos) {
        self.dismiss(pos);
        let data = self.data(pos).cloned().unwrap_or_default();
        self.write(|world| world.remove_block_entity(pos), |_| {});
        self.store_data(pos, |new| *new = data);
        if self.run.tickers.turn.is_some_and(|turn| turn > 0) {
            self.run.tickers.first_latecomer = self.run.tickers.first_latecomer.or(self.rank(pos));
        }
        self.reconsider(pos);
    }

    /// Forgets a block that takes turns, just before it is replaced.
    pub fn dismiss(&mut self, pos: BlockPos) {
        self.run.tickers.daylight_detectors.remove(&pos);
        if let Some(rank) = self.rank(pos) {
            self.run.tickers.awake.remove(&rank);
            self.run.tickers.moving.remove(&rank);
        }
    }

    /// Looks again at everything that could take from the container at `pos`, or put into it.
    pub fn reconsider_users(&mut self, pos: BlockPos, container: BlockState) {
        if ticks(container.kind()) {
            self.reconsider(pos);
        }
        let other_half = (container.kind() == Kind::Chest)
            .then(|| signal::chest_partner_side(container))
            .flatten()
            .map(|side| pos.offset(side));
        for half in [Some(pos), other_half].into_iter().flatten() {
            self.reconsider_hoppers_around(half);
            cargo::wake_hopper_carts(self, Cuboid::BLOCK.at(half));
        }
    }

    pub fn reconsider_hoppers_around(&mut self, pos: BlockPos) {
        for (side, user) in Direction::QUERY_ORDER.into_iter().zip(self.neighbor_types(pos)) {
            if user.kind() == Kind::Hopper {
                self.reconsider(pos.offset(side));
            }
        }
    }

    /// Looks again at the daylight detectors that a block at `changed` could shade, or at all.
    pub fn reconsider_daylight(&mut self, changed: Option<BlockPos>) {
        let affected: Vec<_> = (self.run.tickers.daylight_detectors.iter().copied())
            .filter(|&pos| changed.is_none_or(|changed| light::could_shade(changed, pos)))
            .collect();
        for pos in affected {
            self.reconsider(pos);
        }
    }
}
