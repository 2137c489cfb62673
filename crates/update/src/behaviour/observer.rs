//! The observer. It sees shape updates from the block that it faces, and no neighbour updates.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Property};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, facing};
use crate::UpdateFlags;
use crate::level::Level;
use crate::sequence::Audience;

const DELAY: GameTicks = GameTicks(2);

pub(super) struct Observer;

impl Behaviour for Observer {
    /// One that arrives lit has left its tick behind, and goes out at once.
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        let arrives_lit = old.block() != Block::OBSERVER && state.level().is_on();
        if arrives_lit && !level.is_queued(pos, Block::OBSERVER) {
            let flags = UpdateFlags::NOTIFY_LISTENERS | UpdateFlags::FORCE_STATE;
            level.set_block(pos, state.with(Property::Powered, false), flags);
            level.tell(Audience::Output, pos, state);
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
        let leaves_lit = new.block() != Block::OBSERVER && state.level().is_on();
        if leaves_lit && level.is_queued(pos, Block::OBSERVER) {
            level.tell(Audience::Output, pos, state);
        }
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        if side == facing(state) && !state.level().is_on() {
            level.schedule(pos, Block::OBSERVER, DELAY, TickPriority::Normal);
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let turns_on = !state.level().is_on();
        level.switch(pos, state.with(Property::Powered, turns_on));
        if turns_on {
            level.schedule(pos, Block::OBSERVER, DELAY, TickPriority::Normal);
        }
        level.tell_of_switch(pos, state);
    }
}
