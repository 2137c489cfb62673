//! An item's data, which is a `tag` before 1.20.5 and `components` from then on.
//!
//! What has no counterpart is kept as custom data, so that items which differed still do not stack.

use redwire_blocks::Block;
use valence_nbt::{Compound, List, Value, compound};

use super::item::LORE_AS_JSON;
use super::text::{AS_TAGS, list_of};
use super::{Translator, compounds, is_among};
use crate::block_entity::ids;
use crate::named::namespaced;
use crate::nbt::Fields;
use crate::versions::{COMPONENTS, FLATTENING};

/// From this version on, enchantments and a dye's colour have no compound around them.
const UNWRAPPED: i32 = 4307;

/// A path in the `tag`, and the path in the `components` that holds the same value.
const COUNTERPARTS: [(&str, &str); 18] = [
    ("Damage", "damage"),
    ("RepairCost", "repair_cost"),
    ("display/Name", "custom_name"),
    ("display/Lore", "lore"),
    ("display/color", "dyed_color/rgb"),
    ("Potion", "potion_contents/potion"),
    ("CustomPotionColor", "potion_contents/custom_color"),
    ("Fireworks/Flight", "fireworks/flight_duration"),
    ("map", "map_id"),
    ("instrument", "instrument"),
    ("Trim", "trim"),
    ("BlockStateTag", "block_state"),
    ("EntityTag", "entity_data"),
    ("Items", "bundle_contents"),
    ("ChargedProjectiles", "charged_projectiles"),
    ("author", "written_book_content/author"),
    ("generation", "written_book_content/generation"),
    ("resolved", "written_book_content/resolved"),
];
const ENCHANTMENTS: [(&str, &str); 2] =
    [("Enchantments", "enchantments"), ("StoredEnchantments", "stored_enchantments")];
const SWEEPING: [&str; 2] = ["minecraft:sweeping", "minecraft:sweeping_edge"];
/// Components that are the same in every version that has components.
const STABLE: &str = "damage repair_cost potion_contents fireworks map_id instrument trim \
    block_state custom_data writable_book_content unbreakable max_stack_size max_damage rarity \
    ominous_bottle_amplifier banner_patterns base_color pot_decorations profile \
    enchantment_glint_override suspicious_stew_effects firework_explosion";

impl Translator<'_> {
    /// Brings components to their form in the target version, or in 1.20.5 if that is later.
    pub(super) fn components(&mut self, components: &mut Compound) {
        for (name, value) in components.iter_mut() {
            match name.trim_start_matches("minecraft:") {
                "custom_name" | "item_name" => self.text(value, FLATTENING),
                "lore" => self.texts(value, LORE_AS_JSON),
                "enchantments" | "stored_enchantments" => self.wrap(value, "levels"),
                "dyed_color" => self.wrap(value, "rgb"),
                "bundle_contents" | "charged_projectiles" | "use_remainder" => {
                    compounds(value).iter_mut().for_each(|item| self.item(item));
                }
                "container" | "entity_data" | "block_entity_data" => {
                    compounds(value).iter_mut().for_each(|holder| self.record(holder));
                }
                "written_book_content" => self.written_pages(value),
                other
                    if self.from == self.to || self.to < COMPONENTS || is_among(other, STABLE) => {}
                other => self.lose(&format!("items whose `{other}` may differ in this version")),
            }
        }
    }

    fn wrap(&self, value: &mut Value, name: &str) {
        let inner = if let Value::Compound(tags) = value { tags.get(name) } else { None };
        match inner {
            Some(inner) if self.to >= UNWRAPPED => *value = inner.clone(),
            None if self.to < UNWRAPPED && (self.from != self.to) => {
                *value = compound! { name => value.clone() }.into();
            }
            _ => {}
        }
    }

    fn written_pages(&mut self, book: &mut Value) {
        let Value::Compound(book) = book else { return };
        let Some(pages) = book.get_mut("pages") else { return };
        if self.crosses(AS_TAGS) || self.to < COMPONENTS {
            let mut texts = list_of(raw_pages(pages)).into();
            self.texts(&mut texts, 0);
            *pages = wrapped_pages(&texts);
        }
    }

    /// The components, as 1.20.5 has them, for the `tag` of an item with this id.
    pub(super) fn components_of(&mut self, id: &str, mut tag: Compound) -> Compound {
        let mut all = Compound::new();
        tag.retain(|name, value| {
            !(is_among(name, "Damage RepairCost") && value.as_i32() == Some(0))
        });
        tag.remove("Charged");
        let applies = |old: &str| match old {
            "Items" => id.ends_with("bundle"),
            "author" | "generation" | "resolved" => id == "written_book",
            _ => true,
        };
        for (old, new) in COUNTERPARTS.into_iter().filter(|(old, _)| applies(old)) {
            put(&mut all, new, take(&mut tag, old));
        }
        for (old, new) in ENCHANTMENTS.into_iter().filter(|_| self.from >= FLATTENING) {
            let levels = tag.take_entries(old).map(|entries| {
                let level = |entry: &Compound| {
                    let id = swapped(namespaced(entry.text("id")?), SWEEPING);
                    Some((id, entry.int("lvl")?.clamp(1, 255).into()))
                };
                entries.iter().filter_map(level).collect::<Compound>().into()
            });
            put(&mut all, &format!("{new}/levels"), levels);
        }
        if tag.take_int("Unbreakable").is_some_and(|flag| flag != 0) {
            all.insert("unbreakable", Compound::new());
        }
        if matches!(id, "written_book" | "writable_book") {
            let pages = tag.remove("pages").map(|pages| wrapped_pages(&pages));
            put(&mut all, &format!("{id}_content/pages"), pages);
        }
        if id == "written_book" {
            tag.remove("filtered_title");
            put(&mut all, "written_book_content/title/raw", tag.remove("title"));
        }
        if let Some(Value::Compound(entity)) = all.get_mut("entity_data") {
            entity.entry("id").or_insert(namespaced(id.trim_end_matches("_spawn_egg")));
        }
        if let Some(block_entity) = tag.take_child("BlockEntityTag") {
            all.extend(block_components(id, block_entity));
        }
        self.report_custom(&tag);
        put(&mut all, "custom_data", (!tag.is_empty()).then(|| tag.into()));
        all.into_iter().map(|(name, value)| (namespaced(&name), value)).collect()
    }

    /// The `tag` for components in the form of 1.20.5.
    pub(super) fn tag_of(&mut self, components: Compound) -> Compound {
        let bare = |(name, value): (String, _)| (name.replace("minecraft:", ""), value);
        let mut all: Compound = components.into_iter().map(bare).collect();
        let mut tag = all.take_child("custom_data").unwrap_or_default();
        for (old, new) in COUNTERPARTS {
            put(&mut tag, old, take(&mut all, new));
        }
        if tag.contains_key("ChargedProjectiles") {
            tag.insert("Charged", true);
        }
        for (old, new) in ENCHANTMENTS {
            let Some(Value::Compound(levels)) = take(&mut all, &format!("{new}/levels")) else {
                continue;
            };
            let entries = levels.into_iter().map(|(id, level)| {
                compound! { "id" => swapped(id, SWEEPING), "lvl" => level.as_i16().unwrap_or(1) }
            });
            tag.insert(old, List::Compound(entries.collect()));
        }
        put(&mut tag, "Unbreakable", all.remove("unbreakable").map(|_| true.into()));
        for book in ["written_book_content/pages", "writable_book_content/pages"] {
            put(&mut tag, "pages", take(&mut all, book).map(|p| list_of(raw_pages(&p)).into()));
        }
        put(&mut tag, "title", take(&mut all, "written_book_content/title").map(raw));
        put(&mut tag, "BlockEntityTag", all.remove("block_entity_data"));
        let stacks = all.take_entries("container").map(|slots| {
            let stack = |mut slot: Compound| {
                let mut stack = slot.take_child("item")?;
                stack.insert("Slot", slot.int("slot")? as i8);
                Some(stack)
            };
            List::Compound(slots.into_iter().filter_map(stack).collect()).into()
        });
        put(&mut tag, "BlockEntityTag/Items", stacks);
        self.report_custom(&all);
        tag.extend(all.into_iter().map(|(name, value)| (namespaced(&name), value)));
        tag
    }

    fn report_custom(&mut self, rest: &Compound) {
        for name in rest.keys() {
            self.lose(&format!(
                "items whose `{name}` is not translated, and is kept as custom data"
            ));
        }
    }
}

/// The components for the block entity that an item with this id would place.
fn block_components(id: &str, mut block_entity: Compound) -> Compound {
    let mut all = Compound::new();
    let slots =
        block_entity.take_entries("Items").unwrap_or_default().into_iter().map(|mut stack| {
            compound! { "slot" => stack.take_int("Slot").unwrap_or(0) & 0xff, "item" => stack }
        });
    if slots.len() > 0 {
        all.insert("container", List::Compound(slots.collect()));
    }
    if block_entity.keys().any(|name| name != "id") {
        let own_id = Block::from_name(id).map_or(id, |block| ids::of(block));
        block_entity.entry("id").or_insert(namespaced(own_id));
        all.insert("block_entity_data", block_entity);
    }
    all
}

fn swapped(name: String, [one, other]: [&str; 2]) -> String {
    match name {
        _ if name == one => other.into(),
        _ if name == other => one.into(),
        _ => name,
    }
}

/// A book's text, which may come with a second one for players who filter chat.
fn raw(text: Value) -> Value {
    match &text {
        Value::Compound(both) => both.get("raw").cloned().unwrap_or(text),
        _ => text,
    }
}

fn entries(list: &Value) -> impl Iterator<Item = Value> {
    let list = if let Value::List(list) = list { Some(list) } else { None };
    list.into_iter().flat_map(|list| list.iter().map(|entry| entry.to_value()))
}

fn raw_pages(pages: &Value) -> Vec<Value> {
    entries(pages).map(raw).collect()
}

fn wrapped_pages(pages: &Value) -> Value {
    List::Compound(entries(pages).map(|page| compound! { "raw" => page }).collect()).into()
}

/// Removes the tag at a path, and the compounds that it leaves empty.
pub(crate) fn take(tags: &mut Compound, path: &str) -> Option<Value> {
    let Some((first, rest)) = path.split_once('/') else { return tags.remove(path) };
    let Value::Compound(inner) = tags.get_mut(first)? else { return None };
    let value = take(inner, rest)?;
    if inner.is_empty() {
        tags.remove(first);
    }
    Some(value)
}

pub(crate) fn put(tags: &mut Compound, path: &str, value: Option<Value>) {
    let Some(value) = value else { return };
    let nested = path.rsplit('/').fold(value, |inner, name| compound! { name => inner }.into());
    if let Value::Compound(nested) = nested {
        tags.merge(nested);
    }
}
