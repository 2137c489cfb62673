//! What entities meet in a block.

use crate::{Block, BlockState, Cuboid, Item};

impl BlockState {
    /// The boxes that entities collide with, relative to the block.
    pub fn collision_boxes(self) -> &'static [Cuboid] {
        if self.is_full_cube() { &[Cuboid::BLOCK] } else { &[] }
    }

    /// What it drops when it breaks.
    pub fn drops(self, _tool: Option<()>, _random: impl FnMut() -> f64) -> Vec<(Item, u32)> {
        self.block().item().map(|item| (item, 1)).into_iter().collect()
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

    /// How much it weakens an explosion.
    pub fn blast_resistance(self) -> f32 {
        6.0
    }

    /// The item that places it.
    pub fn item(self) -> Option<Item> {
        Item::from_name(self.name())
    }
}
