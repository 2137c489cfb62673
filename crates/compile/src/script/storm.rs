//! Runs one storm: the wire's updates, call by call in the game's order, over a [`FanOut`].

use super::fan_out::{Call, FanOut, Target};
use super::{Edge, ListenerCall};
use crate::graph::{NodeId, Path, Port, Role};

/// A level for each port.
pub(super) type Levels = [u8; 2];

/// A call that reached something other than wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// A target is notified for the first time, or with other levels at its ports than before.
    Target {
        target: u16,
        levels: Levels,
    },
    Listener,
    Trigger(NodeId),
    Rearm,
}

pub(super) struct Storm {
    pub arrivals: Vec<Arrival>,
    /// One for each arrival at a listener.
    pub notified: Vec<ListenerCall>,
    /// The most wire updates that were under way at once.
    pub depth: usize,
}

/// The levels that the other sources keep up.
pub(super) struct Baseline {
    /// The rivals that are not hidden, sorted, with their levels.
    pub known: Vec<(NodeId, u8)>,
    /// By wire.
    pub wires: Vec<u8>,
    /// By target: an appliance's. The steps of other targets hold whatever else reaches their ports.
    pub ports: Vec<Levels>,
}

impl FanOut<'_> {
    /// What the other sources keep up, given their levels, leaving out those that the key hides.
    pub fn baseline(&self, key: &[(NodeId, Option<u8>)], level: impl Fn(NodeId) -> u8) -> Baseline {
        let hidden: Vec<_> =
            key.iter().filter(|rival| rival.1.is_none()).map(|rival| rival.0).collect();
        let counts = |node| node != self.source && hidden.binary_search(&node).is_err();
        let strongest = |paths: &[Path]| {
            (paths.iter().filter(|from| level(from.end()) > 0 && counts(from.end())))
                .map(|from| level(from.end()).saturating_sub(from.loss()))
                .fold(0, u8::max)
        };
        let ports = self.targets.iter().map(|target| match target.role {
            Role::Appliance | Role::Bulb => [strongest(&self.graph.inputs[target.node]), 0],
            _ => [0; 2],
        });
        let wires = self.cone.iter().map(|wire| strongest(&self.graph.reach[wire.end()]));
        Baseline {
            known: key.iter().filter_map(|&(node, level)| Some((node, level?))).collect(),
            wires: wires.collect(),
            ports: ports.collect(),
        }
    }

    /// The levels at a target's ports while the source rests at `level`.
    pub fn at_rest(&self, target: usize, level: u8, baseline: &Baseline) -> Levels {
        let wire =
            |wire: usize| baseline.wires[wire].max(level.saturating_sub(self.cone[wire].loss()));
        ports(&self.targets[target], level, baseline.ports[target], wire)
    }

    pub fn storm(&self, edge: Edge, baseline: &Baseline) -> Storm {
        let resting = self.cone.iter().zip(&baseline.wires);
        let mut wires: Vec<u8> = resting
            .map(|(path, &baseline)| baseline.max(edge.old.saturating_sub(path.loss())))
            .collect();
        let mut seen = vec![None; self.targets.len()];
        let mut powered: Vec<bool> = (0..self.targets.len())
            .map(|index| self.at_rest(index, edge.old, baseline)[0] > 0)
            .collect();
        let mut storm = Storm { arrivals: Vec::new(), notified: Vec::new(), depth: 0 };

        // Nested or queued, updates run depth first. Only what a handler does after sending one could
        // tell the two apart, and these handlers do nothing then but send more.
        let mut stack = Vec::new();
        let mut row = self.calls[self.opening].iter();
        loop {
            let Some(&call) = row.next() else {
                let Some(outer) = stack.pop() else { return storm };
                row = outer;
                continue;
            };
            let inner = match call {
                Call::Wire(wire) => {
                    let index = usize::from(wire);
                    let direct = if self.cone[index].loss() == 0 { edge.new } else { 0 };
                    let feeders = self.feeders[wire.into()].iter();
                    let fed = feeders.fold(0, |most, &feeder| wires[usize::from(feeder)].max(most));
                    let level = direct.max(baseline.wires[index]).max(fed.saturating_sub(1));
                    (std::mem::replace(&mut wires[index], level) != level).then_some(wire.into())
                }
                Call::Target(target) => {
                    let index = usize::from(target);
                    let levels =
                        ports(&self.targets[index], edge.new, baseline.ports[index], |w| wires[w]);
                    if seen[index].replace(levels) != Some(levels) {
                        storm.arrivals.push(Arrival::Target { target, levels });
                    }
                    let crossed =
                        std::mem::replace(&mut powered[index], levels[0] > 0) != (levels[0] > 0);
                    if crossed && let Some(half) = self.other_half(index) {
                        powered[half] = levels[0] > 0;
                    }
                    if crossed && self.targets[index].role == Role::Bulb {
                        // Its readers may be out of step from here on, whatever they have seen.
                        self.readers(index).for_each(|reader| seen[reader] = None);
                    }
                    self.targets[index].sequel.filter(|_| crossed)
                }
                Call::Listener(listener) => {
                    let call = self.listener_call(listener, edge, baseline, &wires);
                    if storm.notified.iter().rfind(|last| last.pos == call.pos) != Some(&call) {
                        storm.notified.push(call);
                        storm.arrivals.push(Arrival::Listener);
                    }
                    None
                }
                Call::Trigger(observer) => {
                    if !storm.arrivals.contains(&Arrival::Trigger(observer)) {
                        storm.arrivals.push(Arrival::Trigger(observer));
                    }
                    None
                }
                Call::Rearm => {
                    storm.arrivals.push(Arrival::Rearm);
                    None
                }
            };
            if let Some(inner) = inner {
                stack.push(std::mem::replace(&mut row, self.calls[inner].iter()));
                storm.depth = storm.depth.max(stack.len());
            }
        }
    }

    fn listener_call(
        &self,
        listener: u16,
        edge: Edge,
        baseline: &Baseline,
        wires: &[u8],
    ) -> ListenerCall {
        let (pos, in_range) = &self.listeners.notified[usize::from(listener)];
        let ends_on =
            |place: usize| baseline.wires[place] > 0 || edge.new > self.cone[place].loss();
        let lagging = in_range.iter().filter(|&&place| (wires[place] > 0) != ends_on(place));
        ListenerCall { pos: *pos, lagging: lagging.map(|&place| self.cone[place].end()).collect() }
    }

    /// The targets that read a bulb.
    fn readers(&self, bulb: usize) -> impl Iterator<Item = usize> {
        let links = self.graph.links[self.targets[bulb].node].iter();
        links.filter_map(|link| self.targets.iter().position(|target| target.node == link.end()))
    }

    /// The target that is the other half of a door.
    fn other_half(&self, target: usize) -> Option<usize> {
        self.targets[target].sequel?;
        let pos = self.graph.part(self.targets[target].node).positions().nth(1)?;
        let node = self.graph.node_at(pos)?;
        self.targets.iter().position(|target| target.node == node)
    }
}

fn ports(target: &Target, source: u8, baseline: Levels, wire: impl Fn(usize) -> u8) -> Levels {
    let mut levels = baseline;
    for port in Port::BOTH.map(|port| port as usize) {
        if target.direct[port] {
            levels[port] = levels[port].max(source);
        }
    }
    for &(port, tap) in &target.taps {
        levels[port as usize] = levels[port as usize].max(wire(tap.into()));
    }
    levels
}
