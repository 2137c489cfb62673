//! Finds the entities near a place without looking at the others.

use ahash::AHashMap;
use redwire_blocks::{BlockBox, BlockPos, Cuboid, Vector};

use super::Handle;

/// Entities by the cell that their feet are in.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    cells: AHashMap<BlockPos, Vec<Handle>>,
    /// Emptied lists, kept so that a moving entity allocates nothing.
    spare: Vec<Vec<Handle>>,
    /// The largest width and height that it has held.
    largest: [f32; 2],
    /// Whether a cell is eight blocks each way, and not two.
    is_coarse: bool,
}

impl Grid {
    /// For entities that are few and large, so that a search mostly looks at one cell.
    pub fn coarse() -> Self {
        Self { is_coarse: true, ..Self::default() }
    }

    #[inline]
    fn cell(&self, point: Vector) -> BlockPos {
        let (BlockPos { x, y, z }, shift) =
            (BlockPos::containing(point), if self.is_coarse { 3 } else { 1 });
        BlockPos::new(x >> shift, y >> shift, z >> shift)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn insert(&mut self, handle: Handle, pos: Vector, size: [f32; 2]) {
        self.largest = [0, 1].map(|index| self.largest[index].max(size[index]));
        let cell = self.cell(pos);
        let list = self.cells.entry(cell);
        list.or_insert_with(|| self.spare.pop().unwrap_or_default()).push(handle);
    }

    pub fn remove(&mut self, handle: Handle, pos: Vector) {
        let cell = self.cell(pos);
        let Some(list) = self.cells.get_mut(&cell) else { return };
        if let Some(index) = list.iter().position(|&listed| listed == handle) {
            list.swap_remove(index);
        }
        if list.is_empty() {
            self.spare.extend(self.cells.remove(&cell));
        }
    }

    #[inline]
    pub fn shift(&mut self, handle: Handle, from: Vector, to: Vector) {
        if self.cell(from) != self.cell(to) {
            self.remove(handle, from);
            self.insert(handle, to, [0.0; 2]);
        }
    }

    /// Visits every entity that could overlap the area, in no particular order.
    #[inline]
    pub fn for_each_near(&self, area: Cuboid, visit: impl FnMut(Handle)) {
        if self.is_empty() {
            return;
        }
        let [width, height] = self.largest.map(f64::from);
        let mut feet = area.grown([width / 2.0, 0.0, width / 2.0]);
        feet.min[1] -= height;
        let cells = BlockBox { min: self.cell(feet.min), max: self.cell(feet.max) };
        if cells.min == cells.max {
            return self.cells.get(&cells.min).into_iter().flatten().copied().for_each(visit);
        }
        let count = cells.size().into_iter().fold(1_usize, |all, n| all.saturating_mul(n as usize));
        if count > self.cells.len() {
            let near = self.cells.iter().filter(|&(&at, _)| cells.contains(at));
            near.flat_map(|(_, list)| list).copied().for_each(visit);
        } else {
            cells
                .positions()
                .filter_map(|at| self.cells.get(&at))
                .flatten()
                .copied()
                .for_each(visit);
        }
    }
}
