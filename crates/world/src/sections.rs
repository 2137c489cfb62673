//! A sparse grid of cells, kept in sections of 16 × 16 × 16.
//!
//! The reference engine reads some 400 blocks for each wire that it writes, most of them six at a
//! time around a position. So finding a section is nearly always one probe of a table that is mostly
//! empty, and a section can have a *rim*: a copy of the cells that touch its faces from outside.
//! With that, all six neighbours of any of its cells are at fixed distances in memory.

// Shared with the compiler, and hidden from the documentation.
#![allow(missing_docs, clippy::len_without_is_empty)]

use redwire_blocks::{BlockBox, BlockPos, Direction};

/// The table has at least this many slots for each section.
const SLOTS_PER_SECTION: usize = 16;
/// Fewer sections than this are not worth looking through for empty ones.
const FEW: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The section's minimum corner.
    corner: BlockPos,
    /// Added to a position's [`offset`](Sections::offset), with wrapping, it gives its cell.
    base: u32,
}

/// No section has its corner there.
const VACANT: Slot = Slot { corner: BlockPos::new(1, 1, 1), base: 0 };

/// A value for every position: the default wherever none was set. `RIM` is 0 or 1.
#[derive(Clone, Debug)]
pub struct Sections<T, const RIM: usize = 0> {
    /// Open addressing with linear probing. It is a power of two long.
    slots: Vec<Slot>,
    /// How far a hash is shifted to give a slot.
    shift: u32,
    corners: Vec<BlockPos>,
    /// The cells of each of those sections in turn, by y, then z, then x.
    cells: Vec<T>,
    /// How many sections there will be when the empty ones are next dropped.
    sweep_at: usize,
}

impl<T, const RIM: usize> Default for Sections<T, RIM> {
    fn default() -> Self {
        let (slots, shift) = vacant_slots(0);
        Self { slots, shift, corners: Vec::new(), cells: Vec::new(), sweep_at: FEW }
    }
}

/// A table for that many sections, and its shift.
fn vacant_slots(sections: usize) -> (Vec<Slot>, u32) {
    let count = (SLOTS_PER_SECTION * sections.max(1)).next_power_of_two();
    (vec![VACANT; count], u32::BITS - count.ilog2())
}

#[inline(always)]
fn corner_of(pos: BlockPos) -> BlockPos {
    BlockPos::new(pos.x & !15, pos.y & !15, pos.z & !15)
}

/// Whether a coordinate is the first or the last of its section.
#[inline(always)]
fn is_at_an_end(along: i32) -> bool {
    along.wrapping_add(1) & 14 == 0
}

/// Whether any neighbour of `pos` is in another section.
#[inline(always)]
fn is_on_a_face(pos: BlockPos) -> bool {
    is_at_an_end(pos.x) | is_at_an_end(pos.y) | is_at_an_end(pos.z)
}

#[inline]
fn leaves_section(pos: BlockPos, side: Direction) -> bool {
    corner_of(pos.offset(side)) != corner_of(pos)
}

impl<T: Copy + Default + PartialEq, const RIM: usize> Sections<T, RIM> {
    const ROW: usize = 16 + 2 * RIM;
    const LAYER: usize = Self::ROW * Self::ROW;
    const VOLUME: usize = Self::LAYER * Self::ROW;

    pub(crate) fn len(&self) -> usize {
        self.corners.len()
    }

    /// The value at a position.
    #[inline(always)]
    pub fn get(&self, pos: BlockPos) -> T {
        self.cell(pos, pos).map_or_else(T::default, |cell| self.cells[cell])
    }

    /// The six adjacent cells, in `Direction::QUERY_ORDER`.
    #[inline(always)]
    pub fn neighbors(&self, pos: BlockPos) -> [T; 6] {
        let Some(cell) = self.cell(pos, pos).filter(|_| RIM > 0 || !is_on_a_face(pos)) else {
            return self.neighbors_one_by_one(pos);
        };
        let (row, layer) = (Self::ROW, Self::LAYER);
        let near = &self.cells[cell - layer..cell + layer + 1];
        let (north, south) = (near[layer - row], near[layer + row]);
        [near[0], near[2 * layer], north, south, near[layer - 1], near[layer + 1]]
    }

    #[cold]
    #[inline(never)]
    fn neighbors_one_by_one(&self, pos: BlockPos) -> [T; 6] {
        let (mut found, own) = ([T::default(); 6], self.cell(pos, pos));
        for side in Direction::QUERY_ORDER {
            if leaves_section(pos, side) {
                found[side as usize] = self.get(pos.offset(side));
            } else if let Some(cell) = own {
                let step = Self::offset(side.step().into()) as i32;
                found[side as usize] = self.cells[cell.wrapping_add_signed(step as isize)];
            }
        }
        found
    }

    /// Stores a value and returns the one before.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, value: T) -> T {
        let cell = match self.cell(pos, pos) {
            Some(cell) => cell,
            None if value == T::default() => return value,
            None => self.add_section(pos),
        };
        if RIM > 0 && is_on_a_face(pos) {
            self.copy_to_rims(pos, value);
        }
        std::mem::replace(&mut self.cells[cell], value)
    }

    #[inline(never)]
    fn copy_to_rims(&mut self, pos @ BlockPos { x, y, z }: BlockPos, value: T) {
        let outwards = |along: i32| if along & 1 == 0 { -1 } else { 1 };
        let mut copy_towards = |step: [i32; 3]| {
            if let Some(cell) = self.cell(pos + step.into(), pos) {
                self.cells[cell] = value;
            }
        };
        if is_at_an_end(x) {
            copy_towards([outwards(x), 0, 0]);
        }
        if is_at_an_end(y) {
            copy_towards([0, outwards(y), 0]);
        }
        if is_at_an_end(z) {
            copy_towards([0, 0, outwards(z)]);
        }
    }

    /// The cells that are not the default: section by section in the order of their positions.
    pub fn iter(&self) -> impl Iterator<Item = (BlockPos, T)> {
        let cells = self.cells.chunks_exact(Self::VOLUME);
        let mut sections: Vec<_> = self.corners.iter().copied().zip(cells).collect();
        sections.sort_unstable_by_key(|&(corner, _)| corner);
        let mut rows = sections.into_iter().flat_map(|(corner, cells)| Self::rows(corner, cells));
        // Every pass over a build comes through here, and a third level of iterators is slow.
        let (mut start, mut row, mut left) = (BlockPos::default(), &[][..], 0_u16);
        std::iter::from_fn(move || {
            while left == 0 {
                (start, row) = rows.next()?;
                left = row.iter().rfold(0, |bits, &it| bits << 1 | u16::from(it != T::default()));
            }
            let x = left.trailing_zeros();
            left &= left - 1;
            Some((start + BlockPos::new(x as i32, 0, 0), row[x as usize]))
        })
    }

    /// A section's rows along x that are not empty, each with its first position.
    fn rows(corner: BlockPos, cells: &[T]) -> impl Iterator<Item = (BlockPos, &[T])> {
        (0..256).filter_map(move |row| {
            let (y, z) = (row / 16, row % 16);
            let row = &cells[(y + RIM) * Self::LAYER + (z + RIM) * Self::ROW + RIM..][..16];
            let has_any = row.iter().fold(false, |any, &value| any | (value != T::default()));
            has_any.then(|| (corner + BlockPos::new(0, y as i32, z as i32), row))
        })
    }

    /// The positions at which two grids differ, sorted.
    pub fn differences(&self, other: &Self) -> Vec<BlockPos> {
        const RUN: usize = 64;

        let empty = vec![T::default(); Self::VOLUME];
        let only_theirs = other.corners.iter().filter(|&&corner| self.section(corner).is_none());
        let mut found = Vec::new();
        for &corner in self.corners.iter().chain(only_theirs) {
            let [ours, theirs] = [self, other].map(|grid| grid.section(corner).unwrap_or(&empty));
            // Folding a run without an early exit lets it compile to vector comparisons.
            for (run, (a, b)) in ours.chunks(RUN).zip(theirs.chunks(RUN)).enumerate() {
                if a.iter().zip(b).fold(false, |differs, (a, b)| differs | (a != b)) {
                    let differing = (0..a.len()).filter(|&i| a[i] != b[i]);
                    found.extend(differing.filter_map(|i| Self::position(corner, RUN * run + i)));
                }
            }
        }
        found.sort_unstable();
        found
    }

    /// A copy with everything moved by `offset`.
    pub fn translated(&self, offset: BlockPos) -> Self {
        let mut moved = Self::default();
        for (pos, value) in self.iter() {
            moved.set(pos + offset, value);
        }
        moved
    }

    /// Within one section and its rim, cells are as far apart as their positions' offsets.
    #[inline(always)]
    fn offset(pos: BlockPos) -> u32 {
        ((pos.y as u32).wrapping_mul(Self::LAYER as u32))
            .wrapping_add((pos.z as u32).wrapping_mul(Self::ROW as u32))
            .wrapping_add(pos.x as u32)
    }

    /// The position of a section's first cell, which is in the rim if there is one.
    fn first_position(corner: BlockPos) -> BlockPos {
        corner - [RIM as i32; 3].into()
    }

    /// The position of one of a section's cells, unless that is in the rim.
    #[inline]
    fn position(corner: BlockPos, index: usize) -> Option<BlockPos> {
        let inside = |along: usize| along as i32 - RIM as i32;
        let (x, y) = (inside(index % Self::ROW), inside(index / Self::LAYER));
        let z = inside(index / Self::ROW % Self::ROW);
        ((x | y | z) & !15 == 0).then(|| corner + BlockPos::new(x, y, z))
    }

    fn section(&self, corner: BlockPos) -> Option<&[T]> {
        Some(&self.cells[self.cell(corner, Self::first_position(corner))?..][..Self::VOLUME])
    }

    /// The cell that the section of `owner` has for `pos`, if that section is there.
    #[inline(always)]
    fn cell(&self, owner: BlockPos, pos: BlockPos) -> Option<usize> {
        let corner @ BlockPos { x, y, z } = corner_of(owner);
        let slot = &self.slots[self.first_slot(corner)];
        let base = if (slot.corner.x ^ x) | (slot.corner.y ^ y) | (slot.corner.z ^ z) == 0 {
            slot.base
        } else if slot.corner.x == VACANT.corner.x {
            return None;
        } else {
            self.displaced_base(x, y, z)?
        };
        Some(base.wrapping_add(Self::offset(pos)) as usize)
    }

    /// It takes coordinates, since a position would have to be in memory on the common path too.
    #[cold]
    #[inline(never)]
    fn displaced_base(&self, x: i32, y: i32, z: i32) -> Option<u32> {
        let corner = BlockPos::new(x, y, z);
        let slot = self.slots[self.probe(corner)];
        (slot.corner == corner).then_some(slot.base)
    }

    /// A step to the next section adds an irrational part of the table, which spreads them evenly.
    #[inline(always)]
    fn first_slot(&self, corner: BlockPos) -> usize {
        let hash = ((corner.x as u32).wrapping_mul(0x0d1b_54a3))
            .wrapping_add((corner.y as u32).wrapping_mul(0x0abc_9839))
            .wrapping_add((corner.z as u32).wrapping_mul(0x08cb_92bb));
        (hash >> self.shift) as usize
    }

    /// The slot that holds `corner`, or the vacant one where it belongs.
    fn probe(&self, corner: BlockPos) -> usize {
        let mut index = self.first_slot(corner);
        while ![corner, VACANT.corner].contains(&self.slots[index].corner) {
            index = (index + 1) % self.slots.len();
        }
        index
    }

    /// Adds the section of a position, and returns that position's cell.
    #[cold]
    fn add_section(&mut self, pos: BlockPos) -> usize {
        if self.len() >= self.sweep_at {
            self.drop_empty_sections();
        }
        let corner = corner_of(pos);
        self.corners.push(corner);
        self.cells.resize(self.len() * Self::VOLUME, T::default());
        if SLOTS_PER_SECTION * self.len() > self.slots.len() {
            self.list_all();
        }
        let base = self.list(self.len() - 1);
        let cell = |pos| base.wrapping_add(Self::offset(pos)) as usize;
        for side in Direction::QUERY_ORDER.into_iter().filter(|_| RIM > 0) {
            if self.section(corner.offset_by(side, 16)).is_some() {
                face(corner, side).positions().for_each(|inside| {
                    self.cells[cell(inside.offset(side))] = self.get(inside.offset(side));
                });
            }
        }
        cell(pos)
    }

    /// Frees what a flying machine has left behind. It waits until the sections have doubled, so
    /// that it costs little for each, and a block that goes to and fro costs nothing.
    fn drop_empty_sections(&mut self) {
        let mut kept = 0;
        for section in 0..self.len() {
            let cells = section * Self::VOLUME..(section + 1) * Self::VOLUME;
            if self.cells[cells.clone()].iter().any(|&value| value != T::default()) {
                if kept < section {
                    self.cells.copy_within(cells, kept * Self::VOLUME);
                    self.corners[kept] = self.corners[section];
                }
                kept += 1;
            }
        }
        self.corners.truncate(kept);
        self.cells.truncate(kept * Self::VOLUME);
        self.sweep_at = FEW.max(2 * kept);
        self.list_all();
    }

    fn list_all(&mut self) {
        (self.slots, self.shift) = vacant_slots(self.len());
        for section in 0..self.len() {
            self.list(section);
        }
    }

    /// Enters a section in the table, and returns its base.
    fn list(&mut self, section: usize) -> u32 {
        let corner = self.corners[section];
        let end = u32::try_from((section + 1) * Self::VOLUME).expect("no world has 2^32 cells");
        let start = end - Self::VOLUME as u32;
        let base = start.wrapping_sub(Self::offset(Self::first_position(corner)));
        let index = self.probe(corner);
        self.slots[index] = Slot { corner, base };
        base
    }
}

/// The positions of a section that touch the next one on that side.
fn face(corner: BlockPos, side: Direction) -> BlockBox {
    let step = side.step();
    let min = step.map(|along| if along > 0 { 15 } else { 0 });
    let max = step.map(|along| if along < 0 { 0 } else { 15 });
    BlockBox { min: corner + min.into(), max: corner + max.into() }
}
