//! Which container is at a place: its block, or else one of the minecarts there, at random.

use redwire_blocks::{BlockPos, Cuboid};

use super::Inventory;
use crate::entities::cart::cargo;
use crate::level::Level;

/// The containers that a hopper, dropper or crafter could find at one place.
pub(crate) enum Containers {
    Block(Inventory),
    Entities(Vec<Inventory>),
}

impl Containers {
    #[inline]
    pub fn at(level: &Level, pos: BlockPos) -> Self {
        match Inventory::at(level, pos) {
            Some(block) => Self::Block(block),
            None if !level.may_have_entities_near(pos) => Self::Entities(Vec::new()),
            None => Self::entities_in(level, Cuboid::BLOCK.at(pos)),
        }
    }

    /// The block at `pos`, or else the entities in an area.
    #[inline]
    pub fn within(level: &Level, pos: BlockPos, area: Cuboid) -> Self {
        Inventory::at(level, pos).map_or_else(|| Self::entities_in(level, area), Self::Block)
    }

    fn entities_in(level: &Level, area: Cuboid) -> Self {
        let found = level.run.entities.others_in(area, |it| cargo::slots(it).is_some());
        Self::Entities(found.into_iter().map(|it| Inventory::of(level, it)).collect())
    }

    #[inline]
    pub fn all(&self) -> &[Inventory] {
        match self {
            Self::Block(block) => std::slice::from_ref(block),
            Self::Entities(entities) => entities,
        }
    }

    /// Draws only if the choice `matters` for any of them. So a hopper that sleeps through its idle
    /// turns uses the same random numbers as one that does not.
    #[inline]
    pub fn pick(
        &self,
        level: &mut Level,
        matters: impl Fn(&Level, Inventory) -> bool,
    ) -> Option<Inventory> {
        let all = self.all();
        if all.len() > 1 && all.iter().any(|&one| matters(level, one)) {
            return Some(all[(level.entity_random() * all.len() as f64) as usize]);
        }
        all.first().copied()
    }
}

impl Inventory {
    /// The container that a dropper or crafter puts into.
    pub fn one_at(level: &mut Level, pos: BlockPos) -> Option<Self> {
        Containers::at(level, pos).pick(level, |_, _| true)
    }
}
