//! Why a simulation cannot start or go on.

use redwire_blocks::{Block, BlockPos};
use redwire_tick::{GameTime, UnloadedChunk};
use redwire_world::EntityId;

use crate::Unsupported;

/// Why a simulation cannot start or go on. Positions are absolute.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// The world holds, or an action asks for, blocks whose behaviour is not modelled.
    #[error("not modelled: {}", list(.0))]
    Unsupported(Vec<Unsupported>),
    #[error(
        "{pos} is outside the world, which has y from -64 to 319 and x and z within 30,000,000 of 0"
    )]
    OutsideWorld { pos: BlockPos },
    /// An action needs another block than the one that is there.
    #[error("the block at {pos} is {found}, not {wanted}")]
    WrongBlock { pos: BlockPos, found: Block, wanted: &'static str },
    #[error("a player cannot place {block} at {pos}: {reason}")]
    CannotPlace { pos: BlockPos, block: Block, reason: &'static str },
    #[error("slot {slot} of the {block} at {pos} {problem}")]
    BadSlot { pos: BlockPos, block: Block, slot: u8, problem: &'static str },
    /// The run has stopped for good, in the middle of a game tick.
    #[error("updates nest more than {limit} deep at {pos} in tick {time}")]
    TooDeep { pos: BlockPos, time: GameTime, limit: u32 },
    /// The run has stopped for good, in the middle of a game tick.
    #[error("tick {time} does not end: it has run {limit} block events, and {pos} has another")]
    EndlessTick { pos: BlockPos, time: GameTime, limit: u32 },
    /// The run has stopped for good, in the middle of a game tick.
    #[error(transparent)]
    Unloaded(#[from] UnloadedChunk),
    /// The clock would pass tick 2^63 - 1, or something would happen in the 65,536 ticks up to it.
    /// The run has stopped between two game ticks, and can be saved and taken up again.
    #[error(
        "the clock has run out: it ends at tick 2^63 - 1, and nothing can happen in its last 65,536 ticks"
    )]
    OutOfTime,
    /// The run has stopped for good, between two game ticks, and can be saved as it is.
    #[error("after tick {time} there are more than {limit} entities")]
    #[non_exhaustive]
    TooManyEntities { time: GameTime, limit: u32 },
    #[error("there is no entity number {0}")]
    NoSuchEntity(EntityId),
    #[error("the {name} entity {problem}")]
    #[non_exhaustive]
    BadEntity { name: String, problem: &'static str },
    #[error("nothing at {pos} has room for the item")]
    NoRoom { pos: BlockPos },
    #[error("nothing at {pos} has an item that a hopper could take")]
    NothingToTake { pos: BlockPos },
}

impl SimError {
    /// Whether a limit stopped the run, as against something being wrong with the input.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManyEntities { .. }
                | Self::TooDeep { .. }
                | Self::EndlessTick { .. }
                | Self::Unloaded(_)
        )
    }
}

fn list(blocks: &[Unsupported]) -> String {
    blocks.iter().map(Unsupported::to_string).collect::<Vec<_>>().join("; ")
}
