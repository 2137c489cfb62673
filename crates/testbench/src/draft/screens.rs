//! Walls and floors of lamps.

use std::collections::BTreeSet;

use redwire::{BlockBox, BlockPos, Direction, World};

use super::groups;

/// Anything narrower is more likely a few buses side by side.
const MIN_SIDE: u32 = 4;

/// A full rectangle of lamps.
pub(super) struct Screen {
    pub area: BlockBox,
    /// The side from which it is seen.
    pub front: Direction,
}

pub(super) fn find(world: &World, lamps: &BTreeSet<BlockPos>) -> Vec<Screen> {
    let sides = Direction::QUERY_ORDER.map(|side| side.step().into());
    let screen = |group: Vec<BlockPos>| {
        let area = BlockBox::around(group.iter().copied())?;
        let size = area.size();
        let flat = size.iter().position(|&length| length == 1)?;
        let is_wide = size.iter().filter(|&&length| length >= MIN_SIDE).count() == 2;
        let is_full = size.iter().map(|&it| u64::from(it)).product::<u64>() == group.len() as u64;
        // The wiring is behind it.
        let open = |&side: &Direction| {
            group.iter().filter(|pos| world.get(pos.offset(side)).is_air()).count()
        };
        let faces = Direction::QUERY_ORDER.into_iter().filter(|side| side.step()[flat] != 0);
        Some(Screen { area, front: faces.max_by_key(open)? }).filter(|_| is_wide && is_full)
    };
    groups(lamps.clone(), &sides).into_iter().filter_map(screen).collect()
}
