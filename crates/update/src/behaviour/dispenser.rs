//! Droppers and dispensers.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Game, Item, Property, power};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::ItemStack;

use super::hopper::Transfer;
use super::{Behaviour, container, facing};
use crate::entities::item::throw;
use crate::items::uses::is_one_of;
use crate::items::{Inventory, Slot, in_slot, is_held};
use crate::level::Level;
use crate::living::{bucket, liquid};
use crate::{UpdateFlags, WarningKind};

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
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        let powered = power::is_receiving(level, pos) || power::is_receiving(level, pos.up());
        if powered == state.is(Property::Triggered) {
            return;
        }
        if powered {
            level.schedule(pos, state.block(), DELAY, TickPriority::Normal);
        }
        level.set_block(pos, state.with(Property::Triggered, powered), UpdateFlags::empty());
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let Some(source) = Inventory::at(level, pos) else { return };
        let Some(stack) = pick(level, pos, state) else { return };
        let (from, front) = (Slot { pos, index: stack.slot }, pos.offset(facing(state)));
        let is_dropper = state.block() == Block::DROPPER;
        let bucket = if is_dropper { None } else { bucket::use_at(level, front, stack.item) };
        if let Some(item) = bucket {
            exchange(level, pos, state, stack, item);
            return source.notify_comparators(level);
        }
        match is_dropper.then(|| Inventory::one_at(level, front)).flatten() {
            Some(target) => {
                if let Some(to) = target.room_for(level, &stack, facing(state).opposite()) {
                    let transfer = Transfer { source, from, target, to, stack };
                    transfer.announce(level);
                    transfer.deliver(level);
                    source.take_one(level, from);
                }
            }
            _ if !is_dropper && is_used_on(level.game(), stack.item, level.block(front)) => {
                level.warn(pos, state.block(), WarningKind::ItemUse(stack.item));
            }
            _ => {
                throw(level, pos, facing(state), &stack.part(0, 1));
                source.take_one(level, from);
            }
        }
        source.notify_comparators(level);
    }
}

/// One of `stack` has become `item`. It takes the stack's slot if it was the last, and otherwise the
/// first empty one.
fn exchange(level: &mut Level, pos: BlockPos, state: BlockState, mut stack: ItemStack, item: Item) {
    // What it poured can have set off something that broke it.
    if level.block(pos).block() != state.block() {
        return;
    }
    stack.count -= 1;
    let own = (stack.count == 0).then_some(stack.slot);
    level.store_slot(pos, stack);
    let mut slots = 0..state.block().slots().unwrap_or(0);
    match own.or_else(|| slots.find(|&slot| in_slot(level.items(pos), slot).is_none())) {
        Some(slot) => level.store_slot(pos, ItemStack::new(slot, item, 1)),
        None => throw(level, pos, facing(state), &ItemStack::new(0, item, 1)),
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

/// Whether a dispenser keeps or places the item, instead of throwing or shooting it.
fn is_used_on(game: Game, item: Item, front: BlockState) -> bool {
    let material = front.block().material();
    let is_hive = matches!(front.block(), Block::BEEHIVE | Block::BEE_NEST);
    let is_wet = material.is_liquid() || front.is(Property::Waterlogged);
    match item {
        Item::FLINT_AND_STEEL | Item::BONE_MEAL | Item::SHEARS => true,
        Item::CARVED_PUMPKIN | Item::WITHER_SKELETON_SKULL => true,
        Item::GLASS_BOTTLE => is_wet || is_hive,
        Item::GLOWSTONE => front.block() == Block::RESPAWN_ANCHOR,
        Item::HONEYCOMB => front.block().name().contains("copper"),
        Item::POTION | Item::MILK_BUCKET | Item::POWDER_SNOW_BUCKET => false,
        Item::WATER_BUCKET | Item::LAVA_BUCKET => false,
        _ if is_one_of(item, "*_bucket") => {
            !material.is_solid() || liquid::takes_water(game, front)
        }
        _ => is_one_of(item, "*shulker_box *_skull *_head"),
    }
}
