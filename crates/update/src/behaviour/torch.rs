//! The redstone torch, on a floor or a wall.

use redwire_blocks::power::torch_should_turn_off;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, break_if_unsupported};
use crate::level::Level;
use crate::sequence::Sequence;
use crate::{WarningKind, burnout};

const SEQUENCE: Sequence = Sequence::of(Kind::Torch);
const DELAY: GameTicks = GameTicks(2);

pub(super) struct Torch;

impl Behaviour for Torch {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        level.tell(SEQUENCE.on_added, pos, state);
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        moved: bool,
    ) {
        if !moved {
            level.tell(SEQUENCE.on_replaced, pos, state);
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if state.level().is_on() == torch_should_turn_off(level, pos, state)
            && !level.is_about_to_run(pos, state.block())
        {
            level.schedule(pos, state.block(), DELAY, TickPriority::Normal);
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
        break_if_unsupported(level, pos, state, side)
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        let lit = state.level().is_on();
        let should_be_off = torch_should_turn_off(level, pos, state);
        if lit && should_be_off {
            level.switch(pos, state.with(Property::Lit, false));
            if level.is_burnt_out(pos, true) {
                level.warn(pos, state.block(), WarningKind::BurntOut);
                // If the write has already queued a tick, the restart is lost as a duplicate. If
                // it has broken the torch, the restart goes to what is there instead.
                level.schedule(
                    pos,
                    level.block(pos).block(),
                    burnout::RESTART,
                    TickPriority::Normal,
                );
            }
        } else if !lit && !should_be_off && !level.is_burnt_out(pos, false) {
            level.switch(pos, state.with(Property::Lit, true));
        }
    }
}
