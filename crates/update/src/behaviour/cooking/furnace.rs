//! The furnace, blast furnace and smoker. The last two cook and burn twice as fast.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Item, Property, Rule};
use redwire_world::{Cooking, ItemStack};

use super::{cooled, counters, is_unknown, item_in, store_counters, use_up};
use crate::behaviour::{Behaviour, container};
use crate::crafting::smelting;
use crate::items::in_slot;
use crate::level::Level;
use crate::{Event, UpdateFlags};

pub(super) const INPUT: u8 = 0;
const FUEL: u8 = 1;
const OUTPUT: u8 = 2;
const COOK_TICKS: u32 = 200;

pub(crate) struct Furnace;

impl Behaviour for Furnace {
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
        let (now, furnace) = (counters(level, pos), state.block());
        now.fuel > 0
            || now.progress[0] > 0
            || (burn_ticks(level, pos, furnace) > 0 && product(level, pos, furnace).is_some())
    }

    /// `lit` is written only as the fire starts or ends, so one that was placed lit stays so.
    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let (mut now, furnace) = (counters(level, pos), state.block());
        let was_lit = now.fuel > 0;
        now.fuel = now.fuel.saturating_sub(1);
        if now.needed[0] == 0 {
            now.needed[0] = cook_ticks(furnace);
        }
        let product = product(level, pos, furnace);
        let new_fuel = match product {
            Some(_) if now.fuel == 0 => burn_ticks(level, pos, furnace),
            _ => 0,
        };
        if new_fuel > 0 {
            (now.fuel, now.full_fuel) = (new_fuel, new_fuel);
            if level.has(Rule::RefuellingRoundsProgressUp) {
                rescale(&mut now, cook_ticks(furnace));
            }
        }
        let is_lit = now.fuel > 0;
        let is_stocked = [INPUT, FUEL].iter().all(|&slot| item_in(level, pos, slot).is_some());
        let cooking = product.filter(|_| is_lit);
        now.progress[0] = match cooking {
            Some(_) => now.progress[0].saturating_add(1),
            // Even a bucket in the fuel slot makes it lose all its progress at once.
            None if is_lit || is_stocked => 0,
            None => cooled(now.progress[0], now.needed[0]),
        };
        let finished = cooking.filter(|_| now.progress[0] >= now.needed[0]);
        if finished.is_some() {
            (now.progress[0], now.needed[0]) = (0, cook_ticks(furnace));
        }
        store_counters(level, pos, now);

        if new_fuel > 0 || finished.is_some() || is_lit != was_lit {
            level.emit(Event::BlockEntityTicked { pos, block: furnace });
            if new_fuel > 0 {
                use_up(level, pos, FUEL);
            }
            if let Some(product) = finished {
                finish(level, pos, product);
            }
            if is_lit != was_lit {
                level.set_block(pos, state.with(Property::Lit, is_lit), UpdateFlags::NOTIFY_ALL);
            }
            level.notify_comparators(pos, furnace);
        }
        if !is_lit {
            level.reconsider(pos);
        }
    }
}

pub(super) fn cook_ticks(furnace: Block) -> u32 {
    COOK_TICKS / speed(furnace)
}

pub(super) fn might_use_unknown(level: &Level, pos: BlockPos, furnace: Block) -> bool {
    let [input, fuel] = [INPUT, FUEL]
        .map(|slot| in_slot(level.items(pos), slot).is_some_and(|it| is_unknown(level, it)));
    let has_fire = || counters(level, pos).fuel > 0 || burn_ticks(level, pos, furnace) > 0;
    (input && (fuel || has_fire())) || (fuel && product(level, pos, furnace).is_some())
}

fn speed(furnace: Block) -> u32 {
    if furnace == Block::FURNACE { 1 } else { 2 }
}

/// How long the next item of its fuel would burn.
fn burn_ticks(level: &Level, pos: BlockPos, furnace: Block) -> u32 {
    item_in(level, pos, FUEL).map_or(0, |fuel| smelting::burn_ticks(level.game(), fuel))
        / speed(furnace)
}

/// What its input would become, if there is room for that.
fn product(level: &Level, pos: BlockPos, furnace: Block) -> Option<Item> {
    let product = smelting::product(level.game(), furnace, item_in(level, pos, INPUT)?)?;
    in_slot(level.items(pos), OUTPUT)
        .is_none_or(|output| smelting::fits_on(output, product, level.data_version()))
        .then_some(product)
}

/// Keeps the share that is done. In single precision, whose rounding sometimes gains a game tick.
fn rescale(now: &mut Cooking, needed: u32) {
    if now.progress[0] < now.needed[0] {
        let share = now.progress[0] as f32 / now.needed[0] as f32;
        (now.progress[0], now.needed[0]) = ((share * needed as f32).ceil() as u32, needed);
    }
}

fn finish(level: &mut Level, pos: BlockPos, product: Item) {
    let output = match in_slot(level.items(pos), OUTPUT) {
        Some(there) => there.part(OUTPUT, there.count + 1),
        None => ItemStack::new(OUTPUT, product, 1),
    };
    level.store_slot(pos, output);
    if product == Item::SPONGE && item_in(level, pos, FUEL) == Some(Item::BUCKET) {
        level.store_slot(pos, ItemStack::new(FUEL, Item::WATER_BUCKET, 1));
    }
    use_up(level, pos, INPUT);
}
