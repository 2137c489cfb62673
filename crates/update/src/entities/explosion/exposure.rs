//! How much of an entity an explosion can see.

use std::iter::successors;

use redwire_blocks::{BlockPos, Cuboid, Kind, RayHit, Vector};

use crate::entities::collision::EPSILON;
use crate::entities::piston;
use crate::entities::vector::{X, Y, Z, difference, product, scaled, sum};
use crate::level::Level;

/// The share of a grid of points in the hitbox from which no collision shape hides the centre.
pub(super) fn share_in_sight(level: &Level, hitbox: Cuboid, centre: Vector) -> f32 {
    let size = difference(hitbox.max, hitbox.min);
    let spacing = size.map(|length| 1.0 / (length * 2.0 + 1.0));
    let marks = |axis: usize| {
        successors(Some(0.0), move |mark| Some(mark + spacing[axis]))
            .take_while(|&mark| mark <= 1.0)
    };
    // The game adds this share of the width as if it were a length, so a point can lie outside.
    let margin = |axis: usize| (1.0 - (1.0 / spacing[axis]).floor() * spacing[axis]) / 2.0;
    let (mut seen, mut all) = (0_u32, 0_u32);
    for x in marks(X) {
        for y in marks(Y) {
            for z in marks(Z) {
                let within = sum(hitbox.min, product([x, y, z], size));
                let point = sum(within, [margin(X), 0.0, margin(Z)]);
                seen += u32::from(!is_hidden(level, point, centre, hitbox.min[Y]));
                all += 1;
            }
        }
    }
    seen as f32 / all as f32
}

/// Scaffolding hides only from an entity whose `feet` are above it.
fn is_hidden(level: &Level, from: Vector, to: Vector, feet: f64) -> bool {
    let is_in_the_way = |pos: BlockPos| {
        let state = level.block_body(pos);
        let is_hit = |(shape, origin): (&[Cuboid], Vector)| {
            RayHit::among(shape, difference(from, origin), difference(to, origin)).is_some()
        };
        match state.kind() {
            Kind::MovingPiston => {
                piston::solid_parts(level, pos, state, None).into_iter().any(is_hit)
            }
            _ => is_hit(state.obstacles(pos, feet)),
        }
    };
    blocks_along(from, difference(to, from)).any(is_in_the_way)
}

/// The blocks that a line passes through, once it is made a little longer at both ends.
fn blocks_along(from: Vector, line: Vector) -> impl Iterator<Item = BlockPos> {
    let start = difference(from, scaled(line, EPSILON));
    let line = scaled(line, 1.0 + 2.0 * EPSILON);
    successors(Some(BlockPos::containing(start)), move |&pos| {
        let share_at_exit = |axis: usize| match line[axis] {
            0.0 => f64::INFINITY,
            length => (pos.corner()[axis] + f64::from(length > 0.0) - start[axis]) / length,
        };
        // On a tie it leaves along the later axis.
        let exits = [Z, Y, X].map(|axis| (share_at_exit(axis), axis));
        let (share, axis) = exits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut next = <[i32; 3]>::from(pos);
        next[axis] += if line[axis] > 0.0 { 1 } else { -1 };
        (share <= 1.0).then(|| next.into())
    })
}
