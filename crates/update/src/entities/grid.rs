//! Finds the entities near a place without looking at the others.

use redwire_blocks::{BlockBox, BlockPos, Cuboid, Vector};
use rustc_hash::FxHashMap;

use super::Handle;
use super::spots::after;
use super::vector::scaled;

/// Entities by the cell that their feet are in.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    cells: FxHashMap<BlockPos, Vec<Handle>>,
    /// By a hash of a cell: how many cells have entities, of the 2 × 2 × 2 that begin there. Most
    /// searches are for a block that has none near it, and end here.
    crowding: Vec<u32>,
    /// Emptied lists, kept so that a moving entity allocates nothing.
    spare: Vec<Vec<Handle>>,
    /// The largest width and height that it has held.
    largest: [f32; 2],
    /// Whether a cell is eight blocks each way, and not four.
    is_coarse: bool,
}

const HASHES: usize = 8192;

#[inline(always)]
fn hash(BlockPos { x, y, z }: BlockPos) -> usize {
    x.wrapping_add(y.wrapping_mul(2411)).wrapping_add(z.wrapping_mul(97)) as usize % HASHES
}

/// The hashes of the groups of 2 × 2 × 2 cells that a cell is in.
#[inline]
fn hashes_with(cell: BlockPos) -> [usize; 8] {
    [0, 1, 2, 3, 4, 5, 6, 7].map(|n| hash(cell - BlockPos::new(n & 1, n >> 1 & 1, n >> 2)))
}

impl Grid {
    /// For entities that are few and large, so that a search mostly looks at one cell.
    pub fn coarse() -> Self {
        Self { is_coarse: true, ..Self::default() }
    }

    /// The power of two that is a cell's side.
    #[inline]
    fn shift(&self) -> u32 {
        2 + u32::from(self.is_coarse)
    }

    #[inline]
    fn cell(&self, point: Vector) -> BlockPos {
        let (BlockPos { x, y, z }, shift) = (BlockPos::containing(point), self.shift());
        BlockPos::new(x >> shift, y >> shift, z >> shift)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Returns the space of its cell.
    pub fn insert(&mut self, handle: Handle, pos: Vector, size: [f32; 2]) -> Cuboid {
        self.largest = [0, 1].map(|index| self.largest[index].max(size[index]));
        let cell = self.cell(pos);
        let list = self.cells.entry(cell).or_insert_with(|| {
            self.crowding.resize(HASHES, 0);
            hashes_with(cell).into_iter().for_each(|hash| self.crowding[hash] += 1);
            self.spare.pop().unwrap_or_default()
        });
        list.push(handle);
        let side = f64::from(1 << self.shift());
        Cuboid { min: scaled(cell.corner(), side), max: scaled(cell.point([1.0; 3]), side) }
    }

    pub fn remove(&mut self, handle: Handle, pos: Vector) {
        let cell = self.cell(pos);
        let Some(list) = self.cells.get_mut(&cell) else { return };
        if let Some(index) = list.iter().position(|&listed| listed == handle) {
            list.swap_remove(index);
        }
        if list.is_empty() {
            self.spare.extend(self.cells.remove(&cell));
            hashes_with(cell).into_iter().for_each(|hash| self.crowding[hash] -= 1);
        }
    }

    /// Visits every entity that could overlap the area, in no particular order.
    #[inline]
    pub fn for_each_near(&self, area: Cuboid, mut visit: impl FnMut(Handle)) {
        if self.is_empty() {
            return;
        }
        let [width, height] = self.largest.map(f64::from);
        let mut feet = area.grown([width / 2.0, 0.0, width / 2.0]);
        feet.min[1] -= height;
        let cells @ BlockBox { min, max } =
            BlockBox { min: self.cell(feet.min), max: self.cell(feet.max) };
        let is_wide = (max.x - min.x) | (max.y - min.y) | (max.z - min.z) > 1;
        if !is_wide && self.crowding[hash(min)] == 0 {
            return;
        }
        if is_wide && self.has_fewer_than(cells) {
            let near = self.cells.iter().filter(|&(&at, _)| cells.contains(at));
            return near.flat_map(|(_, list)| list).copied().for_each(visit);
        }
        let mut next = Some(min);
        while let Some(cell) = next {
            for &handle in self.cells.get(&cell).map_or(&[][..], Vec::as_slice) {
                visit(handle);
            }
            next = after(cell, cells);
        }
    }

    fn has_fewer_than(&self, cells: BlockBox) -> bool {
        let count = cells.size().into_iter().fold(1_usize, |all, n| all.saturating_mul(n as usize));
        self.cells.len() < count
    }
}
