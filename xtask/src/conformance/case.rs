//! One case on both engines.

use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use redwire::blocks::Game;
use redwire::formats::{Case, Frame};
use redwire::{BlockView, Engine, SimError, Stats, replay};

use super::Verdict;
use super::known::KnownDifferences;
use crate::random;

pub fn check(path: &Path, known: &KnownDifferences) -> Result<(Verdict, Stats)> {
    let mut case = Case::read(path)?;
    let miscopy = known.restore_recording(&mut case)?;
    let (verdict, stats) = check_one(&case, known)?;
    if let Some(game) = recorded_under(path, &case)? {
        case.build.world.set_game(game);
        check_one(&case, known).with_context(|| format!("under {game}"))?;
    }
    Ok((miscopy.map_or(verdict, Verdict::KnownDifference), stats))
}

/// The later version under which a recording for 1.18.2 must pass too. It need not if it was edited
/// to fit 1.18.2, which an `-unedited` twin in a folder beside its own shows.
pub fn recorded_under(path: &Path, case: &Case) -> Result<Option<Game>> {
    let Some(game) = case.source.get("game").filter(|_| case.is_recording()) else {
        return Ok(None);
    };
    let twin = format!("{}-unedited.json", path.file_stem().unwrap_or_default().display());
    let mut folders = fs::read_dir(path.with_file_name(".."))?.flatten();
    if case.build.world.game() != Game::default() || folders.any(|f| f.path().join(&twin).exists())
    {
        return Ok(None);
    }
    Ok(Some(game.parse()?))
}

fn check_one(case: &Case, known: &KnownDifferences) -> Result<(Verdict, Stats)> {
    let compare = |case| random::compare(case).map_err(Error::msg);
    if case.source.get("kind").is_some_and(|kind| kind == random::SOURCE_KIND) {
        return Ok((Verdict::Passed, compare(case)?));
    }
    let reference = match frames(case, Engine::Reference) {
        Err(error @ SimError::Unsupported(_)) => {
            return Ok((Verdict::NotModelled(error.to_string()), Stats::default()));
        }
        outcome => outcome.context("reference engine")?.0,
    };
    let verdict = match (case.first_difference(&reference), known.of(case)) {
        (None, None) => Verdict::Passed,
        (None, Some(_)) => bail!("it passes, so take it off the list of known differences"),
        (Some(difference), None) => bail!("reference engine: {difference}"),
        (Some(difference), Some(entry)) => {
            let listed = entry.tick;
            ensure!(difference.tick == listed, "listed as differing at {listed}, but {difference}");
            Verdict::KnownDifference(format!("{} ({})", entry.rule, entry.source))
        }
    };

    // The reference engine's frames have every list, so they ask more than the file may.
    let (compiled, stats) = frames(case, Engine::Compiled).context("compiled engine")?;
    let mut strict = case.clone();
    strict.expect = reference;
    if let Some(difference) = strict.first_difference(&compiled) {
        bail!("compiled engine: {difference}");
    }
    compare(case)?;
    Ok((verdict, stats))
}

fn frames(case: &Case, engine: Engine) -> Result<(Vec<Frame>, Stats), SimError> {
    let mut replay = replay(case, engine)?;
    Ok((replay.by_ref().collect::<Result<_, _>>()?, replay.simulator().stats()))
}
