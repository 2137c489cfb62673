//! The copper golem statue. Comparators read its pose, which a click changes.

use redwire_blocks::signal::POSES;
use redwire_blocks::{BlockPos, BlockState, Property};

use super::{Behaviour, container};
use crate::UpdateFlags;
use crate::level::Level;

pub(super) struct GolemStatue;

impl Behaviour for GolemStatue {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        container::Plain.on_replaced(level, pos, state, new, moved);
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        let pose = state.get(Property::CopperGolemPose);
        let next = POSES.iter().position(|&other| Some(other) == pose).map_or(0, |index| index + 1);
        let new = state.with(Property::CopperGolemPose, POSES[next % POSES.len()]);
        level.set_block(pos, new, UpdateFlags::NOTIFY_ALL);
        true
    }
}
