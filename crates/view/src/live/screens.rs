//! The walls and floors of lamps that a build has.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use redwire::{BlockBox, BlockPos, Direction, World};

use crate::picture::screen::is_lamp;

/// The widest spacing, in blocks, of the pixels of one screen.
const PITCH: i32 = 3;
/// Anything narrower is a bus.
const LEAST_SIDE: u32 = 3;
const MOST_SCREENS: usize = 12;

/// The box of each, those with the most lamps first.
pub fn screens(world: &World, origin: BlockPos) -> Vec<BlockBox> {
    let lamps = world.blocks().filter(|&(_, state)| is_lamp(state)).map(|(pos, _)| pos - origin);
    let lamps: BTreeSet<_> = lamps.collect();
    let mut found = Vec::new();
    for front in [Direction::South, Direction::East, Direction::Up] {
        let sides = Direction::QUERY_ORDER.into_iter().filter(|side| side.axis() != front.axis());
        let mut left = lamps.clone();
        while let Some(first) = left.pop_first() {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&pos) = group.get(done) {
                let near = |side| (1..=PITCH).map(move |distance| pos.offset_by(side, distance));
                group.extend(sides.clone().flat_map(near).filter_map(|pos| left.take(&pos)));
                done += 1;
            }
            let is_wide = |area: &BlockBox| {
                area.size().iter().filter(|&&side| side >= LEAST_SIDE).count() == 2
            };
            let area = BlockBox::around(group).filter(|_| done as u32 >= LEAST_SIDE * LEAST_SIDE);
            found.extend(area.filter(is_wide).map(|area| (done, area)));
        }
    }
    found.sort_by_key(|&(lamps, _)| Reverse(lamps));
    found.into_iter().take(MOST_SCREENS).map(|(_, area)| area).collect()
}
