//! The part of a build that some inputs can change, as gates in order. All else is a constant.
//!
//! `redwire-verilog` shares it. It is no part of the public interface.

mod hazards;
mod ports;
mod swaps;

use redwire::blocks::gate::Mode;
use redwire::blocks::{Kind, Property};
use redwire::netlist::{Element, Input, Node, NodeId, NodeKind, Opaque, Reading};
use redwire::{BlockPos, Power, World};
use redwire_testbench::Fixture;
use redwire_testbench::claim::Handle;

pub use self::ports::{Feed, Wiring};
use crate::logic::{Logic, Strength, Word};
use crate::{Cause, Doubt};

/// An input of a gate, or a bit of an output. It takes the strongest of what reaches it.
#[derive(Clone, Debug, Default)]
pub struct Pin {
    /// What comes from blocks that never change.
    pub floor: Power,
    /// Gates, by their place in the order, each with its loss.
    pub drivers: Vec<(usize, u8)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Input(Feed),
    Repeater,
    Comparator(Mode),
    Torch,
    /// A lamp, door, trapdoor, fence gate or note block: it shows whether it has power.
    Follower,
    /// A node whose inputs do not decide its output.
    Undescribed,
}

pub struct Gate {
    pub id: NodeId,
    pub node: Node,
    pub role: Role,
    pub front: Pin,
    pub side: Pin,
}

impl Gate {
    pub fn drivers(&self) -> impl Iterator<Item = usize> {
        self.front.drivers.iter().chain(&self.side.drivers).map(|&(driver, _)| driver)
    }
}

pub struct Circuit<'a> {
    pub fixture: &'a Fixture,
    pub wiring: Wiring,
    pub feeds: Vec<Feed>,
    /// Each comes after its drivers, unless it is in a loop.
    pub gates: Vec<Gate>,
    /// By node: its place among the gates.
    places: Vec<Option<usize>>,
    /// By port: the bits of an output. An input has none.
    pub outputs: Vec<Vec<Pin>>,
}

impl<'a> Circuit<'a> {
    /// The fixture's build as loaded, with these ports changing.
    pub fn of(fixture: &'a Fixture, inputs: &[usize]) -> Result<Self, Doubt> {
        Self::in_world(fixture, fixture.simulator().clone().world().clone(), inputs)
    }

    pub fn in_world(fixture: &'a Fixture, world: World, inputs: &[usize]) -> Result<Self, Doubt> {
        Self::under_way(fixture, world, inputs, &[])
    }

    /// The same, but the nodes at the `busy` positions change too, whatever the inputs do.
    pub fn under_way(
        fixture: &'a Fixture,
        world: World,
        inputs: &[usize],
        busy: &[BlockPos],
    ) -> Result<Self, Doubt> {
        let feeds = Feed::all(fixture, inputs);
        let wiring = Wiring::of(world, &feeds)?;
        let netlist = &wiring.netlist;
        let fed: Vec<_> =
            feeds.iter().filter_map(|&it| Some((netlist.node_at(it.pos)?, it))).collect();
        let busy = busy.iter().filter_map(|&pos| netlist.node_at(pos));
        let order = netlist.downstream(fed.iter().map(|&(node, _)| node).chain(busy));
        let mut places = vec![None; netlist.nodes().len()];
        order.iter().enumerate().for_each(|(place, node)| places[node.index()] = Some(place));

        let mut circuit =
            Self { fixture, wiring, feeds, gates: Vec::new(), places, outputs: Vec::new() };
        circuit.gates = order.into_iter().map(|node| circuit.gate(node)).collect();
        for (node, feed) in fed {
            circuit.gates[circuit.places[node.index()].expect("it is a root")].role =
                Role::Input(feed);
        }
        let outputs = fixture.ports().iter().map(|port| {
            let positions = if port.is_input() { &[] } else { port.positions() };
            positions.iter().map(|&offset| circuit.output(circuit.origin() + offset)).collect()
        });
        circuit.outputs = outputs.collect();
        Ok(circuit)
    }

    pub fn origin(&self) -> BlockPos {
        self.fixture.simulator().origin()
    }

    pub fn place(&self, node: NodeId) -> Option<usize> {
        self.places[node.index()]
    }

    /// Whether the inputs can change a node or a wire.
    pub fn is_live(&self, element: Element) -> bool {
        match element {
            Element::Node(node) => self.place(node).is_some(),
            Element::Wire(wire) => {
                self.wiring.netlist.wire_drivers(wire).any(|(node, _)| self.place(node).is_some())
            }
        }
    }

    /// A doubt about the block at a position in the world.
    pub fn doubt(&self, cause: Cause, pos: BlockPos, clause: impl std::fmt::Display) -> Doubt {
        Doubt::at(cause, self.wiring.world.get(pos).block().name(), pos - self.origin(), clause)
    }

    fn gate(&self, id: NodeId) -> Gate {
        let node = self.wiring.netlist[id];
        let role = match (node.kind, node.state.kind()) {
            (NodeKind::Repeater, _) => Role::Repeater,
            (NodeKind::Comparator(mode), _) => Role::Comparator(mode),
            (NodeKind::Torch, _) => Role::Torch,
            (NodeKind::Lamp, _)
            | (
                NodeKind::Opaque(Opaque::Indicator),
                Kind::Door | Kind::Trapdoor | Kind::FenceGate | Kind::NoteBlock,
            ) => Role::Follower,
            _ => Role::Undescribed,
        };
        let [front, side] = [Input::Front, Input::Side].map(|input| {
            self.pin(self.wiring.netlist.taps(id).filter(|tap| tap.1 == input).map(|tap| tap.0))
        });
        Gate { id, node, role, front, side }
    }

    fn output(&self, pos: BlockPos) -> Pin {
        let is_swapped = self.feeds.iter().any(|it| it.pos == pos && it.handle == Handle::Swap);
        let pin = self.pin(self.wiring.shown_by(pos, is_swapped));
        match pin.drivers[..] {
            [] => Pin { floor: self.fixture.simulator().level(pos), ..pin },
            _ => pin,
        }
    }

    /// Wire that the inputs do not reach keeps the level that it is stored with, right or wrong.
    pub fn pin(&self, taps: impl IntoIterator<Item = Element>) -> Pin {
        let (netlist, mut pin) = (&self.wiring.netlist, Pin::default());
        let add = |pin: &mut Pin, node: NodeId, loss| match self.place(node) {
            Some(place) => pin.drivers.push((place, loss)),
            None => pin.floor = pin.floor.max(netlist[node].level.min(Power::FULL).less(loss)),
        };
        for element in taps {
            match element {
                Element::Node(node) => add(&mut pin, node, 0),
                Element::Wire(wire) if self.is_live(element) => {
                    netlist.wire_drivers(wire).for_each(|(node, loss)| add(&mut pin, node, loss));
                }
                Element::Wire(wire) => pin.floor = pin.floor.max(netlist.wire(wire).state.level()),
            }
        }
        pin.drivers.sort_unstable();
        pin.drivers.dedup_by_key(|&mut (driver, _)| driver);
        pin
    }

    /// By port: what an output shows at rest, given the value of each input.
    pub(crate) fn at_rest(&self, logic: &mut Logic, values: &[Word]) -> Vec<Word> {
        let mut levels: Vec<_> =
            self.gates.iter().map(|it| Strength::constant(it.node.level)).collect();
        for (place, gate) in self.gates.iter().enumerate() {
            let front = gate.front.strength(logic, &levels);
            levels[place] = match gate.role {
                Role::Input(feed) => self.given(logic, feed, &values[feed.port]),
                Role::Repeater if gate.side.floor.is_on() => continue,
                Role::Repeater | Role::Follower => Strength::full_if(front.is_on()),
                Role::Torch => Strength::full_if(!front.is_on()),
                Role::Comparator(mode) => {
                    let front = match gate.node.reading {
                        Reading::Nothing => front,
                        Reading::Direct(reading) => Strength::constant(reading),
                        Reading::ThroughBlock(reading) => logic.through_block(&front, reading),
                    };
                    let side = gate.side.strength(logic, &levels);
                    logic.comparator(mode, &front, &side)
                }
                Role::Undescribed => continue,
            };
        }
        let shown = self.fixture.ports().iter().zip(&self.outputs).map(|(port, pins)| {
            let bits: Vec<_> = pins.iter().map(|pin| pin.strength(logic, &levels)).collect();
            match &bits[..] {
                [strength] if port.is_level() => logic.number_of(strength),
                _ => Word::unsigned(bits.iter().map(Strength::is_on)),
            }
        });
        shown.collect()
    }

    fn given(&self, logic: &mut Logic, feed: Feed, value: &Word) -> Strength {
        if self.fixture.ports()[feed.port].is_level() {
            return logic.strength_of(value);
        }
        // One entity gives a weighted plate a strength of 1.
        let is_weighted = self.wiring.world.get(feed.pos).get(Property::Power).is_some();
        Strength::full_if(value.bit(feed.bit)).less(if is_weighted { 14 } else { 0 })
    }
}

impl Pin {
    fn strength(&self, logic: &mut Logic, levels: &[Strength]) -> Strength {
        self.drivers.iter().fold(Strength::constant(self.floor), |most, &(driver, loss)| {
            logic.stronger(&most, &levels[driver].less(loss))
        })
    }
}
