//! How items get from one container into another.

pub(crate) mod block_data;
mod containers;
mod fill;
mod outside;
pub(crate) mod uses;
pub(crate) mod wear;

use redwire_blocks::signal::chest_partner;
use redwire_blocks::{BlockPos, BlockState, BlockView, Direction, Item, Kind};
use redwire_blocks::{Property, Rule, Value};
use redwire_world::{BlockEntity, ItemStack, Song};

pub(crate) use self::containers::Containers;
use crate::behaviour::{bookshelf, composter, cooking, crafter, jukebox};
use crate::block_entities::holds_items;
use crate::crafting::{brewing, smelting};
use crate::entities::Handle;
use crate::entities::cart::cargo;
use crate::level::Level;

/// One slot of one block, or of an entity in that block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub pos: BlockPos,
    pub index: u8,
}

/// What a hopper or dropper finds at a position: a container, a whole double chest, a composter, a
/// jukebox or a minecart.
#[derive(Clone, Copy)]
pub(crate) struct Inventory {
    /// Air for an entity.
    pub state: BlockState,
    entity: Option<Handle>,
    /// The block with the lowest slots.
    first: BlockPos,
    second: Option<BlockPos>,
}

impl Inventory {
    #[inline]
    pub fn at(level: &Level, pos: BlockPos) -> Option<Self> {
        let state = level.block(pos);
        let partner =
            if state.kind() == Kind::Chest { chest_partner(level, pos, state) } else { None };
        let (first, second) = match partner {
            Some(right) if state.get(Property::Type) == Some(Value::Left) => (right, Some(pos)),
            _ => (pos, partner),
        };
        let is_open = match state.kind() {
            Kind::Jukebox => level.has(Rule::JukeboxPlays),
            Kind::DecoratedPot => level.has(Rule::PotsHoldItems),
            kind => holds_items(kind),
        };
        is_open.then_some(Self { state, entity: None, first, second })
    }

    /// That of an entity which has slots.
    pub fn of(level: &Level, handle: Handle) -> Self {
        let first = level.entity(handle).block_pos();
        Self { state: BlockState::AIR, entity: Some(handle), first, second: None }
    }

    /// What is in the one of its blocks that is at `pos`.
    #[inline]
    fn contents<'a>(self, level: &'a Level, pos: BlockPos) -> &'a [ItemStack] {
        self.entity.map_or_else(|| level.items(pos), |handle| level.entity(handle).kind.items())
    }

    /// How many slots each of its blocks has.
    #[inline]
    fn slots(self, level: &Level) -> u8 {
        let of_entity = |handle| cargo::slots(level.entity(handle));
        self.entity.map_or(self.state.block().slots(), of_entity).unwrap_or(1)
    }

    fn count_in(self, level: &Level, slot: Slot) -> u8 {
        in_slot(self.contents(level, slot.pos), slot.index).map_or(0, |there| there.count)
    }

    fn store(self, level: &mut Level, pos: BlockPos, stack: ItemStack) {
        match self.entity {
            Some(handle) => cargo::store_slot(level, handle, stack),
            None => level.store_slot(pos, stack),
        }
    }

    pub fn blocks(self) -> impl Iterator<Item = BlockPos> {
        std::iter::once(self.first).chain(self.second)
    }

    /// Whether it tells its comparators as an item leaves a slot, and so before a hopper does.
    pub fn reports_each_slot(self, level: &Level) -> bool {
        use Kind::*;
        match self.state.kind() {
            Chest | Barrel | ShulkerBox | Dispenser | Crafter | Shelf => true,
            Furnace | BrewingStand => level.has(Rule::FailedPullRestoresSilently),
            _ => false,
        }
    }

    /// How many of `stack` go at once into a slot that has room for one.
    pub fn room_in(self, level: &Level, slot: Slot, stack: &ItemStack) -> u8 {
        match self.state.kind() {
            Kind::Crafter | Kind::ChiseledBookshelf | Kind::Jukebox | Kind::Composter => 1,
            _ => (stack.stack_size() - self.count_in(level, slot)).min(stack.count),
        }
    }

    /// The first slot that takes one of `stack`, which comes in through `face`.
    pub fn room_for(self, level: &Level, stack: &ItemStack, face: Direction) -> Option<Slot> {
        self.blocks().find_map(|pos| {
            let contents = self.contents(level, pos);
            let has_room = |&index: &u8| {
                let there = in_slot(contents, index);
                there.is_none_or(|there| can_grow(there, stack))
                    && self.admits(level, index, face, stack.item, there.is_none())
            };
            let mut slots = 0..self.slots(level);
            slots.find(has_room).map(|index| Slot { pos, index })
        })
    }

    fn admits(self, level: &Level, slot: u8, face: Direction, item: Item, is_empty: bool) -> bool {
        let from_above = face == Direction::Up;
        match (self.state.kind(), slot) {
            (Kind::ShulkerBox, _) => !item.name().ends_with("shulker_box"),
            (Kind::Composter, _) => from_above && composter::takes(self.state, item),
            (Kind::Crafter, _) => crafter::admits(level, self.first, slot),
            (Kind::ChiseledBookshelf, _) => is_empty && bookshelf::takes(item),
            (Kind::Jukebox, _) => self.disc(level).is_none() && Song::of(item).is_some(),
            (Kind::Furnace, 0) => from_above,
            (Kind::Furnace, 1) => {
                !from_above && (smelting::is_fuel(item) || (item == Item::BUCKET && is_empty))
            }
            (Kind::Furnace, _) => false,
            (Kind::BrewingStand, 3) => {
                !face.is_horizontal() && brewing::is_ingredient(level.game(), item)
            }
            (Kind::BrewingStand, 4) => face.is_horizontal() && item == Item::BLAZE_POWDER,
            (Kind::BrewingStand, _) => {
                !from_above && is_empty && (brewing::is_potion(item) || item == Item::GLASS_BOTTLE)
            }
            _ => true,
        }
    }

    /// Goes through what a hopper underneath may take, in order, until `accept` has an answer.
    pub fn offer<T>(
        self,
        level: &Level,
        mut accept: impl FnMut(Slot, &ItemStack) -> Option<T>,
    ) -> Option<T> {
        let mut offer = |pos, stack: &ItemStack| accept(Slot { pos, index: stack.slot }, stack);
        match self.state.kind() {
            Kind::Composter if composter::is_ready(self.state) => {
                offer(self.first, &ItemStack::new(0, Item::BONE_MEAL, 1))
            }
            Kind::Jukebox => offer(self.first, &self.disc(level)?),
            Kind::Air => (self.contents(level, self.first).iter())
                .filter(|stack| stack.slot < self.slots(level))
                .find_map(|stack| offer(self.first, stack)),
            Kind::Furnace => (level.items(self.first).iter().rev())
                .filter(|stack| self.releases(stack))
                .find_map(|stack| offer(self.first, stack)),
            _ => self.blocks().find_map(|pos| {
                let mut stacks = level.items(pos).iter().filter(|stack| self.releases(stack));
                stacks.find_map(|stack| offer(pos, stack))
            }),
        }
    }

    fn disc(self, level: &Level) -> Option<ItemStack> {
        level.data(self.first).and_then(BlockEntity::disc)
    }

    /// Whether a hopper underneath may take from one of its stacks.
    pub fn releases(self, stack: &ItemStack) -> bool {
        match (self.state.kind(), stack.slot) {
            _ if !is_held(self.state, stack) => false,
            (Kind::Furnace, 0) | (Kind::BrewingStand, 4) => false,
            (Kind::Furnace, 1) => matches!(stack.item, Item::BUCKET | Item::WATER_BUCKET),
            (Kind::BrewingStand, 3) => stack.item == Item::GLASS_BOTTLE,
            _ => true,
        }
    }

    /// Adds some of `stack` to a slot that has room for them, and tells the comparators.
    pub fn put(self, level: &mut Level, slot: Slot, stack: &ItemStack, count: u8) {
        let before = self.count_in(level, slot);
        let after = stack.part(slot.index, before + count);
        match self.state.kind() {
            Kind::Composter => return composter::add(level, slot.pos, self.state, stack.item),
            Kind::Jukebox => jukebox::set_disc(level, slot.pos, Some(&after)),
            Kind::ChiseledBookshelf => bookshelf::set_slot(level, slot.pos, after),
            _ => self.store(level, slot.pos, after),
        }
        if before == 0 && self.second.is_some() {
            level.notify_comparators(slot.pos, self.state.block());
        }
        self.notify_comparators(level);
        if before == 0 {
            cooking::slot_replaced(level, slot, None);
        }
    }

    /// Takes one item out of a slot. Comparators are told only if that changes the block's state.
    pub fn take_one(self, level: &mut Level, slot: Slot) {
        let stack = in_slot(self.contents(level, slot.pos), slot.index);
        match (self.state.kind(), stack.map(|stack| stack.part(slot.index, stack.count - 1))) {
            (Kind::Composter, _) => composter::empty(level, slot.pos, self.state),
            (Kind::Jukebox, _) => jukebox::set_disc(level, slot.pos, None),
            (Kind::ChiseledBookshelf, Some(rest)) => bookshelf::set_slot(level, slot.pos, rest),
            (_, Some(rest)) => self.store(level, slot.pos, rest),
            (_, None) => {}
        }
    }

    /// An entity tells none.
    pub fn notify_comparators(self, level: &mut Level) {
        for pos in self.blocks().filter(|_| self.entity.is_none()) {
            level.notify_comparators(pos, self.state.block());
        }
    }
}

/// Whether the game would keep a stack that a file puts in this container.
pub(crate) fn is_held(container: BlockState, stack: &ItemStack) -> bool {
    stack.slot < container.block().slots().unwrap_or(0) && is_something(stack)
}

/// The same as a [`fill`](ItemStack::fill) above 0, without its division.
#[inline]
fn is_something(stack: &ItemStack) -> bool {
    stack.count > 0 && stack.item != Item::AIR
}

pub(crate) fn in_slot(contents: &[ItemStack], slot: u8) -> Option<&ItemStack> {
    contents.iter().find(|stack| stack.slot == slot && is_something(stack))
}

/// Replaces the contents of the stack's slot. A count of 0 empties it.
pub(crate) fn set_slot(contents: &mut Vec<ItemStack>, stack: ItemStack) {
    contents.retain(|there| there.slot != stack.slot);
    if stack.count > 0 {
        contents.insert(contents.partition_point(|there| there.slot < stack.slot), stack);
    }
}

fn can_grow(there: &ItemStack, new: &ItemStack) -> bool {
    there.stacks_with(new) && there.count < there.stack_size()
}
