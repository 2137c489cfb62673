//! The repeater.

use redwire_blocks::gate::{feeds_a_gate, front_input, is_locked};
use redwire_blocks::{Block, BlockPos, BlockState, Direction, Property};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, facing, gate};
use crate::UpdateFlags;
use crate::level::Level;

pub(super) struct Repeater;

impl Behaviour for Repeater {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        gate::on_added(level, pos, state);
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        gate::on_replaced(level, pos, state, new, moved);
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if !gate::break_without_floor(level, pos, state) {
            check_and_schedule(level, pos, state);
        }
    }

    /// `locked` is only shown, never read, but writing it notifies the output like any write.
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if gate::loses_floor(level, pos, side, neighbor) {
            return BlockState::AIR;
        }
        if side.axis() == facing(state).axis() {
            return state;
        }
        state.with(Property::Locked, is_locked(level, pos, facing(state)))
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if is_locked(level, pos, facing(state)) {
            return;
        }
        let powered = state.level().is_on();
        let has_input = front_input(level, pos, facing(state)).is_on();
        if powered && has_input {
            return;
        }
        level.switch(pos, state.with(Property::Powered, !powered));
        // A pulse shorter than the delay is stretched to it.
        if !powered && !has_input {
            level.schedule(pos, Block::REPEATER, delay(state), TickPriority::VeryHigh);
        }
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        let next = state.with_number(Property::Delay, setting(state) % 4 + 1);
        level.set_block(pos, next, UpdateFlags::NOTIFY_ALL);
        true
    }
}

/// Schedules a change of output if the repeater's input no longer matches it.
fn check_and_schedule(level: &mut Level, pos: BlockPos, repeater: BlockState) {
    let (facing, powered) = (facing(repeater), repeater.level().is_on());
    if powered == front_input(level, pos, facing).is_on() {
        return;
    }
    if is_locked(level, pos, facing) || level.is_about_to_run(pos, Block::REPEATER) {
        return;
    }
    let priority = match (feeds_a_gate(level, pos, facing), powered) {
        (true, _) => TickPriority::ExtremelyHigh,
        (false, true) => TickPriority::VeryHigh,
        (false, false) => TickPriority::High,
    };
    level.schedule(pos, Block::REPEATER, delay(repeater), priority);
}

fn setting(repeater: BlockState) -> u8 {
    repeater.number(Property::Delay).unwrap_or(1)
}

fn delay(repeater: BlockState) -> GameTicks {
    GameTicks::from_redstone_ticks(setting(repeater).into())
}
