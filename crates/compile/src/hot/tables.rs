//! The rules for every word and every edge, worked out once. Looking one up takes no branch on the
//! kind of node, which a processor could not predict.

use std::sync::LazyLock;

use redwire_tick::TickPriority;

use super::filing;
use crate::graph::{Port, Role};
use crate::ring::Timing;
use crate::step;
use crate::tally::Tally;
use crate::word::{MAX_TURN_OFFS, Outcome, Word};

const WORDS: usize = 1 << 16;

/// An edge in a byte. A tick that leaves the level alone has [`NO_EDGE`].
pub(super) fn edge_byte([old, new]: [u8; 2]) -> u8 {
    if old == new { NO_EDGE } else { old << 4 | new }
}

pub(super) fn edge_levels(edge: u8) -> [u8; 2] {
    [edge >> 4, edge & 15]
}

pub(super) const NO_EDGE: u8 = 0;

/// What the tick of a word does.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Tick {
    pub after: Word,
    /// The edge, plus 256 if it is a torch that turns off. Or [`Tick::UNUSUAL`].
    pub code: u16,
}

impl Tick {
    /// Past every dispatch, as [`Dispatch::GENERAL`] is past every code.
    const UNUSUAL: u16 = 0xff00;

    #[inline(always)]
    pub fn edge(&self) -> u8 {
        self.code as u8
    }

    #[inline(always)]
    pub fn turn_offs(&self) -> usize {
        usize::from(self.code >> 8)
    }

    fn of(word: Word) -> Self {
        let unusual = Self { after: word, code: Self::UNUSUAL };
        let level = match (word.role(), word.ticked()) {
            (None | Some(Role::Observer), _) | (_, Outcome::Stretch) => return unusual,
            (Some(Role::Torch), _) if word.turn_offs() == MAX_TURN_OFFS => return unusual,
            (_, Outcome::Output(level)) => level,
            (_, Outcome::Nothing) => word.level(),
        };
        let turn_offs = word.role() == Some(Role::Torch) && level < word.level();
        let stays_pending = word.is_pending() && word.is_freed_by_collection();
        Self {
            after: word
                .with_level(level)
                .with_pending(stays_pending)
                .with_turn_offs_added(turn_offs.into()),
            code: u16::from_le_bytes([edge_byte([word.level(), level]), turn_offs.into()]),
        }
    }
}

/// How the loop runs a node's edges. Adding a tick's code to it gives both which way to go and where
/// to look in that way's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Dispatch(pub u16);

/// The codes of one dispatch, and a gap that keeps the dispatches' common edges apart in the cache.
const ROW: usize = 512 + 32;
/// A row that adds nothing, and one for each kind of port and each loss.
const ADDING_ROWS: usize = 1 + 4 * 15;
pub(super) const SCRIPTED_FROM: usize = ADDING_ROWS * ROW;
pub(super) const TALLYING_FROM: usize = SCRIPTED_FROM + 2 * ROW;
const COUNTED_PORTS: [(Role, Port); 4] = [
    (Role::Repeater, Port::Front),
    (Role::Repeater, Port::Side),
    (Role::Comparator, Port::Front),
    (Role::Comparator, Port::Side),
];

impl Dispatch {
    pub const NO_OUTPUT: Self = Self(0);
    pub const SCRIPTED: Self = Self(SCRIPTED_FROM as u16);
    /// Scripted, and even a tick that changes nothing sends updates that matter.
    pub const NOISY: Self = Self((SCRIPTED_FROM + ROW) as u16);
    /// The loop leaves it to the general code.
    pub const GENERAL: Self = Self(Tick::UNUSUAL);
    /// It is never scheduled, and its link is its gang's leader.
    pub const MERGED: Self = Self(Tick::UNUSUAL + 1);

    pub fn is_scripted(self) -> bool {
        self == Self::SCRIPTED || self == Self::NOISY
    }

    /// It reaches one input, which has no tally.
    pub fn adding(role: Role, port: Port, loss: u8) -> Self {
        let kind = 2 * usize::from(role == Role::Comparator) + port as usize;
        Self(((1 + 15 * kind + usize::from(loss)) * ROW) as u16)
    }

    /// It reaches one input, which has a tally.
    pub fn tallying(loss: u8) -> Self {
        Self((TALLYING_FROM + usize::from(loss) * ROW) as u16)
    }
}

#[derive(Debug)]
pub(super) struct Tables {
    pub ticks: [Tick; WORDS],
    /// By word: 1 if a notification schedules it, and otherwise 0.
    pub schedules: [u8; WORDS],
    /// By adding dispatch and code: what the edge adds to the word that it reaches.
    pub amounts: [u16; SCRIPTED_FROM],
    /// By tallying dispatch and code: the edge as it arrives.
    pub faded: [u8; 15 * ROW],
    /// By edge.
    pub tally_changes: [Tally; 256],
    /// By state.
    pub levels: [u8; 256],
    pub timings: [Timing; 256],
    /// By state: which byte of a number counts the ticks filed in its bin, and 1 in that byte.
    pub bin_shifts: [u8; 256],
    pub bin_ones: [u64; 256],
}

pub(super) static TABLES: LazyLock<Box<Tables>> = LazyLock::new(|| {
    let mut tables = Box::new(Tables::BLANK);
    tables.fill();
    tables
});

impl Tables {
    const BLANK: Self = Self {
        ticks: [Tick { after: Word(0), code: 0 }; WORDS],
        schedules: [0; WORDS],
        amounts: [0; SCRIPTED_FROM],
        faded: [0; 15 * ROW],
        tally_changes: [Tally::NO_CHANGE; 256],
        levels: [0; 256],
        timings: [Timing::new(1, TickPriority::Normal); 256],
        bin_shifts: [0; 256],
        bin_ones: [0; 256],
    };

    fn fill(&mut self) {
        for word in (0..=u16::MAX).map(Word) {
            self.ticks[usize::from(word.0)] = Tick::of(word);
            self.schedules[usize::from(word.0)] = word.needs_tick().into();
        }
        for byte in 0..=u8::MAX {
            let index = usize::from(byte);
            self.tally_changes[index] = Tally::change(edge_levels(byte));
            self.levels[index] = Word(byte.into()).level();
            self.timings[index] = Word(byte.into()).timing();
            self.bin_shifts[index] = 8 * filing::bin(self.timings[index]);
            self.bin_ones[index] = 1 << self.bin_shifts[index];
        }
        for (loss, code) in (0..15).flat_map(|loss| (0..512).map(move |code| (loss, code))) {
            let levels = edge_levels(code as u8).map(|level| level.saturating_sub(loss));
            self.faded[usize::from(loss) * ROW + code] = edge_byte(levels);
            for (role, port) in COUNTED_PORTS {
                self.amounts[usize::from(Dispatch::adding(role, port, loss).0) + code] =
                    Word(0).with_input(step::amount(role, port, levels)).0;
            }
        }
    }
}
