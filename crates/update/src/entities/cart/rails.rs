//! A cart's move along a rail. Every sum is made in the game's order, since its rounding shows.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Vector};
use redwire_world::{CartKind, Entity};

use super::room::Room;
use super::{cargo, cart, cart_mut, tnt, top_speed};
use crate::behaviour::rail;
use crate::entities::Handle;
use crate::entities::motion::Stride;
use crate::entities::vector::{X, Y, Z, float, horizontal_squared, normalized};
use crate::entities::vector::{product, scaled, sum, towards};
use crate::level::Level;

/// How far above the floor of its block a flat rail holds a cart.
const RAIL_HEIGHT: f64 = 0.0625;
const SLOPE_PULL: f64 = 0.0078125;
/// The speed that a cart gains for each block that it goes down.
const GAIN_BY_DESCENT: f64 = 0.05;
const GREATEST_SPEED: f64 = 2.0;
const BOOST: f64 = 0.06;
/// What a powered rail gives a cart that stands against a conducting block.
const LAUNCH: f64 = 0.02;
const DRAG_IN_WATER: f32 = 0.95;

/// A rail, as the line between the middles of two sides of its block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pos: BlockPos,
    block: Block,
    is_on: bool,
    /// The line runs from the first to the second.
    exits: [Direction; 2],
    rise: Option<Direction>,
    /// Where the line starts within the block, and how far it goes, along x and z.
    start: [f32; 2],
    line: [f32; 2],
}

impl Track {
    pub fn of(pos: BlockPos, rail: BlockState) -> Option<Self> {
        let (mut exits, rise) = (rail.kind() == Kind::Rail).then(|| rail::ends(rail))?;
        // To a cart, a curve starts in the north or south.
        if exits[0].axis() != exits[1].axis() {
            exits.reverse();
        }
        let [start, end] =
            exits.map(|exit| [X, Z].map(|axis| 0.5 + exit.step()[axis] as f32 / 2.0));
        let (line, is_on) = ([end[0] - start[0], end[1] - start[1]], rail.level().is_on());
        Some(Self { pos, block: rail.block(), is_on, exits, rise, start, line })
    }

    #[inline(always)]
    pub fn carry(&self, level: &mut Level, handle: Handle, room: Room) -> Stride {
        let entity = level.entity_mut(handle);
        let (start, top) = (entity.pos, top_speed(cart(entity)));
        entity.fall_distance = 0.0;
        entity.velocity = self.guide(entity.velocity, cart(entity).is_wet);
        let share = if cart(entity).has_rider { 0.75 } else { 1.0 };
        let along = |axis: usize| {
            let length = entity.velocity[axis] * share;
            if length.abs() > top { top.copysign(length) } else { length }
        };
        let wanted = [along(X), 0.0, along(Z)];
        level.run.entities.set_pos(handle, self.onto_the_line(start));
        let is_alone = room.holds(level, level.entity(handle).hitbox().swept(wanted));
        let plan = level.plan_step(handle, wanted, is_alone);
        let stride = level.take_step(handle, &plan);
        let is_calm = plan.is_open || level.touch_blocks(handle);
        if !level.exists(handle) {
            return stride;
        }
        let entity = level.entity_mut(handle);
        let stepped_to = entity.pos;
        slow_down(entity);
        self.follow(level, handle, self.height_at(start));
        self.act(level, handle);
        // Lifted no more than onto a flat rail, it is in the same blocks and presses the same.
        let lift = level.entity(handle).pos[Y] - stepped_to[Y];
        if !is_calm || lift != RAIL_HEIGHT {
            level.touch_blocks(handle);
        }
        stride
    }

    /// From the first exit to the second.
    #[inline(always)]
    fn line(&self) -> Vector {
        [self.line[0].into(), 0.0, self.line[1].into()]
    }

    /// Turns a velocity along the line, after a slope has pulled at it and before a brake does.
    #[inline(always)]
    fn guide(&self, mut velocity: Vector, is_wet: bool) -> Vector {
        if let Some(rise) = self.rise {
            let pull = if is_wet { SLOPE_PULL * 0.2 } else { SLOPE_PULL };
            velocity = sum(velocity, towards(rise, -pull));
        }
        let line = scaled(self.line(), 2.0);
        let is_backwards = velocity[X] * line[X] + velocity[Z] * line[Z] < 0.0;
        let speed = speed_of(velocity).min(GREATEST_SPEED) * if is_backwards { -1.0 } else { 1.0 };
        let length = speed_of(line);
        let guided = [speed * line[X] / length, velocity[Y], speed * line[Z] / length];
        match self.block == Block::POWERED_RAIL && !self.is_on {
            true if speed_of(guided) < 0.03 => [0.0; 3],
            true => product(guided, [0.5, 0.0, 0.5]),
            false => guided,
        }
    }

    /// Where a step starts. On a slope that is a block up, clear of what the slope leans on.
    #[inline(always)]
    fn onto_the_line(&self, [x, _, z]: Vector) -> Vector {
        let (corner, line) = (self.pos.corner(), self.line());
        let first = self.pos.point([self.start[0].into(), 0.0, self.start[1].into()]);
        let progress = match line {
            [0.0, _, _] => z - corner[Z],
            [_, _, 0.0] => x - corner[X],
            _ => ((x - first[X]) * line[X] + (z - first[Z]) * line[Z]) * 2.0,
        };
        let y = corner[Y] + f64::from(self.rise.is_some());
        [first[X] + line[X] * progress, y, first[Z] + line[Z] * progress]
    }

    #[inline(always)]
    fn height_at(&self, point: Vector) -> f64 {
        let flat = f64::from(self.pos.y) + RAIL_HEIGHT;
        let Some(rise) = self.rise else { return flat };
        let axis = rise.axis().index();
        let progress = point[axis] - self.pos.corner()[axis];
        if rise == self.exits[1] { flat - 0.5 + progress + 0.5 } else { flat - progress + 1.0 }
    }

    /// After its step, sets a cart on whatever rail it has reached, and aims it into that block.
    #[inline(always)]
    fn follow(&self, level: &mut Level, handle: Handle, old_height: f64) {
        let Entity { mut pos, mut velocity, .. } = *level.entity(handle);
        let mut feet = BlockPos::containing(pos);
        let crossed = [feet.x - self.pos.x, 0, feet.z - self.pos.z];
        if self.rise.is_some_and(|rise| rise.opposite().step() == crossed) {
            pos[Y] -= 1.0;
            feet = BlockPos::containing(pos);
        }
        if let Some(reached) = &level.spot(feet).track {
            pos[Y] = reached.height_at(pos);
            if old_height != pos[Y] && horizontal_squared(velocity) > 0.0 {
                let speed = speed_of(velocity);
                let factor = (speed + (old_height - pos[Y]) * GAIN_BY_DESCENT) / speed;
                velocity = scaled(velocity, factor);
            }
        }
        if crossed[X] | crossed[Z] != 0 {
            velocity = scaled([crossed[X].into(), 0.0, crossed[Z].into()], speed_of(velocity));
        }
        level.run.entities.set_pos(handle, pos);
        level.entity_mut(handle).velocity = velocity;
    }

    /// What a powered or activator rail does to a cart whose turn began on it.
    #[inline(always)]
    fn act(&self, level: &mut Level, handle: Handle) {
        let is_on = self.is_on;
        match (self.block, cart(level.entity(handle)).kind) {
            (Block::POWERED_RAIL, _) if is_on => {
                level.entity_mut(handle).velocity =
                    self.boost(level, level.entity(handle).velocity);
            }
            (Block::ACTIVATOR_RAIL, CartKind::Hopper) => {
                cart_mut(level.entity_mut(handle)).is_locked = is_on;
            }
            (Block::ACTIVATOR_RAIL, CartKind::Tnt) if is_on => {
                cart_mut(level.entity_mut(handle)).fuse.get_or_insert(tnt::FUSE);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn boost(&self, level: &Level, mut velocity: Vector) -> Vector {
        let speed = speed_of(velocity);
        if speed > 0.01 {
            return velocity.map(|part| part + part / speed * BOOST);
        }
        let conducts = |side: &Direction| level.block_body(self.pos.offset(*side)).conducts();
        if let Some(wall) = self.exits.into_iter().find(conducts).filter(|_| self.rise.is_none()) {
            let axis = wall.axis().index();
            velocity[axis] = towards(wall, -LAUNCH)[axis];
        }
        velocity
    }
}

#[inline]
fn speed_of(velocity: Vector) -> f64 {
    horizontal_squared(velocity).sqrt()
}

/// The drag of a rail, which also ends any fall. A container drags less the emptier it is.
#[inline]
fn slow_down(entity: &mut Entity) {
    if cart(entity).kind == CartKind::Furnace {
        drive(entity);
    }
    let (cart, [x, _, z]) = (cart(entity), entity.velocity);
    let water = if cart.is_wet { DRAG_IN_WATER } else { 1.0 };
    let [rail, water] = match cargo::signal(cart) {
        Some(signal) => [float((0.98 + (15.0 - f32::from(signal.0)) * 0.001) * water), 1.0],
        None => [if cart.has_rider { 0.997 } else { 0.96 }, float(water)],
    };
    entity.velocity = [x * rail * water, 0.0, z * rail * water];
}

/// A furnace pushes with a steady force, which turns with the track.
fn drive(entity: &mut Entity) {
    let [x, _, z] = entity.velocity;
    let (velocity, cart) = ([x, 0.0, z], cart_mut(entity));
    let mut push = [cart.push[0], 0.0, cart.push[1]];
    if horizontal_squared(push) <= 1e-7 {
        entity.velocity = scaled(velocity, 0.98);
        return;
    }
    if horizontal_squared(push) > 1e-4 && horizontal_squared(velocity) > 0.001 {
        let share = (push[X] * x + push[Z] * z) / horizontal_squared(velocity);
        push = scaled(normalized(scaled(velocity, share)), speed_of(push));
        cart.push = [push[X], push[Z]];
    }
    let water = if cart.is_wet { 0.1 } else { 1.0 };
    entity.velocity = scaled(sum(scaled(velocity, 0.8), push), water);
}
