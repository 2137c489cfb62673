//! Finds how far one build must be moved to lie on another.
//!
//! A block added at an edge moves a build's corner, and a copy from the world has any corner at
//! all. So blocks of rare kinds vote for the moves that would pair them, and the best moves are
//! tried on every block.

use std::cmp::Reverse;

use ahash::AHashMap;
use redwire::{BlockPos, BlockState, Build};

use super::blocks::Designs;

/// How many blocks of one kind vote, how many votes there are in all, and how many moves are tried.
const VOTERS: usize = 8;
const VOTES: usize = 500_000;
const FINALISTS: usize = 8;

/// What to add to an absolute position in `old` for the same place in `new`.
pub(super) fn best_shift(old: &Build, new: &Build, designs: &Designs) -> BlockPos {
    let by_corner = new.origin - old.origin;
    let far_corner = |build: &Build| build.origin + BlockPos::from(build.size.map(|n| n as i32));
    let mut shifts = vec![by_corner, BlockPos::default(), far_corner(new) - far_corner(old)];
    shifts.extend(elected(old, new, designs));

    let blocks: Vec<_> = old.world.blocks().filter(|(_, state)| !state.is_air()).collect();
    let mut best = (0, by_corner);
    for shift in shifts {
        let is_there = |&&(pos, state): &&(BlockPos, BlockState)| {
            designs.of(new.world.get(pos + shift)) == designs.of(state)
        };
        let matches = blocks.iter().filter(is_there).count();
        if matches > best.0 {
            best = (matches, shift);
        }
        if matches == blocks.len() {
            break;
        }
    }
    best.1
}

fn elected(old: &Build, new: &Build, designs: &Designs) -> impl Iterator<Item = BlockPos> {
    let mut places: AHashMap<BlockState, [Vec<BlockPos>; 2]> = AHashMap::new();
    for (side, build) in [old, new].into_iter().enumerate() {
        for (pos, state) in build.world.blocks().filter(|(_, state)| !state.is_air()) {
            places.entry(designs.of(state)).or_default()[side].push(pos);
        }
    }
    let mut rarest_first: Vec<_> = places.into_iter().collect();
    rarest_first.sort_unstable_by_key(|(state, [_, after])| (after.len(), state.id()));

    let pairs = rarest_first.iter().flat_map(|(_, [before, after])| {
        let voters = before.iter().step_by(before.len().div_ceil(VOTERS).max(1));
        voters.flat_map(move |&from| after.iter().map(move |&to| to - from))
    });
    let mut votes: AHashMap<BlockPos, usize> = AHashMap::new();
    pairs.take(VOTES).for_each(|shift| *votes.entry(shift).or_default() += 1);
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_unstable_by_key(|&(shift, votes)| (Reverse(votes), shift));
    ranked.into_iter().take(FINALISTS).map(|(shift, _)| shift)
}
