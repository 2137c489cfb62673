//! The composter. It has no slots, but hoppers and droppers fill and empty it.

use redwire_blocks::{Block, BlockPos, BlockState, Item, Property};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::ItemStack;

use super::Behaviour;
use crate::items::uses::compost_chance;
use crate::level::Level;
use crate::{Event, UpdateFlags};

const FULL: u8 = 7;
const READY: u8 = 8;
const RIPENING: GameTicks = GameTicks(20);

pub(super) struct Composter;

impl Behaviour for Composter {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        if height(state) == FULL {
            level.schedule(pos, Block::COMPOSTER, RIPENING, TickPriority::Normal);
        }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if height(state) == FULL {
            set_height(level, pos, state, READY);
        }
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        if is_ready(state) {
            level.emit(Event::Thrown { pos, item: Item::BONE_MEAL });
            level.pop_on_top(pos, ItemStack::new(0, Item::BONE_MEAL, 1));
            empty(level, pos, state);
        }
        true
    }
}

pub(crate) fn takes(state: BlockState, item: Item) -> bool {
    height(state) < FULL && compost_chance(item).is_some()
}

pub(crate) fn is_ready(state: BlockState) -> bool {
    height(state) == READY
}

/// The first item always counts; later ones by their chance.
pub(crate) fn add(level: &mut Level, pos: BlockPos, state: BlockState, item: Item) {
    if height(state) == 0 || Some(level.run.random.below(100)) < compost_chance(item) {
        set_height(level, pos, state, height(state) + 1);
    }
}

pub(crate) fn empty(level: &mut Level, pos: BlockPos, state: BlockState) {
    set_height(level, pos, state, 0);
}

fn height(state: BlockState) -> u8 {
    state.number(Property::Level).unwrap_or(0)
}

fn set_height(level: &mut Level, pos: BlockPos, state: BlockState, height: u8) {
    level.set_block(pos, state.with_number(Property::Level, height), UpdateFlags::NOTIFY_ALL);
}
