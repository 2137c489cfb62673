//! The hopper. In its turn it pushes one item, then pulls one, and rests if it did either.

pub(crate) mod failed_pull;
pub(crate) mod pickup;

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Property, power};
use redwire_world::ItemStack;

use super::{Behaviour, container, facing};
use crate::items::{Containers, Inventory, Slot, in_slot, is_held};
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
                && (could_push(level, pos, state)
                    || could_pull(level, pos)
                    || !pickup::candidates(level, pos).is_empty()
                    || failed_pull::source(level, pos)
                        .is_some_and(|source| failed_pull::would_be_felt(level, source))))
    }

    /// The cooldown runs out whether or not the hopper is locked.
    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let mut left = 0;
        level.store_data(pos, |data| {
            data.cooldown = data.cooldown.saturating_sub(1);
            left = data.cooldown;
        });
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
pub(crate) struct Transfer {
    pub source: Inventory,
    pub from: Slot,
    pub target: Inventory,
    pub to: Slot,
    pub stack: ItemStack,
}

impl Transfer {
    /// The first item that could go that way from one container into another.
    #[inline]
    pub fn find(
        level: &Level,
        source: Inventory,
        target: Inventory,
        way: Direction,
    ) -> Option<Self> {
        source.offer(level, |from, stack| {
            let to = target.room_for(level, stack, way.opposite())?;
            Some(Self { source, from, target, to, stack: stack.clone() })
        })
    }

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

    pub fn deliver_many(&self, level: &mut Level, count: u8) {
        // Fed by a hopper, it waits seven game ticks on whichever side of its turn that falls.
        receive(level, self.target, self.to.pos, |level| {
            self.source.state.kind() == Kind::Hopper && !level.is_waiting_for_turn(self.to.pos)
        });
        self.target.put(level, self.to, &self.stack, count);
    }
}

/// A hopper that is about to get its first item rests before it passes it on.
#[inline]
pub(crate) fn receive(
    level: &mut Level,
    target: Inventory,
    pos: BlockPos,
    had_its_turn: impl FnOnce(&Level) -> bool,
) {
    if target.state.kind() == Kind::Hopper
        && !level.items(pos).iter().any(|stack| is_held(target.state, stack))
        && cooldown(level, pos) <= COOLDOWN
    {
        let left = COOLDOWN - u32::from(had_its_turn(level));
        level.store_data(pos, |data| data.cooldown = left);
    }
}

/// What a hopper does when it has moved anything.
fn rest(level: &mut Level, pos: BlockPos) {
    level.store_data(pos, |data| data.cooldown = COOLDOWN);
    level.notify_comparators(pos, Block::HOPPER);
}

fn follow_power(level: &mut Level, pos: BlockPos, hopper: BlockState) {
    let enabled = !power::is_receiving(level, pos);
    if enabled != hopper.is(Property::Enabled) {
        level.set_block(pos, hopper.with(Property::Enabled, enabled), UpdateFlags::empty());
    }
}

fn cooldown(level: &Level, pos: BlockPos) -> u32 {
    level.data(pos).map_or(0, |data| data.cooldown)
}

fn could_push(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    if level.items(pos).is_empty() {
        return false;
    }
    let (Some(hopper), way) = (Inventory::at(level, pos), facing(state)) else { return false };
    let targets = Containers::at(level, pos.offset(way));
    targets.all().iter().any(|&target| Transfer::find(level, hopper, target, way).is_some())
}

fn could_pull(level: &Level, pos: BlockPos) -> bool {
    let Some(hopper) = Inventory::at(level, pos) else { return false };
    Containers::at(level, pos.up()).all().iter().any(|&source| offers(level, source, hopper))
}

/// Whether a container has anything that a hopper or hopper cart under it could take.
pub(crate) fn offers(level: &Level, source: Inventory, hopper: Inventory) -> bool {
    Transfer::find(level, source, hopper, Direction::Down).is_some()
}

fn push(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    if level.items(pos).is_empty() {
        return false;
    }
    let (Some(hopper), way) = (Inventory::at(level, pos), facing(state)) else { return false };
    let find = |level: &Level, target| Transfer::find(level, hopper, target, way);
    let targets = Containers::at(level, pos.offset(way));
    let target = targets.pick(level, |level, target| find(level, target).is_some());
    let Some(transfer) = target.and_then(|target| find(level, target)) else { return false };
    transfer.announce(level);
    transfer.source.take_one(level, transfer.from);
    transfer.deliver(level);
    true
}

fn pull(level: &mut Level, pos: BlockPos) -> bool {
    let Some(hopper) = Inventory::at(level, pos) else { return false };
    let sources = Containers::at(level, pos.up());
    let source = sources.pick(level, |level, source| offers(level, source, hopper));
    source.is_some_and(|source| !is_full(level, pos) && pull_from(level, source, hopper))
}

fn is_full(level: &Level, pos: BlockPos) -> bool {
    let items = level.items(pos);
    let is_full = |slot| in_slot(items, slot).is_some_and(|it| it.count == it.stack_size());
    Block::HOPPER.slots().is_some_and(|slots| (0..slots).all(is_full))
}

/// A hopper or hopper cart takes one item from above, if it can.
pub(crate) fn pull_from(level: &mut Level, source: Inventory, hopper: Inventory) -> bool {
    let transfer = Transfer::find(level, source, hopper, Direction::Down);
    failed_pull::try_slots_before(level, source, transfer.as_ref().map(|transfer| transfer.from));
    let Some(transfer) = transfer else { return false };
    let from = transfer.from;
    transfer.announce(level);
    source.take_one(level, from);
    if source.reports_each_slot(level) {
        level.notify_comparators(from.pos, source.state.block());
    }
    transfer.deliver(level);
    source.notify_comparators(level);
    true
}
