//! One step of an entity, and what the ground then does to its velocity.

use redwire_blocks::{Block, BlockPos, Cuboid, Direction, Kind, Rule, Vector};
use redwire_world::{Entity, EntityKind};

use super::collision::{EPSILON, Obstacles};
use super::vector::{X, Y, Z, difference, float, length_squared, product, sum};
use super::{Handle, cart, contact};
use crate::level::Level;

/// How far below its feet the block lies that an entity slides on, and the one that it lands on.
const SLIDING_DEPTH: f64 = float(0.500001);
pub(super) const LANDING_DEPTH: f64 = float(0.2);
/// No step is longer than this along any axis, so that an absurd velocity cannot hang a run.
const LONGEST_STEP: f64 = 128.0;

/// What came of a step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    pub has_moved: bool,
    /// Whether it was stopped along x or z.
    pub hit_a_wall: bool,
    /// Whether a moving block is near, so that the entity must not come to rest.
    pub is_near_moving_block: bool,
}

impl Level<'_> {
    /// Puts an entity somewhere, whatever is in the way.
    #[inline]
    pub fn teleport(&mut self, handle: Handle, to: Vector) {
        let entity = self.entity_mut(handle);
        if entity.pos == to {
            return;
        }
        let left = (!matches!(entity.kind, EntityKind::Item(_))).then(|| entity.hitbox());
        let cart = cart::is_cart(entity).then_some(entity.id);
        self.run.entities.set_pos(handle, to);
        // A cart tells of its own moves at the end of its turn.
        if cart.is_some() && cart == self.run.entities.turn.map(|(_, whose)| whose) {
            return;
        }
        if let Some(left) = left {
            cart::cargo::note_move(self, handle, left);
            self.disturb_around(left);
            self.disturb_around(self.entity(handle).hitbox());
        }
        self.announce_presence(handle);
    }

    /// Moves an entity by as much of a step of its own as there is room for.
    #[inline]
    pub fn step(&mut self, handle: Handle, mut wanted: Vector) -> Stride {
        let entity = self.entity_mut(handle);
        if let Some(scale) = entity.progress.stuck.take() {
            (wanted, entity.velocity) = (product(wanted, scale), [0.0; 3]);
        }
        self.step_past(handle, wanted, None)
    }

    /// The same for a piston's push, to which blocks that move that way are not solid.
    pub(super) fn step_past(
        &mut self,
        handle: Handle,
        wanted: Vector,
        passable: Option<Direction>,
    ) -> Stride {
        let limited = |axis: usize| wanted[axis].clamp(-LONGEST_STEP, LONGEST_STEP);
        let wanted = [limited(X), limited(Y), limited(Z)];
        let (hitbox, from) = (self.entity(handle).hitbox(), self.entity(handle).pos);
        let (taken, is_near_moving_block) =
            self.with_obstacles(handle, hitbox.swept(wanted), passable, |obstacles| {
                (obstacles.clip(hitbox, wanted), obstacles.has_moving_block)
            });
        let is_hardly_clipped = length_squared(wanted) - length_squared(taken) < EPSILON;
        let counts = length_squared(taken) > EPSILON
            || (is_hardly_clipped && self.has(Rule::TinyStepsCount));
        let to = if counts { sum(from, taken) } else { from };
        self.teleport(handle, to);

        let is_stopped = |axis: usize| (wanted[axis] - taken[axis]).abs() >= float(1e-5);
        let entity = self.entity_mut(handle);
        entity.on_ground = wanted[Y] < 0.0 && wanted[Y] != taken[Y];
        entity.fall_distance -= taken[Y].min(0.0);
        for axis in [X, Z].into_iter().filter(|&axis| is_stopped(axis)) {
            entity.velocity[axis] = 0.0;
        }
        if wanted[Y] != taken[Y] {
            self.come_down(handle);
        }
        if self.exists(handle) {
            let factor = f64::from(self.speed_factor(self.entity(handle)));
            let velocity = &mut self.entity_mut(handle).velocity;
            *velocity = product(*velocity, [factor, 1.0, factor]);
        }
        Stride {
            has_moved: from != to,
            hit_a_wall: is_stopped(X) || is_stopped(Z),
            is_near_moving_block,
        }
    }

    /// Whether anything solid is inside an entity.
    pub fn is_embedded(&mut self, handle: Handle) -> bool {
        let inside = self.entity(handle).hitbox().grown([-EPSILON; 3]);
        self.with_obstacles(handle, inside, None, |obstacles| obstacles.any_overlaps(inside))
    }

    #[inline]
    fn with_obstacles<T>(
        &mut self,
        handle: Handle,
        area: Cuboid,
        passable: Option<Direction>,
        look: impl FnOnce(&Obstacles) -> T,
    ) -> T {
        let mut obstacles = std::mem::take(&mut self.run.obstacles);
        obstacles.find(self, area, self.entity(handle).pos[Y], passable);
        let (entities, mover) = (&self.run.entities, self.entity(handle));
        if entities.has_solid_figures() || is_vehicle(mover) {
            let stops = |other: &Entity| other.id != mover.id && collides(mover, other);
            for other in entities.others_in(area.grown([EPSILON; 3]), stops) {
                obstacles.add_entity(entities.get(other).hitbox());
            }
        }
        let seen = look(&obstacles);
        self.run.obstacles = obstacles;
        seen
    }

    /// A step up or down has been stopped. Slime and beds throw back what falls on them.
    fn come_down(&mut self, handle: Handle) {
        let floor = self.floor_of(self.entity(handle), LANDING_DEPTH);
        let block = self.block_body(floor).block();
        let entity = self.entity_mut(handle);
        let liveliness = if contact::is_alive(entity) { 1.0 } else { 0.8 };
        let rise = entity.velocity[Y];
        entity.velocity[Y] = match block {
            Block::SLIME_BLOCK if rise < 0.0 => -rise * liveliness,
            _ if block.kind() == Kind::Bed && rise < 0.0 => -rise * float(0.66) * liveliness,
            _ if block == Block::SLIME_BLOCK || block.kind() == Kind::Bed => rise,
            _ => 0.0,
        };
        if entity.on_ground {
            let fallen = std::mem::take(&mut entity.fall_distance);
            contact::land_on(self, handle, floor, fallen);
            cart::land(self, handle, floor, fallen);
        }
    }

    /// How well an entity slides on what is under it.
    #[inline]
    pub fn friction(&self, entity: &Entity) -> f32 {
        self.block_body(self.floor_of(entity, SLIDING_DEPTH)).block().friction()
    }

    /// Soul sand and honey slow what is in or on them. Rails and water shield it from the floor.
    #[inline]
    pub(super) fn speed_factor(&self, entity: &Entity) -> f32 {
        let here = self.block_body(entity.block_pos()).block();
        let is_shielded = matches!(here, Block::WATER | Block::BUBBLE_COLUMN)
            || (here.kind() == Kind::Rail && matches!(entity.kind, EntityKind::Cart(_)));
        if here.speed_factor() != 1.0 || is_shielded {
            return here.speed_factor();
        }
        self.block_body(self.floor_of(entity, SLIDING_DEPTH)).block().speed_factor()
    }

    /// The block that far below an entity's middle, or from 1.20 below the nearest that holds it up.
    #[inline]
    pub(super) fn floor_of(&self, entity: &Entity, depth: f64) -> BlockPos {
        let [x, y, z] = entity.pos;
        let under_middle = BlockPos::containing([x, y - depth, z]);
        if !entity.on_ground || !self.has(Rule::NearestBlockIsTheFloor) {
            return under_middle;
        }
        self.supporting_block(entity)
            .map_or(under_middle, |pos| BlockPos { y: under_middle.y, ..pos })
    }

    fn supporting_block(&self, entity: &Entity) -> Option<BlockPos> {
        let mut sole = entity.hitbox();
        (sole.min[Y], sole.max[Y]) = (sole.min[Y] - 1e-6, sole.min[Y]);
        let cells = sole.blocks();
        if (cells.min.x, cells.min.z) == (cells.max.x, cells.max.z) {
            return None;
        }
        let holds = |&pos: &BlockPos| {
            self.block_body(pos).collision_boxes().iter().any(|part| part.at(pos).overlaps(sole))
        };
        let distance = |pos: BlockPos| length_squared(difference(pos.point([0.5; 3]), entity.pos));
        // Of two that are as near, the game takes the later by y, z and x.
        let nearer = |best, pos| if distance(pos) <= distance(best) { pos } else { best };
        cells.positions().filter(holds).reduce(nearer)
    }
}

#[inline]
fn is_vehicle(entity: &Entity) -> bool {
    match &entity.kind {
        EntityKind::Figure(figure) => figure.is_boat(),
        kind => matches!(kind, EntityKind::Cart(_)),
    }
}

/// Everything collides with boats. Carts and boats also collide with whatever they could push.
fn collides(mover: &Entity, other: &Entity) -> bool {
    match &other.kind {
        EntityKind::Figure(figure) if figure.is_solid() => true,
        EntityKind::Figure(figure) => is_vehicle(mover) && figure.is_pushable(),
        kind => is_vehicle(mover) && matches!(kind, EntityKind::Cart(_)),
    }
}
