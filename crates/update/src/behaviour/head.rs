//! Mobs' heads and skulls. From 1.20.2 they follow power, which only an observer can tell.

use redwire_blocks::{Block, BlockPos, BlockState, Property, Rule, power};

use super::Behaviour;
use crate::level::Level;

pub(super) struct Head;

impl Behaviour for Head {
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if level.has(Rule::HeadsFollowPower) {
            level.switch(pos, state.with(Property::Powered, power::is_receiving(level, pos)));
        }
    }
}
