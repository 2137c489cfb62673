//! Buckets, in a dispenser or in a player's hand.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Item, Kind};

use super::liquid::{can_waterlog, is_source, scoop, waterlog};
use crate::UpdateFlags;
use crate::level::Level;

const FILLED: [(Item, Block); 3] = [
    (Item::WATER_BUCKET, Block::WATER),
    (Item::LAVA_BUCKET, Block::LAVA),
    (Item::POWDER_SNOW_BUCKET, Block::POWDER_SNOW),
];

/// Fills or empties a bucket at `pos`, and answers with what it has become. `None` if the item is
/// no such bucket, or there is nothing for it to do.
pub(crate) fn use_at(level: &mut Level, pos: BlockPos, item: Item) -> Option<Item> {
    if item == Item::BUCKET {
        let taken = scoop(level, pos)?;
        return FILLED.iter().find(|row| row.1 == taken).map(|row| row.0);
    }
    let &(_, contents) = FILLED.iter().find(|row| row.0 == item)?;
    // Only a player can fill a barrier.
    (level.block(pos).block() != Block::BARRIER && pour(level, pos, contents))
        .then_some(Item::BUCKET)
}

/// Whether a bucket takes the whole block.
pub(super) fn is_loose(state: BlockState) -> bool {
    (state.block().material().is_liquid() && is_source(state))
        || state.block() == Block::POWDER_SNOW
}

/// Empties a bucket at `pos`, and says whether there was room.
pub(crate) fn pour(level: &mut Level, pos: BlockPos, contents: Block) -> bool {
    let state = level.block(pos);
    let material = state.block().material();
    if contents == Block::WATER && can_waterlog(level.game(), state) {
        waterlog(level, pos, state);
        return true;
    }
    let has_room =
        if contents.kind() == Kind::Liquid { !material.is_solid() } else { state.is_air() };
    if !has_room || !pos.is_in_world() {
        return false;
    }
    // Water is lost on kelp and the like, which already stand in it.
    if contents != Block::WATER || material.is_liquid() || !state.is_submerged() {
        if !material.is_liquid() {
            level.break_block(pos);
        }
        level.set_block(pos, contents.into(), UpdateFlags::NOTIFY_ALL);
    }
    true
}
