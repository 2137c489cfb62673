//! The contents of chest carts, hopper carts and chest boats, and who has to hear of a change.

use redwire_blocks::signal::fullness_signal;
use redwire_blocks::{Block, BlockBox, BlockPos, BlockView, Cuboid, Direction, Game, Power};
use redwire_world::{Cart, CartKind, Entity, EntityKind, ItemStack};

use super::cart;
use crate::behaviour::comparator;
use crate::entities::{Entities, Handle};
use crate::items::set_slot;
use crate::level::Level;

/// How many slots an entity has, if it is a chest or hopper cart, or a chest boat.
#[inline]
pub(crate) fn slots(entity: &Entity) -> Option<u8> {
    match &entity.kind {
        EntityKind::Cart(cart) => cart.slots(),
        EntityKind::Figure(figure) => figure.slots(),
        _ => None,
    }
}

/// What a comparator reads from a cart, if it is a container.
#[inline]
pub(super) fn signal(cart: &Cart) -> Option<Power> {
    let slots = cart.slots()?;
    let held = cart.items.iter().filter(|stack| stack.slot < slots);
    let fullness = held.map(|stack| f32::from(stack.count) / f32::from(stack.stack_size())).sum();
    Some(fullness_signal(fullness, slots))
}

impl Entities {
    /// What a comparator reads from the first container among the carts on a detector rail.
    pub fn cart_signal(&self, game: Game, rail: BlockPos) -> Power {
        let carts = self.felt_by(game, rail, Block::DETECTOR_RAIL.into());
        carts.into_iter().find_map(|handle| signal(cart(self.get(handle)))).unwrap_or(Power::OFF)
    }
}

/// Replaces the contents of the stack's slot. A cart updates no comparators.
pub(crate) fn store_slot(level: &mut Level, handle: Handle, stack: ItemStack) {
    match &mut level.entity_mut(handle).kind {
        EntityKind::Cart(cart) => set_slot(&mut cart.items, stack),
        EntityKind::Figure(figure) => set_slot(&mut figure.items, stack),
        _ => {}
    }
    reconsider_users(level, handle);
}

/// Whether a cart is on a detector rail whose next tick will change what a comparator gives.
pub(super) fn has_news_for_a_comparator(level: &Level, handle: Handle) -> bool {
    let is_behind = |pos| !comparator::is_up_to_date(level, pos, level.block(pos));
    let has_news = |rail| {
        level.block_body(rail).block() == Block::DETECTOR_RAIL
            && level.is_queued(rail, Block::DETECTOR_RAIL)
            && (Direction::HORIZONTAL_ORDER.into_iter())
                .any(|side| level.comparator_towards(rail, side).is_some_and(is_behind))
    };
    overlapped(level.entity(handle).hitbox()).positions().any(has_news)
}

/// Has whatever could load or unload a cart look again.
pub(crate) fn reconsider_users(level: &mut Level, handle: Handle) {
    let entity = level.entity(handle);
    if slots(entity).is_some() {
        reconsider_users_of(level, entity.hitbox());
    }
}

/// The same for the place of a cart that may have gone.
pub(crate) fn reconsider_users_of(level: &mut Level, hitbox: Cuboid) {
    reconsider_hoppers(level, hitbox);
    wake_hopper_carts(level, hitbox);
}

/// A hopper tells only which blocks a cart is in, so a move within those is no news to it.
#[inline(always)]
pub(crate) fn note_move(level: &mut Level, handle: Handle, left: Cuboid) {
    let entity = level.entity(handle);
    if slots(entity).is_some() {
        tell_of_move(level, left, entity.hitbox());
    }
}

fn tell_of_move(level: &mut Level, left: Cuboid, reached: Cuboid) {
    for hitbox in [left, reached] {
        if overlapped(left) != overlapped(reached) {
            reconsider_hoppers(level, hitbox);
        }
        wake_hopper_carts(level, hitbox);
    }
}

/// Looks again at the hoppers under the blocks that a cart is or was in, and at those that point
/// into them.
fn reconsider_hoppers(level: &mut Level, hitbox: Cuboid) {
    for pos in overlapped(hitbox).positions() {
        level.reconsider_hoppers_around(pos);
    }
}

/// Wakes the hopper carts that could take from an area.
#[inline]
pub(crate) fn wake_hopper_carts(level: &mut Level, area: Cuboid) {
    let is_idle = |entity: &Entity| {
        entity.progress.is_at_rest
            && matches!(&entity.kind, EntityKind::Cart(cart) if cart.kind == CartKind::Hopper)
    };
    if level.run.entities.is_any_at_rest() {
        // They reach a quarter of a block sideways, and 1.3 blocks above their top.
        let within_reach = area.grown([0.26, 0.0, 0.26]).swept([0.0, -1.31, 0.0]);
        for handle in level.run.entities.others_in(within_reach, is_idle) {
            level.wake(handle);
        }
    }
}

/// The blocks that a box is in, without those that it only touches.
#[inline]
fn overlapped(area: Cuboid) -> BlockBox {
    Cuboid { max: area.max.map(f64::next_down), ..area }.blocks()
}
