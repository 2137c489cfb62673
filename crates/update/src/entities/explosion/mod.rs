//! Explosions. One first works out which blocks it reaches, then hurts and throws entities, and
//! only then breaks those blocks: so they still shield, and what they drop is safe from it.

mod exposure;
mod rays;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Cuboid, Item, Vector};
use redwire_world::{Entity, EntityKind, ItemStack};

use self::rays::Rails;
use super::contact::Harm;
use super::vector::{difference, length_squared, normalized, scaled, sum};
use super::{Handle, figure, tnt};
use crate::level::Level;
use crate::{Event, UpdateFlags};

/// What the blocks drop is gathered into stacks of up to this many.
const LARGEST_HEAP: u8 = 16;

impl Level<'_> {
    /// The caller has removed whatever explodes.
    pub fn explode(&mut self, centre: Vector, power: f32) {
        explode(self, centre, power, Rails::Broken);
    }

    /// The explosion of a primed TNT cart, which goes through rails and what they lie on.
    pub fn explode_sparing_rails(&mut self, centre: Vector, power: f32) {
        explode(self, centre, power, Rails::Spared);
    }

    /// A whole number from 0 up to but not including `bound`.
    fn entity_random_below(&mut self, bound: usize) -> usize {
        (self.entity_random() * bound as f64) as usize
    }
}

fn explode(level: &mut Level, centre: Vector, power: f32, rails: Rails) {
    level.emit(Event::Exploded { pos: BlockPos::containing(centre) });
    let mut reached = rays::blocks_reached(level, centre, power, rails);
    let range = f64::from(power * 2.0);
    let area = Cuboid { min: centre, max: centre }.grown([range + 1.0; 3]);
    let is_in_range =
        |entity: &Entity| distance(entity, centre) <= range && !figure::is_marker(entity);
    for handle in level.run.entities.all_in(area, is_in_range) {
        if level.exists(handle) {
            strike(level, handle, centre, range);
        }
    }
    for last in (1..reached.len()).rev() {
        reached.swap(last, level.entity_random_below(last + 1));
    }
    break_blocks(level, &reached);
}

fn distance(entity: &Entity, centre: Vector) -> f64 {
    length_squared(difference(entity.pos, centre)).sqrt()
}

/// Even an entity that is wholly hidden takes a point of damage.
fn strike(level: &mut Level, handle: Handle, centre: Vector, range: f64) {
    let entity = level.entity(handle);
    let exposure = exposure::share_in_sight(level, entity.hitbox(), centre);
    let impact = (1.0 - distance(entity, centre) / range) * f64::from(exposure);
    let eyes = sum(entity.pos, [0.0, eye_height(entity), 0.0]);
    if !matches!(&entity.kind, EntityKind::Item(loose) if loose.stack.item == Item::NETHER_STAR) {
        let damage = (impact * impact + impact) / 2.0 * 7.0 * range + 1.0;
        level.hurt(handle, damage as f32, Harm::Blast);
    }
    if level.exists(handle) {
        let velocity = &mut level.entity_mut(handle).velocity;
        *velocity = sum(*velocity, scaled(normalized(difference(eyes, centre)), impact));
    }
}

/// An entity is thrown along the line from the explosion to this point of it.
pub(super) fn eye_height(entity: &Entity) -> f64 {
    let share = match &entity.kind {
        EntityKind::Tnt { .. } => 0.0,
        EntityKind::Figure(figure) if figure.is_boat() => 1.0,
        _ => 0.85,
    };
    f64::from(entity.kind.size()[1] * share)
}

fn break_blocks(level: &mut Level, reached: &[BlockPos]) {
    let mut heaps = Vec::new();
    for &pos in reached {
        let state = level.block(pos);
        if state.block() == Block::TNT {
            level.set_block(pos, BlockState::AIR, UpdateFlags::NOTIFY_ALL);
            let fuse = 10 + level.entity_random_below(20) as u16;
            tnt::prime(level, pos, fuse);
        } else if !state.is_air() {
            for stack in level.blasted_loot(pos, state) {
                heap_up(&mut heaps, pos, stack);
            }
            level.set_block(pos, BlockState::AIR, UpdateFlags::NOTIFY_ALL);
        }
    }
    for (pos, stack) in heaps {
        level.pop(pos, stack);
    }
}

/// A heap lies where its first item was dropped.
fn heap_up(heaps: &mut Vec<(BlockPos, ItemStack)>, pos: BlockPos, mut stack: ItemStack) {
    for (_, heap) in heaps.iter_mut() {
        if heap.stacks_with(&stack) && heap.count + stack.count <= stack.stack_size() {
            let moved = stack.count.min(LARGEST_HEAP.saturating_sub(heap.count));
            (heap.count, stack.count) = (heap.count + moved, stack.count - moved);
        }
    }
    if stack.count > 0 {
        heaps.push((pos, stack));
    }
}
