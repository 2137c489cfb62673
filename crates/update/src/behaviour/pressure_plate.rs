//! Pressure plates. Entities are not simulated: an action says how many stand on one.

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
    fn occupy(&self, level: &mut Level, pos: BlockPos, state: BlockState, entities: u32) -> bool {
        if level.set_occupants(pos, entities) && !state.level().is_on() {
            check(level, pos, state);
        }
        true
    }
}

fn check(level: &mut Level, pos: BlockPos, plate: BlockState) {
    let entities = level.occupants(pos);
    let weighted = |power: u32| (plate.with_number(Property::Power, power.min(15) as u8), 10);
    let (new, interval) = match plate.block() {
        Block::LIGHT_WEIGHTED_PRESSURE_PLATE => weighted(entities),
        Block::HEAVY_WEIGHTED_PRESSURE_PLATE => weighted(entities.div_ceil(10)),
        _ => (plate.with(Property::Powered, entities > 0), 20),
    };
    if new != plate {
        level.switch(pos, new);
        level.tell_of_switch(pos, plate);
    }
    if new.level().is_on() {
        level.schedule(pos, plate.block(), GameTicks(interval), TickPriority::Normal);
    }
}
