//! Which updates each kind of block takes any notice of.
//!
//! Most updates go to air, to stone, or to a block whose handler for them is empty. This table lets
//! the dispatcher pass those by. A kind that has a behaviour hears everything unless it is named
//! here, and with the memo off it does so in any case, which is how random circuits check the lists.

use redwire_blocks::{Block, BlockState, Kind};

use crate::behaviour;

const NEIGHBOR_UPDATES: u8 = 1;
const SHAPE_UPDATES: u8 = 2;
const POWER_ONLY: u8 = 4;

/// By kind.
pub(crate) struct Hearing([u8; 256]);

impl Hearing {
    #[inline]
    pub fn new(takes_shortcuts: bool) -> &'static Self {
        static TABLES: [Hearing; 2] = [Hearing::table(false), Hearing::table(true)];
        &TABLES[usize::from(takes_shortcuts)]
    }

    #[inline(always)]
    pub fn neighbor_updates(&self, state: BlockState) -> bool {
        self.0[state.kind() as usize] & NEIGHBOR_UPDATES != 0
    }

    /// Whatever stands in water passes them on to that.
    #[inline(always)]
    pub fn shape_updates(&self, state: BlockState) -> bool {
        (self.0[state.kind() as usize] & SHAPE_UPDATES != 0) | state.is_submerged()
    }

    /// Whether a block of this kind hears no update, leaving aside any water that it stands in.
    pub fn is_deaf(&self, kind: Kind) -> bool {
        self.0[kind as usize] == 0
    }

    /// Whether a second neighbour update does nothing, if wire has meanwhile only gone from one
    /// level above 0 to another. A plain rail also asks where the update comes from.
    #[inline(always)]
    pub fn asks_only_whether_powered(&self, state: BlockState) -> bool {
        self.0[state.kind() as usize] & POWER_ONLY != 0 && state.block() != Block::RAIL
    }

    const fn table(takes_shortcuts: bool) -> Self {
        let (mut table, mut id) = ([0; 256], 0);
        while let Some(block) = Block::from_id(id) {
            table[block.kind() as usize] = of(block.kind(), takes_shortcuts);
            id += 1;
        }
        table[Kind::Waterlogged as usize] = of(Kind::Waterlogged, takes_shortcuts);
        Self(table)
    }
}

const fn of(kind: Kind, takes_shortcuts: bool) -> u8 {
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
