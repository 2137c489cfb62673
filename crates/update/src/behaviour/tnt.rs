//! TNT. Power turns it into an entity, which `entities::tnt` has.

use redwire_blocks::{Block, BlockPos, BlockState, power};

use super::Behaviour;
use crate::level::Level;

pub(super) struct Tnt;

impl Behaviour for Tnt {
    fn on_added(&self, level: &mut Level, pos: BlockPos, _: BlockState, old: BlockState, _: bool) {
        if old.block() != Block::TNT {
            prime_if_powered(level, pos);
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, _: BlockState, _: Block) {
        prime_if_powered(level, pos);
    }
}

fn prime_if_powered(level: &mut Level, pos: BlockPos) {
    if power::is_receiving(level, pos) {
        level.prime_tnt(pos);
        level.remove_block(pos);
    }
}
