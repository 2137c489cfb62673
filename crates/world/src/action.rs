//! What a player or a command does to a world. Engines carry these out; files store them.

use redwire_blocks::{BlockPos, BlockState, Direction, Power};

use crate::{Entity, EntityId, ItemStack};

/// Something done to the world between two game ticks.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A right click.
    Click { pos: BlockPos },
    /// `/setblock`, which first fits the state to its surroundings.
    SetBlock { pos: BlockPos, state: BlockState },
    /// A player puts a block down, or empties a bucket. The state says how it is turned and set,
    /// and its surroundings decide the rest. An `aim` turns slabs and stairs as a hand would.
    Place { pos: BlockPos, state: BlockState, aim: Option<Aim> },
    /// A player breaks a block.
    Break { pos: BlockPos },
    /// A plain write with the game's update flags.
    Write { pos: BlockPos, state: BlockState, flags: u8 },
    /// Replaces a container's contents.
    Fill { pos: BlockPos, items: Vec<ItemStack> },
    /// Sets how many entities are on a pressure plate, detector rail or tripwire from now on.
    Occupy { pos: BlockPos, entities: u32 },
    /// A projectile hits a target. An arrow or trident holds it for 20 game ticks, others for 8.
    Hit { pos: BlockPos, power: Power, arrow: bool },
    /// Sets how many players have a chest, trapped chest or barrel open from now on.
    Open { pos: BlockPos, players: u32 },
    /// Turns the book on a lectern to a page, counted from 0.
    TurnPage { pos: BlockPos, page: u32 },
    /// Sets the time of day, which then stands still: 0 is dawn, 6,000 noon and 18,000 midnight.
    SetTimeOfDay { time: u32 },
    /// Adds an entity, which gets the next number.
    Spawn { entity: Box<Entity> },
    /// Takes an entity away, with whatever it holds.
    RemoveEntity { id: EntityId },
    /// Puts one item of the stack into the container or cart there, through one of its faces, as a
    /// hopper would in the last turn of the game tick. An empty hopper gets its cooldown.
    Insert { pos: BlockPos, stack: ItemStack, face: Direction },
    /// Takes one item out of the container or cart there, as a hopper underneath would.
    Extract { pos: BlockPos },
    /// Replaces the contents of a cart or a chest boat.
    Load { id: EntityId, items: Vec<ItemStack> },
}

/// How a player stands and points to place a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// The way that the player looks, which is the way that stairs rise.
    pub looking: Direction,
    /// Whether the click is on a ceiling or on the upper half of a wall.
    pub is_high: bool,
}

impl Action {
    /// Where it is done, unless it is done to the whole world or to an entity.
    pub fn pos(&self) -> Option<BlockPos> {
        self.clone().pos_mut().copied()
    }

    /// The same, to move it.
    pub fn pos_mut(&mut self) -> Option<&mut BlockPos> {
        match self {
            Self::Click { pos }
            | Self::SetBlock { pos, .. }
            | Self::Place { pos, .. }
            | Self::Break { pos }
            | Self::Write { pos, .. }
            | Self::Fill { pos, .. }
            | Self::Occupy { pos, .. }
            | Self::Hit { pos, .. }
            | Self::Open { pos, .. }
            | Self::Insert { pos, .. }
            | Self::Extract { pos }
            | Self::TurnPage { pos, .. } => Some(pos),
            Self::SetTimeOfDay { .. }
            | Self::Spawn { .. }
            | Self::RemoveEntity { .. }
            | Self::Load { .. } => None,
        }
    }
}
