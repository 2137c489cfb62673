//! Primed TNT. `behaviour::tnt` has the block.

use std::f32::consts::TAU;

use redwire_blocks::{BlockPos, Rule};
use redwire_world::{Entity, EntityKind};

use super::vector::{Y, float, product, scaled, sum};
use super::{Handle, Turn};
use crate::Removal;
use crate::level::Level;

const FUSE: u16 = 80;
const POWER: f32 = 4.0;
const GRAVITY: f64 = 0.04;
/// How far above its feet it explodes.
const CHARGE_HEIGHT: f64 = float(0.98) / 16.0;

impl Level<'_> {
    /// Spawns primed TNT in the block at `pos`, which it leaves as it is.
    pub fn prime_tnt(&mut self, pos: BlockPos) {
        prime(self, pos, FUSE);
    }
}

/// It hops a little, in any direction.
pub(super) fn prime(level: &mut Level, pos: BlockPos, fuse: u16) {
    let (sine, cosine) = (level.entity_random() * float(TAU)).sin_cos();
    let mut entity = Entity::new(EntityKind::Tnt { fuse }, pos.point([0.5, 0.0, 0.5]));
    entity.velocity = [-sine * 0.02, float(0.2), -cosine * 0.02];
    level.spawn(entity);
}

pub(super) fn take_turn(level: &mut Level, handle: Handle) -> Turn {
    let entity = level.entity_mut(handle);
    entity.velocity[Y] -= if entity.no_gravity { 0.0 } else { GRAVITY };
    let velocity = entity.velocity;
    level.step(handle, velocity);
    level.touch_blocks(handle);
    if !level.exists(handle) {
        return Turn::Busy;
    }
    let drag = if level.has(Rule::DragIsSingle) { float(0.98) } else { 0.98 };
    let entity = level.entity_mut(handle);
    entity.velocity = scaled(entity.velocity, drag);
    if entity.on_ground {
        entity.velocity = product(entity.velocity, [0.7, -0.5, 0.7]);
    }
    if let EntityKind::Tnt { fuse: fuse @ 2.. } = &mut entity.kind {
        *fuse -= 1;
        level.apply_currents(handle);
    } else {
        let feet = level.remove_entity(handle, Removal::Destroyed).pos;
        level.explode(sum(feet, [0.0, CHARGE_HEIGHT, 0.0]), POWER);
    }
    Turn::Busy
}
