//! What updates can make a block do, as long as only power levels change around it, and no type of
//! block. The compiled engine leaves out the updates that can do nothing.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Kind, Rule};

use crate::behaviour::{self, piston::head};
use crate::hearing::Hearing;
use crate::living;

/// The most that a neighbour update can make a block do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// It takes no notice.
    Nothing,
    /// It queues a block event. It goes by which blocks within [`Self::READING_RANGE`] are on.
    BlockEvent,
    /// Anything if its state does not match the power that it gets, and otherwise nothing. More
    /// power nearby never makes it less powered.
    IfOutOfStep,
    /// There is no telling.
    Anything,
}

impl Response {
    /// A head passes its update to the piston, which reads through a block beside the space above it.
    pub const READING_RANGE: i32 = 4;

    /// That of a block.
    pub fn of(state: BlockState) -> Self {
        match state.kind() {
            _ if !Hearing::new(true).neighbor_updates(state) => Self::Nothing,
            Kind::Piston | Kind::PistonHead => Self::BlockEvent,
            Kind::Dispenser | Kind::Rail => Self::IfOutOfStep,
            _ => Self::Anything,
        }
    }
}

/// Whether no shape update can make the block do anything, whatever neighbour updates can.
pub fn ignores_shape_updates(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    !Hearing::new(true).shape_updates(state)
        || (state.kind() == Kind::PistonHead && head::is_held(view, pos, state))
}

/// Whether the block ignores every neighbour update and every shape update.
///
/// Leaves never do: any shape update makes them schedule a tick. Nor does a source whose level
/// an action can change, such as a trapped chest, or a moving block, which is about to land.
pub fn ignores_updates(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    use Kind::*;
    // Power alone changes the outline of these, and so what can join them or hang from them.
    let can_swing = |state: &BlockState| {
        matches!(state.kind(), Door | Trapdoor | FenceGate | Piston | MovingPiston)
    };
    match state.kind() {
        _ if behaviour::of(state).is_none() => true,
        kind if kind.is_living() || kind == BigDripleaf => {
            living::ignores_updates(view, pos, state)
        }
        _ if state.is_submerged() && !living::ignores_updates(view, pos, state) => false,
        MovingPiston | Target | Lectern => false,
        kind if Hearing::is_deaf(kind) => true,
        Head => !view.game().has(Rule::HeadsFollowPower),
        Chest if state.block() == Block::TRAPPED_CHEST => false,
        Chest | Stairs | Bed | SnowyGround | MushroomBlock | Campfire => {
            behaviour::fits(view, pos, state)
        }
        Fence | Pane | Wall | Fixture | Cake => {
            behaviour::fits(view, pos, state) && !view.neighbors(pos).iter().any(can_swing)
        }
        _ => false,
    }
}
