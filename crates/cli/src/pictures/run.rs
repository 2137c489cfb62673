//! The run that was chosen, and how a range of ticks fits it.

use std::ops::RangeInclusive;

use anyhow::anyhow;
use redwire::GameTime;
use redwire_testbench::Recording;
use redwire_view::ViewError;

use crate::files::from_corner;
use crate::warnings::warn;

pub struct Run {
    pub recording: Recording,
    /// A few words that say which run it is.
    pub caption: String,
    /// Why it ends where it does, and how to get later ticks. Only a test has an end of its own.
    pub ending: &'static str,
}

impl Run {
    /// One that goes on for as long as was asked.
    pub fn open_ended(recording: Recording, caption: String) -> Self {
        Self { recording, caption, ending: "choose its end with --ticks" }
    }

    /// The tick of the failure, as users count it.
    pub fn failed_at(&self) -> Option<GameTime> {
        self.recording.failure.as_ref().map(|failure| self.counted(failure.time))
    }

    /// Warns if the run ends within these ticks, or fails after them.
    pub fn warn_about(&self, ticks: RangeInclusive<GameTime>) {
        let (end, last) = (self.counted(self.recording.end), *ticks.end());
        if ticks.contains(&end) && end < last {
            warn(format!("the run ends at tick {end}, not {last}: {}", self.ending));
        }
        if let Some(tick) = self.failed_at().filter(|&tick| tick > last) {
            warn(format!(
                "the test fails at tick {tick}, after those shown; leave out --ticks to see that"
            ));
        }
    }

    pub fn explain(&self, error: ViewError) -> anyhow::Error {
        match error {
            ViewError::Simulation(error) => from_corner(error, self.recording.start.origin()),
            ViewError::OutsideRun { .. } => anyhow!("{error}; {}", self.ending),
            other => other.into(),
        }
    }

    fn counted(&self, time: GameTime) -> GameTime {
        GameTime(time.0 - self.recording.zero.0)
    }
}
