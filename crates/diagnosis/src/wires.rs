//! Searches along wire, for where a signal dies or leads nowhere.

use std::collections::VecDeque;

use ahash::AHashSet;
use redwire::netlist::{Element, NodeId, WireId};
use redwire::{BlockPos, Power};

use crate::circuit::Pin;
use crate::place::counted;
use crate::{Circuit, Way};

/// A signal that dies on its way to an input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decay {
    pub source: NodeId,
    /// The strength that it starts with, which is also how many wires it lights.
    pub strength: Power,
    /// The first wire that stays dark.
    pub dies_at: WireId,
    /// The wires on the whole way.
    pub length: usize,
    pub target: BlockPos,
    pub way: Way,
}

/// Where a search has got to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub wire: WireId,
    /// The wire before it, and the one that the way began with.
    pub previous: WireId,
    pub start: WireId,
    pub distance: usize,
}

/// Meets the wires nearest first, and passes over those that it or an earlier search has `seen`.
pub(crate) fn search<Next: Iterator<Item = WireId>>(
    starts: impl IntoIterator<Item = WireId>,
    next: impl Fn(WireId) -> Next,
    seen: &mut AHashSet<WireId>,
) -> impl Iterator<Item = Step> {
    let first = |wire| Step { wire, previous: wire, start: wire, distance: 0 };
    let mut queue: VecDeque<_> = starts.into_iter().map(first).collect();
    std::iter::from_fn(move || {
        let step = std::iter::from_fn(|| queue.pop_front()).find(|step| seen.insert(step.wire))?;
        let (previous, distance) = (step.wire, step.distance + 1);
        queue.extend(next(previous).map(|wire| Step { wire, previous, distance, ..step }));
        Some(step)
    })
}

impl Circuit {
    /// The inputs, observers and outputs that read a wire.
    pub(crate) fn readers(&self, wire: WireId) -> impl Iterator<Item = (BlockPos, Way)> {
        let netlist = &self.netlist;
        let inputs = (netlist.readers(wire))
            .map(|(node, input)| (netlist[node].pos, Way::into_node(&netlist[node], input)));
        let observer = self.watcher_of(self.wire_pos(wire));
        (inputs.chain(observer.map(|node| (netlist[node].pos, Way::Watch))))
            .chain(self.output_of(Element::Wire(wire)).map(|pos| (pos, Way::Main)))
    }

    /// Whether a node's signal of this strength comes to any input or output, or it is watched.
    pub(crate) fn is_read(&self, node: NodeId, strength: Power) -> bool {
        let mut wires = self.netlist.driven_wires(node).filter(|&(_, loss)| loss < strength.0);
        self.netlist.fan_out(node).any(|connection| connection.loss < strength.0)
            || self.output_of(Element::Node(node)).is_some()
            || self.watcher_of(self.netlist[node].pos).is_some()
            || wires.any(|(wire, _)| self.readers(wire).next().is_some())
    }

    /// The farthest wire that a node's signal comes to, or the node if it drives none.
    pub(crate) fn far_end(&self, node: NodeId) -> BlockPos {
        let last = self.netlist.driven_wires(node).max_by_key(|&(_, loss)| loss);
        last.map_or(self.netlist[node].pos, |(wire, _)| self.wire_pos(wire))
    }

    /// The nearest signal that dies on its way to a pin, when each node gives what `level` says.
    pub(crate) fn decay_before(
        &self,
        pin: &Pin,
        (target, way): (BlockPos, Way),
        level: impl Fn(NodeId) -> Power,
        seen: &mut AHashSet<WireId>,
    ) -> Option<Decay> {
        let source = |wire| {
            let mut drivers = self.netlist.wire_drivers(wire);
            drivers.find(|&(node, loss)| level(node).min(Power::FULL).0 > loss)
        };
        let dark = pin.wires.iter().copied().filter(|&wire| source(wire).is_none());
        search(dark, |wire| self.netlist.feeders(wire), seen).find_map(|step| {
            let (source, loss) = source(step.wire)?;
            let length = usize::from(loss) + 1 + step.distance;
            Some(Decay {
                source,
                strength: Power(loss + 1),
                dies_at: step.previous,
                length,
                target,
                way,
            })
        })
    }

    /// The nearest reader that a node's signal dies short of, along wire that is `open`.
    pub(crate) fn decay_after(
        &self,
        source: NodeId,
        strength: Power,
        open: impl Fn(WireId) -> bool,
        wanted: impl Fn(WireId, BlockPos, Way) -> bool,
        seen: &mut AHashSet<WireId>,
    ) -> Option<Decay> {
        let netlist = &self.netlist;
        let is_beyond = |&wire: &WireId| {
            let mut drivers = netlist.wire_drivers(wire);
            open(wire) && !drivers.any(|(node, loss)| node == source && loss < strength.0)
        };
        let last_lit = netlist.driven_wires(source).filter(|&(_, loss)| loss + 1 == strength.0);
        let next = |wire| netlist.fed(wire).filter(is_beyond);
        search(last_lit.flat_map(|(wire, _)| next(wire)), next, seen).find_map(|step| {
            let mut readers = self.readers(step.wire);
            let (target, way) = readers.find(|&(pos, way)| wanted(step.wire, pos, way))?;
            let length = usize::from(strength.0) + 1 + step.distance;
            Some(Decay { source, strength, dies_at: step.start, length, target, way })
        })
    }

    pub(crate) fn describe_decay(&self, decay: &Decay) -> String {
        let Decay { source, strength, dies_at, length, target, way } = *decay;
        let weak = (strength < Power::FULL).then(|| format!(" of strength {strength}"));
        format!(
            "the signal{} from {} dies at {}, after {}; the way to {}{} has {length}",
            weak.unwrap_or_default(),
            self.node_place(source),
            self.place(self.wire_pos(dies_at)).pos,
            counted(strength.0.into(), "wire"),
            way.of(),
            self.place(target),
        )
    }
}
