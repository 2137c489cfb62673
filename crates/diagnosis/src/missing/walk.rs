//! The way back from a block that did not change.
//!
//! An input's effect spreads everywhere and stops in a thousand places, nearly all of them right.
//! So the walk starts at the other end, and goes only to the nodes that would have had to differ:
//! at an input that is off, every driver; at one that is on, those that hold it. Where it meets the
//! effect, [`reasons`](super::reasons) says what stopped that.

use std::collections::VecDeque;

use ahash::{AHashMap, AHashSet};
use redwire::netlist::{Input, NodeId, NodeKind, Reading, WireId};
use redwire::{BlockPos, GameTime, Power};

use super::history::{Change, History};
use super::{Reason, Stop};
use crate::circuit::Pin;
use crate::motion::within;
use crate::{Circuit, Place, Way};

/// How likely a stop is to be the fault, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A signal came, and a working circuit has no such place.
    Broken,
    /// A signal came, and a working circuit may stop it so.
    Stopped,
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
    /// The wires that stayed dark on the way, which a signal would have had to come along.
    pub dark: AHashSet<WireId>,
    queue: VecDeque<(NodeId, usize)>,
    met: AHashSet<NodeId>,
    /// How many nodes lie between the target and the one that is being looked at.
    pub depth: usize,
    stops: Vec<(Rank, usize, Stop)>,
    idle_inputs: Vec<Place>,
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
                None => self.follow(&self.circuit.pin_at(pos), (pos, Way::Main), false),
            }
        }
        while let Some((node, depth)) = self.queue.pop_front() {
            self.depth = depth;
            self.visit(node);
        }
        self.find_dead_ends(targets);
        self.stops.sort_by_key(|&(rank, depth, _)| (rank, depth));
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
        let (node, has_changed) = (&netlist[id], !self.changes(id).is_empty());
        if circuit.is_input(id) || matches!(node.kind, NodeKind::Lever | NodeKind::Button) {
            self.idle_inputs.extend((!has_changed).then(|| circuit.node_place(id)));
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
                self.follow(&side, at(Input::Side), true);
                // If it holds what it is given, then it was given the wrong thing.
                if level(&front).is_on() == circuit.level(id).is_on() {
                    self.follow(&front, at(Input::Front), true);
                }
            }
            NodeKind::Comparator(_) => {
                self.note_outweighed(id, &front, &side);
                self.note_short_pulse(id, &front);
                if !matches!(node.reading, Reading::Direct(_)) {
                    self.follow(&front, at(Input::Front), has_changed);
                }
                if node.reading.main_input(level(&front)).is_on() {
                    self.follow(&side, at(Input::Side), true);
                }
            }
            _ if level(&above).is_on() && !level(&front).is_on() => {
                self.follow(&above, at(Input::Above), has_changed);
            }
            _ => {
                self.note_short_pulse(id, &front);
                self.note_locked_hopper(id, &front);
                self.follow(&front, at(Input::Front), has_changed);
                self.follow(&above, at(Input::Above), true);
            }
        }
        if node.watches().is_some() {
            let is_driver = |cause| netlist.drivers(id).any(|driver| driver.from == cause);
            netlist.causes(id).filter(|&cause| !is_driver(cause)).for_each(|it| self.go_to(it));
        }
    }

    /// Goes on to the drivers that decide a pin. If `has_passed`, a change is not stopped there by
    /// another source.
    fn follow(&mut self, pin: &Pin, at: (BlockPos, Way), has_passed: bool) {
        let circuit = self.circuit;
        let gives = |&(node, loss): &(NodeId, u8)| circuit.level(node).less(loss).is_on();
        let reader = circuit.netlist.node_at(at.0).map(|node| circuit.netlist[node].kind);
        let is_on = pin.drivers.iter().any(gives);
        if is_on && !has_passed {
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

    /// Finds the signals that run into nothing, just short of the way to the targets. If no signal
    /// has been met at all, it names the one that comes nearest.
    fn find_dead_ends(&mut self, targets: &[BlockPos]) {
        const GAP: i32 = 3;
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let way: AHashSet<_> = (self.dark.iter().map(|&wire| circuit.wire_pos(wire)))
            .chain(self.met.iter().map(|&node| netlist[node].pos))
            .chain(targets.iter().copied())
            .collect();
        let sources =
            netlist.nodes().filter(|&it| self.peak(it).is_on() && !self.met.contains(&it));
        let sources: Vec<_> = sources.filter(|&node| circuit.gives_power(node)).collect();
        let blocks_of = |node: NodeId| {
            let wires = netlist.driven_wires(node).map(|(wire, _)| circuit.wire_pos(wire));
            wires.chain([netlist[node].pos])
        };
        let has_decayed: AHashSet<_> =
            self.stops.iter().filter_map(|(.., stop)| Some(stop.source.as_ref()?.pos)).collect();
        self.depth = 0;
        for &source in &sources {
            if circuit.is_read(source, Power::FULL)
                || has_decayed.contains(&circuit.node_place(source).pos)
            {
                continue;
            }
            let end = circuit.far_end(source);
            let near = within(GAP, end).filter(|pos| way.contains(pos));
            let Some(next) = near.min_by_key(|&pos| distance(pos, end)) else { continue };
            let rank = if self.changes(source).is_empty() { Rank::Quiet } else { Rank::Broken };
            let (from, to) = (circuit.place(end), circuit.place(next));
            let message = format!("the signal ends at {from}, and nothing joins that to {to}");
            self.stop((rank, Reason::Unconnected), end, Some(source), message);
        }

        let has_met_effect = self.met.iter().any(|&node| !self.changes(node).is_empty());
        if has_met_effect || self.stops.iter().any(|&(rank, ..)| rank < Rank::Quiet) {
            return;
        }
        let effect = netlist.nodes().filter(|&node| !self.changes(node).is_empty());
        let effect = effect.flat_map(|node| blocks_of(node).map(move |pos| (node, pos)));
        if let Some((source, end)) = effect.min_by_key(|&(_, pos)| distance(pos, targets[0]))
            && self.idle_inputs.is_empty()
        {
            let (from, to) = (circuit.place(end), circuit.place(targets[0]));
            let message = format!("nothing that changed leads to {to}; the nearest is {from}");
            self.stop((Rank::Stopped, Reason::Unconnected), end, Some(source), message);
        }
    }
}

fn distance(a: BlockPos, b: BlockPos) -> u64 {
    <[i32; 3]>::from(a - b).into_iter().map(|step| u64::from(step.unsigned_abs())).sum()
}
