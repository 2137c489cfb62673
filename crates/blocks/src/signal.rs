//! What a comparator reads from a container or another block with a level.

use crate::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Power};
use crate::{Property, Value};

/// Whether comparators read this block instead of its power.
#[inline]
pub fn has_reading(state: BlockState) -> bool {
    state.block().slots().is_some() || stores_reading(state) || shown_reading(state).is_some()
}

/// The signal that a comparator reads from the block at `pos`, if it has one.
pub fn reading(view: &impl BlockView, pos: BlockPos) -> Option<Power> {
    let state = view.block(pos);
    match state.block().slots() {
        Some(_) if state.kind() == Kind::Chest => Some(chest_reading(view, pos, state)),
        Some(slots) => Some(fill_signal(view.container_fill(pos), slots)),
        None if state.kind() == Kind::Lectern && !state.is(Property::HasBook) => Some(Power::OFF),
        None if stores_reading(state) => Some(view.comparator_output(pos)),
        None => shown_reading(state).map(Power),
    }
}

/// The signal of an inventory, from its [fill](BlockView::container_fill). Overfilled slots take
/// it past 15.
pub fn fill_signal(fill: u32, slots: u8) -> Power {
    if fill == 0 || slots == 0 {
        return Power::OFF;
    }
    let signal = 1 + 14 * u64::from(fill) / (64 * u64::from(slots));
    Power(u8::try_from(signal).unwrap_or(u8::MAX))
}

/// The side on which half a double chest expects its other half.
pub fn chest_partner_side(chest: BlockState) -> Option<Direction> {
    match chest.get(Property::Type)? {
        Value::Left => chest.facing().map(Direction::clockwise),
        Value::Right => chest.facing().map(Direction::counter_clockwise),
        _ => None,
    }
}

/// The position of the chest that makes one inventory with the one at `pos`.
pub fn chest_partner(view: &impl BlockView, pos: BlockPos, chest: BlockState) -> Option<BlockPos> {
    let side = chest_partner_side(chest)?;
    let other = view.block(pos.offset(side));
    let matches = other.block() == chest.block()
        && other.facing() == chest.facing()
        && chest_partner_side(other) == Some(side.opposite());
    matches.then_some(pos.offset(side))
}

fn chest_reading(view: &impl BlockView, pos: BlockPos, chest: BlockState) -> Power {
    let (mut fill, mut slots) = (0, 0);
    for half in [Some(pos), chest_partner(view, pos, chest)].into_iter().flatten() {
        if view.block(half.up()).conducts() {
            return Power::OFF;
        }
        fill += view.container_fill(half);
        slots += 27;
    }
    fill_signal(fill, slots)
}

#[inline]
fn stores_reading(state: BlockState) -> bool {
    matches!(state.kind(), Kind::Jukebox | Kind::Lectern | Kind::CommandBlock)
}

/// The reading of a block whose state alone gives it.
fn shown_reading(state: BlockState) -> Option<u8> {
    match state.block() {
        Block::CAKE => Some(14 - 2 * state.number(Property::Bites)?),
        Block::CAULDRON | Block::DETECTOR_RAIL => Some(0),
        Block::LAVA_CAULDRON => Some(3),
        Block::WATER_CAULDRON | Block::POWDER_SNOW_CAULDRON | Block::COMPOSTER => {
            state.number(Property::Level)
        }
        Block::END_PORTAL_FRAME => Some(if state.is(Property::Eye) { 15 } else { 0 }),
        Block::RESPAWN_ANCHOR => Some(state.number(Property::Charges)? * 15 / 4),
        Block::BEEHIVE | Block::BEE_NEST => state.number(Property::HoneyLevel),
        _ if state.kind() == Kind::CopperBulb => Some(Power::full_if(state.is(Property::Lit)).0),
        _ if state.kind() == Kind::Cake => Some(14),
        _ => None,
    }
}
