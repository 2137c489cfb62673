//! The part of a build that its outputs depend on, and what can change in it.

use std::collections::HashMap;
use std::fmt::Display;

use redwire::blocks::Property;
use redwire::netlist::{Element, Netlist, NodeId, NodeKind, Opaque};
use redwire::tick::PendingTick;
use redwire::{Block, BlockPos};
use redwire_proof::Cause;
use redwire_proof::circuit::{Circuit, Feed, Gate, Role};
use redwire_testbench::claim::Handle;
use redwire_testbench::{Fixture, Port};

use crate::{Error, Note, names};

pub(crate) struct Design<'a> {
    /// All that the inputs or the pending ticks can change.
    pub circuit: Circuit<'a>,
    /// By node: whether an output depends on it.
    is_needed: Vec<bool>,
    /// The ticks that will find their block when they fire.
    pub pending: HashMap<BlockPos, PendingTick<Block>>,
}

impl<'a> Design<'a> {
    pub fn of(fixture: &'a Fixture) -> Result<Self, Error> {
        let (ports, simulator) = (fixture.ports(), fixture.simulator());
        let inputs: Vec<_> = (0..ports.len()).filter(|&port| ports[port].is_input()).collect();
        let (world, run) = (simulator.clone().world().clone(), simulator.run_state());
        let mut pending = simulator.pending();
        pending.retain(|tick| world.get(tick.pos).block() == tick.target);
        let busy: Vec<_> = (pending.iter().map(|tick| tick.pos))
            .chain(run.fluid_ticks.iter().map(|tick| tick.pos))
            .chain(run.block_events.iter().map(|event| event.pos))
            .collect();
        let circuit = Circuit::under_way(fixture, world, &inputs, &busy)
            .map_err(|doubt| Error::Undescribed(vec![doubt.into()]))?;
        let pending = pending.into_iter().map(|tick| (tick.pos, tick)).collect();
        Ok(Self { is_needed: needed(&circuit), circuit, pending })
    }

    pub fn netlist(&self) -> &Netlist {
        &self.circuit.wiring.netlist
    }

    pub fn ports(&self) -> &[Port] {
        self.circuit.fixture.ports()
    }

    pub fn needs(&self, node: NodeId) -> bool {
        self.is_needed[node.index()]
    }

    /// The gates to write, with their places. Each comes after its drivers, unless it is in a loop.
    pub fn gates(&self) -> impl Iterator<Item = (usize, &Gate)> {
        self.circuit.gates.iter().enumerate().filter(|(_, gate)| self.needs(gate.id))
    }

    /// A reason why the inputs alone do not decide the outputs at rest.
    pub fn memory(&self) -> Option<Note> {
        self.gates().find_map(|(place, gate)| {
            let Gate { side, node, .. } = gate;
            let clause = match gate.role {
                Role::Repeater if !side.drivers.is_empty() && !side.floor.is_on() => {
                    "can be locked"
                }
                Role::Undescribed if node.kind == NodeKind::Button => "is down as it is loaded",
                _ => self.circuit.obstacle(place)?.1,
            };
            Some(self.note(node.pos, clause))
        })
    }

    /// Whether a gate gives strengths between off and full.
    pub fn is_analog(&self, place: usize) -> bool {
        match self.circuit.gates[place].role {
            Role::Comparator(_) => true,
            Role::Input(feed) => self.ports()[feed.port].is_level() || self.is_weighted(feed),
            _ => false,
        }
    }

    /// Whether an input is a plate that counts what stands on it.
    pub fn is_weighted(&self, feed: Feed) -> bool {
        let state = self.circuit.wiring.world.get(feed.pos);
        feed.handle == Handle::Weight && state.get(Property::Power).is_some()
    }

    /// The name of a gate's output.
    pub fn name(&self, place: usize) -> String {
        self.name_with(place, "")
    }

    /// The name of something else that belongs to a gate.
    pub fn name_with(&self, place: usize, suffix: &str) -> String {
        let Gate { role, node, .. } = &self.circuit.gates[place];
        let noun = match (role, node.kind) {
            (Role::Input(_), NodeKind::Constant | NodeKind::Opaque(Opaque::Sensor)) => "source",
            (_, NodeKind::Torch) => "torch",
            (_, NodeKind::Lamp) => "lamp",
            _ => node.state.block().name(),
        };
        names::of_block(&format!("{noun}{suffix}"), node.pos - self.circuit.origin())
    }

    /// A sentence about the block at a position in the world.
    pub fn note(&self, pos: BlockPos, clause: impl Display) -> Note {
        self.circuit.doubt(Cause::Opaque, pos, clause).into()
    }
}

fn needed(circuit: &Circuit) -> Vec<bool> {
    let (wiring, mut shown) = (&circuit.wiring, Vec::new());
    let outputs = circuit.fixture.ports().iter().filter(|port| !port.is_input());
    for pos in outputs.flat_map(Port::positions).map(|&offset| circuit.origin() + offset) {
        let is_swapped = circuit.feeds.iter().any(|it| it.pos == pos && it.handle == Handle::Swap);
        for element in wiring.shown_by(pos, is_swapped) {
            match element {
                Element::Node(node) => shown.push(node),
                Element::Wire(wire) => {
                    shown.extend(wiring.netlist.wire_drivers(wire).map(|(node, _)| node));
                }
            }
        }
    }
    let mut is_needed = vec![false; wiring.netlist.nodes().len()];
    wiring.netlist.upstream(shown).into_iter().for_each(|node| is_needed[node.index()] = true);
    is_needed
}
