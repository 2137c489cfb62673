//! The inputs and outputs of repeaters and comparators.
//!
//! A gate's `facing` points at its input, so its output is on the opposite side.

use crate::{BlockPos, BlockState, BlockView, Direction, Kind, Power, Property, Value};
use crate::{power, signal};

/// What a comparator does with its side input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Passes the main input on unless a side is stronger.
    Compare,
    /// Takes the stronger side from the main input.
    Subtract,
}

impl Mode {
    /// A comparator's mode.
    #[inline]
    pub fn of(comparator: BlockState) -> Self {
        match comparator.get(Property::Mode) {
            Some(Value::Subtract) => Self::Subtract,
            _ => Self::Compare,
        }
    }

    /// A comparator's output for these inputs. It is powered exactly when this is on.
    #[inline]
    pub fn output(self, front: Power, side: Power) -> Power {
        match self {
            Self::Compare if side > front => Power::OFF,
            Self::Compare => front,
            Self::Subtract => front.less(side.0),
        }
    }
}

/// The power at a gate's main input.
pub fn front_input(view: &impl BlockView, pos: BlockPos, facing: Direction) -> Power {
    let front = pos.offset(facing);
    match view.block(front) {
        wire if wire.kind() == Kind::Wire => wire.level(),
        _ => power::emitted(view, front, facing),
    }
}

/// Whether a gate at either side holds the repeater at `pos` as it is.
pub fn is_locked(view: &impl BlockView, pos: BlockPos, facing: Direction) -> bool {
    [facing.clockwise(), facing.counter_clockwise()].into_iter().any(|side| {
        let beside = pos.offset(side);
        view.block(beside).kind().is_gate() && power::strong(view, beside, side).is_on()
    })
}

/// Whether a gate feeds another's back or side, which raises the priority of its ticks.
pub fn feeds_a_gate(view: &impl BlockView, pos: BlockPos, facing: Direction) -> bool {
    let output = view.block(pos.offset(facing.opposite()));
    output.kind().is_gate() && output.facing() != Some(facing.opposite())
}

/// The power at a comparator's main input, which can also read containers and item frames.
pub fn comparator_front_input(view: &impl BlockView, pos: BlockPos, facing: Direction) -> Power {
    let front = pos.offset(facing);
    if let Some(reading) = signal::reading_from(view, front, facing) {
        return reading;
    }
    let power = front_input(view, pos, facing);
    if power >= Power::FULL {
        return power;
    }
    reading_through_block(view, pos, facing).unwrap_or(power)
}

/// What a comparator reads behind the conducting block at its input. It replaces any power below
/// 15 in that block.
pub fn reading_through_block(
    view: &impl BlockView,
    pos: BlockPos,
    facing: Direction,
) -> Option<Power> {
    if !view.block(pos.offset(facing)).conducts() {
        return None;
    }
    let behind = pos.offset_by(facing, 2);
    view.item_frame_signal(behind, facing).max(signal::reading_from(view, behind, facing))
}

/// The stronger of a comparator's two side inputs.
pub fn comparator_side_input(view: &impl BlockView, pos: BlockPos, facing: Direction) -> Power {
    let level = |side| {
        let beside = pos.offset(side);
        let state = view.block(beside);
        match state.kind() {
            Kind::RedstoneBlock => Power::FULL,
            Kind::Wire => state.level(),
            _ => power::strong(view, beside, side),
        }
    };
    level(facing.clockwise()).max(level(facing.counter_clockwise()))
}
