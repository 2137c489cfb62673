//! Which version of the game a build was saved by, and which it runs under.

use std::fmt;
use std::str::FromStr;

use redwire_blocks::{Block, Game, Kind, Rule, UnknownGame};

use crate::foreign::cells;
use crate::{Build, versions};

/// The rules to run a build by. It parses from a release's name or from `saved`.
///
/// ```
/// use redwire_formats::{Build, GameChoice};
///
/// let mut build = Build::default();
/// build.choose_game("1.21.4".parse::<GameChoice>()?);
/// assert_eq!(build.game().name(), "1.21.4");
/// # Ok::<(), redwire_blocks::UnknownGame>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameChoice {
    /// Those of this release.
    Release(Game),
    /// Those of the release that saved the file, or a later one's if it has a block, such as a
    /// crafter, that works only there. Generators often give a data version that is too old.
    Saved,
}

impl From<Game> for GameChoice {
    fn from(game: Game) -> Self {
        Self::Release(game)
    }
}

impl FromStr for GameChoice {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        if text.trim().eq_ignore_ascii_case("saved") {
            return Ok(Self::Saved);
        }
        text.parse().map(Self::Release)
    }
}

impl fmt::Display for GameChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Release(game) => game.fmt(f),
            Self::Saved => f.pad("saved"),
        }
    }
}

/// What a build knows about versions, besides its file's data version and its world's rules.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    /// The rules that hold for want of a choice.
    by_default: Game,
    is_made: bool,
    /// The release that a case's `source` names, since a case has no data version.
    pub recorded_in: Option<Game>,
}

impl Build {
    /// The release whose rules it runs by.
    pub fn game(&self) -> Game {
        redwire_blocks::BlockView::game(&self.world)
    }

    /// The release that saved its file: 1.18.2 for anything older or unstated, the next release for
    /// a snapshot, and the latest that is known for anything newer.
    pub fn saved_game(&self) -> Game {
        let of_file = || versions::release(versions::effective(&self.carried));
        self.carried.choice.recorded_in.unwrap_or_else(of_file)
    }

    /// The release that a choice means for this build.
    pub fn resolve_game(&self, choice: GameChoice) -> Game {
        match choice {
            GameChoice::Release(game) => game,
            GameChoice::Saved => {
                let saved = self.saved_game();
                let blocks = cells(&self.world).map(|(_, cell)| cell.state.block());
                let missing = blocks.filter(|block| block.since() > saved);
                missing.filter_map(first_to_run).fold(saved, Game::max)
            }
        }
    }

    /// Chooses the rules that it runs by. Saving the build keeps the choice.
    pub fn choose_game(&mut self, choice: impl Into<GameChoice>) {
        self.world.set_game(self.resolve_game(choice.into()));
        self.carried.choice.is_made = true;
    }

    /// Whether its rules have been chosen: by [`choose_game`](Self::choose_game), in its world, by a
    /// case's `game`, or by the run that it was saved from.
    pub fn is_game_chosen(&self) -> bool {
        let choice = self.carried.choice;
        choice.is_made || self.game() != choice.by_default
    }

    /// Sets the rules that hold for want of a choice. Saving the build does not keep them.
    pub fn default_to_game(&mut self, choice: impl Into<GameChoice>) {
        if !self.is_game_chosen() {
            let game = self.resolve_game(choice.into());
            self.world.set_game(game);
            self.carried.choice.by_default = game;
        }
    }
}

/// The first release in which a block does its work, unless it works under the rules of any.
fn first_to_run(block: Block) -> Option<Game> {
    use Kind::*;
    match block.kind() {
        DecoratedPot => Some(Rule::PotsHoldItems.since()),
        CopperBulb | Crafter | ChiseledBookshelf | Shelf | GolemStatue => Some(block.since()),
        _ => (block == Block::CREAKING_HEART).then(|| block.since()),
    }
}
