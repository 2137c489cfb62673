//! The shapes that fences, panes, walls, fence gates and stairs take from their neighbours.

use crate::support::{self, Surface};
use crate::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Value};

/// The state that fits on every side. Other blocks than this module's come back as they are.
pub fn fitted(view: &impl BlockView, pos: BlockPos, state: BlockState) -> BlockState {
    Direction::SHAPE_ORDER.into_iter().fold(state, |state, side| {
        after_shape_update(view, pos, state, side, view.block(pos.offset(side)))
    })
}

/// The state that a block wants after the one on its `side` has become `neighbor`.
pub fn after_shape_update(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    side: Direction,
    neighbor: BlockState,
) -> BlockState {
    match state.kind() {
        Kind::Wall if side == Direction::Up => wall_under(view, pos, state, neighbor),
        _ if !side.is_horizontal() => state,
        Kind::Fence | Kind::Pane => {
            state.with(Property::side(side), joins(view, pos, state, side, neighbor))
        }
        Kind::Wall => {
            let arm =
                if joins(view, pos, state, side, neighbor) { Value::Low } else { Value::None };
            wall_under(view, pos, state.with(Property::side(side), arm), view.block(pos.up()))
        }
        Kind::FenceGate if spans(state, side) => {
            let ends = [neighbor, view.block(pos.offset(side.opposite()))];
            state.with(Property::InWall, ends.iter().any(|end| end.kind() == Kind::Wall))
        }
        Kind::Stairs => state.with(Property::Shape, stair_shape(view, pos, state)),
        _ => state,
    }
}

/// Whether a fence gate has one of its ends on that side.
fn spans(gate: BlockState, side: Direction) -> bool {
    gate.facing().is_some_and(|facing| facing.axis() != side.axis())
}

/// Whether a fence, pane or wall reaches out to its neighbour.
fn joins(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    side: Direction,
    neighbor: BlockState,
) -> bool {
    let is_wooden = |fence: BlockState| fence.block() != Block::NETHER_BRICK_FENCE;
    match (state.kind(), neighbor.kind()) {
        (Kind::Fence, Kind::Fence) => is_wooden(state) == is_wooden(neighbor),
        (Kind::Pane | Kind::Wall, Kind::Pane | Kind::Wall) => true,
        (Kind::Fence | Kind::Wall, Kind::FenceGate) => spans(neighbor, side),
        (_, Kind::Leaves | Kind::ShulkerBox) => false,
        _ => {
            let repels = matches!(
                neighbor.block(),
                Block::BARRIER
                    | Block::PUMPKIN
                    | Block::CARVED_PUMPKIN
                    | Block::JACK_O_LANTERN
                    | Block::MELON
            );
            let surface = support::surface(view, pos.offset(side), neighbor);
            !repels && surface.is_face_full(side.opposite())
        }
    }
}

/// The wall with the same arms, at the heights and with the post that the block above calls for.
fn wall_under(
    view: &impl BlockView,
    pos: BlockPos,
    wall: BlockState,
    above: BlockState,
) -> BlockState {
    let cover = support::surface(view, pos.up(), above);
    let arms = Direction::HORIZONTAL_ORDER.map(|side| match wall.get(Property::side(side)) {
        Some(Value::None) => Value::None,
        _ if cover.covers_wall_arm(side) => Value::Tall,
        _ => Value::Low,
    });
    let with_arms = (Direction::HORIZONTAL_ORDER.into_iter().zip(arms))
        .fold(wall, |wall, (side, arm)| wall.with(Property::side(side), arm));
    with_arms.with(Property::Up, has_post(arms, above, cover))
}

fn has_post(arms: [Value; 4], above: BlockState, cover: Surface) -> bool {
    let [north, east, south, west] = arms.map(|arm| arm != Value::None);
    let runs_through = north == south && east == west && (north || east);
    if !runs_through || (above.kind() == Kind::Wall && above.is(Property::Up)) {
        return true;
    }
    let is_flush = (0..2).any(|arm| [arms[arm], arms[arm + 2]] == [Value::Tall; 2]);
    !is_flush && (cover.covers_wall_post() || asks_for_a_post(above))
}

/// Blocks with no body that are nonetheless given a post to stand on.
fn asks_for_a_post(above: BlockState) -> bool {
    let name = above.block().name();
    matches!(above.block(), Block::TORCH | Block::SOUL_TORCH | Block::REDSTONE_TORCH)
        || matches!(above.block(), Block::COPPER_TORCH | Block::CACTUS_FLOWER)
        || matches!(above.kind(), Kind::Tripwire | Kind::PressurePlate)
        || (name.ends_with("_sign") && !name.ends_with("_hanging_sign"))
        || name.ends_with("_banner")
}

fn stair_shape(view: &impl BlockView, pos: BlockPos, stairs: BlockState) -> Value {
    let Some(facing) = stairs.facing() else { return Value::Straight };
    let facing_of_stairs_at = |side| {
        let other = view.block(pos.offset(side));
        let same_half = other.get(Property::Half) == stairs.get(Property::Half);
        other.facing().filter(|_| other.kind() == Kind::Stairs && same_half)
    };
    let crosswise_at = |side| facing_of_stairs_at(side).filter(|turn| turn.axis() != facing.axis());
    // A step that is part of a straight row does not turn away from it.
    let row_goes_on = |side| facing_of_stairs_at(side) == Some(facing);
    let left = facing.counter_clockwise();
    match (crosswise_at(facing), crosswise_at(facing.opposite())) {
        (Some(turn), _) if !row_goes_on(turn.opposite()) => {
            if turn == left {
                Value::OuterLeft
            } else {
                Value::OuterRight
            }
        }
        (_, Some(turn)) if !row_goes_on(turn) => {
            if turn == left {
                Value::InnerLeft
            } else {
                Value::InnerRight
            }
        }
        _ => Value::Straight,
    }
}
