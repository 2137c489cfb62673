//! The last phase of a game tick, in which block entities take their turns.
//!
//! The game ticks every one of them in every game tick, in the order in which they were added.
//! Nearly all of those turns do nothing, so here only the ones that have work are *awake*. Whatever
//! could give one work, or take it away, has it looked at again; one that wakes in mid-phase still
//! gets its turn if that is yet to come.

use std::collections::BTreeSet;

use redwire_blocks::{
    BlockBox, BlockPos, BlockState, BlockView, Cuboid, Direction, Kind, light, signal,
};

use crate::behaviour::{self, hopper::failed_pull};
use crate::entities::cart::cargo;
use crate::kind_set::KindSet;
use crate::level::Level;
use crate::turn_order::TurnOrder;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tickers {
    order: TurnOrder,
    /// Whether the block events are over, and this phase is not.
    are_waiting: bool,
    /// The lowest rank that has joined during the phase. Those from it on wait for the next.
    first_latecomer: Option<u64>,
    daylight_detectors: BTreeSet<BlockPos>,
    /// The sleeping hoppers whose failed pulls a change of the blocks nearby could make felt.
    failing_hoppers: BTreeSet<BlockPos>,
}

impl Tickers {
    #[inline]
    pub fn all_asleep(&self) -> bool {
        self.order.all_asleep()
    }

    #[inline]
    pub fn has_moving_blocks(&self) -> bool {
        self.order.has_moving_blocks()
    }

    /// From the end of the block events on, every block entity is waiting for its turn.
    pub fn await_turns(&mut self) {
        self.are_waiting = true;
    }
}

/// Whether blocks of this kind take turns.
#[inline]
pub(crate) fn ticks(kind: Kind) -> bool {
    use Kind::*;
    static KINDS: KindSet = KindSet::of(&[
        MovingPiston,
        Hopper,
        DaylightDetector,
        BrewingStand,
        Crafter,
        Jukebox,
        Furnace,
        Campfire,
    ]);
    KINDS.has(kind)
}

/// Whether a hopper could move items to or from blocks of this kind, in any version.
#[inline]
pub(crate) fn holds_items(kind: Kind) -> bool {
    use Kind::*;
    static KINDS: KindSet = KindSet::of(&[
        Chest,
        Barrel,
        ShulkerBox,
        Hopper,
        Furnace,
        BrewingStand,
        Dispenser,
        Composter,
        Crafter,
        Jukebox,
        ChiseledBookshelf,
        DecoratedPot,
        Shelf,
    ]);
    KINDS.has(kind)
}

impl Level<'_> {
    pub fn tick_block_entities(&mut self) {
        if self.run.tickers.all_asleep() {
            self.run.tickers.are_waiting = false;
            return;
        }
        self.run.tickers.order.begin_round();
        while let Some(id) = self.run.tickers.order.next_turn(self.run.tickers.first_latecomer) {
            let Some(pos) = self.turn_to(id) else { continue };
            let state = self.block_body(pos);
            if let Some(behaviour) = behaviour::of(state) {
                self.nested(pos, |level| behaviour.block_entity_tick(level, pos, state));
            }
        }
        (self.run.tickers.are_waiting, self.run.tickers.first_latecomer) = (false, None);
    }

    /// Whether the block events are over and the block entity at `pos` has yet to have its turn.
    pub fn is_waiting_for_turn(&self, pos: BlockPos) -> bool {
        let turn = self.run.tickers.order.turn().unwrap_or(0);
        self.run.tickers.are_waiting && self.data_id(pos).is_some_and(|id| id.rank > turn)
    }

    /// Whether the block entity at `pos` has work.
    pub fn is_awake(&self, pos: BlockPos) -> bool {
        self.data_id(pos).is_some_and(|id| self.run.tickers.order.is_awake(id))
    }

    /// Wakes the block entity at `pos` or puts it to sleep, by whether it has work.
    pub fn reconsider(&mut self, pos: BlockPos) {
        let (state, Some(id)) = (self.block(pos), self.data_id(pos)) else { return };
        self.turn_to(id);
        if behaviour::of(state).is_some_and(|behaviour| behaviour.has_work(self, pos, state)) {
            let is_moving = state.kind() == Kind::MovingPiston;
            let was_asleep = self.run.tickers.order.wake(id, is_moving);
            // An item inside a hopper gives it turns.
            if state.kind() == Kind::Hopper && was_asleep && !self.is_loading {
                self.disturb_around(Cuboid::BLOCK.at(pos).grown([-0.99; 3]));
            }
        } else {
            self.run.tickers.order.put_to_sleep(id);
            if state.kind() == Kind::Hopper && failed_pull::is_tried(self, pos, state) {
                self.run.tickers.failing_hoppers.insert(pos);
            }
        }
    }

    /// Wakes the moving block at `pos`, which has just been given something to carry.
    pub fn wake_moving_block(&mut self, pos: BlockPos) {
        if let Some(id) = self.data_id(pos) {
            self.run.tickers.order.wake(id, true);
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
        if self.run.tickers.order.turn().is_some() {
            let rank = self.data_id(pos).map(|id| id.rank);
            self.run.tickers.first_latecomer = self.run.tickers.first_latecomer.or(rank);
        }
        self.reconsider(pos);
    }

    /// Forgets a block that takes turns, just before it is replaced.
    pub fn dismiss(&mut self, pos: BlockPos) {
        if !self.run.tickers.daylight_detectors.is_empty() {
            self.run.tickers.daylight_detectors.remove(&pos);
        }
        if let Some(id) = self.data_id(pos) {
            self.run.tickers.order.remove(id);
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
            if self.may_have_entities_near(half) {
                cargo::wake_hopper_carts(self, Cuboid::BLOCK.at(half));
            }
        }
    }

    pub fn reconsider_hoppers_around(&mut self, pos: BlockPos) {
        let neighbors = self.neighbor_types(pos);
        for &side in &Direction::QUERY_ORDER {
            let user = neighbors[side as usize];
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
