//! Blocks on the move. Each is a `moving_piston` at the position where it will land, which gives
//! no power, conducts none and cannot be pushed.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property};
use redwire_world::{Label, MovingBlock};

use super::ARRIVAL;
use crate::behaviour::{Behaviour, facing};
use crate::level::Level;
use crate::{Event, UpdateFlags, entities};

pub(in crate::behaviour) struct Moving;

impl Behaviour for Moving {
    fn has_work(&self, level: &Level, pos: BlockPos, _: BlockState) -> bool {
        carried(level, pos).is_some()
    }

    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        match carried(level, pos) {
            Some(block) if block.progress >= MovingBlock::ARRIVED => land(level, pos, block),
            Some(mut block) => {
                let writes = level.run.memo.writes();
                if level.may_have_entities_near(pos) {
                    entities::piston::push_entities(level, pos, facing(state), block);
                }
                block.progress += 1;
                // What an entity has set off on its way may have replaced the block.
                if level.run.memo.writes() == writes || carried(level, pos).is_some() {
                    level.store_data(pos, |data| data.moving = Some(block));
                }
            }
            None => {}
        }
    }
}

#[inline]
fn carried(level: &Level, pos: BlockPos) -> Option<MovingBlock> {
    level.data(pos)?.moving
}

/// The block that is being pushed into `pos` by a piston that faces this way.
pub(super) fn pushed_towards(level: &Level, pos: BlockPos, way: Direction) -> Option<MovingBlock> {
    let state = level.block(pos);
    if state.kind() != Kind::MovingPiston || state.facing() != Some(way) {
        return None;
    }
    carried(level, pos).filter(|block| block.extending)
}

/// The carrier is still empty while its own write sends updates.
pub(super) fn start(
    level: &mut Level,
    pos: BlockPos,
    carrier: BlockState,
    block: MovingBlock,
    flags: UpdateFlags,
) {
    level.set_block(pos, carrier, flags);
    if level.block_body(pos).kind() == Kind::MovingPiston {
        level.store_data(pos, |data| data.moving = Some(block));
        level.wake_moving_block(pos);
    }
}

/// Ends the movement at `pos` at once, if there is one. A piston's own head just vanishes.
pub(super) fn cut_short(level: &mut Level, pos: BlockPos) {
    if level.block(pos).kind() != Kind::MovingPiston {
        return;
    }
    let Some(block) = carried(level, pos) else { return };
    let state =
        if block.is_source { BlockState::AIR } else { level.fit_to_surroundings(pos, block.state) };
    put_down(level, pos, block, state, UpdateFlags::NOTIFY_ALL);
}

/// Fitting the block to its surroundings is also what makes a moved observer fire.
fn land(level: &mut Level, pos: BlockPos, block: MovingBlock) {
    level.emit(Event::BlockEntityTicked { pos, block: Block::MOVING_PISTON });
    let fitted = level.fit_to_surroundings(pos, block.state);
    if fitted.is_air() {
        level.set_block(pos, block.state, UpdateFlags::FORCE_STATE | UpdateFlags::MOVED);
        return level.break_block(pos);
    }
    let is_wet = fitted.is_submerged() && fitted.is(Property::Waterlogged);
    let dry = if is_wet { fitted.with(Property::Waterlogged, false) } else { fitted };
    put_down(level, pos, block, dry, ARRIVAL);
}

fn put_down(
    level: &mut Level,
    pos: BlockPos,
    block: MovingBlock,
    state: BlockState,
    flags: UpdateFlags,
) {
    level.set_block(pos, state, flags);
    let is_labelled = block.label != Label::default();
    if is_labelled && !state.is_air() && level.block(pos).block() == state.block() {
        level.store_label(pos, block.label);
    }
    level.notify(pos, state.block());
}
