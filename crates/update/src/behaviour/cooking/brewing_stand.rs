//! The brewing stand. In its turn it takes fuel, brews, and shows which of its bottles are there.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Item, Property, Rule};
use redwire_world::ItemStack;

use super::{counters, is_unknown, item_in, store_counters, use_up};
use crate::behaviour::{Behaviour, container};
use crate::crafting::brewing;
use crate::items::in_slot;
use crate::level::Level;
use crate::{Event, UpdateFlags};

const BOTTLES: [Property; 3] = [Property::HasBottle0, Property::HasBottle1, Property::HasBottle2];
pub(super) const INGREDIENT: u8 = 3;
const FUEL: u8 = 4;
const BREWS_PER_POWDER: u32 = 20;
const BREW_TICKS: u32 = 400;

pub(crate) struct BrewingStand;

impl Behaviour for BrewingStand {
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

    fn has_work(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        let now = counters(level, pos);
        now.brew_ticks > 0
            || takes_powder(level, pos)
            || showing_its_bottles(level, pos, state) != state
            || (now.fuel > 0 && mixes(level, pos).next().is_some())
    }

    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let (before, refuels) = (counters(level, pos), takes_powder(level, pos));
        let mut now = before;
        if refuels {
            now.fuel = BREWS_PER_POWDER;
        }
        let can_brew = mixes(level, pos).next().is_some();
        let is_swapped =
            now.began_with.take().is_some_and(|old| Some(old) != item_in(level, pos, INGREDIENT));
        // In its last game tick, a brew does not look whether the ingredient is still the same.
        let finishes = can_brew && before.brew_ticks == 1;
        match before.brew_ticks {
            0 if can_brew && now.fuel > 0 => {
                (now.fuel, now.brew_ticks) = (now.fuel - 1, BREW_TICKS)
            }
            1.. if can_brew && !is_swapped => now.brew_ticks -= 1,
            _ => now.brew_ticks = 0,
        }
        store_counters(level, pos, now);

        let updates_comparators = (before.brew_ticks > 0) != (now.brew_ticks > 0)
            || (now.brew_ticks > 0 && level.has(Rule::BrewingUpdatesComparators));
        let shown = showing_its_bottles(level, pos, state);
        if refuels || updates_comparators || shown != state {
            level.emit(Event::BlockEntityTicked { pos, block: Block::BREWING_STAND });
        }
        if refuels {
            use_up(level, pos, FUEL);
            level.notify_comparators(pos, Block::BREWING_STAND);
        }
        if finishes {
            for potion in mixes(level, pos).collect::<Vec<_>>() {
                level.store_slot(pos, potion);
            }
            use_up(level, pos, INGREDIENT);
        }
        if updates_comparators {
            level.notify_comparators(pos, Block::BREWING_STAND);
        }
        level.set_block(pos, shown, UpdateFlags::NOTIFY_LISTENERS);
        level.reconsider(pos);
    }
}

pub(super) fn might_use_unknown(level: &Level, pos: BlockPos) -> bool {
    let is_strange = |bottle: &ItemStack| {
        is_unknown(level, bottle) || brewing::is_foreign_potion(bottle, level.data_version())
    };
    in_slot(level.items(pos), INGREDIENT).is_some_and(|ingredient| {
        bottles(level, pos).any(|bottle| is_unknown(level, ingredient) || is_strange(bottle))
    })
}

/// It takes blaze powder even with nothing to brew.
fn takes_powder(level: &Level, pos: BlockPos) -> bool {
    counters(level, pos).fuel == 0 && item_in(level, pos, FUEL) == Some(Item::BLAZE_POWDER)
}

fn bottles<'a>(level: &'a Level, pos: BlockPos) -> impl Iterator<Item = &'a ItemStack> {
    let contents = level.items(pos);
    (0..INGREDIENT).filter_map(move |slot| in_slot(contents, slot))
}

/// What becomes of the bottles that go with its ingredient.
fn mixes(level: &Level, pos: BlockPos) -> impl Iterator<Item = ItemStack> {
    let (game, version) = (level.game(), level.data_version());
    let ingredient = item_in(level, pos, INGREDIENT);
    bottles(level, pos).filter_map(move |bottle| brewing::mix(game, version, bottle, ingredient?))
}

fn showing_its_bottles(level: &Level, pos: BlockPos, stand: BlockState) -> BlockState {
    (0..).zip(BOTTLES).fold(stand, |stand, (slot, bottle)| {
        stand.with(bottle, item_in(level, pos, slot).is_some())
    })
}
