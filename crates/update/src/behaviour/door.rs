//! Doors, trapdoors and fence gates. They follow a *change* of power, so a click can leave one
//! shut while it is powered. None of them sends neighbour updates.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Property, Value, power, shape};

use super::{Behaviour, break_if_unsupported};
use crate::level::Level;

pub(super) struct Door;

impl Behaviour for Door {
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, source: Block) {
        if source != state.block() {
            let halves = [pos, pos.offset(other_half(state))];
            let powered = halves.into_iter().any(|half| power::is_receiving(level, half));
            follow_power(level, pos, state, powered);
        }
    }

    /// Each half copies the other.
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if side != other_half(state) {
            break_if_unsupported(level, pos, state, side)
        } else if is_same_door(neighbor.block(), state.block()) && other_half(neighbor) != side {
            let half = if side == Direction::Up { Value::Lower } else { Value::Upper };
            neighbor.with(Property::Half, half)
        } else {
            BlockState::AIR
        }
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        swing_by_hand(level, pos, state)
    }
}

/// A trapdoor or a fence gate.
pub(super) struct Flap;

impl Behaviour for Flap {
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        let powered = power::is_receiving(level, pos);
        follow_power(level, pos, state, powered);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        shape::after_shape_update(level, pos, state, side, neighbor)
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        swing_by_hand(level, pos, state)
    }
}

/// The halves of a copper door may be of different ages. One then takes the other's.
fn is_same_door(one: Block, other: Block) -> bool {
    let is_copper = |door: Block| door.name().ends_with("copper_door");
    one == other || (is_copper(one) && is_copper(other))
}

fn other_half(door: BlockState) -> Direction {
    if door.get(Property::Half) == Some(Value::Lower) { Direction::Up } else { Direction::Down }
}

fn follow_power(level: &mut Level, pos: BlockPos, state: BlockState, powered: bool) {
    if powered != state.level().is_on() {
        let new = state.with(Property::Powered, powered).with(Property::Open, powered);
        swing(level, pos, new);
    }
}

fn swing_by_hand(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    if matches!(state.block(), Block::IRON_DOOR | Block::IRON_TRAPDOOR) {
        return false;
    }
    let new = state.with(Property::Open, !state.is(Property::Open));
    swing(level, pos, new);
    true
}

/// A trapdoor lets its water out by the faces that it opens.
fn swing(level: &mut Level, pos: BlockPos, new: BlockState) {
    level.switch(pos, new);
    level.stir_if_submerged(pos, new);
}
