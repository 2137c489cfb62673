//! The copper bulb: each time that power comes it turns on or off, with no delay.

use redwire_blocks::{Block, BlockPos, BlockState, Property, power};

use super::Behaviour;
use crate::level::Level;

pub(super) struct CopperBulb;

impl Behaviour for CopperBulb {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != state.block() {
            follow_power(level, pos, state);
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        follow_power(level, pos, state);
    }
}

fn follow_power(level: &mut Level, pos: BlockPos, bulb: BlockState) {
    let powered = power::is_receiving(level, pos);
    if powered != bulb.is(Property::Powered) {
        let lit = bulb.is(Property::Lit) ^ powered;
        level.switch(pos, bulb.with(Property::Lit, lit).with(Property::Powered, powered));
    }
}
