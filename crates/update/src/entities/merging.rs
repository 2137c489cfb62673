//! Loose items that lie near one another become one stack.

use redwire_blocks::{BlockPos, Vector};
use redwire_tick::GameTime;
use redwire_world::{Entity, LooseItem};

use super::Handle;
use super::item::{loose, loose_mut};
use crate::Removal;
use crate::level::Level;

/// How often an item looks for others, in game ticks, unless it has just entered another block.
pub(super) const INTERVAL: i64 = 40;

/// Whether an item that began its turn at `start` now looks for others.
#[inline]
pub(super) fn is_due(entity: &Entity, start: Vector) -> bool {
    let ticks = entity.progress.ticks;
    ticks.is_multiple_of(2)
        && loose(entity).is_some_and(can_merge)
        && (ticks.is_multiple_of(INTERVAL as u64)
            || entity.block_pos() != BlockPos::containing(start))
}

/// The remainder of the game ticks in which an item at rest looks, if its last turn was in `now`.
pub(super) fn phase(entity: &Entity, now: GameTime) -> Option<i64> {
    let counted = (entity.progress.ticks % INTERVAL as u64) as i64;
    loose(entity).is_some_and(can_merge).then(|| (now.0 - counted).rem_euclid(INTERVAL))
}

fn can_merge(item: &LooseItem) -> bool {
    item.stack.count < item.stack.stack_size()
        && item.pickup_delay != LooseItem::NEVER
        && item.age != LooseItem::AGELESS
}

fn fit_together(a: &LooseItem, b: &LooseItem) -> bool {
    a.stack.stacks_with(&b.stack)
        && can_merge(a)
        && can_merge(b)
        && a.stack.count.saturating_add(b.stack.count) <= a.stack.stack_size()
}

/// The items that are near enough to merge with, and few enough.
pub(super) fn partners(level: &Level, handle: Handle) -> Vec<Handle> {
    let entity = level.entity(handle);
    let Some(own) = loose(entity).filter(|item| can_merge(item)) else { return Vec::new() };
    let fits = |other: &Entity| {
        other.id != entity.id && loose(other).is_some_and(|item| fit_together(own, item))
    };
    level.run.entities.items_in(entity.hitbox().grown([0.5, 0.0, 0.5]), fits)
}

/// The larger stack takes the smaller. Of two that are equal, the one whose turn it is goes.
pub(super) fn merge(level: &mut Level, handle: Handle) {
    for other in partners(level, handle) {
        let [own, theirs] = [handle, other].map(|handle| loose(level.entity(handle)));
        let Some((own, theirs)) = own.zip(theirs).filter(|(a, b)| fit_together(a, b)) else {
            continue;
        };
        let [stays, goes] =
            if theirs.stack.count < own.stack.count { [handle, other] } else { [other, handle] };
        let mut gone = level.remove_entity(goes, Removal::Merged);
        let (gone, kept) = (loose_mut(&mut gone), loose_mut(level.entity_mut(stays)));
        kept.stack.count += gone.stack.count;
        kept.age = kept.age.min(gone.age);
        kept.pickup_delay = kept.pickup_delay.max(gone.pickup_delay);
        if goes == handle {
            return;
        }
    }
}
