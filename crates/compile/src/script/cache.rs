//! The scripts known so far, filled on demand and bounded in size.

use std::ops::Range;
use std::sync::Arc;

use ahash::AHashMap;

use super::fan_out::{FanOut, Layout, Numbering};
use super::key::{self, Rival};
use super::{
    Edge, ListenerCalls, Recording, Surroundings, deepest_storm, only_orders, unordered_steps,
};
use crate::graph::{Graph, NodeId};
use crate::hot::{Draft, Script, Validity};
use crate::step::Effect;

/// Past about this many bytes of scripts and keys, all are forgotten and recorded anew.
const MAX_BYTES: usize = 48 << 20;
/// What an entry of the table costs, with its share of the free room.
const ENTRY_BYTES: usize = 48;
/// How many fan-outs are kept laid out, at a few kilobytes each.
const MAX_LAYOUTS: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub script: Script,
    /// The most wire updates that the storm has under way at once.
    pub depth: u32,
    /// Where [`Scripts`] has what the storm sends to listeners, if it sends anything.
    listeners: Option<u32>,
}

/// What [`Scripts::draft`] finds out besides the script.
pub(crate) struct Findings {
    depth: u32,
    listeners: ListenerCalls,
}

/// A serial and an edge, and the levels of a key. A longer key is taken a word at a time, each with
/// the serial that `prefixes` has for all before it, so it is compared whole and never hashed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lookup(u128);

impl Lookup {
    #[inline]
    fn new(serial: u32, edge: Edge, levels: u64) -> Self {
        let edge = u32::from_le_bytes([edge.old, edge.new, edge.stretches.into(), 0]);
        Self(u128::from(levels) << 64 | u128::from(serial) << 32 | u128::from(edge))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Source {
    /// A number that no other source has, nor this one before it was forgotten. 0 if it is not known.
    serial: u32,
    /// Where the other sources are listed whose levels its scripts depend on.
    key_start: u32,
    key_end: u32,
    /// Its scripts are recorded. Until they must be, they are its steps in any order, with no key.
    is_recorded: bool,
    /// It reaches at most one input, and nothing else.
    has_no_order: bool,
    /// How many bits each level of its key takes.
    level_bits: u8,
}

impl Source {
    #[inline]
    fn key(self) -> Range<usize> {
        self.key_start as usize..self.key_end as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    sources: Vec<Source>,
    serials: u32,
    rivals: Vec<Rival>,
    scripts: AHashMap<Lookup, Known>,
    prefixes: AHashMap<Lookup, u32>,
    /// By serial.
    layouts: AHashMap<u32, Layout>,
    numbering: Numbering,
    listeners: Vec<Arc<ListenerCalls>>,
    listener_bytes: usize,
    /// [`MAX_BYTES`], except in tests.
    pub max_bytes: usize,
}

impl Scripts {
    pub fn new(nodes: usize) -> Self {
        Self { sources: vec![Source::default(); nodes], max_bytes: MAX_BYTES, ..Self::default() }
    }

    /// Forgets everything, and gives its memory back.
    pub fn clear(&mut self) {
        *self = Self { max_bytes: self.max_bytes, ..Self::new(self.sources.len()) };
    }

    pub fn forget(&mut self, source: NodeId) {
        self.sources[source as usize].serial = 0;
    }

    /// Whether there is too much, counting the scripts' code.
    #[inline]
    pub fn is_full(&self, code_bytes: usize) -> bool {
        let entries = self.scripts.len() + self.prefixes.len();
        code_bytes + self.listener_bytes + ENTRY_BYTES * entries > self.max_bytes
    }

    pub fn keep(&mut self, lookup: Lookup, script: Script, findings: Findings) -> Known {
        let mut known = Known { script, depth: findings.depth, listeners: None };
        if !findings.listeners.is_empty() {
            known.script.is_local = false;
            known.listeners = Some(self.listeners.len() as u32);
            self.listener_bytes += findings.listeners.bytes();
            self.listeners.push(Arc::new(findings.listeners));
        }
        self.scripts.insert(lookup, known);
        known
    }

    #[inline]
    pub fn listeners_of(&self, known: Known) -> Option<Arc<ListenerCalls>> {
        known.listeners.map(|place| Arc::clone(&self.listeners[place as usize]))
    }

    /// Works out what [`find`](Self::find) has just not found.
    pub fn draft(
        &mut self,
        graph: &Graph,
        source: NodeId,
        edge: Edge,
        live: &impl Surroundings,
    ) -> (Draft, Findings) {
        let known = self.sources[source as usize];
        if !known.is_recorded {
            let steps = unordered_steps(graph, source, edge).collect();
            let draft =
                Draft { steps, guards: Vec::new(), validity: Validity::AnyOrder, merged: 0 };
            let depth = deepest_storm(graph, source);
            return (draft, Findings { depth, listeners: ListenerCalls::default() });
        }
        let key: Vec<_> = key::levels(&self.rivals[known.key()], |node| live.level(node)).collect();
        let Recording { mut steps, depth, listeners } =
            self.record(graph, source, edge, &key, live);
        let only_orders = !edge.stretches && only_orders(graph, source, live);
        for step in &mut steps {
            step.effect = match step.effect {
                // Under other levels, a silent step may be the one that schedules.
                Effect::Silent if only_orders => Effect::Notify,
                Effect::NotifyLamp if is_watched(graph, step.node, live) => {
                    Effect::NotifyWatchedLamp
                }
                effect => effect,
            };
        }
        let guards = key.iter().filter_map(|&(node, level)| Some((node, level?)));
        let validity = if only_orders { Validity::OrderGuarded } else { Validity::Guarded };
        (
            Draft { steps, guards: guards.collect(), validity, merged: 0 },
            Findings { depth, listeners },
        )
    }

    /// The script of an edge as the circuit now stands, with its steps `in_order` or perhaps not.
    /// If there is none yet, it says where to keep it.
    #[inline]
    pub fn find(
        &mut self,
        graph: &Graph,
        source: NodeId,
        edge: Edge,
        in_order: bool,
        live: &impl Surroundings,
    ) -> Result<Known, Lookup> {
        let mut known = self.sources[source as usize];
        let must_record = |known: Source| edge.stretches || (in_order && !known.has_no_order);
        if known.serial == 0 {
            known = self.meet(graph, source, false, live);
        }
        if !known.is_recorded && must_record(known) {
            known = self.meet(graph, source, true, live);
        }
        let (mut serial, mut levels, mut used) = (known.serial, 0, 0);
        for (_, level) in key::levels(&self.rivals[known.key()], |node| live.level(node)) {
            if used == u64::BITS {
                let prefix = self.prefixes.entry(Lookup::new(serial, edge, levels));
                (serial, levels, used) = (*prefix.or_insert_with(|| next(&mut self.serials)), 0, 0);
            }
            levels |= u64::from(level.unwrap_or(0) >> (4 - known.level_bits)) << used;
            used += u32::from(known.level_bits);
        }
        let lookup = Lookup::new(serial, edge, levels);
        self.scripts.get(&lookup).copied().ok_or(lookup)
    }

    #[cold]
    fn meet(
        &mut self,
        graph: &Graph,
        source: NodeId,
        must_record: bool,
        live: &impl Surroundings,
    ) -> Source {
        let is_recorded = must_record || !only_orders(graph, source, live);
        let key_start = self.rivals.len() as u32;
        if is_recorded {
            self.rivals.extend(key::rivals(graph, source));
        }
        let is_analog = |rival: &Rival| graph.part(rival.node).role.is_analog();
        self.sources[source as usize] = Source {
            serial: next(&mut self.serials),
            key_start,
            key_end: self.rivals.len() as u32,
            is_recorded,
            has_no_order: graph.links[source].len() <= 1,
            level_bits: if self.rivals[key_start as usize..].iter().any(is_analog) { 4 } else { 1 },
        };
        self.sources[source as usize]
    }

    fn record(
        &mut self,
        graph: &Graph,
        source: NodeId,
        edge: Edge,
        key: &[(NodeId, Option<u8>)],
        live: &impl Surroundings,
    ) -> Recording {
        // A repeater that stretches a pulse is out of step during its own storm.
        let restless = |node| live.is_restless(node) || (edge.stretches && node == source);
        let known = self.sources[source as usize];
        let layout = if edge.stretches { None } else { self.layouts.remove(&known.serial) };
        let listeners = Some(live.listeners())
            .filter(|all| !all.is_empty() && live.sends_stray_updates(source));
        let mut fan_out =
            FanOut::new(graph, source, &restless, listeners, &mut self.numbering, layout);
        let recording = fan_out.record(edge, key, live);
        if !edge.stretches {
            if self.layouts.len() >= MAX_LAYOUTS {
                self.layouts.clear();
            }
            self.layouts.insert(known.serial, fan_out.into_layout());
        }
        recording
    }
}

fn is_watched(graph: &Graph, lamp: NodeId, live: &impl Surroundings) -> bool {
    live.is_probed(lamp) || graph.watchers(graph.part(lamp).pos).next().is_some()
}

fn next(serials: &mut u32) -> u32 {
    *serials += 1;
    *serials
}
