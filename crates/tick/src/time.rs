//! Moments and durations.

use std::fmt;
use std::ops::Add;

/// A duration in game ticks, of which the game runs 20 a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameTicks(pub u64);

impl GameTicks {
    /// The duration of that many redstone ticks, each two game ticks long.
    pub const fn from_redstone_ticks(ticks: u64) -> Self {
        Self(ticks.saturating_mul(2))
    }
}

/// A moment: the number of a game tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameTime(pub i64);

impl GameTime {
    /// The time that has passed since `earlier`, or none if that is later.
    #[inline]
    pub fn since(self, earlier: Self) -> GameTicks {
        GameTicks(self.0.saturating_sub(earlier.0).max(0) as u64)
    }

    /// The moment `duration` later, unless that is past the last that can be counted.
    #[inline]
    pub fn checked_add(self, duration: GameTicks) -> Option<Self> {
        self.0.checked_add_unsigned(duration.0).map(Self)
    }
}

/// Stops at the last moment that can be counted, which suits a limit. For time that must really
/// pass, use [`GameTime::checked_add`].
impl Add<GameTicks> for GameTime {
    type Output = Self;

    #[inline]
    fn add(self, duration: GameTicks) -> Self {
        Self(self.0.saturating_add_unsigned(duration.0))
    }
}

impl fmt::Display for GameTicks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}gt", self.0)
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
