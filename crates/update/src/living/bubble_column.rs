//! Bubble columns, and the soul sand and magma that feed them. A change runs up a whole column in
//! one block tick.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule};

use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

const COLUMN_DELAY: u32 = 5;
const SOURCE_DELAY: u32 = 20;

pub(crate) struct Column;

impl Behaviour for Column {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let is_fed = column_over(level.block(pos.down())).kind() == Kind::BubbleColumn;
        let could_rise = side == Direction::Up && neighbor == Block::WATER.into();
        if !is_fed || side == Direction::Down || could_rise {
            level.schedule_in(COLUMN_DELAY, pos, state);
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, _: BlockState) {
        refill(level, pos);
    }
}

pub(crate) struct Source;

impl Behaviour for Source {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        if !level.has(Rule::WaterStartsBubbles) {
            level.schedule_in(SOURCE_DELAY, pos, state);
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
        let is_flooded = side == Direction::Up && neighbor.block() == Block::WATER;
        if is_flooded && !level.has(Rule::WaterStartsBubbles) {
            level.schedule_in(SOURCE_DELAY, pos, state);
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, _: BlockState) {
        refill(level, pos.up());
    }
}

/// From 26.1 it is still water that asks for the tick in which it starts to bubble.
pub(super) fn start_soon(level: &mut Level, pos: BlockPos, water: BlockState, floor: BlockState) {
    let would_bubble = water == Block::WATER.into() && floor.kind() == Kind::BubbleSource;
    if would_bubble && level.has(Rule::WaterStartsBubbles) {
        level.schedule_in(SOURCE_DELAY, pos, water);
    }
}

fn column_over(floor: BlockState) -> BlockState {
    let column = |drags: bool| Block::BUBBLE_COLUMN.default_state().with(Property::Drag, drags);
    match floor.block() {
        Block::BUBBLE_COLUMN => floor,
        Block::SOUL_SAND => column(false),
        Block::MAGMA_BLOCK => column(true),
        _ => Block::WATER.into(),
    }
}

/// Goes up from `foot` until it finds no still water, or above the foot nothing to change.
pub(super) fn refill(level: &mut Level, foot: BlockPos) {
    let is_still_water =
        |state: BlockState| state == Block::WATER.into() || state.kind() == Kind::BubbleColumn;
    let (column, mut pos) = (column_over(level.block(foot.down())), foot);
    while is_still_water(level.block(pos))
        && (level.set_block(pos, column, UpdateFlags::NOTIFY_LISTENERS) || pos == foot)
    {
        pos = pos.up();
    }
}
