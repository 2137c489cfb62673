//! Stored states that do not fit their surroundings, as pasting and editing leave them.

use std::fmt;

use redwire_blocks::{BlockPos, BlockView, Kind, Power, Property, support, wire};
use redwire_world::World;

use crate::{Element, Input, Netlist, NodeId, NodeKind, Opaque, Reading, WireId};

/// A place where the world does not hold what the netlist would have it hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The node or wire.
    pub element: Element,
    /// Its position.
    pub pos: BlockPos,
    /// What is amiss.
    pub kind: FlawKind,
}

/// What is amiss. It displays as a clause about the block: "has nothing to hold it".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlawKind {
    /// It breaks at an update, and the connections around it change.
    Unsupported,
    /// Wire has another level than its drivers give it. Its readers see that until an update comes.
    WireLevel {
        /// The level that it has.
        stored: Power,
        /// The level that it should have.
        due: Power,
    },
    /// Wire has the wrong shape. Power goes by the right one, so only an observer can tell.
    WireShape,
    /// A repeater shows the wrong `locked`. Locking ignores that, so only an observer can tell.
    ShownLock,
    /// A node is not at rest with its drivers' stored levels. Unless it has a tick pending, it stays
    /// as it is until an update comes.
    OutOfStep,
    /// A comparator reads or gives more than 15, from an overfilled container. Wire passes on only
    /// 15, which a [`Connection`](crate::Connection) does not show.
    Overfull,
}

impl fmt::Display for FlawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported => f.write_str("has nothing to hold it"),
            Self::WireLevel { stored, due } => {
                write!(f, "is stored with strength {stored}, but its drivers give it {due}")
            }
            Self::WireShape => f.write_str("is stored with a shape that does not fit"),
            Self::ShownLock => f.write_str("is stored with a `locked` that does not fit"),
            Self::OutOfStep => f.write_str("is out of step with its inputs"),
            Self::Overfull => f.write_str("carries a strength above 15"),
        }
    }
}

impl Netlist {
    /// Every stored state that does not fit: the wires' first, then the nodes'.
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    pub(crate) fn find_flaws(&self, world: &World) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let mut note = |element, kinds: &[(bool, FlawKind)]| {
            let found = kinds.iter().filter(|(holds, _)| *holds);
            flaws.extend(found.map(|&(_, kind)| Flaw { element, pos: self.pos(element), kind }));
        };
        self.wires().for_each(|wire| note(Element::Wire(wire), &self.check_wire(world, wire)));
        self.nodes().for_each(|node| note(Element::Node(node), &self.check_node(world, node)));
        flaws
    }

    fn check_wire(&self, world: &World, id: WireId) -> [(bool, FlawKind); 3] {
        let crate::Wire { pos, state, .. } = self.wire(id);
        let (stored, due) = (state.level(), self.wire_strength(id, |node| self[node].level));
        [
            (!support::is_supported(world, pos, state), FlawKind::Unsupported),
            (stored != due, FlawKind::WireLevel { stored, due }),
            (wire::fresh_shape(world, pos, state) != state, FlawKind::WireShape),
        ]
    }

    fn check_node(&self, world: &World, id: NodeId) -> [(bool, FlawKind); 4] {
        let node = &self[id];
        let [front, side, above] = [Input::Front, Input::Side, Input::Above]
            .map(|input| self.strength(id, input, |node| self[node].level));
        let shows = |property| node.state.is(property) == (front.is_on() || above.is_on());
        let shows_its_state = match node.state.kind() {
            Kind::Comparator => {
                world.comparator_output(node.pos).is_on() == node.state.level().is_on()
            }
            Kind::CopperBulb | Kind::Door | Kind::Trapdoor | Kind::FenceGate | Kind::NoteBlock => {
                shows(Property::Powered)
            }
            Kind::Piston => shows(Property::Extended),
            Kind::Dispenser | Kind::Crafter => shows(Property::Triggered),
            Kind::Hopper => !shows(Property::Enabled),
            _ => true,
        };
        let is_at_rest = node.at_rest(front, side).is_none_or(|due| due == node.level);
        let read = match node.reading {
            Reading::Direct(read) | Reading::ThroughBlock(read) => read,
            Reading::Nothing => Power::OFF,
        };
        // A loose sign is scenery, and its node says so.
        let is_component = node.kind != NodeKind::Opaque(Opaque::Scenery);
        [
            (
                is_component && !support::is_supported(world, node.pos, node.state),
                FlawKind::Unsupported,
            ),
            (
                node.kind == NodeKind::Repeater && node.state.is(Property::Locked) != side.is_on(),
                FlawKind::ShownLock,
            ),
            (!is_at_rest || !shows_its_state, FlawKind::OutOfStep),
            (read.max(node.level) > Power::FULL, FlawKind::Overfull),
        ]
    }
}
