//! Stacks of items to and from their entries in a case file.

use redwire_blocks::Game;
use redwire_world::ItemStack;

use super::json;
use super::names::Spelled;
use super::read::Checked;

/// The game saves a count as a signed byte.
const MAX_COUNT: u8 = 127;
const BOX_SLOTS: u8 = 27;

pub fn read(mut items: Vec<json::Stack>) -> Checked<Vec<ItemStack>> {
    items.sort_by_key(|stack| stack.slot);
    if let Some(pair) = items.windows(2).find(|pair| pair[0].slot == pair[1].slot) {
        return Err(format!("slot {} is given twice", pair[0].slot));
    }
    let mut stacks = items.into_iter().map(one).collect::<Checked<Vec<_>>>()?;
    stacks.retain(|stack| stack.fill() > 0);
    Ok(stacks)
}

/// Reads the contents of something that has that many slots.
pub fn read_within(items: Vec<json::Stack>, slots: u8, owner: &str) -> Checked<Vec<ItemStack>> {
    match items.iter().find(|stack| stack.slot >= slots) {
        Some(stack) => Err(format!("{owner} has slots 0 to {}, not {}", slots - 1, stack.slot)),
        None => read(items),
    }
}

fn one(entry: json::Stack) -> Checked<ItemStack> {
    if entry.count > MAX_COUNT {
        return Err(format!("slot {} cannot hold more than {MAX_COUNT} items", entry.slot));
    }
    if let Some(size) = entry.max_stack_size.filter(|size| !(1..=99).contains(size)) {
        return Err(format!("`max_stack_size` is from 1 to 99, not {size}"));
    }
    let item = entry.id.0;
    if !entry.items.is_empty() && !item.name().ends_with("shulker_box") {
        return Err(format!("{item} is not a shulker box, so it has no `items`"));
    }
    let mut stack = ItemStack::new(entry.slot, item, entry.count);
    stack.max_stack_size = entry.max_stack_size;
    stack.set_contents(&read_within(entry.items, BOX_SLOTS, "a shulker box")?);
    Ok(stack)
}

/// One of the items, and how many there are.
pub fn read_items(entry: json::Items) -> Checked<(ItemStack, u32)> {
    let json::Items { id, count, max_stack_size, items } = entry;
    Ok((one(json::Stack { slot: 0, id, count: 1, max_stack_size, items })?, count))
}

/// The stack that an item entity is.
pub fn loose(entry: json::Items) -> Checked<ItemStack> {
    let (stack, count) = read_items(entry)?;
    match u8::try_from(count) {
        _ if stack.fill() == 0 => Err("air cannot lie loose".into()),
        Ok(count @ 1..=MAX_COUNT) => Ok(stack.part(0, count)),
        _ => Err(format!("a loose stack has from 1 to {MAX_COUNT} items, not {count}")),
    }
}

pub fn write(items: &[ItemStack], game: Game) -> Vec<json::Stack> {
    let entry = |stack: &ItemStack| json::Stack {
        slot: stack.slot,
        id: Spelled(stack.item, game),
        count: stack.count,
        max_stack_size: stack.max_stack_size,
        items: write(stack.contents(), game),
    };
    items.iter().map(entry).collect()
}

pub fn write_items(stack: &ItemStack, count: u32, game: Game) -> json::Items {
    json::Items {
        id: Spelled(stack.item, game),
        count,
        max_stack_size: stack.max_stack_size,
        items: write(stack.contents(), game),
    }
}

/// Stacks in words. A case cannot give an item's other data, so that is left out.
pub fn describe(items: &[ItemStack]) -> String {
    let stack = |stack: &ItemStack| format!("{}: {} {}", stack.slot, stack.count, name(stack));
    format!("[{}]", items.iter().map(stack).collect::<Vec<_>>().join(", "))
}

/// An item's name, with the contents of a box.
pub fn name(stack: &ItemStack) -> String {
    match stack.contents() {
        [] => stack.item.to_string(),
        inside => format!("{} {}", stack.item, describe(inside)),
    }
}
