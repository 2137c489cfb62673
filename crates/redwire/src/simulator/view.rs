//! A simulator as the queries of `redwire-blocks` read it.

use redwire_blocks::support::Surface;
use redwire_blocks::{BlockPos, BlockState, BlockView, Direction, Game, Power};

use super::{Core, Simulator};

impl BlockView for Simulator {
    #[inline]
    fn game(&self) -> Game {
        Simulator::game(self)
    }

    fn block(&self, pos: BlockPos) -> BlockState {
        Simulator::block(self, pos)
    }

    fn comparator_output(&self, pos: BlockPos) -> Power {
        view!(self, view => view.comparator_output(pos))
    }

    fn moving_surface(&self, pos: BlockPos) -> Surface {
        view!(self, view => view.moving_surface(pos))
    }

    fn is_playing(&self, pos: BlockPos) -> bool {
        view!(self, view => view.is_playing(pos))
    }

    fn container_fill(&self, pos: BlockPos) -> u32 {
        view!(self, view => view.container_fill(pos))
    }

    fn add_fullness(&self, pos: BlockPos, sum: f32) -> f32 {
        view!(self, view => view.add_fullness(pos, sum))
    }

    fn item_frame_signal(&self, pos: BlockPos, facing: Direction) -> Option<Power> {
        view!(self, view => view.item_frame_signal(pos, facing))
    }

    fn cart_signal(&self, pos: BlockPos) -> Power {
        either!(&self.core, engine => engine.cart_signal(pos))
    }
}
