//! Takes from a failing case whatever the failure does not need.

use std::ops::Range;

use redwire::blocks::support;
use redwire::formats::Case;
use redwire::{Block, BlockPos, BlockState, BlockView, World};

/// Makes a copy of a case without some entries of one of its lists.
type Cut = (fn(&Case) -> usize, fn(&mut Case, Range<usize>));

const CUTS: &[Cut] = &[
    (|case| case.actions.len(), |case, range| drop(case.actions.drain(range))),
    (|case| case.chunks.len(), |case, range| drop(case.chunks.drain(range))),
    (|case| case.build.pending.len(), |case, range| drop(case.build.pending.drain(range))),
    (
        |case| case.build.run.torch_toggles.len(),
        |case, range| drop(case.build.run.torch_toggles.drain(range)),
    ),
    (
        |case| case.build.run.entities.len(),
        |case, range| drop(case.build.run.entities.drain(range)),
    ),
    (|case| case.build.world.item_frames().count(), remove_item_frames),
    (|case| positions(case).len(), remove_blocks),
    (|case| positions(case).len(), turn_to_stone),
];

pub fn shrink(mut case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    loop {
        let before = weight(&case);
        let mut attempt = |case: &mut Case, change: &dyn Fn(&mut Case)| {
            let mut smaller = case.clone();
            change(&mut smaller);
            let keep = weight(&smaller) < weight(case) && fails(&smaller);
            if keep {
                *case = smaller;
            }
            keep
        };
        shorten(&mut case, &mut attempt);
        for &(length, cut) in CUTS {
            for size in [64, 16, 4, 1] {
                // From the back, so that a cut does not move the entries still to be tried.
                for start in (0..length(&case)).step_by(size).rev() {
                    let end = (start + size).min(length(&case));
                    attempt(&mut case, &|case| cut(case, start.min(end)..end));
                }
            }
        }
        if weight(&case) == before {
            return case;
        }
    }
}

fn shorten(case: &mut Case, attempt: &mut impl FnMut(&mut Case, &dyn Fn(&mut Case)) -> bool) {
    for step in [1024, 128, 16, 4, 1] {
        let end_earlier = |case: &mut Case| {
            let ticks = case.ticks.saturating_sub(step);
            case.ticks = ticks;
            case.actions.retain(|action| action.tick <= ticks);
            case.chunks.retain(|change| change.tick <= ticks);
        };
        while attempt(case, &end_earlier) {}
    }
}

/// Falls with every change that is kept, so shrinking ends.
fn weight(case: &Case) -> u64 {
    let plain =
        case.build.world.blocks().filter(|(_, state)| state.block() == Block::STONE).count();
    case.ticks + (CUTS.iter().map(|(length, _)| length(case)).sum::<usize>() - plain) as u64
}

fn positions(case: &Case) -> Vec<BlockPos> {
    case.build.world.blocks().map(|(pos, _)| pos).collect()
}

/// What a removed block held goes with it, or else the failure would turn into one of support.
fn remove_blocks(case: &mut Case, range: Range<usize>) {
    let all = positions(case);
    let (removed, world) = (&all[range], &mut case.build.world);
    for &pos in &all {
        let holder = support::direction(world.get(pos)).map(|side| pos.offset(side));
        if removed.contains(&pos) || holder.is_some_and(|holder| removed.contains(&holder)) {
            world.set(pos, BlockState::AIR);
        }
    }
}

fn turn_to_stone(case: &mut Case, range: Range<usize>) {
    for &pos in &positions(case)[range] {
        if case.build.world.get(pos).is_full_cube() {
            case.build.world.set(pos, Block::STONE.into());
        }
    }
}

fn remove_item_frames(case: &mut Case, range: Range<usize>) {
    let old = std::mem::replace(&mut case.build.world, World::new());
    let world = &mut case.build.world;
    world.set_game(old.game());
    for (pos, state) in old.blocks() {
        world.set(pos, state);
    }
    for (pos, entity) in old.block_entities() {
        *world.block_entity_or_new(pos) = entity.clone();
    }
    let kept = old.item_frames().enumerate().filter(|(index, _)| !range.contains(index));
    kept.for_each(|(_, frame)| world.add_item_frame(frame));
}
