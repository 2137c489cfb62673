//! The way back from a block that did not change.
//!
//! An input's effect spreads everywhere and stops in a thousand places, nearly all of them right.
//! So the walk starts at the other end, and goes only to the nodes that would have had to differ:
//! at an input that is off, every driver; at one that is on, those that hold it. Where it meets the
//! effect, [`reasons`](super::reasons) says what stopped that.

use std::collections::VecDeque;

use ahash::{AHashMap, AHashSet};
use redwire::netlist::{Input, NetId, NodeId, NodeKind, Reading, WireId};
use redwire::{BlockPos, GameTime, Power};

use super::history::{Change, History};
use super::{Reason, Stop};
use crate::circuit::Pin;
use crate::{Circuit, Place, Way};

/// How likely a stop is to be the fault, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A signal came, and a working circuit has no such place.
    Broken,
    /// A signal came, and a working circuit seldom has such a place.
    Suspect,
    /// A signal came, and a working circuit may stop it so.
    Stopped,
    /// A signal came near, as many do in a working circuit.
    Nearby,
    /// No signal came.
    Quiet,
}

pub(super) struct Walk<'a> {
    pub circuit: &'a Circuit,
    pub history: &'a History,
    pub zero: GameTime,
    pub end: GameTime,
    /// When the ticks that are pending are due.
    pub due: AHashMap<BlockPos, GameTime>,
    /// The nets that a signal would have had to come along, and their wires that stayed dark.
    pub nets: AHashSet<NetId>,
    pub dark: AHashSet<WireId>,
    queue: VecDeque<(NodeId, usize)>,
    pub met: AHashSet<NodeId>,
    /// How many nodes lie between the target and the one that is being looked at.
    pub depth: usize,
    pub stops: Vec<(Rank, usize, Stop)>,
    pub idle_inputs: Vec<Place>,
}

impl<'a> Walk<'a> {
    pub fn new(circuit: &'a Circuit, history: &'a History, zero: GameTime, end: GameTime) -> Self {
        let pending = circuit.build.pending.iter();
        Self {
            circuit,
            history,
            zero,
            end,
            due: pending.map(|tick| (tick.pos, GameTime(end.0 + tick.delay.max(1)))).collect(),
            nets: AHashSet::new(),
            dark: AHashSet::new(),
            queue: VecDeque::new(),
            met: AHashSet::new(),
            depth: 0,
            stops: Vec::new(),
            idle_inputs: Vec::new(),
        }
    }

    /// The stops on the way to these positions, and the inputs that did not change.
    pub fn from(mut self, targets: &[BlockPos]) -> (Vec<Stop>, Vec<Place>) {
        for &pos in targets {
            match self.circuit.netlist.node_at(pos) {
                Some(node) => self.go_to(node),
                None => self.follow(&self.circuit.pin_at(pos), (pos, Way::Main)),
            }
        }
        while let Some((node, depth)) = self.queue.pop_front() {
            self.depth = depth;
            self.visit(node);
        }
        self.note_dead_ends(targets);
        self.note_nearest_change(targets[0]);
        self.stops.sort_by_key(|&(rank, depth, _)| (rank, depth));
        let mut listed = AHashSet::new();
        self.stops.retain(|(.., stop)| listed.insert((stop.reason, stop.place.pos)));
        (self.stops.into_iter().map(|(.., stop)| stop).collect(), self.idle_inputs)
    }

    pub fn changes(&self, node: NodeId) -> &'a [Change] {
        self.history.at(self.circuit.netlist[node].pos)
    }

    /// The most that a node gave in the stretch.
    pub fn peak(&self, node: NodeId) -> Power {
        self.changes(node)
            .iter()
            .map(|change| change.old)
            .fold(self.circuit.level(node), Power::max)
    }

    /// Notes a stop at `pos` of the signal that came through `source`.
    pub fn stop(
        &mut self,
        (rank, reason): (Rank, Reason),
        pos: BlockPos,
        source: Option<NodeId>,
        message: String,
    ) {
        let change = source.and_then(|node| self.changes(node).last());
        let stop = Stop {
            reason,
            place: self.circuit.place(pos),
            source: source.map(|node| self.circuit.node_place(node)),
            tick: change.map(|change| change.time.0 - self.zero.0),
            message,
        };
        self.stops.push((rank, self.depth, stop));
    }

    pub fn go_to(&mut self, node: NodeId) {
        if self.met.insert(node) {
            self.queue.push_back((node, self.depth + 1));
        }
    }

    fn visit(&mut self, id: NodeId) {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let node = &netlist[id];
        if circuit.is_input(id) || matches!(node.kind, NodeKind::Lever | NodeKind::Button) {
            self.idle_inputs.extend(self.changes(id).is_empty().then(|| circuit.node_place(id)));
            return;
        }
        let [front, side, above] =
            [Input::Front, Input::Side, Input::Above].map(|input| circuit.pin(id, input));
        if self.is_out_of_step(id, [&front, &side, &above]) {
            return;
        }
        let at = |input| (node.pos, Way::into_node(node, input));
        let level = |pin: &Pin| pin.strength(|node| circuit.level(node));
        match node.kind {
            NodeKind::Repeater if level(&side).is_on() => {
                self.note_lock(id, &front, &side);
                self.follow(&side, at(Input::Side));
                // If it holds what it is given, then it was given the wrong thing.
                if level(&front).is_on() == circuit.level(id).is_on() {
                    self.follow(&front, at(Input::Front));
                }
            }
            NodeKind::Comparator(_) => {
                self.note_outweighed(id, &front, &side);
                self.note_short_pulse(id, &front);
                if !matches!(node.reading, Reading::Direct(_)) {
                    self.follow(&front, at(Input::Front));
                }
                if node.reading.main_input(level(&front)).is_on() {
                    self.follow(&side, at(Input::Side));
                }
            }
            _ if level(&above).is_on() && !level(&front).is_on() => {
                self.follow(&above, at(Input::Above));
            }
            _ => {
                self.note_short_pulse(id, &front);
                self.note_locked_hopper(id, &front);
                self.follow(&front, at(Input::Front));
                self.follow(&above, at(Input::Above));
            }
        }
        if node.watches().is_some() {
            let is_driver = |cause| netlist.drivers(id).any(|driver| driver.from == cause);
            netlist.causes(id).filter(|&cause| !is_driver(cause)).for_each(|it| self.go_to(it));
        }
    }

    /// Goes on to the drivers that decide a pin.
    fn follow(&mut self, pin: &Pin, at: (BlockPos, Way)) {
        let circuit = self.circuit;
        let gives = |&(node, loss): &(NodeId, u8)| circuit.level(node).less(loss).is_on();
        let reader = circuit.netlist.node_at(at.0).map(|node| circuit.netlist[node].kind);
        let is_on = pin.drivers.iter().any(gives);
        if is_on {
            self.note_held(pin, at);
        }
        // To a comparator, a stronger signal would have made a difference too.
        if is_on && !matches!(reader, Some(NodeKind::Comparator(_))) {
            pin.drivers.iter().filter(|it| gives(it)).for_each(|&(node, _)| self.go_to(node));
        } else {
            self.note_nothing_comes(pin, at);
            pin.drivers.iter().for_each(|&(node, _)| self.go_to(node));
        }
    }
}
