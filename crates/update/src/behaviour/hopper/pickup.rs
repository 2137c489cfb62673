//! How a hopper takes loose items: as much of a stack as fits, all at once.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Cuboid, Direction, Kind, Property, Rule,
};
use redwire_world::Entity;

use super::{cooldown, push, rest};
use crate::entities::{Handle, item};
use crate::items::{Containers, Inventory};
use crate::level::Level;
use crate::{Event, Removal};

/// From the floor of its bowl to the top of the block above.
const COLUMN: Cuboid = Cuboid { min: [0.0, 0.6875, 0.0], max: [1.0, 2.0, 1.0] };
/// What the column was made of before 1.20.5, in the order in which it was searched.
const BOWL_AND_ABOVE: [Cuboid; 2] = [
    Cuboid { min: [0.125, 0.6875, 0.125], max: [0.875, 1.0, 0.875] },
    Cuboid { min: [0.0, 1.0, 0.0], max: [1.0, 2.0, 1.0] },
];

pub(crate) fn reach(level: &Level) -> &'static [Cuboid] {
    if level.has(Rule::FullBlocksCoverHoppers) { &[COLUMN] } else { &BOWL_AND_ABOVE }
}

fn is_covered(level: &Level, pos: BlockPos) -> bool {
    let lid = level.block(pos.up());
    level.has(Rule::FullBlocksCoverHoppers)
        && lid.is_full_cube()
        && !matches!(lid.block(), Block::BEEHIVE | Block::BEE_NEST)
}

/// The items in reach of a hopper that it has any room for, in the order in which it tries them.
pub(super) fn candidates(level: &Level, pos: BlockPos) -> Vec<Handle> {
    if !level.run.entities.has_items()
        || !level.may_have_entities_near(pos)
        || is_covered(level, pos)
        || !Containers::at(level, pos.up()).all().is_empty()
    {
        return Vec::new();
    }
    let Some(hopper) = Inventory::at(level, pos) else { return Vec::new() };
    reach(level).iter().flat_map(|area| fitting(level, hopper, area.at(pos))).collect()
}

/// The items in an area that a hopper or hopper cart has any room for.
pub(crate) fn fitting(level: &Level, hopper: Inventory, area: Cuboid) -> Vec<Handle> {
    let has_room = |stack: &_| hopper.room_for(level, stack, Direction::Up).is_some();
    let fits = |entity: &Entity| item::loose(entity).is_some_and(|item| has_room(&item.stack));
    level.run.entities.items_in(area, fits)
}

/// Tries each item until one goes in whole, which alone counts as a success.
pub(super) fn take_from_above(level: &mut Level, pos: BlockPos) -> bool {
    candidates(level, pos).into_iter().any(|handle| absorb_at(level, pos, handle))
}

/// An item in the hopper's own block gives it an early turn. Says whether the item may come to rest.
pub(crate) fn take_from_inside(
    level: &mut Level,
    pos: BlockPos,
    hopper: BlockState,
    handle: Handle,
) -> bool {
    let entity = level.entity(handle);
    if item::loose(entity).is_none()
        || !reach(level).iter().any(|area| area.at(pos).overlaps(entity.hitbox()))
    {
        return true;
    }
    if cooldown(level, pos) == 0 && hopper.is(Property::Enabled) {
        if level.is_awake(pos) {
            level.emit(Event::BlockEntityTicked { pos, block: Block::HOPPER });
        }
        if push(level, pos, hopper) | absorb_at(level, pos, handle) {
            rest(level, pos);
            level.reconsider(pos);
        }
    }
    !level.is_awake(pos)
}

fn absorb_at(level: &mut Level, pos: BlockPos, handle: Handle) -> bool {
    Inventory::at(level, pos).is_some_and(|hopper| absorb(level, hopper, handle))
}

/// Takes as much of an item as fits, and says whether that was all.
pub(crate) fn absorb(level: &mut Level, hopper: Inventory, handle: Handle) -> bool {
    while level.exists(handle)
        && let [stack] = level.entity(handle).kind.items()
        && let Some(slot) = hopper.room_for(level, stack, Direction::Up)
    {
        let (stack, id) = (stack.clone(), level.entity(handle).id);
        let count = hopper.room_in(level, slot, &stack);
        level.emit(Event::PickedUp { id, by: slot.pos, item: stack.item, count });
        if count == stack.count {
            level.remove_entity(handle, Removal::Taken);
        } else {
            item::loose_mut(level.entity_mut(handle)).stack.count -= count;
        }
        hopper.put(level, slot, &stack, count);
        if count == stack.count {
            return true;
        }
    }
    false
}

/// Has the hoppers look again whose reach an item could be in.
#[inline(never)]
pub(crate) fn wake_hoppers_under(level: &mut Level, hitbox: Cuboid) {
    let mut cells = hitbox.blocks();
    cells.min.y = cells.min.y.saturating_sub(1);
    // Nested iterators are much faster driven from inside.
    cells.positions().for_each(|pos| {
        if level.block_body(pos).kind() == Kind::Hopper && !level.is_awake(pos) {
            level.reconsider(pos);
        }
    });
}
