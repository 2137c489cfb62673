//! Doors, trapdoors, fence gates, note blocks, heads and hoppers: blocks that follow power at once.

use redwire_blocks::{
    BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule, Value, support,
};
use redwire_update::cooperation::instrument_at;
use redwire_world::World;

/// The side on which a door has its other half.
pub(super) fn other_half(state: BlockState) -> Option<Direction> {
    match state.get(Property::Half).filter(|_| state.kind() == Kind::Door)? {
        Value::Lower => Some(Direction::Up),
        _ => Some(Direction::Down),
    }
}

/// Whether the block can follow power with no neighbour changing shape or falling, and no shape
/// update changing it in turn.
pub(super) fn moves_nothing(world: &World, pos: BlockPos, state: BlockState) -> bool {
    let never_changes = |pos| matches!(world.get(pos).kind(), Kind::Air | Kind::Inert);
    match state.kind() {
        Kind::Hopper | Kind::Head => true,
        Kind::NoteBlock => {
            let hears_from_above = world.game().has(Rule::HeadsTuneNoteBlocks);
            (never_changes(pos.down()) && (!hears_from_above || never_changes(pos.up())))
                || state.get(Property::Instrument) == Some(instrument_at(world, pos))
        }
        Kind::Door => {
            other_half(state).map(|side| (side, pos.offset(side))).is_some_and(|(side, half)| {
                let as_lower = |door: BlockState| door.with(Property::Half, Value::Lower);
                let other = world.get(half);
                other_half(other) == Some(side.opposite())
                    && as_lower(other) == as_lower(state)
                    && stands_free(world, pos)
                    && stands_free(world, half)
            })
        }
        _ => {
            stands_free(world, pos)
                && !state.is(Property::InWall)
                && !state.is(Property::Waterlogged)
        }
    }
}

/// Whether the block at `pos` still moves nothing, and shows the power that it has.
pub(crate) fn is_in_step(world: &World, pos: BlockPos, has_power: bool) -> bool {
    let state = world.get(pos);
    let shows_power = match state.kind() {
        Kind::Hopper => !state.is(Property::Enabled),
        _ => state.is(Property::Powered),
    };
    shows_power == has_power && moves_nothing(world, pos, state)
}

/// Whether nothing hangs from the block or joins it, but for a door's other half.
fn stands_free(world: &World, pos: BlockPos) -> bool {
    let half = other_half(world.get(pos));
    Direction::QUERY_ORDER.into_iter().zip(world.neighbors(pos)).all(|(side, neighbor)| {
        Some(side) == half
            || (support::direction(neighbor) != Some(side.opposite())
                && !matches!(neighbor.kind(), Kind::Fence | Kind::Wall | Kind::Pane))
    })
}
