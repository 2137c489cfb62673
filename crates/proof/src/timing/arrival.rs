//! How late each gate can change, whatever the values of the inputs.
//!
//! The sum of the delays on the longest path is not a bound. A repeater stretches a short pulse, so
//! it can turn off two delays after its input last turned on. And a torch that burns out stays dark
//! for 160 game ticks. Both need a signal that changes more than once, so changes are counted too.

use redwire::blocks::{Kind, Property};
use redwire::update::cooperation::{BURNOUT_LIMIT, BURNOUT_RESTART};

use crate::circuit::{Circuit, Gate, Pin, Role};

/// A count too large to matter, which can still be added and multiplied.
pub(crate) const MANY: u64 = 1 << 30;

/// How the inputs change. A *wave* is what follows from changes that are made at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stimulus {
    /// How often an input is written in one wave, or [`MANY`] if a wave may start before rest.
    pub writes: u64,
    /// How many waves a torch may remember at once. With 0, burnout is left out.
    pub waves: u64,
}

/// What a signal can do in one wave. Times are game ticks from the wave's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub earliest: u64,
    pub last_rise: u64,
    pub last_fall: u64,
    changes: u64,
    /// In how many separate spans of time it can be at or above any one strength, and below it.
    highs: u64,
    lows: u64,
    /// The gate of a torch that may burn out on the way here.
    pub burnt: Option<usize>,
}

impl Arrival {
    const STILL: Self = Self {
        earliest: u64::MAX,
        last_rise: 0,
        last_fall: 0,
        changes: 0,
        highs: 0,
        lows: 1,
        burnt: None,
    };

    pub fn latest(&self) -> u64 {
        self.last_rise.max(self.last_fall)
    }

    /// The stronger of two signals is high when either is, and low only when both are.
    fn or(self, other: Self) -> Self {
        let (sooner, later) =
            if self.latest() < other.latest() { (self, other) } else { (other, self) };
        Self {
            earliest: self.earliest.min(other.earliest),
            last_rise: self.last_rise.max(other.last_rise),
            last_fall: self.last_fall.max(other.last_fall),
            changes: (self.changes + other.changes).min(MANY),
            highs: (self.highs + other.highs).min(MANY),
            lows: (self.lows + other.lows - 1).min(MANY),
            burnt: later.burnt.or(sooner.burnt),
        }
    }

    fn inverted(self) -> Self {
        let Self { last_rise, last_fall, highs, lows, .. } = self;
        Self { last_rise: last_fall, last_fall: last_rise, highs: lows, lows: highs.max(1), ..self }
    }

    /// Forgets all about its shape but how often it changes.
    fn with_any_shape(self) -> Self {
        Self { highs: self.changes / 2 + 1, lows: self.changes / 2 + 1, ..self }
    }

    fn delayed(self, rise: u64, fall: u64) -> Self {
        Self {
            earliest: self.earliest.saturating_add(rise.min(fall)),
            last_rise: self.last_rise + rise,
            last_fall: self.last_fall + fall,
            ..self
        }
    }

    /// A gate with that delay changes at most once in it.
    fn limited(self, delay: u64, stimulus: Stimulus) -> Self {
        let room = self.latest().saturating_sub(self.earliest) / delay + 1;
        let changes = if stimulus.writes < MANY { self.changes.min(room) } else { self.changes };
        let spans = changes / 2 + 1;
        Self { changes, highs: self.highs.min(spans), lows: self.lows.min(spans), ..self }
    }

    /// It is only ever off or full, so each change ends a span.
    fn digital(self) -> Self {
        Self { changes: self.changes.min(self.highs + self.lows - 1), ..self }
    }
}

/// The longest that a gate takes to follow one clean change.
pub(crate) fn delay(gate: &Gate) -> u64 {
    let state = gate.node.state;
    match state.kind() {
        // A plate notices that it has been left only when it next looks.
        Kind::PressurePlate if state.get(Property::Power).is_some() => 10,
        Kind::PressurePlate => 20,
        _ => gate.node.delay().map_or(0, |delay| delay.0),
    }
}

impl Pin {
    pub(crate) fn arrival(&self, arrivals: &[Arrival]) -> Arrival {
        self.drivers.iter().fold(Arrival::STILL, |all, &(driver, _)| all.or(arrivals[driver]))
    }
}

impl Circuit<'_> {
    /// By gate. It means nothing downstream of an [obstacle](Self::obstacle).
    pub(crate) fn arrivals(&self, stimulus: Stimulus) -> Vec<Arrival> {
        let remembered = self.remembered_toggles();
        let mut arrivals = vec![Arrival::STILL; self.gates.len()];
        for (place, gate) in self.gates.iter().enumerate() {
            let [front, side] = [&gate.front, &gate.side].map(|pin| pin.arrival(&arrivals));
            let delay = delay(gate);
            arrivals[place] = match gate.role {
                Role::Input(_) => {
                    // A button comes up again by itself.
                    let is_button = gate.node.state.kind() == Kind::Button;
                    let changes = stimulus.writes + u64::from(is_button);
                    let last_rise = if is_button { 0 } else { delay };
                    Arrival { earliest: 0, last_rise, last_fall: delay, changes, ..Arrival::STILL }
                        .with_any_shape()
                }
                Role::Repeater => {
                    let input = match side.changes {
                        0 => front,
                        _ => front.or(side).or(side.inverted()).with_any_shape(),
                    };
                    let mut output = input.delayed(delay, delay);
                    if input.lows > 1 {
                        output.last_fall = output.last_fall.max(output.last_rise + delay);
                    }
                    output.limited(delay, stimulus).digital()
                }
                Role::Comparator(_) => {
                    let input = front.or(side.inverted()).with_any_shape();
                    input.delayed(delay, delay).limited(delay, stimulus)
                }
                Role::Torch => {
                    let mut output = front.inverted().delayed(delay, delay);
                    output = output.limited(delay, stimulus).digital();
                    let turns_off = output.lows.min(output.changes.div_ceil(2)) * stimulus.waves;
                    let before = remembered.get(&gate.node.pos).copied().unwrap_or(0);
                    if stimulus.waves > 0 && turns_off + before >= BURNOUT_LIMIT.into() {
                        output.last_rise =
                            output.last_rise.max(output.last_fall + BURNOUT_RESTART.0);
                        output.burnt = output.burnt.or(Some(place));
                    }
                    output
                }
                Role::Follower => front.delayed(0, delay),
                Role::Undescribed => Arrival::STILL,
            };
        }
        arrivals
    }
}
