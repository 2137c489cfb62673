//! Vines and glow lichen, which cling to the faces around them. Only vines spread.

use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Property, Rule};

use super::is_backed;
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;
use Direction::{Down, Up};

pub(crate) struct Vine;

impl Behaviour for Vine {
    /// A vine looks at all its faces, and lichen only at the one that has changed.
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        match state.block() {
            Block::VINE if side == Down => state,
            Block::VINE => pruned(level, pos, state, &Direction::QUERY_ORDER),
            _ => pruned(level, pos, state, &[side]),
        }
    }
}

fn clings(state: BlockState, side: Direction) -> bool {
    state.is(Property::side(side))
}

/// It goes by the body that entities collide with, so leaves hold a vine. Soul sand does from 1.19.
fn has_wall(level: &Level, pos: BlockPos, side: Direction) -> bool {
    match level.block(pos.offset(side)) {
        wall if wall.block() == Block::MOVING_PISTON => is_backed(level, pos, side),
        wall if wall.seals(side.opposite(), BlockState::AIR) => true,
        _ => level.has(Rule::VinesHoldOnSupportingFaces) && is_backed(level, pos, side),
    }
}

/// The state without those of these faces that nothing holds: air if none is left.
pub(crate) fn pruned(
    level: &Level,
    pos: BlockPos,
    mut state: BlockState,
    sides: &[Direction],
) -> BlockState {
    let above = level.block(pos.up());
    let are_vines = state.block() == Block::VINE && above.block() == Block::VINE;
    for &side in sides {
        let hangs = are_vines && side != Up && clings(above, side);
        if clings(state, side) && !hangs && !has_wall(level, pos, side) {
            state = state.with(Property::side(side), false);
        }
    }
    let is_held = Direction::QUERY_ORDER.into_iter().any(|side| clings(state, side));
    if is_held { state } else { BlockState::AIR }
}

fn on_face(side: Direction) -> BlockState {
    Block::VINE.default_state().with(Property::side(side), true)
}

pub(super) fn grow(level: &mut Level, pos: BlockPos, state: BlockState) {
    if !level.one_in(4) {
        return;
    }
    let way = level.pick(Direction::QUERY_ORDER);
    let growth = match way {
        Up if has_wall(level, pos, Up) => Some((pos, state.with(Property::Up, true))),
        Up if level.block(pos.up()).is_air() => upwards(level, pos, state),
        Down | Up => downwards(level, pos, state),
        _ if clings(state, way) => downwards(level, pos, state),
        _ => sideways(level, pos, state, way),
    };
    if let Some((pos, state)) = growth {
        level.set_block(pos, state, UpdateFlags::NOTIFY_LISTENERS);
    }
}

type Growth = Option<(BlockPos, BlockState)>;

fn is_crowded(level: &Level, pos: BlockPos) -> bool {
    let reach = BlockPos::new(4, 1, 4);
    let near = BlockBox::new(pos - reach, pos + reach).positions();
    near.filter(|&near| level.block(near).block() == Block::VINE).count() >= 5
}

fn has_a_side(state: BlockState) -> bool {
    Direction::HORIZONTAL_ORDER.into_iter().any(|side| clings(state, side))
}

fn upwards(level: &mut Level, pos: BlockPos, mut state: BlockState) -> Growth {
    for side in Direction::HORIZONTAL_ORDER {
        if level.one_in(2) || !has_wall(level, pos.up(), side) {
            state = state.with(Property::side(side), false);
        }
    }
    (has_a_side(state) && !is_crowded(level, pos)).then_some((pos.up(), state))
}

fn downwards(level: &mut Level, pos: BlockPos, state: BlockState) -> Growth {
    let below = level.block(pos.down());
    let mut new = match below.block() {
        Block::VINE => below,
        _ if below.is_air() => Block::VINE.into(),
        _ => return None,
    };
    for side in Direction::HORIZONTAL_ORDER {
        if level.one_in(2) && clings(state, side) {
            new = new.with(Property::side(side), true);
        }
    }
    has_a_side(new).then_some((pos.down(), new))
}

/// Along its wall if that goes on, else round the corner, else now and then onto a ceiling.
fn sideways(level: &mut Level, pos: BlockPos, state: BlockState, way: Direction) -> Growth {
    let next = pos.offset(way);
    if is_crowded(level, pos) {
        return None;
    }
    if !level.block(next).is_air() {
        return has_wall(level, pos, way).then(|| (pos, state.with(Property::side(way), true)));
    }
    let mut walls =
        [way.clockwise(), way.counter_clockwise()].into_iter().filter(|&side| clings(state, side));
    if let Some(side) = walls.clone().find(|&side| has_wall(level, next, side)) {
        return Some((next, on_face(side)));
    }
    let turns = |&side: &Direction| {
        let corner = next.offset(side);
        level.block(corner).is_air() && has_wall(level, corner, way.opposite())
    };
    if let Some(side) = walls.find(turns) {
        return Some((next.offset(side), on_face(way.opposite())));
    }
    (level.one_in(20) && has_wall(level, next, Up)).then(|| (next, on_face(Up)))
}
