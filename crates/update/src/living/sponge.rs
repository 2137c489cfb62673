//! The dry sponge.

use std::collections::VecDeque;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Rule};

use super::liquid::scoop;
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

/// How many steps through water it reaches in 1.18.2.
const REACH: u8 = 7;
/// How many blocks fill it. In 1.18.2 it stops only when it has taken more.
const CAPACITY: u32 = 64;

pub(crate) struct Sponge;

impl Behaviour for Sponge {
    fn on_added(&self, level: &mut Level, pos: BlockPos, _: BlockState, _: BlockState, _: bool) {
        soak(level, pos);
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, _: BlockState, _: Block) {
        soak(level, pos);
    }
}

fn soak(level: &mut Level, sponge: BlockPos) {
    let search =
        if level.has(Rule::SpongeReachesSix) { take_one_by_one } else { take_side_by_side };
    if search(level, sponge) > 0 {
        level.set_block(sponge, Block::WET_SPONGE.into(), UpdateFlags::NOTIFY_LISTENERS);
    }
}

/// From 1.20 it reaches a step less far, and stops exactly when it is full.
fn take_one_by_one(level: &mut Level, sponge: BlockPos) -> u32 {
    let around =
        |pos: BlockPos, steps| Direction::QUERY_ORDER.map(|side| (pos.offset(side), steps));
    let (mut open, mut seen, mut taken) = (VecDeque::from(around(sponge, 1)), vec![sponge], 0);
    while taken < CAPACITY
        && let Some((pos, steps)) = open.pop_front()
    {
        if !seen.contains(&pos) && level.block(pos).has_water() {
            drain(level, pos);
            taken += 1;
            open.extend((steps + 1 < REACH).then(|| around(pos, steps + 1)).into_iter().flatten());
        }
        seen.push(pos);
    }
    taken
}

fn take_side_by_side(level: &mut Level, sponge: BlockPos) -> u32 {
    let (mut open, mut taken) = (VecDeque::from([(sponge, 0)]), 0);
    while taken <= CAPACITY
        && let Some((from, steps)) = open.pop_front()
    {
        for pos in Direction::QUERY_ORDER.map(|side| from.offset(side)) {
            if level.block(pos).has_water() {
                drain(level, pos);
                taken += 1;
                open.extend((steps + 1 < REACH).then_some((pos, steps + 1)));
            }
        }
    }
    taken
}

fn drain(level: &mut Level, pos: BlockPos) {
    let state = level.block(pos);
    if scoop(level, pos).is_none() {
        if state.kind() != Kind::Liquid {
            level.drop_block(pos, state);
        }
        level.set_block(pos, BlockState::AIR, UpdateFlags::NOTIFY_ALL);
    }
}
