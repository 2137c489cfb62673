//! Outputs that no input reaches, and inputs that reach no output.

use redwire::BlockPos;
use redwire::netlist::{NodeId, NodeKind};

use super::{Finding, Linter, Rule};

impl Linter<'_> {
    pub(super) fn find_unreachable(&self, findings: &mut Vec<Finding>) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let mut is_reached = vec![false; netlist.nodes().len()];
        for node in netlist.downstream(netlist.nodes().filter(|&node| self.is_outside(node))) {
            is_reached[node.index()] = true;
        }
        let has_outputs = circuit.output_positions().next().is_some();
        let has_inputs = circuit.ports.iter().any(|port| port.is_input());
        let outputs: Vec<BlockPos> = if has_outputs {
            circuit.output_positions().collect()
        } else {
            // A lamp that is lit for good, or has no wiring, is a light.
            let is_wired =
                |node| netlist.drivers(node).any(|it| netlist[it.from].state.kind().is_gate());
            let lamps = netlist.nodes().filter(|&node| netlist[node].kind == NodeKind::Lamp);
            lamps.filter(|&node| is_wired(node)).map(|node| netlist[node].pos).collect()
        };
        for pos in outputs.into_iter().filter(|&pos| !self.is_unsure(pos)) {
            let drivers = circuit.pin_at(pos).drivers;
            if drivers.iter().any(|(node, _)| is_reached[node.index()]) {
                continue;
            }
            let runs_by_itself = self.ranges.joined(drivers.into_iter()).can_change();
            if has_inputs || !runs_by_itself {
                let message = format!("no input reaches {}", circuit.place(pos));
                let is_error = has_outputs && has_inputs && !runs_by_itself;
                findings.push(self.finding((Rule::Unreachable, is_error), pos, &[], message));
            }
        }
        for input in netlist.nodes().filter(|&it| circuit.is_input(it) && !self.matters[it.index()])
        {
            let message = format!("{} reaches no output", circuit.node_place(input));
            findings.push(self.finding((Rule::DeadEnd, false), netlist[input].pos, &[], message));
        }
    }

    /// Whether a player, an entity or a machine can change it.
    fn is_outside(&self, id: NodeId) -> bool {
        let (netlist, node) = (&self.circuit.netlist, &self.circuit.netlist[id]);
        match node.kind {
            _ if self.is_unsure(node.pos) => true,
            NodeKind::Bulb => false,
            NodeKind::Observer => netlist.causes(id).len() == 0,
            _ => self.ranges.is_free(id),
        }
    }
}
