//! Which blocks a piston moves and breaks, and in what order.
//!
//! The load is gathered line by line along the way of travel. Slime and honey add the blocks behind
//! them to their line, and start new lines at their sides. The order of the list decides the order
//! of every update and landing that follows, so it is kept exactly as the game builds it.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, PushReaction};

use crate::level::Level;

/// The most blocks that one piston moves.
const LIMIT: usize = 12;

/// One movement of a piston.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub piston: BlockPos,
    pub facing: Direction,
    pub extending: bool,
}

impl Stroke {
    pub fn push(piston: BlockPos, facing: Direction) -> Self {
        Self { piston, facing, extending: true }
    }

    pub fn pull(piston: BlockPos, facing: Direction) -> Self {
        Self { piston, facing, extending: false }
    }

    /// The way that the blocks go.
    pub fn travel(self) -> Direction {
        if self.extending { self.facing } else { self.facing.opposite() }
    }
}

pub(super) struct Load {
    pub moved: Vec<BlockPos>,
    pub broken: Vec<BlockPos>,
}

impl Load {
    /// The load of a stroke, unless something stops it.
    pub fn of(level: &Level, stroke: Stroke) -> Option<Self> {
        let first = stroke.piston.offset_by(stroke.facing, if stroke.extending { 1 } else { 2 });
        let load = Self { moved: Vec::with_capacity(LIMIT), broken: Vec::new() };
        let mut search = Search { level, piston: stroke.piston, travel: stroke.travel(), load };
        let state = level.block(first);
        if !search.can_move(first, state, stroke.facing) {
            let breaks = stroke.extending && state.push_reaction() == PushReaction::Destroy;
            return breaks.then(|| Self { moved: Vec::new(), broken: vec![first] });
        }
        search.add_line(first, stroke.travel())?;
        let mut index = 0;
        while index < search.load.moved.len() {
            search.add_branches(index)?;
            index += 1;
        }
        Some(search.load)
    }
}

/// Whether a sticky piston takes hold of this block.
pub(super) fn can_pull(state: BlockState) -> bool {
    !state.is_air() && state.push_reaction() == PushReaction::Normal
}

fn is_sticky(state: BlockState) -> bool {
    matches!(state.block(), Block::SLIME_BLOCK | Block::HONEY_BLOCK)
}

/// Slime and honey hold everything but each other.
fn holds(sticky: BlockState, other: BlockState) -> bool {
    is_sticky(sticky) && (!is_sticky(other) || other == sticky)
}

/// Its methods answer `None` when the piston is stopped.
struct Search<'a, 'b> {
    level: &'a Level<'b>,
    piston: BlockPos,
    travel: Direction,
    load: Load,
}

impl Search<'_, '_> {
    fn has_room_to_move(&self, pos: BlockPos) -> bool {
        pos.is_in_world() && BlockPos::HEIGHTS.contains(&pos.offset(self.travel).y)
    }

    /// `reached` is the way that leads to the block from the one that would move it.
    fn can_move(&self, pos: BlockPos, state: BlockState, reached: Direction) -> bool {
        if state.is_air() {
            return pos.is_in_world();
        }
        self.has_room_to_move(pos)
            && match state.push_reaction() {
                PushReaction::Normal => true,
                PushReaction::PushOnly => reached == self.travel,
                PushReaction::Block | PushReaction::Destroy => false,
            }
    }

    /// Whether a block goes along when it is only held, not pushed. If not it just stays.
    fn comes_along(&self, pos: BlockPos, state: BlockState, reached: Direction) -> bool {
        !state.is_air() && pos != self.piston && self.can_move(pos, state, reached)
    }

    fn add_line(&mut self, start: BlockPos, reached: Direction) -> Option<()> {
        let state = self.level.block(start);
        if state.is_air()
            || self.load.moved.contains(&start)
            || !self.comes_along(start, state, reached)
        {
            return Some(());
        }
        let line_begins = self.load.moved.len();
        let length = self.count_trailing(start, state)?;
        let back = self.travel.opposite();
        self.load.moved.extend((0..length).rev().map(|steps| start.offset_by(back, steps)));

        let mut pos = start;
        loop {
            pos = pos.offset(self.travel);
            if let Some(met) = self.load.moved.iter().position(|&listed| listed == pos) {
                return self.put_line_before(line_begins, met);
            }
            let state = self.level.block(pos);
            if state.is_air() {
                return Some(());
            }
            if state.push_reaction() == PushReaction::Destroy && self.has_room_to_move(pos) {
                self.load.broken.push(pos);
                return Some(());
            }
            if !self.comes_along(pos, state, self.travel) || self.load.moved.len() >= LIMIT {
                return None;
            }
            self.load.moved.push(pos);
        }
    }

    /// Counts `start` and the blocks that stick behind it.
    fn count_trailing(&self, start: BlockPos, mut last: BlockState) -> Option<i32> {
        let back = self.travel.opposite();
        let mut length = 1;
        while self.load.moved.len() + length as usize <= LIMIT {
            let pos = start.offset_by(back, length);
            let state = self.level.block(pos);
            if !holds(last, state) || !self.comes_along(pos, state, back) {
                return Some(length);
            }
            (last, length) = (state, length + 1);
        }
        None
    }

    /// The newest line has run into a listed block, so it must come before that one.
    fn put_line_before(&mut self, line_begins: usize, met: usize) -> Option<()> {
        let length = self.load.moved.len() - line_begins;
        self.load.moved[met..].rotate_right(length);
        (0..=met + length).try_for_each(|index| self.add_branches(index))
    }

    fn add_branches(&mut self, index: usize) -> Option<()> {
        let pos = self.load.moved[index];
        let state = self.level.block(pos);
        if !is_sticky(state) {
            return Some(());
        }
        let neighbors = self.level.neighbor_types(pos);
        for &side in &Direction::QUERY_ORDER {
            let beside = neighbors[side as usize];
            if side.axis() != self.travel.axis() && !beside.is_air() && holds(state, beside) {
                self.add_line(pos.offset(side), side)?;
            }
        }
        Some(())
    }
}
