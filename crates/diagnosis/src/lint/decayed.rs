//! Signals that die before an input.
//!
//! On a shared bus most drivers are too far from most readers, and that is no fault. It is one if
//! a reader touches wire that no signal ever comes to, or if a driver's signal comes to no reader.

use ahash::AHashSet;
use redwire::netlist::{NodeId, WireId};
use redwire::{BlockPos, Power};

use super::{Finding, Levels, Linter, Rule};
use crate::Way;
use crate::wires::Decay;

impl Linter<'_> {
    pub(super) fn find_decayed(&self, findings: &mut Vec<Finding>) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let touches =
            |&wire: &WireId| self.motion.touches_wire(circuit.world(), circuit.wire_pos(wire));
        let is_touched: Vec<_> =
            netlist.nets().map(|net| netlist.net(net).iter().any(touches)).collect();
        let is_sure = |wire: WireId| !is_touched[netlist.wire(wire).net.index()];
        let is_dark = |wire| self.wire_levels(wire) == Levels::OFF && is_sure(wire);
        // Shared between the searches, these keep the pass linear.
        let (mut dark_seen, mut lit_seen) = (AHashSet::new(), AHashSet::new());
        for source in netlist.nodes().filter(|&node| self.ranges.get(node).can_change()) {
            let strength = self.ranges.get(source).highest();
            if !netlist.driven_wires(source).any(|(_, loss)| loss + 1 == strength.0) {
                continue;
            }
            let is_wanted = |_: WireId, pos, way| !self.reaches(source, pos, way);
            let is_unread = !circuit.is_read(source, strength);
            let decay = circuit.decay_after(source, strength, is_dark, is_wanted, &mut dark_seen);
            let decay = decay.or_else(|| {
                is_unread
                    .then(|| {
                        circuit.decay_after(source, strength, is_sure, is_wanted, &mut lit_seen)
                    })
                    .flatten()
            });
            findings.extend(decay.map(|decay| self.report_decay(&decay, is_unread)));
        }
    }

    /// Whether the signal gets to that input all the same, by another way.
    fn reaches(&self, source: NodeId, pos: BlockPos, way: Way) -> bool {
        let netlist = &self.circuit.netlist;
        netlist.node_at(pos).is_some_and(|node| {
            netlist.drivers(node).any(|it| {
                it.from == source
                    && Way::into_node(&netlist[node], it.input) == way
                    && it.loss < self.ranges.get(source).highest().0
            })
        })
    }

    fn report_decay(&self, decay: &Decay, is_unread: bool) -> Finding {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let is_starved = netlist.node_at(decay.target).is_none_or(|node| {
            !netlist.drivers(node).any(|it| {
                Way::into_node(&netlist[node], it.input) == decay.way
                    && self.ranges.get(it.from).less(it.loss) != Levels::OFF
            })
        });
        // Analog circuits tell strengths apart by how far they go.
        let is_exposed =
            decay.strength == Power::FULL && self.is_exposed(decay.source, decay.target);
        // A moving block may power the target, which the wire then only passes.
        let is_meant = is_unread || !self.is_unsure(circuit.wire_pos(decay.dies_at));
        let is_error = is_meant
            && self.matters_at(decay.target)
            && if is_exposed { is_starved || is_unread } else { is_starved && is_unread };
        let related = [netlist[decay.source].pos, decay.target];
        let (pos, message) = (circuit.wire_pos(decay.dies_at), circuit.describe_decay(decay));
        self.finding((Rule::Decayed, is_error), pos, &related, message)
    }
}
