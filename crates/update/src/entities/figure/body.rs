//! How an armour stand moves, and a mob that makes no effort.

use redwire_blocks::{Block, Vector};
use redwire_world::Entity;

use super::{figure_of, harm};
use crate::entities::Handle;
use crate::entities::collision::Obstacles;
use crate::entities::currents::{Immersion, liquid_in};
use crate::entities::motion::Stride;
use crate::entities::vector::{X, Y, Z, float, product};
use crate::level::Level;

const GRAVITY: f64 = 0.08;
/// A speed below this along an axis is dropped.
const SLOWEST: f64 = 0.003;
const FASTEST_ON_A_LADDER: f64 = float(0.15);
/// Lava up to this depth slows a fall no more than water does.
const SHALLOW: f64 = 0.4;

pub(super) fn travel(level: &mut Level, handle: Handle) -> Stride {
    let immersion = level.begin_turn(handle);
    if is_fixed(level.entity(handle)) {
        level.entity_mut(handle).velocity = [0.0; 3];
        return Stride::default();
    }
    let entity = level.entity(handle);
    let grip = if entity.on_ground { level.friction(entity) } else { 1.0 };
    let is_climbing = immersion.is_dry() && is_on_a_ladder(level, entity);
    let entity = level.entity_mut(handle);
    entity.velocity = entity.velocity.map(|speed| if speed.abs() < SLOWEST { 0.0 } else { speed });
    if is_climbing {
        let [x, y, z] = entity.velocity.map(|speed| speed.max(-FASTEST_ON_A_LADDER));
        entity.velocity = [x.min(FASTEST_ON_A_LADDER), y, z.min(FASTEST_ON_A_LADDER)];
        entity.fall_distance = 0.0;
    }
    let (velocity, start, fallen) = (entity.velocity, entity.pos[Y], entity.fall_distance);
    let stride = level.step(handle, velocity);
    if !level.exists(handle) {
        return stride;
    }

    let entity = level.entity(handle);
    let mut velocity = entity.velocity;
    if stride.hit_a_wall && is_on_a_ladder(level, entity) {
        velocity[Y] = 0.2;
    }
    let gravity = if entity.no_gravity || flies(entity) { 0.0 } else { GRAVITY };
    velocity = slowed(velocity, immersion, grip, gravity);
    let over_the_bank =
        [velocity[X], velocity[Y] + float(0.6) - entity.pos[Y] + start, velocity[Z]];
    if stride.hit_a_wall && !immersion.is_dry() && has_dry_room(level, entity, over_the_bank) {
        velocity[Y] = float(0.3);
    }
    if entity.on_ground && velocity[Y] <= 0.0 {
        harm::land(level, handle, fallen + start - entity.pos[Y]);
    }
    level.entity_mut(handle).velocity = velocity;
    stride
}

/// The velocity after drag and gravity. `grip` is the friction of the floor, or 1 in the air.
fn slowed([x, y, z]: Vector, immersion: Immersion, grip: f32, gravity: f64) -> Vector {
    let sinking = y * float(0.8) - gravity / 16.0;
    match (immersion.water, immersion.lava) {
        (Some(_), _) => [x * float(0.8), sinking, z * float(0.8)],
        (_, Some(depth)) => {
            [x * 0.5, if depth <= SHALLOW { sinking } else { y * 0.5 } - gravity / 4.0, z * 0.5]
        }
        _ => product([x, y - gravity, z], [grip * 0.91, 0.98, grip * 0.91].map(f64::from)),
    }
}

/// Whether only a piston can move it.
pub(super) fn is_fixed(entity: &Entity) -> bool {
    let figure = figure_of(entity);
    match figure.name() {
        "armor_stand" => entity.no_gravity,
        "shulker" => true,
        _ => figure.no_ai && figure.is_mob(),
    }
}

/// Those that would fly about hang where they are.
fn flies(entity: &Entity) -> bool {
    matches!(
        figure_of(entity).name(),
        "allay" | "bat" | "bee" | "ender_dragon" | "ghast" | "happy_ghast" | "phantom" | "vex"
    )
}

fn is_on_a_ladder(level: &Level, entity: &Entity) -> bool {
    let block = level.block_body(entity.block_pos()).block();
    matches!(block, Block::LADDER | Block::VINE | Block::SCAFFOLDING)
        || block.name().contains("_vines")
}

fn has_dry_room(level: &Level, entity: &Entity, step: Vector) -> bool {
    let (room, mut obstacles) = (entity.hitbox().moved(step), Obstacles::default());
    obstacles.find(level, room, room.min[Y], None);
    !obstacles.any_overlaps(room)
        && room.blocks().positions().all(|pos| liquid_in(level.block_body(pos)).is_none())
}
