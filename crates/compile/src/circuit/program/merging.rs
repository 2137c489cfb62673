//! Finds the gates that can run as one.
//!
//! A *follower* is a repeater or torch that one repeater or torch reaches, and nothing else. Equal
//! followers of one source get the same steps, so they stay in one state. If the source's storms
//! depend on no other source, their order is fixed too; and if no other tick of their delay and
//! priority can be scheduled between theirs, they fire in a row. They are then a gang, whose own followers are looked
//! at in turn. So a clock's tree, or the eight lines of a bus, cost one tick for each stage.

use std::sync::Arc;

use ahash::{AHashMap, AHashSet};
use redwire_tick::MAX_TICKS_PER_GAME_TICK;

use super::{Mark, Program};
use crate::graph::{Graph, NodeId, Port, Role};
use crate::hot::{ByState, Draft, ORDER_STRIDE, Place, Validity};
use crate::script::{Edge, deepest_storm, has_rivals, unordered_steps};
use crate::step::Step;
use crate::word::Word;

/// Merged gates count against the limit on ticks in every game tick, whether they are due or not.
const MAX_MERGED: usize = MAX_TICKS_PER_GAME_TICK / 2;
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
    #[inline]
    pub fn has_gangs(&self) -> bool {
        !self.steps.is_empty()
    }

    #[inline]
    pub fn has_given_steps(&self, node: NodeId) -> bool {
        self.steps.contains_key(&node)
    }

    /// A source has been seen to schedule several ticks.
    pub fn note_root(&mut self, node: NodeId) {
        self.waiting.push(node);
    }

    #[inline]
    pub fn is_due(&self, fired: u64) -> bool {
        !self.waiting.is_empty() && fired >= self.next_try
    }

    pub fn bar(&mut self, nodes: &[NodeId]) {
        self.barred.extend(nodes);
    }

    /// The gangs have been scattered. Returns the nodes that had been given steps.
    pub fn start_again(&mut self, fired: u64) -> Vec<NodeId> {
        let sources: Vec<_> = std::mem::take(&mut self.steps).into_keys().collect();
        // However often this happens, little time goes on merging.
        self.next_try = fired + fired.min(WAIT_PER_SOURCE * sources.len() as u64);
        self.waiting.extend(&sources);
        sources
    }
}

/// One round of looking for gangs.
pub(super) struct Merger<'a> {
    graph: Arc<Graph>,
    program: &'a mut Program,
}

impl<'a> Merger<'a> {
    pub fn new(program: &'a mut Program) -> Self {
        Self { graph: Arc::clone(&program.graph), program }
    }

    #[cold]
    pub fn merge(&mut self) {
        let (merged, mut busy) = (self.program.nodes.merged(), Vec::new());
        // Nodes are numbered mostly downstream, and a gang's followers make larger gangs than its members'.
        self.program.merging.waiting.sort_unstable_by(|a, b| b.cmp(a));
        self.program.merging.waiting.dedup();
        while let Some(source) = self.program.merging.waiting.pop() {
            if !self.program.nodes.is_merged(source)
                && self.can_merge(source)
                && !self.merge_followers(source)
            {
                busy.push(source);
            }
        }
        self.program.merging.waiting = busy;
        if self.program.nodes.merged() > merged {
            self.program.nodes.drop_records_of_merged();
            self.program.nodes.redirect_guards(0);
        }
        // Followers that are never at rest must not be looked at for ever.
        self.program.merging.next_try = self.program.nodes.fired + self.program.nodes.fired / 8;
    }

    /// Says whether that is settled, or must wait until they are at rest.
    fn merge_followers(&mut self, source: NodeId) -> bool {
        let mut steps = self.steps_of(source);
        let lineups = steps.each_ref().map(|steps| self.lineup(source, steps));
        let gangs = self.gangs_in(&lineups);
        if gangs.is_empty() || self.program.nodes.merged() + lineups[0].len() > MAX_MERGED {
            return true;
        }
        if lineups[0].iter().any(|&(node, _)| self.program.nodes.word(node).is_pending())
            || !gangs.iter().all(|gang| self.program.nodes.are_alike(&gang[0]))
        {
            return false;
        }
        let when_falling: AHashMap<_, _> = lineups[1].iter().copied().collect();
        for &(node, when_rising) in &lineups[0] {
            let places = self.by_own_state(node, [when_rising, when_falling[&node]]);
            self.program.nodes.place(node, places);
        }
        for gang in gangs {
            let leader = gang[0][0];
            let members = self.by_own_state(leader, gang);
            let own_steps = [0, 1].map(|state| {
                let each = members[state].iter().map(|&member| self.steps_of(member));
                each.flat_map(|mut steps| std::mem::take(&mut steps[state])).collect()
            });
            self.program.nodes.form_gang(leader, members);
            self.give_steps(leader, own_steps);
            self.program.merging.waiting.push(leader);
        }
        steps
            .iter_mut()
            .for_each(|steps| steps.retain(|step| !self.program.nodes.is_merged(step.node)));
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
        let merged = (self.program.nodes.members(&node, false).len() - 1) as u8;
        let scripts = [0, 1].map(|state| {
            let steps = steps[state].clone();
            let draft = Draft { steps, guards: Vec::new(), validity: Validity::Guarded, merged };
            self.program.nodes.add_script(EDGES[state], &draft)
        });
        self.program.nodes.link_for_good(node, scripts);
        self.program.merging.steps.insert(node, steps);
    }

    /// The steps of a node that [can merge](Self::can_merge).
    fn steps_of(&mut self, node: NodeId) -> ByState<Vec<Step>> {
        if let Some(steps) = self.program.merging.steps.get(&node) {
            return steps.clone();
        }
        EDGES.map(|[old, new]| {
            let edge = Edge { old, new, stretches: false };
            if self.graph.links[node].len() <= 1 {
                return unordered_steps(&self.graph, node, edge).collect();
            }
            let script = self.program.find_script(node, edge, true).script;
            self.program.nodes.steps(script).collect()
        })
    }

    fn is_ordinary(&self, node: NodeId) -> bool {
        matches!(self.graph.part(node).role, Role::Repeater | Role::Torch)
            && !self.program.marks.has(node, Mark::all())
            && !self.program.merging.barred.contains(&node)
    }

    /// Whether it has one fixed list of local steps for each of its two edges.
    fn can_merge(&self, node: NodeId) -> bool {
        let (graph, links) = (&*self.graph, &self.graph.links[node]);
        self.is_ordinary(node)
            && links.iter().all(|link| graph.part(link.end()).role.is_gate_or_torch())
            && (links.len() <= 1 || !has_rivals(graph, node))
            && self.program.is_shallow(deepest_storm(graph, node))
    }

    /// A step to anything but a follower ends a block, since there is no telling what it schedules.
    fn lineup(&self, source: NodeId, steps: &[Step]) -> Lineup {
        let is_follower = |step: &Step| {
            matches!(self.graph.inputs[step.node], [only] if only.port() == Port::Front)
                && step.node != source
                && self.is_ordinary(step.node)
                && !self.program.nodes.is_placed(step.node)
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

    /// The sets of two or more that fire in a row after both edges, each in its two orders.
    fn gangs_in(&self, lineups: &ByState<Lineup>) -> Vec<ByState<Vec<NodeId>>> {
        // Followers of one source share a delay and a priority exactly if they are of one kind.
        let kind = |node| Word::of(self.graph.part(node)).state();
        let by_kind = lineups.each_ref().map(|lineup| {
            let mut followers = lineup.clone();
            followers.sort_by_key(|&(node, _)| kind(node));
            followers
        });
        // A set is named by a member. All that can merge start in the one with no name.
        let own_set = |node| (node, (!self.can_merge(node)).then_some(node));
        let mut sets: AHashMap<_, _> = by_kind[0].iter().map(|&(node, _)| own_set(node)).collect();
        let mut runs: ByState<Vec<Vec<NodeId>>> = Default::default();
        // A split for one edge can call for more for the other. Sets only ever split, so the two
        // edges come to agree, at the latest when every follower is alone.
        let mut edge = 0;
        loop {
            let class = |&(node, place): &(NodeId, Place)| (kind(node), place.block, sets[&node]);
            let nodes = |run: &[(NodeId, Place)]| run.iter().map(|&(node, _)| node).collect();
            runs[edge] = by_kind[edge].chunk_by(|a, b| class(a) == class(b)).map(nodes).collect();
            for run in &runs[edge] {
                sets.extend(run.iter().map(|&node| (node, Some(run[0]))));
            }
            if runs[0].len() == runs[1].len() {
                break;
            }
            edge = 1 - edge;
        }
        for runs in &mut runs {
            runs.retain(|run| run.len() > 1);
            runs.sort_by_key(|run| sets[&run[0]]);
        }
        let [rising, falling] = runs;
        rising.into_iter().zip(falling).map(Into::into).collect()
    }
}
