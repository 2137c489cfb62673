//! What repeaters and comparators share.

use redwire_blocks::{BlockPos, BlockState, Direction, Rule, support};

use crate::level::Level;
use crate::sequence::{Audience, Sequence};

pub(super) fn on_added(level: &mut Level, pos: BlockPos, gate: BlockState) {
    level.tell(Sequence::of(gate.kind()).on_added, pos, gate);
}

/// A change within the type has already notified the output, as the new state was added.
pub(super) fn on_replaced(
    level: &mut Level,
    pos: BlockPos,
    gate: BlockState,
    new: BlockState,
    moved: bool,
) {
    if !moved && new.block() != gate.block() {
        level.tell(Audience::Output, pos, gate);
    }
}

/// Breaks a gate that has no floor, and says whether it did.
pub(super) fn break_without_floor(level: &mut Level, pos: BlockPos, gate: BlockState) -> bool {
    if support::is_supported(level, pos, gate) {
        return false;
    }
    level.break_block(pos);
    level.tell(Audience::TwoStepsOut, pos, gate);
    true
}

/// Whether a shape update breaks a gate. It goes by the floor that the update tells of.
pub(super) fn loses_floor(
    level: &Level,
    pos: BlockPos,
    side: Direction,
    floor: BlockState,
) -> bool {
    side == Direction::Down
        && level.has(Rule::ShapeUpdatesBreakComponents)
        && !support::surface(level, pos.down(), floor).has_top_rim()
}
