//! The head of an extended piston.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Value};

use super::parts::Parts;
use crate::behaviour::{Behaviour, facing};
use crate::level::Level;

pub(in crate::behaviour) struct Head;

impl Behaviour for Head {
    /// Taking the head away breaks its piston.
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        let base = base_of(pos, state);
        if new.block() != state.block() && belongs_to(state, level.block(base)) {
            level.break_block(base);
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, source: Block) {
        if is_held(level, pos, state) {
            level.notify(base_of(pos, state), source);
        }
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        let falls = side == facing(state).opposite() && !is_held(level, pos, state);
        if falls { BlockState::AIR } else { state }
    }
}

fn type_for(piston: BlockState) -> Value {
    if piston.block() == Block::STICKY_PISTON { Value::Sticky } else { Value::Normal }
}

fn base_of(pos: BlockPos, head: BlockState) -> BlockPos {
    pos.offset(facing(head).opposite())
}

fn belongs_to(head: BlockState, base: BlockState) -> bool {
    base.kind() == Kind::Piston
        && base.facing() == head.facing()
        && base.is(Property::Extended)
        // Only a short head is not the usual one.
        && (head == Parts::of(base.block(), facing(base)).head
            || head.get(Property::Type) == Some(type_for(base)))
}

pub(crate) fn is_held(view: &impl BlockView, pos: BlockPos, head: BlockState) -> bool {
    let base = view.block(base_of(pos, head));
    belongs_to(head, base) || (base.kind() == Kind::MovingPiston && base.facing() == head.facing())
}
