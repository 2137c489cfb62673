//! Kelp, and weeping, twisting and cave vines: a tip that grows, on a body of another block.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property, Value};

use super::{is_backed, older};
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

#[derive(Clone, Copy)]
struct Species {
    tip: Block,
    body: Block,
    grows: Direction,
}

impl Species {
    fn of(state: BlockState) -> Self {
        use Block as B;
        let (tip, body, grows) = match state.block() {
            B::KELP | B::KELP_PLANT => (B::KELP, B::KELP_PLANT, Direction::Up),
            B::TWISTING_VINES | B::TWISTING_VINES_PLANT => {
                (B::TWISTING_VINES, B::TWISTING_VINES_PLANT, Direction::Up)
            }
            B::WEEPING_VINES | B::WEEPING_VINES_PLANT => {
                (B::WEEPING_VINES, B::WEEPING_VINES_PLANT, Direction::Down)
            }
            _ => (B::CAVE_VINES, B::CAVE_VINES_PLANT, Direction::Down),
        };
        Self { tip, body, grows }
    }

    fn includes(self, state: BlockState) -> bool {
        [self.tip, self.body].contains(&state.block())
    }
}

pub(crate) struct Shoot;

impl Behaviour for Shoot {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let species = Species::of(state);
        if side == species.grows.opposite() && !can_stay(level, pos, state) {
            level.schedule_in(1, pos, state);
        }
        let new = match (state.block() == species.tip, species.includes(neighbor)) {
            _ if side != species.grows => return state,
            (true, true) => species.body.into(),
            (false, false) => {
                let age = level.run.random.below(25) as u8;
                species.tip.default_state().with_number(Property::Age, age)
            }
            _ => return state,
        };
        with_berries(new, state.is(Property::Berries))
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if !can_stay(level, pos, state) {
            level.break_block(pos);
        }
    }
}

fn with_berries(state: BlockState, berries: bool) -> BlockState {
    state.try_with(Property::Berries, Value::from(berries)).unwrap_or(state)
}

pub(crate) fn can_stay(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    let species = Species::of(state);
    let holder = level.block(pos.offset(species.grows.opposite()));
    let is_too_hot = species.tip == Block::KELP && holder.block() == Block::MAGMA_BLOCK;
    species.includes(holder) || (is_backed(level, pos, species.grows.opposite()) && !is_too_hot)
}

pub(super) fn grow(level: &mut Level, pos: BlockPos, state: BlockState) {
    let ahead = pos.offset(Species::of(state).grows);
    let percent = if state.block() == Block::KELP { 14 } else { 10 };
    let has_room = has_room(state, level.block(ahead));
    if let Some(tip) = older(state).filter(|_| has_room && level.run.random.below(100) < percent) {
        let tip = with_berries(tip, level.run.random.below(100) < 11);
        level.set_block(ahead, tip, UpdateFlags::NOTIFY_ALL);
    }
}

fn has_room(tip: BlockState, ahead: BlockState) -> bool {
    if tip.block() == Block::KELP { ahead.block() == Block::WATER } else { ahead.is_air() }
}

/// Bone meal gives cave vines berries. It lengthens the others at their tip, however old that is:
/// kelp by one block, and nether vines by one or more.
pub(super) fn feed(level: &mut Level, mut pos: BlockPos, state: BlockState) -> bool {
    let species = Species::of(state);
    if species.tip == Block::CAVE_VINES {
        return level.set_block(pos, with_berries(state, true), UpdateFlags::NOTIFY_LISTENERS);
    }
    while level.block(pos).block() == species.body {
        pos = pos.offset(species.grows);
    }
    let mut tip = level.block(pos);
    if tip.block() != species.tip || !has_room(tip, level.block(pos.offset(species.grows))) {
        return false;
    }
    let mut chance = 1.0;
    loop {
        (pos, tip) = (pos.offset(species.grows), older(tip).unwrap_or(tip));
        level.set_block(pos, tip, UpdateFlags::NOTIFY_ALL);
        chance *= 0.826;
        if species.tip == Block::KELP
            || level.run.random.fraction() >= chance
            || !has_room(tip, level.block(pos.offset(species.grows)))
        {
            return true;
        }
    }
}
