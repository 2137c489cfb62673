//! Whether a circuit is sure to be at rest by the end of each `settle` and `wait`.

use redwire::GameTicks;
use redwire::blocks::Kind;
use redwire::tick::MAX_TICKS_PER_GAME_TICK;
use redwire::update::cooperation::BURNOUT_MEMORY;

use super::arrival::{MANY, Stimulus};
use crate::circuit::Circuit;
use crate::{Cause, Doubt, Settling};

/// A line that gives the circuit time after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pause {
    pub ticks: GameTicks,
    pub line: usize,
}

pub(crate) fn keep_least<T: Ord>(least: &mut Option<T>, other: Option<T>) {
    *least = least.take().into_iter().chain(other).min();
}

/// How fast a test changes its inputs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    /// The shortest `settle` that follows a change.
    pub settle: Option<Pause>,
    /// The shortest `wait` after which outputs are read as if the circuit were at rest.
    pub trusted_wait: Option<Pause>,
    /// The least time after which the inputs may change again, whether or not the circuit rests.
    pub gap: Option<GameTicks>,
    /// The most writes to one input between two pauses.
    pub writes: u64,
    /// The most pauses after a change in one vector.
    pub waves: u64,
    /// Whether a vector can end before the circuit has been seen to rest.
    pub ends_unsettled: bool,
    /// The time between vectors, if there are several.
    pub rest: Option<GameTicks>,
}

impl Pace {
    /// How the inputs change, provided that each wave is over before the next.
    fn stimulus(&self) -> Stimulus {
        let tail = u64::from(self.ends_unsettled);
        let waves = match self.rest {
            None => self.waves + tail,
            Some(rest) if rest > BURNOUT_MEMORY => self.waves + 2 * tail,
            Some(GameTicks(0)) => MANY,
            Some(rest) => (self.waves + tail) * (BURNOUT_MEMORY.0 / rest.0 + 2) + tail,
        };
        Stimulus { writes: self.writes.clamp(1, MANY), waves: waves.clamp(1, MANY) }
    }
}

impl Circuit<'_> {
    /// The claim about `settle`. It is an error if the script trusts a `wait` that may be too short.
    pub(crate) fn settling(&self, pace: &Pace) -> Result<Settling, Doubt> {
        let mut stimulus = pace.stimulus();
        if pace.gap.is_some_and(|gap| gap < self.rests_within(stimulus).0) {
            stimulus = Stimulus { writes: MANY, waves: MANY };
        }
        let (bound, burnt) = self.rests_within(stimulus);
        let unburnt = self.rests_within(Stimulus { waves: 0, ..stimulus }).0;
        let is_crowded = self.gates.len() > MAX_TICKS_PER_GAME_TICK;
        let too_short = |Pause { ticks: allowed, line }| {
            let doubt = match burnt.map(|gate| self.gates[gate].node.pos) {
                _ if is_crowded => Doubt::new(
                    Cause::TooLarge,
                    "more gates could be due at once than the game runs in one game tick",
                ),
                _ if bound <= allowed => return None,
                Some(pos) if unburnt <= allowed => {
                    let clause = format!(
                        "may burn out, and then rest may take up to {bound}; if no torch does, it takes at most {unburnt}"
                    );
                    self.doubt(Cause::Burnout, pos, clause)
                }
                _ => Doubt::new(Cause::Slow, format!("the longest path may take {unburnt}")),
            };
            let reason = format!("line {line} allows {allowed}, but {doubt}");
            Some(Doubt { reason, line: Some(line), ..doubt })
        };
        if let Some(doubt) = pace.trusted_wait.and_then(too_short) {
            let reason = format!("outputs are read after a `wait`: {doubt}");
            return Err(Doubt { cause: Cause::Unsettled, reason, ..doubt });
        }
        Ok(Settling {
            allowed: pace.settle.map(|limit| limit.ticks),
            bound: (!is_crowded).then_some(bound),
            doubt: pace.settle.and_then(too_short),
        })
    }

    /// When the last tick is over, and a torch whose burning out that time allows for.
    fn rests_within(&self, stimulus: Stimulus) -> (GameTicks, Option<usize>) {
        let ends = self.arrivals(stimulus).into_iter().zip(&self.gates).map(|(arrival, gate)| {
            // A note block that is powered between game ticks sounds in the next one.
            let sound = u64::from(gate.node.state.kind() == Kind::NoteBlock);
            (GameTicks(arrival.latest() + sound), arrival.burnt)
        });
        ends.max().unwrap_or_default()
    }
}
