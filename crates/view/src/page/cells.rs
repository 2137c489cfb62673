//! The positions that a page knows, and what is at each.

use redwire::{BlockBox, BlockPos, BlockView, Game, World};

use super::data::{Bounds, Data, Index, LookData, ModelData, Table};
use super::words::{self, Contents};
use crate::model::Look;

/// A look, with a container's contents in words.
type Appearance = (Look, Contents);

/// Takes absolute positions, and gives the page ones that count from the origin.
pub struct Cells {
    game: Game,
    origin: BlockPos,
    within: Option<BlockBox>,
    positions: Table<BlockPos>,
    appearances: Table<Appearance>,
    first: Vec<Index>,
    now: Vec<Index>,
}

impl Cells {
    pub fn new(world: &World, origin: BlockPos, within: Option<BlockBox>) -> Self {
        let (positions, appearances) = Default::default();
        let game = world.game();
        let mut cells =
            Self { game, origin, within, positions, appearances, first: vec![], now: vec![] };
        // A cell that is added later starts with the first appearance, which is air.
        cells.appearances.index(Appearance::default());
        for (pos, state) in world.blocks() {
            if !state.is_air() && cells.is_selected(pos) {
                cells.read(world, pos);
            }
        }
        cells.first.clone_from(&cells.now);
        cells
    }

    pub fn is_selected(&self, pos: BlockPos) -> bool {
        self.within.is_none_or(|within| within.contains(pos - self.origin))
    }

    pub fn index(&mut self, pos: BlockPos) -> Index {
        let cell = self.positions.index(pos);
        self.now.resize(self.positions.rows.len(), 0);
        cell
    }

    pub fn look(&mut self, pos: BlockPos) -> Look {
        let cell = self.index(pos);
        self.appearances.rows[self.now[cell as usize] as usize].0
    }

    /// Gives a position another look, and returns its index in the page's looks.
    pub fn set(&mut self, pos: BlockPos, look: Look) -> Index {
        let cell = self.index(pos);
        let (old, items) = &self.appearances.rows[self.now[cell as usize] as usize];
        let is_same_block = old.state.block() == look.state.block();
        self.store(cell, (look, if is_same_block { items.clone() } else { Contents::new() }))
    }

    /// Like [`set`](Self::set), with all that the world has at the position.
    pub fn read(&mut self, world: &World, pos: BlockPos) -> Index {
        let cell = self.index(pos);
        self.store(cell, (Look::at(world, pos), words::contents(world, pos)))
    }

    fn store(&mut self, cell: Index, appearance: Appearance) -> Index {
        let index = self.appearances.index(appearance);
        self.now[cell as usize] = index;
        index
    }

    pub fn finish(mut self, data: &mut Data) {
        let selected = self.positions.rows.iter().filter(|&&pos| self.is_selected(pos));
        if let Some(bounds) = BlockBox::around(selected.map(|&pos| pos - self.origin)) {
            data.bounds = bounds.into();
        }
        data.game = self.game.name();
        data.within = self.within.map(Bounds::from);
        data.positions =
            self.positions.rows.iter().map(|&pos| (pos - self.origin).into()).collect();
        self.first.resize(data.positions.len(), 0);
        data.first_looks = self.first;
        let mut models = Table::default();
        let looks = self.appearances.rows.into_iter();
        data.looks = looks
            .map(|(look, items)| LookData::new(look, items, models.index(look), self.game))
            .collect();
        data.models = models.rows.into_iter().map(|look| ModelData::new(look, self.game)).collect();
    }
}
