//! Blocks in free fall. `living::falling` has how they set out.

use ahash::AHashSet;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Fluid, Kind, Property, Value};
use redwire_world::{Entity, EntityKind, FallingBlock, FallingBody, ItemStack, RunState};

use super::vector::{Y, length_squared, product, scaled};
use super::{Handle, Turn, item};
use crate::level::Level;
use crate::living::falling::{concrete, hardened, is_free};
use crate::{Event, Removal, UpdateFlags, player};

const GRAVITY: f64 = 0.04;
const DRAG: f64 = 0.98;
/// After this many game ticks it breaks in the air, and after fewer outside the world's heights.
const LONGEST_FALL: u16 = 600;
const LONGEST_FALL_OUTSIDE: u16 = 100;

/// The entity of a block that leaves `from`.
pub(crate) fn setting_out(from: BlockPos, state: BlockState) -> Entity {
    Entity::new(EntityKind::Falling(FallingBody::new(from, state)), from.point([0.5, 0.0, 0.5]))
}

/// How the list of falling blocks shows an entity.
pub(super) fn in_free_fall(entity: &Entity) -> Option<FallingBlock> {
    let EntityKind::Falling(body) = &entity.kind else { return None };
    Some(FallingBlock { from: body.from, state: body.state, age: body.age })
}

/// The entities of the falling blocks that are given only by their age.
pub(super) fn without_an_entity(state: &RunState) -> impl Iterator<Item = Entity> {
    let key = |block: FallingBlock| (block.from, block.state, block.age);
    let known: AHashSet<_> = state.entities.iter().filter_map(in_free_fall).map(key).collect();
    state.falling.iter().filter(move |&&block| !known.contains(&key(block))).map(|block| {
        let mut entity = setting_out(block.from, block.state);
        entity.velocity[Y] = (0..block.age).fold(0.0, |speed, _| (speed - GRAVITY) * DRAG);
        entity.pos[Y] = block.height();
        entity.fall_distance = f64::from(block.from.y) - entity.pos[Y];
        body_mut(&mut entity).age = block.age;
        entity
    })
}

fn body_mut(entity: &mut Entity) -> &mut FallingBody {
    match &mut entity.kind {
        EntityKind::Falling(body) => body,
        _ => unreachable!("only falling blocks are handled here"),
    }
}

pub(super) fn take_turn(level: &mut Level, handle: Handle) -> Turn {
    let entity = level.entity_mut(handle);
    let (start, fallen) = (entity.block_pos(), entity.fall_distance);
    body_mut(entity).age = body_mut(entity).age.saturating_add(1);
    entity.velocity[Y] -= if entity.no_gravity { 0.0 } else { GRAVITY };
    let (body, velocity) = (*body_mut(entity), entity.velocity);
    level.step(handle, velocity);
    level.touch_blocks(handle);
    if !level.exists(handle) {
        return Turn::Busy;
    }

    let entity = level.entity(handle);
    let is_fast = length_squared(entity.velocity) > 1.0;
    let water =
        concrete(body.state).and_then(|_| water_met(level, start, entity.block_pos(), is_fast));
    let pos = water.unwrap_or(entity.block_pos());
    if entity.on_ground || water.is_some() {
        if level.block(pos).kind() != Kind::MovingPiston {
            level.nested(pos, |level| land(level, handle, pos, water.is_some(), fallen));
            return Turn::Busy;
        }
        let velocity = &mut level.entity_mut(handle).velocity;
        *velocity = product(*velocity, [0.7, -0.5, 0.7]);
    } else if body.age > if pos.is_in_world() { LONGEST_FALL } else { LONGEST_FALL_OUTSIDE } {
        let entity = level.remove_entity(handle, Removal::Destroyed);
        shatter(level, &entity, pos, body.state);
        return Turn::Busy;
    }
    let velocity = &mut level.entity_mut(handle).velocity;
    *velocity = scaled(*velocity, DRAG);
    Turn::Busy
}

/// Powder sets in any water that it stops in, and at speed in the first source that it passes.
fn water_met(level: &Level, from: BlockPos, to: BlockPos, is_fast: bool) -> Option<BlockPos> {
    let mut passed = (to.y..=from.y).rev().map(|y| BlockPos { y, ..to }).filter(|_| is_fast);
    let source = passed.find(|&pos| level.block(pos).fluid() == Some(Fluid::Water));
    source.or(level.block(to).has_water().then_some(to))
}

fn land(level: &mut Level, handle: Handle, pos: BlockPos, sets: bool, fallen: f64) {
    let mut entity = level.remove_entity(handle, Removal::Landed);
    let body = *body_mut(&mut entity);
    level.emit(Event::Landed { from: body.from, pos, state: body.state });
    let Some(mut state) = after_impact(level, body.state, fallen) else { return };
    let (there, powder) = (level.block(pos), concrete(state));
    if matches!(state.block(), Block::SUSPICIOUS_SAND | Block::SUSPICIOUS_GRAVEL) {
        return level.emit(Event::Dropped { pos, state });
    }
    let stays = player::can_replace(there)
        && (sets || !is_free(level.block(pos.down())))
        && player::can_stay(level, pos, state);
    if there.fluid() == Some(Fluid::Water) {
        state = state.try_with(Property::Waterlogged, Value::True).unwrap_or(state);
    }
    if !stays || !level.set_block(pos, state, UpdateFlags::NOTIFY_ALL) {
        return shatter(level, &entity, pos, state);
    }
    if let Some(set) = powder.filter(|_| there.has_water()).or(hardened(level, pos, state)) {
        level.set_block(pos, set, UpdateFlags::NOTIFY_ALL);
    }
}

/// A block that cannot land becomes an item where it is.
fn shatter(level: &mut Level, entity: &Entity, pos: BlockPos, state: BlockState) {
    level.emit(Event::Dropped { pos, state });
    if let Some(item) = state.block().item().filter(|_| !level.run.entities.no_block_drops) {
        item::let_go(level, entity.pos, ItemStack::new(0, item, 1), item::DROP_DELAY);
    }
}

/// An anvil that has fallen more than one block wears by a step, one time in 20 for each block.
fn after_impact(level: &mut Level, state: BlockState, fallen: f64) -> Option<BlockState> {
    let worn = match state.block() {
        Block::ANVIL => Some(Block::CHIPPED_ANVIL),
        Block::CHIPPED_ANVIL => Some(Block::DAMAGED_ANVIL),
        Block::DAMAGED_ANVIL => None,
        _ => return Some(state),
    };
    let blocks = fallen.ceil() as u32;
    if blocks < 2 || level.run.random.below(20) >= blocks {
        return Some(state);
    }
    Some(worn?.default_state().with(Property::Facing, state.facing()?))
}
