//! Inputs that nothing drives, signals that nothing reads, and the gaps between the two.

use ahash::{AHashMap, AHashSet};
use redwire::blocks::Kind;
use redwire::netlist::{Input, NetId, NodeId, NodeKind, Opaque, Reading};
use redwire::{BlockPos, Power};

use super::{Finding, Linter, Rule};
use crate::motion::within;

/// A gate or a net that nothing drives, or one whose signal nothing reads.
struct LooseEnd {
    /// Its blocks. The first is the one to report.
    blocks: Vec<BlockPos>,
    /// The block that would read it, or that drives it.
    gate: BlockPos,
}

impl Linter<'_> {
    pub(super) fn find_loose_ends(&self, findings: &mut Vec<Finding>) {
        let circuit = self.circuit;
        let mut dead_ends = self.dead_ends();
        let owners: AHashMap<_, _> = (dead_ends.iter().enumerate())
            .flat_map(|(index, end)| end.blocks.iter().map(move |&pos| (pos, index)))
            .collect();
        let mut bridged = AHashSet::new();
        for LooseEnd { blocks, gate } in self.undriven() {
            let across = |&pos: &BlockPos| {
                let ends = within(3, pos).filter(|near| owners.contains_key(near));
                ends.filter_map(|end| Some((self.gap_between(end, pos)?, end, pos))).next()
            };
            let finding = if let Some((gap, end, start)) = blocks.iter().find_map(across) {
                bridged.insert(owners[&end]);
                let [from, to] = [end, start].map(|pos| circuit.place(pos));
                let message =
                    format!("the signal stops at {from}, and nothing drives {to} across the gap");
                self.finding((Rule::Undriven, self.matters_at(gate)), gap, &[end, start], message)
            } else if blocks[0] == gate {
                let message = format!("nothing drives {}", circuit.place(gate));
                self.finding((Rule::Undriven, false), gate, &[], message)
            } else {
                let message = format!("nothing drives the wire that {} reads", circuit.place(gate));
                self.finding((Rule::Undriven, false), blocks[0], &[gate], message)
            };
            findings.push(finding);
        }
        let ends = dead_ends.drain(..).enumerate().filter(|(index, _)| !bridged.contains(index));
        for (_, LooseEnd { blocks, gate }) in ends {
            let message = match blocks[0] == gate {
                true => format!("{} drives nothing", circuit.place(gate)),
                false => {
                    format!("the wire from {} ends here, and nothing reads it", circuit.place(gate))
                }
            };
            findings.push(self.finding((Rule::DeadEnd, false), blocks[0], &[gate], message));
        }
    }

    /// The empty place at which one block would carry a signal from `end` to `start`.
    fn gap_between(&self, end: BlockPos, start: BlockPos) -> Option<BlockPos> {
        let world = self.circuit.world();
        let touches = |gap: BlockPos, pos: BlockPos, is_output: bool| {
            let (state, step) = (world.get(pos), gap - pos);
            match (state.kind().is_gate(), state.facing()) {
                (true, Some(back)) => {
                    let side = if is_output { back.opposite() } else { back };
                    gap == pos.offset(side)
                        || (gap == pos.offset_by(side, 2) && world.get(pos.offset(side)).conducts())
                }
                _ => {
                    step.x.abs() + step.z.abs() == 1 && step.y.abs() <= 1
                        || step.x == 0 && step.z == 0 && step.y.abs() == 1
                }
            }
        };
        let gaps = within(2, start).filter(|&gap| world.get(gap).is_air());
        (gaps.filter(|&gap| touches(gap, end, true) && touches(gap, start, false)))
            .min_by_key(|gap| (!world.get(gap.down()).holds_wire(), gap.y.abs_diff(start.y)))
    }

    fn undriven(&self) -> Vec<LooseEnd> {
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
            gates.map(|id| LooseEnd { blocks: vec![netlist[id].pos], gate: netlist[id].pos });
        gates.chain(netlist.nets().filter_map(|net| self.undriven_net(net))).collect()
    }

    fn undriven_net(&self, net: NetId) -> Option<LooseEnd> {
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
        let (read, gate) = wires.iter().find_map(|&wire| {
            let mut readers = circuit.readers(wire).map(|(pos, _)| pos);
            Some((wire, readers.find(|&pos| wires.len() > SHORT || has_no_other(pos))?))
        })?;
        let mut seen = AHashSet::new();
        let steps = crate::wires::search([read], |wire| netlist.feeders(wire), &mut seen);
        let mut blocks: Vec<_> = steps.map(|step| circuit.wire_pos(step.wire)).collect();
        blocks.reverse();
        Some(LooseEnd { blocks, gate })
    }

    fn dead_ends(&self) -> Vec<LooseEnd> {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let mut nets = AHashSet::new();
        let mut ends = Vec::new();
        for source in netlist.nodes().filter(|&node| self.is_unread(node)) {
            let gate = netlist[source].pos;
            let Some((first, _)) = netlist.driven_wires(source).next() else {
                ends.push(LooseEnd { blocks: vec![gate], gate });
                continue;
            };
            let net = netlist.wire(first).net;
            if !nets.insert(net) {
                continue;
            }
            let mut seen = AHashSet::new();
            let starts = netlist.driven_wires(source).filter(|&(_, loss)| loss == 0);
            let steps = crate::wires::search(
                starts.map(|(wire, _)| wire),
                |wire| netlist.fed(wire),
                &mut seen,
            );
            let wires: Vec<_> = steps.map(|step| step.wire).collect();
            // With a reader farther on, the signal has decayed.
            if wires.iter().all(|&wire| circuit.readers(wire).next().is_none()) {
                let blocks = wires.iter().rev().map(|&wire| circuit.wire_pos(wire)).collect();
                ends.push(LooseEnd { blocks, gate });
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
