//! Decides which nodes the hot loop runs, and finds it the scripts that it stops for.
//!
//! Few edges ever schedule two ticks, and only then does the order of their steps matter. So a node
//! starts with its steps in any order, and its storm is recorded the first time that that will not
//! do. A recording holds for the levels that its key had, which mostly come again; they are kept
//! with it as *guards*, and a tick for which one fails is taken back and looked up instead.

#[cfg(test)]
mod tests;

use super::{Circuit, Live, Marks};
use crate::graph::{NodeId, Reading, Role};
use crate::hot::{Plan, Stop};
use crate::script::{Edge, Known, Lookup, deepest_storm};

impl Circuit {
    /// Tells the hot loop how to run a node. It must follow any change of the node's marks.
    pub(super) fn offer(&mut self, node: NodeId) {
        self.nodes.plan(&self.graph, node, self.plan_for(node));
    }

    fn plan_for(&self, node: NodeId) -> Plan {
        let (graph, part) = (&*self.graph, self.graph.part(node));
        let reads_only_power = |node| {
            let part = graph.part(node);
            part.role.is_gate_or_torch() && !matches!(part.reading, Reading::ThroughBlock(_))
        };
        match graph.links[node] {
            _ if self.is(node, Marks::SLOW | Marks::WATCHED) => Plan::General,
            _ if part.role == Role::Lamp && graph.watchers(part.pos).next().is_none() => {
                Plan::NoOutput
            }
            _ if !part.role.is_gate_or_torch()
                || self.is(node, Marks::WARY)
                || !self.is_shallow(deepest_storm(graph, node)) =>
            {
                Plan::General
            }
            _ if self.is(node, Marks::BYSTANDERS) && part.role == Role::Comparator => Plan::Noisy,
            _ if self.is(node, Marks::BYSTANDERS) => Plan::Scripted,
            [] => Plan::NoOutput,
            [link] if reads_only_power(link.end()) => Plan::Single(link),
            _ => Plan::Scripted,
        }
    }

    /// Drops a node's scripts, since something that they were recorded with has changed.
    pub(super) fn forget_scripts(&mut self, node: NodeId) {
        self.scripts.forget(node);
        self.offer(node);
    }

    /// Gives the loop the script that it has stopped for, and says whether it can go on.
    #[inline]
    pub(super) fn relink(&mut self, stop: Stop) -> bool {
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
    pub(super) fn find_script(&mut self, node: NodeId, edge: Edge, in_order: bool) -> Known {
        let live = Live { nodes: &self.nodes, marks: &self.marks };
        match self.scripts.find(&self.graph, node, edge, in_order, &live) {
            Ok(known) => known,
            Err(lookup) => self.learn_script(node, edge, in_order, lookup),
        }
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.scripts.is_full(self.nodes.code_bytes())
    }

    #[cold]
    fn learn_script(&mut self, node: NodeId, edge: Edge, in_order: bool, lookup: Lookup) -> Known {
        // Gangs need their scripts, and are scattered at the next chance.
        if self.is_full() && !self.has_gangs() {
            self.scripts.clear();
            self.nodes.clear_code();
            return self.find_script(node, edge, in_order);
        }
        let live = Live { nodes: &self.nodes, marks: &self.marks };
        let (draft, depth) = self.scripts.draft(&self.graph, node, edge, &live);
        let known = Known { script: self.nodes.add_script([edge.old, edge.new], &draft), depth };
        self.scripts.keep(lookup, known);
        if in_order && draft.guards.is_empty() && draft.steps.len() > 1 && !edge.stretches {
            self.note_root(node);
        }
        known
    }
}
