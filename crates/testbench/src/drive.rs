//! How each block of an input is driven.

use redwire::blocks::{Kind, Property, Value, power, support, wire};
use redwire::{Action, Block, BlockPos, BlockState, BlockView, Direction, Power};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Lever,
    Button,
    /// Entities stand on it: this many for each unit of the value.
    Weight(u32),
    /// A redstone block for 1, and for 0 glass, which holds the same components and conducts no more.
    Source,
    /// A target, the only block that keeps any strength that it is given.
    Strength,
}

impl Drive {
    /// How the block is driven, or `None` if it cannot give the strengths that are asked for.
    pub fn of(state: BlockState, is_level: bool) -> Option<Self> {
        let own = match state.kind() {
            Kind::Lever => Some(Self::Lever),
            Kind::Button => Some(Self::Button),
            Kind::PressurePlate | Kind::Tripwire => Some(Self::Weight(1)),
            Kind::Rail if state.block() == Block::DETECTOR_RAIL => Some(Self::Weight(1)),
            _ => None,
        };
        match state.block() {
            _ if !is_level => own.or(Some(Self::Source)),
            Block::LIGHT_WEIGHTED_PRESSURE_PLATE => Some(Self::Weight(1)),
            Block::HEAVY_WEIGHTED_PRESSURE_PLATE => Some(Self::Weight(10)),
            _ => own.is_none().then_some(Self::Strength),
        }
    }

    /// Whether a source takes the block's place.
    pub fn replaces_block(self) -> bool {
        matches!(self, Self::Source | Self::Strength)
    }

    /// What changes the block to `value`, which is a bit or a strength.
    pub fn action(self, pos: BlockPos, value: u8) -> Action {
        let set = |state: BlockState| Action::SetBlock { pos, state };
        match self {
            Self::Lever | Self::Button => Action::Click { pos },
            Self::Weight(each) => Action::Occupy { pos, entities: each * u32::from(value) },
            Self::Source if value == 0 => set(Block::GLASS.into()),
            Self::Source => set(Block::REDSTONE_BLOCK.into()),
            Self::Strength => {
                set(Block::TARGET.default_state().with_number(Property::Power, value))
            }
        }
    }

    /// What puts the source in place, giving what the block there gave, and how it is then driven.
    pub fn install(self, view: &impl BlockView, pos: BlockPos) -> (Vec<Action>, Self) {
        let state = view.block(pos);
        let given = if power::is_source_in(view.game(), state) {
            power::output(view, pos, state)
        } else {
            Power::OFF
        };
        if self == Self::Strength {
            // A target that is new drops to 0, so the strength is a second write.
            return (vec![self.action(pos, 0), self.action(pos, given.0.min(15))], self);
        }
        match stand_in_lever(view, pos) {
            Some(lever) => {
                let state = lever.with(Property::Powered, given.is_on());
                (vec![Action::SetBlock { pos, state }], Self::Lever)
            }
            None => (vec![self.action(pos, given.0)], self),
        }
    }
}

/// A lever that would power just what a redstone block there does. A click costs the compiled
/// engine far less than replacing a block.
fn stand_in_lever(view: &impl BlockView, pos: BlockPos) -> Option<BlockState> {
    let is_passive = |pos| matches!(view.block(pos).kind(), Kind::Air | Kind::Inert);
    let cannot_tell = |side: Direction| {
        let (beside, neighbor) = (pos.offset(side), view.block(pos.offset(side)));
        match neighbor.kind() {
            _ if side == Direction::Up => neighbor.is_air(),
            Kind::Air | Kind::Inert | Kind::Lamp | Kind::CopperBulb | Kind::Repeater => true,
            Kind::Comparator => neighbor.facing().is_some_and(|input| input.axis() == side.axis()),
            // Wire points at a lever even when it is off, unless it runs that way in any case.
            Kind::Wire => {
                [side.clockwise(), side.counter_clockwise()]
                    .into_iter()
                    .all(|across| wire::link(view, beside, across) == wire::Link::None)
                    && wire::link(view, beside, side) != wire::Link::None
            }
            _ => false,
        }
    };
    // A lever powers its floor strongly and notifies around it.
    let floor = pos.down();
    let is_floor_alone = Direction::QUERY_ORDER
        .into_iter()
        .all(|side| is_passive(if side == Direction::Up { floor } else { floor.offset(side) }));
    let lever = Block::LEVER.default_state().with(Property::Face, Value::Floor);
    let fits = is_floor_alone && support::is_supported(view, pos, lever);
    (fits && Direction::QUERY_ORDER.into_iter().all(cannot_tell)).then_some(lever)
}
