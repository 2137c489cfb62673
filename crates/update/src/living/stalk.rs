//! Sugar cane, cactus and bamboo. They break a game tick after they lose their hold.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property, Value};

use super::light::TO_GROW;
use super::{age, older, soil};
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

const TALLEST: usize = 3;
const TALLEST_BAMBOO: usize = 16;

pub(crate) struct Stalk;

impl Behaviour for Stalk {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if !can_stay(level, pos, state) {
            if state.block() == Block::BAMBOO_SAPLING {
                return BlockState::AIR;
            }
            level.schedule_in(1, pos, state);
        }
        // Bamboo thickens from the top down.
        let thicker = match state.block() {
            _ if side != Direction::Up || neighbor.block() != Block::BAMBOO => None,
            Block::BAMBOO_SAPLING => Some(Block::BAMBOO.into()),
            Block::BAMBOO if age(neighbor) > age(state) => older(state),
            _ => None,
        };
        if let Some(thicker) = thicker {
            level.nested(pos, |level| {
                level.set_block(pos, thicker, UpdateFlags::NOTIFY_LISTENERS);
            });
        }
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if !can_stay(level, pos, state) {
            level.break_block(pos);
        }
    }
}

pub(crate) fn can_stay(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    let [ground, above, sides @ ..] = view.neighbors(pos).map(BlockState::block);
    let is_soil = soil::is_dirt(ground) || soil::is_sand(ground);
    match state.block() {
        Block::SUGAR_CANE => {
            let [_, _, bank @ ..] = view.neighbors(pos.down());
            ground == Block::SUGAR_CANE || (is_soil && bank.into_iter().any(waters_cane))
        }
        Block::CACTUS => {
            (ground == Block::CACTUS || soil::is_sand(ground))
                && !above.material().is_liquid()
                && !sides.iter().any(|&next| next.material().is_solid() || next == Block::LAVA)
        }
        _ if ground == Block::SUSPICIOUS_GRAVEL => true,
        _ => is_soil || matches!(ground, Block::GRAVEL | Block::BAMBOO | Block::BAMBOO_SAPLING),
    }
}

pub(super) fn grow(level: &mut Level, pos: BlockPos, state: BlockState) {
    if !level.block(pos.up()).is_air() {
        return;
    }
    let is_same =
        |&down: &i32| level.block(pos.offset_by(Direction::Down, down)).block() == state.block();
    let height = (0..TALLEST_BAMBOO as i32).take_while(is_same).count();
    match state.block() {
        Block::BAMBOO | Block::BAMBOO_SAPLING => {
            if level.one_in(3) && height < TALLEST_BAMBOO && level.has_light(pos.up(), TO_GROW) {
                grow_bamboo(level, pos, state, height);
            }
        }
        _ if height >= TALLEST => {}
        block => {
            let next = older(state).unwrap_or_else(|| {
                level.set_block(pos.up(), block.into(), UpdateFlags::NOTIFY_ALL);
                block.into()
            });
            level.set_block(pos, next, UpdateFlags::empty());
        }
    }
}

/// Bone meal adds a block to a shoot of bamboo, and one or two to a stalk, wherever it is applied.
pub(super) fn feed_bamboo(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    if state.block() == Block::BAMBOO_SAPLING {
        let has_room = level.block(pos.up()).is_air();
        if has_room {
            grow_bamboo(level, pos, state, 1);
        }
        return has_room;
    }
    let [above, below] = [Direction::Up, Direction::Down].map(|way| {
        let is_bamboo =
            |&steps: &i32| level.block(pos.offset_by(way, steps)).block() == Block::BAMBOO;
        (1..=TALLEST_BAMBOO as i32).take_while(is_bamboo).count()
    });
    let can_grow = |level: &Level, tip, height| {
        height < TALLEST_BAMBOO && level.block(tip).number(Property::Stage) == Some(0)
    };
    let (mut tip, start) = (pos.offset_by(Direction::Up, above as i32), above + below + 1);
    if !can_grow(level, tip, start) {
        return false;
    }
    for height in start..=start + level.run.random.below(2) as usize {
        if !can_grow(level, tip, height) || !level.block(tip.up()).is_air() {
            break;
        }
        grow_bamboo(level, tip, level.block(tip), height);
        tip = tip.up();
    }
    true
}

/// The leaves move up with the tip, which from a height of 12 may be the last.
fn grow_bamboo(level: &mut Level, pos: BlockPos, state: BlockState, height: usize) {
    let [second, third] = [1, 2].map(|down| level.block(pos.offset_by(Direction::Down, down)));
    let is_leafy = second.get(Property::Leaves).is_some_and(|leaves| leaves != Value::None);
    let is_tall = state.block() == Block::BAMBOO && third.block() == Block::BAMBOO;
    if is_leafy && is_tall {
        for (down, state, leaves) in [(1, second, Value::Small), (2, third, Value::None)] {
            let at = pos.offset_by(Direction::Down, down);
            level.set_block(at, state.with(Property::Leaves, leaves), UpdateFlags::NOTIFY_ALL);
        }
    }
    let is_last = height == TALLEST_BAMBOO - 1 || (height >= 11 && level.one_in(4));
    let tip = (Block::BAMBOO.default_state())
        .with_number(Property::Age, (age(state) == 1 || is_tall).into())
        .with(Property::Leaves, if is_leafy { Value::Large } else { Value::Small })
        .with_number(Property::Stage, is_last.into());
    level.set_block(pos.up(), tip, UpdateFlags::NOTIFY_ALL);
}

/// Whether sugar cane can grow on soil beside this block.
#[inline]
pub fn waters_cane(state: BlockState) -> bool {
    state.has_water() || state.block() == Block::FROSTED_ICE
}
