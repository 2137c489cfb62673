//! Containers that move no items themselves.

use redwire_blocks::signal::{
    are_copper_chests, chest_partner, chest_partner_side, has_reading_in,
};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Power};
use redwire_blocks::{Property, Value};

use super::Behaviour;
use crate::UpdateFlags;
use crate::level::Level;

pub(super) struct Plain;

impl Behaviour for Plain {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        if new.block() != state.block() && has_reading_in(level.game(), state) {
            level.notify_comparators(pos, state.block());
        }
    }
}

pub(super) struct Chest;

impl Behaviour for Chest {
    /// Nobody has a new chest open, whatever stood at its position.
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != state.block() {
            level.set_occupants(pos, 0);
        }
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        if new.block() != state.block() {
            level.set_occupants(pos, 0);
        }
        Plain.on_replaced(level, pos, state, new, moved);
    }

    fn shape_update(
        &self,
        _: &mut Level,
        _: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        chest_answer(state, side, neighbor)
    }
}

pub(super) fn chest_answer(state: BlockState, side: Direction, other: BlockState) -> BlockState {
    if !can_join(state, other) || !side.is_horizontal() {
        let was_partner = chest_partner_side(state) == Some(side);
        return if was_partner { state.with(Property::Type, Value::Single) } else { state };
    }
    let joins = chest_partner_side(state).is_none()
        && other.facing() == state.facing()
        && chest_partner_side(other) == Some(side.opposite());
    let state = match other.get(Property::Type) {
        Some(Value::Left) if joins => state.with(Property::Type, Value::Right),
        Some(Value::Right) if joins => state.with(Property::Type, Value::Left),
        _ => state,
    };
    // A copper chest takes on the age of its other half.
    if chest_partner_side(state) == Some(side) { as_block(state, other.block()) } else { state }
}

/// A chest as a player puts it down: joined to a single one beside it.
pub(crate) fn placed_chest(
    level: &Level,
    pos: BlockPos,
    chest: BlockState,
    facing: Direction,
) -> BlockState {
    let sides = [(facing.clockwise(), Value::Left), (facing.counter_clockwise(), Value::Right)];
    for (side, half) in sides {
        let other = level.block(pos.offset(side));
        let is_single = chest_partner_side(other).is_none();
        if can_join(chest, other) && other.facing() == Some(facing) && is_single {
            return as_block(chest.with(Property::Type, half), joint_block(chest, other));
        }
    }
    chest.with(Property::Type, Value::Single)
}

fn can_join(chest: BlockState, other: BlockState) -> bool {
    chest.block() == other.block() || are_copper_chests(chest, other)
}

/// Copper chests that are joined by hand both get the lesser age, and keep wax only if both have it.
fn joint_block(chest: BlockState, other: BlockState) -> Block {
    let mut names = [chest, other].map(|half| half.block().name());
    if !names.iter().all(|name| name.starts_with("waxed_")) {
        names = names.map(|name| name.trim_start_matches("waxed_"));
    }
    names.sort_by_key(|name| {
        ["exposed", "weathered", "oxidized"].iter().position(|age| name.contains(age))
    });
    Block::from_name(names[0]).unwrap_or(chest.block())
}

/// The state of another block that has the same properties.
pub(super) fn as_block(state: BlockState, block: Block) -> BlockState {
    if state.block() == block {
        return state;
    }
    state
        .properties()
        .fold(block.into(), |new: BlockState, (property, value)| new.with(property, value))
}

/// Sets how many players look into a container, and says whether it is one that shows that.
pub(crate) fn open(level: &mut Level, pos: BlockPos, state: BlockState, players: u32) -> bool {
    if state.kind() == Kind::Barrel {
        level.set_block(pos, state.with(Property::Open, players > 0), UpdateFlags::NOTIFY_ALL);
    } else if state.block() == Block::TRAPPED_CHEST {
        let mut halves = [Some(pos), chest_partner(level, pos, state)];
        if state.get(Property::Type) == Some(Value::Left) {
            halves.reverse();
        }
        for half in halves.into_iter().flatten() {
            open_trapped_chest(level, half, players);
        }
    }
    matches!(state.kind(), Kind::Barrel | Kind::Chest)
}

fn open_trapped_chest(level: &mut Level, pos: BlockPos, players: u32) {
    if level.occupants(pos) != players {
        level.set_occupants(pos, players);
        level.store_comparator_output(pos, Power(players.min(15) as u8));
        level.notify_neighbors(pos, Block::TRAPPED_CHEST);
        level.notify_neighbors(pos.down(), Block::TRAPPED_CHEST);
    }
}
