//! Command blocks and structure blocks, which do nothing here but warn of it.

use redwire_blocks::{Block, BlockPos, BlockState, power};

use super::Behaviour;
use crate::WarningKind;
use crate::level::Level;

pub(super) struct CommandBlock;

impl Behaviour for CommandBlock {
    /// The game notices the power at once from 1.21, and before that at the next update.
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        self.neighbor_update(level, pos, state, state.block());
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        if power::is_receiving(level, pos) {
            level.warn(pos, state.block(), WarningKind::Powered);
        }
    }
}
