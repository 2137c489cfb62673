//! What changed in entities alone: their ids, what they wear and what they are tied to.

use valence_nbt::{Compound, List, Value};

use super::Translator;
use crate::named::namespaced;
use crate::nbt::{self, Fields};

const UUID_AS_INTS: i32 = 2514;
const LEASH_AS_INTS: i32 = 3813;
const KINDS_OF_BOAT: i32 = 4067;
pub(super) const EQUIPMENT: i32 = 4301;

/// The earlier and the later id, and the version of the change.
const IDS: [(&str, &str, i32); 2] =
    [("zombie_pigman", "zombified_piglin", 2509), ("potion", "splash_potion", 4306)];
/// The lists that `equipment` replaced, with the slot that each entry became.
const WORN: [(&str, &[&str]); 2] =
    [("ArmorItems", &["feet", "legs", "chest", "head"]), ("HandItems", &["mainhand", "offhand"])];

impl Translator<'_> {
    pub(super) fn entity(&mut self, id: &str, tags: &mut Compound) {
        for (earlier, later, since) in IDS {
            if self.crosses(since) && [earlier, later].contains(&id) {
                tags.insert("id", namespaced(if self.to < since { earlier } else { later }));
            }
        }
        if self.crosses(UUID_AS_INTS) {
            self.uuid(tags);
        }
        if self.crosses(LEASH_AS_INTS) {
            self.leash(tags);
        }
        // A boat that a run has placed is named as the run's version has it.
        if !id.contains(':') {
            self.boat(id, tags);
        }
        if self.crosses(EQUIPMENT) {
            self.equipment(tags);
        }
    }

    fn uuid(&self, tags: &mut Compound) {
        const HALVES: [&str; 2] = ["UUIDMost", "UUIDLeast"];
        if self.to >= UUID_AS_INTS {
            if let [Some(most), Some(least)] = HALVES.map(|name| tags.take_long(name)) {
                let quarters = [most >> 32, most, least >> 32, least];
                tags.insert("UUID", Value::IntArray(quarters.map(|bits| bits as i32).into()));
            }
        } else if let Some(Value::IntArray(quarters)) = tags.remove("UUID") {
            for (name, &[high, low]) in HALVES.into_iter().zip(quarters.as_chunks().0) {
                tags.insert(name, i64::from(high) << 32 | i64::from(low as u32));
            }
        }
    }

    /// A lead ends at a fence or at another entity.
    fn leash(&self, tags: &mut Compound) {
        const AXES: [&str; 3] = ["X", "Y", "Z"];
        if self.to >= LEASH_AS_INTS {
            if let Some(mut end) = tags.take_child("Leash") {
                tags.insert("leash", end.take_axes(AXES).map_or(end.into(), nbt::int_array));
            }
        } else if let Some(fence) = tags.take_pos("leash") {
            let mut end = Compound::new();
            nbt::put_axes(&mut end, AXES, fence);
            tags.insert("Leash", end);
        } else if let Some(holder) = tags.remove("leash") {
            tags.insert("Leash", holder);
        }
    }

    fn boat(&self, id: &str, tags: &mut Compound) {
        if self.to >= KINDS_OF_BOAT {
            if matches!(id, "boat" | "chest_boat") {
                let wood = tags.take_text("Type").unwrap_or("oak".into());
                let kind = if wood == "bamboo" { id.replace("boat", "raft") } else { id.into() };
                tags.insert("id", namespaced(&format!("{wood}_{kind}")));
            }
        } else if let Some(wood) = id.strip_suffix("_boat").or(id.strip_suffix("_raft"))
            && wood != "chest"
        {
            let with_chest = wood.strip_suffix("_chest");
            tags.insert("Type", with_chest.unwrap_or(wood));
            tags.insert("id", namespaced(with_chest.map_or("boat", |_| "chest_boat")));
        }
    }

    fn equipment(&mut self, tags: &mut Compound) {
        let mut equipment = tags.take_child("equipment").unwrap_or_default();
        for (list, slots) in WORN {
            if self.to >= EQUIPMENT {
                let worn = slots.iter().zip(tags.take_entries(list).unwrap_or_default());
                let worn = worn.filter(|(_, item)| item.contains_key("id"));
                equipment.extend(worn.map(|(&slot, item)| (slot.into(), item.into())));
            } else if slots.iter().any(|&slot| equipment.contains_key(slot)) {
                let worn = slots.iter().map(|slot| equipment.take_child(slot).unwrap_or_default());
                tags.insert(list, List::Compound(worn.collect()));
            }
        }
        if !equipment.is_empty() {
            if self.to < EQUIPMENT {
                self.lose("saddles and animals' armour, which keep the form of another version");
            }
            tags.insert("equipment", equipment);
        }
    }
}
