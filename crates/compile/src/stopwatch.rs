//! Adds up the time of many short spans, without reading the clock for each.

use std::time::{Duration, Instant};

/// So many are all timed. Of the rest, one in [`SAMPLE`] is timed and stands for the others.
const EXACT: u32 = 4096;
/// A prime, so that it does not fall in step with a machine's cycle.
const SAMPLE: u32 = 31;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    spans: u32,
    pub total: Duration,
}

/// A span that is being timed, and how many it stands for.
pub(crate) struct Started(Option<(Instant, u32)>);

impl Stopwatch {
    #[inline]
    pub fn start(&mut self) -> Started {
        self.spans += 1;
        match self.spans {
            ..=EXACT => Self::start_exactly(),
            spans if spans < EXACT + SAMPLE => Started(None),
            _ => {
                self.spans = EXACT;
                Started(now().map(|now| (now, SAMPLE)))
            }
        }
    }

    /// For a span that is not like the others.
    pub fn start_exactly() -> Started {
        Started(now().map(|now| (now, 1)))
    }

    #[inline]
    pub fn stop(&mut self, Started(started): Started) {
        if let Some((start, weight)) = started {
            self.total += start.elapsed() * weight;
        }
    }
}

/// A browser gives WebAssembly no clock.
fn now() -> Option<Instant> {
    (!cfg!(target_family = "wasm")).then(Instant::now)
}
