//! When to compile again, and when to leave a run to the reference engine.
//!
//! Neither changes a result. Everything is counted in the reference engine's *work*, about one for
//! each event and each write, and never in time, so that a run takes the same course on any machine.

use redwire_blocks::Kind;
use redwire_tick::MAX_TICKS_PER_GAME_TICK;
use redwire_update::Reference;
use redwire_update::cooperation::Cooperate;

use crate::circuit::Circuit;

/// The reference engine runs alone for so many times the cost of compiling, and then four times as long.
const FIRST_REST: u64 = 16;
/// Slow gates may cost so many times what compiling does, and then twice as much.
const FIRST_PATIENCE: u64 = 4;
/// How many times the cost of compiling a circuit can have in hand against later losses.
const MOST_CREDIT: i64 = 4;

pub(crate) enum Advice {
    GoOn,
    Compile,
    /// Leave everything to the reference engine.
    Rest,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// What compiling costs.
    cost: u64,
    /// What a compiled tick saves.
    saving: u64,
    /// What the circuit has saved, less what it has cost to show it to the reference engine.
    balance: i64,
    /// The effort and the count of compiled ticks when the balance was struck.
    struck_at: (u64, u64),
    /// The effort at which to think again.
    next_review: u64,
    /// How often it has compiled again, and how often rested, since either last proved worth while.
    cures: u32,
    rests: u32,
    /// For tests, which need small circuits compiled, and compiled again, whatever that costs.
    pub is_eager: bool,
}

impl Policy {
    #[inline]
    pub fn is_due(&self, circuit: Option<&Circuit>, reference: &Reference) -> bool {
        effort(circuit, reference) >= self.next_review
    }

    pub fn review(&mut self, circuit: Option<&Circuit>, reference: &Reference) -> Advice {
        let effort = effort(circuit, reference);
        self.next_review = effort + self.cost / 4 + 1;
        let Some(circuit) = circuit else {
            let is_overloaded = reference.block_ticks().len() > MAX_TICKS_PER_GAME_TICK
                && reference.block_ticks().next_due().is_some_and(|due| due <= reference.time());
            return if is_overloaded { Advice::GoOn } else { Advice::Compile };
        };
        let fired = circuit.fired().saturating_sub(circuit.losses.overflowed_ticks);
        let (effort_before, fired_before) = std::mem::replace(&mut self.struck_at, (effort, fired));
        let saved = fired.saturating_sub(fired_before).saturating_mul(self.saving) as i64;
        // The reference engine takes about half as long again when it reads through a circuit.
        let lost = (effort - effort_before) as i64 / 2;
        self.balance = (self.balance + saved - lost).min(MOST_CREDIT * self.cost as i64);
        if fired.saturating_mul(self.saving) >= (FIRST_REST * self.cost) << (2 * self.rests) {
            self.rests = 0;
        }
        if self.balance < -(self.cost as i64) && !self.is_eager {
            Advice::Rest
        } else if circuit.losses.curable_work >= (FIRST_PATIENCE * self.cost) << self.cures {
            self.cures = (self.cures + 1).min(16);
            Advice::Compile
        } else {
            Advice::GoOn
        }
    }

    /// `None` is for a world that is too large.
    pub fn compiled(&mut self, circuit: Option<&Circuit>, reference: &Reference) {
        let Some(graph) = circuit.map(Circuit::graph) else {
            return self.next_review = u64::MAX;
        };
        let [nodes, wires] = [graph.parts.len(), graph.wires.len()].map(|count| count as u64);
        let sections = reference.world().section_count() as u64;
        self.cost = match self.is_eager {
            true => nodes / 8 + 1,
            false => 1024 + 16 * sections + 6 * nodes + 2 * wires,
        };
        self.saving = 1 + 4 * wires / nodes.max(1);
        (self.balance, self.struck_at) = (0, (reference.work(), 0));
        self.next_review = reference.work() + self.cost / 4 + 1;
    }

    /// Whether a circuit that is yet to run is a piston machine with next to nothing else.
    pub fn is_hopeless(circuit: &Circuit, reference: &Reference) -> bool {
        let is_piston = |&pos: &_| reference.world().get(pos).kind() == Kind::Piston;
        circuit.graph().listeners.iter().any(is_piston) && circuit.is_mostly_entangled()
    }

    pub fn rested(&mut self, reference: &Reference) {
        self.next_review = reference.work() + ((FIRST_REST * self.cost) << (2 * self.rests));
        self.rests = (self.rests + 1).min(8);
    }

    /// The circuit has been dissolved for some other reason.
    pub fn dissolved(&mut self, reference: &Reference) {
        self.next_review = reference.work() + self.cost;
    }

    /// A user has changed the build. If the last compiling cured it, the next may too.
    pub fn edited(&mut self, circuit: &Circuit) {
        if circuit.losses.curable_work < self.cost / 4 && circuit.fired() > self.cost {
            self.cures = 0;
        }
    }
}

/// The reference engine's work, and that of ticks which a circuit fires no faster than it would.
#[inline]
fn effort(circuit: Option<&Circuit>, reference: &Reference) -> u64 {
    reference.work() + circuit.map_or(0, |circuit| 2 * circuit.losses.overflowed_ticks)
}
