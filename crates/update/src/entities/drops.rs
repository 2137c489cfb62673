//! The items that a block leaves when it breaks: its own, and those that it held.

use redwire_blocks::{BlockPos, BlockState, Item, Kind, Property, Vector, signal};
use redwire_world::{Entity, ItemStack};

use super::item::{DROP_DELAY, let_go};
use super::vector::{float, sum, towards};
use crate::Event;
use crate::items::{block_data, is_held};
use crate::level::Level;

type LootTable = fn(BlockState, &mut dyn FnMut() -> f64) -> Vec<(Item, u32)>;

impl Level<'_> {
    /// Drops the loot of the block at `pos`, which the caller is about to replace.
    pub fn drop_block(&mut self, pos: BlockPos, state: BlockState) {
        for stack in self.loot(pos, state, |state, random| state.drops(None, random)) {
            self.pop(pos, stack);
        }
    }

    /// The loot of a block that an explosion breaks, for the caller to gather and let go.
    pub fn blasted_loot(&mut self, pos: BlockPos, state: BlockState) -> Vec<ItemStack> {
        self.loot(pos, state, |state, random| state.blasted_drops(random))
    }

    fn loot(&mut self, pos: BlockPos, state: BlockState, table: LootTable) -> Vec<ItemStack> {
        self.emit(Event::Dropped { pos, state });
        if self.run.entities.no_block_drops {
            return Vec::new();
        }
        let carried = self.data(pos).and_then(|data| data.moving);
        let state = carried.map_or(state, |moving| moving.state);
        let mut stacks = Vec::new();
        for (item, mut count) in table(state, &mut || self.entity_random()) {
            let mut stack = ItemStack::new(0, item, 1);
            if state.block().item() == Some(item) {
                stack = block_data::onto_item(self, pos, state, stack);
            }
            while count > 0 {
                let part = count.min(item.stack_size().into());
                stacks.push(stack.part(0, part as u8));
                count -= part;
            }
        }
        stacks
    }

    /// Lets a stack go within a quarter of a block of the middle of `pos`.
    pub fn pop(&mut self, pos: BlockPos, stack: ItemStack) {
        let point = self.scattered(pos.point([0.5, 0.375, 0.5]), 0.5);
        let_go(self, point, stack, DROP_DELAY);
    }

    /// Lets a stack go over the top of `pos`, as a jukebox or a composter does.
    pub fn pop_on_top(&mut self, pos: BlockPos, stack: ItemStack) {
        let point = self.scattered(pos.point([0.5, 1.01, 0.5]), float(0.7));
        let_go(self, point, stack, DROP_DELAY);
    }

    /// Scatters a container's stacks over the block that `point` is in, in parts of 10 to 30.
    pub fn spill(&mut self, point: Vector, stacks: Vec<ItemStack>) {
        const SPREAD: f64 = float(0.11485);

        for mut stack in stacks {
            let start = self.scattered(BlockPos::containing(point).point([0.5, 0.375, 0.5]), 0.75);
            while stack.count > 0 {
                let count = stack.count.min(10 + (self.entity_random() * 21.0) as u8);
                stack.count -= count;
                let mut entity = Entity::item(stack.part(0, count), start);
                entity.velocity = [0.0, 0.2, 0.0]
                    .map(|mean| mean + SPREAD * (self.entity_random() - self.entity_random()));
                self.spawn(entity);
            }
        }
    }

    /// Lets go what the block at `pos` holds, just before `new` takes its place.
    pub fn empty_out(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        let Some(data) = self.data(pos) else { return };
        match old.kind() {
            // A box's items are part of its loot.
            Kind::ShulkerBox => {}
            Kind::Chest if signal::are_copper_chests(old, new) => {}
            Kind::Jukebox => {
                if let Some(disc) = data.disc() {
                    self.pop_on_top(pos, disc);
                }
            }
            Kind::Lectern if old.is(Property::HasBook) => {
                let shift = old.facing().map_or([0.0; 3], |front| towards(front, 0.25));
                if let Some(book) = block_data::book(data) {
                    let_go(self, sum(pos.point([0.5, 1.0, 0.5]), shift), book, DROP_DELAY);
                }
            }
            kind => {
                let is_there = |stack: &&ItemStack| kind == Kind::Campfire || is_held(old, stack);
                self.spill(pos.corner(), data.items.iter().filter(is_there).cloned().collect());
            }
        }
    }

    /// Any point of the cube around `middle` whose edges are `width` long.
    fn scattered(&mut self, middle: Vector, width: f64) -> Vector {
        middle.map(|coordinate| coordinate + (self.entity_random() - 0.5) * width)
    }
}
