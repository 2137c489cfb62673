//! The lightning rod. There is no lightning, so one can only be loaded or placed while it is on.

use redwire_blocks::{BlockPos, BlockState, Property, Rule};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, facing};
use crate::UpdateFlags;
use crate::level::Level;

const PULSE: GameTicks = GameTicks(8);

pub(super) struct LightningRod;

impl Behaviour for LightningRod {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        let arrives_on = old.block() != state.block() && state.level().is_on();
        if !arrives_on || level.is_queued(pos, state.block()) {
            return;
        }
        if level.has(Rule::LightningRodArrivesOn) {
            level.schedule(pos, state.block(), PULSE, TickPriority::Normal);
        } else {
            let flags = UpdateFlags::NOTIFY_LISTENERS | UpdateFlags::FORCE_STATE;
            level.set_block(pos, state.with(Property::Powered, false), flags);
        }
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        _: bool,
    ) {
        if new.block() != state.block() && state.level().is_on() {
            notify_at_foot(level, pos, state);
        }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        level.set_block(pos, state.with(Property::Powered, false), UpdateFlags::NOTIFY_ALL);
        notify_at_foot(level, pos, state);
    }
}

fn notify_at_foot(level: &mut Level, pos: BlockPos, rod: BlockState) {
    level.notify_neighbors(pos.offset(facing(rod).opposite()), rod.block());
}
