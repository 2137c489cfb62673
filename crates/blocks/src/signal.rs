//! What a comparator reads from a container or another block with a level.

use crate::{Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Power};
use crate::{Property, Rule, Value};

/// A golem statue's poses, in the order of their readings and of clicks.
pub const POSES: [Value; 4] = [Value::Standing, Value::Sitting, Value::Running, Value::Star];

/// Whether comparators read this block instead of its power, in any version.
#[inline]
pub fn has_reading(state: BlockState) -> bool {
    state.block().slots().is_some() || stores_reading(state) || shown_reading(state).is_some()
}

/// Whether comparators read this block instead of its power in this version.
#[inline]
pub fn has_reading_in(game: Game, state: BlockState) -> bool {
    has_reading(state) && !is_plain_pot(game, state)
}

/// The signal that a comparator reads from the block at `pos`, if it has one. A shelf's is that at
/// its back.
pub fn reading(view: &impl BlockView, pos: BlockPos) -> Option<Power> {
    reading_of(view, pos, view.block(pos))
}

/// The signal that a comparator with this `facing` reads from the block at `pos`, if it has one.
pub fn reading_from(view: &impl BlockView, pos: BlockPos, facing: Direction) -> Option<Power> {
    match view.block(pos) {
        shelf if shelf.kind() == Kind::Shelf && shelf.facing() != Some(facing) => Some(Power::OFF),
        state => reading_of(view, pos, state),
    }
}

fn reading_of(view: &impl BlockView, pos: BlockPos, state: BlockState) -> Option<Power> {
    match state.block().slots() {
        _ if state.kind() == Kind::Lectern && !state.is(Property::HasBook) => Some(Power::OFF),
        _ if stores_reading(state) => Some(view.comparator_output(pos)),
        Some(_) if state.kind() == Kind::Chest => Some(chest_reading(view, pos, state)),
        Some(_) if is_plain_pot(view.game(), state) => None,
        Some(slots) => Some(fullness_signal(view.add_fullness(pos, 0.0), slots)),
        None if state.block() == Block::DETECTOR_RAIL && state.is(Property::Powered) => {
            Some(view.cart_signal(pos))
        }
        None => shown_reading(state).map(Power),
    }
}

#[inline]
fn is_plain_pot(game: Game, state: BlockState) -> bool {
    state.kind() == Kind::DecoratedPot && !game.has(Rule::PotsHoldItems)
}

/// The signal of an inventory, from its [fill](BlockView::container_fill). Overfilled slots take
/// it past 15.
pub fn fill_signal(fill: u32, slots: u8) -> Power {
    fullness_signal(fill as f32 / 64.0, slots)
}

/// The same from its [fullness](BlockView::add_fullness), in the game's single precision.
pub fn fullness_signal(fullness: f32, slots: u8) -> Power {
    if fullness <= 0.0 || slots == 0 {
        return Power::OFF;
    }
    Power(((fullness / f32::from(slots) * 14.0) as u8).saturating_add(1))
}

/// Whether both are copper chests, which join whatever their ages.
#[inline]
pub fn are_copper_chests(one: BlockState, other: BlockState) -> bool {
    let is_copper = |chest: BlockState| {
        chest.kind() == Kind::Chest && chest.block().name().ends_with("copper_chest")
    };
    is_copper(one) && is_copper(other)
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
    let mut halves = [Some(pos), chest_partner(view, pos, chest)];
    if chest.get(Property::Type) == Some(Value::Left) {
        halves.reverse();
    }
    let (mut fullness, mut slots) = (0.0, 0);
    for half in halves.into_iter().flatten() {
        if view.block(half.up()).conducts() {
            return Power::OFF;
        }
        fullness = view.add_fullness(half, fullness);
        slots += 27;
    }
    fullness_signal(fullness, slots)
}

#[inline]
fn stores_reading(state: BlockState) -> bool {
    use Kind::*;
    matches!(state.kind(), Jukebox | Lectern | CommandBlock | Crafter | ChiseledBookshelf | Shelf)
}

/// The reading of a block whose state alone gives it.
fn shown_reading(state: BlockState) -> Option<u8> {
    match state.block() {
        Block::CAKE => Some(14 - 2 * state.number(Property::Bites)?),
        Block::CAULDRON | Block::DETECTOR_RAIL | Block::CREAKING_HEART => Some(0),
        Block::LAVA_CAULDRON => Some(3),
        Block::WATER_CAULDRON | Block::POWDER_SNOW_CAULDRON | Block::COMPOSTER => {
            state.number(Property::Level)
        }
        Block::END_PORTAL_FRAME => Some(if state.is(Property::Eye) { 15 } else { 0 }),
        Block::RESPAWN_ANCHOR => Some(state.number(Property::Charges)? * 15 / 4),
        Block::BEEHIVE | Block::BEE_NEST => state.number(Property::HoneyLevel),
        _ if state.kind() == Kind::CopperBulb => Some(Power::full_if(state.is(Property::Lit)).0),
        _ if state.kind() == Kind::GolemStatue => {
            let pose = state.get(Property::CopperGolemPose)?;
            (1..).zip(POSES).find_map(|(signal, other)| (other == pose).then_some(signal))
        }
        _ if state.kind() == Kind::Cake => Some(14),
        _ => None,
    }
}
