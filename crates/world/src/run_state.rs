//! What a run remembers outside its blocks and its scheduled ticks.

use redwire_blocks::{Block, BlockPos, Direction};

use crate::{Entity, EntityId, FallingBlock, FluidTick};

/// The part of a saved run that the game itself keeps in no block and no tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunState {
    /// The recent times at which torches turned off: oldest first, then by position.
    pub torch_toggles: Vec<TorchToggle>,
    /// How many entities stand at each occupied position, or have the container there open, sorted
    /// by position.
    pub occupied: Vec<(BlockPos, u32)>,
    /// The block events that wait for the next game tick, in order.
    pub block_events: Vec<BlockEvent>,
    /// The state of the random generator. Any number will do, and it moves on with each draw.
    pub seed: u64,
    /// The time of day, which stands still: 0 is dawn, 6,000 noon and 18,000 midnight. Without one,
    /// daylight detectors keep the level that they have.
    pub time_of_day: Option<u32>,
    /// How many game ticks pass before the one in which daylight detectors next look, from 0 to 19.
    pub daylight_wait: u8,
    /// The fluid ticks that are queued, in the order in which they were scheduled.
    pub fluid_ticks: Vec<FluidTick>,
    /// The blocks in free fall, in the order in which they set out. One that is not also among the
    /// `entities` becomes one.
    pub falling: Vec<FallingBlock>,
    /// How many random ticks each section of 16 × 16 × 16 gets in a game tick. The game has 3.
    pub random_tick_speed: u16,
    /// Whether fire spreads and burns out, and lava starts it.
    pub fire_spreads: bool,
    /// Whether broken blocks leave no item of their own, as with the game's rule for drops off.
    pub no_block_drops: bool,
    /// The entities, in the order of their numbers. Those with no number get the next ones.
    pub entities: Vec<Entity>,
    /// The highest number that any entity has had.
    pub last_entity: EntityId,
    /// The state of the entities' own random generator, once it has branched off from `seed`.
    pub entity_seed: Option<u64>,
}

impl RunState {
    /// Moves every position.
    pub fn translate(&mut self, offset: BlockPos) {
        self.positions_mut().for_each(|pos| *pos = *pos + offset);
        self.entities.iter_mut().for_each(|entity| entity.translate(offset));
    }

    /// Every position but those of entities, to move or turn.
    pub fn positions_mut(&mut self) -> impl Iterator<Item = &mut BlockPos> {
        (self.torch_toggles.iter_mut().map(|toggle| &mut toggle.pos))
            .chain(self.block_events.iter_mut().map(|event| &mut event.pos))
            .chain(self.occupied.iter_mut().map(|(pos, _)| pos))
            .chain(self.fluid_ticks.iter_mut().map(|tick| &mut tick.pos))
            .chain(self.falling.iter_mut().map(|block| &mut block.from))
    }
}

/// A torch's turning off, which counts towards burning out for 60 game ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TorchToggle {
    /// The torch's position.
    pub pos: BlockPos,
    /// How many game ticks ago it was.
    pub age: u32,
}

/// Something that a block has put off until the scheduled ticks of a game tick are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockEvent {
    /// Where it happens.
    pub pos: BlockPos,
    /// The type of block that must still be there.
    pub block: Block,
    /// What the block will do.
    pub kind: BlockEventKind,
}

/// What a block event asks for. A piston's carry the way that it faced when it asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockEventKind {
    /// A piston extends.
    Extend(Direction),
    /// A piston retracts.
    Retract(Direction),
    /// A piston retracts before its push has ended, and pulls nothing.
    LetGo(Direction),
    /// A note block or a bell sounds.
    Sound,
}

impl BlockEventKind {
    /// The number that stands for it in files.
    pub fn id(self) -> u8 {
        match self {
            Self::Extend(facing) => facing as u8,
            Self::Retract(facing) => 8 + facing as u8,
            Self::LetGo(facing) => 16 + facing as u8,
            Self::Sound => 24,
        }
    }

    /// The kind that a number stands for.
    pub fn from_id(id: u8) -> Option<Self> {
        let facing = *Direction::QUERY_ORDER.get(usize::from(id % 8))?;
        [Self::Extend(facing), Self::Retract(facing), Self::LetGo(facing), Self::Sound]
            .into_iter()
            .find(|kind| kind.id() == id)
    }
}
