//! What blocks and the entities in or on them do to each other.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Cuboid, Kind, Property, Rule, Vector,
};
use redwire_world::{Entity, EntityKind};

use super::currents::Immersion;
use super::motion::LANDING_DEPTH;
use super::vector::{X, Y, Z, float};
use super::{Handle, cart, figure, item};
use crate::behaviour::{self, hopper};
use crate::level::Level;
use crate::{Event, UpdateFlags, WarningKind};

const TICKS_A_SECOND: u16 = 20;

/// What hurts an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Harm {
    Fire,
    Cactus,
    Blast,
}

impl Level<'_> {
    /// Lets the blocks that an entity is in or on act, and says whether all would leave it at rest.
    #[inline(never)]
    pub fn touch_blocks(&mut self, handle: Handle) -> bool {
        if self.exists(handle) && self.entity(handle).on_ground {
            self.tread(handle);
        }
        if !self.exists(handle) {
            return false;
        }
        let margin = if self.has(Rule::TinyStepsCount) { float(1e-5) } else { 0.001 };
        let (cells, mut is_calm) =
            (self.entity(handle).hitbox().grown([-margin; 3]).blocks(), true);
        for x in cells.min.x..=cells.max.x {
            for y in cells.min.y..=cells.max.y {
                for z in cells.min.z..=cells.max.z {
                    let pos = BlockPos::new(x, y, z);
                    let state = self.block_body(pos);
                    if acts_on_entities(state.block()) {
                        is_calm &= self.exists(handle) && self.touch(handle, pos, state);
                    }
                }
            }
        }
        is_calm && self.exists(handle)
    }

    fn touch(&mut self, handle: Handle, pos: BlockPos, state: BlockState) -> bool {
        match (state.kind(), state.block()) {
            (_, block) if is_sensor(block) => {
                if state.level().is_on() || self.felt_by(pos, state).is_empty() {
                    return true;
                }
                self.emit(Event::Touched { id: self.entity(handle).id, pos });
                if let Some(sensor) = behaviour::of(state) {
                    self.nested(pos, |level| sensor.feel(level, pos, state));
                }
            }
            (Kind::Hopper, _) => return hopper::pickup::take_from_inside(self, pos, state, handle),
            (Kind::BubbleColumn, _) => self.bubble(handle, pos, state),
            (_, Block::COBWEB) => self.entangle(handle, [0.25, float(0.05), 0.25]),
            (_, Block::POWDER_SNOW) => {
                self.entangle(handle, [float(0.9), 1.5, float(0.9)]);
                self.entity_mut(handle).fire_ticks = 0;
            }
            (_, Block::HONEY_BLOCK) => return !slide_down_honey(self.entity_mut(handle), pos),
            (_, Block::CACTUS) => self.hurt(handle, 1.0, Harm::Cactus),
            (_, Block::SOUL_FIRE) => self.scorch(handle, 8, 2.0),
            (_, Block::FIRE) => self.scorch(handle, 8, 1.0),
            (_, Block::LAVA_CAULDRON) if self.entity(handle).pos[Y] < f64::from(pos.y) + 0.9375 => {
                self.scorch(handle, 15, 4.0);
            }
            (Kind::BigDripleaf, _)
            | (_, Block::NETHER_PORTAL | Block::END_PORTAL | Block::END_GATEWAY) => {
                self.warn(pos, state.block(), WarningKind::TouchedByEntity);
                return true;
            }
            _ => return true,
        }
        false
    }

    /// Slime slows what slides on it, and redstone ore lights.
    fn tread(&mut self, handle: Handle) {
        let floor = self.floor_of(self.entity(handle), LANDING_DEPTH);
        let state = self.block_body(floor);
        let velocity = &mut self.entity_mut(handle).velocity;
        if state.block() == Block::SLIME_BLOCK && velocity[Y].abs() < 0.1 {
            let factor = 0.4 + velocity[Y].abs() * 0.2;
            (velocity[X], velocity[Z]) = (velocity[X] * factor, velocity[Z] * factor);
        } else if state.kind() == Kind::RedstoneOre && !state.is(Property::Lit) {
            self.emit(Event::Touched { id: self.entity(handle).id, pos: floor });
            self.set_block(floor, state.with(Property::Lit, true), UpdateFlags::NOTIFY_ALL);
        }
    }

    fn bubble(&mut self, handle: Handle, pos: BlockPos, column: BlockState) {
        let is_at_the_surface = self.block_body(pos.up()).is_air();
        let entity = self.entity_mut(handle);
        let rise = entity.velocity[Y];
        entity.velocity[Y] = match (column.is(Property::Drag), is_at_the_surface) {
            (true, true) => (rise - 0.03).max(-0.9),
            (true, false) => (rise - 0.03).max(-0.3),
            (false, true) => (rise + 0.1).min(1.8),
            (false, false) => (rise + 0.06).min(0.7),
        };
        entity.fall_distance = 0.0;
    }

    fn entangle(&mut self, handle: Handle, scale: Vector) {
        let entity = self.entity_mut(handle);
        (entity.progress.stuck, entity.fall_distance) = (Some(scale), 0.0);
    }

    /// What a turn begins with: the currents, and the harm of fire and lava.
    #[inline(always)]
    pub fn begin_turn(&mut self, handle: Handle) -> Immersion {
        let (immersion, entity) = self.apply_currents(handle);
        if entity.fire_ticks > 0 || immersion.lava.is_some() {
            self.burn(handle, immersion);
        }
        immersion
    }

    #[cold]
    fn burn(&mut self, handle: Handle, immersion: Immersion) {
        let entity = self.entity_mut(handle);
        let burning = entity.fire_ticks;
        entity.fire_ticks = burning.saturating_sub(1);
        if immersion.lava.is_some() {
            entity.fall_distance *= 0.5;
            self.scorch(handle, 15, 4.0);
        } else if burning > 0 && burning.is_multiple_of(TICKS_A_SECOND) {
            self.hurt(handle, 1.0, Harm::Fire);
        }
    }

    fn scorch(&mut self, handle: Handle, seconds: u16, damage: f32) {
        let entity = self.entity_mut(handle);
        let is_fireproof = match &entity.kind {
            EntityKind::Item(loose) => item::is_fireproof(loose.stack.item),
            kind => matches!(kind, EntityKind::Tnt { .. } | EntityKind::Falling(_)),
        };
        if !is_fireproof {
            entity.fire_ticks = entity.fire_ticks.max(seconds * TICKS_A_SECOND);
            self.hurt(handle, damage, Harm::Fire);
        }
    }

    /// Harms an entity, which may be the end of it.
    pub fn hurt(&mut self, handle: Handle, damage: f32, harm: Harm) {
        match self.entity(handle).kind {
            EntityKind::Item(_) => item::hurt(self, handle, damage, harm),
            EntityKind::Figure(_) => figure::harm::hurt(self, handle, damage, harm),
            EntityKind::Cart(_) => cart::hurt(self, handle, damage, harm),
            _ => {}
        }
    }

    /// Wakes the hoppers that could take an entity where it now is.
    #[inline]
    pub(super) fn announce_presence(&mut self, handle: Handle) {
        let entity = self.entity(handle);
        if matches!(entity.kind, EntityKind::Item(_)) {
            let hitbox = entity.hitbox();
            hopper::pickup::wake_hoppers_under(self, hitbox);
            cart::cargo::wake_hopper_carts(self, hitbox);
        }
    }

    /// How many entities a pressure plate, tripwire or detector rail feels, with those that an
    /// action has put there.
    pub fn weight_on(&self, pos: BlockPos, sensor: BlockState) -> u32 {
        self.occupants(pos).saturating_add(self.felt_by(pos, sensor).len() as u32)
    }

    /// The entities that a pressure plate, tripwire or detector rail feels.
    pub fn felt_by(&self, pos: BlockPos, sensor: BlockState) -> Vec<Handle> {
        self.run.entities.felt_by(self.game(), pos, sensor)
    }
}

impl super::Entities {
    /// The entities that a pressure plate, tripwire or detector rail feels.
    pub fn felt_by(
        &self,
        game: redwire_blocks::Game,
        pos: BlockPos,
        sensor: BlockState,
    ) -> Vec<Handle> {
        let inset = |side: f64, bottom: f64, top: f64| {
            Cuboid { min: [side, bottom, side], max: [1.0 - side, top, 1.0 - side] }.at(pos)
        };
        let area = match sensor.kind() {
            Kind::Rail => inset(0.2, 0.0, 0.8),
            Kind::Tripwire if sensor.is(Property::Attached) => inset(0.0, 0.0625, 0.15625),
            Kind::Tripwire => inset(0.0, 0.0, 0.5),
            _ if game.has(Rule::PlatesFeelFurther) => inset(0.0625, 0.0, 0.25),
            _ => inset(0.125, 0.0, 0.25),
        };
        self.all_in(area, |entity| match sensor.block() {
            Block::DETECTOR_RAIL => matches!(entity.kind, EntityKind::Cart(_)),
            _ if figure::is_weightless(entity) => false,
            Block::STONE_PRESSURE_PLATE | Block::POLISHED_BLACKSTONE_PRESSURE_PLATE => {
                is_alive(entity)
            }
            _ => true,
        })
    }
}

/// Whether it is a pressure plate, tripwire or a detector rail.
#[inline]
pub(crate) fn is_sensor(block: Block) -> bool {
    matches!(block.kind(), Kind::PressurePlate | Kind::Tripwire) || block == Block::DETECTOR_RAIL
}

/// Whether a block does more to an entity in or on it, or because of one, than stop it, carry it
/// along or let it slide.
#[inline]
pub(super) fn acts_on_entities(block: Block) -> bool {
    use Kind::*;
    is_sensor(block)
        || matches!(block.kind(), Hopper | BubbleColumn | BigDripleaf | Bed | RedstoneOre)
        || matches!(block, Block::COBWEB | Block::POWDER_SNOW | Block::CACTUS)
        || matches!(block, Block::HONEY_BLOCK | Block::SLIME_BLOCK | Block::SOUL_SAND)
        || matches!(block, Block::FIRE | Block::SOUL_FIRE | Block::LAVA_CAULDRON)
        || matches!(block, Block::NETHER_PORTAL | Block::END_PORTAL | Block::END_GATEWAY)
}

/// Whether it is a mob or an armour stand.
pub(super) fn is_alive(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Figure(figure) if !figure.is_boat())
}

/// Slows an entity that falls along the side of a honey block, and says whether it did.
fn slide_down_honey(entity: &mut Entity, honey: BlockPos) -> bool {
    let (middle, [x, fall, z]) = (honey.point([0.5; 3]), entity.velocity);
    let edge = 0.4375 + f64::from(entity.kind.size()[0] / 2.0);
    let is_outside = |axis: usize| (middle[axis] - entity.pos[axis]).abs() + 1e-7 > edge;
    let slides = !entity.on_ground
        && entity.pos[Y] <= f64::from(honey.y) + 0.9375 - 1e-7
        && fall < -0.08
        && (is_outside(X) || is_outside(Z));
    if slides {
        let factor = if fall < -0.13 { -0.05 / fall } else { 1.0 };
        (entity.velocity, entity.fall_distance) = ([x * factor, -0.05, z * factor], 0.0);
    }
    slides
}

/// An entity has landed after a fall. Only a mob of some bulk tramples farmland.
pub(super) fn land_on(level: &mut Level, handle: Handle, floor: BlockPos, fallen: f64) {
    let entity = level.entity(handle);
    let ([width, height], [x, _, z], id) = (entity.kind.size(), entity.pos, entity.id);
    let could_trample = is_alive(entity) && width * width * height > 0.512 && fallen > 0.5;
    if could_trample
        && level.block(floor).block() == Block::FARMLAND
        && level.entity_random() < fallen - 0.5
    {
        // Dirt is higher than farmland.
        level.teleport(handle, [x, f64::from(floor.y) + 1.0, z]);
        level.emit(Event::Touched { id, pos: floor });
        level.set_block(floor, Block::DIRT.into(), UpdateFlags::NOTIFY_ALL);
    }
}
