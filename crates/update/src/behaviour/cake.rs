//! Cake, with or without a candle. A click eats a slice.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Property};

use super::{Behaviour, break_if_unsupported};
use crate::UpdateFlags;
use crate::level::Level;

const SLICES: u8 = 7;

pub(super) struct Cake;

impl Behaviour for Cake {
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

    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        let bites = state.number(Property::Bites).unwrap_or(0) + 1;
        let rest = match bites {
            SLICES => BlockState::AIR,
            _ => Block::CAKE.default_state().with_number(Property::Bites, bites),
        };
        level.set_block(pos, rest, UpdateFlags::NOTIFY_ALL);
        // The first bite sets the candle free.
        if state.block() != Block::CAKE {
            level.drop_block(pos, state);
        }
        true
    }
}
