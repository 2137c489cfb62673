//! The commands. Each is a method of `redwire rpc`, and its fields are the method's parameters.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::Error;

/// x, y and z, counted from the build's minimum corner.
pub type Position = [i32; 3];
/// Two opposite corners of a box.
pub type Area = [Position; 2];

/// Something to do to a [`Session`](crate::Session), or to ask of it. Times are in game ticks.
#[allow(missing_docs)]
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// The clock, the ticks that have fired, the rules, the engine and the build's place.
    Status {},
    /// Every warning so far.
    Warnings {},

    /// Right-clicks a block.
    Click { pos: Position },
    /// Runs `/setblock`.
    SetBlock { pos: Position, state: String },
    /// Puts a block down as a player would.
    Place { pos: Position, state: String },
    /// Breaks a block as a player would.
    Break { pos: Position },
    /// Turns a block to the next way that it can face.
    Turn { pos: Position },
    /// Adds items to a container: to one slot, or else wherever there is room.
    Give { pos: Position, item: String, count: u32, slot: Option<u8> },
    /// Any action of a case file, without its `tick`. A `spawn` gives the entity's number.
    Act { action: Map<String, Value> },

    /// Runs that long, and gives the clock.
    Run { ticks: u64 },
    /// Runs to rest, and gives the time that it took.
    Settle { within: Option<u64> },
    /// Runs until an expression holds, and gives the time that it took.
    Until { condition: String, within: Option<u64> },
    /// Runs until one of the signals changes, and says whether one did.
    NextChange { signals: Vec<Signal>, within: Option<u64> },

    /// The signal at a position, from 0 to 15.
    Level { pos: Position },
    /// The state at a position.
    Block { pos: Position },
    /// Each position that is not air, with its state.
    Blocks { r#box: Option<Area> },
    /// The stacks in the container at a position.
    Items { pos: Position },
    /// Every entity.
    Entities {},
    /// Starts to collect events of these kinds, or of all.
    Watch { kinds: Option<Vec<String>>, r#box: Option<Area> },
    /// Takes the oldest of the collected events, and says whether there may be more.
    Events {},
    /// Stops collecting events.
    Unwatch {},

    /// The testbench's ports.
    Ports {},
    /// Sets an input.
    Set { port: String, value: u64 },
    /// The value of a port.
    Get { port: String },
    /// Clicks each block of an input.
    Press { port: String },
    /// Applies many vectors, and gives a list of values for each output.
    Vectors(Box<Vectors>),
    /// Runs lines of a testbench's script, and gives what they return and print.
    Script { text: String },
    /// The value of one expression of a script.
    Value { expression: String },
    /// The stacks in a container of the testbench.
    Contents { container: String },
    /// The pixels of a screen of the testbench, in rows from the top.
    Screen { name: String },

    /// The values that signals have had.
    Waves(Box<Waves>),
    /// The faults of the circuit as it stands.
    Lint {},
    /// The causes of a signal's changes.
    Why(Box<Why>),
    /// Runs a test on the build as loaded.
    Test { test: String, seed: Option<u64> },
    /// Decides a test for every vector.
    Prove { test: String, seconds: Option<f64> },
    /// The worst delay to each output, and its glitches.
    Timing {
        vary: Option<Vec<String>>,
        samples: Option<u64>,
        seed: Option<u64>,
        within: Option<u64>,
    },
    /// The shortest `period` at which a test passes.
    Period { test: String },
    /// A PNG file, in base 64.
    Picture(Box<Drawing>),
    /// The viewer's page, in HTML.
    Page(Box<Showing>),
    /// The build as it stands, as a file with that extension, in base 64.
    Export { format: String },
}

/// A port, one bit of it as in `sum[3]`, or the level at a position.
#[allow(missing_docs)]
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected the name of a port, or a position")]
pub enum Signal {
    Port(String),
    Block(Position),
}

/// Vectors to apply one after another.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Vectors {
    /// A value of each input for each vector. They are set in the testbench's order.
    pub inputs: BTreeMap<String, Vec<u64>>,
    /// Inputs to press after those.
    pub press: Vec<String>,
    /// How long each vector runs, instead of coming to rest.
    pub ticks: Option<u64>,
    /// How long each may take to come to rest.
    pub within: Option<u64>,
    /// The pause between two vectors. Those that come to rest get a test's by default.
    pub rest: Option<u64>,
    /// The ports to read, or else every output.
    pub outputs: Option<Vec<String>>,
}

/// Samples of the run so far, each after the actions of its game tick.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Waves {
    /// What to sample.
    pub signals: Vec<Signal>,
    /// The first and the last game tick, or else all that are remembered.
    pub ticks: Option<[u64; 2]>,
    /// The time between two samples.
    pub every: Option<NonZeroU64>,
}

/// A question about the run so far, or about a test.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Why {
    /// What to explain.
    pub signal: Signal,
    /// The last change up to this game tick is explained, and the next. Otherwise the last two are.
    pub tick: Option<u64>,
    /// The value that it should have.
    pub expect: Option<u64>,
    /// How far back to follow the causes.
    pub window: Option<u64>,
    /// The test to follow.
    pub test: Option<String>,
    /// The vector up to which to follow it.
    pub vector: Option<u64>,
}

/// What to draw. At most one of `corner`, `layer` and `lamps` is given.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Drawing {
    /// The part of the build.
    pub r#box: Option<Area>,
    /// The corner to look from, such as `north-west`.
    pub corner: Option<String>,
    /// The height of a layer to see from above.
    pub layer: Option<i32>,
    /// The side from which to see the lamps alone, or `auto`.
    pub lamps: Option<String>,
    /// Whether to leave out the blocks that only hold the circuit up.
    pub hide_inert: bool,
    /// The pixels along a block's edge.
    pub scale: Option<u32>,
    /// The first and the last game tick of an animation of the run so far.
    pub ticks: Option<[u64; 2]>,
    /// The time between two of its frames.
    pub every: Option<NonZeroU64>,
}

/// What a page shows: the run so far, or a test.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Showing {
    /// Its heading.
    pub title: String,
    /// The part of the build.
    pub r#box: Option<Area>,
    /// The first and the last game tick.
    pub ticks: Option<[u64; 2]>,
    /// The test to show.
    pub test: Option<String>,
    /// Its vector.
    pub vector: Option<u64>,
    /// The seed of its samples.
    pub seed: u64,
}

impl Command {
    /// Reads a method's name and an object of its parameters.
    pub fn parse(method: &str, params: Value) -> Result<Self, Error> {
        parse(method, params)
    }

    /// Whether it may change the circuit or its clock.
    pub fn changes_circuit(&self) -> bool {
        use Command::*;
        matches!(self, Click { .. } | SetBlock { .. } | Place { .. } | Break { .. } | Act { .. })
            || matches!(self, Turn { .. } | Give { .. })
            || matches!(self, Run { .. } | Settle { .. } | Until { .. } | NextChange { .. })
            || matches!(
                self,
                Set { .. } | Press { .. } | Self::Vectors(_) | Script { .. } | Self::Value { .. }
            )
    }

    /// Whether it changes nothing and may take long, in steps that a [`Stop`](crate::Stop) cannot
    /// cut short or on the threads of `rayon`. A host that must stay alert gives it to a clone.
    pub fn is_study(&self) -> bool {
        use Command::*;
        matches!(self, Self::Waves(_) | Lint {} | Self::Why(_) | Picture(_) | Page(_))
            || matches!(self, Test { .. } | Prove { .. } | Timing { .. } | Period { .. })
    }
}

/// Reads a variant of an enum of methods.
pub(crate) fn parse<T: DeserializeOwned>(method: &str, params: Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(json!({ method: params })).map_err(|error| {
        match error.path().iter().len() {
            0 => Error::UnknownMethod(error.inner().to_string().replacen("variant", "method", 1)),
            _ => Error::Request(error.to_string()),
        }
    })
}
