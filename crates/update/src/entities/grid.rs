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
    /// The same for the 3 × 3 × 3 around it, which tells a write that no entity can feel it.
    vicinity: Vec<u32>,
    /// Emptied lists, kept so that a moving entity allocates nothing.
    spare: Vec<Vec<Handle>>,
    /// The largest width and height that it has held.
    largest: [f32; 2],
    /// Whether those would reach a block from further than the next cell.
    has_giants: bool,
    /// Whether a cell is eight blocks each way, and not four.
    is_coarse: bool,
}

const HASHES: usize = 8192;
/// How far from a block, along any axis, a hitbox is near it. What a moving block carries is up to
/// 1.5 blocks outside its position, and wakes what is within 1 of that.
const NEAR: f32 = 2.5;

#[inline(always)]
fn hash(BlockPos { x, y, z }: BlockPos) -> usize {
    x.wrapping_add(y.wrapping_mul(2411)).wrapping_add(z.wrapping_mul(97)) as usize % HASHES
}

/// The hashes of the groups of 2 × 2 × 2 cells that a cell is in.
#[inline]
fn hashes_with(cell: BlockPos) -> [usize; 8] {
    [0, 1, 2, 3, 4, 5, 6, 7].map(|n| hash(cell - BlockPos::new(n & 1, n >> 1 & 1, n >> 2)))
}

/// The hashes of a cell and of the 26 that touch it.
#[inline]
fn hashes_around(cell: BlockPos) -> impl Iterator<Item = usize> {
    (0..27).map(move |n| hash(cell + BlockPos::new(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1)))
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
        self.cell_of_block(BlockPos::containing(point))
    }

    #[inline]
    fn cell_of_block(&self, BlockPos { x, y, z }: BlockPos) -> BlockPos {
        BlockPos::new(x >> self.shift(), y >> self.shift(), z >> self.shift())
    }

    /// False only if no hitbox is [`NEAR`] the block. Feet in any cell but the 27 around its own are
    /// at least a cell's side away.
    #[inline(always)]
    pub fn may_have_any_near(&self, pos: BlockPos) -> bool {
        !self.is_empty() && (self.has_giants || self.vicinity[hash(self.cell_of_block(pos))] > 0)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Returns the space of its cell.
    pub fn insert(&mut self, handle: Handle, pos: Vector, size: [f32; 2]) -> Cuboid {
        self.largest = [0, 1].map(|index| self.largest[index].max(size[index]));
        self.has_giants |= size[0].max(size[1]) + NEAR >= f32::from(1_u8 << self.shift());
        let cell = self.cell(pos);
        let list = self.cells.entry(cell).or_insert_with(|| {
            self.crowding.resize(HASHES, 0);
            hashes_with(cell).into_iter().for_each(|hash| self.crowding[hash] += 1);
            self.vicinity.resize(HASHES, 0);
            hashes_around(cell).for_each(|hash| self.vicinity[hash] += 1);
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
            hashes_around(cell).for_each(|hash| self.vicinity[hash] -= 1);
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

#[test]
fn no_hitbox_near_a_block_is_missed_and_far_ones_are_passed_over() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut passed_over = 0;
    for _ in 0..2000 {
        let mut grid = Grid { is_coarse: random.bool(), ..Grid::default() };
        let size = [(); 2].map(|()| [0.25, 1.0, 1.45, 5.45, 16.0][random.usize(..5)]);
        let feet = [(); 3].map(|()| random.f64() * 16.0 - 8.0);
        grid.insert(Handle::default(), feet, size);
        let [half, height] = [size[0] / 2.0, size[1]].map(f64::from);
        let hitbox = Cuboid { min: [-half, 0.0, -half], max: [half, height, half] }.moved(feet);
        for _ in 0..200 {
            let pos = BlockPos::from([(); 3].map(|()| random.i32(-16..16)));
            let is_near = Cuboid::BLOCK.at(pos).grown([NEAR.into(); 3]).overlaps(hitbox);
            assert!(grid.may_have_any_near(pos) || !is_near, "{size:?} at {feet:?}, from {pos}");
            passed_over += u32::from(!grid.may_have_any_near(pos));
        }
    }
    assert!(passed_over > 50_000, "{passed_over}");
}
