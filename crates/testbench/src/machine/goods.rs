//! Counting stacks, and putting them into slots and taking them out as a player would.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use redwire::blocks::Item;
use redwire::formats::item_data;
use redwire::world::Payload;
use redwire::{ItemStack, World, count_items};

pub(crate) fn is_box(item: Item) -> bool {
    item.name().ends_with("shulker_box")
}

/// Which stacks are meant. The default means all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub item: Option<Item>,
    pub is_any_box: bool,
    pub name: Option<String>,
    pub data: Option<Payload>,
    pub contents: Option<BTreeMap<Item, u64>>,
}

impl Filter {
    /// `world` gives the form of the stack's data.
    pub fn matches(&self, stack: &ItemStack, world: &World) -> bool {
        self.item.is_none_or(|item| item == stack.item)
            && (!self.is_any_box || is_box(stack.item))
            && self.data.as_ref().is_none_or(|data| *data == stack.payload)
            && self.contents.as_ref().is_none_or(|it| *it == count_items(stack.contents()))
            && (self.name.is_none() || self.name == item_data::name(stack, world))
    }

    /// The items that match, inside shulker boxes too.
    pub fn count(&self, stacks: &[ItemStack], world: &World) -> u64 {
        let count = |stack: &ItemStack| {
            let each = u64::from(self.matches(stack, world)) + self.count(stack.contents(), world);
            each.saturating_mul(stack.count.into())
        };
        stacks.iter().map(count).fold(0, u64::saturating_add)
    }
}

/// The slots of one block, entity or shulker box.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Room {
    pub items: Vec<ItemStack>,
    pub slots: u8,
    /// Bit 0 stands for slot 0.
    pub disabled: u16,
    pub holds_single_items: bool,
    pub is_box: bool,
}

/// The slots of all the rooms, or a range of them, numbered straight through.
fn slots(rooms: &[Room], range: Option<&RangeInclusive<usize>>) -> Vec<(usize, u8)> {
    let all = rooms
        .iter()
        .enumerate()
        .flat_map(|(index, it)| (0..it.slots).map(move |slot| (index, slot)));
    let wanted = all.enumerate().filter(|(number, _)| range.is_none_or(|it| it.contains(number)));
    wanted.map(|(_, slot)| slot).collect()
}

impl Room {
    pub fn of_slots(slots: u8, is_box: bool) -> Self {
        Self { slots, is_box, ..Self::default() }
    }

    /// The stack in a slot that is numbered straight through the rooms.
    pub fn stack_in(rooms: &[Self], number: usize) -> Option<&ItemStack> {
        let &(room, slot) = slots(rooms, Some(&(number..=number))).first()?;
        rooms[room].items.iter().find(|stack| stack.slot == slot)
    }

    /// Adds items onto their like and then into empty slots, and says how many did not fit.
    pub fn give(rooms: &mut [Self], one: &ItemStack, mut left: u64, slot: Option<usize>) -> u64 {
        let places = slots(rooms, slot.map(|slot| slot..=slot).as_ref());
        for fills_empty in [false, true] {
            for &(room, index) in &places {
                let room = &mut rooms[room];
                let is_disabled = slot.is_none() && index < 16 && room.disabled >> index & 1 == 1;
                if left == 0 || is_disabled || room.is_box && is_box(one.item) {
                    continue;
                }
                let size = if room.holds_single_items { 1 } else { one.stack_size() };
                let fitting = |held: u8| left.min(size.saturating_sub(held).into()) as u8;
                left -= u64::from(match room.items.binary_search_by_key(&index, |it| it.slot) {
                    Ok(at) if room.items[at].stacks_with(one) => {
                        let added = fitting(room.items[at].count);
                        room.items[at].count += added;
                        added
                    }
                    Err(at) if fills_empty => {
                        room.items.insert(at, one.part(index, fitting(0)));
                        fitting(0)
                    }
                    _ => 0,
                });
            }
        }
        left
    }

    /// Removes up to that many items, from the first slot on, and says how many it did.
    pub fn take(
        rooms: &mut [Self],
        is_wanted: impl Fn(&ItemStack) -> bool,
        most: u64,
        slot: Option<usize>,
    ) -> u64 {
        let mut left = most;
        for (room, index) in slots(rooms, slot.map(|slot| slot..=slot).as_ref()) {
            let items = &mut rooms[room].items;
            for stack in items.iter_mut().filter(|stack| stack.slot == index && is_wanted(stack)) {
                let taken = left.min(stack.count.into());
                (stack.count, left) = (stack.count - taken as u8, left - taken);
            }
            items.retain(|stack| stack.count > 0);
        }
        most - left
    }
}
