//! The patterns in which blocks send neighbour and comparator updates.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind};

use crate::dispatch::{Sides, Update};
use crate::level::Level;
use crate::sequence::{Audience, Notice};

impl Level<'_> {
    /// Tells the block at `pos` that a `source` block has changed nearby.
    #[inline]
    pub fn notify(&mut self, pos: BlockPos, source: Block) {
        self.dispatch(Update::Single { pos, source });
    }

    #[inline]
    pub fn notify_neighbors(&mut self, pos: BlockPos, source: Block) {
        self.notify_neighbors_except(pos, source, None);
    }

    #[inline]
    pub fn notify_neighbors_except(
        &mut self,
        center: BlockPos,
        source: Block,
        except: Option<Direction>,
    ) {
        self.dispatch(Update::Around { center, source, sides: Sides::except(except) });
    }

    /// Sends the neighbour updates of the block `state` at `pos` to that audience.
    #[inline]
    pub fn tell(&mut self, audience: Audience, pos: BlockPos, state: BlockState) {
        audience.for_each(pos, state, |notice| match notice {
            Notice::Block(pos) => self.notify(pos, state.block()),
            Notice::Around(pos, except) => self.notify_neighbors_except(pos, state.block(), except),
        });
    }

    /// Notifies the comparators that could read `pos`, directly or through a conducting block.
    pub fn notify_comparators(&mut self, pos: BlockPos, source: Block) {
        for direction in Direction::HORIZONTAL_ORDER {
            if let Some(pos) = self.comparator_towards(pos, direction) {
                self.dispatch(Update::Comparator { pos, source });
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
