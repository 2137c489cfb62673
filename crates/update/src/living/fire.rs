//! Fire. Unless it is allowed to spread, it only fits itself to its neighbours and never ticks.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Property};

use super::{age, fire_odds, is_backed};
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;
use Direction::{Down, East, North, South, Up, West};

const OLDEST: u8 = 15;
/// The sides that a fire eats into, in order, each with what a block's odds are counted against.
const BITES: [(Direction, u32); 6] =
    [(East, 300), (West, 300), (Down, 250), (Up, 250), (North, 300), (South, 300)];
/// What is added to a block's odds of catching, at normal difficulty.
const DRAUGHT: u32 = 54;

pub(crate) struct Fire;

impl Behaviour for Fire {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != state.block() && !can_stay(level, pos, state) {
            level.remove_block(pos);
        }
        schedule(level, pos, state);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: Direction,
        _: BlockState,
    ) -> BlockState {
        if can_stay(level, pos, state) { flame(level, pos, age(state)) } else { BlockState::AIR }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if !level.run.living.fire_spreads || state.block() != Block::FIRE {
            return;
        }
        schedule(level, pos, state);
        if !can_stay(level, pos, state) {
            return level.remove_block(pos);
        }
        let aged = aged(level, age(state), 3);
        level.set_block(pos, state.with_number(Property::Age, aged), UpdateFlags::empty());
        if lives_on(level, pos, age(state)) {
            for (side, against) in BITES {
                bite(level, pos.offset(side), against, age(state));
            }
            leap(level, pos, age(state));
        }
    }
}

fn schedule(level: &mut Level, pos: BlockPos, state: BlockState) {
    if level.run.living.fire_spreads && state.block() == Block::FIRE {
        let delay = 30 + level.run.random.below(10);
        level.schedule_in(delay, pos, state);
    }
}

pub(super) fn resume(level: &mut Level) {
    for pos in level.positions_of(|state| state.block() == Block::FIRE) {
        if !level.is_queued(pos, Block::FIRE) {
            schedule(level, pos, Block::FIRE.into());
        }
    }
}

/// The age, one higher with the given odds.
fn aged(level: &mut Level, age: u8, odds: u32) -> u8 {
    (age + u8::from(level.one_in(odds))).min(OLDEST)
}

fn is_fuel(state: BlockState) -> bool {
    fire_odds::of(state).catches > 0
}

fn is_on_souls(level: &Level, pos: BlockPos) -> bool {
    matches!(level.block(pos.down()).block(), Block::SOUL_SAND | Block::SOUL_SOIL)
}

pub(crate) fn can_stay(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    match state.block() {
        Block::SOUL_FIRE => is_on_souls(level, pos),
        _ => is_backed(level, pos, Down) || level.neighbors(pos).into_iter().any(is_fuel),
    }
}

/// The fire that fits `pos`. With no floor it clings to the fuel around it.
pub(crate) fn flame(level: &Level, pos: BlockPos, age: u8) -> BlockState {
    if is_on_souls(level, pos) {
        return Block::SOUL_FIRE.into();
    }
    let (fire, around) = (Block::FIRE.default_state(), level.neighbors(pos));
    let has_floor = is_backed(level, pos, Down) || is_fuel(around[Down as usize]);
    (Direction::QUERY_ORDER.into_iter().zip(around).skip(1))
        .fold(fire, |fire, (side, next)| {
            fire.with(Property::side(side), !has_floor && is_fuel(next))
        })
        .with_number(Property::Age, age)
}

/// Puts out a fire that is spent, and says whether it can still spread.
fn lives_on(level: &mut Level, pos: BlockPos, age: u8) -> bool {
    let floor = level.block(pos.down());
    if matches!(floor.block(), Block::NETHERRACK | Block::MAGMA_BLOCK) {
        return true;
    }
    let has_fuel = level.neighbors(pos).into_iter().any(is_fuel);
    let dies = match has_fuel {
        true => age == OLDEST && level.one_in(4) && !is_fuel(floor),
        false => age > 3 || !is_backed(level, pos, Down),
    };
    if dies {
        level.remove_block(pos);
    }
    has_fuel && !dies
}

fn ignite(level: &mut Level, pos: BlockPos, age: u8) {
    let age = aged(level, age, 5);
    level.set_block(pos, flame(level, pos, age), UpdateFlags::NOTIFY_ALL);
}

/// A block that burns away leaves a fire, the more often the younger the one that took it.
fn bite(level: &mut Level, pos: BlockPos, against: u32, age: u8) {
    let state = level.block(pos);
    if level.run.random.below(against) >= fire_odds::of(state).burns {
        return;
    }
    if level.run.random.below(u32::from(age) + 10) < 5 {
        ignite(level, pos, age);
    } else {
        level.remove_block(pos);
    }
    if state.block() == Block::TNT {
        level.prime_tnt(pos);
    }
}

/// Fire leaps to air beside fuel: one block sideways or down, and up to four up.
fn leap(level: &mut Level, from: BlockPos, age: u8) {
    let steps = (-1..=1).flat_map(|x| (-1..=1).flat_map(move |z| (-1..=4).map(move |y| [x, y, z])));
    for step in steps.map(BlockPos::from) {
        let pos = from + step;
        let catches = level.neighbors(pos).map(|next| fire_odds::of(next).catches);
        let best = catches.into_iter().fold(0, u32::max);
        if best > 0
            && level.block(pos).is_air()
            && level.run.random.below(100 * step.y.max(1) as u32)
                <= (best + DRAUGHT) / (u32::from(age) + 30)
        {
            ignite(level, pos, age);
        }
    }
}

/// Lava gets each random tick twice: as a block and as a fluid.
pub(super) fn kindle_around_lava(level: &mut Level, lava: BlockPos, _: BlockState) {
    for _ in 0..2 {
        match level.run.random.below(3) {
            0 => kindle_level_with(level, lava),
            height => kindle_above(level, lava, height),
        }
    }
}

fn is_flammable(state: BlockState) -> bool {
    state.block().material().is_flammable()
}

fn kindle_level_with(level: &mut Level, lava: BlockPos) {
    for _ in 0..3 {
        let pos = lava + BlockPos::new(level.stray(1), 0, level.stray(1));
        if is_flammable(level.block(pos)) && level.block(pos.up()).is_air() {
            level.set_block(pos.up(), flame(level, pos, 0), UpdateFlags::NOTIFY_ALL);
        }
    }
}

fn kindle_above(level: &mut Level, mut pos: BlockPos, height: u32) {
    for _ in 0..height {
        pos = pos + BlockPos::new(level.stray(1), 1, level.stray(1));
        let state = level.block(pos);
        if state.is_air() && level.neighbors(pos).into_iter().any(is_flammable) {
            level.set_block(pos, flame(level, pos, 0), UpdateFlags::NOTIFY_ALL);
            return;
        }
        if state.block().material().blocks_movement() {
            return;
        }
    }
}
