//! Case files: one experiment in JSON, with the frames that it should give.

mod action;
mod cooking;
mod entity;
mod error;
mod frame;
mod json;
mod names;
mod read;
mod sighting;
mod stack;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use redwire_blocks::{BlockBox, ChunkPos};
use redwire_tick::ChunkStatus;
use redwire_world::Action;
use serde::de::IgnoredAny;

pub use error::CaseError;
pub use frame::{Frame, FrameDifference, FrameTick};
pub use sighting::Sighting;

use crate::Build;

const MAX_FILE_BYTES: u64 = 256 << 20;

/// An experiment: a build, what is done to it, and what should happen. Positions are absolute.
///
/// ```
/// use redwire_formats::Case;
///
/// let case = Case::from_json(
///     r#"{"blocks": [{"pos": [0, 0, 0], "state": "minecraft:redstone_lamp"}],
///         "ticks": 4,
///         "actions": [{"tick": 1, "set": [1, 0, 0], "state": "minecraft:redstone_block"}]}"#,
/// )?;
/// assert_eq!(case.actions[0].tick, 1);
/// # Ok::<(), redwire_formats::CaseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Case {
    /// What it is called.
    pub name: String,
    /// Where its expectations come from, under keys such as `kind`, `game` and `note`.
    pub source: BTreeMap<String, String>,
    /// The world and what is pending at tick 0.
    pub build: Build,
    /// The last game tick that runs.
    pub ticks: u64,
    /// Whether a tick's frame is taken before its actions.
    pub frame_before_actions: bool,
    /// What is done, in order of time.
    pub actions: Vec<CaseAction>,
    /// When chunks stop and start ticking, in order of time. These precede a tick's actions.
    pub chunks: Vec<ChunkChange>,
    /// Where changes are reported, if not everywhere.
    pub watch: Option<BlockBox>,
    /// Whether the contents of containers are reported too.
    pub watch_items: bool,
    /// Whether changes of blocks are neither reported nor judged.
    pub ignore_blocks: bool,
    /// Whether the entities that appear, move and go are reported.
    pub watch_entities: bool,
    /// Whether the totals of the items that lie loose are reported.
    pub watch_loose: bool,
    /// Whether the contents of minecarts and boats are reported.
    pub watch_cargo: bool,
    /// The frames that it should give.
    pub expect: Vec<Frame>,
}

/// An action of a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseAction {
    /// The game tick after which it is done.
    pub tick: u64,
    /// What is done.
    pub action: Action,
}

/// A chunk of a [`Case`] that stops or starts ticking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkChange {
    /// The game tick after which it does.
    pub tick: u64,
    /// The chunk.
    pub chunk: ChunkPos,
    /// Its status from then on.
    pub status: ChunkStatus,
}

impl Case {
    /// Whether its source says that it was recorded from the game.
    pub fn is_recording(&self) -> bool {
        self.source.get("kind").is_some_and(|kind| kind == "game capture")
    }

    /// A case that runs a build for some game ticks, with no actions and no expectations.
    pub fn new(build: Build, ticks: u64) -> Self {
        Self { build, ticks, ..Self::default() }
    }

    /// Reads a case file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, CaseError> {
        Self::from_json(&read_text(path.as_ref())?)
    }

    /// Reads a case file and leaves [`expect`](Self::expect) empty, whatever the file has there.
    pub fn read_without_expect(path: impl AsRef<Path>) -> Result<Self, CaseError> {
        read::case(parse::<IgnoredAny>(&read_text(path.as_ref())?)?)
    }

    /// Reads the text of a case file.
    pub fn from_json(text: &str) -> Result<Self, CaseError> {
        let mut file = parse::<Vec<json::Frame>>(text)?;
        let frames = std::mem::take(&mut file.expect);
        let case = read::case(file)?;
        Ok(Self { expect: read::frames(frames, &case)?, ..case })
    }

    /// The text of its case file, with a line for each block, action and frame.
    pub fn to_json(&self) -> Result<String, CaseError> {
        write::case(self)
    }
}

fn read_text(path: &Path) -> Result<String, CaseError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(CaseError::TooLarge { limit: "256 MiB" });
    }
    String::from_utf8(bytes).map_err(|_| CaseError::NotText)
}

fn parse<Expect>(text: &str) -> Result<json::File<Expect>, CaseError>
where
    Expect: Default + serde::de::DeserializeOwned,
{
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| CaseError::json(text, &error))
}
