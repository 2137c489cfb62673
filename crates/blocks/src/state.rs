//! Block states.

use crate::generated::blocks::OLDEST_STATES;
use crate::generated::layouts::STATE_COUNT;
use crate::layout::{self, Layout};
use crate::state_table::{self, STATES, StateRow};
use crate::support::Surface;
use crate::{Block, Direction, Game, Kind, Power, Property, StateError, Value};

/// A block with a value for each of its properties.
///
/// The states of 1.18.2 are numbered as that version numbers them, and later ones follow. Where a
/// block has gained a property since, such as `waterlogged` for leaves, its old states stand for the
/// default and leave the property out; [`in_game`](Self::in_game) shows it.
///
/// It parses from and displays as the game's text: `minecraft:lever[face=floor,powered=true]`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockState(pub(crate) u16);

impl BlockState {
    /// Plain air, which is also the default.
    pub const AIR: Self = Self(0);

    /// Every state of 1.18.2, in the order of that version's ids.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..OLDEST_STATES).map(Self)
    }

    /// Every state of a version, in the order of their ids.
    pub fn all_in(game: Game) -> impl Iterator<Item = Self> {
        (0..STATE_COUNT as u16).map(Self).filter(move |state| state.since() <= game)
    }

    /// The first release that has it, if only as an experiment.
    pub fn since(self) -> Game {
        if self.0 < OLDEST_STATES {
            return Game::default();
        }
        let gains = layout::gains(self.block()).filter(|gain| gain.is_in(self));
        gains.map(|gain| gain.since).fold(self.block().since(), Game::max)
    }

    /// The state with this [id](Self::id).
    #[inline]
    pub fn from_id(id: u16) -> Option<Self> {
        (usize::from(id) < STATE_COUNT).then_some(Self(id))
    }

    /// Its id in 1.18.2. Later states follow those, in an order that is not the game's.
    #[inline]
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The type of block.
    #[inline]
    pub fn block(self) -> Block {
        self.row().block
    }

    /// The family whose behaviour it shares.
    #[inline]
    pub fn kind(self) -> Kind {
        self.row().kind
    }

    /// Whether it is air, cave air or void air.
    #[inline]
    pub fn is_air(self) -> bool {
        self.kind() == Kind::Air
    }

    /// The value of a property, if the block has it.
    #[inline]
    pub fn get(self, property: Property) -> Option<Value> {
        self.layout().value(self, property)
    }

    /// Whether the block has the property and it is `true`.
    #[inline(always)]
    pub fn is(self, property: Property) -> bool {
        match property {
            Property::Extended => self.row().traits & state_table::EXTENDED != 0,
            Property::Enabled => self.row().traits & state_table::ENABLED != 0,
            _ => self.get(property) == Some(Value::True),
        }
    }

    /// The value of a numeric property, if the block has it.
    #[inline]
    pub fn number(self, property: Property) -> Option<u8> {
        self.get(property)?.number()
    }

    /// The `facing` property, if the block has it.
    #[inline]
    pub fn facing(self) -> Option<Direction> {
        self.row().facing
    }

    /// The level that the state shows: its `power`, or else 15 if it is powered or is a lit redstone
    /// torch or lamp, or else 0. A copper bulb shows whether it is lit.
    #[inline]
    pub fn level(self) -> Power {
        Power(self.row().level)
    }

    /// Each property with its value, sorted by name.
    pub fn properties(self) -> impl Iterator<Item = (Property, Value)> {
        self.layout().properties.iter().filter_map(move |&(name, _)| Some((name, self.get(name)?)))
    }

    /// The state with one property changed.
    pub fn try_with(self, property: Property, value: Value) -> Result<Self, StateError> {
        match self.layout().changed(self, property, value) {
            Some(state) => Ok(state),
            None => layout::crossed(self, property, value)
                .ok_or_else(|| StateError::refusing(self.block(), property, value.name())),
        }
    }

    /// The state with one property changed, for properties and values that the program fixes.
    ///
    /// # Panics
    /// If the block has no such property or value. Use [`try_with`](Self::try_with) on input.
    #[track_caller]
    pub fn with(self, property: Property, value: impl Into<Value>) -> Self {
        match self.try_with(property, value.into()) {
            Ok(state) => state,
            Err(error) => panic!("{error}"),
        }
    }

    /// [`with`](Self::with) for a numeric property.
    ///
    /// # Panics
    /// If the block has no such property, or the number is outside its range.
    #[track_caller]
    pub fn with_number(self, property: Property, number: u8) -> Self {
        self.with(property, Value::from_number(number).expect("no property counts past 25"))
    }

    /// Whether strong power that enters it comes out on every side.
    #[inline]
    pub fn conducts(self) -> bool {
        self.has(state_table::CONDUCTS)
    }

    /// Whether entities collide with it as with a whole cube.
    #[inline]
    pub fn is_full_cube(self) -> bool {
        self.has(state_table::FULL_CUBE)
    }

    /// Whether a face is a full square, which holds wall torches, levers and buttons.
    #[inline]
    pub fn is_face_full(self, face: Direction) -> bool {
        self.has(1 << face as u8)
    }

    /// Whether the middle of its top is there, which holds a floor torch.
    #[inline]
    pub fn has_top_center(self) -> bool {
        self.has(state_table::TOP_CENTER)
    }

    /// Whether the rim of its top is there, which holds a gate or a rail.
    #[inline]
    pub fn has_top_rim(self) -> bool {
        self.has(state_table::TOP_RIM)
    }

    /// Whether the middle of its underside is there, which holds something hanging.
    #[inline]
    pub fn has_bottom_center(self) -> bool {
        self.has(state_table::BOTTOM_CENTER)
    }

    /// Whether wire can lie on it.
    #[inline]
    pub fn holds_wire(self) -> bool {
        self.is_face_full(Direction::Up) || self.kind() == Kind::Hopper
    }

    /// What its outside offers its neighbours.
    #[inline]
    pub fn surface(self) -> Surface {
        Surface(self.row().support)
    }

    /// Its bits among those that `state_table` names.
    #[inline]
    pub(crate) fn traits(self) -> u8 {
        self.row().traits
    }

    /// Whether it stands in a source of water: it is waterlogged, or is kelp, seagrass or bubbles.
    #[inline]
    pub fn is_submerged(self) -> bool {
        self.row().traits & state_table::SUBMERGED != 0
    }

    #[inline]
    pub(crate) fn layout(self) -> &'static Layout {
        let row = self.row();
        if row.traits & state_table::APPENDED == 0 {
            return &row.block.row().layout;
        }
        layout::appended(row.block).expect("the table marks only states that were appended")
    }

    #[inline]
    fn has(self, support: u16) -> bool {
        self.row().support & support != 0
    }

    #[inline]
    fn row(self) -> &'static StateRow {
        &STATES[usize::from(self.0)]
    }
}

impl From<Block> for BlockState {
    #[inline]
    fn from(block: Block) -> Self {
        block.default_state()
    }
}
