//! How moving blocks push entities, and how they stand in their way.

use redwire_blocks::{Block, BlockPos, BlockState, Cuboid, Direction, Kind, Property, Vector};
use redwire_world::{Entity, MovingBlock};

use super::vector::{X, Y, Z, float, sum, towards};
use super::{Handle, figure};
use crate::Event;
use crate::level::Level;

/// How far a block moves in a game tick.
const STRIDE: f64 = 0.5;
/// An entity is pushed this much further than it must be.
const CLEARANCE: f64 = 0.01;

/// A moving block, where it is.
#[derive(Clone, Copy)]
struct Mover {
    pos: BlockPos,
    facing: Direction,
    block: MovingBlock,
}

impl Mover {
    fn travel(self) -> Direction {
        if self.block.extending { self.facing } else { self.facing.opposite() }
    }

    /// Where the corner of what it carries is now.
    fn origin(self) -> Vector {
        let left = 1.0 - STRIDE * f64::from(self.block.progress);
        sum(self.pos.corner(), towards(self.travel(), -left))
    }

    /// Whether it is a piston's base, with the head on its way back.
    fn is_retracting_base(self) -> bool {
        self.block.is_source && !self.block.extending && self.block.state.kind() == Kind::Piston
    }

    fn head(self, is_short: bool) -> &'static [Cuboid] {
        let head = Block::PISTON_HEAD.default_state().with(Property::Facing, self.facing);
        head.with(Property::Short, is_short).collision_boxes()
    }
}

/// The shapes of a moving block that stop an entity, each with its origin. It is not solid to a push
/// in the direction in which it moves.
pub(crate) fn solid_parts(
    level: &Level,
    pos: BlockPos,
    carrier: BlockState,
    passable: Option<Direction>,
) -> [(&'static [Cuboid], Vector); 2] {
    let mut parts: [(&[Cuboid], _); 2] = [(&[], pos.corner()); 2];
    let carried = level.data(pos).and_then(|data| data.moving);
    let Some((facing, block)) = carrier.facing().zip(carried) else { return parts };
    let (mover, has_arrived) =
        (Mover { pos, facing, block }, block.progress >= MovingBlock::ARRIVED);
    if mover.is_retracting_base() {
        parts[0].0 = block.state.with(Property::Extended, true).collision_boxes();
    }
    if has_arrived || passable != Some(mover.travel()) {
        let shape = match block.is_source {
            true => mover.head(block.extending != has_arrived),
            false => block.state.collision_boxes(),
        };
        parts[1] = (shape, mover.origin());
    }
    parts
}

/// Pushes what is in the way of a block's next half step. Slime also launches it.
#[inline(never)]
pub(crate) fn push_entities(
    level: &mut Level,
    pos: BlockPos,
    facing: Direction,
    block: MovingBlock,
) {
    let mover = Mover { pos, facing, block };
    let (way, origin) = (mover.travel(), mover.origin());
    let shape = match mover.is_retracting_base() {
        true => mover.head(block.progress > 0),
        false => block.state.collision_boxes(),
    };
    let parts = || shape.iter().map(|part| part.moved(origin));
    let Some(bounds) = parts().reduce(around_both) else { return };
    level.disturb_for(Some(pos), bounds);
    for handle in
        level.run.entities.all_in(bounds.swept(towards(way, STRIDE)), |it| !figure::is_marker(it))
    {
        if !level.exists(handle) {
            continue;
        }
        if block.state.block() == Block::SLIME_BLOCK {
            let axis = way.axis().index();
            level.entity_mut(handle).velocity[axis] = towards(way, 1.0)[axis];
        }
        let hitbox = level.entity(handle).hitbox();
        let slabs = parts().map(|part| slab_ahead(part, way)).filter(|slab| slab.overlaps(hitbox));
        let depth = slabs.map(|slab| depth_in(slab, way, hitbox)).fold(0.0, f64::max);
        if depth > 0.0 {
            report_push(level, handle, pos);
            shove(level, handle, way, towards(way, depth.min(STRIDE) + CLEARANCE));
            if mover.is_retracting_base() && level.exists(handle) {
                push_out_of_base(level, handle, mover);
            }
        }
    }
    if block.state.block() == Block::HONEY_BLOCK && way.is_horizontal() {
        let mut top = Cuboid::BLOCK.moved(origin);
        (top.min[Y], top.max[Y]) = (bounds.max[Y], origin[Y] + 1.500001);
        drag_along(level, pos, top, way);
    }
}

/// Honey takes with it whatever stands on top.
fn drag_along(level: &mut Level, pos: BlockPos, top: Cuboid, way: Direction) {
    let is_over =
        |entity: &Entity, axis: usize| (top.min[axis]..=top.max[axis]).contains(&entity.pos[axis]);
    let sticks = |entity: &Entity| entity.on_ground && is_over(entity, X) && is_over(entity, Z);
    for handle in level.run.entities.all_in(top, sticks) {
        if level.exists(handle) {
            report_push(level, handle, pos);
            shove(level, handle, way, towards(way, STRIDE));
        }
    }
}

fn report_push(level: &mut Level, handle: Handle, by: BlockPos) {
    level.wake(handle);
    level.report(handle, |id, pos| Event::Pushed { id, pos, by });
}

fn around_both(a: Cuboid, b: Cuboid) -> Cuboid {
    Cuboid {
        min: [X, Y, Z].map(|axis| a.min[axis].min(b.min[axis])),
        max: [X, Y, Z].map(|axis| a.max[axis].max(b.max[axis])),
    }
}

fn is_positive(way: Direction) -> bool {
    way.step()[way.axis().index()] > 0
}

/// What the leading face of a box sweeps in a half step.
fn slab_ahead(mut part: Cuboid, way: Direction) -> Cuboid {
    let axis = way.axis().index();
    (part.min[axis], part.max[axis]) = match is_positive(way) {
        true => (part.max[axis], part.max[axis] + STRIDE),
        false => (part.min[axis] - STRIDE, part.min[axis]),
    };
    part
}

/// How far a hitbox must go that way to leave an area.
fn depth_in(area: Cuboid, way: Direction, hitbox: Cuboid) -> f64 {
    let axis = way.axis().index();
    if is_positive(way) {
        area.max[axis] - hitbox.min[axis]
    } else {
        hitbox.max[axis] - area.min[axis]
    }
}

/// What a head has drawn into its base goes back out at the front, unless it sticks out behind.
fn push_out_of_base(level: &mut Level, handle: Handle, base: Mover) {
    let (hitbox, cell) = (level.entity(handle).hitbox(), Cuboid::BLOCK.at(base.pos));
    let depth = depth_in(cell, base.facing, hitbox);
    if hitbox.overlaps(cell) && depth < 1.0 + CLEARANCE {
        let length = (depth + CLEARANCE).min(STRIDE) + CLEARANCE;
        shove(level, handle, base.travel(), towards(base.facing, length));
    }
}

/// All the pistons of one game tick together move an entity by a half step at most along each axis.
fn shove(level: &mut Level, handle: Handle, passable: Direction, mut step: Vector) {
    const MOST: f64 = STRIDE + CLEARANCE;

    let (now, (since, so_far)) = (level.run.time, &mut level.run.entities.slots[handle].pushed);
    if std::mem::replace(since, now) != now {
        *so_far = [0.0; 3];
    }
    for axis in [X, Y, Z] {
        let total = (step[axis] + so_far[axis]).clamp(-MOST, MOST);
        step[axis] = total - std::mem::replace(&mut so_far[axis], total);
    }
    if step.iter().any(|length| length.abs() > float(1e-5)) {
        let entity = level.entity_mut(handle);
        if entity.progress.stuck.take().is_some() {
            entity.velocity = [0.0; 3];
        }
        level.step_past(handle, step, passable);
        level.touch_blocks(handle);
    }
}
