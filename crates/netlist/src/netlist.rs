//! The netlist, and the questions that its tables answer at once.

use std::ops::Index;

use ahash::AHashSet;
use redwire_blocks::{BlockPos, BlockState, BlockView, Game, Kind, Power, power};
use redwire_world::World;

use crate::dependencies::Dependencies;
use crate::nets::Nets;
use crate::tables::{Cell, MAX_ENDS, Path, Port, Rows, Tables};
use crate::{Element, Flaw, NetId, Node, NodeId, NodeKind, Opaque, Reading, WireId};

/// A build as nodes, nets, losses and delays. Index it by a [`NodeId`].
///
/// A method panics, or answers nonsense, if it is given an id from another netlist.
#[derive(Clone, Debug)]
pub struct Netlist {
    pub(crate) game: Game,
    pub(crate) tables: Tables,
    pub(crate) nets: Nets,
    pub(crate) dependencies: Dependencies,
    pub(crate) flaws: Vec<Flaw>,
    wire_states: Vec<BlockState>,
    /// By wire: the inputs that read it.
    readers: Rows<Path>,
}

/// The world has more nodes or wires than a netlist can number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the build has more than {MAX_ENDS} wires or components, too many for a netlist")]
#[non_exhaustive]
pub struct TooLarge;

/// One block of wire, as it was when the netlist was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wire {
    /// Its position in the world.
    pub pos: BlockPos,
    /// Its stored shape and level.
    pub state: BlockState,
    /// The net that it is part of.
    pub net: NetId,
}

/// One of a node's inputs. Each takes the strongest signal that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    /// The main input: the back of a gate, the block that holds a torch, any side of a lamp.
    Front,
    /// Both sides of a comparator, or of a repeater, which they lock.
    Side,
    /// The space above a piston, dispenser or dropper. This *quasi-connected* power counts, but an
    /// [update](Netlist::updates) may not come with it.
    Above,
}

/// The shortest way from one node's output to another's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Connection {
    /// The driver.
    pub from: NodeId,
    /// The node that it drives.
    pub to: NodeId,
    /// Which input of that node.
    pub input: Input,
    /// The strength lost on the way, from 0 to 14.
    pub loss: u8,
}

impl Netlist {
    /// Traces a world, by the rules of its version of the game.
    pub fn of(world: &World) -> Result<Self, TooLarge> {
        Self::with_sensors(world, &[])
    }

    /// The same, but a target or lightning rod at one of these positions is a
    /// [sensor](Opaque::Sensor) even if it is off.
    pub fn with_sensors(world: &World, sensors: &[BlockPos]) -> Result<Self, TooLarge> {
        let sensors: AHashSet<_> = sensors.iter().collect();
        let tables = Tables::of(world, MAX_ENDS, |pos, state| {
            Node::at(world, pos, state).or_else(|| {
                let (kind, level) = (NodeKind::Opaque(Opaque::Sensor), Power::OFF);
                (power::is_source(state) && sensors.contains(&pos)).then_some(Node {
                    pos,
                    state,
                    kind,
                    level,
                    reading: Reading::Nothing,
                })
            })
        })?;
        let mut netlist = Self {
            game: world.game(),
            nets: Nets::of(&tables),
            dependencies: Dependencies::of(&tables, world),
            flaws: Vec::new(),
            wire_states: tables.wires.iter().map(|&pos| world.get(pos)).collect(),
            readers: tables.wire_taps.transposed(tables.wires.len(), Path::reversed),
            tables,
        };
        netlist.flaws = netlist.find_flaws(world);
        Ok(netlist)
    }

    /// Every node.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.tables.nodes.len() as u32).map(NodeId)
    }

    /// Every block of wire.
    pub fn wires(&self) -> impl ExactSizeIterator<Item = WireId> + Clone + use<> {
        (0..self.tables.wires.len() as u32).map(WireId)
    }

    /// A wire's position, state and net.
    pub fn wire(&self, wire: WireId) -> Wire {
        let (pos, state) = (self.tables.wires[wire.index()], self.wire_states[wire.index()]);
        Wire { pos, state, net: self.nets.of_wire(wire) }
    }

    /// The node or wire at a position.
    pub fn at(&self, pos: BlockPos) -> Option<Element> {
        match self.tables.cells.get(pos) {
            Cell::Node(node) => Some(Element::Node(NodeId(node))),
            Cell::Wire(wire) => Some(Element::Wire(WireId(wire))),
            Cell::Nothing => None,
        }
    }

    /// The node at a position.
    pub fn node_at(&self, pos: BlockPos) -> Option<NodeId> {
        match self.at(pos)? {
            Element::Node(node) => Some(node),
            Element::Wire(_) => None,
        }
    }

    /// Where a node or wire is.
    pub fn pos(&self, element: Element) -> BlockPos {
        match element {
            Element::Node(node) => self[node].pos,
            Element::Wire(wire) => self.tables.wires[wire.index()],
        }
    }

    /// The connections into a node: one for each driver and input.
    pub fn drivers(&self, to: NodeId) -> impl ExactSizeIterator<Item = Connection> + Clone {
        self.tables.inputs[to.0]
            .iter()
            .map(move |&path| self.connection(NodeId(path.end()), to, path))
    }

    /// The connections out of a node.
    pub fn fan_out(&self, from: NodeId) -> impl ExactSizeIterator<Item = Connection> + Clone {
        self.tables.links[from.0]
            .iter()
            .map(move |&path| self.connection(from, NodeId(path.end()), path))
    }

    /// The nodes whose power reaches a wire, each with its loss. The wire's level is the strongest.
    pub fn wire_drivers(
        &self,
        wire: WireId,
    ) -> impl ExactSizeIterator<Item = (NodeId, u8)> + Clone {
        self.tables.reach[wire.0].iter().map(|path| (NodeId(path.end()), path.loss()))
    }

    /// The wires that a node's power reaches, each with its loss.
    pub fn driven_wires(
        &self,
        node: NodeId,
    ) -> impl ExactSizeIterator<Item = (WireId, u8)> + Clone {
        self.tables.cone[node.0].iter().map(|path| (WireId(path.end()), path.loss()))
    }

    /// What a node's inputs touch, directly or through a block, whether or not power ever comes.
    /// An element that they touch in two ways is listed twice.
    pub fn taps(&self, node: NodeId) -> impl Iterator<Item = (Element, Input)> + Clone {
        let wires = self.tables.wire_taps[node.0].iter();
        let nodes = self.tables.node_taps[node.0].iter();
        (wires.map(|tap| (Element::Wire(WireId(tap.end())), tap)))
            .chain(nodes.map(|tap| (Element::Node(NodeId(tap.end())), tap)))
            .map(move |(element, tap)| (element, self.input(node, tap.port())))
    }

    /// The elements whose strongest level a builder reads at a position, as `Simulator::level`
    /// does: a wire, gate, source, lamp or door itself, and for any other block what powers it.
    /// `world` is the one that the netlist was made of.
    pub fn shown_at(&self, world: &World, pos: BlockPos) -> Vec<Element> {
        let (wires, nodes) = self.tables.shown_at(world, pos);
        (wires.iter().map(|tap| Element::Wire(WireId(tap.end()))))
            .chain(nodes.iter().map(|tap| Element::Node(NodeId(tap.end()))))
            .collect()
    }

    /// The inputs that [tap](Self::taps) a wire.
    pub fn readers(&self, wire: WireId) -> impl ExactSizeIterator<Item = (NodeId, Input)> + Clone {
        self.readers[wire.0]
            .iter()
            .map(|tap| (NodeId(tap.end()), self.input(NodeId(tap.end()), tap.port())))
    }

    /// The strength at an input when each node has the level that `level` gives it.
    pub fn strength(&self, node: NodeId, input: Input, level: impl Fn(NodeId) -> Power) -> Power {
        let drivers = self.drivers(node).filter(|driver| driver.input == input);
        drivers.map(|driver| level(driver.from).less(driver.loss)).max().unwrap_or_default()
    }

    /// A wire's strength when each node has the level that `level` gives it.
    pub fn wire_strength(&self, wire: WireId, level: impl Fn(NodeId) -> Power) -> Power {
        let arriving = |(node, loss)| level(node).min(Power::FULL).less(loss);
        self.wire_drivers(wire).map(arriving).max().unwrap_or_default()
    }

    fn connection(&self, from: NodeId, to: NodeId, path: Path) -> Connection {
        Connection { from, to, input: self.input(to, path.port()), loss: path.loss() }
    }

    fn input(&self, node: NodeId, port: Port) -> Input {
        match port {
            Port::Front => Input::Front,
            Port::Side if matches!(self[node].state.kind(), Kind::Piston | Kind::Dispenser) => {
                Input::Above
            }
            Port::Side => Input::Side,
        }
    }
}

impl Index<NodeId> for Netlist {
    type Output = Node;

    #[inline]
    fn index(&self, node: NodeId) -> &Node {
        &self.tables.nodes[node.index()]
    }
}
