//! Ending a long run from outside, as on Ctrl-C.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use redwire::{GameTicks, SimError};

use crate::{Driver, Fixture};

/// The busy game ticks between two questions. The slowest builds take a second over them.
const SLICE: u64 = 1024;

/// A question that runs ask between game ticks: should they give up?
///
/// After the first yes, every run that has it ends as if the clock had run out, and
/// [`has_fired`](Self::has_fired) tells the two apart. The circuit can be run on without it.
#[derive(Clone)]
pub struct Stop(Arc<Question<dyn Fn() -> bool + Send + Sync>>);

// A fixture and a driver hold one, and are unwind safe. A panic can leave no flag half set.
impl UnwindSafe for Stop {}
impl RefUnwindSafe for Stop {}

struct Question<F: ?Sized> {
    has_fired: AtomicBool,
    ask: F,
}

impl Stop {
    /// `ask` is called often, on whichever thread runs the circuit.
    pub fn new(ask: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Question { has_fired: AtomicBool::new(false), ask }))
    }

    /// Whether the answer has been yes.
    pub fn has_fired(&self) -> bool {
        self.0.has_fired.load(Ordering::Relaxed)
    }

    fn is_wanted(&self) -> bool {
        if !self.has_fired() && (self.0.ask)() {
            self.0.has_fired.store(true, Ordering::Relaxed);
        }
        self.has_fired()
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").field("has_fired", &self.has_fired()).finish_non_exhaustive()
    }
}

impl Fixture {
    /// Lets all of its tests, searches and new drivers be ended early.
    pub fn set_stop(&mut self, stop: Option<Stop>) {
        self.stop = stop;
    }
}

impl Driver<'_> {
    /// Lets its runs be ended early.
    pub fn set_stop(&mut self, stop: Option<Stop>) {
        self.stop = stop;
    }

    pub(crate) fn check_stop(&self) -> Result<(), SimError> {
        if self.stop.as_ref().is_some_and(Stop::is_wanted) {
            return Err(SimError::OutOfTime);
        }
        Ok(())
    }

    /// How much of the time that is `left` may pass before the stop is asked again.
    pub(crate) fn slice(&self, left: GameTicks) -> Result<GameTicks, SimError> {
        self.check_stop()?;
        if self.stop.is_none() || left.0 <= SLICE {
            return Ok(left);
        }
        let now = self.simulator.time();
        let idle = self.simulator.next_activity().map_or(left, |next| next.since(now));
        Ok(left.min(GameTicks(idle.0.saturating_add(SLICE))))
    }
}
