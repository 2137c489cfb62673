//! The chiseled bookshelf. It shows each of its books, and comparators read the slot used last.

use redwire_blocks::{BlockPos, BlockState, BlockView, Item, Property};
use redwire_world::ItemStack;

use crate::UpdateFlags;
use crate::items::in_slot;
use crate::level::Level;

pub(crate) const OCCUPIED: [Property; 6] = [
    Property::Slot0Occupied,
    Property::Slot1Occupied,
    Property::Slot2Occupied,
    Property::Slot3Occupied,
    Property::Slot4Occupied,
    Property::Slot5Occupied,
];

pub(crate) fn takes(item: Item) -> bool {
    item == Item::BOOK || item.name().ends_with("_book")
}

/// Replaces the contents of the stack's slot. A count of 0 empties it.
pub(crate) fn set_slot(level: &mut Level, pos: BlockPos, stack: ItemStack) {
    level.store_reading(pos, |data| data.last_slot = Some(stack.slot));
    level.store_slot(pos, stack);
    level.set_block(pos, showing(level.block(pos), level.items(pos)), UpdateFlags::NOTIFY_ALL);
}

pub(crate) fn showing(bookshelf: BlockState, books: &[ItemStack]) -> BlockState {
    (0..).zip(OCCUPIED).fold(bookshelf, |state, (slot, property)| {
        state.with(property, in_slot(books, slot).is_some())
    })
}
