//! Replacing a container's contents from outside.

use redwire_blocks::{BlockPos, BlockState, BlockView, Kind};
use redwire_world::{ItemStack, Song};

use super::uses::could_cook;
use super::{Inventory, in_slot};
use crate::behaviour::{bookshelf, jukebox};
use crate::level::Level;
use crate::{SimError, WarningKind};

/// The game saves a count as a signed byte.
const MAX_COUNT: u8 = 127;

impl Level<'_> {
    /// On an error nothing has been done.
    pub fn fill(&mut self, pos: BlockPos, items: &[ItemStack]) -> Result<(), SimError> {
        let container = Inventory::at(self, pos).map(|inventory| inventory.state);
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
            _ => self.store_items(pos, items),
        }
        self.notify_comparators(pos, state.block());
        if could_cook(state, self.items(pos)) {
            self.warn(pos, state.block(), WarningKind::WouldCook);
        }
        Ok(())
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
            _ if stack.slot >= container.block().slots().unwrap_or(1) => "does not exist",
            _ if index > 0 && items[index - 1].slot == stack.slot => "is given twice",
            _ if stack.count > MAX_COUNT => "cannot hold more than 127 items",
            Kind::Jukebox if !is_one(Song::of(stack.item).is_some()) => "holds only one disc",
            Kind::ChiseledBookshelf if !is_one(bookshelf::takes(stack.item)) => {
                "holds only one book"
            }
            _ => continue,
        };
        return Err(SimError::BadSlot { pos, block: container.block(), slot: stack.slot, problem });
    }
    Ok(items)
}
