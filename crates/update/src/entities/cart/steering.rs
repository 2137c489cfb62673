//! A cart's yaw, which counts from +x towards +z. It decides which carts push each other.

use std::f64::consts::{FRAC_PI_2, PI};

use redwire_blocks::Vector;
use redwire_world::Entity;

use super::cart_mut;
use crate::entities::vector::{X, Z, difference, horizontal_squared};

/// A shorter move, squared, does not turn a cart.
const LEAST_MOVE: f64 = 0.001;

/// Turns a cart along the way that it has come. Rather than swing round, it runs backwards.
#[inline]
pub(super) fn turn(entity: &mut Entity, from: Vector) {
    let back = difference(from, entity.pos);
    if horizontal_squared(back) <= LEAST_MOVE {
        return;
    }
    let before = entity.yaw;
    let is_flipped = &mut cart_mut(entity).is_flipped;
    // Most rails are straight, and `atan2` is slow.
    let angle = match back {
        [x, _, z] if z == 0.0 => {
            if x > 0.0 {
                z
            } else {
                PI.copysign(z)
            }
        }
        [0.0, _, z] => FRAC_PI_2.copysign(z),
        [x, _, z] => z.atan2(x),
    };
    let mut yaw = angle.to_degrees() as f32;
    if *is_flipped {
        yaw += 180.0;
    }
    if yaw == before && yaw < 360.0 || (yaw, before) == (360.0, 0.0) {
        return;
    }
    if (170.0..190.0).contains(&(yaw - before).rem_euclid(360.0)) {
        (yaw, *is_flipped) = (yaw + 180.0, !*is_flipped);
    }
    entity.yaw = yaw % 360.0;
}

/// The cosine of the angle between a cart's line and a horizontal unit vector, without its sign.
pub(super) fn alignment(entity: &Entity, way: Vector) -> f64 {
    let (sine, cosine) = f64::from(entity.yaw).to_radians().sin_cos();
    (way[X] * cosine + way[Z] * sine).abs()
}
