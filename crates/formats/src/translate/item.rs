//! An item stack: its id, its count and the data that it carries.

use redwire_blocks::Item;
use redwire_blocks::tile::NumericItem;
use valence_nbt::{Compound, List, Value, compound};

use super::Translator;
use crate::item::{is_numeric, numeric};
use crate::named::namespaced;
use crate::nbt::Fields;
use crate::versions::{self, COMPONENTS, FLATTENING, NUMERIC};

pub(super) const LORE_AS_JSON: i32 = 1803;

/// Whether these tags hold a stack of which the game, from 1.20.5 on, would read only a plain item.
pub(crate) fn has_unread_count(tags: &Compound) -> bool {
    let is_old_stack = tags.contains_key("id") && !tags.contains_key("count");
    is_old_stack && tags.int("Count").is_some_and(|count| count > 1 || tags.contains_key("tag"))
        || tags.iter().any(|(name, value)| match value {
            _ if name == "minecraft:custom_data" => false,
            Value::Compound(inner) => has_unread_count(inner),
            Value::List(List::Compound(entries)) => entries.iter().any(has_unread_count),
            _ => false,
        })
}

impl Translator<'_> {
    pub fn item(&mut self, tags: &mut Compound) {
        let has = |name| tags.contains_key(name);
        // Without a count it may be no stack at all, but someone's own data.
        if !has("id") || self.from == self.to && !has("Count") && !has("count") {
            return;
        }
        let from = if has("components") || has("count") && !has("tag") && self.from >= FLATTENING {
            self.from.max(COMPONENTS)
        } else if is_numeric(tags, self.from) {
            NUMERIC
        } else if has("Count") || has("tag") {
            self.from.min(COMPONENTS - 1)
        } else {
            self.from
        };
        let is_downwards = self.to < self.from;
        let mut stack = Translator { from, losses: self.losses, ..*self };
        stack.count(tags);
        if from >= FLATTENING || stack.to >= FLATTENING {
            stack.named_id(tags, is_downwards);
        }
        stack.data(tags);
        if from >= FLATTENING && stack.to < FLATTENING {
            stack.numeric_id(tags);
        }
    }

    fn count(&self, tags: &mut Compound) {
        let [new, old] = ["count", "Count"].map(|name| tags.take_int(name));
        let count = new.or(old).unwrap_or(1);
        match self.to {
            COMPONENTS.. => tags.insert("count", count),
            _ => tags.insert("Count", i8::try_from(count).map_or(count.into(), Value::Byte)),
        };
    }

    fn named_id(&mut self, tags: &mut Compound, is_downwards: bool) {
        let mut from = self.from;
        if from < FLATTENING {
            let Some(found) = numeric(tags) else {
                let id = tags.text("id").unwrap_or("a numbered item");
                return self.lose(&format!("stacks of {id}, which keep their id of 1.12"));
            };
            from = versions::OURS;
            tags.insert("id", namespaced(found.item.name()));
            if let Some(wear) = tags.take_int("Damage").filter(|&d| d != i32::from(found.damage)) {
                tags.merge(compound! { "tag" => compound! { "Damage" => wear } });
            }
        }
        let Some(id) = tags.text("id") else { return };
        let ours = versions::item_name(id, from, versions::OURS);
        if self.to < FLATTENING {
            tags.insert("id", ours);
            return;
        }
        let is_later = |item: Item| item.since() > versions::release(self.to);
        if is_downwards && Item::from_name(&ours).is_none_or(is_later) {
            self.lose(&format!("stacks of {ours}, which the earlier version may not have"));
        }
        tags.insert("id", versions::item_name(&ours, versions::OURS, self.to));
    }

    fn numeric_id(&mut self, tags: &mut Compound) {
        match tags.text("id").and_then(Item::from_name).and_then(NumericItem::of) {
            Some(found) => {
                let wear = tags.child("tag").and_then(|tag| tag.int("Damage"));
                tags.insert("id", namespaced(found.name));
                tags.insert("Damage", wear.unwrap_or(found.damage.into()) as i16);
            }
            None => self.lose("items that Minecraft 1.12 does not have"),
        }
    }

    fn data(&mut self, tags: &mut Compound) {
        let id = tags.text("id").unwrap_or_default().trim_start_matches("minecraft:").to_owned();
        let mut tag = tags.take_child("tag");
        let mut components = tags.take_child("components");
        if let Some(tag) = &mut tag {
            self.report_numeric_data(tag);
        }
        if self.to >= COMPONENTS {
            if let Some(tag) = tag.take() {
                components.get_or_insert_default().extend(self.components_of(&id, tag));
            }
        } else if let Some(tag) = &mut tag {
            self.record(tag);
            if let Some(Value::Compound(display)) = tag.get_mut("display") {
                display.get_mut("Name").into_iter().for_each(|name| self.text(name, FLATTENING));
                display.get_mut("Lore").into_iter().for_each(|lore| self.texts(lore, LORE_AS_JSON));
            }
        }
        if let Some(mut components) = components {
            self.components(&mut components);
            if self.to < COMPONENTS {
                tag.get_or_insert_default().merge(self.tag_of(components));
            } else if !components.is_empty() || self.from >= COMPONENTS {
                tags.insert("components", components);
            }
        }
        if let Some(tag) = tag.filter(|tag| !tag.is_empty() || self.from < COMPONENTS) {
            tags.insert("tag", tag);
        }
    }

    fn report_numeric_data(&mut self, tag: &Compound) {
        let is_numbered = |name: &&String| {
            super::is_among(name, "ench Enchantments StoredEnchantments EntityTag map")
        };
        if self.crosses(FLATTENING) {
            for name in tag.keys().filter(is_numbered) {
                self.lose(&format!("items whose `{name}` keeps the form of another version"));
            }
        }
    }
}
