//! Signals that are not joined to the way that the walk has found.

use ahash::AHashSet;
use redwire::netlist::{Element, NodeId, NodeKind};
use redwire::{BlockPos, Power};

use super::Reason;
use super::walk::{Rank, Walk};
use crate::Way;
use crate::circuit::Pin;
use crate::motion::within;
use crate::near_misses::{ACROSS_A_GAP, only_responds};

impl Walk<'_> {
    /// Notes that nothing drives a pin, with the signal that just misses it.
    pub fn note_undriven(&mut self, pin: &Pin, (pos, way): (BlockPos, Way)) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let needs_power = !pin.wires.is_empty() || self.needs_power(pos);
        // A torch with no driver is most often a constant, unless a signal near it goes nowhere.
        let lost = |element| {
            let source = self.signal_at(element)?;
            let is_read = circuit.is_read(source, Power::FULL);
            (needs_power || !is_read)
                .then_some(((self.changes(source).is_empty(), is_read), source))
        };
        let main = (way == Way::Main).then_some(pos);
        let node = main.and_then(|pos| netlist.node_at(pos));
        let bypasses = node.into_iter().flat_map(|node| circuit.bypasses(node));
        let beside = bypasses.filter_map(|it| {
            let (doubt, source) = lost(Element::Wire(it.wire))?;
            Some((doubt, source, circuit.wire_pos(it.wire), circuit.describe_bypass(&it)))
        });
        let wires = pin.wires.iter().flat_map(|&wire| netlist.net(netlist.wire(wire).net));
        let starts = wires.map(|&wire| circuit.wire_pos(wire)).chain(main);
        let pairs =
            starts.flat_map(|start| within(ACROSS_A_GAP, start).map(move |end| (end, start)));
        let across = pairs.filter(|&(end, _)| end != pos).filter_map(|(end, start)| {
            let (doubt, source) = lost(netlist.at(end)?)?;
            Some((doubt, source, end, self.describe_gap(end, start)?))
        });
        match beside.chain(across).min_by_key(|&(doubt, ..)| doubt) {
            Some(((is_still, is_read), source, end, message)) => {
                let rank = match (is_still, is_read) {
                    (true, _) => Rank::Quiet,
                    (false, true) => Rank::Suspect,
                    (false, false) => Rank::Broken,
                };
                self.stop((rank, Reason::Unconnected), end, Some(source), message);
            }
            None if needs_power => {
                let message = format!("nothing drives {}{}", way.of(), circuit.place(pos));
                let rank = if pin.wires.is_empty() { Rank::Quiet } else { Rank::Stopped };
                self.stop((rank, Reason::Unconnected), pos, None, message);
            }
            None => {}
        }
    }

    /// Notes a signal that passes by a pin whose own drivers are off.
    pub fn note_bypass(&mut self, pin: &Pin, (pos, way): (BlockPos, Way)) {
        let circuit = self.circuit;
        let is_off = way == Way::Main && !pin.strength(|node| circuit.level(node)).is_on();
        let Some(node) = circuit.netlist.node_at(pos).filter(|_| is_off) else { return };
        for bypass in circuit.bypasses(node) {
            let is_new = |&source: &NodeId| {
                !self.changes(source).is_empty() && pin.drivers.iter().all(|it| it.0 != source)
            };
            if let Some(source) = self.signal_at(Element::Wire(bypass.wire)).filter(is_new) {
                let (pos, text) = (circuit.wire_pos(bypass.wire), circuit.describe_bypass(&bypass));
                self.stop((Rank::Nearby, Reason::Unconnected), pos, Some(source), text);
            }
        }
    }

    /// Whether the block at a position does nothing without a driver.
    fn needs_power(&self, pos: BlockPos) -> bool {
        let netlist = &self.circuit.netlist;
        netlist.node_at(pos).is_none_or(|id| match &netlist[id] {
            node if node.state.kind().is_gate() => node.watches().is_none(),
            node if node.kind == NodeKind::Torch => self.depth <= 1,
            node => only_responds(node.state) && netlist.causes(id).len() == 0,
        })
    }

    /// A node whose power was at an element in the stretch: one that changed, if there is one.
    fn signal_at(&self, element: Element) -> Option<NodeId> {
        let drivers = self.circuit.pin_at(self.circuit.netlist.pos(element)).drivers.into_iter();
        let arrived = drivers
            .filter(|&(node, loss)| self.circuit.gives_power(node) && self.peak(node).0 > loss);
        arrived.map(|(node, _)| node).min_by_key(|&node| self.changes(node).is_empty())
    }

    fn describe_gap(&self, end: BlockPos, start: BlockPos) -> Option<String> {
        let gap = self.circuit.gap_between(end, start)?;
        let [from, gap, to] = [end, gap, start].map(|pos| self.circuit.place(pos));
        Some(format!("the signal ends at {from}; a gap at {} parts that from {to}", gap.pos))
    }

    /// Notes the signals that nothing reads. One that ends just short of the way is suspect.
    pub fn note_dead_ends(&mut self, targets: &[BlockPos]) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let wires = self.nets.iter().flat_map(|&net| netlist.net(net));
        let way: AHashSet<_> = (wires.map(|&wire| circuit.wire_pos(wire)))
            .chain(self.met.iter().map(|&node| netlist[node].pos))
            .chain(targets.iter().copied())
            .collect();
        let near = |end| within(ACROSS_A_GAP, end).filter(|pos| way.contains(pos));
        let noted: AHashSet<_> =
            self.stops.iter().filter_map(|(.., stop)| Some(stop.source.as_ref()?.pos)).collect();
        self.depth = 0;
        for source in netlist.nodes() {
            if !circuit.gives_power(source)
                || !self.peak(source).is_on()
                || circuit.is_read(source, Power::FULL)
                || noted.contains(&circuit.node_place(source).pos)
            {
                continue;
            }
            let mut driven: Vec<_> = netlist.driven_wires(source).collect();
            driven.sort_by_key(|&(_, loss)| loss);
            let wires: Vec<_> = driven.into_iter().map(|(wire, _)| wire).collect();
            let mut tips = circuit.tips(&wires);
            tips.extend(wires.is_empty().then_some(netlist[source].pos));

            let ends = tips.iter().copied().chain(wires.iter().map(|&wire| circuit.wire_pos(wire)));
            let pairs = ends.flat_map(|end| near(end).map(move |start| (end, start)));
            let across = (pairs.filter_map(|(end, start)| {
                Some((
                    (distance(end, start), !circuit.is_misshapen(end)),
                    end,
                    self.describe_gap(end, start)?,
                ))
            }))
            .min_by_key(|&(doubt, ..)| doubt);
            let short_of = || {
                let pairs = tips.iter().flat_map(|&end| near(end).map(move |start| (end, start)));
                let (end, start) = pairs.min_by_key(|&(end, start)| distance(end, start))?;
                let (from, to) = (circuit.place(end), circuit.place(start));
                Some((end, format!("the signal ends at {from}, and nothing joins that to {to}")))
            };
            if let Some((end, message)) = across.map(|(_, end, text)| (end, text)).or_else(short_of)
            {
                let rank =
                    if self.changes(source).is_empty() { Rank::Quiet } else { Rank::Suspect };
                self.stop((rank, Reason::Unconnected), end, Some(source), message);
            } else if !wires.is_empty() && !self.changes(source).is_empty() {
                let [from, end] = [netlist[source].pos, tips[0]].map(|pos| circuit.place(pos));
                let message = format!("the signal from {from} ends at {end}, and nothing reads it");
                self.stop((Rank::Nearby, Reason::Unconnected), tips[0], Some(source), message);
            }
        }
    }

    /// If no signal has been met at all, names the one that comes nearest.
    pub fn note_nearest_change(&mut self, target: BlockPos) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        if self.met.iter().any(|&node| !self.changes(node).is_empty())
            || self.stops.iter().any(|&(rank, ..)| rank < Rank::Quiet)
            || !self.idle_inputs.is_empty()
        {
            return;
        }
        let blocks_of = |node: NodeId| {
            let wires = netlist.driven_wires(node).map(|(wire, _)| circuit.wire_pos(wire));
            wires.chain([netlist[node].pos]).map(move |pos| (node, pos))
        };
        let changed = netlist.nodes().filter(|&node| !self.changes(node).is_empty());
        let nearest = changed.flat_map(blocks_of).min_by_key(|&(_, pos)| distance(pos, target));
        if let Some((source, end)) = nearest {
            let (from, to) = (circuit.place(end), circuit.place(target));
            let message = format!("nothing that changed leads to {to}; the nearest is {from}");
            self.stop((Rank::Stopped, Reason::Unconnected), end, Some(source), message);
        }
    }
}

fn distance(a: BlockPos, b: BlockPos) -> u64 {
    <[i32; 3]>::from(a - b).into_iter().map(|step| u64::from(step.unsigned_abs())).sum()
}
