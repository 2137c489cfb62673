//! What stopped a signal at one node or input.

use redwire::blocks::Kind;
use redwire::netlist::{NodeId, NodeKind};
use redwire::{BlockPos, GameTicks, Power};

use super::Reason;
use super::history::Change;
use super::walk::{Rank, Walk};
use crate::Way;
use crate::circuit::Pin;

impl Walk<'_> {
    fn strength(&self, pin: &Pin) -> Power {
        pin.strength(|node| self.circuit.level(node))
    }

    /// The driver that gives a pin its strength.
    fn strongest(&self, pin: &Pin) -> Option<NodeId> {
        let arriving = |&(node, loss): &(NodeId, u8)| self.circuit.level(node).less(loss);
        let drivers = pin.drivers.iter().filter(|it| arriving(it).is_on());
        drivers.max_by_key(|it| (arriving(it), self.changes(it.0).is_empty())).map(|it| it.0)
    }

    /// The driver, other than `except`, whose signal at a pin was the last to change.
    fn last_changed(&self, pin: &Pin, except: Option<NodeId>) -> Option<NodeId> {
        let changes =
            pin.drivers.iter().filter(|it| Some(it.0) != except).filter_map(|&(node, loss)| {
                let is_felt = |it: &&Change| it.old.less(loss) != it.new.less(loss);
                Some((self.changes(node).iter().rfind(is_felt)?.order, node))
            });
        changes.max().map(|(_, node)| node)
    }

    /// Notes why a node does not show what its inputs ask, and says whether that is so.
    pub fn is_out_of_step(&mut self, id: NodeId, [front, side, above]: [&Pin; 3]) -> bool {
        let (circuit, node) = (self.circuit, &self.circuit.netlist[id]);
        let [power, side_power, from_above] = [front, side, above].map(|pin| self.strength(pin));
        let due = match node.state.kind() {
            Kind::Piston | Kind::Dispenser => Some(Power::full_if(power.max(from_above).is_on())),
            Kind::Observer | Kind::RedstoneBlock => None,
            _ => node.at_rest(power, side_power),
        };
        let Some(due) = due.filter(|&due| due != circuit.level(id)) else { return false };
        let place = circuit.node_place(id);
        let source = [front, above, side].into_iter().find_map(|pin| self.last_changed(pin, None));
        let is_moving = node.state.kind() == Kind::Piston
            && circuit.build.run.block_events.iter().any(|event| event.pos == node.pos);
        let pending = self.due.get(&node.pos).map(|due| due.0 - self.zero.0);
        let waits_long = pending.is_none_or(|_| self.due_in(id) > GameTicks(2));
        let burnout = self.history.burnouts.get(&node.pos).filter(|_| due.is_on() && waits_long);
        let (kind, message) = if let Some(time) = burnout {
            let tick = time.0 - self.zero.0;
            let restart = match pending {
                Some(tick) => format!("tries again at tick {tick}"),
                None => "stays out until it is updated".to_owned(),
            };
            (
                (Rank::Broken, Reason::BurntOut),
                format!("{place} burnt out at tick {tick}, and {restart}"),
            )
        } else if pending.is_some() || is_moving {
            let when =
                pending.map_or("in the next tick".to_owned(), |tick| format!("at tick {tick}"));
            (
                (Rank::Stopped, Reason::Late),
                format!("the signal is still on its way: {place} acts {when}"),
            )
        } else if node.state.kind() == Kind::Piston && due.is_on() && self.is_told(id, front, above)
        {
            let message = format!("{place} has power, but cannot move what is in front of it");
            ((Rank::Broken, Reason::Blocked), message)
        } else {
            let cause = match self.last_changed(above, None) {
                Some(_) => "its quasi-connected power changed",
                None => "it came to disagree with its inputs",
            };
            ((Rank::Broken, Reason::NotUpdated), format!("{place} has had no update since {cause}"))
        };
        self.stop(kind, node.pos, source, message);
        true
    }

    fn due_in(&self, node: NodeId) -> GameTicks {
        let due = self.due.get(&self.circuit.netlist[node].pos);
        due.map_or(GameTicks(0), |due| due.since(self.end))
    }

    /// Whether the power at a piston came with an update.
    fn is_told(&self, piston: NodeId, front: &Pin, above: &Pin) -> bool {
        let source = self.strongest(front).or(self.strongest(above));
        source.is_some_and(|source| self.circuit.netlist.updates(source, piston))
    }

    pub fn note_lock(&mut self, id: NodeId, front: &Pin, side: &Pin) {
        let circuit = self.circuit;
        let source = self.last_changed(front, None);
        let is_waiting = self.strength(front).is_on() != circuit.level(id).is_on();
        let is_missed = source.is_some() && self.changes(id).is_empty();
        if let Some(lock) = self.strongest(side).filter(|_| is_waiting || is_missed) {
            let message =
                format!("{} is locked by {}", circuit.node_place(id), circuit.node_place(lock));
            let rank = if source.is_some() { Rank::Stopped } else { Rank::Quiet };
            self.stop((rank, Reason::Locked), circuit.netlist[id].pos, source, message);
        }
    }

    pub fn note_locked_hopper(&mut self, id: NodeId, front: &Pin) {
        let (circuit, node) = (self.circuit, &self.circuit.netlist[id]);
        if let Some(lock) = self.strongest(front).filter(|_| node.state.kind() == Kind::Hopper) {
            let message =
                format!("{} is locked by {}", circuit.node_place(id), circuit.node_place(lock));
            self.stop((Rank::Quiet, Reason::Locked), node.pos, None, message);
        }
    }

    pub fn note_held(&mut self, pin: &Pin, (pos, way): (BlockPos, Way)) {
        let circuit = self.circuit;
        let holder = self.strongest(pin);
        let last_edge = self.edges(pin).next().map(|(_, edge)| edge.order);
        let is_masked =
            |&source: &NodeId| self.changes(source).last().map(|it| it.order) > last_edge;
        if let Some((holder, source)) = holder.zip(self.last_changed(pin, holder).filter(is_masked))
        {
            let [from, by] = [source, holder].map(|node| circuit.node_place(node));
            let message = format!(
                "{from} changes, but {by} keeps {}{} powered",
                way.of(),
                circuit.place(pos)
            );
            self.stop((Rank::Stopped, Reason::Held), pos, Some(source), message);
        }
    }

    pub fn note_outweighed(&mut self, id: NodeId, front: &Pin, side: &Pin) {
        let (circuit, node) = (self.circuit, &self.circuit.netlist[id]);
        let is_stopped = self.changes(id).is_empty() && !circuit.level(id).is_on();
        let Some((holder, source)) = self.strongest(side).zip(self.last_changed(front, None))
        else {
            return;
        };
        let (signal, against) = (front.strength(|node| self.peak(node)), self.strength(side));
        if is_stopped && node.at_rest(signal, against) == Some(Power::OFF) {
            let [place, by] = [id, holder].map(|node| circuit.node_place(node));
            let message = format!("{place} gets {signal}, but {by} gives its side {against}");
            self.stop((Rank::Stopped, Reason::Held), node.pos, Some(source), message);
        }
    }

    pub fn note_short_pulse(&mut self, id: NodeId, front: &Pin) {
        use NodeKind::*;
        let (circuit, node) = (self.circuit, &self.circuit.netlist[id]);
        let mut edges = self.edges(front);
        let Some(((source, end), (_, start))) = edges.next().zip(edges.next()) else { return };
        let (length, delay) = (end.time.since(start.time), node.delay().unwrap_or_default());
        let has_followed = self.changes(id).last().is_some_and(|it| it.order > start.order);
        if matches!(node.kind, Repeater | Comparator(_) | Torch | Lamp)
            && !has_followed
            && length <= delay
        {
            let what = if self.strength(front).is_on() { "gap" } else { "pulse" };
            let [from, place] = [source, id].map(|node| circuit.node_place(node));
            let message = format!(
                "the {what} of {length} from {from} is over before {place} acts, which takes {delay}"
            );
            self.stop((Rank::Stopped, Reason::TooShort), node.pos, Some(source), message);
        }
    }

    /// The times that a pin went on or off, the last first, each with the driver that made it.
    fn edges(&self, pin: &Pin) -> impl Iterator<Item = (NodeId, Change)> + use<> {
        let mut flips = Vec::new();
        for &(node, loss) in &pin.drivers {
            let is_flip = |it: &&Change| it.old.less(loss).is_on() != it.new.less(loss).is_on();
            flips.extend(self.changes(node).iter().filter(is_flip).map(|&change| (node, change)));
        }
        flips.sort_unstable_by_key(|(_, change)| change.order);
        // Backwards from the end, it counts the drivers that are on.
        let is_on = |&&(node, loss): &&(NodeId, u8)| self.circuit.level(node).less(loss).is_on();
        let mut on = pin.drivers.iter().filter(is_on).count();
        flips.into_iter().rev().filter(move |(_, change)| {
            let after = on;
            on = if change.new > change.old { on.saturating_sub(1) } else { on + 1 };
            (on == 0) != (after == 0)
        })
    }

    /// Notes a signal that dies before a pin, or that nothing is connected to it.
    pub fn note_nothing_comes(&mut self, pin: &Pin, at: (BlockPos, Way)) {
        let circuit = self.circuit;
        self.nets.extend(pin.wires.iter().map(|&wire| circuit.netlist.wire(wire).net));
        let mut dark = std::mem::take(&mut self.dark);
        let is_new = pin.wires.iter().all(|wire| !dark.contains(wire));
        let came = circuit.decay_before(pin, at, |node| self.peak(node), &mut dark);
        self.dark = dark;
        let could_come = || circuit.decay_before(pin, at, |_| Power::FULL, &mut Default::default());
        let decay = came.or_else(|| (is_new && pin.drivers.is_empty()).then(could_come).flatten());
        if let Some(decay) = decay {
            let is_only = pin.drivers.is_empty() || !circuit.is_read(decay.source, Power::FULL);
            let rank = match (came.is_some(), is_only) {
                (true, true) => Rank::Broken,
                (true, false) if !self.changes(decay.source).is_empty() => Rank::Stopped,
                _ => Rank::Quiet,
            };
            let (pos, message) = (circuit.wire_pos(decay.dies_at), circuit.describe_decay(&decay));
            self.stop((rank, Reason::Decayed), pos, Some(decay.source), message);
        } else if !pin.drivers.is_empty() {
            self.note_bypass(pin, at);
        } else if is_new && (at.1 == Way::Main || !pin.wires.is_empty()) {
            self.note_undriven(pin, at);
        }
    }
}
