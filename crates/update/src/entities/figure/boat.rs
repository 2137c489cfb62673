//! How a boat floats and slides with nobody in it.

use redwire_blocks::{Block, BlockPos, BlockView, Cuboid, Fluid, Kind};

use super::figure_mut;
use crate::WarningKind;
use crate::entities::Handle;
use crate::entities::currents::{liquid_in, surface_of};
use crate::entities::motion::Stride;
use crate::entities::vector::{X, Y, Z, float};
use crate::level::Level;

const GRAVITY: f64 = 0.04;
/// It floats with this share of its height under water.
const DRAUGHT: f64 = 0.65;
/// How far beyond its keel and its rim it feels for water or ground.
const FEEL: f64 = 0.001;

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    /// With the height of the water's surface.
    Afloat(f64),
    Sunk,
    SunkInACurrent,
    /// With the friction of the ground.
    Aground(f32),
    Airborne,
}

pub(super) fn drift(level: &mut Level, handle: Handle) -> Stride {
    let hull = level.entity(handle).hitbox();
    let (footing, height) = (footing(level, hull), hull.max[Y] - hull.min[Y]);
    level.begin_turn(handle);
    if !level.exists(handle) {
        return Stride::default();
    }
    let entity = level.entity_mut(handle);
    let is_airborne = footing == Footing::Airborne;
    let was_airborne = std::mem::replace(&mut figure_mut(entity).is_airborne, is_airborne);
    if was_airborne && !is_airborne && !matches!(footing, Footing::Aground(_)) {
        splash_down(level, handle, hull);
    } else {
        let gravity = if entity.no_gravity { 0.0 } else { GRAVITY };
        let (glide, pull, buoyancy) = match footing {
            Footing::Afloat(surface) => (0.9, gravity, (surface - hull.min[Y]) / height),
            Footing::Sunk => (0.45, gravity, float(0.01)),
            Footing::SunkInACurrent => (0.9, 7e-4, 0.0),
            Footing::Aground(friction) => (friction, gravity, 0.0),
            Footing::Airborne => (0.9, gravity, 0.0),
        };
        let ([x, y, z], glide) = (entity.velocity, f64::from(glide));
        let lifted = (y - pull + buoyancy * (GRAVITY / DRAUGHT)) * 0.75;
        entity.velocity = [x * glide, if buoyancy > 0.0 { lifted } else { y - pull }, z * glide];
    }
    let stride = level.step(handle, level.entity(handle).velocity);
    if level.exists(handle) {
        run_over_blocks(level, level.entity(handle).hitbox());
    }
    stride
}

/// The blocks that a hull covers, at one height.
fn layer(hull: Cuboid, y: f64) -> impl Iterator<Item = BlockPos> {
    let ([west, _, north], [east, _, south]) = (hull.min, hull.max.map(f64::next_down));
    Cuboid { min: [west, y, north], max: [east, y, south] }.blocks().positions()
}

/// The height of the water in a block, if there is any.
fn water_at(level: &Level, pos: BlockPos) -> Option<f64> {
    (liquid_in(level.block_body(pos)) == Some(Block::WATER)).then(|| surface_of(level, pos))
}

fn highest_water(level: &Level, hull: Cuboid, y: f64) -> Option<f64> {
    layer(hull, y).filter_map(|pos| water_at(level, pos)).reduce(f64::max)
}

fn footing(level: &Level, hull: Cuboid) -> Footing {
    let (keel, rim) = (hull.min[Y], hull.max[Y] + FEEL);
    let over_the_rim = || layer(hull, rim).filter(|&pos| water_at(level, pos) > Some(rim));
    if over_the_rim().any(|pos| level.block_body(pos).fluid() != Some(Fluid::Water)) {
        Footing::SunkInACurrent
    } else if over_the_rim().next().is_some() {
        Footing::Sunk
    } else if let Some(surface) = highest_water(level, hull, keel).filter(|&top| top > keel) {
        Footing::Afloat(surface)
    } else {
        ground_friction(level, hull).map_or(Footing::Airborne, Footing::Aground)
    }
}

/// The mean over the blocks that it stands on.
fn ground_friction(level: &Level, hull: Cuboid) -> Option<f32> {
    let mut sole = hull;
    (sole.min[Y], sole.max[Y]) = (hull.min[Y] - FEEL, hull.min[Y]);
    let (mut total, mut count) = (0.0, 0_u8);
    // A fence reaches into the block above it.
    for pos in sole.swept([0.0, -1.0, 0.0]).blocks().positions() {
        let state = level.block_body(pos);
        let holds = state.collision_boxes().iter().any(|part| part.at(pos).overlaps(sole));
        if holds && state.block() != Block::LILY_PAD {
            (total, count) = (total + state.block().friction(), count + 1);
        }
    }
    (count > 0).then(|| total / f32::from(count))
}

/// A boat that falls into water stops at once, with its rim just above the surface.
fn splash_down(level: &mut Level, handle: Handle, hull: Cuboid) {
    let mut surface = hull.max[Y].floor();
    while let Some(higher) = highest_water(level, hull, surface).filter(|&top| top > surface) {
        surface = higher;
    }
    let from = level.entity(handle).pos;
    level.teleport(handle, [from[X], surface - (hull.max[Y] - hull.min[Y]) + 0.101, from[Z]]);
    if level.is_embedded(handle) {
        level.teleport(handle, from);
    } else {
        level.entity_mut(handle).velocity[Y] = 0.0;
    }
}

/// It breaks lily pads. How the top of a bubble column rocks and then throws it is not modelled.
fn run_over_blocks(level: &mut Level, hull: Cuboid) {
    for pos in hull.grown([-FEEL; 3]).blocks().positions() {
        let state = level.block(pos);
        if state.block() == Block::LILY_PAD {
            level.nested(pos, |level| level.break_block(pos));
        } else if state.kind() == Kind::BubbleColumn && level.block(pos.up()).is_air() {
            level.warn(pos, state.block(), WarningKind::TouchedByEntity);
        }
    }
}
