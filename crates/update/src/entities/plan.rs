//! How much of a step there is room for.

use redwire_blocks::{Cuboid, Direction, Game, Rule, Vector};
use redwire_world::{Entity, EntityKind};

use super::collision::EPSILON;
use super::motion::Stride;
use super::open_way::OpenWay;
use super::vector::{X, Y, Z, float, length_squared, product, sum};
use super::{Entities, Handle};
use crate::level::Level;

/// No step is longer than this along any axis, so that an absurd velocity cannot hang a run.
const LONGEST_STEP: f64 = 128.0;

/// A step that has been worked out and not yet taken.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    wanted: Vector,
    /// As much of it as there is room for.
    taken: Vector,
    is_near_moving_block: bool,
    /// Whether anything solid is inside the entity where it starts.
    pub is_embedded: bool,
    /// Whether it is known that no block on the way, or under it, acts on entities.
    pub is_open: bool,
    /// That of the floor where it ends, if that is known.
    pub friction: Option<f32>,
}

impl Level<'_> {
    /// Works out the step of an item or a cart whose turn it is. `is_alone` says that no other
    /// entity can be in its way.
    #[inline(always)]
    pub fn plan_step(&mut self, handle: Handle, wanted: Vector, is_alone: bool) -> Plan {
        let entity = self.entity(handle);
        let (hitbox, wanted) = (entity.hitbox(), intended(entity, wanted));
        if length_squared(wanted) < LONGEST_STEP * LONGEST_STEP
            && (is_alone
                || self.run.entities.in_the_way_of(entity, hitbox.swept(wanted)).is_empty())
            && let Some(OpenWay { taken, friction }) = self.open_way(hitbox, wanted)
        {
            debug_assert_eq!(taken, self.search(handle, wanted, None).taken);
            let (is_near_moving_block, is_embedded, is_open) = (false, false, true);
            return Plan { wanted, taken, is_near_moving_block, is_embedded, is_open, friction };
        }
        self.search(handle, wanted, None)
    }

    /// Whether anything solid is inside an entity.
    pub fn is_embedded(&mut self, handle: Handle) -> bool {
        self.search(handle, [0.0; 3], None).is_embedded
    }

    /// Works out any step, from the obstacles around it.
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        handle: Handle,
        wanted: Vector,
        passable: Option<Direction>,
    ) -> Plan {
        let wanted = wanted.map(|length| length.clamp(-LONGEST_STEP, LONGEST_STEP));
        let mut obstacles = std::mem::take(&mut self.run.obstacles);
        let mover = self.entity(handle);
        let (hitbox, area) = (mover.hitbox(), mover.hitbox().swept(wanted));
        obstacles.find(self, area, mover.pos[Y], passable);
        for other in self.run.entities.in_the_way_of(mover, area) {
            obstacles.add_entity(self.entity(other).hitbox());
        }
        let plan = Plan {
            wanted,
            taken: obstacles.clip(hitbox, wanted),
            is_near_moving_block: obstacles.has_moving_block,
            is_embedded: obstacles.any_overlaps(hitbox.grown([-EPSILON; 3])),
            is_open: false,
            friction: None,
        };
        self.run.obstacles = obstacles;
        plan
    }
}

impl Plan {
    #[inline(always)]
    pub(super) fn falls(&self) -> bool {
        self.taken[Y] < 0.0
    }

    /// Whether it is stopped on its way up or down.
    #[inline(always)]
    pub(super) fn has_landed(&self) -> bool {
        self.wanted[Y] != self.taken[Y]
    }

    #[inline(always)]
    pub(super) fn end(&self, from: Vector, game: Game) -> Vector {
        let is_hardly_clipped =
            || length_squared(self.wanted) - length_squared(self.taken) < EPSILON;
        let counts = length_squared(self.taken) > EPSILON
            || (is_hardly_clipped() && game.has(Rule::TinyStepsCount));
        if counts { sum(from, self.taken) } else { from }
    }

    #[inline(always)]
    fn is_stopped(&self, axis: usize) -> bool {
        (self.wanted[axis] - self.taken[axis]).abs() >= float(1e-5)
    }

    /// What the step does to an entity, but for its place and its rise or fall.
    #[inline(always)]
    pub(super) fn brake(&self, entity: &mut Entity) {
        entity.on_ground = self.wanted[Y] < 0.0 && self.has_landed();
        if self.taken[Y] < 0.0 {
            entity.fall_distance -= self.taken[Y];
        }
        for axis in [X, Z] {
            if self.is_stopped(axis) {
                entity.velocity[axis] = 0.0;
            }
        }
    }

    #[inline(always)]
    pub(super) fn stride(&self, has_moved: bool) -> Stride {
        let hit_a_wall = self.is_stopped(X) || self.is_stopped(Z);
        Stride { has_moved, hit_a_wall, is_near_moving_block: self.is_near_moving_block }
    }
}

/// A step of an entity's own, which a cobweb or the like shortens.
#[inline(always)]
pub(super) fn intended(entity: &Entity, wanted: Vector) -> Vector {
    entity.progress.stuck.map_or(wanted, |scale| product(wanted, scale))
}

impl Entities {
    /// The entities in an area that would stop the mover.
    #[inline(never)]
    fn in_the_way_of(&self, mover: &Entity, area: Cuboid) -> Vec<Handle> {
        if !self.has_solid_figures() && !is_vehicle(mover) {
            return Vec::new();
        }
        let stops = |other: &Entity| other.id != mover.id && collides(mover, other);
        self.others_in(area.grown([EPSILON; 3]), stops)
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
