//! Where blocks may come and go. Near such places the connections of one moment say little.

use ahash::{AHashMap, AHashSet};
use redwire::blocks::{Kind, PushReaction};
use redwire::{Block, BlockPos, BlockState, Direction, World};

/// The most blocks that a piston moves.
const LOAD: usize = 12;

/// The positions whose block may be replaced.
#[derive(Debug, Default)]
pub(crate) struct Motion {
    /// What may replace each: a piston or a dispenser, or `None` if it is several or not known.
    movers: AHashMap<BlockPos, Option<BlockPos>>,
    /// Those and all within two steps, which is how far power goes without wire.
    near: AHashSet<BlockPos>,
}

impl Motion {
    pub fn of(world: &World) -> Self {
        let mut motion = Self::default();
        for (pos, state) in world.blocks() {
            match (state.kind(), state.facing()) {
                (Kind::Piston, Some(way)) => motion.add_stroke(world, pos, way),
                // It may put down a shulker box or a liquid.
                (Kind::Dispenser, Some(way)) if state.block() == Block::DISPENSER => {
                    motion.add(pos.offset(way), Some(pos));
                }
                // A sculk sensor also stands in for any block that is not known.
                (Kind::MovingPiston | Kind::SculkSensor, _) => motion.add(pos, None),
                _ => {}
            }
        }
        motion.near = motion.movers.keys().flat_map(|&pos| within(2, pos)).collect();
        motion
    }

    pub fn is_still(&self) -> bool {
        self.movers.is_empty()
    }

    /// Whether a block that matters to the power at `pos` may be replaced.
    pub fn is_near(&self, pos: BlockPos) -> bool {
        self.near.contains(&pos)
    }

    /// Whether a block that can power or join wire at `pos` may be replaced. Power comes from two
    /// steps away only through a conductor, and a piston's own stroke leaves it a piston.
    pub fn touches_wire(&self, world: &World, pos: BlockPos) -> bool {
        let is_replaced = |at: BlockPos| self.is_moved_by_other(at, at);
        let passes_on = |at: BlockPos| world.get(at).conducts() && within(1, at).any(is_replaced);
        self.is_near(pos) && within(1, pos).any(|at| is_replaced(at) || passes_on(at))
    }

    /// Whether anything but the block at `mover` may replace the one at `pos`.
    pub fn is_moved_by_other(&self, pos: BlockPos, mover: BlockPos) -> bool {
        self.movers.get(&pos).is_some_and(|&by| by != Some(mover))
    }

    fn add(&mut self, pos: BlockPos, mover: Option<BlockPos>) {
        let known = self.movers.entry(pos).or_insert(mover);
        *known = known.filter(|_| *known == mover);
    }

    /// The piston may be in or out, so what lies ahead of its head counts even across a gap.
    fn add_stroke(&mut self, world: &World, piston: BlockPos, way: Direction) {
        let is_sticky =
            |state: BlockState| matches!(state.block(), Block::SLIME_BLOCK | Block::HONEY_BLOCK);
        let can_move = |pos| {
            let state = world.get(pos);
            let reaction = state.push_reaction();
            !state.is_air() && matches!(reaction, PushReaction::Normal | PushReaction::PushOnly)
        };
        let ends = [piston.offset(way), piston.offset_by(way, 2)];
        ends.into_iter().for_each(|pos| self.add(pos, Some(piston)));
        let mut load: Vec<_> = ends.into_iter().filter(|&pos| can_move(pos)).collect();
        let mut next = 0;
        while let Some(&pos) = load.get(next).filter(|_| next <= LOAD) {
            for place in [pos.offset(way.opposite()), pos, pos.offset(way)] {
                self.add(place, Some(piston));
            }
            for side in Direction::QUERY_ORDER {
                let beside = pos.offset(side);
                let is_taken = side == way || is_sticky(world.get(pos));
                if is_taken && beside != piston && can_move(beside) && !load.contains(&beside) {
                    load.push(beside);
                }
            }
            next += 1;
        }
    }
}

/// The positions at most that many steps along the axes from `centre`, itself included.
pub(crate) fn within(steps: i32, centre: BlockPos) -> impl Iterator<Item = BlockPos> {
    (-steps..=steps).flat_map(move |x| {
        let left = steps - x.abs();
        (-left..=left).flat_map(move |y| {
            let left = left - y.abs();
            (-left..=left).map(move |z| centre + BlockPos::new(x, y, z))
        })
    })
}
