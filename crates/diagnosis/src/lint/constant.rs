//! Gates that can never change, though a signal at them does.
//!
//! A gate with only constant inputs is not reported: it is a constant by design, or it lies behind
//! a fault that is reported where it begins.

use redwire::Power;
use redwire::netlist::{Connection, Input, NodeId, NodeKind};

use super::{Finding, Linter, Rule};

impl Linter<'_> {
    pub(super) fn find_constant(&self, findings: &mut Vec<Finding>) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        for node in netlist.nodes().filter(|&node| !self.ranges.get(node).can_change()) {
            let is_lamp = netlist[node].kind == NodeKind::Lamp;
            if !is_lamp && !circuit.is_read(node, Power::FULL) {
                continue;
            }
            let changes = |it: &Connection| self.ranges.get(it.from).less(it.loss).can_change();
            let mut changing = netlist.drivers(node).filter(|it| it.input == Input::Front);
            let Some(signal) = changing.find(changes) else { continue };
            let (pos, from) = (netlist[node].pos, netlist[signal.from].pos);
            let reason = match self.holder(node) {
                Some(Connection { from, input, .. }) => {
                    let verb = match (input, netlist[node].kind) {
                        (Input::Front, _) => "powers",
                        (_, NodeKind::Repeater) => "locks",
                        _ => "outweighs",
                    };
                    let object = if verb == "outweighs" { "the signal" } else { "it" };
                    format!("{} always {verb} {object}", circuit.node_place(from))
                }
                None => "no strength of that signal makes a difference".to_owned(),
            };
            let [gate, source] = [pos, from].map(|pos| circuit.place(pos));
            let message = format!("{gate} can never follow {source}: {reason}");
            findings.push(self.finding((Rule::Constant, false), pos, &[from], message));
        }
    }

    /// The driver that is always strongest.
    fn holder(&self, node: NodeId) -> Option<Connection> {
        let least = |it: &Connection| self.ranges.get(it.from).less(it.loss).lowest();
        self.circuit.netlist.drivers(node).filter(|it| least(it).is_on()).max_by_key(least)
    }
}
