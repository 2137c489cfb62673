//! The water and lava blocks, and putting water into other blocks and taking it out.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Fluid, Game, Kind, Property, Rule, Value,
};

use super::{bubble_column, bucket};
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

pub(crate) struct Liquid;

impl Behaviour for Liquid {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        stir(level, pos, state);
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        stir(level, pos, state);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if let Some(fluid) = state.fluid().filter(|_| is_source(state) || is_source(neighbor)) {
            level.schedule_fluid(pos, fluid);
        }
        if side == Direction::Down {
            bubble_column::start_soon(level, pos, state, neighbor);
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, _: BlockState) {
        if level.has(redwire_blocks::Rule::WaterStartsBubbles) {
            bubble_column::refill(level, pos);
        }
    }
}

/// A block that does nothing but hold water. Its fluid tick comes with any shape update.
pub(crate) struct Waterlogged;

impl Behaviour for Waterlogged {}

pub(super) fn is_source(state: BlockState) -> bool {
    matches!(state.fluid(), Some(Fluid::Water | Fluid::Lava))
}

fn stir(level: &mut Level, pos: BlockPos, state: BlockState) {
    if let Some(rock) = quenched(level, pos, state) {
        level.set_block(pos, rock.into(), UpdateFlags::NOTIFY_ALL);
    } else if let Some(fluid) = state.fluid() {
        level.schedule_fluid(pos, fluid);
        bubble_column::start_soon(level, pos, state, level.block(pos.down()));
    }
}

/// What lava turns into, by what is above it or beside it.
fn quenched(level: &Level, pos: BlockPos, state: BlockState) -> Option<Block> {
    if state.block() != Block::LAVA {
        return None;
    }
    let [below, others @ ..] = level.neighbors(pos);
    others.into_iter().find_map(|other| match (other.block(), below.block()) {
        _ if other.has_water() && is_source(state) => Some(Block::OBSIDIAN),
        _ if other.has_water() => Some(Block::COBBLESTONE),
        (Block::BLUE_ICE, Block::SOUL_SOIL) => Some(Block::BASALT),
        _ => None,
    })
}

/// Whether liquid that flows goes inside the block, if at all, and never takes its place.
pub(super) fn holds_liquid_inside(state: BlockState) -> bool {
    state.get(Property::Waterlogged).is_some()
        || (state.is_submerged() && state.kind() != Kind::BubbleColumn)
}

/// Whether the block has a waterlogged state in this version.
pub(crate) fn takes_water(game: Game, state: BlockState) -> bool {
    match state.kind() {
        Kind::Leaves => game.has(Rule::LeavesHoldWater),
        _ if state.block() == Block::BARRIER => game.has(Rule::BarriersHoldWater),
        _ => state.get(Property::Waterlogged).is_some(),
    }
}

pub(crate) fn can_waterlog(game: Game, state: BlockState) -> bool {
    takes_water(game, state)
        && !state.is(Property::Waterlogged)
        && state.get(Property::Type) != Some(Value::Double)
}

/// Water puts out campfires and candles.
pub(super) fn waterlog(level: &mut Level, pos: BlockPos, state: BlockState) {
    let wet = state.with(Property::Waterlogged, true);
    let doused = wet.try_with(Property::Lit, Value::False).unwrap_or(wet);
    level.set_block(pos, doused, UpdateFlags::NOTIFY_ALL);
    level.schedule_fluid(pos, Fluid::Water);
}

/// Takes a source out of `pos`, as a bucket or a sponge does, and says what it was.
/// Only a player can drain a barrier.
pub(super) fn scoop(level: &mut Level, pos: BlockPos) -> Option<Block> {
    let state = level.block(pos);
    if state.is(Property::Waterlogged) && state.block() != Block::BARRIER {
        level.set_block(pos, state.with(Property::Waterlogged, false), UpdateFlags::NOTIFY_ALL);
        if !crate::player::can_stay(level, pos, state) {
            level.break_block(pos);
        }
    } else if bucket::is_loose(state) {
        level.set_block(pos, BlockState::AIR, UpdateFlags::NOTIFY_ALL);
    } else {
        return None;
    }
    Some(state.fluid().map_or(state.block(), Fluid::block))
}
