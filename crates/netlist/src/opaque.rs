//! The blocks that a netlist does not describe, sorted by the worst that each can do to a circuit.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule, Value, power, support,
};
use redwire_update::cooperation::{ignores_updates, instrument_at};
use redwire_world::World;

/// What an opaque node can do. Its drivers are traced, but it may also act for other reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opaque {
    /// Gives a level that something outside the circuit decides: a pressure plate, tripwire,
    /// daylight detector, lectern, trapped chest or detector rail.
    Sensor,
    /// Follows power and changes only itself: a note block, bell, head or rail, or a door, trapdoor
    /// or fence gate that holds nothing.
    Indicator,
    /// An update could change it, and nothing else: leaves, a fence of the wrong shape, a loose sign.
    Scenery,
    /// Moves or changes items, and so what comparators read: a hopper, dropper, crafter, furnace,
    /// brewing stand, composter, jukebox or shelf.
    Carrier,
    /// Can move, make or break blocks, and so change the netlist itself: a piston, a dispenser, TNT,
    /// a trapdoor that holds wire, water that could flow, sand that could fall.
    Mover,
}

impl Opaque {
    pub(crate) fn of(world: &World, pos: BlockPos, state: BlockState) -> Option<Self> {
        use Kind::*;
        let unless_mover = |holds, opaque| Some(if holds { opaque } else { Self::Mover });
        match state.kind() {
            _ if state.is_submerged() && !ignores_updates(world, pos, state) => Some(Self::Mover),
            // Only a projectile or lightning makes a source of these.
            Target | LightningRod if !state.level().is_on() => (state.kind() == LightningRod
                && !ignores_updates(world, pos, state))
            .then_some(Self::Scenery),
            Dispenser => unless_mover(state.block() == Block::DROPPER, Self::Carrier),
            Hopper | Crafter | Furnace | BrewingStand | Composter | Jukebox | Shelf => {
                Some(Self::Carrier)
            }
            _ if power::is_source(state) => Some(Self::Sensor),
            _ if ignores_updates(world, pos, state) => None,
            Tripwire => Some(Self::Sensor),
            Head | Bell | Rail => Some(Self::Indicator),
            NoteBlock if moves_nothing(world, pos, state) => Some(Self::Indicator),
            Door | Trapdoor | FenceGate => {
                unless_mover(moves_nothing(world, pos, state), Self::Indicator)
            }
            NoteBlock | Fence | Pane | Leaves | SnowyGround | MushroomBlock | Chest | Campfire => {
                Some(Self::Scenery)
            }
            // A change of shape leaves the top and the bottom as they are.
            Stairs => {
                let holds = |side| hangs_from(world.get(pos.offset(side)), side);
                unless_mover(!Direction::HORIZONTAL_ORDER.into_iter().any(holds), Self::Scenery)
            }
            Wall | Fixture | Cake | Bed => {
                let mut around = Direction::QUERY_ORDER.into_iter().zip(world.neighbors(pos));
                let is_needed = around.any(|(side, neighbor)| {
                    hangs_from(neighbor, side)
                        || neighbor.kind().is_living()
                        || neighbor.is_submerged()
                });
                unless_mover(!is_needed, Self::Scenery)
            }
            _ => Some(Self::Mover),
        }
    }
}

/// The side on which a door has its other half.
#[inline]
pub fn other_half(state: BlockState) -> Option<Direction> {
    match state.get(Property::Half).filter(|_| state.kind() == Kind::Door)? {
        Value::Lower => Some(Direction::Up),
        _ => Some(Direction::Down),
    }
}

/// Whether the block can follow power with no neighbour changing shape or falling, and no shape
/// update changing it in turn.
pub fn moves_nothing(world: &World, pos: BlockPos, state: BlockState) -> bool {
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

/// Whether nothing hangs from the block or joins it, but for a door's other half.
fn stands_free(world: &World, pos: BlockPos) -> bool {
    let half = other_half(world.get(pos));
    Direction::QUERY_ORDER.into_iter().zip(world.neighbors(pos)).all(|(side, neighbor)| {
        let joins = matches!(neighbor.kind(), Kind::Fence | Kind::Wall | Kind::Pane);
        // The high end of a slope rests on the block beside it.
        let may_lean = side.is_horizontal() && neighbor.kind() == Kind::Rail;
        Some(side) == half || !(hangs_from(neighbor, side) || joins || may_lean)
    })
}

/// Whether `neighbor` is held by the block on whose `side` it lies.
fn hangs_from(neighbor: BlockState, side: Direction) -> bool {
    support::direction(neighbor) == Some(side.opposite())
}
