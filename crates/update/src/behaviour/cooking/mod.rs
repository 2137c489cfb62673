//! Furnaces, brewing stands and campfires. Each takes turns only while a counter of its runs or is
//! about to start.

pub(super) mod brewing_stand;
pub(super) mod campfire;
pub(super) mod furnace;

use redwire_blocks::{BlockPos, BlockView, Game, Item, Kind};
use redwire_world::{BlockEntity, Cooking, ItemStack};

use crate::WarningKind;
use crate::crafting;
use crate::items::{Slot, in_slot};
use crate::level::Level;

/// Before this release, a stand loses the bottle of its last dragon's breath, and a furnace the
/// buckets of all its lava but the last.
const NO_LEFTOVER_IS_LOST: Game = Game::V26_3;

/// Another sort of item, or none, has just been put into a slot of any block in place of `old`.
pub(crate) fn slot_replaced(level: &mut Level, slot: Slot, old: Option<Item>) {
    let (state, pos) = (level.block_body(slot.pos), slot.pos);
    if !matches!(state.kind(), Kind::Furnace | Kind::BrewingStand | Kind::Campfire) {
        return;
    }
    let (mut now, index) = (counters(level, pos), usize::from(slot.index));
    match (state.kind(), slot.index) {
        (Kind::Furnace, furnace::INPUT) => {
            (now.progress[0], now.needed[0]) = (0, furnace::cook_ticks(state.block()));
        }
        (Kind::BrewingStand, brewing_stand::INGREDIENT) if now.brew_ticks > 0 => {
            now.began_with = now.began_with.or(old);
        }
        (Kind::Campfire, _) => {
            (now.progress[index], now.needed[index]) = (0, Cooking::CAMPFIRE_TICKS);
        }
        _ => {}
    }
    store_counters(level, pos, now);
    level.reconsider(pos);
    warn_of_unknown_items(level, pos);
}

/// Warns if the block at `pos` might set to work on an item whose recipes are not known.
pub(crate) fn warn_of_unknown_items(level: &mut Level, pos: BlockPos) {
    let state = level.block(pos);
    let might_work = match state.kind() {
        Kind::Furnace => furnace::might_use_unknown(level, pos, state.block()),
        Kind::BrewingStand => brewing_stand::might_use_unknown(level, pos),
        Kind::Campfire => level.items(pos).iter().any(|stack| is_unknown(level, stack)),
        _ => false,
    };
    if might_work {
        level.warn(pos, state.block(), WarningKind::WouldCook);
    }
}

/// Whether it is a mod's item, or one that came after the version that is being run.
fn is_unknown(level: &Level, stack: &ItemStack) -> bool {
    stack.item.since() > level.game()
        || (stack.item == Item::STRUCTURE_VOID
            && crafting::is_stand_in(stack, level.data_version()))
}

fn counters(level: &Level, pos: BlockPos) -> Cooking {
    level.data(pos).map(BlockEntity::cooking).unwrap_or_default()
}

fn store_counters(level: &mut Level, pos: BlockPos, counters: Cooking) {
    level.store_data(pos, |data| data.set_cooking(counters));
}

fn item_in(level: &Level, pos: BlockPos, slot: u8) -> Option<Item> {
    in_slot(level.items(pos), slot).map(|stack| stack.item)
}

/// Progress is lost twice as fast as it is made.
fn cooled(progress: u32, needed: u32) -> u32 {
    progress.saturating_sub(2).min(needed)
}

/// Uses up one item of a slot. Its bucket or bottle takes the slot if that is left empty, and is
/// dropped otherwise.
fn use_up(level: &mut Level, pos: BlockPos, slot: u8) {
    let Some(stack) = in_slot(level.items(pos), slot) else { return };
    let rest = stack.part(slot, stack.count - 1);
    let is_furnace = level.block_body(pos).kind() == Kind::Furnace;
    let is_lost = level.game() < NO_LEFTOVER_IS_LOST && is_furnace == (rest.count > 0);
    match crafting::leftover(stack).filter(|_| !is_lost) {
        Some(leftover) if rest.count == 0 => level.store_slot(pos, leftover.part(slot, 1)),
        Some(leftover) => {
            level.store_slot(pos, rest);
            pop_out(level, pos, leftover);
        }
        None => level.store_slot(pos, rest),
    }
}

fn pop_out(level: &mut Level, pos: BlockPos, stack: ItemStack) {
    level.spill(pos.corner(), vec![stack]);
}
