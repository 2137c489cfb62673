//! How a cart is damaged, and what is left of it.

use redwire_blocks::{Item, Rule};
use redwire_world::{CartKind, EntityKind, ItemStack};

use super::{cart_mut, tnt};
use crate::Removal;
use crate::entities::contact::Harm;
use crate::entities::vector::horizontal_squared;
use crate::entities::{Handle, item};
use crate::level::Level;

const BREAKING_DAMAGE: f32 = 40.0;

pub(crate) fn hurt(level: &mut Level, handle: Handle, damage: f32, harm: Harm) {
    let entity = level.entity_mut(handle);
    let is_fast = horizontal_squared(entity.velocity) >= tnt::CRASH_SPEED;
    let cart = cart_mut(entity);
    cart.damage += damage * 10.0;
    if cart.damage <= BREAKING_DAMAGE {
        return;
    }
    if cart.kind == CartKind::Tnt && (is_fast || matches!(harm, Harm::Fire | Harm::Blast)) {
        tnt::kindle(level, handle);
    } else {
        break_up(level, handle, harm);
    }
}

fn break_up(level: &mut Level, handle: Handle, harm: Harm) {
    let entity = level.remove_entity(handle, Removal::Destroyed);
    let EntityKind::Cart(cart) = entity.kind else { return };
    let (whole, load) = match cart.kind {
        CartKind::Chest => (Item::CHEST_MINECART, Some(Item::CHEST)),
        CartKind::Hopper => (Item::HOPPER_MINECART, Some(Item::HOPPER)),
        CartKind::Furnace => {
            (Item::FURNACE_MINECART, (harm != Harm::Blast).then_some(Item::FURNACE))
        }
        CartKind::Tnt => (Item::TNT_MINECART, Some(Item::TNT)),
        _ => (Item::MINECART, None),
    };
    level.spill(entity.pos, cart.items);
    let drops = if level.has(Rule::CartsDropWhole) {
        [Some(whole), None]
    } else {
        [Some(Item::MINECART), load]
    };
    for dropped in drops.into_iter().flatten() {
        item::let_go(level, entity.pos, ItemStack::new(0, dropped, 1), item::DROP_DELAY);
    }
}
