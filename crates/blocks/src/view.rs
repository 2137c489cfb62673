//! The read-only window on a world that every query looks through.

use crate::support::Surface;
use crate::{BlockPos, BlockState, Direction, Game, Power};

/// A world that can be read. Only [`block`](Self::block) is required; without the others, the
/// rules are 1.18.2's, comparators give nothing, containers are empty and there are no entities.
pub trait BlockView {
    /// The state at a position: air wherever there is nothing.
    fn block(&self, pos: BlockPos) -> BlockState;

    /// The version whose rules apply.
    #[inline]
    fn game(&self) -> Game {
        Game::default()
    }

    /// The six adjacent states, in [`Direction::QUERY_ORDER`]. Storage that keeps them together
    /// can answer faster than six calls would.
    #[inline]
    fn neighbors(&self, pos: BlockPos) -> [BlockState; 6] {
        Direction::QUERY_ORDER.map(|direction| self.block(pos.offset(direction)))
    }

    /// The signal that the block entity at a position holds: the output of a comparator or a
    /// trapped chest, or what comparators read from a jukebox, lectern, command block, crafter,
    /// chiseled bookshelf or shelf.
    fn comparator_output(&self, _pos: BlockPos) -> Power {
        Power::OFF
    }

    /// Whether the jukebox at a position is playing.
    fn is_playing(&self, _pos: BlockPos) -> bool {
        false
    }

    /// How full the container at a position is: the sum of count × 64 / stack size over its own
    /// slots, so 64 for each full one.
    fn container_fill(&self, _pos: BlockPos) -> u32 {
        0
    }

    /// Adds count / stack size to `sum` for each of the container's slots in turn, with the game's
    /// rounding. Only storage with stack sizes that do not divide 64 needs its own.
    fn add_fullness(&self, pos: BlockPos, sum: f32) -> f32 {
        sum + self.container_fill(pos) as f32 / 64.0
    }

    /// The signal of the item frame at a position that faces this way, if there is exactly one.
    fn item_frame_signal(&self, _pos: BlockPos, _facing: Direction) -> Option<Power> {
        None
    }

    /// What a comparator reads from the minecarts on the detector rail at a position.
    fn cart_signal(&self, _pos: BlockPos) -> Power {
        Power::OFF
    }

    /// The surface of what the `moving_piston` at a position carries.
    fn moving_surface(&self, _pos: BlockPos) -> Surface {
        Surface::default()
    }
}
