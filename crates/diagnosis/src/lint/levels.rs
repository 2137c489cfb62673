//! Every strength that each node can ever have.
//!
//! It starts from the stored levels and adds whatever a node's inputs could give it, as if they
//! were independent, until nothing is added. So a strength that it leaves out can never occur.

use redwire::blocks::Kind;
use redwire::netlist::{Input, NodeId, NodeKind, Opaque, Reading};
use redwire::{BlockPos, Power};

use crate::Circuit;

/// A set of strengths, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Levels(u16);

impl Levels {
    const ANY: Self = Self(u16::MAX);
    const ON_OR_OFF: Self = Self(1 << 15 | 1);
    pub const OFF: Self = Self(1);

    fn only(level: Power) -> Self {
        Self(1 << level.min(Power::FULL).0)
    }

    pub fn lowest(self) -> Power {
        Power(self.0.trailing_zeros() as u8)
    }

    pub fn highest(self) -> Power {
        Power(self.0.ilog2() as u8)
    }

    pub fn can_change(self) -> bool {
        !self.0.is_power_of_two()
    }

    pub fn less(self, loss: u8) -> Self {
        Self(self.0 >> loss | u16::from(self.lowest().0 < loss))
    }

    /// What the stronger of two signals can be.
    fn stronger(self, other: Self) -> Self {
        Self((self.0 | other.0) & u16::MAX << self.lowest().max(other.lowest()).0)
    }

    fn each(self) -> impl Iterator<Item = Power> {
        let rest = |&bits: &u16| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.0), rest).map(|bits| Self(bits).lowest())
    }
}

pub(super) struct Ranges {
    levels: Vec<Levels>,
    /// Whether something that the netlist does not describe decides a node's level.
    is_free: Vec<bool>,
}

impl Ranges {
    /// `is_unsure` says where the connections themselves may change.
    pub fn of(circuit: &Circuit, is_unsure: impl Fn(BlockPos) -> bool) -> Self {
        let netlist = &circuit.netlist;
        let free: Vec<_> = netlist.nodes().map(|id| free_levels(circuit, id, &is_unsure)).collect();
        let stored = netlist.nodes().map(|node| Levels::only(netlist[node].level));
        let mut ranges = Self {
            levels: free.iter().zip(stored).map(|(free, stored)| free.unwrap_or(stored)).collect(),
            is_free: free.iter().map(Option::is_some).collect(),
        };
        // A pending tick can start a pulse that has no source any more.
        let pending = circuit.build.pending.iter().filter_map(|tick| netlist.node_at(tick.pos));
        for node in pending.filter(|&node| netlist[node].kind == NodeKind::Repeater) {
            ranges.levels[node.index()] = Levels::ON_OR_OFF;
        }

        let mut queue: std::collections::VecDeque<_> = netlist.nodes().collect();
        let mut is_queued = vec![true; queue.len()];
        while let Some(node) = queue.pop_front() {
            is_queued[node.index()] = false;
            let grown = ranges.grown(circuit, node);
            if std::mem::replace(&mut ranges.levels[node.index()], grown) != grown {
                let driven = netlist.fan_out(node).map(|connection| connection.to);
                queue.extend(
                    driven.filter(|to| !std::mem::replace(&mut is_queued[to.index()], true)),
                );
            }
        }
        ranges
    }

    pub fn get(&self, node: NodeId) -> Levels {
        self.levels[node.index()]
    }

    pub fn is_free(&self, node: NodeId) -> bool {
        self.is_free[node.index()]
    }

    /// What can come to a place from these drivers, each with its loss.
    pub fn joined(&self, drivers: impl Iterator<Item = (NodeId, u8)>) -> Levels {
        drivers.fold(Levels::OFF, |all, (node, loss)| all.stronger(self.get(node).less(loss)))
    }

    pub fn at_input(&self, circuit: &Circuit, node: NodeId, input: Input) -> Levels {
        let drivers = circuit.netlist.drivers(node).filter(|driver| driver.input == input);
        self.joined(drivers.map(|driver| (driver.from, driver.loss)))
    }

    fn grown(&self, circuit: &Circuit, node: NodeId) -> Levels {
        let mut levels = self.get(node);
        if self.is_free(node) || levels == Levels::ANY {
            return levels;
        }
        let sides = self.at_input(circuit, node, Input::Side);
        for front in self.at_input(circuit, node, Input::Front).each() {
            let outputs =
                sides.each().filter_map(|side| circuit.netlist[node].at_rest(front, side));
            outputs.for_each(|output| levels.0 |= Levels::only(output).0);
        }
        levels
    }
}

/// The levels of a node that its drivers do not decide.
fn free_levels(
    circuit: &Circuit,
    id: NodeId,
    is_unsure: impl Fn(BlockPos) -> bool,
) -> Option<Levels> {
    use NodeKind::*;
    let (netlist, node) = (&circuit.netlist, &circuit.netlist[id]);
    let is_free = match node.kind {
        Repeater | Torch | Lamp | Constant | Comparator(_) => {
            let mut taps = netlist.taps(id).map(|(element, _)| netlist.pos(element));
            circuit.is_input(id)
                || is_unsure(node.pos)
                || taps.any(&is_unsure)
                || (node.reading != Reading::Nothing && !reads_a_constant(circuit, id))
        }
        _ => true,
    };
    let is_analog = matches!(node.kind, Comparator(_) | Opaque(self::Opaque::Sensor));
    is_free.then_some(if is_analog { Levels::ANY } else { Levels::ON_OR_OFF })
}

/// Builders fill barrels and furnaces to get a strength. Any other reading may be meant to change.
fn reads_a_constant(circuit: &Circuit, comparator: NodeId) -> bool {
    let netlist = &circuit.netlist;
    let is_carrier = |cause: NodeId| {
        matches!(netlist[cause].state.kind(), Kind::Hopper | Kind::Dispenser | Kind::Crafter)
    };
    netlist[comparator].watches().is_some_and(|pos| {
        matches!(circuit.world().get(pos).kind(), Kind::Barrel | Kind::Furnace)
            && !circuit.world().items(pos).is_empty()
            && !netlist.causes(comparator).any(is_carrier)
    })
}
