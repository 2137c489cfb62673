//! Leaves, which count the steps to the nearest log.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Material, Property};
use redwire_tick::{GameTicks, TickPriority};

use super::Behaviour;
use crate::UpdateFlags;
use crate::level::Level;

/// The distance of leaves that no log reaches.
const FAR: u8 = 7;

pub(super) struct Leaves;

impl Behaviour for Leaves {
    /// They schedule a tick for anything but a log that they already know of.
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if distance(neighbor) != 0 || distance(state) != 1 {
            level.schedule(pos, state.block(), GameTicks(1), TickPriority::Normal);
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        level.set_block(pos, counted(level, pos, state), UpdateFlags::NOTIFY_ALL);
    }
}

/// The leaves with the distance that their neighbours give them.
pub(crate) fn counted(level: &Level, pos: BlockPos, leaves: BlockState) -> BlockState {
    let steps = level.neighbors(pos).into_iter().map(|next| distance(next) + 1);
    leaves.with_number(Property::Distance, steps.fold(FAR, u8::min))
}

fn distance(state: BlockState) -> u8 {
    let is_wood = matches!(state.block().material(), Material::Wood | Material::NetherWood);
    match state.kind() {
        Kind::Leaves => state.number(Property::Distance).unwrap_or(FAR),
        _ if matches!(state.block(), Block::BAMBOO_BLOCK | Block::STRIPPED_BAMBOO_BLOCK) => FAR,
        // Logs, wood, stems and hyphae are the other wooden blocks that lie along an axis.
        _ if is_wood && state.get(Property::Axis).is_some() => 0,
        _ => FAR,
    }
}
