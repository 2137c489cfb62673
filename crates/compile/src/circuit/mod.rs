//! A compiled circuit as it runs.
//!
//! Between two events, wire is at rest and its level follows from its sources, so it is stored
//! nowhere; gates, torches and lamps live in the [`Program`]. The world keeps whatever it had for all
//! of these until someone asks for it.
//!
//! | Module | Job |
//! |---|---|
//! | `program` | The nodes, their scripts and their marks, kept consistent with one another |
//! | `game_tick`, `fire` | One game tick; one tick or click that the hot loop leaves alone |
//! | `listeners`, `mending` | Whether a script can stand for an edge, as the world now is |
//! | `job`, `review` | The reference engine runs one event; what it wrote is taken in |
//! | `view`, `probes`, `load` | Reading states; telling of changes; compiling, and handing back |

mod fire;
mod game_tick;
mod job;
mod listeners;
mod load;
mod mending;
mod probes;
mod program;
mod review;
#[cfg(test)]
mod tests;
mod view;

use redwire_blocks::{BlockPos, Power};
use redwire_tick::GameTime;
use redwire_update::cooperation::{Cooperate, Job};
use redwire_update::{Observer, Reference, SimError};
use redwire_world::Action;

use self::fire::Firing;
use self::job::Journal;
pub(crate) use self::load::{compile, dissolve, pending, torch_toggles};
use self::probes::Probes;
use self::program::{Mark, Program};
use self::view::Held;
use crate::graph::{Graph, Role};
use crate::stopwatch::Stopwatch;

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    program: Program,
    journal: Journal,
    probes: Probes,
    pub losses: Losses,
}

/// What has not run as fast as compiled code can.
#[derive(Clone, Debug, Default)]
pub(crate) struct Losses {
    /// The reference engine's work for gates, which compiling again might spare it.
    pub curable_work: u64,
    /// The ticks that have fired while more were due than the game allows.
    pub overflowed_ticks: u64,
    pub time_in_jobs: Stopwatch,
}

impl Circuit {
    pub fn graph(&self) -> &Graph {
        self.program.graph()
    }

    /// The ticks that have fired here and not in the reference engine.
    #[inline]
    pub fn fired(&self) -> u64 {
        self.program.nodes.fired
    }

    /// The states that it holds in the world's place.
    #[inline]
    pub fn held(&self) -> Held<'_> {
        Held::new(&self.program, &self.journal)
    }

    /// Whether nine in ten of its gates and observers, or more, send updates to something else too.
    pub fn is_mostly_entangled(&self) -> bool {
        let graph = self.graph();
        let ticks = |role: Role| role.is_gate_or_torch() || role == Role::Observer;
        let ticking = graph.nodes().filter(|&node| ticks(graph.part(node).role));
        let is_free = |&node: &_| !self.program.marks().has(node, Mark::SLOW | Mark::SENDS_STRAYS);
        10 * ticking.clone().filter(is_free).count() <= ticking.count()
    }

    /// The next game tick in which anything happens.
    #[inline]
    pub fn next_activity(&self, reference: &Reference) -> Option<GameTime> {
        match (self.next_due(reference.time()), reference.next_activity()) {
            (Some(ours), Some(theirs)) => Some(ours.min(theirs)),
            (ours, theirs) => ours.or(theirs),
        }
    }

    /// When the next compiled tick is due.
    #[inline]
    pub fn next_due(&self, now: GameTime) -> Option<GameTime> {
        self.program.nodes.ring().next_due(now)
    }

    /// Runs the game tick `first`, before which nothing may be due but what is overdue. It may go on
    /// as far as `last`, but not past a game tick in which the hot loop has left anything to others.
    #[inline]
    pub fn run(
        &mut self,
        [first, last]: [GameTime; 2],
        reference: &mut Reference,
        observer: &mut dyn Observer,
    ) -> Result<(), SimError> {
        game_tick::run(&mut Firing::new(self, reference, observer), first, last)
    }

    /// Carries out an action, between two game ticks.
    pub fn apply(
        &mut self,
        action: &Action,
        reference: &mut Reference,
        observer: &mut dyn Observer,
    ) -> Result<(), SimError> {
        reference.end_game_tick();
        let mut firing = Firing::new(self, reference, observer);
        match *action {
            Action::Click { pos } => firing.click(pos),
            _ => firing.perform(Job::Action(action)),
        }
    }

    /// Replaces the watched positions, and counts all of them as touched.
    pub fn watch(&mut self, positions: &[BlockPos], reference: &mut Reference) {
        let probes = Probes::at(positions, &self.program);
        let old = std::mem::replace(&mut self.probes, probes);
        let detached = self.program.pause(reference).mark(reference.world(), |marking| {
            old.nodes().for_each(|node| marking.set_probed(node, false));
            self.probes.nodes().for_each(|node| marking.set_probed(node, true));
        });
        debug_assert!(detached.is_empty());
    }

    /// Whether a watched position may have changed since they were last taken.
    #[inline]
    pub fn is_any_touched(&self) -> bool {
        self.probes.is_any_touched()
    }

    /// Moves the numbers of the touched positions to `touched`, each with its level if that is at hand.
    pub fn take_touched(&mut self, touched: &mut Vec<(usize, Option<Power>)>) {
        self.probes.take_touched(&self.program, touched);
    }
}
