//! The ports of a generated circuit, which has no lamps to show where its outputs are.
//!
//! An output is a *dead end*: a gate or a net of wire that nothing reads. Generators also leave
//! dead ends that mean nothing, such as a track that runs on past its last branch. Those carry a
//! signal that some gate reads elsewhere.
//!
//! A true output may be read too, as a sum is by its carry, or a counter's bit by the next. So
//! *stubs* of wire that lead nowhere, and latches, are offered as well if there are few of them.

use std::collections::{BTreeMap, BTreeSet};

use redwire::blocks::{Kind, wire};
use redwire::netlist::{Element, Input, Netlist, NodeId, NodeKind, Opaque, WireId};
use redwire::{BlockPos, World};

/// More latches than this are taken for inner state, if there are dead ends to go by.
const FEW_LATCHES: usize = 8;

/// The gates and switches whose power a place gets through nothing but wire and repeaters.
type Signal = BTreeSet<NodeId>;

/// A build that is nothing but switches, gates and wire.
pub(super) struct Logic {
    pub netlist: Netlist,
}

impl Logic {
    pub fn of(world: &World) -> Option<Self> {
        // Generators often leave it to the game to shape their wire.
        let mut shaped = world.clone();
        for (pos, state) in world.blocks() {
            match state.kind() {
                Kind::Wire => _ = shaped.set(pos, wire::fresh_shape(world, pos, state)),
                Kind::Piston | Kind::Hopper | Kind::Dispenser => return None,
                _ => {}
            }
        }
        Some(Self { netlist: Netlist::of(&shaped).ok()? })
    }

    /// The likely outputs by what they are. No two have the same signal.
    pub fn outputs(&self) -> [(&'static str, BTreeSet<BlockPos>); 3] {
        let netlist = &self.netlist;
        let is_switch = |node: &NodeId| {
            use NodeKind::{Button, Lever};
            matches!(netlist[*node].kind, Lever | Button | NodeKind::Opaque(Opaque::Sensor))
        };
        let switches: Vec<_> = netlist.nodes().filter(is_switch).collect();
        let live: BTreeSet<_> = match switches.is_empty() {
            true => netlist.nodes().filter(|&node| netlist.taps(node).next().is_some()).collect(),
            false => netlist.downstream(switches.iter().copied()).into_iter().collect(),
        };
        let by_signal = |elements: Vec<Element>| {
            let signals = elements.into_iter().map(|it| (self.signal_of(it), netlist.pos(it)));
            let is_computed =
                |signal: &Signal| signal.iter().any(|node| live.contains(node) && !is_switch(node));
            signals.filter(|(signal, _)| is_computed(signal)).collect::<BTreeMap<_, _>>()
        };
        let gates = netlist.nodes().filter(|&node| !self.only_repeats(node));
        let read: BTreeSet<_> = gates
            .flat_map(|node| [Input::Front, Input::Side].map(|input| self.signal_at(node, input)))
            .collect();
        let mut dead_ends = by_signal(self.unread());
        dead_ends.retain(|signal, _| !read.contains(signal));
        let [mut latches, mut stubs] = [self.latches(), self.stubs()].map(by_signal);
        if latches.len() > FEW_LATCHES && !dead_ends.is_empty() {
            latches.clear();
        }
        dead_ends.retain(|signal, _| !latches.contains_key(signal));
        stubs.retain(|signal, _| !dead_ends.contains_key(signal));
        if stubs.len() > switches.len() || !latches.is_empty() {
            stubs.clear();
        }
        [("dead end", dead_ends), ("stub", stubs), ("latched bit", latches)]
            .map(|(noun, found)| (noun, found.into_values().collect()))
    }

    /// The last wires of the branches that lead to no input, in nets that are read.
    fn stubs(&self) -> Vec<Element> {
        let netlist = &self.netlist;
        let is_stub = |&wire: &WireId| {
            netlist.feeders(wire).len() == 1
                && netlist.readers(wire).len() == 0
                && netlist.wire_drivers(wire).all(|(_, loss)| loss > 0)
        };
        let nets = netlist.nets().map(|net| netlist.net(net)).filter(|net| self.is_read(net));
        nets.flatten().copied().filter(is_stub).map(Element::Wire).collect()
    }

    fn is_read(&self, net: &[WireId]) -> bool {
        net.iter().any(|&wire| self.netlist.readers(wire).len() > 0)
    }

    /// One side of each pair of torches that hold each other.
    fn latches(&self) -> Vec<Element> {
        let netlist = &self.netlist;
        let rank = |node: NodeId| (netlist.fan_out(node).len(), netlist[node].pos);
        let torches = netlist.nodes().filter(|&node| netlist[node].kind == NodeKind::Torch);
        let sides = torches.filter(|&node| {
            self.signal_at(node, Input::Front).into_iter().any(|other| {
                rank(other) < rank(node) && self.signal_at(other, Input::Front).contains(&node)
            })
        });
        // A wire shows the bit where a builder would take it from, unless others drive it too.
        let place = |node: NodeId| {
            let wires = netlist.driven_wires(node);
            let own =
                wires.filter(|&(wire, loss)| loss == 0 && netlist.wire_drivers(wire).len() == 1);
            let highest = own.map(|(wire, _)| wire).max_by_key(|&wire| {
                let pos = netlist.wire(wire).pos;
                (pos.y, std::cmp::Reverse(pos))
            });
            highest.map_or(Element::Node(node), Element::Wire)
        };
        sides.map(place).collect()
    }

    /// The nets and gates that nothing reads.
    fn unread(&self) -> Vec<Element> {
        let netlist = &self.netlist;
        let nets = netlist.nets().map(|net| netlist.net(net)).filter(|net| !self.is_read(net));
        let wires = nets.filter_map(|net| self.tip(net)).map(Element::Wire);
        let gates = netlist.nodes().filter(|&node| {
            use NodeKind::{Comparator, Repeater, Torch};
            matches!(netlist[node].kind, Repeater | Comparator(_) | Torch)
                && netlist.effects(node).len() + netlist.driven_wires(node).len() == 0
        });
        wires.chain(gates.map(Element::Node)).collect()
    }

    /// The wire at which to read a net: one that the most drivers reach, and of those the furthest
    /// end. A net whose ends are all driven is read where they join.
    fn tip(&self, net: &[WireId]) -> Option<WireId> {
        let netlist = &self.netlist;
        net.iter().copied().max_by_key(|&wire| {
            let loss = netlist.wire_drivers(wire).map(|(_, loss)| loss).min().unwrap_or(0);
            let tail = if netlist.feeders(wire).len() <= 1 { loss } else { 0 };
            let pos = std::cmp::Reverse(netlist.wire(wire).pos);
            (netlist.wire_drivers(wire).len(), tail, loss > 0, pos)
        })
    }

    fn only_repeats(&self, node: NodeId) -> bool {
        self.netlist[node].kind == NodeKind::Repeater
            && self.netlist.drivers(node).all(|driver| driver.input == Input::Front)
    }

    fn signal_of(&self, element: Element) -> Signal {
        self.signal(match element {
            Element::Node(node) => vec![node],
            Element::Wire(wire) => self.netlist.wire_drivers(wire).map(|(node, _)| node).collect(),
        })
    }

    fn signal_at(&self, node: NodeId, input: Input) -> Signal {
        let drivers = self.netlist.drivers(node).filter(|driver| driver.input == input);
        self.signal(drivers.map(|driver| driver.from).collect())
    }

    fn signal(&self, mut drivers: Vec<NodeId>) -> Signal {
        let mut seen = Signal::new();
        while let Some(node) = drivers.pop() {
            if seen.insert(node) && self.only_repeats(node) {
                drivers.extend(self.netlist.drivers(node).map(|driver| driver.from));
            }
        }
        seen.retain(|&node| !self.only_repeats(node));
        seen
    }
}
