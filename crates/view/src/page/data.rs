//! The run as the page receives it. `page/viewer/recording.js` explains each field.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use redwire::blocks::Kind;
use redwire::{BlockBox, Game};
use serde::Serialize;

use super::words::Contents;
use crate::model::{Colour, Look, Part};

/// A place in one of the lists, or [`NONE`].
pub type Index = i32;
pub const NONE: Index = -1;

/// Values that are each kept once and named by their index.
#[derive(Debug)]
pub struct Table<T> {
    pub rows: Vec<T>,
    indices: HashMap<T, Index>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), indices: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Table<T> {
    pub fn index(&mut self, value: T) -> Index {
        *self.indices.entry(value).or_insert_with_key(|value| {
            self.rows.push(value.clone());
            self.rows.len() as Index - 1
        })
    }
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data {
    pub title: String,
    pub subtitle: String,
    pub game: &'static str,
    pub start: i64,
    pub end: i64,
    pub bounds: Bounds,
    pub within: Option<Bounds>,
    pub looks: Vec<LookData>,
    pub models: Vec<ModelData>,
    pub steps: Vec<Step>,
    pub texts: Vec<String>,
    pub positions: Vec<[i32; 3]>,
    pub first_looks: Vec<Index>,
    pub links: Links,
    pub events: Events,
    pub pending: Vec<PendingTick>,
    pub warnings: Vec<Index>,
    pub general_warnings: Vec<String>,
    pub ports: Vec<PortData>,
    pub tracks: Vec<Track>,
    pub signs: Vec<Sign>,
    pub failure: Option<FailureData>,
    pub unseen_failure: Option<FailureData>,
}

impl Data {
    pub fn count_ticks_from(&mut self, zero: i64) {
        let samples = self.ports.iter_mut().flat_map(|port| &mut port.samples);
        let sightings = self.tracks.iter_mut().flat_map(|track| &mut track.sightings);
        let failures = self.failure.iter_mut().chain(&mut self.unseen_failure);
        ([&mut self.start, &mut self.end].into_iter())
            .chain(&mut self.events.tick)
            .chain(self.steps.iter_mut().map(|step| &mut step.tick))
            .chain(self.pending.iter_mut().map(|tick| &mut tick.due))
            .chain(samples.map(|sample| &mut sample.tick))
            .chain(sightings.map(|sighting| &mut sighting.tick))
            .chain(failures.map(|failure| &mut failure.tick))
            .for_each(|tick| *tick -= zero);
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Bounds {
    pub min: [i32; 3],
    pub max: [i32; 3],
}

impl From<BlockBox> for Bounds {
    fn from(BlockBox { min, max }: BlockBox) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

#[derive(Debug, Serialize)]
pub struct LookData {
    block: &'static str,
    properties: BTreeMap<&'static str, String>,
    model: Index,
}

impl LookData {
    pub fn new(look: Look, contents: Contents, model: Index, game: Game) -> Self {
        let state = look.state;
        let mut properties: BTreeMap<_, _> = state
            .in_game(game)
            .properties()
            .map(|(name, value)| (name.name(), value.to_string()))
            .collect();
        match state.kind() {
            Kind::Comparator => properties.insert("output", look.output.0.to_string()),
            Kind::Barrel | Kind::Furnace => properties.insert("signal", look.output.0.to_string()),
            Kind::MovingPiston => properties.insert("carries", look.carried.block().name().into()),
            _ => None,
        };
        if state.block().slots().is_some() {
            properties.insert("items", "none".into());
        }
        properties.extend(contents);
        Self { block: state.block().name_in(game), properties, model }
    }
}

#[derive(Debug, Serialize)]
pub struct ModelData {
    block: &'static str,
    inert: bool,
    parts: Vec<Part>,
}

impl ModelData {
    pub fn new(look: Look, game: Game) -> Self {
        let block = look.state.block().name_in(game);
        Self { block, inert: look.is_inert(), parts: look.model().parts }
    }
}

#[derive(Debug, Serialize)]
pub struct Step {
    pub tick: i64,
    pub cell: Index,
    pub text: Index,
    pub parent: Index,
    pub done: Index,
}

#[derive(Debug, Default, Serialize)]
pub struct Links {
    pub from: Vec<Index>,
    pub to: Vec<Index>,
}

#[derive(Debug, Default, Serialize)]
pub struct Events {
    pub tick: Vec<i64>,
    pub cell: Vec<Index>,
    pub look: Vec<Index>,
    pub text: Vec<Index>,
    pub step: Vec<Index>,
}

#[derive(Debug, Serialize)]
pub struct PendingTick {
    pub cell: Index,
    pub text: Index,
    pub due: i64,
    pub scheduled: Index,
    pub fired: Index,
    #[serde(skip)]
    pub priority: i8,
}

#[derive(Debug, Serialize)]
pub struct PortData {
    pub name: String,
    pub input: bool,
    pub single: bool,
    pub positions: Vec<[i32; 3]>,
    pub samples: Vec<Sample>,
}

#[derive(Debug, Serialize)]
pub struct Sample {
    pub tick: i64,
    pub events: Index,
    pub value: String,
}

#[derive(Debug, Serialize)]
pub struct Track {
    pub size: [f32; 2],
    pub colour: Colour,
    pub sightings: Vec<Sighting>,
}

#[derive(Debug, Serialize)]
pub struct Sighting {
    pub tick: i64,
    pub events: Index,
    pub seen: Option<([f64; 3], Index)>,
}

#[derive(Debug, Serialize)]
pub struct Sign {
    pub cell: Index,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct FailureData {
    pub tick: i64,
    pub text: String,
    pub ports: Vec<String>,
    /// The container or other block that the page opens on.
    pub cell: Option<Index>,
}
