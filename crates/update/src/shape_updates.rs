//! Shape updates: after a write, each neighbour is asked which state it now wants.

use redwire_blocks::wire::{self, Link};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, Rule};

use crate::dispatch::{Sides, Update};
use crate::kind_set::KindSet;
use crate::level::Level;
use crate::{UpdateFlags, behaviour};

/// How many shape updates can follow from one another.
pub(crate) const SHAPE_DEPTH: u16 = 512;

/// What a shape update carries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeChange {
    /// What the block that has changed has become.
    state: BlockState,
    /// The flags with which an answer is written.
    flags: UpdateFlags,
    /// How many more can follow from it.
    depth: u16,
}

impl ShapeChange {
    fn announcing(state: BlockState) -> Self {
        Self { state, flags: UpdateFlags::NOTIFY_LISTENERS, depth: SHAPE_DEPTH }
    }
}

impl Level<'_> {
    #[inline]
    pub fn send_all_shape_updates(
        &mut self,
        pos: BlockPos,
        [old, new]: [BlockState; 2],
        flags: UpdateFlags,
        depth: u16,
    ) {
        self.count_updates(6);
        let change = ShapeChange { state: new, flags, depth };
        if old.kind() == Kind::Wire || new.kind() == Kind::Wire {
            self.send_shape_updates_of_wire(pos, old, change);
        } else {
            self.dispatch(Update::ShapesAround { center: pos, change, sides: Sides::ALL });
        }
    }

    fn send_shape_updates_of_wire(&mut self, pos: BlockPos, old: BlockState, change: ShapeChange) {
        let new = change.state;
        // Queued updates have not run by the end of this, so nothing can be learnt from them.
        let may_be_idle = old.kind() == Kind::Wire
            && wire::with_power(old, new.level()) == new
            && !self.has(Rule::QueuedUpdates);
        if may_be_idle && self.run.memo.shape_updates_are_idle(pos) {
            return;
        }
        let effects = |level: &Self| (level.run.memo.writes(), level.run.memo.stirs);
        let before = effects(self);
        self.send_diagonal_shape_updates(pos, ShapeChange { state: old, ..change });
        self.dispatch(Update::ShapesAround { center: pos, change, sides: Sides::ALL });
        if may_be_idle && effects(self) == before && self.block(pos) == new && !self.run.memo.is_off
        {
            // The second round of diagonal updates would be the first again.
            return self.run.memo.note_idle_shape_updates(pos);
        }
        self.send_diagonal_shape_updates(pos, change);
    }

    /// Sends the shape updates that a silent write of `state` left out.
    pub fn announce_shape(&mut self, center: BlockPos, state: BlockState) {
        self.count_updates(6);
        let change = ShapeChange::announcing(state);
        self.dispatch(Update::ShapesAround { center, change, sides: Sides::ALL });
    }

    /// Sends the diagonal shape updates of `state`, if it is wire.
    pub fn announce_wire_shape(&mut self, pos: BlockPos, state: BlockState) {
        self.send_diagonal_shape_updates(pos, ShapeChange::announcing(state));
    }

    /// Tells the blocks that a wire state climbs or descends to.
    #[inline(always)]
    fn send_diagonal_shape_updates(&mut self, pos: BlockPos, change: ShapeChange) {
        if change.state.kind() == Kind::Wire {
            for &direction in &Direction::HORIZONTAL_ORDER {
                if wire::stored_link(change.state, direction) != Link::None {
                    self.send_past(pos.offset(direction), direction.opposite(), change);
                }
            }
        }
    }

    /// Tells the blocks below and above `beside` of the wire on its `side`.
    fn send_past(&mut self, beside: BlockPos, side: Direction, change: ShapeChange) {
        if self.block_body(beside).kind() == Kind::Wire {
            return;
        }
        for step in [Direction::Down, Direction::Up] {
            let diagonal = beside.offset(step);
            if self.hears_diagonally(self.block_body(diagonal)) {
                let change = ShapeChange { state: self.block(diagonal.offset(side)), ..change };
                self.dispatch(Update::Shape { pos: diagonal, side, change });
            }
        }
    }

    #[inline]
    fn hears_diagonally(&self, state: BlockState) -> bool {
        if self.has(Rule::DiagonalUpdatesReachOnlyWire) {
            state.kind() == Kind::Wire
        } else {
            state.kind() != Kind::Observer && self.hearing.shape_updates(state)
        }
    }

    /// Tells the block `state` at `pos` that the one on its `side` has changed, and acts on its answer.
    #[inline(always)]
    pub fn shape_update(
        &mut self,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        change: ShapeChange,
    ) {
        let ShapeChange { state: neighbor, flags, depth } = change;
        let Some(behaviour) = behaviour::of(state) else { return };
        self.run.memo.stirs += u64::from(!only_answers(state, side));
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
        if !self.hearing.shape_updates(state) {
            return state;
        }
        Direction::SHAPE_ORDER.into_iter().fold(state, |state, side| match behaviour::of(state) {
            Some(behaviour) if self.hearing.shape_update_from(state, side) => {
                let neighbor = self.block(pos.offset(side));
                self.stir_if_submerged(pos, state);
                behaviour.shape_update(self, pos, state, side, neighbor)
            }
            _ => state,
        })
    }
}

/// Whether a shape update does nothing to it but get an answer, which no wire's level bears on.
#[inline(always)]
fn only_answers(state: BlockState, side: Direction) -> bool {
    use Kind::*;
    static KINDS: KindSet = KindSet::of(&[
        Wire, Repeater, Comparator, Torch, Lever, Button, PistonHead, NoteBlock, Head, CopperBulb,
    ]);
    KINDS.has(state.kind()) || (state.kind() == Observer && state.facing() != Some(side))
}
