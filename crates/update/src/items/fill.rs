//! Replacing a container's contents from outside.

use redwire_blocks::{BlockPos, BlockState, BlockView, Kind};
use redwire_world::{Cooking, ItemStack, Song};

use super::{Inventory, Slot, in_slot};
use crate::SimError;
use crate::behaviour::{bookshelf, cooking, jukebox};
use crate::level::Level;

/// The game saves a count as a signed byte.
const MAX_COUNT: u8 = 127;

impl Level<'_> {
    /// On an error nothing has been done.
    pub fn fill(&mut self, pos: BlockPos, items: &[ItemStack]) -> Result<(), SimError> {
        let campfire = Some(self.block(pos)).filter(|state| state.kind() == Kind::Campfire);
        let container = Inventory::at(self, pos).map(|inventory| inventory.state).or(campfire);
        let Some(state) = container.filter(|state| state.kind() != Kind::Composter) else {
            let found = self.block(pos).block();
            return Err(SimError::WrongBlock { pos, found, wanted: "a container" });
        };
        let items = tidy(pos, state, items)?;
        match state.kind() {
            Kind::Jukebox => jukebox::set_disc(self, pos, items.first()),
            Kind::ChiseledBookshelf => self.fill_bookshelf(pos, &items),
            Kind::Crafter => {
                // An item enables the slot that it is put in.
                let filled: u16 = items.iter().map(|stack| 1 << stack.slot).sum();
                self.store_reading(pos, |data| data.disabled_slots &= !filled);
                self.store_items(pos, items);
                self.reconsider_users(pos, state);
            }
            Kind::Furnace | Kind::BrewingStand | Kind::Campfire => {
                self.fill_cooker(pos, state, items)
            }
            _ => self.store_items(pos, items),
        }
        self.notify_comparators(pos, state.block());
        Ok(())
    }

    /// Work goes on in the slots that keep their sort of item.
    fn fill_cooker(&mut self, pos: BlockPos, cooker: BlockState, items: Vec<ItemStack>) {
        let before = self.items(pos).to_vec();
        self.store_items(pos, items);
        for index in 0..slots(cooker) {
            let (old, new) = (in_slot(&before, index), in_slot(self.items(pos), index));
            if !old.map_or(new.is_none(), |old| new.is_some_and(|new| new.stacks_with(old))) {
                cooking::slot_replaced(self, Slot { pos, index }, old.map(|old| old.item));
            }
        }
    }

    /// Changes the slots that differ one by one, as a player would.
    fn fill_bookshelf(&mut self, pos: BlockPos, books: &[ItemStack]) {
        for slot in 0..bookshelf::OCCUPIED.len() as u8 {
            let change = match (in_slot(self.items(pos), slot), in_slot(books, slot)) {
                (old, Some(new)) if old != Some(new) => new.clone(),
                (Some(old), None) => old.part(slot, 0),
                _ => continue,
            };
            bookshelf::set_slot(self, pos, change);
        }
    }
}

fn slots(container: BlockState) -> u8 {
    match container.kind() {
        Kind::Campfire => Cooking::CAMPFIRE_SLOTS,
        _ => container.block().slots().unwrap_or(1),
    }
}

/// The stacks as a container keeps them: by slot, with none empty.
fn tidy(
    pos: BlockPos,
    container: BlockState,
    items: &[ItemStack],
) -> Result<Vec<ItemStack>, SimError> {
    let mut items: Vec<_> = items.iter().filter(|stack| stack.fill() > 0).cloned().collect();
    items.sort_by_key(|stack| stack.slot);
    for (index, stack) in items.iter().enumerate() {
        let is_one = |fits: bool| fits && stack.count == 1;
        let problem = match container.kind() {
            _ if stack.slot >= slots(container) => "does not exist",
            _ if index > 0 && items[index - 1].slot == stack.slot => "is given twice",
            _ if stack.count > MAX_COUNT => "cannot hold more than 127 items",
            Kind::Jukebox if !is_one(Song::of(stack.item).is_some()) => "holds only one disc",
            Kind::ChiseledBookshelf if !is_one(bookshelf::takes(stack.item)) => {
                "holds only one book"
            }
            Kind::Campfire if stack.count > 1 => "holds only one item",
            _ => continue,
        };
        return Err(SimError::BadSlot { pos, block: container.block(), slot: stack.slot, problem });
    }
    Ok(items)
}
