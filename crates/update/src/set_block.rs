//! Set-block-state: a write, with the handlers and updates that it sets off.

use bitflags::bitflags;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Kind, Rule, signal};

use crate::behaviour;
use crate::entities::summon;
use crate::level::Level;
use crate::shape_updates::SHAPE_DEPTH;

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

impl Level<'_> {
    /// Writes a state with all that follows from it, and says whether the write took.
    #[inline]
    pub fn set_block(&mut self, pos: BlockPos, state: BlockState, flags: UpdateFlags) -> bool {
        self.set_block_to_depth(pos, state, flags, SHAPE_DEPTH)
    }

    pub fn set_block_to_depth(
        &mut self,
        pos: BlockPos,
        new: BlockState,
        flags: UpdateFlags,
        depth: u16,
    ) -> bool {
        let old = self.block(pos);
        if old.block() != new.block() && may_hold_items(old) && pos.is_in_world() {
            self.empty_out(pos, old, new);
        }
        self.overwrite(pos, [old, new], flags, depth)
    }

    /// The same, but what `old` holds is lost with it.
    #[inline]
    pub fn overwrite(
        &mut self,
        pos: BlockPos,
        [old, new]: [BlockState; 2],
        flags: UpdateFlags,
        depth: u16,
    ) -> bool {
        if !pos.is_in_world() || old == new {
            return false;
        }
        self.store(pos, old, new);
        let writes = self.run.memo.writes();
        let moved = flags.contains(UpdateFlags::MOVED);
        if self.runs_removal(old, new, flags) {
            self.tell_of_removal(pos, old, new, moved);
        }
        if self.block_again(pos, new, writes).block() != new.block() {
            return false;
        }
        match behaviour::of(new) {
            Some(behaviour) => behaviour.on_added(self, pos, new, old, moved),
            None => summon::golem(self, pos, old, new),
        }
        if self.block_again(pos, new, writes) != new || self.is_quiet {
            return true;
        }
        if flags.contains(UpdateFlags::NOTIFY_NEIGHBORS) {
            self.notify_neighbors(pos, old.block());
            if signal::has_reading_in(self.game(), new) {
                self.notify_comparators(pos, new.block());
            }
        }
        if !flags.contains(UpdateFlags::FORCE_STATE) && depth > 0 {
            let flags = flags - UpdateFlags::NOTIFY_NEIGHBORS - UpdateFlags::SKIP_DROPS;
            self.send_all_shape_updates(pos, [old, new], flags, depth - 1);
        }
        true
    }

    /// From 1.21.5 only a write that updates neighbours or moves a block runs the old block's
    /// handler, and only if the type changes. Rails run it all the same.
    #[inline]
    fn runs_removal(&self, old: BlockState, new: BlockState, flags: UpdateFlags) -> bool {
        !self.has(Rule::RemovalFollowsFlags)
            || (flags.intersects(UpdateFlags::NOTIFY_NEIGHBORS | UpdateFlags::MOVED)
                && (old.block() != new.block() || new.kind() == Kind::Rail))
    }

    /// Runs the handler of a block that `new` has been written over.
    #[inline]
    pub fn tell_of_removal(
        &mut self,
        pos: BlockPos,
        old: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        if let Some(behaviour) = behaviour::of(old) {
            behaviour.on_replaced(self, pos, old, new, moved);
        }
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

    pub fn break_to_depth(&mut self, pos: BlockPos, depth: u16) {
        let state = self.block(pos);
        if !state.is_air() {
            self.drop_block(pos, state);
            self.set_block_to_depth(pos, remains(state), UpdateFlags::NOTIFY_ALL, depth);
        }
    }
}

#[inline]
fn may_hold_items(state: BlockState) -> bool {
    state.kind() != Kind::MovingPiston && state.block().has_block_entity()
}

fn remains(removed: BlockState) -> BlockState {
    match removed.kind() {
        Kind::Liquid => removed,
        _ if removed.is_submerged() => Block::WATER.into(),
        _ => BlockState::AIR,
    }
}
