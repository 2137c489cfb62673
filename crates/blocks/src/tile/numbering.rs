//! From states back to tiles.

use std::sync::LazyLock;

use super::Tile;
use crate::{Block, BlockState, Game, Property, Value};

/// A block that came after Java 1.12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} has no numeric id")]
pub struct NoNumericId(pub Block);

/// For each block, the pairs that give one of its states.
static PAIRS: LazyLock<Vec<Vec<(Tile, u8)>>> = LazyLock::new(|| {
    let mut pairs = vec![Vec::new(); Block::all_in(Game::LATEST).len()];
    for tile in Tile::all() {
        for metadata in (0..16).filter(|metadata| tile.row().written >> metadata & 1 == 1) {
            pairs[usize::from(tile.state(metadata).block().id())].push((tile, metadata));
        }
    }
    pairs
});

impl Tile {
    /// The tile and metadata that come closest to a state.
    ///
    /// Beds, banners, skulls and flower pots kept their kind in a block entity, so every kind gives
    /// the same tile.
    pub fn of(state: BlockState) -> Result<(Self, u8), NoNumericId> {
        let pairs_of = |block: Block| &PAIRS[usize::from(block.id())];
        let own = pairs_of(state.block());
        let pairs = if own.is_empty() { pairs_of(tile_block(state.block())) } else { own };
        // Reversed, since the last of equals wins and the lowest pair should.
        let best = pairs.iter().rev().max_by_key(|(tile, meta)| likeness(state, tile.state(*meta)));
        best.copied().ok_or(NoNumericId(state.block()))
    }
}

/// The block that the metadata alone gives for this one.
fn tile_block(block: Block) -> Block {
    let name = block.name();
    let is_skull = name.ends_with("_skull") || name.ends_with("_head") && name != "piston_head";
    match block {
        Block::CAVE_AIR | Block::VOID_AIR => Block::AIR,
        Block::ATTACHED_MELON_STEM => Block::MELON_STEM,
        Block::ATTACHED_PUMPKIN_STEM => Block::PUMPKIN_STEM,
        _ if name.ends_with("_bed") => Block::RED_BED,
        _ if name.ends_with("_wall_banner") => Block::WHITE_WALL_BANNER,
        _ if name.ends_with("_banner") => Block::WHITE_BANNER,
        _ if is_skull && name.contains("_wall_") => Block::SKELETON_WALL_SKULL,
        _ if is_skull => Block::SKELETON_SKULL,
        _ if name.starts_with("potted_") => Block::FLOWER_POT,
        _ => block,
    }
}

fn likeness(wanted: BlockState, offered: BlockState) -> u32 {
    let axis = |value: Value| value.direction().map(|direction| direction.axis());
    let score = |(property, value): (Property, Value)| match (property, offered.get(property)) {
        // These decide what the rest of the metadata means.
        (Property::Half | Property::Face, Some(other)) if other == value => 16,
        (_, Some(other)) if other == value => 2,
        (Property::Facing, Some(other)) if axis(other) == axis(value) => 1,
        _ => 0,
    };
    wanted.properties().map(score).sum()
}
