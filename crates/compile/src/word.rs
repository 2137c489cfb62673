//! A node's changing state in 16 bits, and the game's rules in terms of it.

use redwire_blocks::gate::Mode;
use redwire_blocks::{Power, Property};
use redwire_tick::TickPriority;

use crate::graph::{Part, Port, Role};
use crate::ring::Timing;

/// The upper byte is the input. A comparator's is its two levels. Any other node counts the sources
/// that now reach it, and a repeater its locks as well, so that a source's change is one addition.
///
/// The lower byte is the state. Its lowest bit says that a tick is pending, and the others are:
///
/// | Bits | Node |
/// |---|---|
/// | `1 subtracts urgent level:4` | Comparator, urgent if it feeds a gate |
/// | `011 level:4` | A source with no inputs that can take any level |
/// | `010 urgent delay:2 on` | Repeater |
/// | `001 count:3 on` | Torch, with its recent turn-offs |
/// | `000010 on`, `000001 on` | Observer, lamp |
/// | `000000 on` | Any other |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Word(pub u16);

const PENDING: u16 = 1;
const ON: u16 = 2;
/// Where a repeater's delay and a torch's count of turn-offs start.
const COUNT_SHIFT: u32 = 2;
const LEVEL: u16 = 15 << 1;

const LAMP: u8 = 0x04;
const OBSERVER: u8 = 0x08;
const TORCH: u8 = 0x20;
const REPEATER: u8 = 0x40;
const URGENT_REPEATER: u8 = 0x10;
const ANALOG: u8 = 0x60;
const COMPARATOR: u8 = 0x80;
const URGENT_COMPARATOR: u8 = 0x20;
const SUBTRACTS: u8 = 0x40;

/// The most sources that a node can count on its main input.
pub(crate) const MAX_SOURCES: usize = 63;
/// The most turn-offs that a torch's word can count. The next one burns it out.
pub(crate) const MAX_TURN_OFFS: u32 = 7;

/// What one unit on a port adds to the input.
pub(crate) fn weight(role: Role, port: Port) -> u8 {
    match (port, role) {
        (Port::Front, _) => 1,
        (Port::Side, Role::Comparator) => 16,
        (Port::Side, _) => 64,
    }
}

/// What a node's scheduled tick does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    /// It takes this level, which for a comparator may be the one that it has.
    Output(u8),
    /// A repeater turns on although its input has gone, and so must be scheduled again.
    Stretch,
}

impl Word {
    /// A node with no input, off and not pending.
    pub fn of(part: &Part) -> Self {
        let urgent = u8::from(part.feeds_a_gate);
        let state = match part.role {
            Role::Torch => TORCH,
            Role::Repeater => {
                let delay = part.state.number(Property::Delay).unwrap_or(1);
                REPEATER + urgent * URGENT_REPEATER + ((delay - 1) << COUNT_SHIFT)
            }
            Role::Comparator => {
                let subtracts = u8::from(Mode::of(part.state) == Mode::Subtract);
                COMPARATOR + urgent * URGENT_COMPARATOR + subtracts * SUBTRACTS
            }
            Role::External => ANALOG,
            Role::Lamp => LAMP,
            Role::Observer => OBSERVER,
            Role::Switch | Role::Constant | Role::Appliance | Role::Bulb => 0,
        };
        Self(state.into())
    }

    #[inline]
    pub fn state(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn is_pending(self) -> bool {
        self.0 & PENDING != 0
    }

    #[inline]
    pub fn with_pending(self, pending: bool) -> Self {
        Self(self.0 & !PENDING | u16::from(pending))
    }

    #[inline]
    pub fn is_on(self) -> bool {
        self.level() > 0
    }

    #[inline]
    pub fn level(self) -> u8 {
        let halved = self.state() >> 1;
        std::hint::select_unpredictable(self.state() >= ANALOG, halved & 15, 15 * (halved & 1))
    }

    /// With an output of up to 15, which a node that is only on or off takes as 15.
    #[inline]
    pub fn with_level(self, level: u8) -> Self {
        match self.state() {
            ANALOG.. => Self(self.0 & !LEVEL | u16::from(level) << 1),
            _ => Self(self.0 & !ON | u16::from(level > 0) << 1),
        }
    }

    /// A lamp, lit if it has power.
    #[inline]
    pub fn lit_if_powered(self) -> Self {
        Self(self.0 | u16::from(self.input() > 0) << 1)
    }

    /// Where a comparator's word has a port's level.
    pub fn port_mask(port: Port) -> u16 {
        u16::from(15 * weight(Role::Comparator, port)) << 8
    }

    /// A comparator, with that level at the port of that mask.
    #[inline]
    pub fn with_port(self, mask: u16, level: u8) -> Self {
        Self(self.0 & !mask | (u16::from(level) * 0x1100) & mask)
    }

    #[inline]
    pub fn input(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub fn with_input(self, input: u8) -> Self {
        Self(u16::from_le_bytes([self.state(), input]))
    }

    /// How often a torch has turned off of late, up to [`MAX_TURN_OFFS`].
    #[inline]
    pub fn turn_offs(self) -> u32 {
        u32::from(self.0) >> COUNT_SHIFT & MAX_TURN_OFFS
    }

    #[inline]
    pub fn with_turn_offs_added(self, change: i16) -> Self {
        Self(self.0.wrapping_add_signed(change << COUNT_SHIFT))
    }

    /// The role of a gate, torch, lamp or observer.
    #[inline]
    pub fn role(self) -> Option<Role> {
        match self.state() {
            LAMP..OBSERVER => Some(Role::Lamp),
            OBSERVER..TORCH => Some(Role::Observer),
            TORCH..REPEATER => Some(Role::Torch),
            REPEATER..ANALOG => Some(Role::Repeater),
            COMPARATOR.. => Some(Role::Comparator),
            _ => None,
        }
    }

    /// Whether it is a lamp or an observer. Unlike a gate or torch, either can be scheduled again as
    /// soon as its tick has been collected, so it stops being pending then and not when that fires.
    #[inline]
    pub fn is_freed_by_collection(self) -> bool {
        self.state() < TORCH
    }

    /// Whether a repeater is locked.
    #[inline]
    pub fn is_locked(self) -> bool {
        usize::from(self.input()) > MAX_SOURCES
    }

    /// The level that its inputs would have a tick give it.
    fn wanted(self) -> u8 {
        let input = self.input();
        match self.role() {
            Some(Role::Lamp) if input == 0 => 0,
            Some(Role::Torch) => Power::full_if(input == 0).0,
            Some(Role::Repeater) if !self.is_locked() => Power::full_if(input != 0).0,
            Some(Role::Comparator) => self.mode().output(Power(input & 15), Power(input >> 4)).0,
            _ => self.level(),
        }
    }

    fn mode(self) -> Mode {
        if self.state() & SUBTRACTS == 0 { Mode::Compare } else { Mode::Subtract }
    }

    /// Whether a notification schedules it.
    #[inline]
    pub fn needs_tick(self) -> bool {
        !self.is_pending() && self.wanted() != self.level()
    }

    /// The delay and priority of its ticks.
    pub fn timing(self) -> Timing {
        use TickPriority::*;
        let state = self.state();
        match self.role() {
            Some(Role::Comparator) if state & URGENT_COMPARATOR != 0 => Timing::new(1, High),
            Some(Role::Repeater) => {
                let priority = match (state & URGENT_REPEATER != 0, self.is_on()) {
                    (true, _) => ExtremelyHigh,
                    (false, true) => VeryHigh,
                    (false, false) => High,
                };
                Timing::new((state >> COUNT_SHIFT) % 4 + 1, priority)
            }
            Some(Role::Lamp) => Timing::new(2, Normal),
            _ => Timing::new(1, Normal),
        }
    }

    /// What the tick of a gate, torch or lamp does, burnout aside.
    #[inline]
    pub fn ticked(self) -> Outcome {
        let wanted = self.wanted();
        match self.role() {
            _ if wanted != self.level() => Outcome::Output(wanted),
            Some(Role::Comparator) if self.mode() == Mode::Compare => Outcome::Output(wanted),
            Some(Role::Repeater) if !self.is_on() && !self.is_locked() => Outcome::Stretch,
            _ => Outcome::Nothing,
        }
    }
}
