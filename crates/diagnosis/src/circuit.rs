//! A build at one moment, with its netlist and the names of its ports.

use std::borrow::Cow;

use ahash::{AHashMap, AHashSet};
use redwire::blocks::{Kind, Property, power};
use redwire::netlist::{Element, Input, Netlist, NodeId, WireId};
use redwire::{Block, BlockPos, BlockState, BlockView, Build, Power, World};
use redwire_testbench::{Error, Fixture, Port};

use crate::Place;

/// A build at one moment, ready to be [linted](Self::lint), [traced](Self::trace) or
/// [compared](Self::diff). It need not be one that can be simulated.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub(crate) build: Build,
    pub(crate) netlist: Netlist,
    pub(crate) ports: Vec<Port>,
    /// Positions are absolute, as everywhere but in reports.
    names: AHashMap<BlockPos, String>,
    inputs: AHashSet<BlockPos>,
    /// The position of the output that reads each of these.
    outputs: AHashMap<Element, BlockPos>,
    /// The observer or comparator that watches each of these positions.
    watchers: AHashMap<BlockPos, NodeId>,
}

/// All that comes to one input of a node, or to a position that is no node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pin {
    /// The wires that it touches.
    pub wires: Vec<WireId>,
    /// The nodes within reach, each with its loss.
    pub drivers: Vec<(NodeId, u8)>,
}

impl Pin {
    pub fn strength(&self, level: impl Fn(NodeId) -> Power) -> Power {
        self.drivers.iter().map(|&(node, loss)| level(node).less(loss)).max().unwrap_or_default()
    }
}

impl Circuit {
    /// Traces a build. The `ports` are a testbench's, or none; their inputs must have their sources
    /// in place, as in [`Fixture::simulator`].
    pub fn new(build: Build, ports: &[Port]) -> Result<Self, Error> {
        let (mut names, mut inputs) = (AHashMap::new(), AHashSet::new());
        let mut world = Cow::Borrowed(&build.world);
        for port in ports {
            for (bit, pos) in port.positions().iter().map(|&pos| build.origin + pos).enumerate() {
                names.entry(pos).or_insert_with(|| port.block_name(bit));
                if port.is_input() {
                    inputs.insert(pos);
                    if let Some(source) = switched_on(world.get(pos)) {
                        world.to_mut().set(pos, source);
                    }
                }
            }
        }
        let netlist = Netlist::of(&world).map_err(|error| Error::Request(error.to_string()))?;
        let watched = |node| Some((netlist[node].watches()?, node));
        let watchers = netlist.nodes().filter_map(watched).collect();
        let (ports, outputs) = (ports.to_vec(), AHashMap::new());
        let mut circuit = Self { build, netlist, ports, names, inputs, outputs, watchers };
        let read = |pos| circuit.elements_at(pos).into_iter().map(move |element| (element, pos));
        circuit.outputs = circuit.output_positions().flat_map(read).collect();
        Ok(circuit)
    }

    /// Traces a testbench's build as its tests find it, with its ports.
    pub fn of(fixture: &Fixture) -> Result<Self, Error> {
        Self::new(fixture.simulator().clone().to_build(), fixture.ports())
    }

    pub(crate) fn world(&self) -> &World {
        &self.build.world
    }

    pub(crate) fn place(&self, pos: BlockPos) -> Place {
        let block = self.world().get(pos).block().name_in(self.world().game());
        Place { pos: pos - self.build.origin, block, port: self.names.get(&pos).cloned() }
    }

    pub(crate) fn node_place(&self, node: NodeId) -> Place {
        self.place(self.netlist[node].pos)
    }

    pub(crate) fn wire_pos(&self, wire: WireId) -> BlockPos {
        self.netlist.pos(Element::Wire(wire))
    }

    pub(crate) fn is_input(&self, node: NodeId) -> bool {
        !self.inputs.is_empty() && self.inputs.contains(&self.netlist[node].pos)
    }

    pub(crate) fn output_positions(&self) -> impl Iterator<Item = BlockPos> {
        let outputs = self.ports.iter().filter(|port| !port.is_input());
        outputs.flat_map(Port::positions).map(|&pos| self.build.origin + pos)
    }

    /// The position of an output that reads this.
    pub(crate) fn output_of(&self, element: Element) -> Option<BlockPos> {
        self.outputs.get(&element).copied()
    }

    pub(crate) fn watcher_of(&self, pos: BlockPos) -> Option<NodeId> {
        self.watchers.get(&pos).copied()
    }

    /// A node's output, or for one that has none, 15 if it has responded to power.
    pub(crate) fn level(&self, node: NodeId) -> Power {
        let pos = self.netlist[node].pos;
        match self.world().get(pos) {
            state if state.kind() == Kind::Comparator => power::output(self.world(), pos, state),
            state => shown_level(state),
        }
    }

    pub(crate) fn gives_power(&self, node: NodeId) -> bool {
        power::is_source_in(self.world().game(), self.netlist[node].state)
    }

    /// The node or wire at a position, or else those that power the block there.
    pub(crate) fn elements_at(&self, pos: BlockPos) -> Vec<Element> {
        self.netlist.at(pos).map_or_else(|| self.netlist.shown_at(self.world(), pos), |it| vec![it])
    }

    pub(crate) fn pin(&self, node: NodeId, input: Input) -> Pin {
        let wires = self.netlist.taps(node).filter_map(|tap| match tap {
            (Element::Wire(wire), at) if at == input => Some(wire),
            _ => None,
        });
        let drivers = self.netlist.drivers(node).filter(|driver| driver.input == input);
        Pin { wires: wires.collect(), drivers: drivers.map(|it| (it.from, it.loss)).collect() }
    }

    /// What comes to a position. A node there is its own driver.
    pub(crate) fn pin_at(&self, pos: BlockPos) -> Pin {
        let mut pin = Pin::default();
        for element in self.elements_at(pos) {
            match element {
                Element::Node(node) => pin.drivers.push((node, 0)),
                Element::Wire(wire) => {
                    pin.wires.push(wire);
                    pin.drivers.extend(self.netlist.wire_drivers(wire));
                }
            }
        }
        pin.drivers.sort_unstable();
        pin.drivers.dedup_by_key(|&mut (node, _)| node);
        pin
    }
}

/// A testbench's stand-in for an input is no source while it is off.
fn switched_on(input: BlockState) -> Option<BlockState> {
    match input.block() {
        Block::GLASS | Block::AIR => Some(Block::REDSTONE_BLOCK.into()),
        Block::TARGET => Some(input.with_number(Property::Power, Power::FULL.0)),
        _ => None,
    }
}

/// [`Circuit::level`] for any block but a comparator, which its state does not tell.
pub(crate) fn shown_level(state: BlockState) -> Power {
    Power::full_if(match state.kind() {
        Kind::RedstoneBlock => true,
        Kind::CopperBulb => state.is(Property::Lit),
        Kind::Piston => state.is(Property::Extended),
        Kind::Dispenser | Kind::Crafter => state.is(Property::Triggered),
        Kind::Hopper => !state.is(Property::Enabled),
        _ => return state.level(),
    })
}
