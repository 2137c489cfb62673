//! Where a run's time went.

use std::iter::Sum;
use std::time::Duration;

/// The time that runs took, added up over all threads.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TimeSpent {
    /// All of it.
    pub total: Duration,
    /// About how much of it was spent outside compiled code.
    pub uncompiled: Duration,
}

impl TimeSpent {
    /// `uncompiled` is what [`redwire::Simulator::time_outside_compiled_code`] gives.
    pub fn new(total: Duration, uncompiled: Option<Duration>) -> Self {
        Self { total, uncompiled: uncompiled.map_or(total, |sampled| sampled.min(total)) }
    }

    /// From 0 to 1. It is 1 on the reference engine.
    pub fn uncompiled_share(self) -> f64 {
        if self.total.is_zero() { 0.0 } else { self.uncompiled.div_duration_f64(self.total) }
    }
}

impl Sum for TimeSpent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            total: sum.total + part.total,
            uncompiled: sum.uncompiled + part.uncompiled,
        })
    }
}
