//! Sand and the other blocks that fall.
//!
//! On its way down a block is an entity. It moves after the block events of each game tick, the
//! first time in the one in which it sets out.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, Material, Property, Value,
};
use redwire_world::FallingBlock;

use crate::behaviour::Behaviour;
use crate::level::Level;
use crate::{Event, UpdateFlags, WarningKind, player};

/// How tall the entity is.
const SIZE: f64 = 0.98;
/// After this many game ticks it breaks in the air.
const LONGEST_FALL: u16 = 600;

pub(crate) struct Falling;

impl Behaviour for Falling {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        _: bool,
    ) {
        look_down_soon(level, pos, state);
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: Direction,
        _: BlockState,
    ) -> BlockState {
        hardened(level, pos, state).unwrap_or_else(|| {
            look_down_soon(level, pos, state);
            state
        })
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if is_free(level.block(pos.down())) {
            set_out(level, pos, state);
        }
    }
}

fn look_down_soon(level: &mut Level, pos: BlockPos, state: BlockState) {
    level.schedule_in(if state.block() == Block::DRAGON_EGG { 5 } else { 2 }, pos, state);
}

fn is_free(state: BlockState) -> bool {
    state.block().material().is_replaceable()
}

/// The concrete that a powder sets into.
fn concrete(powder: BlockState) -> Option<BlockState> {
    Block::from_name(powder.block().name().strip_suffix("_powder")?).map(BlockState::from)
}

/// Concrete, if this is powder with water in its place, above it or beside it.
pub(crate) fn hardened(level: &Level, pos: BlockPos, state: BlockState) -> Option<BlockState> {
    let concrete = concrete(state)?;
    let mut sides = Direction::QUERY_ORDER.into_iter().zip(level.neighbors(pos)).skip(1);
    let is_wet = level.block(pos).has_water()
        || sides.any(|(side, next)| next.has_water() && !next.is_face_full(side.opposite()));
    is_wet.then_some(concrete)
}

pub(super) fn set_out(level: &mut Level, pos: BlockPos, state: BlockState) {
    let state = state.try_with(Property::Waterlogged, Value::False).unwrap_or(state);
    level.emit(Event::Fell { pos, state });
    level.remove_block(pos);
    level.run.living.falling.push(FallingBlock { from: pos, state, age: 0 });
}

impl Level<'_> {
    /// Blocks set out only in block ticks, so none is added meanwhile.
    pub fn move_falling_blocks(&mut self) {
        let mut falling = std::mem::take(&mut self.run.living.falling);
        falling.retain_mut(|block| step(self, block));
        self.run.living.falling = falling;
    }
}

/// Moves a block on by one game tick, and says whether it is still in the air.
fn step(level: &mut Level, block: &mut FallingBlock) -> bool {
    let next = FallingBlock { age: block.age.saturating_add(1), ..*block };
    let (top, aim) = (block.height(), next.height());
    let at = |height: f64| BlockPos { y: height.floor() as i32, ..next.from };
    if next.age > LONGEST_FALL || aim < f64::from(*BlockPos::HEIGHTS.start() - 1) {
        level.emit(Event::Dropped { pos: at(top), state: block.state });
        return false;
    }
    // A fence reaches into the position above it.
    let floor = (at(aim).y - 1..=at(top).y)
        .filter_map(|y| upper_face(level, BlockPos { y, ..next.from }))
        .filter(|face| (aim..=top).contains(face))
        .reduce(f64::max);
    let bottom = floor.unwrap_or(aim);
    warn_of_contact(level, block.state, at(bottom), at(bottom + SIZE));

    let water =
        concrete(block.state).and_then(|_| water_met(level, at(top), at(bottom), top - aim));
    let pos = water.unwrap_or(at(bottom));
    if floor.is_none() && water.is_none() {
        *block = next;
    } else if level.block(pos).kind() != Kind::MovingPiston {
        level.run.memo.forget();
        level.nested(pos, |level| land(level, *block, pos, water.is_some()));
        return false;
    }
    true
}

/// The height of what there is to land on at `pos`. A moving block counts as if it had arrived.
fn upper_face(level: &Level, pos: BlockPos) -> Option<f64> {
    let mut state = level.block(pos);
    if let Some(carried) = level.data(pos).and_then(|data| data.moving) {
        state = carried.state;
    }
    let height = if state.block() == Block::POWDER_SNOW { 1.0 } else { state.height() };
    (height > 0.0).then_some(f64::from(pos.y) + height)
}

/// Powder sets in any water that it stops in, and at speed in the first source that it passes.
fn water_met(level: &Level, from: BlockPos, to: BlockPos, speed: f64) -> Option<BlockPos> {
    let mut passed = (to.y..=from.y).rev().map(|y| BlockPos { y, ..to }).filter(|_| speed > 1.0);
    let source = passed.find(|&pos| level.block(pos).fluid() == Some(Fluid::Water));
    source.or(level.block(to).has_water().then_some(to))
}

/// Warns of what would push or slow the entity, or feel it.
fn warn_of_contact(level: &mut Level, falling: BlockState, low: BlockPos, high: BlockPos) {
    for pos in [low, high] {
        let block = level.block(pos).block();
        let matters = match block.kind() {
            Kind::MovingPiston | Kind::BubbleColumn | Kind::Tripwire => true,
            Kind::PressurePlate => block.material() != Material::Stone,
            _ => block == Block::COBWEB,
        };
        if matters {
            level.warn(pos, block, WarningKind::TouchedByFalling(falling.block()));
        }
    }
}

fn land(level: &mut Level, block: FallingBlock, pos: BlockPos, sets: bool) {
    level.emit(Event::Landed { from: block.from, pos, state: block.state });
    let Some(mut state) = after_impact(level, block) else { return };
    let (there, powder) = (level.block(pos), concrete(state));
    let crumbles = matches!(state.block(), Block::SUSPICIOUS_SAND | Block::SUSPICIOUS_GRAVEL);
    let stays = !crumbles
        && player::can_replace(there)
        && (sets || !is_free(level.block(pos.down())))
        && player::can_stay(level, pos, state);
    if there.fluid() == Some(Fluid::Water) {
        state = state.try_with(Property::Waterlogged, Value::True).unwrap_or(state);
    }
    if !stays || !level.set_block(pos, state, UpdateFlags::NOTIFY_ALL) {
        return level.emit(Event::Dropped { pos, state });
    }
    if let Some(set) = powder.filter(|_| there.has_water()).or(hardened(level, pos, state)) {
        level.set_block(pos, set, UpdateFlags::NOTIFY_ALL);
    }
}

/// An anvil that has fallen more than one block wears by a step, one time in 20 for each block.
fn after_impact(level: &mut Level, block: FallingBlock) -> Option<BlockState> {
    let worn = match block.state.block() {
        Block::ANVIL => Some(Block::CHIPPED_ANVIL),
        Block::CHIPPED_ANVIL => Some(Block::DAMAGED_ANVIL),
        Block::DAMAGED_ANVIL => None,
        _ => return Some(block.state),
    };
    let fallen = (f64::from(block.from.y) - block.height()).ceil() as u32;
    if fallen < 2 || level.run.random.below(20) >= fallen {
        return Some(block.state);
    }
    Some(worn?.default_state().with(Property::Facing, block.state.facing()?))
}
