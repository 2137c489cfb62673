//! Finds the gates that can run as one, and parts them again when anything unusual happens.
//!
//! A *follower* is a repeater or torch that one repeater or torch reaches, and nothing else. Equal
//! followers of one source get the same steps, so they stay in one state. If the source's storms
//! depend on no other source, their order is fixed too; and if no other tick of their lane can be
//! scheduled between theirs, they fire in a row. They are then a gang, whose own followers are looked
//! at in turn. So a clock's tree, or the eight lines of a bus, cost one tick for each stage.

use ahash::{AHashMap, AHashSet};
use redwire_tick::{GameTime, MAX_TICKS_PER_GAME_TICK};
use redwire_update::Reference;

use super::Circuit;
use crate::graph::{NodeId, Port, Role};
use crate::hot::{ByState, Draft, ORDER_STRIDE, Place, Validity};
use crate::script::{Edge, deepest_storm, has_rivals, unordered_steps};
use crate::step::Step;
use crate::word::Word;

/// Riders count against the limit on ticks in every game tick, whether they are due or not.
const MAX_RIDERS: usize = MAX_TICKS_PER_GAME_TICK / 2;
/// About eight times what merging a source's followers costs, in ticks.
const WAIT_PER_SOURCE: u64 = 2048;
const EDGES: ByState<[u8; 2]> = [[0, 15], [15, 0]];

#[derive(Clone, Debug, Default)]
pub(super) struct Merging {
    /// Those whose followers are yet to be looked at: leaders, and sources that have been seen to
    /// schedule several ticks.
    waiting: Vec<NodeId>,
    /// The steps of each leader, and of each other source whose followers have been merged.
    steps: AHashMap<NodeId, ByState<Vec<Step>>>,
    /// The nodes that have made it scatter.
    barred: AHashSet<NodeId>,
    /// The count of fired ticks from which it is worth trying again.
    next_try: u64,
}

/// A source's followers, as one of its edges reaches them.
type Lineup = Vec<(NodeId, Place)>;

impl Merging {
    pub fn has_given_steps(&self, node: NodeId) -> bool {
        self.steps.contains_key(&node)
    }
}

impl Circuit {
    #[inline]
    pub(super) fn has_gangs(&self) -> bool {
        !self.merging.steps.is_empty()
    }

    /// A source has been seen to schedule several ticks.
    pub(super) fn note_root(&mut self, node: NodeId) {
        self.merging.waiting.push(node);
    }

    #[inline]
    pub(super) fn merge_if_due(&mut self) {
        if !self.merging.waiting.is_empty() && self.fired() >= self.merging.next_try {
            self.merge();
            // Followers that are never at rest must not be looked at for ever.
            self.merging.next_try = self.fired() + self.fired() / 8;
        }
    }

    /// Scatters all gangs if the general code is about to fire a node that one depends on.
    pub(super) fn scatter_for(&mut self, node: NodeId, reference: &mut Reference) {
        if self.merging.has_given_steps(node) || self.nodes.is_placed(node) {
            self.merging.barred.extend(self.nodes.members(&node, false));
            self.scatter(reference);
        }
    }

    /// It must come before anything but the hot loop changes a gang, or the marks of any node.
    #[inline]
    pub(super) fn scatter(&mut self, reference: &mut Reference) {
        if self.has_gangs() {
            self.number_fresh_ticks(reference);
            self.scatter_at(reference.time());
        }
    }

    /// The same when no tick is fresh.
    pub(super) fn scatter_at(&mut self, now: GameTime) {
        if !self.has_gangs() {
            return;
        }
        let riders = self.nodes.scatter(now);
        let sources: Vec<_> = std::mem::take(&mut self.merging.steps).into_keys().collect();
        sources.iter().chain(&riders).for_each(|&node| self.offer(node));
        // However often this happens, little time goes on merging.
        let wait = self.fired().min(WAIT_PER_SOURCE * sources.len() as u64);
        self.merging.next_try = self.fired() + wait;
        self.merging.waiting.extend(sources);
    }

    #[cold]
    fn merge(&mut self) {
        let (riders, mut busy) = (self.nodes.riders(), Vec::new());
        // Nodes are numbered mostly downstream, and a gang's followers make larger gangs than its members'.
        self.merging.waiting.sort_unstable_by(|a, b| b.cmp(a));
        self.merging.waiting.dedup();
        while let Some(source) = self.merging.waiting.pop() {
            if !self.nodes.is_rider(source)
                && self.can_merge(source)
                && !self.merge_followers(source)
            {
                busy.push(source);
            }
        }
        self.merging.waiting = busy;
        if self.nodes.riders() > riders {
            self.nodes.drop_records_of_riders();
            self.nodes.redirect_guards(0);
        }
    }

    /// Says whether that is settled, or must wait until they are at rest.
    fn merge_followers(&mut self, source: NodeId) -> bool {
        let mut steps = self.steps_of(source);
        let lineups = steps.each_ref().map(|steps| self.lineup(source, steps));
        let gangs = self.gangs_in(&lineups);
        if gangs.is_empty() || self.nodes.riders() + lineups[0].len() > MAX_RIDERS {
            return true;
        }
        if lineups[0].iter().any(|&(node, _)| self.nodes.word(node).is_pending())
            || !gangs.iter().all(|gang| self.nodes.are_alike(&gang[0]))
        {
            return false;
        }
        let when_falling: AHashMap<_, _> = lineups[1].iter().copied().collect();
        for &(node, when_rising) in &lineups[0] {
            let places = self.by_own_state(node, [when_rising, when_falling[&node]]);
            self.nodes.place(node, places);
        }
        for gang in gangs {
            let leader = gang[0][0];
            let members = self.by_own_state(leader, gang);
            let own_steps = [0, 1].map(|state| {
                let each = members[state].iter().map(|&member| self.steps_of(member));
                each.flat_map(|mut steps| std::mem::take(&mut steps[state])).collect()
            });
            self.nodes.form_gang(leader, members);
            self.give_steps(leader, own_steps);
            self.merging.waiting.push(leader);
        }
        steps.iter_mut().for_each(|steps| steps.retain(|step| !self.nodes.is_rider(step.node)));
        self.give_steps(source, steps);
        true
    }

    /// Turns what goes by the state of a follower's source into what goes by its own.
    fn by_own_state<T>(&self, follower: NodeId, mut pair: ByState<T>) -> ByState<T> {
        if self.graph.part(follower).role == Role::Torch {
            pair.reverse();
        }
        pair
    }

    fn give_steps(&mut self, node: NodeId, steps: ByState<Vec<Step>>) {
        let riders = (self.nodes.members(&node, false).len() - 1) as u8;
        let scripts = [0, 1].map(|state| {
            let steps = steps[state].clone();
            let draft = Draft { steps, guards: Vec::new(), validity: Validity::Guarded, riders };
            self.nodes.add_script(EDGES[state], &draft)
        });
        self.nodes.link_for_good(node, scripts);
        self.merging.steps.insert(node, steps);
    }

    /// The steps of a node that [can merge](Self::can_merge).
    fn steps_of(&mut self, node: NodeId) -> ByState<Vec<Step>> {
        if let Some(steps) = self.merging.steps.get(&node) {
            return steps.clone();
        }
        EDGES.map(|[old, new]| {
            let edge = Edge { old, new, stretches: false };
            if self.graph.links[node].len() <= 1 {
                return unordered_steps(&self.graph, node, edge).collect();
            }
            let script = self.find_script(node, edge, true).script;
            self.nodes.steps(script).collect()
        })
    }

    fn is_ordinary(&self, node: NodeId) -> bool {
        matches!(self.graph.part(node).role, Role::Repeater | Role::Torch)
            && self.marks[node as usize].is_empty()
            && !self.merging.barred.contains(&node)
    }

    /// Whether it has one fixed list of local steps for each of its two edges.
    fn can_merge(&self, node: NodeId) -> bool {
        let (graph, links) = (&*self.graph, &self.graph.links[node]);
        self.is_ordinary(node)
            && links.iter().all(|link| graph.part(link.end()).role.is_gate_or_torch())
            && (links.len() <= 1 || !has_rivals(graph, node))
            && self.is_shallow(deepest_storm(graph, node))
    }

    /// A step to anything but a follower ends a block, since there is no telling what it schedules.
    fn lineup(&self, source: NodeId, steps: &[Step]) -> Lineup {
        let is_follower = |step: &Step| {
            matches!(self.graph.inputs[step.node], [only] if only.port() == Port::Front)
                && step.node != source
                && self.is_ordinary(step.node)
                && !self.nodes.is_placed(step.node)
        };
        let blocks = steps
            .split(|step| !is_follower(step))
            .flat_map(|run| run.chunks(ORDER_STRIDE as usize));
        let followers = blocks.flat_map(|block| {
            let place = |position| Place { block: block[0].node, position };
            block.iter().zip(0..=u8::MAX).map(move |(step, position)| (step.node, place(position)))
        });
        followers.collect()
    }

    /// The sets of two or more that follow one another in their lane on both edges, in both orders.
    fn gangs_in(&self, lineups: &ByState<Lineup>) -> Vec<ByState<Vec<NodeId>>> {
        // Followers of one source share a lane exactly if they are of one kind.
        let kind = |node| Word::of(self.graph.part(node)).state();
        let lanes = lineups.each_ref().map(|lineup| {
            let mut followers = lineup.clone();
            followers.sort_by_key(|&(node, _)| kind(node));
            followers
        });
        // All that can merge start in one set. A split for one edge can call for more on the other.
        let mut sets: AHashMap<_, _> = lanes[0]
            .iter()
            .map(|&(node, _)| (node, (!self.can_merge(node)).then_some(node)))
            .collect();
        let mut runs: ByState<Vec<Vec<NodeId>>> = Default::default();
        for edge in [0, 1].into_iter().cycle() {
            let together = |a: &(NodeId, Place), b: &(NodeId, Place)| {
                kind(a.0) == kind(b.0) && a.1.block == b.1.block && sets[&a.0] == sets[&b.0]
            };
            let nodes = |run: &[(NodeId, Place)]| run.iter().map(|&(node, _)| node).collect();
            runs[edge] = lanes[edge].chunk_by(together).map(nodes).collect();
            sets.extend(
                runs[edge].iter().flat_map(|run| run.iter().map(|&node| (node, Some(run[0])))),
            );
            if runs[0].len() == runs[1].len() {
                break;
            }
        }
        for runs in &mut runs {
            runs.retain(|run| run.len() > 1);
            runs.sort_by_key(|run| sets[&run[0]]);
        }
        let [rising, falling] = runs;
        rising.into_iter().zip(falling).map(Into::into).collect()
    }
}
