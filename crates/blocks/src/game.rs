//! The releases of Minecraft Java Edition whose rules are known.

use std::fmt;
use std::str::FromStr;

use crate::Rule;

macro_rules! releases {
    ($($(#[$mark:meta])? $variant:ident = $name:literal, $data_version:literal;)*) => {
        /// A release of the game. Later ones compare as greater, and the default is 1.18.2.
        ///
        /// ```
        /// use redwire_blocks::{Game, Rule};
        ///
        /// let game: Game = "1.21.1".parse()?;
        /// assert!(game.has(Rule::QueuedUpdates) && !Game::default().has(Rule::QueuedUpdates));
        /// # Ok::<(), redwire_blocks::UnknownGame>(())
        /// ```
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Game {
            $(#[doc = $name] $(#[$mark])? $variant,)*
        }

        const RELEASES: &[(Game, &str, i32)] = &[$((Game::$variant, $name, $data_version),)*];
    };
}

releases! {
    #[default] V1_18_2 = "1.18.2", 2975;
    V1_19 = "1.19", 3105;
    V1_19_1 = "1.19.1", 3117;
    V1_19_2 = "1.19.2", 3120;
    V1_19_3 = "1.19.3", 3218;
    V1_19_4 = "1.19.4", 3337;
    V1_20 = "1.20", 3463;
    V1_20_1 = "1.20.1", 3465;
    V1_20_2 = "1.20.2", 3578;
    V1_20_3 = "1.20.3", 3698;
    V1_20_4 = "1.20.4", 3700;
    V1_20_5 = "1.20.5", 3837;
    V1_20_6 = "1.20.6", 3839;
    V1_21 = "1.21", 3953;
    V1_21_1 = "1.21.1", 3955;
    V1_21_2 = "1.21.2", 4080;
    V1_21_3 = "1.21.3", 4082;
    V1_21_4 = "1.21.4", 4189;
    V1_21_5 = "1.21.5", 4325;
    V1_21_6 = "1.21.6", 4435;
    V1_21_7 = "1.21.7", 4438;
    V1_21_8 = "1.21.8", 4440;
    V1_21_9 = "1.21.9", 4554;
    V1_21_10 = "1.21.10", 4556;
    V1_21_11 = "1.21.11", 4671;
    V26_1 = "26.1", 4786;
    V26_1_1 = "26.1.1", 4788;
    V26_1_2 = "26.1.2", 4790;
    V26_2 = "26.2", 4903;
    V26_3 = "26.3", 5023;
}

impl Game {
    /// The latest release whose rules are known.
    pub const LATEST: Self = RELEASES[RELEASES.len() - 1].0;

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        RELEASES.iter().map(|&(game, ..)| game)
    }

    /// The release that a file of this data version belongs to: 1.18.2 for anything older, and the
    /// next release for a snapshot. `None` if it is later than [`LATEST`](Self::LATEST).
    pub fn from_data_version(data_version: i32) -> Option<Self> {
        Self::all().find(|game| game.data_version() >= data_version)
    }

    /// Its name, such as `1.21.4`.
    pub const fn name(self) -> &'static str {
        RELEASES[self as usize].1
    }

    /// The number that it writes into its files.
    pub const fn data_version(self) -> i32 {
        RELEASES[self as usize].2
    }

    /// Whether a rule holds in it.
    #[inline]
    pub const fn has(self, rule: Rule) -> bool {
        self as u8 >= rule.since() as u8
    }
}

/// A text that names no known release.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a known version of the game; those are {known}",
    known = Game::all().map(Game::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownGame(String);

/// It also takes `1.21.0` for `1.21`, as launchers and mods write it.
impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        let name = text.trim().strip_suffix(".0").unwrap_or(text.trim());
        Self::all().find(|game| game.name() == name).ok_or_else(|| UnknownGame(text.into()))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_data_version_belongs_to_the_next_release() {
        let games = [1343, 2975, 2976, 3955, 5023, 5024].map(Game::from_data_version);
        let names = games.map(|game| game.map_or("later", Game::name));
        assert_eq!(names, ["1.18.2", "1.18.2", "1.19", "1.21.1", "26.3", "later"]);
    }

    #[test]
    fn an_unknown_version_lists_the_known_ones() {
        assert_eq!(" 1.20.0".parse(), Ok(Game::V1_20));
        let error = "1.17".parse::<Game>().unwrap_err().to_string();
        assert!(error.contains("`1.17`") && error.ends_with("26.2, 26.3"), "{error}");
    }
}
