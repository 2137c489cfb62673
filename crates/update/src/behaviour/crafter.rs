//! The crafter. Power makes it craft once, and it passes on or throws what it has made.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind};
use redwire_blocks::{Property, Value, power};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::ItemStack;

use super::hopper::Transfer;
use super::{Behaviour, container};
use crate::crafting::{self, Crafted};
use crate::entities::item::throw;
use crate::items::{Inventory, Slot, in_slot};
use crate::level::Level;
use crate::{Event, UpdateFlags, WarningKind};

const DELAY: GameTicks = GameTicks(4);
/// How many of its turns it shows `crafting` for.
const SHOWN_FOR: u32 = 6;
const SLOTS: u8 = 9;

pub(super) struct Crafter;

impl Behaviour for Crafter {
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

    /// Unlike a dropper, it is not quasi-connected.
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        let powered = power::is_receiving(level, pos);
        if powered == state.is(Property::Triggered) {
            return;
        }
        if powered {
            schedule_craft(level, pos);
        }
        let state = state.with(Property::Crafting, powered && state.is(Property::Crafting));
        level.set_block(
            pos,
            state.with(Property::Triggered, powered),
            UpdateFlags::NOTIFY_LISTENERS,
        );
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let grid = std::array::from_fn(|slot| in_slot(level.items(pos), slot as u8));
        let stacks = match crafting::craft(level.game(), level.data_version(), grid) {
            Crafted::Stacks(stacks) => stacks,
            Crafted::Nothing => return,
            Crafted::Unknown => return level.warn(pos, Block::CRAFTER, WarningKind::UnknownRecipe),
        };
        let Some(crafter) = Inventory::at(level, pos) else { return };
        level.store_data(pos, |data| data.crafting_ticks = SHOWN_FOR);
        level.set_block(pos, state.with(Property::Crafting, true), UpdateFlags::NOTIFY_LISTENERS);
        for stack in stacks {
            put_out(level, crafter, pos, stack);
        }
        (0..SLOTS).for_each(|index| crafter.take_one(level, Slot { pos, index }));
        crafter.notify_comparators(level);
    }

    fn has_work(&self, level: &Level, pos: BlockPos, _: BlockState) -> bool {
        crafting_ticks(level, pos) > 0
    }

    /// The countdown runs on even if a loss of power has already cleared `crafting`.
    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let left = crafting_ticks(level, pos).saturating_sub(1);
        level.store_data(pos, |data| data.crafting_ticks = left);
        if left == 0 {
            level.emit(Event::BlockEntityTicked { pos, block: Block::CRAFTER });
            level.set_block(pos, state.with(Property::Crafting, false), UpdateFlags::NOTIFY_ALL);
            level.reconsider(pos);
        }
    }
}

pub(crate) fn schedule_craft(level: &mut Level, pos: BlockPos) {
    level.schedule(pos, Block::CRAFTER, DELAY, TickPriority::Normal);
}

/// Whether a slot that has room is the one to fill. A stack waits for every later slot that is
/// empty or has fewer of the same item, so that the grid fills evenly.
pub(crate) fn admits(level: &Level, pos: BlockPos, slot: u8) -> bool {
    let Some(data) = level.data(pos) else { return true };
    let waits = |stack: &ItemStack| {
        let is_smaller = |later: &ItemStack| later.count < stack.count && later.stacks_with(stack);
        (slot + 1..SLOTS).any(|later| {
            !data.is_disabled(later) && in_slot(&data.items, later).is_none_or(is_smaller)
        })
    };
    !data.is_disabled(slot) && !in_slot(&data.items, slot).is_some_and(waits)
}

fn crafting_ticks(level: &Level, pos: BlockPos) -> u32 {
    level.data(pos).map_or(0, |data| data.crafting_ticks)
}

/// The first word of its `orientation`.
fn front(crafter: BlockState) -> Option<Direction> {
    let (word, _) = crafter.get(Property::Orientation)?.name().split_once('_')?;
    Value::from_name(word)?.direction()
}

/// Puts as much of a stack as fits into the container in front, and throws the rest.
fn put_out(level: &mut Level, source: Inventory, pos: BlockPos, mut stack: ItemStack) {
    let Some(way) = front(source.state) else { return };
    if let Some(target) = Inventory::one_at(level, pos.offset(way)) {
        while stack.count > 0
            && let Some(to) = target.room_for(level, &stack, way.opposite())
        {
            let (from, count) = (Slot { pos, index: 0 }, target.room_in(level, to, &stack));
            let transfer = Transfer { source, from, target, to, stack: stack.clone() };
            (0..count).for_each(|_| transfer.announce(level));
            transfer.deliver_many(level, count);
            stack.count -= count;
            // It shuts after one item, until it is looked up again.
            if target.state.kind() == Kind::Composter {
                break;
            }
        }
    }
    if stack.count > 0 {
        throw(level, pos, way, &stack);
    }
}
