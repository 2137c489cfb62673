//! The lever, and what buttons and pressure plates share with it.

use redwire_blocks::{BlockPos, BlockState, Direction, Property};

use super::{Behaviour, break_if_unsupported};
use crate::level::Level;
use crate::sequence::Audience;

pub(super) struct Lever;

impl Behaviour for Lever {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        release_if_removed(level, pos, state, new, moved);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        break_if_unsupported(level, pos, state, side)
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        flip(level, pos, state);
        true
    }
}

pub(super) fn flip(level: &mut Level, pos: BlockPos, switch: BlockState) {
    level.switch(pos, switch.with(Property::Powered, !switch.level().is_on()));
    level.tell_of_switch(pos, switch);
}

pub(super) fn release_if_removed(
    level: &mut Level,
    pos: BlockPos,
    switch: BlockState,
    new: BlockState,
    moved: bool,
) {
    if !moved && new.block() != switch.block() && switch.level().is_on() {
        level.tell(Audience::HereAndAtMount, pos, switch);
    }
}
