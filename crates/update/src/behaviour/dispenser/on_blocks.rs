//! The tools, bottles and buckets that a dispenser uses on the block in front.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Item, Kind, Property};
use redwire_world::ItemStack;

use super::uses::Outcome;
use crate::behaviour::container::as_block;
use crate::crafting::brewing;
use crate::items::block_data::has_bees;
use crate::items::uses::{is_listed, is_one_of};
use crate::level::Level;
use crate::living::{bucket, fire, liquid};
use crate::{UpdateFlags, WarningKind};

const FULL_HIVE: u8 = 5;
const FULL_ANCHOR: u8 = 4;
/// The most blocks across the inside of a portal's frame.
const WIDEST_PORTAL: i32 = 21;

pub(super) fn use_bucket(level: &mut Level, pos: BlockPos, item: Item) -> Outcome {
    if let Some(item) = bucket::use_at(level, pos, item) {
        return Outcome::became(item);
    }
    let there = level.block(pos);
    let holds_a_mob = !is_one_of(item, "bucket water_* lava_* powder_snow_* milk_*");
    let has_room = !there.block().material().is_solid() || liquid::takes_water(level.game(), there);
    if holds_a_mob && has_room { Outcome::Unmodelled } else { Outcome::Thrown }
}

/// Flint and steel starts a fire, lights a campfire or candle, or primes TNT.
pub(super) fn light(level: &mut Level, pos: BlockPos) -> Outcome {
    let (state, flame) = (level.block(pos), fire::flame(level, pos, 0));
    let is_unlit = is_listed(state.block().name(), "*campfire *candle *candle_cake")
        && !state.is(Property::Lit)
        && !state.is(Property::Waterlogged);
    if state.is_air() && is_framed_by_obsidian(level, pos) {
        return Outcome::Unmodelled;
    } else if state.is_air() && fire::can_stay(level, pos, flame) {
        level.set_block(pos, flame, UpdateFlags::NOTIFY_ALL);
    } else if is_unlit {
        level.set_block(pos, state.with(Property::Lit, true), UpdateFlags::NOTIFY_ALL);
    } else if state.kind() == Kind::Tnt {
        level.prime_tnt(pos);
        level.remove_block(pos);
    } else {
        return Outcome::Kept;
    }
    Outcome::Worn
}

/// Whether a fire at `pos` might open a nether portal.
fn is_framed_by_obsidian(level: &Level, pos: BlockPos) -> bool {
    use Direction::*;
    let is_closed = |way: Direction| {
        let mut passed = (1..=WIDEST_PORTAL).map(|steps| level.block(pos.offset_by(way, steps)));
        passed.find(|state| !state.is_air() && state.kind() != Kind::Fire)
            == Some(Block::OBSIDIAN.into())
    };
    let is_spanned = |way: Direction| is_closed(way) && is_closed(way.opposite());
    is_spanned(Down) && (is_spanned(North) || is_spanned(West))
}

pub(super) fn shear(level: &mut Level, pos: BlockPos) -> Outcome {
    let Some(hive) = full_hive(level, pos) else { return Outcome::Kept };
    level.pop(pos, ItemStack::new(0, Item::HONEYCOMB, 3));
    harvest(level, pos, hive);
    Outcome::Worn
}

/// A bottle takes honey from a full hive, or water, of which none goes.
pub(super) fn fill_bottle(level: &mut Level, pos: BlockPos) -> Outcome {
    if let Some(hive) = full_hive(level, pos) {
        harvest(level, pos, hive);
        Outcome::became(Item::HONEY_BOTTLE)
    } else if level.block(pos).has_water() {
        Outcome::Became(brewing::water_bottle(level.data_version()))
    } else {
        Outcome::Thrown
    }
}

fn full_hive(level: &Level, pos: BlockPos) -> Option<BlockState> {
    Some(level.block(pos)).filter(|state| state.number(Property::HoneyLevel) == Some(FULL_HIVE))
}

fn harvest(level: &mut Level, pos: BlockPos, hive: BlockState) {
    if has_bees(level, pos) {
        level.warn(pos, hive.block(), WarningKind::BeesReleased);
    }
    level.set_block(pos, hive.with_number(Property::HoneyLevel, 0), UpdateFlags::NOTIFY_ALL);
}

/// A bottle of water turns dirt to mud, in the versions that have mud.
pub(super) fn make_mud(level: &mut Level, pos: BlockPos, potion: &ItemStack) -> Outcome {
    let is_water = brewing::is_water(potion, level.data_version());
    let is_dirt =
        matches!(level.block(pos).block(), Block::DIRT | Block::COARSE_DIRT | Block::ROOTED_DIRT);
    if !is_water || !is_dirt || level.game() < Block::MUD.since() {
        return Outcome::Thrown;
    }
    level.set_block(pos, Block::MUD.into(), UpdateFlags::NOTIFY_ALL);
    Outcome::became(Item::GLASS_BOTTLE)
}

pub(super) fn wax(level: &mut Level, pos: BlockPos) -> Outcome {
    let state = level.block(pos);
    let waxed = Block::from_name(&format!("waxed_{}", state.block().name()));
    let Some(waxed) = waxed.filter(|waxed| waxed.since() <= level.game()) else {
        return Outcome::Thrown;
    };
    level.set_block(pos, as_block(state, waxed), UpdateFlags::NOTIFY_ALL);
    Outcome::Spent
}

/// Glowstone charges a respawn anchor.
pub(super) fn charge(level: &mut Level, pos: BlockPos) -> Outcome {
    let state = level.block(pos);
    match state.number(Property::Charges) {
        None => Outcome::Thrown,
        Some(FULL_ANCHOR) => Outcome::Kept,
        Some(charges) => {
            let charged = state.with_number(Property::Charges, charges + 1);
            level.set_block(pos, charged, UpdateFlags::NOTIFY_ALL);
            Outcome::Spent
        }
    }
}
