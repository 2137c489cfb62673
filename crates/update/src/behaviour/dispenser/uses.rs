//! Which use a dispenser has for each item, and what that leaves in its slot.

use redwire_blocks::{Block, BlockPos, BlockView, Cuboid, Direction, Item, Rule};
use redwire_world::{Cart, Entity, EntityKind, ItemStack};

use super::{on_blocks, placing};
use crate::entities::cart;
use crate::entities::item::throw;
use crate::items::uses::{is_listed, is_one_of};
use crate::items::{in_slot, wear};
use crate::level::Level;
use crate::living::bone_meal;
use crate::{Event, WarningKind};

/// What leaves as an entity that is not modelled.
const SHOT: &str = "*arrow egg *_egg snowball experience_bottle splash_potion lingering_potion \
    firework_rocket fire_charge wind_charge";
const BLOCK_EGGS: &str = "dragon_egg turtle_egg sniffer_egg";
const HEADS: &str = "*_skull *_head carved_pumpkin";
/// What is put on any mob or armour stand, if it has nothing there yet.
const WORN: &str = "*_helmet *_chestplate *_leggings *_boots elytra shield";
/// What is used on some mobs, and those mobs.
const ON_MOBS: [(&str, &str); 6] = [
    ("shears", "sheep mooshroom snow_golem bogged copper_golem sulfur_cube"),
    ("brush", "armadillo"),
    ("saddle *_armor", "pig strider *horse donkey mule camel* *nautilus wolf"),
    ("chest *_carpet", "donkey mule *llama"),
    ("*_harness", "happy_ghast"),
    ("*", "sulfur_cube"),
];

/// What becomes of the item that a dispenser has picked.
pub(super) enum Outcome {
    /// It has no use here, and is thrown out.
    Thrown,
    /// It has no use here, and stays.
    Kept,
    Spent,
    /// It is a tool, and has been used.
    Worn,
    /// It is a bucket or a bottle, and has been filled or emptied.
    Became(ItemStack),
    /// It flies off, and what it does then is not modelled.
    Shot,
    /// Its use is not modelled, so it stays.
    Unmodelled,
}

impl Outcome {
    pub fn spent_or(self, is_spent: bool) -> Self {
        if is_spent { Self::Spent } else { self }
    }

    pub fn became(item: Item) -> Self {
        Self::Became(ItemStack::new(0, item, 1))
    }
}

/// Uses one item of a stack. The caller tells the comparators.
pub(super) fn dispense(level: &mut Level, pos: BlockPos, front: Direction, stack: ItemStack) {
    let outcome = use_item(level, pos, front, &stack);
    // The use can have set off something that broke the dispenser.
    if level.block(pos).block() != Block::DISPENSER {
        return;
    }
    let (item, mut rest) = (stack.item, stack.part(stack.slot, stack.count - 1));
    match outcome {
        Outcome::Kept => return,
        Outcome::Unmodelled => {
            return level.warn(pos, Block::DISPENSER, WarningKind::ItemUse(item));
        }
        Outcome::Spent => {}
        Outcome::Thrown => throw(level, pos, front, &stack.part(0, 1)),
        Outcome::Shot => {
            level.emit(Event::Thrown { pos, item });
            level.warn(pos, Block::DISPENSER, WarningKind::Thrown(item));
        }
        Outcome::Worn => rest = wear::worn(level, stack),
        Outcome::Became(new) if rest.count == 0 => rest = new.part(rest.slot, 1),
        Outcome::Became(new) => {
            level.store_slot(pos, rest);
            return put_away(level, pos, front, &new);
        }
    }
    level.store_slot(pos, rest);
}

/// What one of a stack has become goes into the first slot with room, or else is thrown out.
fn put_away(level: &mut Level, pos: BlockPos, front: Direction, leftover: &ItemStack) {
    let joins = |there: &ItemStack| {
        level.has(Rule::LeftoversStack)
            && there.stacks_with(leftover)
            && there.count < there.stack_size()
    };
    let room = (0..Block::DISPENSER.slots().unwrap_or(0)).find_map(|slot| {
        match in_slot(level.items(pos), slot) {
            None => Some(leftover.part(slot, 1)),
            Some(there) => joins(there).then(|| there.part(slot, there.count + 1)),
        }
    });
    match room {
        Some(stack) => level.store_slot(pos, stack),
        None => throw(level, pos, front, leftover),
    }
}

fn use_item(level: &mut Level, pos: BlockPos, front: Direction, stack: &ItemStack) -> Outcome {
    let (item, target) = (stack.item, pos.offset(front));
    if is_for_a_mob(level, target, item) {
        return Outcome::Unmodelled;
    }
    match item {
        Item::BONE_MEAL => bone_meal::apply(level, target)
            .map_or(Outcome::Unmodelled, |is_spent| Outcome::Kept.spent_or(is_spent)),
        Item::FLINT_AND_STEEL => on_blocks::light(level, target),
        Item::SHEARS => on_blocks::shear(level, target),
        Item::GLASS_BOTTLE => on_blocks::fill_bottle(level, target),
        Item::POTION => on_blocks::make_mud(level, target, stack),
        Item::HONEYCOMB => on_blocks::wax(level, target),
        Item::GLOWSTONE => on_blocks::charge(level, target),
        Item::ARMOR_STAND => placing::armor_stand(level, target, front),
        Item::TNT => {
            level.prime_tnt(target);
            Outcome::Spent
        }
        Item::BRUSH if Item::ARMADILLO_SCUTE.since() <= level.game() => Outcome::Kept,
        Item::COMMAND_BLOCK_MINECART => Outcome::Unmodelled,
        _ if is_one_of(item, "*bucket") => on_blocks::use_bucket(level, target, item),
        _ if is_one_of(item, "*shulker_box") => placing::shulker_box(level, target, front, stack),
        _ if is_one_of(item, "*_boat *_raft") => placing::boat(level, pos, front, item),
        _ if is_one_of(item, HEADS) => placing::head(level, target, item),
        _ if is_one_of(item, SHOT) && !is_one_of(item, BLOCK_EGGS) => Outcome::Shot,
        _ => Outcome::Thrown.spent_or(
            Cart::from_name(item.name()).is_some_and(|cart| cart::place(level, pos, front, cart)),
        ),
    }
}

/// Whether a mob or an armour stand at `target` could wear the item, or have it used on it.
fn is_for_a_mob(level: &Level, target: BlockPos, item: Item) -> bool {
    let takes_it = |entity: &Entity| {
        let EntityKind::Figure(figure) = &entity.kind else { return false };
        let fits = |(items, mobs)| is_one_of(item, items) && is_listed(figure.name(), mobs);
        !figure.is_boat()
            && !figure.is_marker()
            && (is_one_of(item, WORN) || is_one_of(item, HEADS) || ON_MOBS.into_iter().any(fits))
    };
    !level.run.entities.others_in(Cuboid::BLOCK.at(target), takes_it).is_empty()
}
