//! What drives a block, and what it drives.

use std::fmt;

use ahash::AHashSet;
use redwire::netlist::{Element, Input, NodeId, NodeKind};
use redwire::{BlockPos, Power};
use redwire_testbench::{Error, Subject};
use serde::Serialize;

use crate::circuit::Pin;
use crate::place::{counted, position};
use crate::wires::{Decay, search};
use crate::{Circuit, Place, Way};

/// The fan-in and the fan-out of one block. It displays as two trees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The block.
    #[serde(flatten)]
    pub place: Place,
    /// Its strength.
    pub level: u8,
    /// What drives it, if that was asked. Each is followed by what drives that.
    pub drivers: Option<Vec<Link>>,
    /// What it drives, if that was asked. Each is followed by what that drives.
    pub driven: Option<Vec<Link>>,
}

/// One block in a fan-in or a fan-out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The block.
    #[serde(flatten)]
    pub place: Place,
    /// How many connections away it is, from 1.
    pub depth: usize,
    /// The block at the connection's other end, which is one nearer.
    #[serde(serialize_with = "position")]
    pub parent: BlockPos,
    /// Which input the connection goes into.
    pub input: Way,
    /// The strength that is lost on the way. From 15 on, nothing arrives.
    pub loss: usize,
    /// The block's strength.
    pub level: u8,
    /// The delay of a gate, a torch or an observer, in game ticks.
    pub delay: Option<u64>,
    /// Whether the block is followed further at another place in the list.
    pub repeated: bool,
    /// What is amiss on its far side, as where its wire ends with nothing to read it.
    pub remark: Option<String>,
}

/// The far end of a connection, its input and its loss.
type Neighbor = (BlockPos, Way, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Towards {
    Drivers,
    Driven,
}

impl Circuit {
    /// Traces each block of a subject through that many connections: to what drives it, and to what
    /// it drives. A depth of 0 leaves that side out.
    pub fn trace(
        &self,
        subject: &Subject,
        fan_in: usize,
        fan_out: usize,
    ) -> Result<Vec<Trace>, Error> {
        let (_, port) = subject.port(&self.ports)?;
        let trace = |&offset: &BlockPos| {
            let pos = self.build.origin + offset;
            if port.positions().len() == 1 && self.world().get(pos).is_air() {
                let message = format!("there is no block at {offset}");
                let help = "positions count from the build's minimum corner";
                return Err(Error::Request(format!("{message}\nhelp: {help}")));
            }
            Ok(Trace {
                place: self.place(pos),
                level: self.level_at(pos),
                drivers: (fan_in > 0).then(|| self.tree(pos, fan_in, Towards::Drivers)),
                driven: (fan_out > 0).then(|| self.tree(pos, fan_out, Towards::Driven)),
            })
        };
        port.positions().iter().map(trace).collect()
    }

    fn level_at(&self, pos: BlockPos) -> u8 {
        self.pin_at(pos).strength(|node| self.level(node)).0
    }

    /// Breadth first, so that each block is followed where it is nearest.
    fn tree(&self, root: BlockPos, most: usize, towards: Towards) -> Vec<Link> {
        let mut followed = AHashSet::from([root]);
        let (mut links, mut children) = (Vec::<Link>::new(), Vec::new());
        // The children of the root come first, and then those of each link in turn.
        while children.len() <= links.len() {
            let (pos, depth, is_open) = match children.len().checked_sub(1).map(|at| &links[at]) {
                Some(link) => {
                    let pos = self.build.origin + link.place.pos;
                    let is_open = link.depth < most && !link.repeated;
                    (pos, link.depth, is_open && self.netlist.node_at(pos).is_some())
                }
                None => (root, 0, true),
            };
            let first = links.len();
            let mut neighbors = match towards {
                _ if !is_open => Vec::new(),
                Towards::Drivers => self.drivers_of(pos),
                Towards::Driven => self.driven_by(pos),
            };
            neighbors.sort_unstable_by_key(|&(pos, way, loss)| (way, pos, loss));
            neighbors.dedup_by_key(|&mut (pos, way, _)| (pos, way));
            for (other, input, loss) in neighbors {
                let node = self.netlist.node_at(other);
                links.push(Link {
                    place: self.place(other),
                    depth: depth + 1,
                    parent: pos - self.build.origin,
                    input,
                    loss,
                    level: self.level_at(other),
                    delay: node.and_then(|node| self.gate_delay(node)),
                    repeated: !followed.insert(other),
                    remark: node.and_then(|node| self.remark(node, towards)),
                });
            }
            children.push(first..links.len());
        }
        let mut ordered = Vec::with_capacity(links.len());
        let mut stack: Vec<_> = children[0].clone().rev().collect();
        while let Some(index) = stack.pop() {
            ordered.push(links[index].clone());
            stack.extend(children[index + 1].clone().rev());
        }
        ordered
    }

    fn gate_delay(&self, node: NodeId) -> Option<u64> {
        use NodeKind::*;
        let node = &self.netlist[node];
        let is_gate = matches!(node.kind, Repeater | Comparator(_) | Torch | Observer);
        node.delay().filter(|_| is_gate).map(|delay| delay.0)
    }

    fn remark(&self, node: NodeId, towards: Towards) -> Option<String> {
        self.gate_delay(node)?;
        let pos = self.netlist[node].pos;
        match towards {
            Towards::Drivers => self.drivers_of(pos).is_empty().then(|| "nothing drives it".into()),
            Towards::Driven if !self.driven_by(pos).is_empty() => None,
            Towards::Driven if self.output_of(Element::Node(node)).is_some() => None,
            Towards::Driven if self.far_end(node) == pos => Some("it drives nothing".into()),
            Towards::Driven => {
                Some(format!("its wire ends at {}, unread", self.place(self.far_end(node)).pos))
            }
        }
    }

    fn drivers_of(&self, pos: BlockPos) -> Vec<Neighbor> {
        let netlist = &self.netlist;
        let of_pin = |pin: Pin, way| {
            let lost = (pin.drivers.is_empty()).then(|| {
                self.decay_before(&pin, (pos, way), |_| Power::FULL, &mut AHashSet::new())
            });
            let lost = lost.flatten().map(|decay| (decay.source, decay.length - 1));
            let drivers = pin.drivers.into_iter().map(|(node, loss)| (node, loss.into()));
            drivers.chain(lost).map(move |(node, loss)| (netlist[node].pos, way, loss))
        };
        let Some(node) = netlist.node_at(pos) else {
            return of_pin(self.pin_at(pos), Way::Main).collect();
        };
        let inputs = [Input::Front, Input::Side, Input::Above].into_iter();
        let mut all: Vec<_> = inputs
            .flat_map(|input| of_pin(self.pin(node, input), Way::into_node(&netlist[node], input)))
            .collect();
        if let Some(watched) = netlist[node].watches() {
            let is_driver = |cause| netlist.drivers(node).any(|driver| driver.from == cause);
            let causes = netlist.causes(node).filter(|&cause| !is_driver(cause));
            let causes = causes.map(|cause| netlist[cause].pos).chain([watched]);
            all.extend(causes.map(|pos| (pos, Way::Watch, 0)));
        }
        all
    }

    fn driven_by(&self, pos: BlockPos) -> Vec<Neighbor> {
        let netlist = &self.netlist;
        let read_from = |(wire, loss)| self.readers(wire).map(move |(pos, way)| (pos, way, loss));
        let mut all = Vec::new();
        match netlist.at(pos) {
            Some(Element::Wire(wire)) => {
                let mut seen = AHashSet::new();
                let steps = search([wire], |wire| netlist.fed(wire), &mut seen);
                let in_reach = steps.take_while(|step| step.distance < Power::FULL.0.into());
                all.extend(in_reach.map(|step| (step.wire, step.distance)).flat_map(read_from));
                all.retain(|&(other, ..)| other != pos);
            }
            Some(Element::Node(node)) => {
                all.extend(netlist.fan_out(node).map(|it| {
                    let to = &netlist[it.to];
                    (to.pos, Way::into_node(to, it.input), it.loss.into())
                }));
                let wires = netlist.driven_wires(node).map(|(wire, loss)| (wire, loss.into()));
                all.extend(wires.flat_map(read_from));
                let output = self.output_of(Element::Node(node)).filter(|&other| other != pos);
                all.extend(output.map(|pos| (pos, Way::Main, 0)));
                if all.is_empty() {
                    let seen = &mut AHashSet::new();
                    let lost = self.decay_after(node, Power::FULL, |_| true, |_, _, _| true, seen);
                    all.extend(
                        lost.map(|Decay { target, way, length, .. }| (target, way, length - 1)),
                    );
                }
                let is_driven = |effect| netlist.fan_out(node).any(|it| it.to == effect);
                let watchers = (netlist.effects(node))
                    .filter(|&effect| netlist[effect].watches().is_some() && !is_driven(effect));
                all.extend(watchers.map(|effect| (netlist[effect].pos, Way::Watch, 0)));
            }
            None => all.extend(self.passed_on_by(pos)),
        }
        all.extend(self.watcher_of(pos).map(|node| (netlist[node].pos, Way::Watch, 0)));
        all
    }

    /// What takes power from a plain block: the components that face it, and what the wire beside it
    /// leads to if a component powers it.
    fn passed_on_by(&self, pos: BlockPos) -> Vec<Neighbor> {
        let (netlist, mut all) = (&self.netlist, Vec::new());
        let sources = self.elements_at(pos);
        let is_strong = sources.iter().any(|source| matches!(source, Element::Node(_)));
        let sides = redwire::Direction::QUERY_ORDER.into_iter();
        for beside in sides.map(|side| pos.offset(side)) {
            match netlist.at(beside).filter(|_| self.world().get(pos).conducts()) {
                Some(Element::Wire(_)) if is_strong => all.extend(self.driven_by(beside)),
                Some(Element::Node(node))
                    if netlist.taps(node).any(|(tap, _)| sources.contains(&tap)) =>
                {
                    all.push((beside, Way::Main, 0));
                }
                _ => {}
            }
        }
        all
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} has strength {}", self.place, self.level)?;
        for (heading, links) in [("is driven by", &self.drivers), ("drives", &self.driven)] {
            let Some(links) = links else { continue };
            writeln!(f, "it {heading}{}", if links.is_empty() { " nothing" } else { "" })?;
            links.iter().try_for_each(|link| writeln!(f, "{link}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_INDENTS: usize = 24;
        let Self { place, depth, input, loss, level, .. } = self;
        let indent = 2 * depth.min(&MOST_INDENTS);
        write!(f, "{:indent$}{depth} {} at {}", "", place.block, place.pos)?;
        place.port.iter().try_for_each(|port| write!(f, " ({port})"))?;
        write!(f, ": strength {level}")?;
        self.delay.iter().try_for_each(|delay| write!(f, ", delay {delay}gt"))?;
        if *input != Way::Main {
            write!(f, ", {input}")?;
        }
        match loss {
            0 => {}
            1..15 => write!(f, ", loss {loss}")?,
            _ => write!(f, ", out of reach: the way has {}", counted(loss + 1, "wire"))?,
        }
        self.remark.iter().try_for_each(|remark| write!(f, "; {remark}"))?;
        f.write_str(if self.repeated { " (again)" } else { "" })
    }
}
