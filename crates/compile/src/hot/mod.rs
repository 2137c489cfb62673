//! The nodes' words, their pending ticks, and the loop that fires nearly all of those.
//!
//! A node that reaches one input, as most do, needs no script: its dispatch says what each edge adds
//! there. Any other is linked to the script that it is expected to need next. The loop stops at a
//! node whose link is wrong, and at any tick that is not one for it.

mod burnout;
mod code;
mod filing;
mod gangs;
mod run;
mod scripts;
mod stop;
mod tables;
#[cfg(test)]
mod tests;

use redwire_tick::GameTime;

use self::burnout::Burnout;
use self::code::{Cell, NO_SCRIPT};
pub(crate) use self::code::{Draft, Validity};
use self::gangs::Gangs;
pub(crate) use self::gangs::{ByState, ORDER_STRIDE, Place};
pub(crate) use self::scripts::Script;
use self::stop::Halt;
pub(crate) use self::stop::Stop;
use self::tables::{Dispatch, TABLES, Tables, edge_byte};
use crate::graph::{Graph, NodeId, Path, Port, Role};
use crate::ring::{Entry, List, NORMAL, Ring, Timing};
use crate::step::Step;
use crate::tally::Tally;
use crate::word::Word;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
struct Node {
    dispatch: Dispatch,
    /// By dispatch: the node or the tally that it reaches, or where its script starts.
    link: u32,
}

/// A comparator's port that several sources reach.
#[derive(Clone, Copy, Debug)]
struct TalliedPort {
    tally: Tally,
    node: NodeId,
    /// Where its level is in the word.
    mask: u16,
}

/// The time, and the number of the next tick to be scheduled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub now: GameTime,
    pub next_order: i64,
}

impl Clock {
    /// Sets numbers aside for so many ticks, and returns the low half of the first.
    #[inline]
    fn take_orders(&mut self, ticks: usize) -> u32 {
        let first = self.next_order as u32;
        self.next_order += ticks as i64 * i64::from(ORDER_STRIDE);
        first
    }
}

/// How the loop is to run a node's ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    /// It is not.
    General,
    NoOutput,
    /// It reaches this input alone, of a gate or torch that reads nothing but power.
    Single(Path),
    Scripted,
    /// Scripted, and even a tick that changes nothing sends updates that could wake something.
    Noisy,
}

#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    tables: &'static Tables,
    /// By node, and then a spare, which nodes with no output reach. Every step touches one of these,
    /// so they are kept apart, and close together.
    words: Vec<Word>,
    nodes: Vec<Node>,
    /// By tally.
    ports: Vec<TalliedPort>,
    code: Vec<Cell>,
    generation: u32,
    /// The first `fresh_len` have been scheduled, in that order, and are not yet filed in the ring.
    fresh: Vec<NodeId>,
    fresh_len: usize,
    /// Those with a longer delay than the shortest, on their way to the ring.
    delayed: Vec<Entry>,
    ring: Ring,
    gangs: Gangs,
    halt: Halt,
    burnout: Burnout,
    has_observers: bool,
    /// The ticks that have fired compiled.
    pub fired: u64,
}

impl Nodes {
    pub fn new(graph: &Graph, words: impl Iterator<Item = Word>) -> Self {
        let words: Vec<_> = words.chain([Word(0)]).collect();
        assert_eq!(words.len(), graph.parts.len() + 1);
        let unused = TalliedPort { tally: Tally::EMPTY, node: graph.nodes().end, mask: 0 };
        let mut ports = vec![unused; graph.tallies as usize + 1];
        for (part, node) in graph.parts.iter().zip(0..) {
            for (&tally, port) in
                part.tallies.iter().zip(Port::BOTH).filter(|(tally, _)| **tally != 0)
            {
                ports[tally as usize] = TalliedPort { node, mask: Word::port_mask(port), ..unused };
            }
        }
        Self {
            tables: &TABLES,
            nodes: vec![Node { dispatch: Dispatch::GENERAL, link: NO_SCRIPT }; words.len()],
            words,
            ports,
            code: code::empty(),
            generation: 0,
            fresh: Vec::new(),
            fresh_len: 0,
            delayed: Vec::new(),
            ring: Ring::default(),
            gangs: Gangs::default(),
            halt: Halt::default(),
            burnout: Burnout::default(),
            has_observers: graph.has_observers,
            fired: 0,
        }
    }

    #[inline]
    pub fn word(&self, node: NodeId) -> Word {
        match self.nodes[node as usize] {
            Node { dispatch: Dispatch::MERGED, link } => self.words[link as usize],
            _ => self.words[node as usize],
        }
    }

    fn exists(&self, node: NodeId) -> bool {
        (node as usize) < self.nodes.len()
    }

    fn spare(&self) -> NodeId {
        self.nodes.len() as NodeId - 1
    }

    /// Quicker than asking the word.
    #[inline]
    pub fn level(&self, node: NodeId) -> u8 {
        self.tables.levels[usize::from(self.word(node).state())]
    }

    #[inline]
    pub fn update(&mut self, node: NodeId, change: impl FnOnce(Word) -> Word) {
        debug_assert!(!self.is_merged(node));
        let word = &mut self.words[node as usize];
        *word = change(*word);
    }

    /// Changes a node's input by a step, and returns its word.
    #[inline]
    pub fn move_input(&mut self, step: &Step) -> Word {
        let word = &mut self.words[step.node as usize];
        *word = match step.tally as usize {
            0 => word.with_input(word.input().wrapping_add(step.amount)),
            tally => {
                let port = &mut self.ports[tally];
                let change =
                    &self.tables.tally_changes[usize::from(edge_byte([step.from, step.to]))];
                word.with_port(port.mask, port.tally.add(change))
            }
        };
        *word
    }

    /// Works a node's input out from its sources.
    pub fn refresh_input(&mut self, graph: &Graph, node: NodeId) {
        let part = graph.part(node);
        let unpowered = if part.role == Role::Comparator { part.front(0).min(15) } else { 0 };
        self.update(node, |word| word.with_input(unpowered));
        for tally in part.tallies {
            self.ports[tally as usize].tally = Tally::EMPTY;
        }
        for &from in &graph.inputs[node] {
            let level = self.level(from.end()).saturating_sub(from.loss());
            let step = Step::moving(graph, node, from.port(), [0, level]);
            // Every source has an entry in a tally, even one that gives no power.
            self.move_input(&Step { from: 0, ..step });
        }
    }

    /// Sets how the loop runs a node, and takes its script away.
    pub fn plan(&mut self, graph: &Graph, node: NodeId, plan: Plan) {
        let (dispatch, link) = match plan {
            Plan::General => (Dispatch::GENERAL, NO_SCRIPT),
            Plan::Scripted => (Dispatch::SCRIPTED, NO_SCRIPT),
            Plan::Noisy => (Dispatch::NOISY, NO_SCRIPT),
            Plan::NoOutput => (Dispatch::NO_OUTPUT, self.spare()),
            Plan::Single(path) => {
                let (source, target) = (graph.part(node), graph.part(path.end()));
                let tally = target.tallies[path.port() as usize];
                assert!(self.exists(path.end()) && path.loss() < 15);
                assert!((tally as usize) < self.ports.len());
                // Fewer dispatches in use take less of the cache.
                let loss_matters =
                    source.role == Role::Comparator || target.role == Role::Comparator;
                let loss = if loss_matters { path.loss() } else { 0 };
                match tally {
                    0 => (Dispatch::adding(target.role, path.port(), loss), path.end()),
                    _ => (Dispatch::tallying(loss), tally),
                }
            }
        };
        let node = &mut self.nodes[node as usize];
        (node.dispatch, node.link) = (dispatch, link);
    }

    /// Whether any tick has been scheduled and not yet filed.
    #[inline]
    pub fn has_fresh_ticks(&self) -> bool {
        self.fresh_len > 0
    }

    /// Schedules a node with its usual delay and priority.
    #[inline]
    pub fn add_fresh(&mut self, node: NodeId) {
        self.update(node, |word| word.with_pending(true));
        make_room(&mut self.fresh, self.fresh_len + 1);
        self.fresh[self.fresh_len] = node;
        self.fresh_len += 1;
    }

    /// Schedules a node with any delay and priority, after those that are fresh.
    pub fn add_with_timing(&mut self, node: NodeId, timing: Timing, clock: &mut Clock) {
        self.file_fresh(clock);
        self.update(node, |word| word.with_pending(true));
        self.ring.push(clock.now, timing, Entry { node, order: clock.take_orders(1) });
    }

    #[inline]
    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    pub fn clear_ring(&mut self) {
        self.ring.clear();
    }

    /// Drops what is left of a game tick.
    pub fn abandon(&mut self, now: GameTime) {
        self.ring.at_mut(now).iter_mut().for_each(List::clear);
    }

    /// Takes the tick that the loop has stopped at.
    pub fn take_next(&mut self, now: GameTime, rank: usize) -> NodeId {
        let list = &mut self.ring.at_mut(now)[rank];
        let node = list.waiting()[0].node;
        list.advance(1);
        node
    }

    /// Collects the ring's ticks for a game tick.
    #[inline]
    pub fn begin(&mut self, now: GameTime) {
        self.forget_stale_records(now);
        for entry in self.ring.at(now)[NORMAL].waiting() {
            let word = &mut self.words[entry.node as usize];
            if word.is_freed_by_collection() {
                *word = word.with_pending(false);
            } else if !self.has_observers {
                // Lamps have the longest delay of their list, and so come first in it.
                break;
            }
        }
    }
}

#[inline]
fn make_room<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        grow(buffer, len);
    }
}

#[cold]
fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    buffer.resize(len + len / 8, T::default());
}
