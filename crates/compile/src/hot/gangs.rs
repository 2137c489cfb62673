//! Equal gates that run as one.
//!
//! A *gang* is some repeaters or torches that are always in one state and always fire one straight
//! after another. Its leader's word, tick and burnout records stand for all of them, and its scripts
//! are theirs in a row. The others are *merged* into it. `circuit::program::merging` finds gangs.
//!
//! Two gangs of different delay or priority may be scheduled in turns, member by member, and that
//! order can be seen. So each tick takes [`ORDER_STRIDE`] numbers, and whoever asks for the ticks has
//! those of one *block* of steps numbered anew within the first one's.

use ahash::AHashMap;
use redwire_tick::{GameTime, TickPriority};

use super::tables::Dispatch;
use super::{Node, Nodes, Script};
use crate::graph::NodeId;
use crate::ring::Entry;

/// How far apart ticks are numbered, which is also the most steps in a block.
pub(crate) const ORDER_STRIDE: u32 = 256;

/// One thing for a node that is off, and one for a node that is on, before its tick.
pub(crate) type ByState<T> = [T; 2];

/// Where the step that schedules a node stands among others that nothing else can come between.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// The block's first node.
    pub block: NodeId,
    pub position: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gangs {
    /// By leader: all the members, in firing order.
    members: AHashMap<NodeId, ByState<Vec<NodeId>>>,
    places: AHashMap<NodeId, ByState<Place>>,
    /// The guards that name a leader, and the merged gates that they were recorded for.
    redirected: Vec<(usize, NodeId)>,
    merged: usize,
}

impl Gangs {
    /// Whether nothing here depends on the code.
    pub fn is_empty(&self) -> bool {
        self.merged == 0 && self.redirected.is_empty()
    }
}

impl Nodes {
    #[inline]
    pub fn merged(&self) -> usize {
        self.gangs.merged
    }

    #[inline]
    pub fn due_at_most(&self, time: GameTime) -> usize {
        self.ring.due_at(time) + self.merged()
    }

    /// The members of the gang that a node leads, or else that node.
    pub fn members<'a>(&'a self, node: &'a NodeId, is_on: bool) -> &'a [NodeId] {
        let gang = self.gangs.members.get(node);
        gang.map_or(std::slice::from_ref(node), |members| &members[usize::from(is_on)])
    }

    pub fn is_placed(&self, node: NodeId) -> bool {
        self.gangs.places.contains_key(&node)
    }

    pub fn is_merged(&self, node: NodeId) -> bool {
        self.nodes[node as usize].dispatch == Dispatch::MERGED
    }

    /// The node must not be pending.
    pub fn place(&mut self, node: NodeId, places: ByState<Place>) {
        self.gangs.places.insert(node, places);
    }

    /// Makes a gang of nodes that have been placed and are alike in word and records. The leader then
    /// needs its scripts, and the guards [redirecting](Self::redirect_guards).
    pub fn form_gang(&mut self, leader: NodeId, members: ByState<Vec<NodeId>>) {
        assert!(self.exists(leader) && members.iter().flatten().all(|&node| self.exists(node)));
        for &member in members[0].iter().filter(|&&member| member != leader) {
            let node = &mut self.nodes[member as usize];
            (node.dispatch, node.link) = (Dispatch::MERGED, leader);
            self.gangs.merged += 1;
        }
        self.gangs.members.insert(leader, members);
    }

    /// Gives a node the only two scripts that it will need.
    pub fn link_for_good(&mut self, node: NodeId, scripts: ByState<Script>) {
        let [rise, fall] = scripts.map(|script| self.local_header(script));
        self.code[rise as usize].set_script(fall);
        self.code[fall as usize].set_script(rise);
        let link = if self.word(node).is_on() { fall } else { rise };
        self.nodes[node as usize] = Node { dispatch: Dispatch::SCRIPTED, link };
    }

    /// Has the guards from a place in the code onwards read leaders in place of their merged gates.
    pub fn redirect_guards(&mut self, first: usize) {
        let guards = self.code.iter_mut().enumerate().skip(first);
        for (place, guard) in guards.filter(|(_, cell)| cell.is_guard()) {
            let source = self.nodes[guard.node() as usize];
            if source.dispatch == Dispatch::MERGED {
                self.gangs.redirected.push((place, guard.node()));
                guard.set_node(source.link);
            }
        }
    }

    /// Every tick in the ring, with those merged into it, list by list.
    pub fn ticks(&self, now: GameTime) -> Vec<(Entry, GameTime, TickPriority)> {
        let state = |node| usize::from(self.word(node).is_on());
        let place = |node| self.gangs.places.get(&node).map(|places| places[state(node)]);
        // A block is run at most once in a game tick.
        let firing = |node, due: GameTime| {
            Some((place(node)?.block, due.0 - self.word(node).timing().delay().0 as i64))
        };
        let mut first_orders = AHashMap::new();
        for (entry, due, _) in self.ring.iter(now) {
            if let Some(firing) = firing(entry.node, due) {
                let first = first_orders.entry(firing).or_insert(entry.order);
                if (entry.order.wrapping_sub(*first) as i32) < 0 {
                    *first = entry.order;
                }
            }
        }
        let mut ticks = Vec::new();
        for (entry, due, priority) in self.ring.iter(now) {
            let first = firing(entry.node, due).map_or(entry.order, |firing| first_orders[&firing]);
            for &node in self.members(&entry.node, self.word(entry.node).is_on()) {
                let position = place(node).map_or(0, |place| place.position);
                let order = first.wrapping_add(position.into());
                ticks.push((Entry { node, order }, due, priority));
            }
        }
        ticks
    }

    /// Gives every merged gate its own word, tick and records again, and returns those gates,
    /// which have no plan. No tick may be fresh.
    pub fn scatter(&mut self, now: GameTime) -> Vec<NodeId> {
        assert_eq!(self.fresh_len, 0);
        let ticks = self.ticks(now);
        self.ring.clear();
        for (entry, due, priority) in ticks {
            self.ring.push_for(due, priority, entry);
        }
        self.copy_records_to_merged();
        let gangs = std::mem::take(&mut self.gangs);
        for (place, member) in gangs.redirected {
            self.code[place].set_node(member);
        }
        let mut merged: Vec<_> = gangs.members.into_values().flat_map(|[all, _]| all).collect();
        merged.retain(|&member| self.is_merged(member));
        for &member in &merged {
            self.words[member as usize] = self.word(member);
            self.nodes[member as usize].dispatch = Dispatch::GENERAL;
        }
        merged
    }
}
