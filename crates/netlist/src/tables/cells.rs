//! From a position to its node or wire.

use redwire_blocks::BlockPos;
use redwire_world::Sections;

/// What the tables have at a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Nothing,
    Node(u32),
    Wire(u32),
}

/// A [`Cell`] for every position, in four bytes each.
#[derive(Clone, Debug, Default)]
pub struct Cells(Sections<u32>);

impl Cells {
    #[inline]
    pub fn get(&self, pos: BlockPos) -> Cell {
        unpack(self.0.get(pos))
    }

    /// The six adjacent cells, in `Direction::QUERY_ORDER`.
    #[inline]
    pub fn neighbors(&self, pos: BlockPos) -> [Cell; 6] {
        self.0.neighbors(pos).map(unpack)
    }

    #[inline]
    pub fn set(&mut self, pos: BlockPos, cell: Cell) {
        let packed = match cell {
            Cell::Nothing => 0,
            Cell::Node(node) => node << 2 | 1,
            Cell::Wire(wire) => wire << 2 | 2,
        };
        self.0.set(pos, packed);
    }
}

#[inline]
fn unpack(packed: u32) -> Cell {
    match packed & 3 {
        0 => Cell::Nothing,
        1 => Cell::Node(packed >> 2),
        _ => Cell::Wire(packed >> 2),
    }
}
