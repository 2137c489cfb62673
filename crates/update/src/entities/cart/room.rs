//! A cart looks for other entities in its step and again after it. Mostly none is anywhere near,
//! and one wider search at the start of its turn answers for both.

use redwire_blocks::Cuboid;

use super::pushing::REACH;
use crate::entities::Handle;
use crate::entities::vector::contains;
use crate::level::Level;

/// A little more than a step on a rail.
const MARGIN: [f64; 3] = [0.5, 0.125, 0.5];

/// A space in which a cart can be neither stopped nor pushed by another entity.
#[derive(Clone, Copy)]
pub(in crate::entities) struct Room {
    space: Option<Cuboid>,
    /// While no block changes, nothing but the cart moves or appears in its turn.
    stamp: u64,
}

impl Room {
    #[inline(always)]
    pub(super) fn around(level: &Level, handle: Handle) -> Self {
        let space = level.entity(handle).hitbox().grown(MARGIN);
        let is_empty = level.run.entities.is_alone_in(space.grown([REACH; 3]), handle);
        Self { space: is_empty.then_some(space), stamp: level.run.spots.stamp() }
    }

    #[inline(always)]
    pub(super) fn holds(&self, level: &Level, area: Cuboid) -> bool {
        self.stamp == level.run.spots.stamp()
            && self.space.is_some_and(|space| contains(space, area.min, area.max))
    }
}
