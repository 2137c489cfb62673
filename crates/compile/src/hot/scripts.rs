//! Adds scripts to the code, and links nodes to them.

use super::code::{self, Draft, NO_SCRIPT};
use super::{Node, Nodes};
use crate::graph::NodeId;
use crate::step::Step;

/// A script in the code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Script {
    start: u32,
    /// How often the code had been cleared.
    generation: u32,
    /// All its steps are local, so the loop can run it.
    pub is_local: bool,
    has_guards: bool,
}

impl Nodes {
    /// Adds a script for the edge between two levels.
    pub fn add_script(&mut self, levels: [u8; 2], draft: &Draft) -> Script {
        let exists = |node| self.exists(node);
        let is_sound = |step: &Step| exists(step.node) && (step.tally as usize) < self.ports.len();
        assert!(draft.steps.iter().all(is_sound) && draft.guards.iter().all(|it| exists(it.0)));
        let (first, spare) = (self.code.len(), self.spare());
        let start = code::append(&mut self.code, levels, draft, spare);
        self.redirect_guards(first);
        let is_local = draft.steps.iter().all(|step| step.effect.is_local());
        Script {
            start,
            generation: self.generation,
            is_local,
            has_guards: !draft.guards.is_empty(),
        }
    }

    pub fn code_bytes(&self) -> usize {
        size_of_val(&self.code[..])
    }

    /// Drops every script. There must be no gangs.
    pub fn clear_code(&mut self) {
        assert!(self.gangs.is_empty());
        (self.code, self.generation) = (code::empty(), self.generation + 1);
        for node in self.nodes.iter_mut().filter(|node| node.dispatch.is_scripted()) {
            node.link = NO_SCRIPT;
        }
    }

    /// Links a scripted node to the script that it needs now, in place of the one that it was
    /// expected to need. Scripts mostly come in pairs, so what was to follow that follows this.
    /// If a guard has failed and both have guards, each becomes the other's alternative.
    pub fn link(&mut self, node: NodeId, script: Script, guard_failed: bool) {
        let (Node { dispatch, link }, header) =
            (self.nodes[node as usize], self.local_header(script));
        assert!(dispatch.is_scripted());
        if guard_failed
            && script.has_guards
            && let Some(beyond_old) = code::alternative(&self.code, link)
            && let Some(beyond_new) = code::alternative(&self.code, header)
        {
            self.code[beyond_old].set_script(header);
            self.code[beyond_new].set_script(link);
        }
        self.replace_link(node, header);
    }

    /// Where a script that the loop is to run starts. A clone's script may have the same generation, so
    /// only the cell itself can tell that it is a header.
    #[inline]
    pub(super) fn local_header(&self, script: Script) -> u32 {
        assert!(script.is_local && script.generation == self.generation);
        assert!(self.code[script.start as usize].is_header(), "the script is not of this code");
        script.start
    }

    /// The node must be scripted, and `header` a header.
    pub(super) fn replace_link(&mut self, node: NodeId, header: u32) {
        let old = std::mem::replace(&mut self.nodes[node as usize].link, header);
        let other = self.code[old as usize].script();
        if other != NO_SCRIPT && other != header {
            self.code[header as usize].set_script(other);
            self.code[other as usize].set_script(header);
        }
    }

    /// A script's step, and whether that is its last.
    #[inline]
    pub fn step(&self, script: Script, index: usize) -> (Step, bool) {
        assert_eq!(script.generation, self.generation);
        let cell = &self.code[script.start as usize + 1 + index];
        (cell.step(|tally| self.ports[tally as usize].node), cell.is_last())
    }

    pub fn steps(&self, script: Script) -> impl Iterator<Item = Step> + '_ {
        let last = (0..).take_while(|&index| !self.step(script, index).1).count();
        let steps = (0..=last).map(move |index| self.step(script, index).0);
        steps.filter(|step| step.node != self.spare())
    }
}
