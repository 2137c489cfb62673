//! The rules that a build runs by when none are chosen, and the warning that goes with them.

mod felt;

use std::borrow::Cow;

use redwire_blocks::{Game, Rule};
use redwire_formats::{Build, GameChoice};
use redwire_update::{Unsupported, unsupported};

/// For want of a choice the rules are 1.18.2's, unless those refuse a block that the file's own take.
pub(crate) fn apply_default(build: &mut Build) {
    if build.is_game_chosen() {
        return;
    }
    build.default_to_game(Game::default());
    let refused = unsupported(&build.world);
    if !refused.is_empty() {
        build.default_to_game(GameChoice::Saved);
        if unsupported(&build.world) == refused {
            build.default_to_game(Game::default());
        }
    }
}

/// Whether nothing has given a build its rules yet, as when it comes straight from its file.
pub(crate) fn is_undecided(build: &Build) -> bool {
    !build.is_game_chosen() && build.game() == Game::default()
}

/// A build with the rules that it would start under.
pub(crate) fn decided(build: &Build) -> Cow<'_, Build> {
    let mut build = Cow::Borrowed(build);
    let is_new = |refused: &Unsupported| refused.block.since() > Game::default();
    if is_undecided(&build) && unsupported(&build.world).iter().any(is_new) {
        apply_default(build.to_mut());
    }
    build
}

/// Names the rules of its file's own version that a build runs without and could feel, unless that
/// was chosen.
pub(crate) fn warning(build: &Build) -> Option<String> {
    let (game, saved) = (build.game(), build.saved_game());
    // A case has no data version: it holds for 1.18.2, wherever it was recorded.
    if build.is_game_chosen() || build.data_version().is_none() || saved <= game {
        return None;
    }
    let blocks = felt::Blocks::of(build);
    let mut rules: Vec<_> = Rule::all()
        .filter(|&rule| saved.has(rule) && !game.has(rule) && blocks.could_feel(rule))
        .collect();
    rules.sort_by_key(|rule| rule.since());
    let rules: Vec<_> = rules.iter().map(|rule| format!("since {} {rule}", rule.since())).collect();
    (!rules.is_empty()).then(|| {
        format!(
            "it was saved by {saved} and runs by the rules of {game}, which its blocks could feel: \
             {}. To run it by its own, give `--game saved`, or `game = \"saved\"` in a testbench",
            rules.join("; ")
        )
    })
}
