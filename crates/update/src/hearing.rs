//! Which updates each block takes any notice of.
//!
//! Most updates go to air, to stone, or to a block whose handler for them is empty. These tables let
//! the dispatcher pass those by. A kind that has a behaviour hears everything unless it is named
//! here, and with the memo off it does so in any case, which is how random circuits check the lists.

use std::sync::LazyLock;

use redwire_blocks::{Block, BlockState, Direction, Kind, support};

use crate::behaviour;

const NEIGHBOR_UPDATES: u8 = 1;
const SHAPE_UPDATES: u8 = 2;
const POWER_ONLY: u8 = 4;

const ALL_PLACES: u8 = 0b11_1111;
/// Beside the places of neighbour updates.
const ASKS_ONLY_WHETHER_POWERED: u8 = 0b100_0000;

/// A sender goes through its six sides in order. By state, this has a bit for each *place* in that
/// order at which a block hears it.
type Places = [u8; 1 << 16];

pub(crate) struct Hearing {
    neighbor_updates: Places,
    shape_updates: Places,
}

impl Hearing {
    #[inline]
    pub fn new(takes_shortcuts: bool) -> &'static Self {
        static TABLES: [LazyLock<Box<Hearing>>; 2] =
            [LazyLock::new(|| Hearing::tables(false)), LazyLock::new(|| Hearing::tables(true))];
        &TABLES[usize::from(takes_shortcuts)]
    }

    /// Its places in [`Direction::NOTIFY_ORDER`], in the low six bits.
    #[inline(always)]
    pub fn places_for_neighbor_updates(&self, state: BlockState) -> u8 {
        self.neighbor_updates[usize::from(state.id())]
    }

    /// Its places in [`Direction::SHAPE_ORDER`].
    #[inline(always)]
    pub fn places_for_shape_updates(&self, state: BlockState) -> u8 {
        self.shape_updates[usize::from(state.id())]
    }

    #[inline(always)]
    pub fn neighbor_updates(&self, state: BlockState) -> bool {
        self.places_for_neighbor_updates(state) != 0
    }

    /// Whether it hears them from any side.
    #[inline(always)]
    pub fn shape_updates(&self, state: BlockState) -> bool {
        self.places_for_shape_updates(state) != 0
    }

    /// Whether it hears of a change of the block on that side.
    #[inline(always)]
    pub fn shape_update_from(&self, state: BlockState, side: Direction) -> bool {
        let place = Direction::SHAPE_ORDER.iter().position(|&way| way == side.opposite());
        place.is_some_and(|place| self.places_for_shape_updates(state) >> place & 1 != 0)
    }

    /// Whether a second neighbour update does nothing, if wire has meanwhile only gone from one
    /// level above 0 to another.
    #[inline(always)]
    pub fn asks_only_whether_powered(&self, state: BlockState) -> bool {
        self.places_for_neighbor_updates(state) & ASKS_ONLY_WHETHER_POWERED != 0
    }

    /// Whether a block of this kind hears no update, leaving aside any water that it stands in.
    pub fn is_deaf(kind: Kind) -> bool {
        of(kind, true) == 0
    }

    fn tables(takes_shortcuts: bool) -> Box<Self> {
        let mut tables =
            Box::new(Self { neighbor_updates: [0; 1 << 16], shape_updates: [0; 1 << 16] });
        for state in (0..).map_while(BlockState::from_id) {
            let (id, heard) = (usize::from(state.id()), of(state.kind(), takes_shortcuts));
            let only_if = |holds: bool, bits| if holds { bits } else { 0 };
            // A plain rail also asks where the update comes from.
            let is_power_only = heard & POWER_ONLY != 0 && state.block() != Block::RAIL;
            tables.neighbor_updates[id] = only_if(heard & NEIGHBOR_UPDATES != 0, ALL_PLACES)
                | only_if(is_power_only, ASKS_ONLY_WHETHER_POWERED);
            tables.shape_updates[id] = match heard & SHAPE_UPDATES {
                // Whatever stands in water passes them on to that.
                _ if state.is_submerged() => ALL_PLACES,
                0 => 0,
                _ if !takes_shortcuts => ALL_PLACES,
                _ => places_watched(state),
            };
        }
        tables
    }
}

fn of(kind: Kind, takes_shortcuts: bool) -> u8 {
    use Kind::*;
    match kind {
        _ if behaviour::for_kind(kind).is_none() => 0,
        _ if !takes_shortcuts => NEIGHBOR_UPDATES | SHAPE_UPDATES,
        MovingPiston | Target | Barrel | ShulkerBox | Furnace | Jukebox | Lectern => 0,
        BrewingStand | Composter | RedstoneOre | ChiseledBookshelf | DecoratedPot => 0,
        GolemStatue => 0,
        Observer | Lever | Button | PressurePlate | Chest | Falling | Leaves => SHAPE_UPDATES,
        Fence | Pane | Wall | Stairs | Fixture | Waterlogged | Scaffolding => SHAPE_UPDATES,
        Piston | Hopper | Dispenser | Crafter | Lamp | Rail => NEIGHBOR_UPDATES | POWER_ONLY,
        Repeater | Torch | NoteBlock => NEIGHBOR_UPDATES | POWER_ONLY | SHAPE_UPDATES,
        _ => NEIGHBOR_UPDATES | SHAPE_UPDATES,
    }
}

/// The places at which a block that hears shape updates does so. No update turns one of these blocks
/// without replacing it.
fn places_watched(state: BlockState) -> u8 {
    use Kind::*;
    let places = |watches: &dyn Fn(Direction) -> bool| {
        let order = Direction::SHAPE_ORDER.into_iter();
        order.rfold(0, |places, way| places << 1 | u8::from(watches(way.opposite())))
    };
    match state.kind() {
        Observer => places(&|side| state.facing() == Some(side)),
        PistonHead => places(&|side| state.facing() == Some(side.opposite())),
        Torch | Lever | Button | PressurePlate | Comparator => {
            let support = support::direction(state);
            places(&|side| support == Some(side))
        }
        Repeater => places(&|side| state.facing().map(Direction::axis) != Some(side.axis())),
        NoteBlock => places(&|side| !side.is_horizontal()),
        _ => ALL_PLACES,
    }
}
