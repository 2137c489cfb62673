//! Why a change did not come.

mod history;
mod loose_ends;
mod reasons;
mod walk;

use std::fmt;

use redwire::blocks::Kind;
use redwire::{BlockPos, GameTime};
use redwire_testbench::{Chain, Error, Explanation, Port, Question, Recording, Subject};
use serde::Serialize;

use self::history::History;
use self::walk::Walk;
use crate::place::some_of;
use crate::{Circuit, Place};

/// Why a port or a block stayed as it was. It displays with the first few stops, or all with `{:#}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Missing {
    /// The bits or the block that should have changed.
    pub targets: Vec<Place>,
    /// The value that the subject should have had, if that is known.
    pub expected: Option<u64>,
    /// The places where a signal stops on its way there, the likeliest cause first.
    pub stops: Vec<Stop>,
    /// The inputs that could have made a difference and did not change, nearest first.
    pub idle_inputs: Vec<Place>,
    /// How the signal got as far as the first stop.
    pub chain: Option<Chain>,
}

/// A place where a signal stops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stop {
    /// Why.
    pub reason: Reason,
    /// Where.
    #[serde(flatten)]
    pub place: Place,
    /// The last block that the signal got through.
    pub source: Option<Place>,
    /// When that changed, counted from the recording's `zero`, if it did.
    pub tick: Option<i64>,
    /// All of it in a sentence.
    pub message: String,
}

/// Why a signal goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Reason {
    /// It dies in wire that is too long.
    Decayed,
    /// A repeater or a hopper is locked.
    Locked,
    /// Another source holds the net, or outweighs it at a comparator.
    Held,
    /// The pulse is too short for the block.
    TooShort,
    /// A torch is burnt out.
    BurntOut,
    /// Nothing is connected.
    Unconnected,
    /// A block has not had an update since its power changed.
    NotUpdated,
    /// A piston cannot move its load.
    Blocked,
    /// It is still on its way.
    Late,
}

impl Reason {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Decayed => "decayed",
            Self::Locked => "locked",
            Self::Held => "held",
            Self::TooShort => "too-short",
            Self::BurntOut => "burnt-out",
            Self::Unconnected => "unconnected",
            Self::NotUpdated => "not-updated",
            Self::Blocked => "blocked",
            Self::Late => "late",
        }
    }
}

impl From<Reason> for &str {
    fn from(reason: Reason) -> Self {
        reason.name()
    }
}

impl Missing {
    /// It is `None` if nothing is missing from the `explanation` that the recording gave.
    pub(crate) fn find(
        recording: &Recording,
        question: &Question,
        explanation: &Explanation,
        expected: Option<u64>,
    ) -> Result<Option<Self>, Error> {
        let (name, port) = question.subject.port(&recording.ports)?;
        if let Some(value) = expected.filter(|&value| value > port.max()) {
            let message = format!("{name} cannot be {value}: it goes from 0 to {}", port.max());
            return Err(Error::Request(message));
        }
        let asked = question.tick.map(|tick| GameTime(recording.zero.0.saturating_add(tick.0)));
        let end = asked.map_or(recording.end, |asked| asked.min(recording.end));
        let counted = |time: GameTime| GameTime(time.0 - recording.zero.0);
        let last = explanation.changes.iter().rfind(|change| change.time <= counted(end));
        let value = last.map_or(explanation.initial, |change| change.new);
        let has_changed = explanation.changes.iter().any(|it| it.time >= counted(recording.from));

        let wanted = expected.or_else(|| {
            let of_test = expected_by_test(recording, &question.subject);
            of_test.filter(|&wanted| wanted != value && end == recording.end)
        });
        // A piston or a dropper reads as the power that it gets, even if it does not act on that.
        let first = recording.start.block(recording.start.origin() + port.positions()[0]);
        let may_be_stuck = wanted.is_none()
            && has_changed
            && port.positions().len() == 1
            && matches!(first.kind(), Kind::Piston | Kind::Dispenser);
        let wrong_bits = match wanted {
            Some(wanted) if port.is_level() => u64::from(wanted != value),
            Some(wanted) => wanted ^ value,
            None if has_changed && !may_be_stuck => 0,
            None => u64::MAX,
        };
        let bits =
            port.positions().iter().enumerate().filter(|(bit, _)| wrong_bits >> bit & 1 == 1);
        let targets: Vec<BlockPos> = bits.map(|(_, &pos)| recording.start.origin() + pos).collect();
        if targets.is_empty() || port.is_input() {
            return Ok(None);
        }

        let (history, build) = History::of(recording, end, question.window)?;
        let circuit = Circuit::new(build, &recording.ports)?;
        let (stops, idle_inputs) =
            Walk::new(&circuit, &history, recording.zero, end).from(&targets);
        let is_stuck = |stop: &Stop| {
            stop.place.pos == port.positions()[0]
                && matches!(stop.reason, Reason::NotUpdated | Reason::Blocked)
        };
        if may_be_stuck && !stops.iter().any(is_stuck) {
            return Ok(None);
        }
        let arrival = stops.first().and_then(|stop| stop.source.as_ref().zip(stop.tick));
        let chain =
            arrival.map(|(at, tick)| recording.chain(at.pos, GameTime(tick), question.window));
        let targets = targets.iter().map(|&pos| circuit.place(pos)).collect();
        Ok(Some(Self { targets, expected: wanted, stops, idle_inputs, chain: chain.transpose()? }))
    }
}

/// The value that the failed condition wanted of a port or a bit, if it tells.
fn expected_by_test(recording: &Recording, subject: &Subject) -> Option<u64> {
    let (name, bit) = match subject {
        Subject::Port(name) => (name, None),
        Subject::Bit(name, bit) => (name, Some(bit)),
        _ => return None,
    };
    let failure = recording.failure.as_ref()?;
    let port: &Port = recording.ports.iter().find(|port| port.name() == name)?;
    let &(_, value) = failure.values.iter().find(|(other, _)| other == name)?;
    let (mask, is_output) = (i128::from(port.max()), |name: &str| {
        recording.ports.iter().any(|port| port.name() == name && !port.is_input())
    });
    let outputs = failure.values.iter().filter(|(name, _)| is_output(name)).count();
    let wanted = match &failure.mismatch {
        _ if port.bits() == 1 && outputs == 1 => value ^ 1,
        // In `sum + 256 * carry == …` the low bits are the port's.
        Some(it) if it.relation == "==" && it.actual & mask == value && mask > 1 => {
            it.expected & mask
        }
        _ => return None,
    } as u64;
    Some(bit.filter(|_| !port.is_level()).map_or(wanted, |bit| wanted >> bit & 1))
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        let shown = if f.alternate() { usize::MAX } else { SHOWN };
        let name = |place: &Place| place.port.clone().unwrap_or_else(|| place.to_string());
        let targets = some_of(&self.targets.iter().map(name).collect::<Vec<_>>(), shown, ", ");
        match self.expected {
            Some(value) => writeln!(f, "for {value}, a change of {targets} is missing")?,
            None => writeln!(f, "no change comes to {targets}")?,
        }
        self.chain.iter().try_for_each(|chain| chain.fmt(f))?;
        for (index, Stop { reason, tick, message, .. }) in self.stops.iter().enumerate().take(shown)
        {
            if index == 1 {
                writeln!(f, "other signals stop too")?;
            }
            let when = tick.map(|tick| format!("tick {tick}: ")).unwrap_or_default();
            writeln!(f, "  {when}{}: {message}", reason.name())?;
        }
        if let more @ 1.. = self.stops.len().saturating_sub(shown) {
            writeln!(f, "  ({more} more)")?;
        }
        if !self.idle_inputs.is_empty() {
            let inputs: Vec<_> = self.idle_inputs.iter().map(name).collect();
            let inputs = some_of(&inputs, shown.saturating_mul(2), ", ");
            writeln!(f, "inputs that lead there and did not change: {inputs}")?;
        } else if self.stops.is_empty() {
            writeln!(f, "  no signal stops on the way there")?;
        }
        Ok(())
    }
}
