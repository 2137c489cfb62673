//! What liquids and falling blocks make of a state's collision shape.

use crate::{BlockState, Direction};

const ALL_QUARTERS: u32 = 0b1111;

impl BlockState {
    /// How high its body reaches, in blocks: 0.5 for a slab, 1.5 for a fence, 0 if it has none.
    pub fn height(self) -> f64 {
        f64::from(self.outline() >> 24) / 32.0
    }

    /// Whether it and the `neighbor` on that side together close the face between them.
    pub fn seals(self, side: Direction, neighbor: Self) -> bool {
        self.quarters(side) | neighbor.quarters(side.opposite()) == ALL_QUARTERS
    }

    fn quarters(self, face: Direction) -> u32 {
        self.outline() >> (4 * face as u32) & ALL_QUARTERS
    }

    fn outline(self) -> u32 {
        self.layout().facts(self).outline
    }
}
