//! One thing that a storm does to one node.

use crate::graph::{Graph, NodeId, Port, Role};
use crate::word::weight;

/// A change of a node's input, and then an effect.
///
/// A comparator's port takes the strongest of its sources, which no sum can give. So a port that
/// several reach has a *tally* of how many give each level, and a step moves its source's entry in
/// it. Other steps name tally 0, and add to the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub node: NodeId,
    /// What is added to the input, which wraps.
    pub amount: u8,
    pub tally: u32,
    /// The source's levels in the tally.
    pub from: u8,
    pub to: u8,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// A gate or torch is notified.
    Notify,
    /// There is no notification at this point.
    Silent,
    NotifyLamp,
    /// A lamp is notified that an observer or a probe watches.
    NotifyWatchedLamp,
    /// An appliance or a bulb is notified.
    NotifyAppliance,
    /// An observer sees a change.
    Trigger,
    /// An observer that has turned on schedules its turning off.
    Rearm,
    /// The script's next listener is notified. The step names the source.
    NotifyListener,
}

impl Step {
    /// A step that leaves the input alone.
    pub fn only(node: NodeId, effect: Effect) -> Self {
        Self { node, amount: 0, tally: 0, from: 0, to: 0, effect }
    }

    /// What one source gives a port goes from one level to another, and the node is notified.
    #[inline]
    pub fn moving(graph: &Graph, node: NodeId, port: Port, levels: [u8; 2]) -> Self {
        let part = graph.part(node);
        let step = Self::only(node, Effect::notifying(part.role));
        let [from, to] = levels.map(|level| match (part.role, port) {
            (Role::Comparator, Port::Front) => part.front(level).min(15),
            _ => level,
        });
        match part.tallies[port as usize] {
            0 => Self { amount: amount(part.role, port, [from, to]), ..step },
            tally => Self { tally, from, to, ..step },
        }
    }

    pub fn moves_nothing(&self) -> bool {
        self.amount == 0 && self.from == self.to
    }

    pub fn silent(self) -> Self {
        Self { effect: Effect::Silent, ..self }
    }

    /// Makes one step of this and the next, which is for the same port of the same node.
    pub fn absorb(&mut self, next: Self) {
        self.amount = self.amount.wrapping_add(next.amount);
        self.to = next.to;
    }
}

/// What a source's move between two levels adds to the input, at a port with no tally.
pub(crate) fn amount(role: Role, port: Port, levels: [u8; 2]) -> u8 {
    let units = |level| if role == Role::Comparator { level } else { u8::from(level > 0) };
    units(levels[1]).wrapping_sub(units(levels[0])).wrapping_mul(weight(role, port))
}

impl Effect {
    pub const ALL: [Self; 8] = [
        Self::Notify,
        Self::Silent,
        Self::NotifyLamp,
        Self::NotifyWatchedLamp,
        Self::NotifyAppliance,
        Self::Trigger,
        Self::Rearm,
        Self::NotifyListener,
    ];

    pub fn notifying(role: Role) -> Self {
        match role {
            Role::Lamp => Self::NotifyLamp,
            Role::Appliance | Role::Bulb => Self::NotifyAppliance,
            _ => Self::Notify,
        }
    }

    /// Whether it ends with the word of its node.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Notify | Self::Silent | Self::NotifyLamp)
    }
}
