//! What entities meet in a block.

use crate::{Block, BlockState, Cuboid, Item};

impl BlockState {
    /// The boxes that entities collide with, relative to the block.
    pub fn collision_boxes(self) -> &'static [Cuboid] {
        if self.is_full_cube() { &[Cuboid::BLOCK] } else { &[] }
    }
}

impl Block {
    /// How much of its speed an entity keeps that slides on it.
    pub fn friction(self) -> f32 {
        0.6
    }

    /// What it scales the speed of an entity by that is in or on it.
    pub fn speed_factor(self) -> f32 {
        1.0
    }

    /// The item that places it.
    pub fn item(self) -> Option<Item> {
        Item::from_name(self.name())
    }
}
