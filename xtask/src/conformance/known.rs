//! The cases that the game's rules cannot reproduce: recordings of another version, and miscopies.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use redwire::BlockPos;
use redwire::formats::Case;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownDifferences {
    #[serde(default)]
    case: Vec<Entry>,
    #[serde(default)]
    miscopied: Vec<Miscopy>,
}

/// A state that a case expects, but the recording from which it was copied does not show.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Miscopy {
    name: String,
    tick: u64,
    pos: [i32; 3],
    recorded: String,
    source: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    name: String,
    /// The first tick that differs. The ticks before it must still match.
    pub tick: u64,
    pub rule: String,
    pub source: String,
}

impl KnownDifferences {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> { Ok(toml::from_str(&fs::read_to_string(path)?)?) };
        let list = read().with_context(|| format!("cannot read {}", path.display()))?;
        for Entry { name, rule, source, .. } in &list.case {
            ensure!(!rule.is_empty() && !source.is_empty(), "{name} needs a rule and a source");
        }
        Ok(list)
    }

    /// Puts the recording's state in place of a miscopied one, and says what it did.
    pub fn restore_recording(&self, case: &mut Case) -> Result<Option<String>> {
        let Some(Miscopy { tick, pos, recorded, source, .. }) =
            self.miscopied.iter().find(|entry| entry.name == case.name)
        else {
            return Ok(None);
        };
        let (pos, state) = (BlockPos::from(*pos), recorded.parse()?);
        let frame = case.expect.iter_mut().find(|frame| frame.tick == *tick);
        let change =
            frame.and_then(|frame| frame.changes.iter_mut().find(|change| change.0 == pos));
        let (_, expected) = change.context("it lacks the change that is listed as miscopied")?;
        let differs = std::mem::replace(expected, state) != state;
        Ok(differs.then(|| format!("miscopied: {source} has {recorded} at {pos} in tick {tick}")))
    }

    pub fn of(&self, case: &Case) -> Option<&Entry> {
        self.case.iter().find(|entry| entry.name == case.name)
    }
}
