//! What an entity meets when it moves against a block or over it.

use crate::{Block, BlockPos, BlockState, Cuboid, Property, Vector};

/// The plank at the foot of scaffolding that hangs in the air.
const SCAFFOLDING_FLOOR: Cuboid = in_32nds([0, 0, 0, 32, 4, 32]);
/// How far below a surface feet may be and still count as on it.
const FOOTING: f64 = 1e-5_f32 as f64;

impl BlockState {
    /// The boxes that entities collide with, counted from the block's corner and cut as the game
    /// cuts them. They do not overlap, and may reach out of the block, as a fence's do.
    ///
    /// A shulker box counts as closed, and a moving block and powder snow as empty.
    /// [`obstacles`](Self::obstacles) adds what depends on the place and on the entity.
    #[inline]
    pub fn collision_boxes(self) -> &'static [Cuboid] {
        if self.is_air() { &[] } else { self.layout().facts(self).boxes }
    }

    /// The boxes that it has at `pos` for an entity whose feet are at that height, and the point
    /// that they count from.
    ///
    /// Bamboo and dripstone stand off centre, and scaffolding is only solid from above.
    #[inline]
    pub fn obstacles(self, pos: BlockPos, feet: f64) -> (&'static [Cuboid], Vector) {
        let is_above = |height: f64| feet > f64::from(pos.y) + height - FOOTING;
        let boxes: &[Cuboid] = if self.block() != Block::SCAFFOLDING || is_above(1.0) {
            self.collision_boxes()
        } else if self.is(Property::Bottom)
            && self.number(Property::Distance) != Some(0)
            && is_above(0.0)
        {
            &[SCAFFOLDING_FLOOR]
        } else {
            &[]
        };
        (boxes, pos.point(self.block().shift_at(pos)))
    }
}

impl Block {
    /// The share of its speed that something sliding on it keeps in each tick, before air drag.
    #[inline]
    pub fn friction(self) -> f32 {
        match self {
            Self::ICE | Self::PACKED_ICE | Self::FROSTED_ICE => 0.98,
            Self::BLUE_ICE => 0.989,
            Self::SLIME_BLOCK => 0.8,
            _ => 0.6,
        }
    }

    /// What the horizontal speed of an entity in it or on it is multiplied by after each move.
    #[inline]
    pub fn speed_factor(self) -> f32 {
        if matches!(self, Self::SOUL_SAND | Self::HONEY_BLOCK) { 0.4 } else { 1.0 }
    }

    /// How far from the centre it stands at `pos`, which is the same all the way up a column.
    #[inline]
    fn shift_at(self, pos: BlockPos) -> Vector {
        let limit = match self {
            Self::BAMBOO => 0.25,
            Self::POINTED_DRIPSTONE | Self::SULFUR_SPIKE => 0.125,
            _ => return [0.0; 3],
        };
        let mixed = i64::from(pos.x.wrapping_mul(3_129_871)) ^ (i64::from(pos.z) * 116_129_781);
        let hash = mixed.wrapping_mul(42_317_861).wrapping_add(11).wrapping_mul(mixed) >> 16;
        let shift = |bits: i64| (f64::from((bits & 15) as f32 / 15.0) - 0.5) / 2.0;
        [shift(hash), 0.0, shift(hash >> 8)].map(|shift| shift.clamp(-limit, limit))
    }
}

/// A box from its lowest corner and then its highest, in 32nds of a block.
pub(crate) const fn in_32nds([x0, y0, z0, x1, y1, z1]: [i8; 6]) -> Cuboid {
    Cuboid {
        min: [x0 as f64 / 32.0, y0 as f64 / 32.0, z0 as f64 / 32.0],
        max: [x1 as f64 / 32.0, y1 as f64 / 32.0, z1 as f64 / 32.0],
    }
}
