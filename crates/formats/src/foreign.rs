//! Blocks that act as others, or whose behaviour is unknown, as the user sees them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use ahash::AHashMap;
use redwire_blocks::{Block, BlockPos, BlockState, Kind, StateError};
use redwire_world::World;

use crate::carried::{Foreign, Standing};
use crate::error::Result;
use crate::export::Export;
use crate::loader::{Cell, Loader};
use crate::named::{NamedState, namespaced};
use crate::{Build, Format, FormatError, versions};

/// A type of block that keeps a build from being simulated, since its behaviour is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownBlock {
    /// Its namespaced name.
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// The lowest position of one, counted from the build's minimum corner.
    pub first: BlockPos,
}

impl UnknownBlock {
    /// `count` blocks of that name.
    pub fn new(name: String, count: usize, first: BlockPos) -> Self {
        Self { name, count, first }
    }
}

impl fmt::Display for UnknownBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "1 of {}, at {}", self.name, self.first),
            count => write!(f, "{count} of {}, the first at {}", self.name, self.first),
        }
    }
}

/// That every block of one name acts as a known state. It parses from `NAME=STATE`.
///
/// A property that the state leaves out is taken from the block, if both have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    name: String,
    block: Block,
    properties: BTreeMap<String, String>,
}

impl FromStr for Assumption {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, state) = (text.split_once('='))
            .filter(|(name, _)| !name.trim().is_empty() && !name.contains('['))
            .ok_or("an assumption is NAME=STATE, as in sculk_sensor=stone")?;
        let block = state.parse().map(BlockState::block).map_err(|e: StateError| e.to_string())?;
        let properties = NamedState::parse(state).map_err(|error| error.to_string())?.properties;
        // Plain air is no block at all, so it could not be given its old name back.
        let block = if block == Block::AIR { Block::CAVE_AIR } else { block };
        Ok(Self { name: namespaced(name.trim()), block, properties })
    }
}

impl Assumption {
    fn stand_in(&self, original: &NamedState) -> BlockState {
        let properties = original.properties.iter().chain(&self.properties);
        properties.fold(self.block.into(), |state: BlockState, (property, value)| {
            state.try_with_named(property, value).unwrap_or(state)
        })
    }
}

impl Build {
    /// The namespaced name that the file gives the block at an absolute position.
    pub fn block_name(&self, pos: BlockPos) -> String {
        match self.carried.foreign_at(&self.world, pos) {
            Some(foreign) => foreign.original.name.clone(),
            None => {
                versions::spelled(
                    self.world.get(pos),
                    versions::effective(&self.carried).max(versions::OURS),
                )
                .name
            }
        }
    }

    /// How many blocks there are of each name that the file uses, leaving out air.
    pub fn block_counts(&self) -> BTreeMap<String, usize> {
        let mut by_label = AHashMap::new();
        for (pos, state) in self.world.blocks() {
            by_label.entry((state.block(), self.world.label(pos))).or_insert((pos, 0)).1 += 1;
        }
        let mut counts = BTreeMap::new();
        for (pos, count) in by_label.into_values() {
            *counts.entry(self.block_name(pos)).or_default() += count;
        }
        counts.retain(|name, _| Block::from_name(name).is_none_or(|b| b.kind() != Kind::Air));
        counts
    }

    /// The blocks of mods, and others that no known version has, sorted by name. In the world a sculk
    /// sensor stands for each, which the engines refuse.
    pub fn unknown_blocks(&self) -> Vec<UnknownBlock> {
        let mut found = BTreeMap::new();
        for (pos, foreign) in self.with_standing(Standing::Unknown) {
            let (name, pos) = (&foreign.original.name, pos - self.origin);
            let block =
                found.entry(name).or_insert_with(|| UnknownBlock::new(name.clone(), 0, pos));
            (block.count, block.first) = (block.count + 1, block.first.min(pos));
        }
        found.into_values().collect()
    }

    /// Simulates some blocks as others. They are still saved as what they were.
    pub fn assume(&mut self, assumption: &Assumption) -> Result<(), FormatError> {
        let known = Block::from_name(&assumption.name);
        let has_name =
            |&(_, cell): &(_, Cell)| match self.carried.foreign_for(cell.state, cell.label) {
                Some(foreign) => foreign.original.name == assumption.name,
                None => known == Some(cell.state.block()),
            };
        let mut export = Export::new(self, self.format().unwrap_or(Format::Sponge));
        let mut changes = Vec::new();
        for (pos, cell) in cells(&self.world).filter(has_name) {
            let original = export.named(cell);
            let numeric = self.carried.foreign_for(cell.state, cell.label).and_then(|f| f.numeric);
            let stand_in = assumption.stand_in(&original);
            let entity = self.world.block_entity(pos).filter(|entity| entity.moving.is_none());
            let tags = entity.map(|entity| export.block_entity(pos, entity)).transpose()?;
            changes.push((
                pos,
                Foreign { original, stand_in, standing: Standing::Assumed, numeric },
                tags,
            ));
        }
        self.edit(|loader| {
            if changes.is_empty() {
                loader.warn(format!("there is no {} to assume anything about", assumption.name));
            }
            for (pos, foreign, tags) in changes {
                loader.relabel(pos, foreign)?;
                tags.map_or(Ok(()), |tags| loader.block_entity(pos, tags))?;
            }
            let origin = loader.build.origin;
            for mut tick in std::mem::take(&mut loader.build.carried.foreign_ticks) {
                tick.pos = origin + tick.pos;
                loader.block_tick(tick)?;
            }
            Ok(())
        })
    }

    /// Changes the build as a reader would.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Loader) -> Result<()>) -> Result<()> {
        let mut loader = Loader::resume(std::mem::take(self));
        let outcome = change(&mut loader);
        *self = loader.build;
        outcome
    }

    pub(crate) fn with_standing(
        &self,
        standing: Standing,
    ) -> impl Iterator<Item = (BlockPos, &Foreign)> {
        let any = self.carried.foreign.iter().any(|foreign| foreign.standing == standing);
        let cells = any.then(|| cells(&self.world)).into_iter().flatten();
        cells
            .filter_map(|(pos, cell)| {
                Some((pos, self.carried.foreign_for(cell.state, cell.label)?))
            })
            .filter(move |(_, foreign)| foreign.standing == standing)
    }
}

/// Every block, with the one that a piston moves in place of the `moving_piston`.
pub(crate) fn cells(world: &World) -> impl Iterator<Item = (BlockPos, Cell)> {
    world.blocks().map(|(pos, state)| {
        let entity =
            (state.kind() == Kind::MovingPiston).then(|| world.block_entity(pos)).flatten();
        match entity.and_then(|entity| entity.moving) {
            Some(moving) => (pos, Cell { state: moving.state, label: moving.label }),
            None => (pos, Cell { state, label: world.label(pos) }),
        }
    })
}

impl Loader {
    /// Gives a block another stand-in, and keeps its block entity and its pending ticks.
    fn relabel(&mut self, pos: BlockPos, foreign: Foreign) -> Result<()> {
        let cell = self.label(foreign)?;
        let world = &mut self.build.world;
        let (old, entity) = (world.get(pos).block(), world.block_entity(pos).cloned());
        if entity.as_ref().is_some_and(|entity| entity.moving.is_some()) {
            if let Some(moving) = &mut world.block_entity_or_new(pos).moving {
                (moving.state, moving.label) = (cell.state, cell.label);
            }
            return Ok(());
        }
        self.place(pos, cell)?;
        if let Some(entity) = entity {
            *self.build.world.block_entity_or_new(pos) = entity;
        }
        for tick in self.build.pending.iter_mut().filter(|t| (t.pos, t.target) == (pos, old)) {
            tick.target = cell.state.block();
        }
        Ok(())
    }
}
