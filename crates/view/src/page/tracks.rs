//! Where entities are and what they hold, noted at the end of each tick in which that changes.

use std::collections::BTreeMap;

use redwire::{EntityId, Simulator};

use super::cells::Cells;
use super::data::{Index, Sighting, Table, Track};
use super::words;
use crate::model::Colour;

/// Positions are kept to a thousandth of a block.
const FINENESS: f64 = 1000.;

#[derive(Default)]
pub struct Tracks {
    tracks: BTreeMap<EntityId, Track>,
    /// Those that were in the box when last looked at, in order.
    present: Vec<EntityId>,
    /// How many sightings there are in all.
    pub count: usize,
}

impl Tracks {
    /// `events` is how many events have happened by now.
    pub fn sample(
        &mut self,
        simulator: &Simulator,
        cells: &Cells,
        texts: &mut Table<String>,
        events: Index,
    ) {
        let (tick, corner) = (simulator.time().0, simulator.origin().corner());
        let mut entities = simulator.entities();
        entities.retain(|entity| {
            entity.hitbox().blocks().positions().any(|pos| cells.is_selected(pos))
        });
        for entity in &entities {
            let round =
                |axis: usize| ((entity.pos[axis] - corner[axis]) * FINENESS).round() / FINENESS;
            let text = texts.index(words::entity(entity, simulator.game()));
            let seen = Some(([0, 1, 2].map(round), text));
            let track = self.tracks.entry(entity.id).or_insert_with(|| Track {
                size: entity.kind.size(),
                colour: Colour::of_entity(&entity.kind),
                sightings: Vec::new(),
            });
            if track.sightings.last().is_none_or(|last| last.seen != seen) {
                track.sightings.push(Sighting { tick, events, seen });
                self.count += 1;
            }
        }
        let before =
            std::mem::replace(&mut self.present, entities.iter().map(|it| it.id).collect());
        for id in before.iter().filter(|id| self.present.binary_search(id).is_err()) {
            if let Some(track) = self.tracks.get_mut(id) {
                track.sightings.push(Sighting { tick, events, seen: None });
                self.count += 1;
            }
        }
    }

    pub fn finish(self) -> Vec<Track> {
        self.tracks.into_values().collect()
    }
}
