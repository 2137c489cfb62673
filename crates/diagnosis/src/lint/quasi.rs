//! Pistons, dispensers and droppers that get power from above, and that nothing updates.
//!
//! One that another signal updates is a block update detector, which builders make on purpose.

use redwire::blocks::Kind;
use redwire::netlist::{Element, Input, NodeId, NodeKind, Opaque};

use super::{Finding, Linter, Rule};
use crate::motion::within;

impl Linter<'_> {
    pub(super) fn find_quasi_connected(&self, findings: &mut Vec<Finding>) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        for node in netlist.nodes() {
            let mut above = netlist.drivers(node).filter(|it| it.input == Input::Above);
            let signal = above.find(|it| self.ranges.get(it.from).less(it.loss).can_change());
            let Some(signal) = signal.filter(|_| !self.is_updated(node)) else { continue };
            let (pos, from) = (netlist[node].pos, netlist[signal.from].pos);
            let [block, source] = [pos, from].map(|pos| circuit.place(pos));
            let message =
                format!("{source} powers the space above {block}, but nothing updates that");
            findings.push(self.finding((Rule::QuasiConnected, false), pos, &[from], message));
        }
    }

    /// No update goes farther than two steps, and a piston also hears through its head.
    fn is_updated(&self, node: NodeId) -> bool {
        let (netlist, pos) = (&self.circuit.netlist, self.circuit.netlist[node].pos);
        let updates = |other: NodeId| {
            let acts = match (netlist[other].kind, netlist[other].state.kind()) {
                (NodeKind::Lamp | NodeKind::Opaque(Opaque::Scenery), _) => false,
                (_, Kind::Hopper | Kind::Dispenser | Kind::PistonHead) => false,
                _ => other != node && self.ranges.get(other).can_change(),
            };
            acts && netlist.updates(other, node)
        };
        within(1, pos).any(|beside| self.motion.is_moved_by_other(beside, pos))
            || within(3, pos).any(|near| match netlist.at(near) {
                Some(Element::Node(other)) => updates(other),
                Some(Element::Wire(wire)) => netlist.wire_drivers(wire).any(|(it, _)| updates(it)),
                None => false,
            })
    }
}
