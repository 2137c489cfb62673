//! Redstone wire: its shape, and the power that it gives and receives.

use crate::power::{self, Wires};
use crate::{Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Power, Rule, support};

/// How wire leaves its block on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// It climbs the adjacent block.
    Up,
    /// It runs to the edge.
    Side,
    /// It does not reach the edge.
    None,
}

// Wire is read and written more than all other blocks together, so its state ids are taken apart
// with constants: they count through east, north, power, south and west, with west fastest.
const FIRST_STATE: u16 = Block::REDSTONE_WIRE.row().layout.first_state;
const POWER_STRIDE: u16 = 9;

#[inline]
const fn stride(side: Direction) -> u16 {
    match side {
        Direction::East => 432,
        Direction::North => 144,
        Direction::South => 3,
        _ => 1,
    }
}

/// The link that a wire state stores for a side: none for up, down or another block.
#[inline]
pub fn stored_link(wire: BlockState, side: Direction) -> Link {
    if wire.kind() != Kind::Wire || !side.is_horizontal() {
        return Link::None;
    }
    [Link::Up, Link::Side, Link::None][usize::from((wire.0 - FIRST_STATE) / stride(side) % 3)]
}

#[inline]
fn with_link(wire: BlockState, side: Direction, link: Link) -> BlockState {
    BlockState(wire.0 - stored_link(wire, side) as u16 * stride(side) + link as u16 * stride(side))
}

/// The wire with another strength, capped at 15.
///
/// # Panics
/// If the state is not wire.
#[inline]
pub fn with_power(wire: BlockState, power: Power) -> BlockState {
    assert!(wire.kind() == Kind::Wire, "only wire has links and a strength");
    let [old, new] = [wire.level(), power.min(Power::FULL)].map(|power| u16::from(power.0));
    BlockState(wire.0 - old * POWER_STRIDE + new * POWER_STRIDE)
}

/// Whether the wire reaches no edge.
#[inline]
pub fn is_dot(wire: BlockState) -> bool {
    Direction::HORIZONTAL_ORDER.iter().all(|&side| stored_link(wire, side) == Link::None)
}

/// Whether the wire reaches every edge.
#[inline]
pub fn is_cross(wire: BlockState) -> bool {
    Direction::HORIZONTAL_ORDER.iter().all(|&side| stored_link(wire, side) != Link::None)
}

/// The link that the surroundings of `pos` call for on one side.
pub fn link(view: &impl BlockView, pos: BlockPos, side: Direction) -> Link {
    let beside = pos.offset(side);
    let neighbor = view.block(beside);
    if neighbor.kind() == Kind::Wire {
        return Link::Side;
    }
    let is_wire = |pos| view.block(pos).kind() == Kind::Wire;
    let can_be_climbed = could_lie_on(view, beside, neighbor)
        || (neighbor.kind() == Kind::Trapdoor && view.game().has(Rule::WireClimbsTrapdoors));
    if can_be_climbed && is_wire(beside.up()) && !view.block(pos.up()).conducts() {
        let surface = support::surface(view, beside, neighbor);
        if surface.is_face_full(side.opposite()) { Link::Up } else { Link::Side }
    } else if attracts(view.game(), neighbor, side)
        || (!neighbor.conducts() && is_wire(beside.down()))
    {
        Link::Side
    } else {
        Link::None
    }
}

/// Whether the block `floor` at `pos` would hold wire on top of it.
#[inline]
pub fn could_lie_on(view: &impl BlockView, pos: BlockPos, floor: BlockState) -> bool {
    support::surface(view, pos, floor).is_face_full(Direction::Up) || floor.kind() == Kind::Hopper
}

#[inline]
fn attracts(game: Game, neighbor: BlockState, side: Direction) -> bool {
    match neighbor.kind() {
        Kind::Repeater => neighbor.facing().is_some_and(|facing| facing.axis() == side.axis()),
        Kind::Observer => neighbor.facing() == Some(side),
        _ => power::is_source_in(game, neighbor),
    }
}

/// The wire state that fits the surroundings: one link makes a line, and none a cross or a dot.
pub fn shape(view: &impl BlockView, pos: BlockPos, power: Power, allow_dot: bool) -> BlockState {
    let links = Direction::HORIZONTAL_ORDER.map(|side| link(view, pos, side));
    let stays_a_dot = allow_dot && links == [Link::None; 4];
    let mut wire = with_power(Block::REDSTONE_WIRE.default_state(), power);
    for (index, side) in Direction::HORIZONTAL_ORDER.into_iter().enumerate() {
        let nothing_across = [links[(index + 1) % 4], links[(index + 3) % 4]] == [Link::None; 2];
        let runs_on = links[index] == Link::None && nothing_across && !stays_a_dot;
        wire = with_link(wire, side, if runs_on { Link::Side } else { links[index] });
    }
    wire
}

/// The shape that the wire should have now. It stays a dot only if it is one.
pub fn fresh_shape(view: &impl BlockView, pos: BlockPos, wire: BlockState) -> BlockState {
    shape(view, pos, wire.level(), is_dot(wire))
}

/// The state that a wire wants after the block on one side has changed.
pub fn after_shape_update(
    view: &impl BlockView,
    pos: BlockPos,
    wire: BlockState,
    side: Direction,
) -> BlockState {
    match side {
        _ if wire.kind() != Kind::Wire => wire,
        Direction::Down => wire,
        Direction::Up => fresh_shape(view, pos, wire),
        _ => {
            let link = link(view, pos, side);
            if (link == Link::None) == (stored_link(wire, side) == Link::None) && !is_cross(wire) {
                with_link(wire, side, link)
            } else {
                shape(view, pos, wire.level(), false)
            }
        }
    }
}

/// Whether the wire at `pos` powers the block on that side. It goes by the shape that the wire
/// should have, not the one that it stores.
pub fn powers(view: &impl BlockView, pos: BlockPos, wire: BlockState, side: Direction) -> bool {
    match side {
        Direction::Up => false,
        Direction::Down => true,
        _ => {
            // As `fresh_shape` would have it, but looking no further than it must.
            let links = |side| link(view, pos, side) != Link::None;
            links(side)
                || (!links(side.clockwise())
                    && !links(side.counter_clockwise())
                    && (!is_dot(wire) || links(side.opposite())))
        }
    }
}

/// Calls `visit` with each wire that the wire at `pos` takes power from.
#[inline]
pub fn for_each_feeding_wire(
    view: &impl BlockView,
    pos: BlockPos,
    neighbors: [BlockState; 6],
    mut visit: impl FnMut(BlockPos, BlockState),
) {
    let covered = neighbors[Direction::Up as usize].conducts();
    for &side in &Direction::HORIZONTAL_ORDER {
        let (beside, neighbor) = (pos.offset(side), neighbors[side as usize]);
        if neighbor.kind() == Kind::Wire {
            visit(beside, neighbor);
        }
        let step = match (neighbor.conducts(), covered) {
            (true, true) => continue,
            (true, false) => beside.up(),
            (false, _) => beside.down(),
        };
        let state = view.block(step);
        if state.kind() == Kind::Wire {
            visit(step, state);
        }
    }
}

/// The strength that a wire at `pos` should have.
pub fn received_power(view: &impl BlockView, pos: BlockPos) -> Power {
    with_power_from_wires(view, pos, power_from_sources(view, pos))
}

/// What a wire at `pos` gets from anything but wire.
pub fn power_from_sources(view: &impl BlockView, pos: BlockPos) -> Power {
    power::weak_received_from(view, pos, view.neighbors(pos), Wires::AreSilent)
}

/// The stronger of `power` and what a wire at `pos` gets from other wires.
pub fn with_power_from_wires(view: &impl BlockView, pos: BlockPos, mut power: Power) -> Power {
    if power < Power::FULL {
        for_each_feeding_wire(view, pos, view.neighbors(pos), |_, wire| {
            power = power.max(wire.level().less(1));
        });
    }
    power
}
