//! The redstone lamp: on at once, off after a delay.

use redwire_blocks::{Block, BlockPos, BlockState, Property, power};
use redwire_tick::{GameTicks, TickPriority};

use super::Behaviour;
use crate::level::Level;

const OFF_DELAY: GameTicks = GameTicks(4);

pub(super) struct Lamp;

impl Behaviour for Lamp {
    /// Unlike a gate, a lamp does not ask whether its tick is about to run.
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        match (state.level().is_on(), power::is_receiving(level, pos)) {
            (true, false) => level.schedule(pos, state.block(), OFF_DELAY, TickPriority::Normal),
            (false, true) => {
                level.switch(pos, state.with(Property::Lit, true));
            }
            _ => {}
        }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if state.level().is_on() && !power::is_receiving(level, pos) {
            level.switch(pos, state.with(Property::Lit, false));
        }
    }
}
