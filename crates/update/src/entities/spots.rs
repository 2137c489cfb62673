//! What each block that entities pass through means to them, worked out once.
//!
//! Entities follow one another down the same streams and rails, and a turn asks about the same
//! block several times. The answer depends only on the 27 blocks around it, so it is kept until one
//! of those changes.

use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, Kind};

use super::cart::rails::Track;
use super::contact::acts_on_entities;
use super::currents::Stream;
use super::vector::Y;
use crate::level::Level;

const KEPT: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pos: BlockPos,
    /// Nothing solid is in it or may move into it, and neither it nor the block below
    /// [acts on entities](acts_on_entities).
    pub is_open: bool,
    /// The friction of the block below, if that is a full cube.
    pub floor: Option<f32>,
    pub stream: Option<Stream>,
    /// The rail that carries a cart whose feet are here.
    pub track: Option<Track>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Spots {
    /// By a hash of the position. A run with no entities never allocates it.
    kept: Vec<Spot>,
    /// By the same. Every write clears 27 of these, so they lie apart from the spots, in few cache lines.
    is_known: Vec<bool>,
    changes: u64,
}

/// Blocks that are near one another get different places.
#[inline(always)]
fn place_of(BlockPos { x, y, z }: BlockPos) -> usize {
    x.wrapping_add(y.wrapping_mul(1187)).wrapping_add(z.wrapping_mul(67)) as usize % KEPT
}

fn around(pos: BlockPos) -> impl Iterator<Item = BlockPos> {
    BlockBox { min: pos - BlockPos::new(1, 1, 1), max: pos + BlockPos::new(1, 1, 1) }.positions()
}

/// The next block of a box, by x, then y, then z. For the one or two blocks that an entity is
/// mostly in, one loop over these costs far less than three.
#[inline(always)]
pub(super) fn after(BlockPos { x, y, z }: BlockPos, cells: BlockBox) -> Option<BlockPos> {
    let BlockBox { min, max } = cells;
    if z < max.z {
        Some(BlockPos::new(x, y, z + 1))
    } else if y < max.y {
        Some(BlockPos::new(x, y + 1, min.z))
    } else {
        (x < max.x).then(|| BlockPos::new(x + 1, min.y, min.z))
    }
}

impl Spots {
    #[inline]
    pub fn forget_around(&mut self, changed: BlockPos) {
        self.changes += 1;
        let Some(is_known) = self.is_known.first_chunk_mut::<KEPT>() else { return };
        let centre = place_of(changed);
        // Loops of a fixed length are unrolled, which makes them five times as fast as `around`.
        for y in -1..2 {
            for z in -1..2 {
                for x in -1..2 {
                    is_known[(centre + place_of(BlockPos::new(x, y, z))) % KEPT] = false;
                }
            }
        }
    }

    /// It is never 0, and changes with each write that an entity could feel.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.changes + 1
    }
}

impl Level<'_> {
    #[inline(always)]
    pub(super) fn spot(&mut self, pos: BlockPos) -> &Spot {
        let place = place_of(pos);
        let Spots { kept, is_known, .. } = &self.run.spots;
        if is_known.get(place) != Some(&true) || kept[place].pos != pos {
            self.work_out_spot(pos, place);
        }
        &self.run.spots.kept[place]
    }

    #[cold]
    #[inline(never)]
    fn work_out_spot(&mut self, pos: BlockPos, place: usize) {
        let (own, below) = (self.block_body(pos), self.block_body(pos.down()));
        let is_moving = |pos| self.block_body(pos).kind() == Kind::MovingPiston;
        let spot = Spot {
            pos,
            is_open: is_passive(own)
                && is_passive(below)
                && own.collision_boxes().is_empty()
                && below.collision_boxes().iter().all(|part| part.max[Y] <= 1.0)
                && !(self.run.tickers.has_moving_blocks() && around(pos).any(is_moving)),
            floor: below.is_full_cube().then(|| below.block().friction()),
            stream: Stream::at(self, pos, own),
            track: Track::of(pos.down(), below).or_else(|| Track::of(pos, own)),
        };
        let Spots { kept, is_known, .. } = &mut self.run.spots;
        kept.resize(KEPT, spot);
        is_known.resize(KEPT, false);
        (kept[place], is_known[place]) = (spot, true);
    }
}

/// Whether its collision boxes are all that an entity can feel of it.
fn is_passive(state: BlockState) -> bool {
    !acts_on_entities(state.block())
        && state.kind() != Kind::MovingPiston
        && state.block() != Block::SCAFFOLDING
}
