//! Which faults are sure to show.
//!
//! Behind a computer's memory, a program decides which signals ever come, and working computers
//! have faults in the parts that their programs do not use. A fault is *exposed* if an input drives
//! it, or an output shows it, with no memory between.

use redwire::BlockPos;
use redwire::netlist::{Input, NodeId, NodeKind, Opaque};

use super::{Linter, Ranges};
use crate::Circuit;

pub(super) struct Exposure {
    follows_an_input: Vec<bool>,
    shows_at_an_output: Vec<bool>,
}

impl Exposure {
    pub fn of(circuit: &Circuit, ranges: &Ranges, loops: &[Vec<NodeId>]) -> Self {
        use NodeKind::{Bulb, Button, Lamp, Lever, Repeater};
        let netlist = &circuit.netlist;
        let holds_a_bit = |node| match netlist[node].kind {
            Repeater => netlist.drivers(node).any(|driver| driver.input == Input::Side),
            kind => kind == Bulb,
        };
        let mut is_memory: Vec<_> = netlist.nodes().map(holds_a_bit).collect();
        loops.iter().flatten().for_each(|node| is_memory[node.index()] = true);

        let has_ports = !circuit.ports.is_empty();
        let inputs = netlist.nodes().filter(|&node| match netlist[node].kind {
            _ if has_ports => circuit.is_input(node),
            kind => matches!(kind, Lever | Button | NodeKind::Opaque(Opaque::Sensor)),
        });
        let ports = circuit.output_positions().flat_map(|pos| circuit.pin_at(pos).drivers);
        // With no testbench any lamp may be only for debugging, but one that is stuck is no use.
        let stuck_lamps = (netlist.nodes())
            .filter(|&it| !has_ports && netlist[it].kind == Lamp && !ranges.get(it).can_change());
        let outputs = ports.map(|(node, _)| node).chain(stuck_lamps);
        Self {
            follows_an_input: spread(inputs, |node| netlist.effects(node), &is_memory),
            shows_at_an_output: spread(outputs, |node| netlist.causes(node), &is_memory),
        }
    }
}

/// By node: whether `next` leads there from one of the `starts`, and through no memory.
fn spread<Next: Iterator<Item = NodeId>>(
    starts: impl Iterator<Item = NodeId>,
    next: impl Fn(NodeId) -> Next,
    is_memory: &[bool],
) -> Vec<bool> {
    let (mut is_met, mut open) = (vec![false; is_memory.len()], Vec::from_iter(starts));
    while let Some(node) = open.pop() {
        if !is_memory[node.index()] && !std::mem::replace(&mut is_met[node.index()], true) {
            open.extend(next(node));
        }
    }
    is_met
}

impl Linter<'_> {
    /// Whether it shows if the signal from `source` does not get to `target`.
    pub(super) fn is_exposed(&self, source: NodeId, target: BlockPos) -> bool {
        let Exposure { follows_an_input, shows_at_an_output } = &self.exposure;
        let node = self.circuit.netlist.node_at(target);
        follows_an_input[source.index()] || node.is_none_or(|node| shows_at_an_output[node.index()])
    }
}
