//! The blocks that become nodes.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Kind, Power, Property, Rule,
};
use redwire_blocks::{gate, power, signal};
use redwire_world::World;

use super::appliance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Repeater,
    Comparator,
    Torch,
    Lamp,
    Observer,
    /// A lever or a button.
    Switch,
    /// A redstone block.
    Constant,
    /// Any other source. The reference engine runs it, and the node follows its level.
    Mirror,
    /// A door, trapdoor, fence gate, note block, head or hopper whose changes move no connection.
    /// The reference engine is told of it when its power comes or goes, and only then.
    Appliance,
    /// A copper bulb. Its level is what comparators read, and they are all that it reaches.
    Bulb,
}

impl Role {
    pub fn is_gate_or_torch(self) -> bool {
        matches!(self, Self::Repeater | Self::Comparator | Self::Torch)
    }

    /// Whether it is rewritten the moment that its power comes or goes, in the middle of a storm.
    pub fn follows_at_once(self) -> bool {
        matches!(self, Self::Appliance | Self::Bulb)
    }

    /// Whether its output can be anything but off and full.
    pub fn is_analog(self) -> bool {
        matches!(self, Self::Comparator | Self::Mirror)
    }
}

/// What a comparator reads besides power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Nothing,
    Direct(u8),
    ThroughBlock(u8),
}

/// What never changes about a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub pos: BlockPos,
    /// Its state when it was compiled.
    pub state: BlockState,
    pub role: Role,
    pub feeds_a_gate: bool,
    pub reading: Reading,
    /// A bulb's sides with a conducting block, past which it updates comparators, as bits.
    conducting_sides: u8,
    /// By port: its tally, or 0 unless it is a comparator's that several sources reach.
    pub tallies: [u32; 2],
}

impl Part {
    pub(super) fn at(world: &World, pos: BlockPos, state: BlockState) -> Option<Self> {
        let role = match state.kind() {
            Kind::Air | Kind::Inert => return None,
            // Only a projectile or lightning makes a source of these, and that counts as an edit.
            Kind::Target | Kind::LightningRod if !state.level().is_on() => return None,
            Kind::Repeater => Role::Repeater,
            Kind::Comparator => Role::Comparator,
            Kind::Torch => Role::Torch,
            Kind::Lamp => Role::Lamp,
            Kind::Observer => Role::Observer,
            Kind::Lever | Kind::Button => Role::Switch,
            Kind::RedstoneBlock => Role::Constant,
            Kind::CopperBulb => Role::Bulb,
            Kind::Head if world.game().has(Rule::HeadsFollowPower) => Role::Appliance,
            Kind::Door | Kind::Trapdoor | Kind::FenceGate | Kind::NoteBlock | Kind::Hopper
                if appliance::moves_nothing(world, pos, state) =>
            {
                Role::Appliance
            }
            _ if power::is_source_in(world.game(), state) => Role::Mirror,
            _ => return None,
        };
        let mut part = Self {
            pos,
            state,
            role,
            feeds_a_gate: false,
            reading: Reading::Nothing,
            conducting_sides: 0,
            tallies: [0; 2],
        };
        if role == Role::Bulb {
            let bit = |side| u8::from(world.get(pos.offset(side)).conducts()) << side as u8;
            part.conducting_sides = Direction::HORIZONTAL_ORDER.map(bit).into_iter().sum();
        }
        if let Some(facing) = state.facing().filter(|_| state.kind().is_gate()) {
            part.feeds_a_gate = gate::feeds_a_gate(world, pos, facing);
            if role == Role::Comparator {
                part.reading = reading(world, pos, facing);
            }
        }
        Some(part)
    }

    /// The positions whose power it responds to: its own, and a door's other half.
    pub fn positions(&self) -> impl Iterator<Item = BlockPos> + use<> {
        [self.pos]
            .into_iter()
            .chain(appliance::other_half(self.state).map(|side| self.pos.offset(side)))
    }

    /// Where the comparators would be that a bulb updates, in order.
    pub fn reader_positions(&self) -> [BlockPos; 4] {
        let distance = |side: Direction| 1 + i32::from(self.conducting_sides >> side as u8 & 1);
        Direction::HORIZONTAL_ORDER.map(|side| self.pos.offset_by(side, distance(side)))
    }

    /// The level that the world has for it.
    pub fn level_in(&self, world: &World) -> Power {
        match world.get(self.pos) {
            bulb if self.role == Role::Bulb => Power::full_if(bulb.is(Property::Lit)),
            state => power::output(world, self.pos, state),
        }
    }

    /// What its scheduled ticks are for.
    pub fn target(&self) -> (BlockPos, Block) {
        (self.pos, self.state.block())
    }

    /// A comparator's main input, given the power that reaches it.
    #[inline]
    pub fn front(&self, power: u8) -> u8 {
        match self.reading {
            Reading::Direct(reading) => reading,
            Reading::ThroughBlock(reading) if Power(power) < Power::FULL => reading,
            _ => power,
        }
    }
}

fn reading(world: &World, pos: BlockPos, facing: Direction) -> Reading {
    let behind = pos.offset_by(facing, 2);
    match signal::reading_from(world, pos.offset(facing), facing) {
        // A bulb's reading changes, so it is a source like any other.
        Some(_) if bulb_read_by(world, pos, facing).is_some() => Reading::Nothing,
        None if bulb_read_by(world, pos, facing).is_some() => {
            Reading::ThroughBlock(world.item_frame_signal(behind, facing).unwrap_or_default().0)
        }
        Some(direct) => Reading::Direct(direct.0),
        None => gate::reading_through_block(world, pos, facing)
            .map_or(Reading::Nothing, |behind| Reading::ThroughBlock(behind.0)),
    }
}

/// The position that a comparator reads, directly or through a block.
pub(crate) fn read_by(world: &World, pos: BlockPos, facing: Direction) -> BlockPos {
    let front = world.get(pos.offset(facing));
    let reads_through = front.conducts() && !signal::has_reading(front);
    pos.offset_by(facing, if reads_through { 2 } else { 1 })
}

/// The same, if a bulb is there.
pub(super) fn bulb_read_by(world: &World, pos: BlockPos, facing: Direction) -> Option<BlockPos> {
    Some(read_by(world, pos, facing)).filter(|&read| world.get(read).kind() == Kind::CopperBulb)
}

/// A state without the properties that power changes. While a write keeps this, the graph holds.
pub(crate) fn signature(state: BlockState) -> BlockState {
    use Property::{Enabled, Lit, Locked, Open, Powered};
    state.properties().fold(state, |state, (property, _)| match property {
        Powered | Lit | Locked | Open | Enabled => state.with(property, false),
        Property::Power => state.with_number(property, 0),
        _ => state,
    })
}
