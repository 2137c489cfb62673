//! The shelf. Powered ones that stand side by side join into chains of up to three.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind};
use redwire_blocks::{Property, Value, power};

use super::{Behaviour, container, facing};
use crate::UpdateFlags;
use crate::level::Level;

const LONGEST_CHAIN: u32 = 3;

pub(super) struct Shelf;

impl Behaviour for Shelf {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        // The writes that make and break chains come here too, and must start no others.
        let is_chained = |state| links(state).is_some_and(|links| links != [false; 2]);
        if !state.is(Property::Powered) {
            release_neighbors(level, pos, facing(state));
        } else if !is_chained(state) && !is_chained(old) {
            join_neighbors(level, pos, facing(state));
        }
    }

    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        container::Plain.on_replaced(level, pos, state, new, moved);
        if new.block() != state.block() {
            release_neighbors(level, pos, facing(state));
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        let powered = power::is_receiving(level, pos);
        if powered != state.is(Property::Powered) {
            let state = if powered { state } else { with_links(state, [false; 2]) };
            level.set_block(pos, state.with(Property::Powered, powered), UpdateFlags::NOTIFY_ALL);
        }
    }
}

/// Whether a shelf is joined on its left and on its right.
type Links = [bool; 2];

/// A shelf's left and right, each with its index in [`Links`].
fn sides(facing: Direction) -> [(usize, Direction); 2] {
    [(0, facing.clockwise()), (1, facing.counter_clockwise())]
}

/// The left end of a chain is joined on its right.
const PARTS: [(Value, Links); 4] = [
    (Value::Unconnected, [false, false]),
    (Value::Left, [false, true]),
    (Value::Center, [true, true]),
    (Value::Right, [true, false]),
];

/// The links of a powered shelf.
fn links(state: BlockState) -> Option<Links> {
    let part = state.get(Property::SideChain).filter(|_| state.is(Property::Powered))?;
    PARTS.into_iter().find_map(|(other, links)| (other == part).then_some(links))
}

fn with_links(shelf: BlockState, links: Links) -> BlockState {
    let part = PARTS.into_iter().find(|&(_, other)| other == links);
    part.map_or(shelf, |(part, _)| shelf.with(Property::SideChain, part))
}

/// The links of the block at `pos`, if a shelf with this facing can join it.
fn links_at(level: &Level, pos: BlockPos, facing: Direction) -> Option<Links> {
    let state = level.block(pos);
    links(state).filter(|_| state.facing() == Some(facing))
}

fn set_links(level: &mut Level, pos: BlockPos, links: Links) {
    let state = level.block(pos);
    if state.kind() == Kind::Shelf {
        level.set_block(pos, with_links(state, links), UpdateFlags::NOTIFY_ALL);
    }
}

/// How many shelves the chain through `pos` has, as its members' links tell.
fn chain_length(level: &Level, pos: BlockPos, facing: Direction) -> u32 {
    let mut length = 1;
    for (side, way) in sides(facing) {
        for distance in 1..LONGEST_CHAIN as i32 {
            let links = links_at(level, pos.offset_by(way, distance), facing).unwrap_or_default();
            length += u32::from(links[1 - side]);
            if links != [true; 2] {
                break;
            }
        }
    }
    length
}

/// Both neighbours are looked at before either is written.
fn join_neighbors(level: &mut Level, pos: BlockPos, facing: Direction) {
    let neighbors = sides(facing).map(|(side, way)| {
        let beside = pos.offset(way);
        Some((side, beside, links_at(level, beside, facing)?, chain_length(level, beside, facing)))
    });
    let (mut own, mut length) = ([false; 2], 1);
    for (side, beside, mut theirs, their_length) in neighbors.into_iter().flatten() {
        if length + their_length <= LONGEST_CHAIN {
            length += their_length;
            (own[side], theirs[1 - side]) = (true, true);
            set_links(level, beside, theirs);
        }
    }
    set_links(level, pos, own);
}

fn release_neighbors(level: &mut Level, pos: BlockPos, facing: Direction) {
    for (side, way) in sides(facing) {
        if let Some(mut theirs) = links_at(level, pos.offset(way), facing) {
            theirs[1 - side] = false;
            set_links(level, pos.offset(way), theirs);
        }
    }
}
