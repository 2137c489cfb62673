//! The jukebox. Comparators read which disc it holds, and a click throws the disc out.

use redwire_blocks::{Block, BlockPos, BlockState, Property};

use super::Behaviour;
use crate::level::Level;
use crate::{Event, UpdateFlags};

pub(super) struct Jukebox;

impl Behaviour for Jukebox {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        if new.block() != Block::JUKEBOX && state.is(Property::HasRecord) {
            level.notify_comparators(pos, Block::JUKEBOX);
        }
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        if !state.is(Property::HasRecord) {
            return true;
        }
        if let Some(item) = level.data(pos).and_then(|data| data.record) {
            level.emit(Event::Thrown { pos, item });
            level.store_reading(pos, |data| data.record = None);
            level.notify_comparators(pos, Block::JUKEBOX);
        }
        level.set_block(pos, state.with(Property::HasRecord, false), UpdateFlags::NOTIFY_LISTENERS);
        true
    }
}
