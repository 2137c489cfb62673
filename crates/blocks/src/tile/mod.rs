//! Tiles: the numbered blocks of Java Edition up to 1.12 and of the Legacy Console Edition.
//!
//! A tile and four bits of metadata give a state, except for what the old game worked out from the
//! neighbours whenever it needed it. [`completed`] adds that.
//!
//! ```
//! use redwire_blocks::tile::Tile;
//!
//! let tile = Tile::from_id(94).ok_or("no such tile")?;
//! assert_eq!(tile.console_name(), Some("diode_on"));
//! let repeater = tile.state(7);
//! assert_eq!(repeater, "repeater[delay=2,facing=east,powered=true]".parse()?);
//! assert_eq!(Tile::of(repeater)?, (tile, 7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod completion;
mod item;
mod looks;
mod numbering;
#[cfg(test)]
mod tests;

use std::fmt;

pub use completion::completed;
pub use item::NumericItem;
pub use looks::{RenderShape, SoundType};
pub use numbering::NoNumericId;

use crate::generated::tiles::TILES;
use crate::{Block, BlockState, Material};

/// A numbered block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

pub(crate) struct TileRow {
    pub id: u16,
    pub name: &'static str,
    pub console_name: Option<&'static str>,
    pub destroy_time: f32,
    pub light: u8,
    pub sound: SoundType,
    pub shape: RenderShape,
    /// The state that stands for the whole tile.
    pub usual: u16,
    /// A bit for each value of the metadata that the game saves.
    pub written: u16,
    pub states: [u16; 16],
}

impl Tile {
    /// Every tile, in the order of their ids.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..TILES.len() as u8).map(Self)
    }

    /// The tile with this id. Id 95 is stained glass, not the locked chest that it once was.
    pub fn from_id(id: u16) -> Option<Self> {
        TILES.binary_search_by_key(&id, |row| row.id).ok().map(|index| Self(index as u8))
    }

    /// The tile with this name in Java 1.12, with or without `minecraft:`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|tile| tile.name() == crate::strip_namespace(name))
    }

    /// Its id.
    pub fn id(self) -> u16 {
        self.row().id
    }

    /// Its name in Java 1.12, without the namespace.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Its name in the console editions' registry, if that has it.
    pub fn console_name(self) -> Option<&'static str> {
        self.row().console_name
    }

    /// Its hardness, which sets how long it takes to break: -1 if it cannot be broken.
    pub fn destroy_time(self) -> f32 {
        self.row().destroy_time
    }

    /// The light that it gives, from 0 to 15.
    pub fn light(self) -> u8 {
        self.row().light
    }

    /// The sounds that it makes.
    pub fn sound_type(self) -> SoundType {
        self.row().sound
    }

    /// How it is drawn.
    pub fn render_shape(self) -> RenderShape {
        self.row().shape
    }

    /// What it is made of.
    pub fn material(self) -> Material {
        self.block().material()
    }

    /// Its [friction](Block::friction).
    pub fn friction(self) -> f32 {
        self.block().friction()
    }

    /// Its [blast resistance](Block::blast_resistance), on today's scale.
    pub fn blast_resistance(self) -> f32 {
        self.block().blast_resistance()
    }

    /// The state for the low four bits of `metadata`. As in the game, a value with no meaning gives
    /// the tile's usual state.
    pub fn state(self, metadata: u8) -> BlockState {
        BlockState(self.row().states[usize::from(metadata & 15)])
    }

    fn block(self) -> Block {
        BlockState(self.row().usual).block()
    }

    fn row(self) -> &'static TileRow {
        &TILES[usize::from(self.0)]
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), self.id())
    }
}
