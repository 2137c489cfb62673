//! Loops that burn out, oscillate or stay on for good.
//!
//! A CPU is one great tangle of loops, nearly all through memory, and those come to rest. So only
//! short rings with no lock are looked for, and rings of any length that stand alone. A ring counts
//! if a strength that is sent round it never settles, and its other inputs can let it through.

use ahash::AHashMap;
use redwire::Power;
use redwire::netlist::{Input, NodeId, NodeKind};

use super::{Finding, Levels, Linter, Rule};
use crate::place::counted;

/// How many nodes one search looks at, unless the ring stands alone.
const SEARCHED: usize = 24;
/// A torch burns out if it goes off 8 times in 60 game ticks, so once in every 8.
const BURNING_LAP: u64 = 4;

/// A node of a ring, and how the one before it comes in.
#[derive(Clone, Copy)]
struct Stage {
    node: NodeId,
    from: NodeId,
    input: Input,
    loss: u8,
}

impl Linter<'_> {
    pub(super) fn find_loops(&self, findings: &mut Vec<Finding>) {
        let netlist = &self.circuit.netlist;
        let mut is_open = vec![false; netlist.nodes().len()];
        for mut group in self.loops.iter().cloned() {
            group.sort_by_key(|&node| (netlist[node].kind != NodeKind::Torch, node));
            group.iter().for_each(|node| is_open[node.index()] = true);
            let inner =
                |&node: &NodeId| netlist.causes(node).filter(|it| is_open[it.index()]).count();
            let stands_alone = group.iter().map(inner).all(|causes| causes == 1);
            let (starts, most) =
                if stands_alone { (1, group.len()) } else { (group.len(), SEARCHED) };
            for &start in &group[..starts] {
                if let Some(ring) = self.ring_through(start, &is_open, most)
                    && let Some(finding) = self.judge(&ring)
                {
                    findings.push(finding);
                    ring.iter().for_each(|stage| is_open[stage.node.index()] = false);
                }
            }
            group.iter().for_each(|node| is_open[node.index()] = false);
        }
    }

    /// The ways into a node by which a change always passes, if the other inputs allow.
    fn stages_into(&self, node: NodeId) -> impl Iterator<Item = Stage> {
        let netlist = &self.circuit.netlist;
        let kind = netlist[node].kind;
        let passes = self.ranges.get(node).can_change()
            && match kind {
                NodeKind::Repeater => {
                    self.ranges.at_input(self.circuit, node, Input::Side) == Levels::OFF
                }
                NodeKind::Torch | NodeKind::Comparator(_) | NodeKind::Observer => true,
                _ => false,
            };
        let powered = netlist.drivers(node).map(|it| (it.from, it.input, it.loss));
        let watched = netlist.causes(node).filter(move |_| kind == NodeKind::Observer);
        (powered.chain(watched.map(|from| (from, Input::Front, 0))))
            .take(if passes { usize::MAX } else { 0 })
            .map(move |(from, input, loss)| Stage { node, from, input, loss })
    }

    /// The shortest ring through a node, in the order of its signal.
    fn ring_through(&self, start: NodeId, is_open: &[bool], most: usize) -> Option<Vec<Stage>> {
        if !is_open[start.index()] {
            return None;
        }
        // Each stage, with the place of the one that it leads to. The search goes upstream.
        let mut met: Vec<(Stage, Option<usize>)> = Vec::new();
        let (mut node, mut place) = (start, None::<usize>);
        loop {
            for stage in self.stages_into(node).filter(|stage| is_open[stage.from.index()]) {
                if stage.from == start {
                    let later = std::iter::successors(place, |&place| met[place].1);
                    return Some(
                        [stage].into_iter().chain(later.map(|place| met[place].0)).collect(),
                    );
                }
                // A ring that stands alone meets no node twice.
                if met.len() < most
                    && (most > SEARCHED || met.iter().all(|(it, _)| it.from != stage.from))
                {
                    met.push((stage, place));
                }
            }
            let next = place.map_or(0, |place| place + 1);
            (node, place) = (met.get(next)?.0.from, Some(next));
        }
    }

    fn judge(&self, ring: &[Stage]) -> Option<Finding> {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let nodes = || ring.iter().map(|stage| &netlist[stage.node]);
        let lap = |level| ring.iter().fold(level, |level, stage| self.pass(stage, level));
        let late = (0..Power::FULL.0).fold(Power::FULL, |level, _| lap(level));
        let has_observer = nodes().any(|node| node.kind == NodeKind::Observer);
        let is_restless = has_observer || lap(late) != late;
        let latches = nodes().all(|node| node.kind == NodeKind::Repeater);
        if !(is_restless || latches) || nodes().any(|node| self.is_unsure(node.pos)) {
            return None;
        }
        let gates = self.gates_of(ring)?;
        let ticks: u64 = nodes().filter_map(|node| node.delay()).map(|delay| delay.0).sum();
        let first = nodes().min_by_key(|node| (node.kind != NodeKind::Torch, node.pos))?;
        let mut gates: Vec<_> = gates.into_iter().map(|gate| circuit.node_place(gate)).collect();
        gates.dedup();
        let unless = match &gates[..] {
            [] => String::new(),
            [gate] => format!(", unless {gate} holds it"),
            [gate, ..] => format!(", unless {gate} or another input holds it"),
        };
        let burns = first.kind == NodeKind::Torch && ticks <= BURNING_LAP && !has_observer;
        let (rule, outcome) = match () {
            () if latches => (Rule::Latches, "that stays on for good once it is all on".to_owned()),
            () if burns => (Rule::Burnout, format!("so fast that it burns out{unless}")),
            () if has_observer => {
                (Rule::Oscillates, format!("that goes on once it is set off{unless}"))
            }
            () => (Rule::Oscillates, format!("that oscillates every {}gt{unless}", 2 * ticks)),
        };
        let (place, size) = (circuit.place(first.pos), counted(ring.len(), "gate"));
        let related: Vec<_> =
            nodes().map(|node| node.pos).filter(|&pos| pos != first.pos).collect();
        // A machine may use a burnout as a burst of pulses.
        let is_error =
            burns && circuit.output_positions().next().is_some() && self.matters_at(first.pos);
        let message = format!("{place} is in a loop of {size} {outcome}");
        Some(self.finding((rule, is_error), first.pos, &related, message))
    }

    /// A stage's output for a level of the one before, with its other inputs out of the way.
    fn pass(&self, stage: &Stage, level: Power) -> Power {
        let (netlist, node) = (&self.circuit.netlist, &self.circuit.netlist[stage.node]);
        let others = |input| {
            let drivers = (netlist.drivers(stage.node))
                .filter(|it| it.input == input && (it.from, input) != (stage.from, stage.input));
            self.ranges.joined(drivers.map(|it| (it.from, it.loss)))
        };
        let arriving = level.less(stage.loss).max(others(stage.input).lowest());
        let (front, side) = match stage.input {
            Input::Front => (arriving, others(Input::Side).lowest()),
            _ => (others(Input::Front).highest(), arriving),
        };
        node.at_rest(front, side).unwrap_or_default()
    }

    /// The other drivers that can stop a ring, or `None` if they cannot all let it run at once.
    fn gates_of(&self, ring: &[Stage]) -> Option<Vec<NodeId>> {
        let netlist = &self.circuit.netlist;
        let mut needs = Vec::new();
        for stage in ring {
            let drivers = netlist.drivers(stage.node).filter(|it| it.from != stage.from);
            let drivers: Vec<_> =
                drivers.filter(|it| self.ranges.get(it.from).can_change()).collect();
            let is_power = |input| stage.input == Input::Side && input == Input::Front;
            let powers = drivers.iter().filter(|it| is_power(it.input)).count();
            let needed = drivers.iter().filter(|it| !is_power(it.input) || powers == 1);
            needs.extend(needed.map(|it| (it.from, is_power(it.input))));
        }
        let mut known: AHashMap<_, _> = ring.iter().map(|stage| (stage.node, None)).collect();
        needs.retain(|(node, _)| !known.contains_key(node));
        let gates = needs.iter().map(|&(node, _)| node).collect();

        // What each need takes of the nodes before it, as far as that is certain.
        let (mut next, most) = (0, needs.len() + 4 * SEARCHED);
        while let Some(&(node, is_on)) = needs.get(next).filter(|_| next < most) {
            next += 1;
            match known.insert(node, Some(is_on)) {
                Some(earlier) if earlier == Some(is_on) => continue,
                Some(_) => return None,
                None => {}
            }
            let is_powered = match netlist[node].kind {
                NodeKind::Torch => !is_on,
                NodeKind::Repeater if self.stages_into(node).next().is_some() => is_on,
                _ => continue,
            };
            let drivers = netlist.drivers(node).filter(|it| it.input == Input::Front);
            if !is_powered || drivers.clone().count() == 1 {
                needs.extend(drivers.map(|it| (it.from, is_powered)));
            }
        }
        Some(gates)
    }
}
