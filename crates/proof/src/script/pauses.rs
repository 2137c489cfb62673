//! Time in a script: when outputs may be read, and how fast the inputs change.

use redwire::GameTicks;
use redwire_testbench::claim::{MAX_DURATION, Term};

use super::Executor;
use crate::logic::Bit;
use crate::timing::{Pause, keep_least};
use crate::{Cause, Doubt};

impl Executor<'_> {
    pub(super) fn duration(&mut self, term: &Term) -> Result<Pause, Doubt> {
        let Some(ticks) = self.value(term)?.as_constant() else {
            let clause = "has a time that depends on the vector, which a proof cannot follow";
            return Err(Doubt::in_line(Cause::Script, self.line, clause));
        };
        let ticks = u64::try_from(ticks).ok().filter(|&ticks| ticks <= MAX_DURATION);
        self.fail_if(Bit::constant(ticks.is_none()));
        self.time += ticks.unwrap_or(0);
        Ok(Pause { ticks: GameTicks(ticks.unwrap_or(0)), line: self.line })
    }

    pub(super) fn note_write(&mut self, port: usize) {
        let (state, pace) = (&mut self.state, &mut self.pace);
        keep_least(&mut pace.gap, state.waited.take().map(|waited| waited.ticks));
        state.is_changing = true;
        state.writes[port] += 1;
        pace.writes = pace.writes.max(state.writes[port]);
    }

    pub(super) fn settle(&mut self, limit: Pause) {
        if self.end_wave() | self.state.waited.take().is_some() {
            keep_least(&mut self.pace.settle, Some(limit));
        }
    }

    pub(super) fn wait(&mut self, pause: Pause) {
        if self.end_wave() {
            self.state.waited = Some(pause);
        } else if let Some(waited) = &mut self.state.waited {
            waited.ticks.0 += pause.ticks.0;
        }
    }

    /// Says whether an input may have changed since time last passed.
    fn end_wave(&mut self) -> bool {
        self.waves += u64::from(self.state.is_changing);
        self.state.writes.fill(0);
        std::mem::take(&mut self.state.is_changing)
    }

    /// An output is about to be read as if the circuit were at rest.
    pub(super) fn require_rest(&mut self, output: &str) -> Result<(), Doubt> {
        if self.state.is_changing {
            let clause = format!("reads `{output}` while the circuit may still be changing");
            return Err(Doubt::in_line(Cause::Unsettled, self.line, clause));
        }
        keep_least(&mut self.pace.trusted_wait, self.state.waited);
        Ok(())
    }

    pub(super) fn end_vector(&mut self) {
        let (state, pace) = (&self.state, &mut self.pace);
        let waited = if state.is_changing { Some(0) } else { state.waited.map(|it| it.ticks.0) };
        let gap = waited.zip(pace.rest).map(|(waited, rest)| GameTicks(waited + rest.0));
        keep_least(&mut pace.gap, gap);
        pace.waves = pace.waves.max(self.waves);
        pace.ends_unsettled |= waited.is_some();
    }
}
