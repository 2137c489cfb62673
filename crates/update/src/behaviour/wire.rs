//! Redstone wire.

use redwire_blocks::wire::{self, Link};
use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Kind, Power, Rule, support,
};

use super::Behaviour;
use crate::UpdateFlags;
use crate::level::Level;
use crate::sequence::{Audience, Sequence};
use crate::shape_updates::SHAPE_DEPTH;

const WIRE: Block = Block::REDSTONE_WIRE;
const SEQUENCE: Sequence = Sequence::of(Kind::Wire);
const _: () = assert!(matches!(SEQUENCE.afterwards, Audience::WireNotifiers));

pub(super) struct Wire;

impl Behaviour for Wire {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.kind() == Kind::Wire {
            return;
        }
        update(level, pos, state);
        level.notify_neighbors(pos.up(), WIRE);
        level.notify_neighbors(pos.down(), WIRE);
        notify_offset_neighbors(level, pos);
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        if moved || new.kind() == Kind::Wire {
            return;
        }
        level.tell(Audience::TwoStepsOut, pos, WIRE.into());
        update(level, pos, state);
        notify_offset_neighbors(level, pos);
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if level.run.memo.wire_is_right(pos) {
            return;
        }
        let from_sources = match level.run.memo.source_power(pos) {
            Some(power) => power,
            None if support::is_supported(level, pos, state) => {
                wire::power_from_sources(level, pos)
            }
            None => return level.break_block(pos),
        };
        let power = wire::with_power_from_wires(level, pos, from_sources);
        level.run.memo.note_wire(pos, from_sources, power, state.level());
        if power != state.level() {
            switch(level, pos, state, power);
        }
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let breaks = side == Direction::Down
            && level.has(Rule::ShapeUpdatesBreakComponents)
            && !wire::could_lie_on(level, pos.down(), neighbor);
        if breaks {
            return BlockState::AIR;
        }
        wire::after_shape_update(level, pos, state, side)
    }

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        if !wire::is_cross(state) && !wire::is_dot(state) {
            return true;
        }
        let new = wire::shape(level, pos, state.level(), wire::is_cross(state));
        if new == state {
            return true;
        }
        level.set_block(pos, new, UpdateFlags::NOTIFY_ALL);
        for side in Direction::HORIZONTAL_ORDER {
            let is_linked = |shape| wire::stored_link(shape, side) != Link::None;
            if is_linked(state) != is_linked(new) && level.block(pos.offset(side)).conducts() {
                level.notify_neighbors_except(pos.offset(side), WIRE, Some(side.opposite()));
            }
        }
        true
    }
}

fn update(level: &mut Level, pos: BlockPos, state: BlockState) {
    match wire::received_power(level, pos) {
        power if power == state.level() => {}
        power if level.block(pos) == state => switch(level, pos, state, power),
        // A wire that has gone still sends the updates of its change.
        _ => level.tell_wire_notifiers(pos, state),
    }
}

/// Gives the wire `state`, which is at `pos`, another level.
fn switch(level: &mut Level, pos: BlockPos, state: BlockState, power: Power) {
    level.overwrite(pos, [state, wire::with_power(state, power)], SEQUENCE.flags, SHAPE_DEPTH);
    level.tell_wire_notifiers(pos, state);
}

/// Wakes the wires beside this position, then those a step up or down from it.
fn notify_offset_neighbors(level: &mut Level, pos: BlockPos) {
    for side in Direction::HORIZONTAL_ORDER {
        notify_around_if_wire(level, pos.offset(side));
    }
    for side in Direction::HORIZONTAL_ORDER {
        let beside = pos.offset(side);
        let step = if level.block(beside).conducts() { beside.up() } else { beside.down() };
        notify_around_if_wire(level, step);
    }
}

fn notify_around_if_wire(level: &mut Level, pos: BlockPos) {
    if level.block(pos).kind() == Kind::Wire {
        level.notify_neighbors(pos, WIRE);
        level.tell(Audience::TwoStepsOut, pos, WIRE.into());
    }
}
