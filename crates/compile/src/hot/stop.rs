//! What the loop has stopped at.

use redwire_tick::GameTime;

use super::Nodes;
use super::code::{NO_SCRIPT, alternative};
use super::tables::edge_levels;
use crate::graph::NodeId;
use crate::word::Word;

/// Why the loop has not fired the next tick.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// It is not one for the loop.
    Unusual,
    /// It can go on: the node's link was wrong, and has been put right.
    Relinked,
    /// The node is not linked to the script for its edge between these levels, which may have to be
    /// one that is `in_order`.
    Unlinked { node: NodeId, levels: [u8; 2], in_order: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Cause {
    #[default]
    Unusual,
    /// The script is for another edge.
    Edge,
    Guard,
    /// The script has been run, and the ticks that it has scheduled may be out of order.
    Order,
}

/// What the loop leaves in memory as it stops, to keep its registers free.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Halt {
    pub cause: Cause,
    /// The ticks of the list that have not fired.
    pub left: usize,
    /// For [`Cause::Order`]: the node's word before its tick, and how many ticks that has scheduled.
    pub word: Word,
    pub scheduled: usize,
}

impl Nodes {
    /// Leaves the first tick of a list as if the loop had never come to it.
    #[inline]
    pub(super) fn stop(&mut self, now: GameTime, rank: usize) -> Stop {
        let node = self.ring.at(now)[rank].waiting()[0].node;
        match self.halt.cause {
            Cause::Unusual => return Stop::Unusual,
            Cause::Order => self.take_back(node),
            Cause::Edge | Cause::Guard => {}
        }
        if self.halt.cause != Cause::Edge && self.try_alternative(node) {
            return Stop::Relinked;
        }
        let levels = edge_levels(self.tables.ticks[usize::from(self.word(node).0)].edge());
        Stop::Unlinked { node, levels, in_order: self.halt.cause != Cause::Edge }
    }

    /// Most keys only ever have two values, and a look-up would miss the cache several times.
    fn try_alternative(&mut self, node: NodeId) -> bool {
        let failed = self.nodes[node as usize].link;
        let other = alternative(&self.code, failed).map_or(NO_SCRIPT, |it| self.code[it].script());
        let Some(beyond) = alternative(&self.code, other) else { return false };
        let guards = &self.code[beyond + 1..other as usize];
        let holds = guards.iter().all(|guard| self.level(guard.node()) == guard.level());
        if holds {
            self.replace_link(node, other);
        }
        holds
    }

    /// Only a script that reaches nothing but gates and torches is run before its guards are checked.
    fn take_back(&mut self, node: NodeId) {
        let first = self.nodes[node as usize].link as usize + 1;
        let last = first + self.code[first..].iter().take_while(|step| !step.is_last()).count();
        for step in self.code[first..=last].iter().rev() {
            if let Some((tally, edge)) = step.tally() {
                let port = &mut self.ports[tally as usize];
                let backwards = edge.rotate_left(4);
                let highest = port.tally.add(&self.tables.tally_changes[usize::from(backwards)]);
                let word = &mut self.words[port.node as usize];
                *word = word.with_port(port.mask, highest);
            } else {
                let word = &mut self.words[step.node() as usize];
                word.0 = word.0.wrapping_sub(step.amount());
            }
        }
        let Halt { word, scheduled, .. } = self.halt;
        self.fresh_len -= scheduled;
        for index in self.fresh_len..self.fresh_len + scheduled {
            self.update(self.fresh[index], |word| word.with_pending(false));
        }
        self.update(node, |_| word);
        let records =
            self.burnout.len.checked_sub(self.tables.ticks[usize::from(word.0)].turn_offs());
        self.burnout.len = records.expect("a torch fires in the list that records it");
    }
}
