//! Turns a storm's arrivals into the few steps that can make a difference.

use redwire_blocks::Power;
use redwire_blocks::gate::Mode;

use super::Edge;
use super::fan_out::{FanOut, Target};
use super::storm::{Arrival, Baseline, Levels, Storm};
use crate::graph::{NodeId, Port, Role};
use crate::step::{Effect, Step};

/// A step, and the number of the arrival at which it is taken.
type Timed = (usize, Step);

impl FanOut<'_> {
    pub fn prune(&self, edge: Edge, baseline: &Baseline, storm: &Storm) -> Vec<Step> {
        let (mut timed, mut seen) = (Vec::new(), Vec::new());
        // Time 0 is for steps that come before any notification.
        for (&arrival, time) in storm.arrivals.iter().zip(1..) {
            match arrival {
                Arrival::Target { target, levels } => seen.push((target, time, levels)),
                Arrival::Listener => {
                    timed.push((time, Step::only(self.source, Effect::NotifyListener)))
                }
                Arrival::Trigger(node) => timed.push((time, Step::only(node, Effect::Trigger))),
                Arrival::Rearm => timed.push((time, Step::only(self.source, Effect::Rearm))),
            }
        }
        let mut arrivals = Vec::new();
        for (target, index) in self.targets.iter().zip(0..) {
            arrivals.clear();
            arrivals.extend(
                seen.iter().filter(|seen| seen.0 == index).map(|&(_, time, levels)| (time, levels)),
            );
            let before = self.at_rest(index.into(), edge.old, baseline);
            match target.role {
                Role::Comparator => {
                    self.weighing_steps(target, edge, baseline, before, &arrivals, &mut timed)
                }
                _ => self.counting_steps(target, edge, before, &arrivals, &mut timed),
            }
        }
        timed.sort_by_key(|&(time, _)| time);
        let mut steps: Vec<_> = timed.into_iter().map(|(_, step)| step).collect();
        // Once such a comparator calls for a tick it goes on doing so, so its steps with nothing
        // between them are as one.
        steps.dedup_by(|next, step| {
            let merges = (next.node, next.effect) == (step.node, step.effect)
                && step.effect != Effect::NotifyListener
                && self
                    .targets
                    .iter()
                    .any(|target| target.node == step.node && target.is_monotone());
            if merges {
                step.absorb(*next);
            }
            merges
        });
        steps
    }

    /// A node that counts its sources cares for the first notification after its input crosses zero.
    fn counting_steps(
        &self,
        target: &Target,
        edge: Edge,
        before: Levels,
        arrivals: &[(usize, Levels)],
        timed: &mut Vec<Timed>,
    ) {
        let stray = Step::only(target.node, Effect::notifying(target.role));
        let [old, new] = [edge.old, edge.new].map(|level| target.given(level));
        // No source reaches both a repeater's input and its lock.
        let port = Port::BOTH.into_iter().find(|&port| target.loss[port as usize].is_some());
        let step = port.map_or(stray, |port| self.moving(target, port, old, new));
        let is_on = |levels: Levels| levels.map(|level| level > 0);
        let crossing = arrivals.iter().find(|&&(_, levels)| is_on(levels) != is_on(before));
        match crossing {
            Some(&(time, _)) => timed.push((time, step)),
            None if step.moves_nothing() => {}
            None => timed.push((0, step.silent())),
        }
        if let Some(first) =
            arrivals.first().filter(|&first| target.restless && Some(first) != crossing)
        {
            timed.push((first.0, stray));
        }
    }

    /// A comparator is scheduled by the first notification at which its output would differ. Which
    /// one that is depends on what its other sources give it, so each one is kept that is the first
    /// for some levels which they can have.
    fn weighing_steps(
        &self,
        target: &Target,
        edge: Edge,
        baseline: &Baseline,
        before: Levels,
        arrivals: &[(usize, Levels)],
        timed: &mut Vec<Timed>,
    ) {
        let (kept, may_end_there) = self.deciding_arrivals(target, baseline, before, arrivals);
        let (first, last) = (target.given(edge.old), target.given(edge.new));
        let mut given = first;
        let mut move_to = |time, levels: Levels, notify: bool| {
            let moves = Port::BOTH.map(|port| self.moving(target, port, given, levels));
            given = levels;
            let start = timed.len();
            timed.extend(
                moves.iter().filter(|step| !step.moves_nothing()).map(|step| (time, step.silent())),
            );
            match timed[start..].last_mut() {
                Some((_, step)) if notify => step.effect = Effect::Notify,
                None if notify => timed.push((time, Step::only(target.node, Effect::Notify))),
                _ => {}
            }
        };
        for (number, &index) in kept.iter().enumerate() {
            let (time, seen) = arrivals[index];
            let goes_all_the_way = number + 1 == kept.len() && may_end_there;
            // What is seen above the source's own levels comes from others, and may not be there next time.
            let reached = |port: usize| {
                seen[port].clamp(first[port].min(last[port]), first[port].max(last[port]))
            };
            move_to(time, if goes_all_the_way { last } else { [0, 1].map(reached) }, true);
        }
        move_to(arrivals.last().map_or(0, |&(time, _)| time), last, false);
    }

    /// The indexes of the arrivals at which a comparator could be scheduled, in order, and whether
    /// it would be at the last of them just the same with the levels that the storm ends on.
    fn deciding_arrivals(
        &self,
        target: &Target,
        baseline: &Baseline,
        before: Levels,
        arrivals: &[(usize, Levels)],
    ) -> (Vec<usize>, bool) {
        let Some(&(_, last)) = arrivals.last().filter(|_| !target.restless) else {
            return ((0..arrivals.len()).collect(), false);
        };
        let part = self.graph.part(target.node);
        let mode = Mode::of(part.state);
        let [fronts, sides] =
            Port::BOTH.map(|port| self.levels_from_others(target.node, port, baseline));
        let mut deciding = Vec::new();
        for others in
            each_level(fronts).flat_map(|front| each_level(sides).map(move |side| [front, side]))
        {
            let output = |[front, side]: Levels| {
                mode.output(Power(part.front(front.max(others[0]))), Power(side.max(others[1])))
            };
            let at_first = output(before);
            if let Some(first) = arrivals.iter().position(|&(_, levels)| output(levels) != at_first)
            {
                deciding.push((first, output(last) == at_first));
            }
        }
        deciding.sort_unstable();
        let ends_in_glitch = deciding.last().is_some_and(|&(_, is_glitch)| is_glitch);
        deciding.dedup_by_key(|&mut (index, _)| index);
        (deciding.into_iter().map(|(index, _)| index).collect(), !ends_in_glitch)
    }

    /// The levels that sources other than this one can give a port, as bits.
    fn levels_from_others(&self, node: NodeId, port: Port, baseline: &Baseline) -> u16 {
        let inputs = self.graph.inputs[node].iter();
        let (mut possible, mut least) = (1u16, 0);
        for from in inputs.filter(|from| from.port() == port && from.end() != self.source) {
            let strongest = 1 << (15 - from.loss());
            match baseline.known.binary_search_by_key(&from.end(), |&(node, _)| node) {
                Ok(index) => least = baseline.known[index].1.saturating_sub(from.loss()).max(least),
                _ if self.graph.part(from.end()).role.is_analog() => {
                    possible |= strongest | (strongest - 1)
                }
                _ => possible |= strongest,
            }
        }
        (possible >> least | 1) << least
    }

    fn moving(&self, target: &Target, port: Port, from: Levels, to: Levels) -> Step {
        Step::moving(self.graph, target.node, port, [from[port as usize], to[port as usize]])
    }
}

fn each_level(levels: u16) -> impl Iterator<Item = u8> {
    let without_lowest = |&rest: &u16| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(levels), without_lowest).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as u8)
}
