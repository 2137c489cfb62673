//! Set-block-state, and the shape updates that follow a write.

use bitflags::bitflags;
use redwire_blocks::wire::{self, Link};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, signal};

use crate::level::Level;
use crate::{Event, behaviour};

bitflags! {
    /// The game's flags for a write.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct UpdateFlags: u8 {
        /// Notify the six neighbours, and comparators if the new block has a reading.
        const NOTIFY_NEIGHBORS = 1;
        /// Tell the clients, which changes nothing here.
        const NOTIFY_LISTENERS = 2;
        /// The flags of an ordinary write.
        const NOTIFY_ALL = 3;
        /// Send no shape updates.
        const FORCE_STATE = 16;
        /// A block that breaks drops nothing.
        const SKIP_DROPS = 32;
        /// A piston is moving the block.
        const MOVED = 64;
        /// Leave the light as it is.
        const SKIP_LIGHTING = 128;
    }
}

/// How many shape updates can follow from one another.
const SHAPE_DEPTH: u16 = 512;

impl Level<'_> {
    /// Writes a state with all that follows from it, and says whether the write took.
    pub fn set_block(&mut self, pos: BlockPos, state: BlockState, flags: UpdateFlags) -> bool {
        self.set_block_to_depth(pos, state, flags, SHAPE_DEPTH)
    }

    fn set_block_to_depth(
        &mut self,
        pos: BlockPos,
        new: BlockState,
        flags: UpdateFlags,
        depth: u16,
    ) -> bool {
        let old = self.block(pos);
        if !pos.is_in_world() || old == new {
            return false;
        }
        self.store(pos, old, new);
        let moved = flags.contains(UpdateFlags::MOVED);
        if let Some(behaviour) = behaviour::of(old) {
            behaviour.on_replaced(self, pos, old, new, moved);
        }
        if self.block(pos).block() != new.block() {
            return false;
        }
        if let Some(behaviour) = behaviour::of(new) {
            behaviour.on_added(self, pos, new, old, moved);
        }
        if self.block(pos) != new || self.is_quiet {
            return true;
        }
        if flags.contains(UpdateFlags::NOTIFY_NEIGHBORS) {
            self.notify_neighbors(pos, old.block());
            if signal::has_reading(new) {
                self.notify_comparators(pos, new.block());
            }
        }
        if !flags.contains(UpdateFlags::FORCE_STATE) && depth > 0 {
            let flags = flags - UpdateFlags::NOTIFY_NEIGHBORS - UpdateFlags::SKIP_DROPS;
            self.send_all_shape_updates(pos, [old, new], flags, depth - 1);
        }
        true
    }

    fn send_all_shape_updates(
        &mut self,
        pos: BlockPos,
        [old, new]: [BlockState; 2],
        flags: UpdateFlags,
        depth: u16,
    ) {
        let is_level_change = old.kind() == Kind::Wire && wire::with_power(old, new.level()) == new;
        if is_level_change && self.run.memo.shape_updates_are_idle(pos) {
            return;
        }
        let effects = |level: &Self| (level.run.memo.writes(), level.run.memo.stirs);
        let before = effects(self);
        self.send_diagonal_shape_updates(pos, old, flags, depth);
        self.send_shape_updates(pos, new, flags, depth);
        let were_idle = effects(self) == before && self.block(pos) == new;
        if is_level_change && were_idle && !self.run.memo.is_off {
            // The second round of diagonal updates would be the first again.
            return self.run.memo.note_idle_shape_updates(pos);
        }
        self.send_diagonal_shape_updates(pos, new, flags, depth);
    }

    /// Takes a block away and leaves the water that it held.
    pub fn clear(&mut self, pos: BlockPos, flags: UpdateFlags) {
        self.set_block(pos, remains(self.block(pos)), flags);
    }

    /// Takes a block away with an ordinary write, and drops nothing.
    pub fn remove_block(&mut self, pos: BlockPos) {
        self.clear(pos, UpdateFlags::NOTIFY_ALL);
    }

    /// Breaks a block, as happens to one that has lost its support.
    pub fn break_block(&mut self, pos: BlockPos) {
        self.break_to_depth(pos, SHAPE_DEPTH);
    }

    fn break_to_depth(&mut self, pos: BlockPos, depth: u16) {
        let state = self.block(pos);
        if !state.is_air() {
            self.emit(Event::Dropped { pos, state });
            self.set_block_to_depth(pos, remains(state), UpdateFlags::NOTIFY_ALL, depth);
        }
    }

    /// Sends the shape updates that a silent write of `state` left out.
    pub fn announce_shape(&mut self, pos: BlockPos, state: BlockState) {
        self.send_shape_updates(pos, state, UpdateFlags::NOTIFY_LISTENERS, SHAPE_DEPTH);
    }

    /// Sends the diagonal shape updates of `state`, if it is wire.
    pub fn announce_wire_shape(&mut self, pos: BlockPos, state: BlockState) {
        self.send_diagonal_shape_updates(pos, state, UpdateFlags::NOTIFY_LISTENERS, SHAPE_DEPTH);
    }

    fn send_shape_updates(
        &mut self,
        pos: BlockPos,
        state: BlockState,
        flags: UpdateFlags,
        depth: u16,
    ) {
        self.for_each_side(pos, &Direction::SHAPE_ORDER, |level, direction, _| {
            level.shape_update(pos.offset(direction), direction.opposite(), state, flags, depth);
        });
    }

    /// Tells the blocks that a wire state climbs or descends to.
    fn send_diagonal_shape_updates(
        &mut self,
        pos: BlockPos,
        state: BlockState,
        flags: UpdateFlags,
        depth: u16,
    ) {
        if state.kind() != Kind::Wire {
            return;
        }
        for direction in Direction::HORIZONTAL_ORDER {
            let beside = pos.offset(direction);
            if wire::stored_link(state, direction) == Link::None
                || self.block(beside).kind() == Kind::Wire
            {
                continue;
            }
            for diagonal in [beside.down(), beside.up()] {
                let there = self.block(diagonal);
                if there.kind() != Kind::Observer && behaviour::of(there).is_some() {
                    let side = direction.opposite();
                    let neighbor = self.block(diagonal.offset(side));
                    self.shape_update(diagonal, side, neighbor, flags, depth);
                }
            }
        }
    }

    /// Tells the block at `pos` that the one on its `side` has changed, and acts on its answer.
    fn shape_update(
        &mut self,
        pos: BlockPos,
        side: Direction,
        neighbor: BlockState,
        flags: UpdateFlags,
        depth: u16,
    ) {
        let state = self.block(pos);
        let Some(behaviour) = behaviour::of(state) else { return };
        self.run.memo.stirs += u64::from(!only_answers(state.kind()));
        self.stir_if_submerged(pos, state);
        let wanted = behaviour.shape_update(self, pos, state, side, neighbor);
        if wanted.is_air() {
            self.nested(pos, |level| level.break_to_depth(pos, depth));
        } else if wanted != state {
            self.nested(pos, |level| {
                level.set_block_to_depth(pos, wanted, flags, depth);
            });
        }
    }

    /// Whatever stands in water gives it a tick on any shape update. Tall seagrass forgets to.
    #[inline]
    pub fn stir_if_submerged(&mut self, pos: BlockPos, state: BlockState) {
        if state.is_submerged() && state.block() != Block::TALL_SEAGRASS {
            self.schedule_fluid(pos, Fluid::Water);
        }
    }

    /// The state that `state` would settle on at `pos`, asked side by side without being placed.
    pub fn fit_to_surroundings(&mut self, pos: BlockPos, state: BlockState) -> BlockState {
        Direction::SHAPE_ORDER.into_iter().fold(state, |state, side| match behaviour::of(state) {
            Some(behaviour) => {
                let neighbor = self.block(pos.offset(side));
                self.stir_if_submerged(pos, state);
                behaviour.shape_update(self, pos, state, side, neighbor)
            }
            None => state,
        })
    }
}

/// Whether a shape update does nothing to it but get an answer, which no wire's level bears on.
#[inline]
fn only_answers(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Wire | Repeater
            | Comparator
            | Torch
            | Lamp
            | Lever
            | Button
            | Piston
            | Hopper
            | Target
            | Dispenser
    )
}

fn remains(removed: BlockState) -> BlockState {
    match removed.kind() {
        Kind::Liquid => removed,
        _ if removed.is_submerged() => Block::WATER.into(),
        _ => BlockState::AIR,
    }
}
