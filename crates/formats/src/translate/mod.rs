//! Carries the tags of block entities, entities and items from one data version to another.
//!
//! Where a tag's shape shows its version, the shape counts and not the file's data version, which
//! generators get wrong and which Litematica keeps when it saves an old file again.

mod components;
mod entity;
mod item;
mod sign;
mod text;

pub(crate) use components::{put, take};
pub(crate) use item::has_unread_count;
use redwire_blocks::BlockPos;
use valence_nbt::{Compound, List, Value};

use crate::named::NamedState;
use crate::nbt::Fields;
use crate::tally::Tally;
use crate::versions::{self, COMPONENTS, FLATTENING, STATE_IDS};

/// The tags that hold an item or a list of items.
const ITEMS: &str = "Items Item item RecordItem Book Inventory ArmorItems HandItems ArmorItem \
    SaddleItem DecorItem body_armor_item buy buyB sell FireworksItem Trident weapon \
    ChargedProjectiles head chest legs feet mainhand offhand body saddle";
/// The tags that hold further entities or block entities, or lead to items.
const HOLDERS: &str = "Passengers Offers Recipes equipment SpawnData SpawnPotentials data entity \
    Entity TileEntityData BlockEntityTag EntityTag";
const STATES: &str =
    "blockState BlockState block_state DisplayState carriedBlockState inBlockState";

pub(crate) const FUSE_RENAMED: i32 = 3683;
pub(crate) const CART_FUSE_RENAMED: i32 = 4173;
pub(crate) const FALL_AS_DOUBLE: i32 = 4303;

/// The id of what has the tag, its earlier and its later name, and the version of the change.
const RENAMED: [(&str, &str, &str, i32); 8] = [
    ("furnace blast_furnace smoker", "BurnTime", "lit_time_remaining", 4181),
    ("furnace blast_furnace smoker", "CookTime", "cooking_time_spent", 4181),
    ("furnace blast_furnace smoker", "CookTimeTotal", "cooking_total_time", 4181),
    ("painting", "Motive", "variant", 3090),
    ("painting", "Facing", "facing", 3090),
    ("tnt", "Fuse", "fuse", FUSE_RENAMED),
    ("tnt_minecart", "TNTFuse", "fuse", CART_FUSE_RENAMED),
    ("*", "FallDistance", "fall_distance", FALL_AS_DOUBLE),
];

/// Tags that changed in a version, and are only reported.
const UNTRANSLATED: [(&str, i32); 10] = [
    ("Command Patterns Owner SpawnData", FLATTENING),
    ("SkullOwner Owner OwnerUUID Attributes", 2514),
    ("SpawnData", 2831),
    ("ActiveEffects active_effects Primary primary_effect", 3568),
    ("FlowerPos flower_pos ExitPortal exit_portal", 3813),
    ("Command Patterns patterns SkullOwner profile Bees bees components", COMPONENTS),
    ("Attributes attributes", 3945),
    ("attributes Lock lock", 4068),
    ("Command LastOutput", text::AS_TAGS),
    ("SaddleItem Saddle body_armor_item", entity::EQUIPMENT),
];

pub(crate) struct Translator<'a> {
    pub from: i32,
    pub to: i32,
    /// Where the block entity or entity is, for what is added to `losses`.
    pub pos: BlockPos,
    pub losses: &'a mut Tally,
}

impl Translator<'_> {
    /// Translates a block entity or an entity, with all that it holds.
    pub fn record(&mut self, tags: &mut Compound) {
        let id = tags.text("id").unwrap_or_default().trim_start_matches("minecraft:").to_owned();
        // A mod's tags have shapes of their own.
        if id.contains(':') && self.from == self.to {
            return;
        }
        for (name, value) in tags.iter_mut() {
            if is_among(name, ITEMS) {
                compounds(value).iter_mut().for_each(|item| self.item(item));
            } else if is_among(name, HOLDERS) {
                compounds(value).iter_mut().for_each(|inner| self.record(inner));
            } else if is_among(name, STATES) {
                self.state(value);
            } else if name == "CustomName" || name == "text" && id == "text_display" {
                self.text(value, FLATTENING);
            }
            let has_changed = |&(names, since)| self.crosses(since) && is_among(name, names);
            if UNTRANSLATED.iter().any(has_changed) && !crate::nbt::is_blank(value) {
                self.lose(&format!("`{name}` tags, which keep the form of another version"));
            }
        }
        for (ids, earlier, later, since) in RENAMED {
            if self.crosses(since) && (ids == "*" || is_among(&id, ids)) {
                let (old, new) = if self.to < since { (later, earlier) } else { (earlier, later) };
                let value = tags.remove(old);
                tags.extend(value.map(|value| (new.to_owned(), value)));
            }
        }
        if self.to < COMPONENTS && tags.child("components").is_some_and(Compound::is_empty) {
            tags.remove("components");
        }
        self.sign(&id, tags);
        self.entity(&id, tags);
    }

    fn state(&mut self, value: &mut Value) {
        let has_old_keys = matches!(value, Value::Compound(tags) if tags.contains_key("Name"));
        if self.from == self.to && has_old_keys == (self.to < STATE_IDS) {
            return;
        }
        if let Ok(state) = NamedState::from_tag(value.as_value_ref()) {
            *value = versions::respelled(state, self.from, self.to).to_tags(self.to).into();
        }
    }

    /// Whether a change that came with this version lies between the two.
    fn crosses(&self, since: i32) -> bool {
        (self.from < since) != (self.to < since)
    }

    fn lose(&mut self, what: &str) {
        self.losses.add(what, self.pos);
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

/// The compound that a tag is, or those that it lists.
fn compounds(value: &mut Value) -> &mut [Compound] {
    match value {
        Value::Compound(one) => std::slice::from_mut(one),
        Value::List(List::Compound(all)) => all,
        _ => &mut [],
    }
}
