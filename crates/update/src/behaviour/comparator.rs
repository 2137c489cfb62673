//! The comparator.

use redwire_blocks::gate::{Mode, comparator_front_input, comparator_side_input, feeds_a_gate};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Power, Property, Value};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, facing, gate};
use crate::level::Level;

const DELAY: GameTicks = GameTicks(2);

pub(super) struct Comparator;

impl Behaviour for Comparator {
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

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if gate::loses_floor(level, pos, side, neighbor) { BlockState::AIR } else { state }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let output = output_signal(level, pos, state);
        let unchanged = output == level.comparator_output(pos);
        level.store_comparator_output(pos, output);
        // In compare mode the output is notified even when nothing has changed.
        if unchanged && Mode::of(state) == Mode::Subtract {
            return;
        }
        if output.is_on() != state.level().is_on() {
            level.switch(pos, state.with(Property::Powered, output.is_on()));
        }
        level.tell_of_switch(pos, state);
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        let other = if Mode::of(state) == Mode::Compare { Value::Subtract } else { Value::Compare };
        let new = state.with(Property::Mode, other);
        level.switch(pos, new);
        self.scheduled_tick(level, pos, new);
        true
    }
}

fn check_and_schedule(level: &mut Level, pos: BlockPos, comparator: BlockState) {
    if level.is_about_to_run(pos, Block::COMPARATOR) || is_up_to_date(level, pos, comparator) {
        return;
    }
    let urgent = feeds_a_gate(level, pos, facing(comparator));
    let priority = if urgent { TickPriority::High } else { TickPriority::Normal };
    level.schedule(pos, Block::COMPARATOR, DELAY, priority);
}

pub(crate) fn is_up_to_date(level: &Level, pos: BlockPos, comparator: BlockState) -> bool {
    let output = output_signal(level, pos, comparator);
    output == level.comparator_output(pos) && output.is_on() == comparator.level().is_on()
}

fn output_signal(level: &Level, pos: BlockPos, comparator: BlockState) -> Power {
    let facing = facing(comparator);
    let front = comparator_front_input(level, pos, facing);
    Mode::of(comparator).output(front, comparator_side_input(level, pos, facing))
}
