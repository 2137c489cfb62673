//! Pressure plates.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Property};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, break_if_unsupported, lever};
use crate::level::Level;

pub(super) struct PressurePlate;

impl Behaviour for PressurePlate {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        lever::release_if_removed(level, pos, state, new, moved);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        break_if_unsupported(level, pos, state, side)
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if state.level().is_on() {
            check(level, pos, state);
        }
    }

    /// A plate that is down notices a change of weight only on its next tick.
    fn feel(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        check(level, pos, state);
    }
}

/// The plate with that many entities on it.
pub(crate) fn under(plate: BlockState, entities: u32) -> BlockState {
    let weighted = |power: u32| plate.with_number(Property::Power, power.min(15) as u8);
    match plate.block() {
        Block::LIGHT_WEIGHTED_PRESSURE_PLATE => weighted(entities),
        Block::HEAVY_WEIGHTED_PRESSURE_PLATE => weighted(entities.div_ceil(10)),
        _ => plate.with(Property::Powered, entities > 0),
    }
}

fn check(level: &mut Level, pos: BlockPos, plate: BlockState) {
    let new = under(plate, level.weight_on(pos, plate));
    let interval = if plate.get(Property::Power).is_some() { 10 } else { 20 };
    if new != plate {
        level.switch(pos, new);
        level.tell_of_switch(pos, plate);
    }
    if new.level().is_on() {
        level.schedule(pos, plate.block(), GameTicks(interval), TickPriority::Normal);
    }
}
