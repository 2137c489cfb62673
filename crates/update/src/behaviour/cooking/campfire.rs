//! The campfire. It cooks four items side by side, and each pops out when it is done.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property};
use redwire_world::{Cooking, ItemStack};

use super::{cooled, counters, item_in, pop_out, store_counters};
use crate::Event;
use crate::behaviour::{Behaviour, decoration};
use crate::crafting::smelting;
use crate::items::in_slot;
use crate::level::Level;

pub(crate) struct Campfire;

impl Behaviour for Campfire {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        decoration::answer(level, pos, state, side, neighbor)
    }

    fn has_work(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        if state.is(Property::Lit) {
            (0..Cooking::CAMPFIRE_SLOTS).any(|slot| item_in(level, pos, slot).is_some())
        } else {
            counters(level, pos).progress.iter().any(|&ticks| ticks > 0)
        }
    }

    /// Though comparators cannot read it, it updates them whenever it cooks or cools.
    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        level.emit(Event::BlockEntityTicked { pos, block: state.block() });
        let mut now = counters(level, pos);
        for ((slot, progress), needed) in (0..).zip(&mut now.progress).zip(now.needed) {
            if !state.is(Property::Lit) {
                *progress = cooled(*progress, needed);
            } else if let Some(raw) = in_slot(level.items(pos), slot) {
                *progress = progress.saturating_add(1);
                if *progress >= needed {
                    finish(level, pos, raw.clone());
                }
            }
        }
        store_counters(level, pos, now);
        level.notify_comparators(pos, state.block());
        level.reconsider(pos);
    }
}

/// What has no recipe comes out as it is.
fn finish(level: &mut Level, pos: BlockPos, raw: ItemStack) {
    level.store_slot(pos, raw.part(raw.slot, 0));
    let product = smelting::product(level.game(), Block::SMOKER, raw.item);
    pop_out(level, pos, product.map_or(raw.part(0, raw.count), |item| ItemStack::new(0, item, 1)));
}
