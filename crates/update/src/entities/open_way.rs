//! The commonest step by far: through open [spots](super::spots), in the air or onto an even floor.
//!
//! It needs no list of obstacles, and no block has to hear of it. Debug builds check each such step
//! against the search for obstacles.

use redwire_blocks::{BlockBox, BlockPos, Cuboid, Vector};

use super::collision::EPSILON;
use super::spots::after;
use super::vector::{X, Y, Z};
use crate::level::Level;

/// A step down that is shorter than this might not reach the floor, for rounding.
const LEAST_DROP: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct OpenWay {
    pub taken: Vector,
    /// That of the floor, if the step ends on one.
    pub friction: Option<f32>,
}

impl Level<'_> {
    /// How much of a step the blocks allow, if the way is open.
    #[inline(always)]
    pub(super) fn open_way(&mut self, hitbox: Cuboid, wanted: Vector) -> Option<OpenWay> {
        let mut area = hitbox.grown([EPSILON; 3]);
        area.min[Y] = hitbox.min[Y];
        let BlockBox { mut min, max } = area.swept(wanted).blocks();
        let drop = f64::from(min.y + 1) - hitbox.min[Y];
        let is_on_a_floor = wanted[Y] < drop - LEAST_DROP
            && (drop == 0.0
                || (drop < -LEAST_DROP
                    && self.spot(BlockPos { y: min.y + 1, ..min }).floor.is_some()));
        min.y += i32::from(is_on_a_floor);
        let (mut next, mut friction) = (Some(min), None);
        while let Some(at) = next {
            let spot = self.spot(at);
            if !spot.is_open {
                return None;
            }
            if is_on_a_floor && at.y == min.y {
                let floor = spot.floor?;
                if *friction.get_or_insert(floor) != floor {
                    return None;
                }
            }
            next = after(at, BlockBox { min, max });
        }
        // Any obstacle, even a floor, stops a step that is too short to count.
        let along =
            |length: f64| if length != 0.0 && length.abs() < EPSILON { 0.0 } else { length };
        let taken = if is_on_a_floor { [along(wanted[X]), drop, along(wanted[Z])] } else { wanted };
        Some(OpenWay { taken, friction })
    }
}
