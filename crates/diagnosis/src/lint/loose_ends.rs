//! Inputs that nothing drives, signals that nothing reads, and the gaps between the two.

use ahash::{AHashMap, AHashSet};
use redwire::blocks::Kind;
use redwire::netlist::{Input, NetId, NodeId, NodeKind, Opaque, Reading, WireId};
use redwire::{BlockPos, Power};

use super::{Finding, Linter, Rule};
use crate::motion::within;
use crate::near_misses::ACROSS_A_GAP;
use crate::wires::search;

/// A gate or a net that nothing drives.
struct Undriven {
    /// Its blocks, the farthest from the reader first.
    blocks: Vec<BlockPos>,
    reader: BlockPos,
}

/// A signal that nothing reads.
struct DeadEnd {
    source: NodeId,
    /// Its wire, in the order of the signal.
    wires: Vec<WireId>,
}

impl Linter<'_> {
    pub(super) fn find_loose_ends(&self, findings: &mut Vec<Finding>) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let dead_ends = self.dead_ends();
        let mut sources = AHashMap::new();
        for DeadEnd { source, wires } in &dead_ends {
            let blocks = wires.iter().map(|&wire| circuit.wire_pos(wire));
            let own = wires.is_empty().then_some(netlist[*source].pos);
            sources.extend(blocks.chain(own).map(|pos| (pos, *source)));
        }
        // A dead end that just misses an undriven block is one fault with it.
        let (mut explained, mut bypassed) = (AHashSet::new(), AHashSet::new());
        let idle = netlist.nodes().filter(|&node| {
            netlist.drivers(node).all(|it| it.input == Input::Side)
                && !self.is_unsure(netlist[node].pos)
        });
        for bypass in idle.flat_map(|node| circuit.bypasses(node)) {
            let (pos, target) = (circuit.wire_pos(bypass.wire), netlist[bypass.node].pos);
            if let Some(&source) = sources.get(&pos).filter(|_| bypassed.insert(target)) {
                explained.insert(source);
                let is_error = self.matters_at(target) && self.is_exposed(source, target);
                let message = circuit.describe_bypass(&bypass);
                findings.push(self.finding((Rule::Undriven, is_error), pos, &[target], message));
            }
        }
        for undriven in self.undriven().iter().filter(|it| !bypassed.contains(&it.reader)) {
            let across = self.report_gap(undriven, &sources);
            explained.extend(across.as_ref().map(|&(source, _)| source));
            findings.push(across.map_or_else(|| self.report_undriven(undriven), |(_, it)| it));
        }
        let unexplained = dead_ends.iter().filter(|end| !explained.contains(&end.source));
        findings.extend(unexplained.map(|end| self.report_dead_end(end)));
    }

    /// `sources` has the source of each block of a dead end.
    fn report_gap(
        &self,
        Undriven { blocks, reader }: &Undriven,
        sources: &AHashMap<BlockPos, NodeId>,
    ) -> Option<(NodeId, Finding)> {
        let circuit = self.circuit;
        let pairs = blocks
            .iter()
            .flat_map(|&start| within(ACROSS_A_GAP, start).map(move |end| (end, start)));
        let gaps = pairs.filter_map(|(end, start)| {
            let (&source, gap) = (sources.get(&end)?, circuit.gap_between(end, start)?);
            let is_straight = gap.y == start.y && gap - end == start - gap;
            Some((is_straight, source, [end, gap, start]))
        });
        let (is_straight, source, [end, gap, start]) = gaps.min_by_key(|it| !it.0)?;
        let is_flat = end.y == gap.y && gap.y == start.y;
        let is_error = self.matters_at(*reader)
            && (is_straight || is_flat && self.is_exposed(source, *reader));
        let [from, to] = [end, start].map(|pos| circuit.place(pos));
        let message = format!("the signal stops at {from}, and nothing drives {to} across the gap");
        Some((source, self.finding((Rule::Undriven, is_error), gap, &[end, start], message)))
    }

    fn report_undriven(&self, Undriven { blocks, reader }: &Undriven) -> Finding {
        let message = match self.circuit.place(*reader) {
            place if blocks[0] == *reader => format!("nothing drives {place}"),
            place => format!("nothing drives the wire that {place} reads"),
        };
        self.finding((Rule::Undriven, false), blocks[0], &[*reader], message)
    }

    fn report_dead_end(&self, DeadEnd { source, wires }: &DeadEnd) -> Finding {
        let circuit = self.circuit;
        let (place, mut blocks) = (circuit.node_place(*source), circuit.tips(wires));
        let message = match blocks.len() {
            0 => format!("{place} drives nothing"),
            1 => format!("the wire from {place} ends here, and nothing reads it"),
            _ => format!("the wire from {place} has an end here, and nothing reads any branch"),
        };
        blocks.push(circuit.netlist[*source].pos);
        self.finding((Rule::DeadEnd, false), blocks[0], &blocks[1..], message)
    }

    fn undriven(&self) -> Vec<Undriven> {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let gates = netlist.nodes().filter(|&id| {
            let node = &netlist[id];
            node.state.kind().is_gate()
                && node.reading == Reading::Nothing
                && !netlist.taps(id).any(|(_, input)| input == Input::Front)
                && !self.ranges.is_free(id)
                && (circuit.is_read(id, Power::FULL) || netlist.driven_wires(id).len() > 0)
        });
        let gates =
            gates.map(|id| Undriven { blocks: vec![netlist[id].pos], reader: netlist[id].pos });
        gates.chain(netlist.nets().filter_map(|net| self.undriven_net(net))).collect()
    }

    fn undriven_net(&self, net: NetId) -> Option<Undriven> {
        /// A wire or two with no source is often there only to turn its neighbour.
        const SHORT: usize = 2;
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let wires = netlist.net(net);
        if self.is_open[net.index()]
            || wires.iter().any(|&wire| netlist.wire_drivers(wire).len() > 0)
        {
            return None;
        }
        let has_no_other =
            |pos| netlist.node_at(pos).is_none_or(|node| netlist.causes(node).len() == 0);
        let (read, reader) = wires.iter().find_map(|&wire| {
            let mut readers = circuit.readers(wire).map(|(pos, _)| pos);
            Some((wire, readers.find(|&pos| wires.len() > SHORT || has_no_other(pos))?))
        })?;
        let mut seen = AHashSet::new();
        let steps = search([read], |wire| netlist.feeders(wire), &mut seen);
        let mut blocks: Vec<_> = steps.map(|step| circuit.wire_pos(step.wire)).collect();
        blocks.reverse();
        Some(Undriven { blocks, reader })
    }

    fn dead_ends(&self) -> Vec<DeadEnd> {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let mut nets = AHashSet::new();
        let mut ends = Vec::new();
        for source in netlist.nodes().filter(|&node| self.is_unread(node)) {
            let Some((first, _)) = netlist.driven_wires(source).next() else {
                ends.push(DeadEnd { source, wires: Vec::new() });
                continue;
            };
            let net = netlist.wire(first).net;
            if !nets.insert(net) {
                continue;
            }
            let mut seen = AHashSet::new();
            let starts = netlist.driven_wires(source).filter(|&(_, loss)| loss == 0);
            let steps = search(starts.map(|(wire, _)| wire), |wire| netlist.fed(wire), &mut seen);
            let wires: Vec<_> = steps.map(|step| step.wire).collect();
            // With a reader farther on, the signal has decayed.
            if wires.iter().all(|&wire| circuit.readers(wire).next().is_none()) {
                ends.push(DeadEnd { source, wires });
            }
        }
        ends
    }

    /// Whether a node gives a signal that changes, and that is of no use even as an update.
    fn is_unread(&self, id: NodeId) -> bool {
        use NodeKind::*;
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let node = &netlist[id];
        let has_wire = netlist.driven_wires(id).len() > 0;
        let is_source = match node.kind {
            Repeater | Comparator(_) | Observer => true,
            // Alone, a torch is a light, and a lever or a button a decoration.
            Torch | Lever | Button => has_wire,
            _ => false,
        };
        let updates_a_machine = |pos| {
            self.is_unsure(pos)
                || within(2, pos).filter_map(|pos| netlist.node_at(pos)).any(|near| {
                    matches!(netlist[near].state.kind(), Kind::Dispenser | Kind::Rail)
                        || netlist[near].kind == Opaque(self::Opaque::Mover)
                })
        };
        let wires = netlist.driven_wires(id).map(|(wire, _)| circuit.wire_pos(wire));
        (is_source || circuit.is_input(id))
            && self.ranges.get(id).can_change()
            && !circuit.is_read(id, Power::FULL)
            && !wires.chain([node.pos]).any(updates_a_machine)
    }
}
