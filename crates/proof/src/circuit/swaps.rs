//! Inputs that are a redstone block for 1 and glass for 0. Wire turns towards only one of the two.

use redwire::blocks::{Kind, wire};
use redwire::{Block, BlockPos, BlockState, BlockView, Direction, Game, World};
use redwire_testbench::claim::Handle;

use super::Circuit;
use crate::{Cause, Doubt};

/// A world with glass in some places.
struct WithGlass<'a>(&'a World, Vec<BlockPos>);

impl BlockView for WithGlass<'_> {
    fn block(&self, pos: BlockPos) -> BlockState {
        if self.1.contains(&pos) { Block::GLASS.into() } else { self.0.get(pos) }
    }

    fn game(&self) -> Game {
        self.0.game()
    }
}

impl Circuit<'_> {
    /// The first block that makes more of such an input than its power.
    pub(super) fn disturbance_by_swaps(&self) -> Option<Doubt> {
        use Kind::*;
        let swaps = self.feeds.iter().filter(|feed| feed.handle == Handle::Swap);
        let swaps: Vec<_> = swaps.map(|feed| feed.pos).collect();
        let beside =
            swaps.iter().flat_map(|pos| Direction::QUERY_ORDER.map(|side| pos.offset(side)));
        beside.into_iter().find_map(|pos| {
            let clause = match self.wiring.world.get(pos).kind() {
                Wire if self.turns(pos, &swaps) => {
                    "turns as an input beside it comes and goes, and so powers other blocks"
                }
                Air | Inert | Wire | Repeater | Comparator | Torch | Lamp | RedstoneBlock
                | Lever | Button | Target | Barrel => return None,
                _ => "touches an input that is replaced to switch it",
            };
            Some(self.doubt(Cause::Input, pos, clause))
        })
    }

    /// Whether the inputs beside a wire decide if it powers something that could tell.
    fn turns(&self, pos: BlockPos, swaps: &[BlockPos]) -> bool {
        let lit = self.wiring.with_inputs_on();
        let around = Direction::HORIZONTAL_ORDER.map(|side| pos.offset(side));
        let inputs: Vec<_> = around.into_iter().filter(|pos| swaps.contains(pos)).collect();
        let could_tell = |side: Direction| {
            let (beside, state) = (pos.offset(side), lit.get(pos.offset(side)));
            let is_output = self.fixture.ports().iter().any(|port| {
                !port.is_input() && port.positions().contains(&(beside - self.origin()))
            });
            let is_passive = matches!(state.kind(), Kind::Air | Kind::Inert) && !state.conducts();
            is_output || !(is_passive || inputs.contains(&beside))
        };
        // A dot that has once been joined comes back as a cross.
        let shapes = [lit.get(pos), wire::shape(lit, pos, lit.get(pos).level(), false)];
        Direction::HORIZONTAL_ORDER.into_iter().filter(|&side| could_tell(side)).any(|side| {
            let traced = wire::powers(lit, pos, shapes[0], side);
            (1..1 << inputs.len()).any(|off: u32| {
                let glass = inputs.iter().enumerate().filter(|(index, _)| off >> index & 1 == 1);
                let view = WithGlass(lit, glass.map(|(_, &pos)| pos).collect());
                shapes.iter().any(|&shape| wire::powers(&view, pos, shape, side) != traced)
            })
        })
    }
}
