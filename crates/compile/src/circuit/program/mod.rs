//! The nodes, their scripts, their marks and their gangs, which must be kept consistent.
//!
//! Few edges ever schedule two ticks, and only then does the order of their steps matter. So a node
//! starts with its steps in any order, and its storm is recorded the first time that that will not
//! do. A recording holds for the levels that its key had, which mostly come again; they are kept
//! with it as *guards*, and a tick for which one fails is taken back and looked up instead.

mod marks;
mod merging;
mod paused;

use std::sync::Arc;

use ahash::AHashSet;
use redwire_blocks::{Block, BlockPos};
use redwire_update::Reference;
use redwire_update::cooperation::Cooperate;

use self::marks::Marks;
pub(super) use self::marks::{Mark, Marking};
use self::merging::{Merger, Merging};
pub(super) use self::paused::Paused;
use crate::graph::{Graph, NodeId, Path, Reading, Role, WireId};
use crate::hot::{Clock, Nodes, Plan, Stop};
use crate::script::{Edge, Known, ListenerCalls, Lookup, Scripts, Surroundings, deepest_storm};
use crate::word::Word;

/// The game nests a few more updates around a storm's wires, and under other rivals some more wires.
const DEPTH_MARGIN: u32 = 64;

#[derive(Clone, Debug)]
pub struct Program {
    graph: Arc<Graph>,
    pub nodes: Nodes,
    marks: Marks,
    scripts: Scripts,
    merging: Merging,
    /// The limit on nested updates, which a script's storm must stay well within.
    max_depth: u32,
}

/// The part of a program that the recorder reads while the scripts are borrowed.
struct Live<'a> {
    nodes: &'a Nodes,
    marks: &'a Marks,
}

impl Surroundings for Live<'_> {
    #[inline]
    fn level(&self, node: NodeId) -> u8 {
        self.nodes.level(node)
    }

    fn is_restless(&self, node: NodeId) -> bool {
        self.marks.has(node, Mark::RESTLESS)
    }

    fn sends_stray_updates(&self, node: NodeId) -> bool {
        self.marks.has(node, Mark::SENDS_STRAYS)
    }

    fn is_probed(&self, node: NodeId) -> bool {
        self.marks.has(node, Mark::PROBED)
    }

    fn listeners(&self) -> &AHashSet<BlockPos> {
        self.marks.listeners()
    }
}

impl Program {
    /// With the levels that the reference engine's world has, no marks and no ticks.
    pub fn new(graph: Graph, reference: &Reference) -> Self {
        let word = |part| Word::of(part).with_level(part.level_in(reference.world()).0.min(15));
        let mut program = Self {
            nodes: Nodes::new(&graph, graph.parts.iter().map(word)),
            marks: Marks::new(&graph),
            scripts: Scripts::new(graph.parts.len()),
            merging: Merging::default(),
            max_depth: reference.limits().nested_updates,
            graph: Arc::new(graph),
        };
        for node in program.graph.nodes() {
            program.nodes.refresh_input(&program.graph, node);
            program.plan(node);
        }
        program
    }

    #[inline]
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    #[inline]
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Numbers the ticks that have been scheduled, and so makes way for anything else.
    #[inline]
    pub fn pause(&mut self, reference: &mut Reference) -> Paused<'_> {
        Paused::new(self, reference)
    }

    #[inline]
    pub fn wire_level(&self, wire: WireId) -> u8 {
        self.graph.reach[wire].iter().map(|&from| self.level_at_end(from)).fold(0, u8::max)
    }

    /// What is left of a source's level after a path from it.
    #[inline]
    pub fn level_at_end(&self, from: Path) -> u8 {
        self.nodes.level(from.end()).saturating_sub(from.loss())
    }

    /// The node that a tick of this block at this position is for.
    #[inline]
    pub fn node_of(&self, pos: BlockPos, block: Block) -> Option<NodeId> {
        self.graph.node_at(pos).filter(|&node| self.graph.part(node).state.block() == block)
    }

    /// Whether a gate or torch is out of step with no tick to put that right, and is not marked so.
    #[inline]
    pub fn has_turned_restless(&self, node: NodeId) -> bool {
        self.nodes.word(node).needs_tick() && !self.marks.has(node, Mark::RESTLESS | Mark::DETACHED)
    }

    /// Whether a gang depends on the node, so that only the hot loop may change it.
    #[inline]
    pub fn is_bound(&self, node: NodeId) -> bool {
        self.merging.has_given_steps(node) || self.nodes.is_placed(node)
    }

    /// Forms more gangs, if it is time to try.
    #[inline]
    pub fn merge_if_due(&mut self) {
        if self.merging.is_due(self.nodes.fired) {
            Merger::new(self).merge();
        }
    }

    /// Whether a storm this deep is sure to stay within the limit on nested updates.
    pub fn is_shallow(&self, depth: u32) -> bool {
        2 * depth + DEPTH_MARGIN < self.max_depth
    }

    /// Tells the hot loop how to run a node.
    fn plan(&mut self, node: NodeId) {
        let (graph, part) = (&*self.graph, self.graph.part(node));
        let has = |marks| self.marks.has(node, marks);
        let reads_only_power = |node| {
            let part = graph.part(node);
            part.role.is_gate_or_torch() && !matches!(part.reading, Reading::ThroughBlock(_))
        };
        let plan = match graph.links[node] {
            _ if has(Mark::SLOW | Mark::PROBED) => Plan::General,
            _ if part.role == Role::Lamp && graph.watchers(part.pos).next().is_none() => {
                Plan::NoOutput
            }
            _ if !part.role.is_gate_or_torch()
                || has(Mark::WARY)
                || !self.is_shallow(deepest_storm(graph, node)) =>
            {
                Plan::General
            }
            _ if has(Mark::SENDS_STRAYS) && part.role == Role::Comparator => Plan::Noisy,
            _ if has(Mark::SENDS_STRAYS) => Plan::Scripted,
            [] => Plan::NoOutput,
            [link] if reads_only_power(link.end()) => Plan::Single(link),
            _ => Plan::Scripted,
        };
        self.nodes.plan(graph, node, plan);
    }

    /// Gives the loop the script that it has stopped for, and says whether it can go on.
    #[inline]
    pub fn relink(&mut self, stop: Stop) -> bool {
        let Stop::Unlinked { node, levels: [old, new], in_order } = stop else {
            return matches!(stop, Stop::Relinked);
        };
        debug_assert!(!self.merging.has_given_steps(node));
        let script = self.find_script(node, Edge { old, new, stretches: false }, in_order).script;
        match script.is_local {
            true => self.nodes.link(node, script, in_order),
            false => self.nodes.plan(&self.graph, node, Plan::General),
        }
        script.is_local
    }

    /// The script of an edge as the circuit now stands.
    #[inline]
    pub fn find_script(&mut self, node: NodeId, edge: Edge, in_order: bool) -> Known {
        let live = Live { nodes: &self.nodes, marks: &self.marks };
        match self.scripts.find(&self.graph, node, edge, in_order, &live) {
            Ok(known) => known,
            Err(lookup) => self.learn_script(node, edge, in_order, lookup),
        }
    }

    #[inline]
    pub fn listeners_of(&self, known: Known) -> Option<Arc<ListenerCalls>> {
        self.scripts.listeners_of(known)
    }

    #[inline]
    pub fn has_too_many_scripts(&self) -> bool {
        self.scripts.is_full(self.nodes.code_bytes())
    }

    #[cold]
    fn learn_script(&mut self, node: NodeId, edge: Edge, in_order: bool, lookup: Lookup) -> Known {
        // Gangs need their scripts, and are scattered at the next chance.
        if self.has_too_many_scripts() && !self.merging.has_gangs() {
            self.scripts.clear();
            self.nodes.clear_code();
            return self.find_script(node, edge, in_order);
        }
        let live = Live { nodes: &self.nodes, marks: &self.marks };
        let (draft, findings) = self.scripts.draft(&self.graph, node, edge, &live);
        if in_order && draft.guards.is_empty() && draft.steps.len() > 1 && !edge.stretches {
            self.merging.note_root(node);
        }
        self.scripts.keep(lookup, self.nodes.add_script([edge.old, edge.new], &draft), findings)
    }

    #[cfg(test)]
    pub fn limit_scripts(&mut self, max_bytes: usize) {
        self.scripts.max_bytes = max_bytes;
    }

    #[cfg(test)]
    pub fn has_gangs(&self) -> bool {
        self.merging.has_gangs()
    }
}

/// Lends out the reference engine's time and its numbers for ticks.
#[inline]
pub(super) fn with_clock<T>(reference: &mut Reference, work: impl FnOnce(&mut Clock) -> T) -> T {
    let first_order = reference.block_ticks().next_order();
    let mut clock = Clock { now: reference.time(), next_order: first_order };
    let result = work(&mut clock);
    reference.set_time(clock.now);
    reference.block_ticks_mut().take_orders((clock.next_order - first_order) as u64);
    result
}
