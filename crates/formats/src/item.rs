//! Item stacks to and from tags.
//!
//! An `id` that no release from 1.18.2 on has stays in the stack's payload, so that it is written back,
//! and so that two items with one stand-in never merge.

use redwire_blocks::tile::NumericItem;
use redwire_blocks::{BlockPos, Item};
use redwire_world::ItemStack;
use valence_nbt::{Compound, List, Value, compound};

use crate::error::Result;
use crate::export::Export;
use crate::loader::Loader;
use crate::nbt::{self, Fields};
use crate::translate::Translator;
use crate::versions::{self, COMPONENTS, FLATTENING};

/// The item that the tags of a stack name in a data version.
pub(crate) fn identify(tags: &Compound, version: i32) -> Option<Item> {
    let numeric = is_numeric(tags, version).then(|| numeric(tags)).flatten();
    numeric.map(|found| found.item).or_else(|| {
        let id = tags.text("id")?;
        Item::from_name(id)
            .or_else(|| Item::from_name(&versions::item_name(id, version, versions::OURS)))
    })
}

/// Whether a stack is in the form of 1.12, which Litematica keeps in the files that it upgrades.
pub(crate) fn is_numeric(tags: &Compound, version: i32) -> bool {
    version < FLATTENING
        || tags.int("id").is_some()
        || tags.contains_key("Damage") && numeric(tags).is_some()
}

pub(crate) fn numeric(tags: &Compound) -> Option<NumericItem> {
    let damage = tags.int("Damage").unwrap_or(0) as u16;
    match tags.text("id") {
        Some(name) => NumericItem::from_name(name, damage),
        None => NumericItem::from_id(u16::try_from(tags.int("id")?).ok()?, damage),
    }
}

pub(crate) const UNROLLED_LOOT: &str = "whose loot is not yet rolled, which count as empty";
const STACK_SIZE: &str = "minecraft:max_stack_size";

fn own_stack_size(tags: &Compound) -> Option<u8> {
    let components = tags.child("components")?;
    let size = components.int(STACK_SIZE).or(components.int("max_stack_size"))?;
    size.try_into().ok().filter(|size| (1..=99).contains(size))
}

/// Leaves out components that say nothing, as the game does, so that equal stacks merge.
fn drop_defaults(item: Item, tags: &mut Compound) {
    let Some(Value::Compound(components)) = tags.get_mut("components") else { return };
    components.retain(|name, value| match (name.trim_start_matches("minecraft:"), &*value) {
        ("max_stack_size", size) => size.as_i32() != Some(item.stack_size().into()),
        ("fireworks", Value::Compound(rocket)) if item == Item::FIREWORK_ROCKET => {
            rocket.int("flight_duration") != Some(1)
                || rocket.get("explosions").is_some_and(|all| !nbt::is_blank(all))
        }
        _ => true,
    });
    if components.is_empty() {
        tags.remove("components");
    }
}

impl Loader {
    /// The stacks of a list of `Items` or of a `container` component, sorted by slot, and the entries
    /// that the game would ignore. If `slots` is given, those include air and any further slots.
    pub fn stacks(
        &mut self,
        pos: BlockPos,
        entries: Vec<Compound>,
        slots: Option<u8>,
    ) -> Result<(Vec<ItemStack>, Vec<Compound>)> {
        let mut stacks: Vec<ItemStack> = Vec::with_capacity(entries.len().min(27));
        let mut ignored = Vec::new();
        // Of two entries for one slot, the later one counts.
        for mut entry in entries.into_iter().rev() {
            let slot = entry.int("Slot").or(entry.int("slot")).unwrap_or(0) as u8;
            let tags = match entry.get_mut("item") {
                Some(Value::Compound(inner)) => inner,
                _ => &mut entry,
            };
            let is_free = stacks.iter().all(|stack| stack.slot != slot)
                && slots
                    .is_none_or(|n| slot < n && identify(tags, self.version) != Some(Item::AIR));
            match if is_free { self.item(pos, slot, tags)? } else { None } {
                Some(stack) => stacks.push(stack),
                None => ignored.push(entry),
            }
        }
        stacks.sort_unstable_by_key(|stack| stack.slot);
        ignored.reverse();
        Ok((stacks, ignored))
    }

    /// The stack that an entry of `Items` stands for. If there is none, the entry is left as it is.
    pub fn item(
        &mut self,
        pos: BlockPos,
        slot: u8,
        tags: &mut Compound,
    ) -> Result<Option<ItemStack>> {
        let count = tags.int("count").or(tags.int("Count")).unwrap_or(1);
        let (Ok(count @ 1..=127), true) = (u8::try_from(count), tags.contains_key("id")) else {
            self.findings
                .add("item stacks with no id or no possible count, which are ignored", pos);
            return Ok(None);
        };
        let item = self.stand_in(pos, tags);
        let is_ours = tags.text("id").and_then(Item::from_name) == Some(item);
        if is_ours && self.version >= FLATTENING {
            tags.remove("id");
        }
        for read in ["Slot", "Count", "count"] {
            tags.remove(read);
        }
        if is_ours {
            drop_defaults(item, tags);
        }
        let mut stack = ItemStack::new(slot, item, count);
        if item.name().ends_with("shulker_box") {
            stack.set_contents(&self.contents(pos, tags)?);
        }
        stack.max_stack_size = own_stack_size(tags);
        stack.payload = nbt::pack(tags)?;
        Ok(Some(stack))
    }

    fn stand_in(&mut self, pos: BlockPos, tags: &Compound) -> Item {
        identify(tags, self.version).unwrap_or_else(|| {
            let id = tags.text("id").unwrap_or("a numbered item");
            if own_stack_size(tags).is_none() {
                self.findings.add(&format!("stacks of {id}, which is taken to stack to 64"), pos);
            }
            // No recipe, furnace or composter takes it.
            Item::STRUCTURE_VOID
        })
    }
}

impl Export<'_> {
    /// The entry of `Items` for a stack.
    pub fn item(&mut self, pos: BlockPos, stack: &ItemStack) -> Result<Compound> {
        let mut tags = nbt::unpack(&stack.payload)?;
        let mut from = self.source_version;
        if !tags.contains_key("id") {
            from = if from < FLATTENING { versions::OURS } else { from };
            tags.insert("id", versions::item_name(stack.item.name(), versions::OURS, from));
        }
        if let Some(size) = stack.max_stack_size.filter(|&size| own_stack_size(&tags) != Some(size))
        {
            tags.merge(compound! { "components" => compound! { STACK_SIZE => i32::from(size) } });
        }
        // A rocket without components flies as long as one whose `tag` says 1.
        let loses_defaults =
            self.build.world.data_version() >= COMPONENTS && self.version < COMPONENTS;
        if loses_defaults && stack.item == Item::FIREWORK_ROCKET && stack.payload.bytes().is_empty()
        {
            tags.insert("tag", compound! { "Fireworks" => compound! { "Flight" => 1_i8 } });
        }
        tags.insert("Slot", stack.slot as i8);
        tags.insert(if from < COMPONENTS { "Count" } else { "count" }, i32::from(stack.count));
        Translator { from, ..self.translator(pos) }.item(&mut tags);
        self.put_contents(pos, stack, &mut tags)?;
        Ok(tags)
    }

    /// A stack that is in no list, and so has no slot.
    pub fn lone_item(&mut self, pos: BlockPos, stack: &ItemStack) -> Result<Compound> {
        let mut tags = self.item(pos, stack)?;
        tags.remove("Slot");
        Ok(tags)
    }

    /// Adds stacks to `Items`, after the entries that were ignored there.
    pub fn put_items(
        &mut self,
        pos: BlockPos,
        stacks: &[ItemStack],
        tags: &mut Compound,
    ) -> Result<()> {
        let mut entries = tags.take_entries("Items").unwrap_or_default();
        for stack in stacks {
            entries.push(self.item(pos, stack)?);
        }
        tags.insert("Items", List::Compound(entries));
        Ok(())
    }
}
