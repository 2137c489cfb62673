//! The jukebox. Comparators read which disc it holds, and a click throws the disc out. In later
//! versions it also trades discs with hoppers, and gives power until its song ends.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Property, Rule};
use redwire_world::{BlockEntity, ItemStack, Song};

use super::Behaviour;
use crate::level::Level;
use crate::{Event, UpdateFlags};

pub(super) struct Jukebox;

impl Behaviour for Jukebox {
    /// It takes turns only while it shows a disc, and so joins their order anew with each.
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        if level.has(Rule::JukeboxPlays) && state.is(Property::HasRecord) {
            level.enrol_last(pos);
        }
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        let is_gone = new.block() != Block::JUKEBOX;
        if is_gone && state.is(Property::HasRecord) {
            announce(level, pos);
        }
    }

    fn has_work(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        level.has(Rule::JukeboxPlays)
            && state.is(Property::HasRecord)
            && song_ticks(level, pos).is_some()
    }

    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, _: BlockState) {
        let song = level.data(pos).and_then(|data| data.record).and_then(Song::of);
        match song_ticks(level, pos).zip(song) {
            Some((ticks, song)) if ticks < song.end => {
                level.store_data(pos, |data| data.song_ticks = Some(ticks + 1));
            }
            _ => {
                level.emit(Event::BlockEntityTicked { pos, block: Block::JUKEBOX });
                set_song(level, pos, None);
            }
        }
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        if !state.is(Property::HasRecord) {
            return true;
        }
        if let Some(disc) = level.data(pos).and_then(BlockEntity::disc) {
            level.emit(Event::Thrown { pos, item: disc.item });
            level.pop_on_top(pos, disc);
            if level.has(Rule::JukeboxPlays) {
                set_disc(level, pos, None);
            } else {
                level.store_reading(pos, |data| {
                    data.set_disc(None);
                    data.song_ticks = None;
                });
            }
            announce(level, pos);
        }
        show_disc(level, pos, false);
        true
    }
}

/// Puts a disc in and starts its song, or takes it out and stops.
pub(crate) fn set_disc(level: &mut Level, pos: BlockPos, disc: Option<&ItemStack>) {
    level.store_disc(pos, disc);
    show_disc(level, pos, disc.is_some());
    if disc.is_some() || song_ticks(level, pos).is_some() {
        set_song(level, pos, disc.map(|_| 0));
    }
}

fn show_disc(level: &mut Level, pos: BlockPos, has_record: bool) {
    let new = level.block(pos).with(Property::HasRecord, has_record);
    level.set_block(pos, new, UpdateFlags::NOTIFY_LISTENERS);
}

fn song_ticks(level: &Level, pos: BlockPos) -> Option<u32> {
    level.data(pos)?.song_ticks
}

fn set_song(level: &mut Level, pos: BlockPos, ticks: Option<u32>) {
    level.store_playing(pos, ticks);
    level.reconsider(pos);
    announce(level, pos);
}

fn announce(level: &mut Level, pos: BlockPos) {
    if level.has(Rule::JukeboxPlays) {
        level.notify_neighbors(pos, Block::JUKEBOX);
    }
    level.notify_comparators(pos, Block::JUKEBOX);
}
