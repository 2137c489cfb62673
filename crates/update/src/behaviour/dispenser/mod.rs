//! Droppers and dispensers. `uses` has what a dispenser does with each item.

mod on_blocks;
mod placing;
mod uses;

use redwire_blocks::{Block, BlockPos, BlockState, Property, power};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::ItemStack;

use super::hopper::Transfer;
use super::{Behaviour, container, facing};
use crate::UpdateFlags;
use crate::entities::item::throw;
use crate::items::{Inventory, Slot, is_held};
use crate::level::Level;

const DELAY: GameTicks = GameTicks(4);

pub(super) struct Dispenser;

impl Behaviour for Dispenser {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        container::Plain.on_replaced(level, pos, state, new, moved);
    }

    /// Like a piston, it also takes the power of the position above it.
    fn is_in_step(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        let powered = power::is_receiving(level, pos) || power::is_receiving(level, pos.up());
        powered == state.is(Property::Triggered)
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if self.is_in_step(level, pos, state) {
            return;
        }
        let powered = !state.is(Property::Triggered);
        if powered {
            level.schedule(pos, state.block(), DELAY, TickPriority::Normal);
        }
        level.set_block(pos, state.with(Property::Triggered, powered), UpdateFlags::empty());
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let Some(source) = Inventory::at(level, pos) else { return };
        let Some(stack) = pick(level, pos, state) else { return };
        let (from, front) = (Slot { pos, index: stack.slot }, pos.offset(facing(state)));
        if state.block() == Block::DISPENSER {
            uses::dispense(level, pos, facing(state), stack);
            return source.notify_comparators(level);
        }
        match Inventory::one_at(level, front) {
            Some(target) => {
                if let Some(to) = target.room_for(level, &stack, facing(state).opposite()) {
                    let transfer = Transfer { source, from, target, to, stack };
                    transfer.announce(level);
                    transfer.deliver(level);
                    source.take_one(level, from);
                }
            }
            None => {
                throw(level, pos, facing(state), &stack.part(0, 1));
                source.take_one(level, from);
            }
        }
        source.notify_comparators(level);
    }
}

/// One of the slots that are not empty, each as likely as another.
fn pick(level: &mut Level, pos: BlockPos, state: BlockState) -> Option<ItemStack> {
    let held = |stack: &&ItemStack| is_held(state, stack);
    let choice = match level.items(pos).iter().filter(held).count() {
        0 | 1 => 0,
        count => level.run.random.below(count as u32),
    };
    level.items(pos).iter().filter(held).nth(choice as usize).cloned()
}
