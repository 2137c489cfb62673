//! The netlist's nodes, as the engine runs them.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Power, Property,
};
use redwire_blocks::{gate, power};
use redwire_netlist::tables::{moves_nothing, other_half, stored_level};
use redwire_netlist::{Node, NodeKind, Opaque, Reading};
use redwire_world::World;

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
    External,
    /// A door, trapdoor, fence gate, note block, head or hopper whose changes move no connection.
    /// The reference engine is told of it when its power comes or goes, and only then.
    Appliance,
    /// A copper bulb. Its level is what comparators read, and they are all that it reaches.
    Bulb,
}

impl Role {
    /// `None` for a node that is left to the reference engine and gives no power.
    #[inline]
    pub(super) fn of(game: Game, node: &Node) -> Option<Self> {
        use Kind::*;
        let is_indicator = node.kind == NodeKind::Opaque(Opaque::Indicator);
        Some(match node.state.kind() {
            // Only a projectile or lightning makes a source of these, and that counts as an edit.
            Target | LightningRod if !node.level.is_on() => return None,
            Repeater => Self::Repeater,
            Comparator => Self::Comparator,
            Torch => Self::Torch,
            Lamp => Self::Lamp,
            Observer => Self::Observer,
            Lever | Button => Self::Switch,
            RedstoneBlock => Self::Constant,
            CopperBulb => Self::Bulb,
            Hopper => Self::Appliance,
            Door | Trapdoor | FenceGate | NoteBlock | Head if is_indicator => Self::Appliance,
            _ if power::is_source_in(game, node.state) => Self::External,
            _ => return None,
        })
    }

    /// Whether such a block, which gives no power, can be a node.
    pub fn could_stand_for(kind: Kind) -> bool {
        use Kind::*;
        matches!(kind, Lamp | CopperBulb | Hopper | Door | Trapdoor | FenceGate | NoteBlock | Head)
    }

    pub fn is_gate_or_torch(self) -> bool {
        matches!(self, Self::Repeater | Self::Comparator | Self::Torch)
    }

    /// Whether it is rewritten the moment that its power comes or goes, in the middle of a storm.
    pub fn follows_at_once(self) -> bool {
        matches!(self, Self::Appliance | Self::Bulb)
    }

    /// Whether its output can be anything but off and full.
    pub fn is_analog(self) -> bool {
        matches!(self, Self::Comparator | Self::External)
    }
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
    pub(super) conducting_sides: u8,
    /// By port: its tally, or 0 unless it is a comparator's that several sources reach.
    pub tallies: [u32; 2],
}

impl Part {
    /// # Panics
    /// If the node has no role.
    pub(super) fn of(world: &World, node: &Node) -> Self {
        let Node { pos, state, reading, .. } = *node;
        let role = Role::of(world.game(), node).expect("only nodes with a role are traced");
        let mut part = Self {
            pos,
            state,
            role,
            feeds_a_gate: false,
            reading,
            conducting_sides: 0,
            tallies: [0; 2],
        };
        if role == Role::Bulb {
            let bit = |side| u8::from(world.get(pos.offset(side)).conducts()) << side as u8;
            part.conducting_sides = Direction::HORIZONTAL_ORDER.map(bit).into_iter().sum();
        }
        if let Some(facing) = state.facing().filter(|_| state.kind().is_gate()) {
            part.feeds_a_gate = gate::feeds_a_gate(world, pos, facing);
        }
        part
    }

    /// The positions whose power it responds to: its own, and a door's other half.
    pub fn positions(&self) -> impl Iterator<Item = BlockPos> + use<> {
        [self.pos].into_iter().chain(other_half(self.state).map(|side| self.pos.offset(side)))
    }

    /// Where the comparators would be that a bulb updates, in order.
    pub fn reader_positions(&self) -> [BlockPos; 4] {
        let distance = |side: Direction| 1 + i32::from(self.conducting_sides >> side as u8 & 1);
        Direction::HORIZONTAL_ORDER.map(|side| self.pos.offset_by(side, distance(side)))
    }

    /// The level that the world has for it.
    pub fn level_in(&self, world: &World) -> Power {
        stored_level(world, self.pos, world.get(self.pos))
    }

    /// Whether an appliance still moves nothing, and shows the power that it has.
    pub fn is_in_step(&self, world: &World, has_power: bool) -> bool {
        let state = world.get(self.pos);
        let shows_power = match state.kind() {
            Kind::Hopper => !state.is(Property::Enabled),
            _ => state.is(Property::Powered),
        };
        shows_power == has_power && moves_nothing(world, self.pos, state)
    }

    /// What its scheduled ticks are for.
    pub fn target(&self) -> (BlockPos, Block) {
        (self.pos, self.state.block())
    }

    /// A comparator's main input, given the power that reaches it.
    #[inline]
    pub fn front(&self, power: u8) -> u8 {
        self.reading.main_input(Power(power)).0
    }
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
