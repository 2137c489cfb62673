//! Running from one change of a probe to the next.

use redwire_blocks::BlockPos;
use redwire_tick::GameTicks;
use redwire_update::SimError;

use super::{Core, Simulator};
use crate::probe::{Probe, ProbeChange, ProbeId};

impl Simulator {
    /// Starts to follow the [`level`](Self::level) at a position.
    pub fn add_probe(&mut self, pos: BlockPos) -> ProbeId {
        let reported = self.level(pos);
        self.watched = None;
        self.probes.insert(Probe { pos, reported })
    }

    /// Stops following a position.
    pub fn remove_probe(&mut self, probe: ProbeId) {
        self.watched = None;
        self.probes.remove(probe);
    }

    /// Runs to the end of the first game tick after which a probe's level differs from the one last
    /// reported, and returns the probes that differ. If `limit` passes first it returns none.
    ///
    /// Changes that have already happened, as by a click, are returned without running.
    pub fn run_until_change(&mut self, limit: GameTicks) -> Result<&[ProbeChange], SimError> {
        tracing::trace!(from = %self.time(), limit = limit.0, "run until a probe changes");
        let end = self.time() + limit;
        let watched = self.watched.take().unwrap_or_else(|| {
            if let Core::Compiled(engine) = &mut self.core {
                engine.watch(self.probes.values().map(|probe| probe.pos).collect());
            }
            self.probes.keys().collect()
        });
        self.changes.clear();
        let mut result = self.find_changes(&watched, GameTicks(0));
        while result.is_ok() && self.changes.is_empty() && self.time() < end {
            result = self.find_changes(&watched, end.since(self.time()));
        }
        self.watched = Some(watched);
        result.map(|()| &self.changes[..])
    }

    /// Runs for `limit`, or until a probe may have changed, and notes those that have.
    fn find_changes(&mut self, watched: &[ProbeId], limit: GameTicks) -> Result<(), SimError> {
        self.touched.clear();
        match &mut self.core {
            Core::Compiled(engine) => engine.run_until_touched(limit, &mut self.touched)?,
            Core::Reference(engine) => {
                let wait = engine.next_activity().map(|next| next.since(engine.time()));
                engine.run(wait.map_or(limit, |wait| wait.min(limit)), &mut ())?;
                self.touched.extend((0..watched.len()).map(|index| (index, None)));
            }
        }
        self.touched.sort_unstable_by_key(|&(index, _)| index);
        for &(index, level) in &self.touched {
            let probe = watched[index];
            let level = level.unwrap_or_else(|| self.level(self.probes[probe].pos));
            if std::mem::replace(&mut self.probes[probe].reported, level) != level {
                self.changes.push(ProbeChange { probe, level });
            }
        }
        Ok(())
    }
}
