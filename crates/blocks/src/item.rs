//! Types of item.

use std::fmt;
use std::sync::LazyLock;

use crate::generated::items::{ITEMS, OLDEST_ITEMS, RENAMINGS};
use crate::generated::mining::ITEM_BLOCKS;
use crate::names::{self, Names};
use crate::{Block, Game};

/// A type of item, such as `Item::REDSTONE`. It displays as its namespaced name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(pub(crate) u16);

impl Item {
    /// Every item of 1.18.2, in the order of that version's ids.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..OLDEST_ITEMS).map(Self)
    }

    /// Every item of a version, in the order of their ids, which count from 0 without a gap.
    pub fn all_in(game: Game) -> impl ExactSizeIterator<Item = Self> {
        (0..ITEMS.partition_point(|row| row.2 <= game) as u16).map(Self)
    }

    /// The item that has this name in any version, with or without `minecraft:`.
    pub fn from_name(name: &str) -> Option<Self> {
        static NAMES: LazyLock<Names> =
            LazyLock::new(|| Names::new(ITEMS.iter().map(|row| row.0), RENAMINGS));
        NAMES.id(name).map(Self)
    }

    /// Its id in 1.18.2. Later items follow those, in an order that is not the game's.
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The name without its namespace. An item of 1.18.2 has the name that it had then.
    pub fn name(self) -> &'static str {
        ITEMS[usize::from(self.0)].0
    }

    /// The name that a version gives it, without its namespace.
    pub fn name_in(self, game: Game) -> &'static str {
        names::name_in(game, self.0, RENAMINGS).unwrap_or(self.name())
    }

    /// The first release that has it, if only as an experiment.
    pub fn since(self) -> Game {
        ITEMS[usize::from(self.0)].2
    }

    /// The block that it places, on a floor if there is a choice.
    pub fn block(self) -> Option<Block> {
        Some(Block(ITEM_BLOCKS[usize::from(self.0)])).filter(|&block| block != Block::AIR)
    }

    /// How many fill a slot: 1, 16 or 64.
    #[inline]
    pub fn stack_size(self) -> u8 {
        ITEMS[usize::from(self.0)].1
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minecraft:{}", self.name())
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
