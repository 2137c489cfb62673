//! What a run remembers of liquids and falling blocks.

use redwire_blocks::{BlockPos, BlockState, Fluid};

/// A fluid tick that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FluidTick {
    /// Where it fires.
    pub pos: BlockPos,
    /// The fluid that must still be there.
    pub fluid: Fluid,
    /// The game ticks left until it fires; 0 or less if it is overdue.
    pub delay: i64,
}

/// The part of a falling block's entity that is its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FallingBody {
    /// The position that it left.
    pub from: BlockPos,
    /// What it lands as.
    pub state: BlockState,
    /// For how many game ticks it has fallen.
    pub age: u16,
}

impl FallingBody {
    /// A block that has just left its position.
    pub fn new(from: BlockPos, state: BlockState) -> Self {
        Self { from, state, age: 0 }
    }
}

/// A block in free fall, in short. If nothing has pushed it, its height and speed follow from its age.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FallingBlock {
    /// The position that it left.
    pub from: BlockPos,
    /// What it lands as.
    pub state: BlockState,
    /// For how many game ticks it has fallen.
    pub age: u16,
}

impl FallingBlock {
    /// The height of its underside.
    pub fn height(&self) -> f64 {
        const GRAVITY: f64 = 0.04;
        const DRAG: f64 = 0.98;

        let (mut height, mut speed) = (f64::from(self.from.y), 0.0);
        for _ in 0..self.age {
            speed += GRAVITY;
            height -= speed;
            speed *= DRAG;
        }
        height
    }
}
