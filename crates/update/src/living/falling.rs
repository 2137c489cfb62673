//! Sand and the other blocks that fall.
//!
//! On its way down a block is an entity. It moves after the block events of each game tick, the
//! first time in the one in which it sets out.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property, Value};

use crate::behaviour::Behaviour;
use crate::level::Level;
use crate::{Event, entities};

pub(crate) struct Falling;

impl Behaviour for Falling {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        look_down_soon(level, pos, state);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: Direction,
        _: BlockState,
    ) -> BlockState {
        hardened(level, pos, state).unwrap_or_else(|| {
            look_down_soon(level, pos, state);
            state
        })
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if is_free(level.block(pos.down())) {
            set_out(level, pos, state);
        }
    }
}

fn look_down_soon(level: &mut Level, pos: BlockPos, state: BlockState) {
    level.schedule_in(if state.block() == Block::DRAGON_EGG { 5 } else { 2 }, pos, state);
}

pub(crate) fn is_free(state: BlockState) -> bool {
    state.block().material().is_replaceable()
}

/// The concrete that a powder sets into.
pub(crate) fn concrete(powder: BlockState) -> Option<BlockState> {
    Block::from_name(powder.block().name().strip_suffix("_powder")?).map(BlockState::from)
}

/// Concrete, if this is powder with water in its place, above it or beside it.
pub(crate) fn hardened(level: &Level, pos: BlockPos, state: BlockState) -> Option<BlockState> {
    let concrete = concrete(state)?;
    let mut sides = Direction::QUERY_ORDER.into_iter().zip(level.neighbors(pos)).skip(1);
    let is_wet = level.block(pos).has_water()
        || sides.any(|(side, next)| next.has_water() && !next.is_face_full(side.opposite()));
    is_wet.then_some(concrete)
}

pub(super) fn set_out(level: &mut Level, pos: BlockPos, state: BlockState) {
    let state = state.try_with(Property::Waterlogged, Value::False).unwrap_or(state);
    level.emit(Event::Fell { pos, state });
    level.remove_block(pos);
    level.spawn(entities::falling::setting_out(pos, state));
}
