//! Whether a component has something to stand on or hang from.

use crate::state_table::{BOTTOM_CENTER, OVER_ARMS, OVER_POST, TOP_CENTER, TOP_RIM};
use crate::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Material, Property, Value};

/// What the outside of a block offers its neighbours. The default offers nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surface(pub(crate) u16);

impl Surface {
    /// A surface with one full face and nothing else.
    pub fn only(face: Direction) -> Self {
        Self(match face {
            Direction::Up => 1 << face as u8 | TOP_CENTER | TOP_RIM,
            Direction::Down => 1 << face as u8 | BOTTOM_CENTER | OVER_ARMS | OVER_POST,
            _ => 1 << face as u8,
        })
    }

    /// Whether a face is a full square.
    #[inline]
    pub fn is_face_full(self, face: Direction) -> bool {
        self.has(1 << face as u8)
    }

    /// Whether the rim of the top is there, which holds a gate or a rail.
    #[inline]
    pub fn has_top_rim(self) -> bool {
        self.has(TOP_RIM)
    }

    pub(crate) fn covers_wall_arm(self, side: Direction) -> bool {
        self.has(1 << (OVER_ARMS.trailing_zeros() + side as u32 - Direction::North as u32))
    }

    pub(crate) fn covers_wall_post(self) -> bool {
        self.has(OVER_POST)
    }

    #[inline]
    fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }
}

/// The surface of `state` at `pos`. Only a moving block's depends on more than its state.
#[inline]
pub fn surface(view: &impl BlockView, pos: BlockPos, state: BlockState) -> Surface {
    if state.kind() == Kind::MovingPiston { view.moving_surface(pos) } else { state.surface() }
}

/// The side on which the block that holds a component lies, if it needs one.
#[inline]
pub fn direction(state: BlockState) -> Option<Direction> {
    let behind = state.facing().map(Direction::opposite);
    match state.kind() {
        Kind::Wire | Kind::Repeater | Kind::Comparator | Kind::PressurePlate => {
            Some(Direction::Down)
        }
        Kind::Rail | Kind::Cake => Some(Direction::Down),
        Kind::Door if state.get(Property::Half) == Some(Value::Lower) => Some(Direction::Down),
        // A player must fix a hanging sign to a wall, but it stays when the wall has gone.
        Kind::Fixture if state.block().name().ends_with("_wall_hanging_sign") => None,
        Kind::Fixture if hangs(state) => Some(Direction::Up),
        Kind::Torch | Kind::TripwireHook | Kind::Fixture => behind.or(Some(Direction::Down)),
        Kind::Lever | Kind::Button => match state.get(Property::Face) {
            Some(Value::Floor) => Some(Direction::Down),
            Some(Value::Ceiling) => Some(Direction::Up),
            _ => behind,
        },
        Kind::Bell => match state.get(Property::Attachment) {
            Some(Value::Floor) => Some(Direction::Down),
            Some(Value::Ceiling) => Some(Direction::Up),
            _ => state.facing(),
        },
        _ => None,
    }
}

fn hangs(fixture: BlockState) -> bool {
    fixture.is(Property::Hanging)
        || matches!(fixture.block(), Block::SPORE_BLOSSOM | Block::HANGING_ROOTS)
        || is_hanging_sign(fixture.block())
}

fn is_hanging_sign(fixture: Block) -> bool {
    fixture.name().ends_with("_hanging_sign")
}

/// Whether `state` could stay at `pos`. True for a block that needs no support.
#[inline]
pub fn is_supported(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    let Some(side) = direction(state) else { return true };
    let holder = view.block(pos.offset(side));
    let surface = surface(view, pos.offset(side), holder);
    match state.kind() {
        Kind::Wire => surface.is_face_full(Direction::Up) || holder.kind() == Kind::Hopper,
        Kind::Repeater | Kind::Comparator | Kind::Rail => surface.has_top_rim(),
        Kind::PressurePlate => surface.has(TOP_RIM | TOP_CENTER),
        Kind::Torch if side == Direction::Down => surface.has(TOP_CENTER),
        Kind::Bell if side == Direction::Up => holds_by_its_middle(holder, surface, side),
        Kind::Fixture | Kind::Cake => holds_fixture(holder, surface, state.block(), side),
        _ => surface.is_face_full(side.opposite()),
    }
}

fn holds_fixture(holder: BlockState, surface: Surface, fixture: Block, side: Direction) -> bool {
    match fixture {
        Block::TORCH | Block::SOUL_TORCH | Block::COPPER_TORCH | Block::SPORE_BLOSSOM => {
            holds_by_its_middle(holder, surface, side)
        }
        _ if fixture.is_lantern() => holds_by_its_middle(holder, surface, side),
        _ if is_hanging_sign(fixture) => surface.has(BOTTOM_CENTER),
        Block::SNOW => match holder.block() {
            Block::ICE | Block::PACKED_ICE | Block::BARRIER => false,
            Block::HONEY_BLOCK => true,
            _ => holder.is_full_cube() || surface.is_face_full(Direction::Up),
        },
        _ if fixture.name().ends_with("_carpet") => !holder.is_air(),
        // The fixtures with a block entity are signs and banners.
        _ if fixture.has_block_entity() || fixture.material() == Material::Cake => {
            holder.block().material().is_solid()
        }
        _ => surface.is_face_full(side.opposite()),
    }
}

fn holds_by_its_middle(holder: BlockState, surface: Surface, side: Direction) -> bool {
    match side {
        Direction::Up => surface.has(BOTTOM_CENTER) && holder.kind() != Kind::FenceGate,
        _ => surface.has(TOP_CENTER),
    }
}
