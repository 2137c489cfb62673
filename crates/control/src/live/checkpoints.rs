//! Copies of a run, from which any moment of it is reached again.

use std::time::Duration;

use web_time::Instant;

use super::timeline::Moment;
use crate::Session;

/// About how much memory they may take together, and how much a copy takes for each section.
const BUDGET_BYTES: usize = 240 << 20;
const SECTION_BYTES: usize = 32 << 10;
const FEWEST: usize = 4;
const MOST: usize = 64;
/// Between two copies the build runs this many times as long as making one takes.
const RUNS_PER_COPY: u32 = 50;
const LEAST_GAP: Duration = Duration::from_millis(30);

#[derive(Debug)]
pub struct Checkpoint {
    pub moment: Moment,
    /// How long the build takes to run up to it.
    pub work: Duration,
    pub session: Session,
}

#[derive(Debug)]
pub struct Checkpoints {
    /// In order of time. The first is the start.
    all: Vec<Checkpoint>,
    most: usize,
    copying: Duration,
}

impl Checkpoints {
    pub fn new(start: &Session) -> Self {
        let bytes = SECTION_BYTES * start.simulator().stores().section_count().max(1);
        let most = (BUDGET_BYTES / bytes).clamp(FEWEST, MOST);
        let mut checkpoints = Self { all: Vec::new(), most, copying: Duration::ZERO };
        checkpoints.add(Moment::default(), Duration::ZERO, || start.clone());
        checkpoints
    }

    /// The last that is not after a moment.
    pub fn before(&self, moment: Moment) -> &Checkpoint {
        &self.all[self.all.partition_point(|it| it.moment <= moment).max(1) - 1]
    }

    /// The first from which running to a moment takes no longer than `limit`, or else the last.
    pub fn within(&self, limit: Duration, moment: Moment, work: Duration) -> &Checkpoint {
        let mut earlier = self.all.iter().take_while(|it| it.moment <= moment);
        earlier.find(|it| work.saturating_sub(it.work) <= limit).unwrap_or(self.before(moment))
    }

    /// Whether a run that goes on should leave a copy here.
    pub fn is_due(&self, moment: Moment, work: Duration) -> bool {
        work.saturating_sub(self.before(moment).work) > LEAST_GAP.max(self.copying * RUNS_PER_COPY)
    }

    /// Whether a copy here would be quicker to come back to than the last one.
    pub fn would_pay(&self, moment: Moment, work: Duration) -> bool {
        work.saturating_sub(self.before(moment).work) > LEAST_GAP.max(self.copying)
    }

    pub fn add(&mut self, moment: Moment, work: Duration, copy: impl FnOnce() -> Session) {
        if self.all.len() == self.most {
            self.drop_one(work);
        }
        let (began, session) = (Instant::now(), copy());
        self.copying = began.elapsed();
        let place = self.all.partition_point(|it| it.moment <= moment);
        self.all.insert(place, Checkpoint { moment, work, session });
    }

    pub fn forget_after(&mut self, moment: Moment) {
        self.all.retain(|it| it.moment <= moment);
    }

    /// Drops the one that leaves the smallest gap for its distance, so they lie closer near `work`.
    fn drop_one(&mut self, work: Duration) {
        let worth = |index: usize| {
            let next = self.all.get(index + 1).map_or(work, |it| it.work);
            let gap = next.abs_diff(self.all[index - 1].work);
            gap.div_duration_f64(self.all[index].work.abs_diff(work) + LEAST_GAP)
        };
        if let Some(least) = (1..self.all.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b))) {
            self.all.remove(least);
        }
    }
}
