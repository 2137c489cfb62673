//! The hopper. In its turn it pushes one item, then pulls one, and rests if it did either.

pub(crate) mod failed_pull;
pub(crate) mod pickup;

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Property, power};
use redwire_world::ItemStack;

use super::{Behaviour, container, facing};
use crate::items::{Inventory, Slot, is_held};
use crate::level::Level;
use crate::{Event, UpdateFlags};

const COOLDOWN: u32 = 8;

pub(super) struct Hopper;

impl Behaviour for Hopper {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != Block::HOPPER {
            follow_power(level, pos, state);
        }
    }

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

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        follow_power(level, pos, state);
    }

    fn has_work(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        cooldown(level, pos) > 0
            || (state.is(Property::Enabled)
                && (next_push(level, pos, state).is_some()
                    || next_pull(level, pos).is_some()
                    || !pickup::candidates(level, pos).is_empty()
                    || failed_pull::would_be_felt(level, pos)))
    }

    /// The cooldown runs out whether or not the hopper is locked.
    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let left = cooldown(level, pos).saturating_sub(1);
        level.store_data(pos, |data| data.cooldown = left);
        if left > 0 {
            return;
        }
        if state.is(Property::Enabled) {
            level.emit(Event::BlockEntityTicked { pos, block: Block::HOPPER });
            if push(level, pos, state) | (pull(level, pos) || pickup::take_from_above(level, pos)) {
                rest(level, pos);
            }
        }
        level.reconsider(pos);
    }
}

/// One item that could be moved.
pub(super) struct Transfer {
    pub source: Inventory,
    pub from: Slot,
    pub target: Inventory,
    pub to: Slot,
    pub stack: ItemStack,
}

impl Transfer {
    pub fn announce(&self, level: &mut Level) {
        level.emit(Event::Transferred {
            from: self.from.pos,
            to: self.to.pos,
            item: self.stack.item,
        });
    }

    pub fn deliver(&self, level: &mut Level) {
        self.deliver_many(level, 1);
    }

    /// A hopper that gets its first item rests before it passes it on.
    pub fn deliver_many(&self, level: &mut Level, count: u8) {
        let pos = self.to.pos;
        if self.target.state.kind() == Kind::Hopper
            && !level.items(pos).iter().any(|stack| is_held(self.target.state, stack))
            && cooldown(level, pos) <= COOLDOWN
        {
            // Fed by a hopper, it waits seven game ticks on whichever side of its turn that falls.
            let had_its_turn =
                self.source.state.kind() == Kind::Hopper && !level.is_waiting_for_turn(pos);
            level.store_data(pos, |data| data.cooldown = COOLDOWN - u32::from(had_its_turn));
        }
        self.target.put(level, self.to, &self.stack, count);
    }
}

/// What a hopper does when it has moved anything.
fn rest(level: &mut Level, pos: BlockPos) {
    level.store_data(pos, |data| data.cooldown = COOLDOWN);
    level.notify_comparators(pos, Block::HOPPER);
}

fn follow_power(level: &mut Level, pos: BlockPos, hopper: BlockState) {
    let enabled = !power::is_receiving(level, pos);
    level.set_block(pos, hopper.with(Property::Enabled, enabled), UpdateFlags::empty());
}

fn cooldown(level: &Level, pos: BlockPos) -> u32 {
    level.data(pos).map_or(0, |data| data.cooldown)
}

fn next_transfer(level: &Level, from: BlockPos, way: Direction) -> Option<Transfer> {
    let (source, target) = (Inventory::at(level, from)?, Inventory::at(level, from.offset(way))?);
    source.offer(level, |from, stack| {
        let to = target.room_for(level, stack, way.opposite())?;
        Some(Transfer { source, from, target, to, stack: stack.clone() })
    })
}

fn next_push(level: &Level, pos: BlockPos, hopper: BlockState) -> Option<Transfer> {
    next_transfer(level, pos, facing(hopper))
}

fn next_pull(level: &Level, pos: BlockPos) -> Option<Transfer> {
    next_transfer(level, pos.up(), Direction::Down)
}

fn push(level: &mut Level, pos: BlockPos, hopper: BlockState) -> bool {
    let Some(transfer) = next_push(level, pos, hopper) else { return false };
    transfer.announce(level);
    transfer.source.take_one(level, transfer.from);
    transfer.deliver(level);
    true
}

fn pull(level: &mut Level, pos: BlockPos) -> bool {
    let transfer = next_pull(level, pos);
    failed_pull::try_slots_before(level, pos, transfer.as_ref().map(|transfer| transfer.from));
    let Some(transfer) = transfer else { return false };
    let Transfer { source, from, .. } = transfer;
    transfer.announce(level);
    source.take_one(level, from);
    if source.reports_each_slot(level) {
        level.notify_comparators(from.pos, source.state.block());
    }
    transfer.deliver(level);
    source.notify_comparators(level);
    true
}
