//! Positions of blocks and chunks, and boxes of blocks.

use std::fmt;
use std::ops::{Add, RangeInclusive, Sub};

use crate::Direction;

/// A block's position. Positions sort by x, then y, then z, and arithmetic on them wraps.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl BlockPos {
    /// The heights at which the Overworld holds blocks.
    pub const HEIGHTS: RangeInclusive<i32> = -64..=319;
    /// The x and z coordinates inside the world's border.
    pub const WIDTHS: RangeInclusive<i32> = -30_000_000..=29_999_999;

    /// The position with these coordinates.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The adjacent position.
    #[inline]
    pub const fn offset(self, direction: Direction) -> Self {
        self.offset_by(direction, 1)
    }

    /// The position that many blocks away.
    #[inline]
    pub const fn offset_by(self, direction: Direction, distance: i32) -> Self {
        let [x, y, z] = direction.step();
        Self::new(
            self.x.wrapping_add(x * distance),
            self.y.wrapping_add(y * distance),
            self.z.wrapping_add(z * distance),
        )
    }

    /// The position above.
    #[inline]
    pub const fn up(self) -> Self {
        self.offset(Direction::Up)
    }

    /// The position below.
    #[inline]
    pub const fn down(self) -> Self {
        self.offset(Direction::Down)
    }

    /// The chunk that holds the position.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x >> 4, z: self.z >> 4 }
    }

    /// Whether the game could hold a block here.
    #[inline]
    pub fn is_in_world(self) -> bool {
        Self::HEIGHTS.contains(&self.y)
            && Self::WIDTHS.contains(&self.x)
            && Self::WIDTHS.contains(&self.z)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }
}

impl Add for BlockPos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_add)
    }
}

impl Sub for BlockPos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_sub)
    }
}

impl From<[i32; 3]> for BlockPos {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<BlockPos> for [i32; 3] {
    #[inline]
    fn from(pos: BlockPos) -> Self {
        [pos.x, pos.y, pos.z]
    }
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}

/// A column of 16 by 16 blocks, counted in chunks.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

/// A box of blocks that includes both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockBox {
    /// The corner with the lowest coordinates.
    pub min: BlockPos,
    /// The corner with the highest coordinates.
    pub max: BlockPos,
}

impl BlockBox {
    /// The box between any two opposite corners.
    pub fn new(a: BlockPos, b: BlockPos) -> Self {
        Self { min: a.zip(b, i32::min), max: a.zip(b, i32::max) }
    }

    /// The smallest box around the positions, if there are any.
    pub fn around(positions: impl IntoIterator<Item = BlockPos>) -> Option<Self> {
        positions.into_iter().map(|pos| Self { min: pos, max: pos }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, i32::min), max: self.max.zip(other.max, i32::max) }
    }

    /// Whether the position is inside.
    #[inline]
    pub fn contains(self, pos: BlockPos) -> bool {
        pos.zip(self.min, i32::max).zip(self.max, i32::min) == pos
    }

    /// The lengths along x, y and z.
    pub fn size(self) -> [u32; 3] {
        <[i32; 3]>::from(self.max - self.min).map(|length| (length as u32).saturating_add(1))
    }

    /// Every position inside: x fastest, then z, then y.
    pub fn positions(self) -> impl Iterator<Item = BlockPos> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| {
            (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| BlockPos::new(x, y, z)))
        })
    }
}
