//! Boxes in space, as entities and the shapes of blocks have them.

use crate::{Axis, BlockBox, BlockPos};

/// A point or a step in space, as x, y and z in blocks.
pub type Vector = [f64; 3];

/// A box whose faces lie along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cuboid {
    /// The corner with the lowest coordinates.
    pub min: Vector,
    /// The corner with the highest coordinates.
    pub max: Vector,
}

impl Cuboid {
    /// A whole block at the origin.
    pub const BLOCK: Self = Self { min: [0.0; 3], max: [1.0; 3] };

    /// The same box, moved.
    #[inline]
    pub fn moved(self, step: Vector) -> Self {
        let shift = |[x, y, z]: Vector| [x + step[0], y + step[1], z + step[2]];
        Self { min: shift(self.min), max: shift(self.max) }
    }

    /// Where a box that counts from a block's corner lies when the block is at `pos`.
    #[inline]
    pub fn at(self, pos: BlockPos) -> Self {
        self.moved(pos.corner())
    }

    /// Larger by that much on both sides of each axis, or smaller if it is negative.
    #[inline]
    pub fn grown(self, by: Vector) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis] - by[axis]),
            max: [0, 1, 2].map(|axis| self.max[axis] + by[axis]),
        }
    }

    /// The box around all that it passes through on a step.
    #[inline]
    pub fn swept(self, step: Vector) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis] + step[axis].min(0.0)),
            max: [0, 1, 2].map(|axis| self.max[axis] + step[axis].max(0.0)),
        }
    }

    /// Whether the two share any space. Touching is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] < other.max[axis] && self.max[axis] > other.min[axis])
    }

    /// The blocks from that of its lowest corner to that of its highest.
    #[inline]
    pub fn blocks(self) -> BlockBox {
        BlockBox { min: BlockPos::containing(self.min), max: BlockPos::containing(self.max) }
    }
}

impl BlockPos {
    /// The block that a point lies in.
    #[inline]
    pub fn containing(point: Vector) -> Self {
        // `floor` is a call into the C library on most targets, and a cast checks its range. Adding
        // this rounds to a whole number, which the low bits of the sum then hold.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let floor = |coordinate: f64| {
            let coordinate = coordinate.clamp(-2e9, 2e9);
            let sum = coordinate + ROUNDER;
            (sum.to_bits() as i32).wrapping_sub(i32::from(sum - ROUNDER > coordinate))
        };
        Self::new(floor(point[0]), floor(point[1]), floor(point[2]))
    }

    /// Its corner with the lowest coordinates.
    #[inline]
    pub fn corner(self) -> Vector {
        <[i32; 3]>::from(self).map(f64::from)
    }

    /// The point that far from its [corner](Self::corner).
    #[inline]
    pub fn point(self, offset: Vector) -> Vector {
        let corner = self.corner();
        [0, 1, 2].map(|axis| corner[axis] + offset[axis])
    }
}

impl Axis {
    /// Its place in a [`Vector`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_lies_in_the_block_that_rounding_down_gives() {
        for whole in [-30_000_001.0, -2.0, -1.0, 0.0, 1.0, 2.0, 30_000_000.0_f64] {
            for x in [whole.next_down(), whole, whole.next_up(), whole + 0.5] {
                assert_eq!(BlockPos::containing([x; 3]).x, x.floor() as i32, "{x}");
            }
        }
    }
}
