//! How figures push what they touch. Mobs do not push one another: they would walk about anyway.

use redwire_blocks::Vector;
use redwire_world::{CartKind, Entity, EntityKind};

use super::{body, figure_of, warn};
use crate::WarningKind;
use crate::entities::vector::{Y, difference, float, length_squared, scaled, sum};
use crate::entities::{Handle, cart};
use crate::level::Level;

/// Says whether it pushed anything.
pub(super) fn push_neighbors(level: &mut Level, handle: Handle) -> bool {
    let entity = level.entity(handle);
    let figure = figure_of(entity);
    if figure.is_boat() {
        return push_from_boat(level, handle);
    }
    let is_pushed = |other: &Entity| match &other.kind {
        EntityKind::Cart(_) if figure.is_mob() => figure.is_pushable(),
        EntityKind::Cart(cart) => {
            cart.kind == CartKind::Plain && length_squared(difference(other.pos, entity.pos)) <= 0.2
        }
        _ => false,
    };
    let mut has_pushed = false;
    for other in level.run.entities.others_in(entity.hitbox(), is_pushed) {
        has_pushed |= cart::pushing::push(level, other, handle);
    }
    has_pushed
}

fn push_from_boat(level: &mut Level, handle: Handle) -> bool {
    let boat = level.entity(handle);
    let (id, hull, [width, _]) = (boat.id, boat.hitbox(), boat.kind.size());
    let is_pushable = |other: &Entity| match &other.kind {
        EntityKind::Figure(figure) => other.id != id && figure.is_pushable(),
        kind => matches!(kind, EntityKind::Cart(_)),
    };
    let mut has_pushed = false;
    for other in level.run.entities.others_in(hull.grown([0.2, -0.01, 0.2].map(float)), is_pushable)
    {
        let found = level.entity(other);
        let is_low_enough = match &found.kind {
            EntityKind::Figure(figure) if figure.is_boat() => true,
            EntityKind::Figure(figure) if figure.size()[0] < width => {
                warn(level, other, WarningKind::WouldEnterBoat);
                false
            }
            _ => found.pos[Y] <= hull.min[Y],
        };
        has_pushed |= is_low_enough && push_apart(level, handle, other);
    }
    has_pushed
}

/// Two entities that are one above the other do not push.
pub(crate) fn push_apart(level: &mut Level, one: Handle, other: Handle) -> bool {
    let [x, _, z] = difference(level.entity(other).pos, level.entity(one).pos);
    let gap = x.abs().max(z.abs());
    if gap < float(0.01) {
        return false;
    }
    let push =
        [x, 0.0, z].map(|part| part / gap.sqrt() * (1.0 / gap.sqrt()).min(1.0) * float(0.05));
    shove(level, one, scaled(push, -1.0));
    shove(level, other, push);
    true
}

/// Adds to the velocity of anything but a figure that never moves.
pub(crate) fn shove(level: &mut Level, handle: Handle, push: Vector) {
    let entity = level.entity(handle);
    if !(matches!(entity.kind, EntityKind::Figure(_)) && body::is_fixed(entity)) {
        let velocity = &mut level.entity_mut(handle).velocity;
        *velocity = sum(*velocity, push);
    }
}
