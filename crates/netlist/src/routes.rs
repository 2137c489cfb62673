//! The wires that a signal passes, and the signals that die on the way.

use ahash::AHashSet;
use redwire_blocks::Power;

use crate::{Element, Input, Netlist, NodeId, WireId};

/// Wire that leads from an output to an input, but is too long for any signal to arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostConnection {
    /// The node whose signal dies.
    pub from: NodeId,
    /// The node that it does not reach.
    pub to: NodeId,
    /// Which input of that node.
    pub input: Input,
    /// The strength that the shortest way would take: 15 or more.
    pub loss: u32,
    /// The first wire on that way which a strength of 15 leaves at 0.
    pub dies_at: WireId,
}

/// A search against the flow of power. It meets the wires nearest first.
struct Search {
    met: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    wire: WireId,
    loss: u32,
    /// The step that this wire feeds, or itself at the end of the way.
    next: usize,
}

impl Search {
    fn back_from(netlist: &Netlist, ends: impl IntoIterator<Item = WireId>) -> Self {
        let mut seen = AHashSet::new();
        let mut meet = |met: &mut Vec<Step>, step: Step| {
            if seen.insert(step.wire) {
                met.push(step);
            }
        };
        let mut met = Vec::new();
        for wire in ends {
            let next = met.len();
            meet(&mut met, Step { wire, loss: 0, next });
        }
        let mut next = 0;
        while let Some(&Step { wire, loss, .. }) = met.get(next) {
            for wire in netlist.feeders(wire) {
                meet(&mut met, Step { wire, loss: loss + 1, next });
            }
            next += 1;
        }
        Self { met }
    }

    /// Each node that powers a wire directly, with that wire's step.
    fn sources(&self, netlist: &Netlist) -> impl Iterator<Item = (NodeId, Step)> {
        self.met.iter().flat_map(|&step| {
            let direct = netlist.wire_drivers(step.wire).filter(|&(_, loss)| loss == 0);
            direct.map(move |(node, _)| (node, step))
        })
    }

    fn way_from(&self, step: Step) -> impl Iterator<Item = WireId> {
        std::iter::successors(Some(step), |step| (step.loss > 0).then(|| self.met[step.next]))
            .map(|step| step.wire)
    }
}

impl Netlist {
    /// The shortest run of wire from a node's output to a wire, in order and however long. The
    /// loss at each wire is its index. It is empty if there is no way.
    pub fn route(&self, from: NodeId, to: WireId) -> Vec<WireId> {
        let search = Search::back_from(self, [to]);
        let start = search.sources(self).find(|&(node, _)| node == from);
        start.map(|(_, step)| search.way_from(step).collect()).unwrap_or_default()
    }

    /// The nodes that would drive an input of this one if the wire were shorter, nearest first for
    /// each input. It searches the nets that the node taps.
    pub fn lost_drivers(&self, to: NodeId) -> Vec<LostConnection> {
        let range = usize::from(Power::FULL.0);
        let mut lost = Vec::new();
        for input in [Input::Front, Input::Side, Input::Above] {
            let ends = self.taps(to).filter_map(|tap| match tap {
                (Element::Wire(wire), at) if at == input => Some(wire),
                _ => None,
            });
            let mut ends =
                ends.filter(|&wire| self.net(self.wire(wire).net).len() > range).peekable();
            if ends.peek().is_none() {
                continue;
            }
            let search = Search::back_from(self, ends);
            let drivers = self.drivers(to).filter(|driver| driver.input == input);
            let mut known: AHashSet<_> = drivers.map(|driver| driver.from).collect();
            for (from, step) in search.sources(self).filter(|&(from, _)| known.insert(from)) {
                let dies_at = search.way_from(step).nth(range);
                let loss = step.loss;
                lost.extend(dies_at.map(|dies_at| LostConnection {
                    from,
                    to,
                    input,
                    loss,
                    dies_at,
                }));
            }
        }
        lost
    }
}
