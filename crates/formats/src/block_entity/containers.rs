//! What crafters, chiseled bookshelves and jukeboxes keep beside their items.

use redwire_blocks::{BlockState, Property};
use redwire_world::{BlockEntity, Song};
use valence_nbt::{Compound, List, Value};

use crate::nbt::Fields;

/// From this data version, on the way to 1.21, a jukebox saves one count in place of two times.
const SONG_COUNT: i32 = 3945;

const DISABLED_SLOTS: &str = "disabled_slots";
const CRAFTING_TICKS: &str = "crafting_ticks_remaining";
const LAST_SLOT: &str = "last_interacted_slot";
const SONG_TICKS: &str = "ticks_since_song_started";

/// Reads a crafter whose items are in place: only an empty slot can be disabled.
pub fn read_crafter(tags: &Compound, entity: &mut BlockEntity) {
    let filled = entity.items.iter().filter(|stack| stack.slot < 9);
    entity.disabled_slots =
        filled.fold(disabled_slots(tags), |all, stack| all & !(1 << stack.slot));
    entity.crafting_ticks = count(tags, CRAFTING_TICKS);
}

pub fn write_crafter(state: BlockState, entity: &BlockEntity, tags: &mut Compound) {
    if disabled_slots(tags) != entity.disabled_slots {
        let slots = (0..9).filter(|&slot| entity.is_disabled(slot)).map(i32::from);
        tags.insert(DISABLED_SLOTS, Value::IntArray(slots.collect()));
    }
    let triggered = state.is(Property::Triggered).into();
    for (name, value) in [(CRAFTING_TICKS, entity.crafting_ticks), ("triggered", triggered)] {
        if count(tags, name) != value {
            tags.insert(name, value.min(i32::MAX as u32) as i32);
        }
    }
}

fn disabled_slots(crafter: &Compound) -> u16 {
    let slots = match crafter.get(DISABLED_SLOTS) {
        Some(Value::IntArray(slots) | Value::List(List::Int(slots))) => &slots[..],
        _ => &[],
    };
    slots.iter().filter(|slot| (0..9).contains(*slot)).fold(0, |all, slot| all | 1 << slot)
}

fn count(tags: &Compound, name: &str) -> u32 {
    tags.int(name).unwrap_or(0).max(0) as u32
}

pub fn last_slot(bookshelf: &Compound) -> Option<u8> {
    bookshelf.int(LAST_SLOT)?.try_into().ok()
}

pub fn write_bookshelf(entity: &BlockEntity, tags: &mut Compound) {
    if last_slot(tags) != entity.last_slot {
        tags.insert(LAST_SLOT, entity.last_slot.map_or(-1, i32::from));
    }
}

/// How long a jukebox has played, unless its song is over.
pub fn song_ticks(jukebox: &Compound, song: Option<Song>) -> Option<u32> {
    let long = |name| jukebox.get(name).and_then(Value::as_i64);
    let between_times = || {
        long("IsPlaying").filter(|&flag| flag != 0)?;
        long("TickCount").unwrap_or(0).checked_sub(long("RecordStartTick").unwrap_or(0))
    };
    let ticks = u32::try_from(long(SONG_TICKS).or_else(between_times)?).ok()?;
    (ticks <= song?.end).then_some(ticks)
}

pub fn write_song(entity: &BlockEntity, version: i32, tags: &mut Compound) {
    let saved = song_ticks(tags, entity.record.and_then(Song::of));
    let has_own_form = tags.contains_key(SONG_TICKS) == (version >= SONG_COUNT);
    if entity.record.is_some() && saved == entity.song_ticks && (has_own_form || saved.is_none()) {
        return;
    }
    tags.remove(SONG_TICKS);
    if let Some(flag) = tags.get_mut("IsPlaying") {
        *flag = false.into();
    }
    match entity.song_ticks.map(i64::from) {
        Some(ticks) if version >= SONG_COUNT => drop(tags.insert(SONG_TICKS, ticks)),
        Some(ticks) => {
            tags.insert("IsPlaying", true);
            tags.insert("RecordStartTick", 0_i64);
            tags.insert("TickCount", ticks);
        }
        None => {}
    }
}
