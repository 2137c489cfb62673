//! Groups blocks into buses by their spacing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use redwire::BlockPos;

use crate::Port;
use crate::fit::distance;

/// The widest spacing at which blocks look like one row at a glance.
const CLOSE_SPACING: u64 = 12;
/// How many rows can be woven into one another.
const MAX_WOVEN: usize = 12;
/// Any two blocks are evenly spaced, so it takes three to show a bus.
const MIN_BITS: usize = 3;

/// Evenly spaced blocks. The greatest is the best: long, then upright, then tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    length: usize,
    /// The way in which it runs, as a place in the list of those that are tried.
    way: Reverse<usize>,
    spacing: Reverse<u64>,
    first: Reverse<BlockPos>,
    step: BlockPos,
}

/// Gives one result for all the blocks that a row which runs in some way could join.
type Way = fn(BlockPos) -> [i32; 2];

const AXES: &[Way] = &[|pos| [pos.x, pos.z], |pos| [pos.y, pos.z], |pos| [pos.x, pos.y]];
const ANY_SLANT: &[Way] = &[|_| [0, 0]];

/// Splits blocks into evenly spaced rows and single blocks. A row starts at its lowest coordinate.
pub(super) fn rows(mut left: BTreeSet<BlockPos>) -> Vec<Vec<BlockPos>> {
    let mut rows = Vec::new();
    // Close rows go first: the like bits of several buses are evenly spaced too, but far apart.
    for (ways, widest) in [(AXES, CLOSE_SPACING), (AXES, u64::MAX), (ANY_SLANT, u64::MAX)] {
        let mut queue = candidates(&left, ways, widest);
        while let Some(row) = queue.pop() {
            let blocks: Vec<_> = onwards(row.first.0, row.step).take(row.length).collect();
            if blocks.iter().all(|pos| left.contains(pos)) {
                blocks.iter().for_each(|pos| _ = left.remove(pos));
                rows.extend(blocks.chunks(Port::MAX_BITS).map(<[_]>::to_vec));
            } else {
                // It has lost blocks to a better row, so its pieces wait their turn.
                let pieces = blocks.split(|pos| !left.contains(pos));
                let long = pieces.filter(|piece| piece.len() >= MIN_BITS);
                queue.extend(long.map(|piece| Row {
                    length: piece.len(),
                    first: Reverse(piece[0]),
                    ..row
                }));
            }
        }
    }
    rows.extend(left.into_iter().map(|pos| vec![pos]));
    rows
}

/// Every whole row that runs in one of the ways, with a spacing of at most `widest`.
fn candidates(blocks: &BTreeSet<BlockPos>, ways: &[Way], widest: u64) -> BinaryHeap<Row> {
    let mut found = BinaryHeap::new();
    for (way, line_of) in ways.iter().enumerate() {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        blocks.iter().for_each(|&pos| lines.entry(line_of(pos)).or_default().push(pos));
        for (first, second) in lines.values().flat_map(|line| near_pairs(line)) {
            let (step, spacing) = (second - first, distance(first, second));
            if spacing > widest || blocks.contains(&(first - step)) {
                continue;
            }
            let length = onwards(first, step).take_while(|pos| blocks.contains(pos)).count();
            if length >= MIN_BITS {
                let (way, spacing, first) = (Reverse(way), Reverse(spacing), Reverse(first));
                found.push(Row { length, way, spacing, first, step });
            }
        }
    }
    found
}

/// Each block with each of the next few.
fn near_pairs(line: &[BlockPos]) -> impl Iterator<Item = (BlockPos, BlockPos)> {
    line.iter().enumerate().flat_map(move |(index, &first)| {
        line[index + 1..].iter().take(MAX_WOVEN).map(move |&second| (first, second))
    })
}

fn onwards(first: BlockPos, step: BlockPos) -> impl Iterator<Item = BlockPos> {
    std::iter::successors(Some(first), move |&pos| Some(pos + step))
}
