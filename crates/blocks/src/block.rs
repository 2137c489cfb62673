//! Types of block.

use std::fmt;
use std::sync::LazyLock;

use crate::generated::blocks::{BLOCKS, OLDEST_BLOCKS, RENAMINGS};
use crate::generated::mining::BLOCK_ITEMS;
use crate::layout::Layout;
use crate::names::{self, Names};
use crate::{BlockState, Game, Item, Kind, Material, Property, Value};

/// A type of block, such as `Block::REPEATER`. It displays as its namespaced name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(pub(crate) u16);

pub(crate) struct BlockRow {
    name: &'static str,
    since: Game,
    kind: Kind,
    material: Material,
    has_block_entity: bool,
    default_state: u16,
    pub layout: Layout,
}

impl BlockRow {
    pub const fn new(
        name: &'static str,
        since: Game,
        kind: Kind,
        material: Material,
        has_block_entity: bool,
        default_state: u16,
        layout: Layout,
    ) -> Self {
        Self { name, since, kind, material, has_block_entity, default_state, layout }
    }
}

impl Block {
    /// Every block of 1.18.2, in the order of that version's ids.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..OLDEST_BLOCKS).map(Self)
    }

    /// Every block of a version, in the order of their ids, which count from 0 without a gap.
    pub fn all_in(game: Game) -> impl ExactSizeIterator<Item = Self> {
        (0..BLOCKS.partition_point(|row| row.since <= game) as u16).map(Self)
    }

    /// The block that has this name in any version, with or without `minecraft:`.
    pub fn from_name(name: &str) -> Option<Self> {
        static NAMES: LazyLock<Names> =
            LazyLock::new(|| Names::new(BLOCKS.iter().map(|row| row.name), RENAMINGS));
        NAMES.id(name).map(Self)
    }

    /// The block with this [id](Self::id).
    pub const fn from_id(id: u16) -> Option<Self> {
        if (id as usize) < BLOCKS.len() { Some(Self(id)) } else { None }
    }

    /// Its id in 1.18.2. Later blocks follow those, in an order that is not the game's.
    #[inline]
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The name without its namespace. A block that was renamed has the name that it had in 1.18.2.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The name that a version gives it, without its namespace.
    pub fn name_in(self, game: Game) -> &'static str {
        names::name_in(game, self.0, RENAMINGS).unwrap_or(self.name())
    }

    /// The first release that has it, if only as an experiment.
    #[inline]
    pub const fn since(self) -> Game {
        self.row().since
    }

    /// The family whose behaviour it shares.
    #[inline]
    pub const fn kind(self) -> Kind {
        self.row().kind
    }

    /// What it is made of.
    #[inline]
    pub fn material(self) -> Material {
        self.row().material
    }

    /// Whether it keeps data beside its state.
    #[inline]
    pub fn has_block_entity(self) -> bool {
        self.row().has_block_entity
    }

    /// The state with every property at its default.
    #[inline]
    pub const fn default_state(self) -> BlockState {
        BlockState(self.row().default_state)
    }

    /// Every state, in the order of their ids. A block of 1.18.2 gives those that it had then.
    pub fn states(self) -> impl ExactSizeIterator<Item = BlockState> {
        self.row().layout.states()
    }

    /// Each property of those states with the values that it can take, sorted by name.
    pub fn properties(self) -> &'static [(Property, &'static [Value])] {
        self.row().layout.properties
    }

    /// The item that places it, or the plant that it is part of: a torch for a wall torch, seeds
    /// for wheat, kelp for a kelp plant.
    pub fn item(self) -> Option<Item> {
        Some(Item(BLOCK_ITEMS[usize::from(self.0)])).filter(|&item| item != Item::AIR)
    }

    /// How many item slots it has, if it is a container. Half a double chest has 27.
    #[inline]
    pub fn slots(self) -> Option<u8> {
        match self.kind() {
            Kind::Chest | Kind::Barrel | Kind::ShulkerBox => Some(27),
            Kind::Dispenser | Kind::Crafter => Some(9),
            Kind::ChiseledBookshelf => Some(6),
            Kind::Hopper | Kind::BrewingStand => Some(5),
            Kind::Furnace | Kind::Shelf => Some(3),
            Kind::DecoratedPot => Some(1),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn row(self) -> &'static BlockRow {
        &BLOCKS[self.0 as usize]
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minecraft:{}", self.name())
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
