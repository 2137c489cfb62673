//! Neighbour and comparator updates.
//!
//! Each is a plain nested call that finishes, with all that it causes, before the next begins.
//! Nothing merges repeated updates, and every handler reads the world as it is at that moment.

use redwire_blocks::{Block, BlockPos, BlockView, Direction, Kind};

use crate::behaviour;
use crate::level::Level;

impl Level<'_> {
    /// Goes through the sides of `pos` in this order, but for those where nothing could respond.
    ///
    /// Most neighbours are air or stone. One look at all six finds those, and it holds until a
    /// handler replaces a block. Until then `visit` is also told the kind of block.
    #[inline(always)]
    pub fn for_each_side(
        &mut self,
        pos: BlockPos,
        order: &[Direction; 6],
        mut visit: impl FnMut(&mut Self, Direction, Option<Kind>),
    ) {
        let (types, seen_at) = (self.neighbor_types(pos), self.replacements);
        let responds = |index: usize| behaviour::of(types[order[index] as usize]).is_some();
        let mut to_visit: u32 = (0..6).map(|index| u32::from(responds(index)) << index).sum();
        while to_visit != 0 {
            let index = to_visit.trailing_zeros();
            let side = order[index as usize];
            visit(self, side, (self.replacements == seen_at).then(|| types[side as usize].kind()));
            if self.replacements != seen_at {
                to_visit = 0b11_1111;
            }
            to_visit &= u32::MAX << (index + 1);
        }
    }

    /// Tells the block at `pos` that a `source` block has changed nearby.
    #[inline(always)]
    pub fn notify(&mut self, pos: BlockPos, source: Block) {
        let state = self.block(pos);
        if let Some(behaviour) = behaviour::of(state) {
            self.nested(pos, |level| behaviour.neighbor_update(level, pos, state, source));
        }
    }

    pub fn notify_neighbors(&mut self, pos: BlockPos, source: Block) {
        self.notify_neighbors_except(pos, source, None);
    }

    pub fn notify_neighbors_except(
        &mut self,
        pos: BlockPos,
        source: Block,
        except: Option<Direction>,
    ) {
        self.for_each_side(pos, &Direction::NOTIFY_ORDER, |level, direction, kind| {
            let neighbor = pos.offset(direction);
            let is_settled = kind == Some(Kind::Wire) && level.run.memo.wire_is_right(neighbor);
            if Some(direction) != except && !is_settled {
                level.notify(neighbor, source);
            }
        });
    }

    /// Notifies the neighbours of each of the six positions around `pos`.
    pub fn notify_two_steps_out(&mut self, pos: BlockPos, source: Block) {
        for direction in Direction::QUERY_ORDER {
            self.notify_neighbors(pos.offset(direction), source);
        }
    }

    /// Notifies the block that a gate or observer with this `facing` powers, then that block's
    /// other neighbours.
    pub fn notify_output(&mut self, pos: BlockPos, facing: Direction, source: Block) {
        let output = pos.offset(facing.opposite());
        self.notify(output, source);
        self.notify_neighbors_except(output, source, Some(facing));
    }

    /// Notifies the comparators that could read `pos`, directly or through a conducting block.
    pub fn notify_comparators(&mut self, pos: BlockPos, source: Block) {
        for direction in Direction::HORIZONTAL_ORDER {
            if let Some(reader) = self.comparator_towards(pos, direction) {
                self.notify(reader, source);
            }
        }
    }

    /// The comparator that lies that way from `pos`, next to it or behind a conducting block.
    pub fn comparator_towards(&self, pos: BlockPos, direction: Direction) -> Option<BlockPos> {
        let distance = if self.block(pos.offset(direction)).conducts() { 2 } else { 1 };
        let reader = pos.offset_by(direction, distance);
        (self.block(reader).kind() == Kind::Comparator).then_some(reader)
    }
}
