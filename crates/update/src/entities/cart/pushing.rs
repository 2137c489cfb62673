//! How carts push one another, and how figures push carts.

use redwire_blocks::Vector;
use redwire_world::{CartKind, Entity, EntityKind};

use super::{cart, is_cart, steering, warn};
use crate::WarningKind;
use crate::entities::Handle;
use crate::entities::figure::pushing::{push_apart, shove};
use crate::entities::vector::{X, Z, difference, float, horizontal_squared, product, scaled, sum};
use crate::level::Level;

pub(super) const REACH: f64 = float(0.2);
/// From this squared speed on, an empty plain cart takes a mob aboard.
const PICKUP_SPEED: f64 = 0.01;

/// After its move a cart is pushed by each cart in reach. Says whether any did.
#[inline(never)]
pub(super) fn meet_others(level: &mut Level, handle: Handle) -> bool {
    let entity = level.entity(handle);
    let picks_up =
        cart(entity).kind == CartKind::Plain && horizontal_squared(entity.velocity) >= PICKUP_SPEED;
    let is_met = |other: &Entity| match &other.kind {
        EntityKind::Figure(figure) => picks_up && figure.is_pushable(),
        _ => is_cart(other) && other.id != entity.id,
    };
    let mut has_pushed = false;
    for other in level.run.entities.others_in(entity.hitbox().grown([REACH, 0.0, REACH]), is_met) {
        match level.entity(other).kind.name() {
            _ if is_cart(level.entity(other)) => has_pushed |= push(level, other, handle),
            "iron_golem" => has_pushed |= push_apart(level, other, handle),
            _ => warn(level, handle, WarningKind::WouldBoard),
        }
    }
    has_pushed
}

/// Pushes a cart and another entity apart, and says whether they were so placed that it did.
pub(crate) fn push(level: &mut Level, handle: Handle, other: Handle) -> bool {
    let (this, that) = (level.entity(handle), level.entity(other));
    let [x, _, z] = difference(that.pos, this.pos);
    let distance_squared = x * x + z * z;
    if distance_squared < float(1e-4) {
        return false;
    }
    let distance = distance_squared.sqrt();
    let way = [x / distance, 0.0, z / distance];
    let apart = way.map(|part| part * (1.0 / distance).min(1.0) * float(0.1) * 0.5);
    if !is_cart(that) {
        shove(level, handle, scaled(apart, -1.0));
        shove(level, other, scaled(apart, 0.25));
        return true;
    }
    if steering::alignment(this, way) < float(0.8) {
        return false;
    }
    let velocities =
        [after_a_bump(this, that, scaled(apart, -1.0)), after_a_bump(that, this, apart)];
    level.entity_mut(handle).velocity = velocities[0];
    level.entity_mut(other).velocity = velocities[1];
    true
}

/// Carts share their speed, but a furnace cart imposes its own on any other kind.
fn after_a_bump(this: &Entity, that: &Entity, away: Vector) -> Vector {
    let keeping = |share| product(this.velocity, [share, 1.0, share]);
    let shared = match [this, that].map(|entity| cart(entity).kind == CartKind::Furnace) {
        [true, false] => return keeping(0.95),
        [false, true] => that.velocity,
        _ => scaled(sum(this.velocity, that.velocity), 0.5),
    };
    sum(keeping(0.2), [shared[X] + away[X], 0.0, shared[Z] + away[Z]])
}
