//! Pale moss: strands that hang from a ceiling, and a carpet that climbs the walls beside it.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property, Value};

use super::is_backed;

pub(super) fn is_pale_moss(state: BlockState) -> bool {
    matches!(state.block(), Block::PALE_HANGING_MOSS | Block::PALE_MOSS_CARPET)
}

pub(super) fn is_held(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    let [below, above, ..] = view.neighbors(pos);
    match state.block() {
        Block::PALE_HANGING_MOSS => {
            above.block() == state.block() || has_wall(view, pos, Direction::Up)
        }
        _ if state.is(Property::Bottom) => !below.is_air(),
        _ => below.block() == state.block() && below.is(Property::Bottom),
    }
}

/// Moss in the shape that its neighbours give it, which is air for a carpet that covers nothing.
/// Any other plant comes back as it is.
pub(crate) fn fitted(view: &impl BlockView, pos: BlockPos, state: BlockState) -> BlockState {
    match state.block() {
        Block::PALE_HANGING_MOSS => {
            state.with(Property::Tip, view.block(pos.down()).block() != state.block())
        }
        Block::PALE_MOSS_CARPET => {
            let sides =
                Direction::HORIZONTAL_ORDER.map(|side| (side, climb(view, pos, state, side)));
            if !state.is(Property::Bottom) && sides.iter().all(|side| side.1 == Value::None) {
                return BlockState::AIR;
            }
            sides
                .into_iter()
                .fold(state, |state, (side, how)| state.with(Property::side(side), how))
        }
        _ => state,
    }
}

/// How far a carpet goes up the wall on that side. A second, with no bottom, may carry it higher.
fn climb(view: &impl BlockView, pos: BlockPos, carpet: BlockState, side: Direction) -> Value {
    let [below, above, ..] = view.neighbors(pos);
    let of = |state: BlockState| {
        state.get(Property::side(side)).filter(|_| state.block() == carpet.block())
    };
    let is_lower = carpet.is(Property::Bottom);
    let goes_on = !above.is(Property::Bottom) && of(above).is_some_and(|how| how != Value::None);
    match if is_lower { Some(Value::Low) } else { of(carpet) } {
        _ if !has_wall(view, pos, side) => Value::None,
        Some(Value::Low) if !is_lower && of(below) == Some(Value::None) => Value::None,
        Some(Value::Low) if goes_on => Value::Tall,
        how => how.unwrap_or(Value::None),
    }
}

/// Leaves count, though they hold nothing else.
fn has_wall(view: &impl BlockView, pos: BlockPos, side: Direction) -> bool {
    is_backed(view, pos, side)
        || view.block(pos.offset(side)).seals(side.opposite(), BlockState::AIR)
}
