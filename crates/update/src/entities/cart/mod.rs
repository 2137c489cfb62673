//! Minecarts, by the physics that the game has without its minecart experiment.
//!
//! A cart is put in several places in the course of one turn, even a parked one. So its
//! surroundings hear nothing until the turn is over, and then only if it has got anywhere.

pub(crate) mod cargo;
mod collecting;
pub(crate) mod pushing;
pub(super) mod rails;
mod room;
mod steering;
mod tnt;
mod wreck;

use redwire_blocks::{BlockPos, BlockView, Direction, Kind, Vector};
use redwire_world::{Cart, CartKind, Entity, EntityKind};

use self::room::Room;
pub(super) use self::tnt::land;
pub(super) use self::wreck::hurt;
use super::contact::Harm;
use super::motion::Stride;
use super::vector::{NEGLIGIBLE, X, Y, Z, difference, float, horizontal_squared, scaled};
use super::{Handle, Turn};
use crate::WarningKind;
use crate::behaviour::rail;
use crate::level::Level;

const GRAVITY: f64 = 0.04;
const GRAVITY_IN_WATER: f64 = 0.005;
const AIR_DRAG: f64 = float(0.95);
const LAVA_DAMAGE: f32 = 4.0;

/// All that a cart's next move depends on. One whose turn leaves this as it was has stopped.
#[derive(PartialEq)]
struct Course {
    pos: Vector,
    velocity: Vector,
    stuck: Option<Vector>,
    on_ground: bool,
    is_wet: bool,
}

impl Course {
    #[inline]
    fn of(entity: &Entity) -> Self {
        let &Entity { pos, velocity, on_ground, progress, .. } = entity;
        Self { pos, velocity, stuck: progress.stuck, on_ground, is_wet: cart(entity).is_wet }
    }
}

pub(super) fn take_turn(level: &mut Level, handle: Handle) -> Turn {
    let (entity, stamp) = (level.entity(handle), level.run.spots.stamp());
    let (start, left) = (Course::of(entity), entity.hitbox());
    if cart(entity).has_rider && entity.progress.ticks == 1 {
        warn(level, handle, WarningKind::CartWithRider);
    }
    let room = Room::around(level, handle);
    let stride = travel(level, handle, room);
    let has_changed_blocks = level.run.spots.stamp() != stamp;
    if !level.exists(handle) {
        level.disturb_around(left);
        cargo::reconsider_users_of(level, left);
        return Turn::Busy;
    }
    let end = level.entity(handle).pos;
    if end != start.pos {
        level.disturb_around(left.swept(difference(end, start.pos)));
        cargo::note_move(level, handle, left);
    }
    // The hoppers that looked for it meanwhile may have seen it on its way.
    if has_changed_blocks {
        cargo::reconsider_users(level, handle);
    }
    steering::turn(level.entity_mut(handle), start.pos);
    let has_pushed =
        !room.holds(level, level.entity(handle).hitbox()) && pushing::meet_others(level, handle);
    wade(level, handle);
    let has_work = !level.exists(handle) || work(level, handle, stride);
    if has_work || has_pushed || has_changed_blocks || stride.is_near_moving_block {
        return Turn::Busy;
    }
    let entity = level.entity_mut(handle);
    if horizontal_squared(entity.velocity) < NEGLIGIBLE {
        (entity.velocity[X], entity.velocity[Z]) = (0.0, 0.0);
    }
    let has_stopped = Course::of(entity) == start && cart(entity).damage == 0.0;
    Turn::at_rest_if(has_stopped && !cargo::has_news_for_a_comparator(level, handle))
}

/// Blocks act on a cart twice: in its step, and where it ends up.
#[inline]
fn travel(level: &mut Level, handle: Handle, room: Room) -> Stride {
    let entity = level.entity_mut(handle);
    let cart = cart_mut(entity);
    cart.damage = (cart.damage - 1.0).max(0.0);
    let gravity = if cart.is_wet { GRAVITY_IN_WATER } else { GRAVITY };
    if !entity.no_gravity {
        entity.velocity[Y] -= gravity;
    }
    let feet = entity.block_pos();
    match level.spot(feet).track {
        Some(track) => track.carry(level, handle, room),
        None => slide(level, handle),
    }
}

/// The move of a cart that is on no rail.
#[inline(never)]
fn slide(level: &mut Level, handle: Handle) -> Stride {
    let entity = level.entity_mut(handle);
    let (top, [x, y, z]) = (top_speed(cart(entity)), entity.velocity);
    let grip = if entity.on_ground { 0.5 } else { 1.0 };
    let wanted = scaled([x.clamp(-top, top), y, z.clamp(-top, top)], grip);
    entity.velocity = wanted;
    let stride = level.step(handle, wanted);
    level.touch_blocks(handle);
    if level.exists(handle) && !level.entity(handle).on_ground {
        let entity = level.entity_mut(handle);
        entity.velocity = scaled(entity.velocity, AIR_DRAG);
    }
    level.touch_blocks(handle);
    stride
}

/// It limits each axis of a step.
#[inline]
fn top_speed(cart: &Cart) -> f64 {
    match (cart.kind == CartKind::Furnace, cart.is_wet) {
        (false, false) => 0.4,
        (true, true) => 0.15,
        _ => 0.2,
    }
}

/// Liquids act at the end of a cart's turn, and lava not in its first. A cart never burns on.
#[inline]
fn wade(level: &mut Level, handle: Handle) {
    let (immersion, entity) = level.apply_currents(handle);
    cart_mut(entity).is_wet = immersion.water.is_some();
    if immersion.lava.is_some() && entity.progress.ticks > 1 {
        entity.fall_distance *= 0.5;
        hurt(level, handle, LAVA_DAMAGE, Harm::Fire);
    }
}

/// Lets what the cart carries act, and says whether there may be more to come of that.
#[inline]
fn work(level: &mut Level, handle: Handle, stride: Stride) -> bool {
    let cart = cart_mut(level.entity_mut(handle));
    match cart.kind {
        CartKind::Hopper => !cart.is_locked && collecting::collect(level, handle),
        CartKind::Tnt => tnt::burn(level, handle, stride.hit_a_wall),
        CartKind::Furnace => {
            let was_driven = cart.fuel > 0 || cart.push != [0.0; 2];
            cart.fuel = cart.fuel.saturating_sub(1);
            if cart.fuel == 0 {
                cart.push = [0.0; 2];
            }
            was_driven
        }
        _ => false,
    }
}

/// A dispenser sets a cart on the rail in front of it, or on one under the air there. Says whether
/// there is such a rail.
pub(crate) fn place(level: &mut Level, dispenser: BlockPos, front: Direction, cart: Cart) -> bool {
    let [ahead, below] =
        [0, 1].map(|depth| dispenser.offset(front).offset_by(Direction::Down, depth));
    let is_slope = |pos| {
        let state = level.block(pos);
        (state.kind() == Kind::Rail).then(|| rail::rise(state).is_some())
    };
    let lift = match (is_slope(ahead), is_slope(below)) {
        (Some(true), _) => 0.6,
        (Some(false), _) => 0.1,
        _ if !level.block(ahead).is_air() => return false,
        (_, Some(true)) if front != Direction::Down => -0.4,
        (_, Some(_)) => -0.9,
        (_, None) => return false,
    };
    let [x, _, z] = front.step().map(|unit| 0.5 + f64::from(unit) * 0.125);
    level.spawn(Entity::new(EntityKind::Cart(cart), ahead.point([x, lift, z])));
    true
}

fn warn(level: &mut Level, handle: Handle, kind: WarningKind) {
    let pos = level.entity(handle).block_pos();
    level.warn(pos, level.block(pos).block(), kind);
}

#[inline]
pub(super) fn is_cart(entity: &Entity) -> bool {
    matches!(entity.kind, EntityKind::Cart(_))
}

#[inline]
fn cart(entity: &Entity) -> &Cart {
    match &entity.kind {
        EntityKind::Cart(cart) => cart,
        _ => unreachable!("only carts are handled here"),
    }
}

#[inline]
fn cart_mut(entity: &mut Entity) -> &mut Cart {
    match &mut entity.kind {
        EntityKind::Cart(cart) => cart,
        _ => unreachable!("only carts are handled here"),
    }
}
