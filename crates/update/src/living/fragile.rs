//! Chorus, dripleaves, dripstone, sulfur spikes and nether portals. What holds them is not modelled, so
//! they stay, with a warning when a way opens above or below one.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Property, Value};

use crate::WarningKind;
use crate::behaviour::Behaviour;
use crate::level::Level;

pub(crate) struct Fragile;

impl Behaviour for Fragile {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let hangs = state.get(Property::VerticalDirection) == Some(Value::Down);
        let holds = match side {
            Direction::Up => hangs || state.block() == Block::NETHER_PORTAL,
            Direction::Down => !hangs,
            _ => false,
        };
        if holds && matches!(neighbor.kind(), Kind::Air | Kind::Liquid | Kind::MovingPiston) {
            level.warn(pos, state.block(), WarningKind::WouldFall);
        }
        state
    }
}
