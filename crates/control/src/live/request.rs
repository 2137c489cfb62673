//! The methods that only the live page has. `page/live/protocol.js` in `redwire-view` describes
//! their results.

use serde::Deserialize;

use super::frame::Wanted;
use super::opening::{Settings, Source};
use super::pins::{Goal, Pinned};
use crate::{Area, Position};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// What there is to open, and what is open already.
    Hello {},
    /// Reads files. The build that is open stays so until `start` has succeeded.
    Read(Source),
    /// Starts what has been read, paused.
    Start(Settings),

    /// All that has changed since the last frame.
    Frame(Wanted),
    /// Runs at that many game ticks a second, or else flat out.
    Play {
        rate: Option<f64>,
        until: Option<Goal>,
    },
    Pause {},
    /// Goes to the end of a game tick, or else to the very start.
    Go {
        tick: Option<u64>,
    },
    Step {
        by: Stride,
        back: bool,
    },
    /// Shows the present game tick with that many of its events done.
    GoToEvent {
        done: usize,
    },
    Undo {},
    Redo {},

    /// Replaces the signals of the waveforms.
    Pin {
        signals: Vec<Pinned>,
    },
    /// A block, and what can be done with it.
    Inspect {
        pos: Position,
    },
    /// The blocks of the net that a block is on or drives.
    Net {
        pos: Position,
    },
    /// The boxes of the build's screens.
    Screens {},
    /// Chooses the lamps that frames show, and the side to see them from.
    Lamps {
        r#box: Option<Area>,
        side: Option<String>,
    },
    /// The name of every item.
    ItemNames {},
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Stride {
    Tick,
    /// To a game tick in which anything happens.
    BusyTick,
    Event,
}
