//! The patterns in which blocks send neighbour and comparator updates.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind};

use crate::dispatch::{Sides, Update};
use crate::level::Level;
use crate::sequence::{Audience, Notice};

impl Level<'_> {
    /// Tells the block at `pos` that a `source` block has changed nearby.
    #[inline]
    pub fn notify(&mut self, pos: BlockPos, source: Block) {
        self.count_updates(1);
        self.dispatch(Update::Single { pos, source });
    }

    #[inline]
    pub fn notify_neighbors(&mut self, pos: BlockPos, source: Block) {
        self.notify_neighbors_except(pos, source, None);
    }

    #[inline(always)]
    pub fn notify_neighbors_except(
        &mut self,
        center: BlockPos,
        source: Block,
        except: Option<Direction>,
    ) {
        self.count_updates(6 - u32::from(except.is_some()));
        self.dispatch(Update::Around { center, source, sides: Sides::except(except) });
    }

    /// Sends the neighbour updates of the block `state` at `pos` to that audience.
    #[inline]
    pub fn tell(&mut self, audience: Audience, pos: BlockPos, state: BlockState) {
        let source = state.block();
        audience.for_each(
            pos,
            state,
            #[inline(always)]
            |notice| match notice {
                Notice::Block(pos) => self.notify(pos, source),
                Notice::Around(pos, except) => self.notify_neighbors_except(pos, source, except),
            },
        );
    }

    /// Notifies the comparators that could read `pos`, directly or through a conducting block.
    pub fn notify_comparators(&mut self, pos: BlockPos, source: Block) {
        if !self.has_comparators(pos) {
            return;
        }
        for direction in Direction::HORIZONTAL_ORDER {
            if let Some(pos) = self.comparator_towards(pos, direction) {
                self.count_updates(1);
                self.dispatch(Update::Comparator { pos, source });
            }
        }
    }

    /// Whether a comparator is next to `pos` or behind a conducting block. Most containers have none.
    pub fn has_comparators(&self, pos: BlockPos) -> bool {
        let neighbors = self.neighbor_types(pos);
        Direction::HORIZONTAL_ORDER.iter().any(|&side| {
            let next = neighbors[side as usize];
            let reader =
                if next.conducts() { self.block_body(pos.offset_by(side, 2)) } else { next };
            reader.kind() == Kind::Comparator
        })
    }

    /// The comparator that lies that way from `pos`, next to it or behind a conducting block.
    pub fn comparator_towards(&self, pos: BlockPos, direction: Direction) -> Option<BlockPos> {
        let (beside, behind) = (pos.offset(direction), pos.offset_by(direction, 2));
        let next = self.block_body(beside);
        let (pos, reader) =
            if next.conducts() { (behind, self.block_body(behind)) } else { (beside, next) };
        (reader.kind() == Kind::Comparator).then_some(pos)
    }
}
