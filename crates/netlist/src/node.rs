//! The blocks that give power or respond to it, and what each makes of its inputs.

use redwire_blocks::gate::{self, Mode};
use redwire_blocks::{
    BlockPos, BlockState, BlockView, Direction, Kind, Power, Property, power, signal,
};
use redwire_tick::GameTicks;
use redwire_update::cooperation::press_time;
use redwire_world::World;

use crate::Opaque;

/// A block that gives power or responds to something, as it was when the netlist was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Its position in the world.
    pub pos: BlockPos,
    /// Its stored state.
    pub state: BlockState,
    /// What it does.
    pub kind: NodeKind,
    /// Its stored output. A lamp or bulb has 15 while it is lit.
    pub level: Power,
    /// What a comparator reads besides power.
    pub reading: Reading,
}

/// What a node does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// Gives 15 if its front has power. Power at its side locks it.
    Repeater,
    /// Compares or subtracts two strengths.
    Comparator(Mode),
    /// Gives 15 unless its front has power.
    Torch,
    /// Is lit while its front has power. It drives nothing.
    Lamp,
    /// Gives a pulse when the block that it [watches](Node::watches) changes. It has no drivers.
    Observer,
    /// A copper bulb, which turns on or off each time that power comes. It drives only the
    /// comparators that read it.
    Bulb,
    /// A lever.
    Lever,
    /// A button.
    Button,
    /// A redstone block.
    Constant,
    /// A block whose behaviour a netlist does not describe.
    Opaque(Opaque),
}

/// What a comparator reads from a container, an item frame or the like. A bulb is a driver instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Power alone counts.
    Nothing,
    /// This is its main input, and its front has no drivers.
    Direct(Power),
    /// This is its main input unless its front has a strength of 15.
    ThroughBlock(Power),
}

impl Reading {
    /// A comparator's main input, given the strength at its front.
    #[inline]
    pub fn main_input(self, front: Power) -> Power {
        match self {
            Self::Direct(reading) => reading,
            Self::ThroughBlock(reading) if front < Power::FULL => reading,
            _ => front,
        }
    }

    #[inline]
    fn of(world: &World, pos: BlockPos, facing: Direction) -> Self {
        let behind = pos.offset_by(facing, 2);
        match signal::reading_from(world, pos.offset(facing), facing) {
            Some(_) if bulb_read_by(world, pos, facing).is_some() => Self::Nothing,
            None if bulb_read_by(world, pos, facing).is_some() => {
                Self::ThroughBlock(world.item_frame_signal(behind, facing).unwrap_or_default())
            }
            Some(direct) => Self::Direct(direct),
            None => gate::reading_through_block(world, pos, facing)
                .map_or(Self::Nothing, Self::ThroughBlock),
        }
    }
}

impl Node {
    /// The node for a block other than wire, unless it gives nothing and responds to nothing.
    #[doc(hidden)]
    #[inline]
    pub fn at(world: &World, pos: BlockPos, state: BlockState) -> Option<Self> {
        let kind = match state.kind() {
            Kind::Air | Kind::Inert => return None,
            Kind::Repeater => NodeKind::Repeater,
            Kind::Comparator => NodeKind::Comparator(Mode::of(state)),
            Kind::Torch => NodeKind::Torch,
            Kind::Lamp => NodeKind::Lamp,
            Kind::Observer => NodeKind::Observer,
            Kind::CopperBulb => NodeKind::Bulb,
            Kind::Lever => NodeKind::Lever,
            Kind::Button => NodeKind::Button,
            Kind::RedstoneBlock => NodeKind::Constant,
            _ => NodeKind::Opaque(Opaque::of(world, pos, state)?),
        };
        let reading = match (kind, state.facing()) {
            (NodeKind::Comparator(_), Some(facing)) => Reading::of(world, pos, facing),
            _ => Reading::Nothing,
        };
        Some(Self { pos, state, kind, level: stored_level(world, pos, state), reading })
    }

    /// The level that it comes to rest at, given the strongest signal at each input.
    ///
    /// It is `None` if they do not decide: for a locked repeater, a bulb, a lever, a button and an
    /// opaque node. A torch is taken not to be burnt out.
    pub fn at_rest(&self, front: Power, side: Power) -> Option<Power> {
        match self.kind {
            NodeKind::Repeater if side.is_on() => None,
            NodeKind::Repeater | NodeKind::Lamp => Some(Power::full_if(front.is_on())),
            NodeKind::Comparator(mode) => Some(mode.output(self.reading.main_input(front), side)),
            NodeKind::Torch => Some(Power::full_if(!front.is_on())),
            NodeKind::Observer => Some(Power::OFF),
            NodeKind::Constant => Some(Power::FULL),
            NodeKind::Bulb | NodeKind::Lever | NodeKind::Button | NodeKind::Opaque(_) => None,
        }
    }

    /// How long after its cause a change of level comes.
    ///
    /// A lamp takes this long to go out, and lights at once. A button stays down this long, and so
    /// does an observer's pulse. An opaque node has no known delay.
    pub fn delay(&self) -> Option<GameTicks> {
        Some(match self.kind {
            NodeKind::Repeater => {
                GameTicks::from_redstone_ticks(self.state.number(Property::Delay)?.into())
            }
            NodeKind::Comparator(_) | NodeKind::Torch | NodeKind::Observer => GameTicks(2),
            NodeKind::Lamp => GameTicks(4),
            NodeKind::Button => press_time(self.state.block()),
            NodeKind::Bulb | NodeKind::Lever | NodeKind::Constant => GameTicks(0),
            NodeKind::Opaque(_) => return None,
        })
    }

    /// The position that an observer faces, or that a comparator's reading comes from.
    pub fn watches(&self) -> Option<BlockPos> {
        let distance = match (self.kind, self.reading) {
            (NodeKind::Observer, _) | (_, Reading::Direct(_)) => 1,
            (_, Reading::ThroughBlock(_)) => 2,
            _ => return None,
        };
        Some(self.pos.offset_by(self.state.facing()?, distance))
    }
}

/// The level of the node at `pos`, as the world has it.
#[inline]
pub fn stored_level(world: &World, pos: BlockPos, state: BlockState) -> Power {
    match state.kind() {
        Kind::CopperBulb => Power::full_if(state.is(Property::Lit)),
        _ => power::output(world, pos, state),
    }
}

/// The position that a comparator reads, directly or through a block.
pub fn read_by(world: &World, pos: BlockPos, facing: Direction) -> BlockPos {
    let front = world.get(pos.offset(facing));
    let reads_through = front.conducts() && !signal::has_reading(front);
    pos.offset_by(facing, if reads_through { 2 } else { 1 })
}

/// The same, if a bulb is there.
pub(crate) fn bulb_read_by(world: &World, pos: BlockPos, facing: Direction) -> Option<BlockPos> {
    Some(read_by(world, pos, facing)).filter(|&read| world.get(read).kind() == Kind::CopperBulb)
}
