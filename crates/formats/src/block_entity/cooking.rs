//! The counters of furnaces, brewing stands and campfires.

use redwire_blocks::{Block, Item, Kind};
use redwire_world::Cooking;
use valence_nbt::{Compound, List, Value};

use crate::nbt::Fields;

/// From this data version, on the way to 1.21.4, a furnace's counters have their second names.
const SECOND_NAMES: i32 = 4181;
/// After 26.2, the counters are ints, and a furnace keeps the speed that its fuel gives it.
const SPEEDS: i32 = 4904;

const FUEL: [&str; 2] = ["BurnTime", "lit_time_remaining"];
const PROGRESS: [&str; 2] = ["CookTime", "cooking_time_spent"];
const NEEDED: [&str; 2] = ["CookTimeTotal", "cooking_total_time"];
const FULL_FUEL: &str = "lit_total_time";

const BREWS: &str = "Fuel";
const BREW_TICKS: &str = "BrewTime";
/// The game does not save this, and ignores it.
const BEGAN_WITH: &str = "RedwireBeganWith";

const CAMPFIRE_PROGRESS: &str = "CookingTimes";
const CAMPFIRE_NEEDED: &str = "CookingTotalTimes";

pub fn read(block: Block, tags: &Compound) -> Cooking {
    let count = |names: &[&str]| {
        names.iter().rev().find_map(|name| tags.int(name)).unwrap_or(0).max(0) as u32
    };
    let counts = |name| {
        let all = match tags.get(name) {
            Some(Value::IntArray(all) | Value::List(List::Int(all))) => &all[..],
            _ => &[],
        };
        std::array::from_fn(|slot| all.get(slot).map_or(0, |&ticks| ticks.max(0) as u32))
    };
    let mut now = Cooking::default();
    match block.kind() {
        Kind::Furnace => {
            (now.fuel, now.full_fuel) = (count(&FUEL), count(&[FULL_FUEL]));
            (now.progress[0], now.needed[0]) = (count(&PROGRESS), count(&NEEDED));
        }
        Kind::BrewingStand => {
            (now.fuel, now.brew_ticks) = (count(&[BREWS]), count(&[BREW_TICKS]));
            now.began_with = tags.text(BEGAN_WITH).and_then(Item::from_name);
        }
        _ => (now.progress, now.needed) = (counts(CAMPFIRE_PROGRESS), counts(CAMPFIRE_NEEDED)),
    }
    now
}

pub fn write(block: Block, now: Cooking, version: i32, tags: &mut Compound) {
    if read(block, tags) == now {
        return;
    }
    let int = |count: u32| i32::try_from(count).unwrap_or(i32::MAX);
    let short = |count: u32| match i16::try_from(count) {
        Ok(count) if version < SPEEDS => Value::Short(count),
        _ => Value::Int(int(count)),
    };
    match block.kind() {
        Kind::Furnace => {
            let counts = [(FUEL, now.fuel), (PROGRESS, now.progress[0]), (NEEDED, now.needed[0])];
            for ([first, second], count) in counts {
                tags.retain(|name, _| name != first && name != second);
                tags.insert(if version < SECOND_NAMES { first } else { second }, short(count));
            }
            if version >= SECOND_NAMES {
                tags.insert(FULL_FUEL, short(now.full_fuel));
            }
            if version >= SPEEDS && block != Block::FURNACE {
                tags.insert("speed_multiplier", 2.0_f32);
            }
        }
        Kind::BrewingStand => {
            let byte = i8::try_from(now.fuel).ok().filter(|_| version < SPEEDS);
            tags.insert(BREWS, byte.map_or(Value::Int(int(now.fuel)), Value::Byte));
            tags.insert(BREW_TICKS, short(now.brew_ticks));
            tags.remove(BEGAN_WITH);
            if let Some(item) = now.began_with {
                tags.insert(BEGAN_WITH, item.to_string());
            }
        }
        _ => {
            tags.insert(CAMPFIRE_PROGRESS, Value::IntArray(now.progress.map(int).into()));
            tags.insert(CAMPFIRE_NEEDED, Value::IntArray(now.needed.map(int).into()));
        }
    }
}
