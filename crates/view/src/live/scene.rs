//! The blocks that the page has, and what to send it so that it has them as they are now.
//!
//! A small build is sent whole, and of a large one only what the camera sees. After that the page
//! gets the cells whose look has changed, until the camera moves. `page/live/scene.js` is the other
//! end.

use std::collections::{HashMap, HashSet};

use redwire::{BlockBox, BlockPos, Simulator, World};
use serde::Serialize;

use super::{Sight, TickEvents};
use crate::model::Look;
use crate::page::data::{Bounds, Index, ModelData, Table};

/// A build with no more blocks than this is sent whole.
const SMALL: usize = 20_000;

#[derive(Debug)]
pub struct Scene {
    /// The blocks at the last update. Only their types are up to date.
    blocks: World,
    bounds: BlockBox,
    /// What the cells were chosen for, and whether they are the whole build.
    chosen: Option<(Sight, bool)>,
    cells: Vec<(BlockPos, Look)>,
    known: HashSet<BlockPos>,
    /// With more cells, they are chosen again. A flying machine leaves a trail of empty ones.
    most_cells: usize,
    looks: Table<Look>,
}

#[derive(Debug, Serialize)]
pub struct Update {
    /// Whether the page forgets its cells first.
    fresh: bool,
    whole: bool,
    bounds: Bounds,
    /// Those that are new.
    models: Vec<ModelData>,
    /// x, y, z and the model of each new cell.
    added: Vec<i32>,
    /// The number and the model of each cell that has changed.
    changed: Vec<Index>,
}

impl Scene {
    /// For a page that has nothing yet.
    pub fn new(simulator: &Simulator) -> Self {
        let (blocks, origin) = (simulator.stores().clone(), simulator.origin());
        let bounds = blocks.bounds().unwrap_or(BlockBox::new(origin, origin));
        let (cells, known, looks) = Default::default();
        Self { blocks, bounds, chosen: None, cells, known, most_cells: 0, looks }
    }

    /// Whether an update for this camera could bring anything but changes of the build.
    pub fn has_moved(&self, sight: &Sight) -> bool {
        self.chosen.as_ref().is_none_or(|(old, is_whole)| !is_whole && old != sight)
    }

    /// The `events` that have not been reached are shown as not having happened.
    pub fn update(
        &mut self,
        simulator: &Simulator,
        sight: &Sight,
        events: Option<&TickEvents>,
    ) -> Update {
        let earlier = events.map(TickEvents::looks).unwrap_or_default();
        let mut wanted = self.replaced(simulator.stores());
        let fresh = self.has_moved(sight) || self.cells.len() > self.most_cells;
        if fresh {
            self.chosen = Some((sight.clone(), self.blocks.blocks().nth(SMALL).is_none()));
            (self.cells, self.known) = Default::default();
        }
        let whole = self.chosen.as_ref().is_some_and(|chosen| chosen.1);
        // A block that goes may bare any that were behind it.
        if !whole && (fresh || !wanted.is_empty()) {
            wanted = sight.blocks(&self.blocks, simulator.origin());
        } else if fresh {
            wanted = self.blocks.blocks().map(|(pos, _)| pos).collect();
        }
        if fresh {
            self.most_cells = 2 * wanted.len() + SMALL;
        }
        let gone = earlier.keys().filter(|&&pos| self.blocks.get(pos).is_air());
        wanted.extend(gone);

        let known_looks = self.looks.rows.len();
        let changed = self.changes(simulator, &earlier);
        let mut added = Vec::new();
        for pos in wanted.into_iter().filter(|&pos| self.known.insert(pos)) {
            let look = look_at(simulator, &earlier, pos);
            self.cells.push((pos, look));
            added.extend(<[i32; 3]>::from(pos - simulator.origin()));
            added.push(self.looks.index(look));
        }
        let model = |&look| ModelData::new(look, simulator.game());
        let models = self.looks.rows[known_looks..].iter().map(model).collect();
        let [min, max] = [self.bounds.min, self.bounds.max].map(|pos| pos - simulator.origin());
        Update { fresh, whole, bounds: BlockBox::new(min, max).into(), models, added, changed }
    }

    /// The positions that have another type of block than at the last update.
    fn replaced(&mut self, now: &World) -> Vec<BlockPos> {
        let mut replaced = self.blocks.differences(now);
        replaced.retain(|&pos| self.blocks.set(pos, now.get(pos)).block() != now.get(pos).block());
        if let Some(around) = BlockBox::around(replaced.iter().copied()) {
            self.bounds = self.bounds.union(around);
        }
        replaced
    }

    fn changes(&mut self, simulator: &Simulator, earlier: &HashMap<BlockPos, Look>) -> Vec<Index> {
        let mut changed = Vec::new();
        for ((pos, sent), cell) in self.cells.iter_mut().zip(0..) {
            let look = look_at(simulator, earlier, *pos);
            if std::mem::replace(sent, look) != look {
                changed.extend([cell, self.looks.index(look)]);
            }
        }
        changed
    }
}

fn look_at(simulator: &Simulator, earlier: &HashMap<BlockPos, Look>, pos: BlockPos) -> Look {
    earlier.get(&pos).copied().unwrap_or_else(|| Look::in_run(simulator, pos))
}
