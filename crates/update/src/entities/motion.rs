//! One step of an entity, and what the ground then does to its velocity.

use redwire_blocks::{Block, BlockPos, BlockView, Direction, Kind, Rule, Vector};
use redwire_world::{Entity, EntityKind};

use super::plan::{Plan, intended};
use super::vector::{Y, difference, float, length_squared, product};
use super::{Handle, cart, contact};
use crate::level::Level;

/// How far below its feet the block lies that an entity slides on, and the one that it lands on.
const SLIDING_DEPTH: f64 = float(0.500001);
pub(super) const LANDING_DEPTH: f64 = float(0.2);
/// An item feels deeper, so it slides on the ice under a chest or soul sand.
const ITEM_SLIDING_DEPTH: f64 = float(0.999999);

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
    #[inline(never)]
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
    pub fn step(&mut self, handle: Handle, wanted: Vector) -> Stride {
        let wanted = intended(self.entity(handle), wanted);
        let plan = self.search(handle, wanted, None);
        self.take_step(handle, &plan)
    }

    /// A piston's push, to which blocks that move that way are not solid.
    pub(super) fn step_past(&mut self, handle: Handle, wanted: Vector, passable: Direction) {
        let plan = self.search(handle, wanted, Some(passable));
        self.carry_out(handle, &plan);
    }

    #[inline(always)]
    pub fn take_step(&mut self, handle: Handle, plan: &Plan) -> Stride {
        let game = self.game();
        let entity = self.entity_mut(handle);
        if entity.progress.stuck.take().is_some() {
            entity.velocity = [0.0; 3];
        }
        let has_landed = plan.has_landed();
        if !plan.is_open || (has_landed && (entity.fall_distance != 0.0 || plan.falls())) {
            return self.carry_out(handle, plan);
        }
        let (to, is_item) =
            (plan.end(entity.pos, game), matches!(entity.kind, EntityKind::Item(_)));
        let stride = plan.stride(entity.pos != to);
        plan.brake(entity);
        if has_landed {
            entity.velocity[Y] = 0.0;
        }
        if stride.has_moved {
            self.run.entities.set_pos(handle, to);
            if is_item && self.run.entities.is_any_at_rest() {
                cart::cargo::wake_hopper_carts(self, self.entity(handle).hitbox());
            }
        }
        stride
    }

    /// Takes a step, with all that the blocks around may make of it.
    #[inline(never)]
    fn carry_out(&mut self, handle: Handle, plan: &Plan) -> Stride {
        let from = self.entity(handle).pos;
        let to = plan.end(from, self.game());
        self.teleport(handle, to);
        plan.brake(self.entity_mut(handle));
        if plan.has_landed() {
            self.come_down(handle);
        }
        if self.exists(handle) {
            let factor = f64::from(self.speed_factor(self.entity(handle)));
            let velocity = &mut self.entity_mut(handle).velocity;
            *velocity = product(*velocity, [factor, 1.0, factor]);
        }
        plan.stride(from != to)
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
    #[inline(never)]
    pub fn friction(&self, entity: &Entity) -> f32 {
        self.block_body(self.floor_of(entity, sliding_depth(entity))).block().friction()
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
        // Before 1.20 an item's greater depth counts for friction alone.
        let is_one_floor = self.has(Rule::NearestBlockIsTheFloor);
        let depth = if is_one_floor { sliding_depth(entity) } else { SLIDING_DEPTH };
        self.block_body(self.floor_of(entity, depth)).block().speed_factor()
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
fn sliding_depth(entity: &Entity) -> f64 {
    if matches!(entity.kind, EntityKind::Item(_)) { ITEM_SLIDING_DEPTH } else { SLIDING_DEPTH }
}
