//! How water and lava carry entities.

use redwire_blocks::{
    Block, BlockPos, BlockState, Cuboid, Direction, Kind, Material, Property, Vector,
};
use redwire_world::Entity;

use super::Handle;
use super::spots::after;
use super::store::Slot;
use super::vector::{X, Y, Z, length_squared, normalized, scaled, sum};
use crate::level::Level;

const WATER_PUSH: f64 = 0.014;
const LAVA_PUSH: f64 = 0.007 / 3.0;
/// An entity that has all but stopped gets at least this much.
const LEAST_PUSH: f64 = 0.003 * 1.5;
const SOURCE_HEIGHT: f32 = 8.0 / 9.0;

/// How far above its feet each liquid stands that an entity touches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Immersion {
    pub water: Option<f64>,
    pub lava: Option<f64>,
}

impl Immersion {
    pub fn is_dry(self) -> bool {
        self.water.is_none() && self.lava.is_none()
    }
}

/// What liquids do to an entity where it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Currents {
    /// The [stamp](super::spots::Spots::stamp) for which this holds, or 0.
    stamp: u64,
    immersion: Immersion,
    /// That of water, and that of lava.
    pushes: [Option<Vector>; 2],
}

impl Currents {
    #[inline]
    pub fn forget(&mut self) {
        self.stamp = 0;
    }
}

/// The sum over the blocks of one liquid that an entity touches.
#[derive(Default)]
struct Pull {
    blocks: u32,
    deepest: f64,
    total: Vector,
}

impl Pull {
    #[inline(always)]
    fn add(&mut self, depth: f64, flow: Vector) {
        if depth > self.deepest {
            self.deepest = depth;
        }
        let share = if self.deepest < 0.4 { self.deepest } else { 1.0 };
        (self.total, self.blocks) = (sum(self.total, scaled(flow, share)), self.blocks + 1);
    }

    #[inline(always)]
    fn depth(&self) -> Option<f64> {
        (self.blocks > 0).then_some(self.deepest)
    }

    #[inline(always)]
    fn push(&self, strength: f64) -> Option<Vector> {
        (self.blocks > 0 && self.total != [0.0; 3])
            .then(|| scaled(normalized(scaled(self.total, 1.0 / f64::from(self.blocks))), strength))
    }
}

/// The liquid in one block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stream {
    is_lava: bool,
    /// The height of its surface in the world.
    top: f64,
    flow: Vector,
}

impl Stream {
    pub fn at(level: &Level, pos: BlockPos, state: BlockState) -> Option<Self> {
        let is_lava = liquid_in(state)? == Block::LAVA;
        Some(Self { is_lava, top: surface_of(level, pos), flow: flow(level, pos, state) })
    }
}

impl Level<'_> {
    /// Adds the push of the liquids that an entity touches to its velocity, in its turn.
    #[inline(always)]
    pub fn apply_currents(&mut self, handle: Handle) -> (Immersion, &mut Entity) {
        // An item's turn begins where the last one ended, and both ask.
        if self.run.entities.slots[handle].currents.stamp != self.run.spots.stamp() {
            self.find_currents(handle);
        }
        let Slot { entity, currents, .. } = &mut self.run.entities.slots[handle];
        if let Some(push) = currents.pushes[0] {
            carry(&mut entity.velocity, push);
        }
        if let Some(push) = currents.pushes[1] {
            carry(&mut entity.velocity, push);
        }
        if currents.immersion.water.is_some() {
            (entity.fall_distance, entity.fire_ticks) = (0.0, 0);
        }
        (currents.immersion, entity)
    }

    fn find_currents(&mut self, handle: Handle) {
        let hitbox = self.entity(handle).hitbox();
        let (area, feet) = (hitbox.grown([-0.001; 3]), hitbox.min[Y]);
        let (water, has_lava) = self.pull(area, feet, false);
        let mut currents = Currents {
            stamp: self.run.spots.stamp(),
            immersion: Immersion { water: water.depth(), lava: None },
            pushes: [water.push(WATER_PUSH), None],
        };
        if has_lava {
            let (lava, _) = self.pull(area, feet, true);
            (currents.immersion.lava, currents.pushes[1]) = (lava.depth(), lava.push(LAVA_PUSH));
        }
        self.run.entities.slots[handle].currents = currents;
    }

    /// The pull of one liquid on an area, and whether the other is there too.
    #[inline(always)]
    fn pull(&mut self, area: Cuboid, feet: f64, of_lava: bool) -> (Pull, bool) {
        let (mut pull, mut has_other, cells) = (Pull::default(), false, area.blocks());
        // A box with no size has been turned inside out.
        let (min, max) = (cells.min, cells.max);
        let mut next = (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(min);
        while let Some(pos) = next {
            match &self.spot(pos).stream {
                Some(stream) if stream.top < area.min[Y] => {}
                Some(stream) if stream.is_lava != of_lava => has_other = true,
                Some(stream) => pull.add(stream.top - feet, stream.flow),
                None => {}
            }
            next = after(pos, cells);
        }
        (pull, has_other)
    }
}

#[inline(always)]
fn carry(velocity: &mut Vector, mut push: Vector) {
    let is_still = velocity[X].abs() < 0.003 && velocity[Z].abs() < 0.003;
    if is_still && length_squared(push).sqrt() < LEAST_PUSH {
        push = scaled(normalized(push), LEAST_PUSH);
    }
    *velocity = sum(*velocity, push);
}

/// The height in the world to which the liquid at `pos` stands.
pub(super) fn surface_of(level: &Level, pos: BlockPos) -> f64 {
    let state = level.block_body(pos);
    let is_covered = liquid_in(level.block_body(pos.up())) == liquid_in(state);
    f64::from(pos.y as f32 + if is_covered { 1.0 } else { own_height(state) })
}

/// `Block::WATER` or `Block::LAVA`.
#[inline]
pub(super) fn liquid_in(state: BlockState) -> Option<Block> {
    if state.kind() == Kind::Liquid {
        Some(state.block())
    } else {
        state.is_submerged().then_some(Block::WATER)
    }
}

fn level_of(state: BlockState) -> u8 {
    state.number(Property::Level).filter(|_| state.kind() == Kind::Liquid).unwrap_or(0)
}

fn is_falling(state: BlockState) -> bool {
    level_of(state) >= 8
}

fn own_height(state: BlockState) -> f32 {
    if is_falling(state) { SOURCE_HEIGHT } else { f32::from(8 - level_of(state)) / 9.0 }
}

/// The direction of the flow: down the slope of the surface, and steeply down a fall by a wall.
fn flow(level: &Level, pos: BlockPos, state: BlockState) -> Vector {
    let liquid = liquid_in(state);
    let height_at = |pos| {
        let other = level.block_body(pos);
        (liquid_in(other) == liquid).then(|| own_height(other))
    };
    let mut slope = [0.0; 3];
    for side in Direction::HORIZONTAL_ORDER {
        let (beside, neighbor) = (pos.offset(side), level.block_body(pos.offset(side)));
        let is_open =
            liquid_in(neighbor).is_none() && !neighbor.block().material().blocks_movement();
        let below =
            || height_at(beside.down()).filter(|_| is_open).map(|height| height - SOURCE_HEIGHT);
        if let Some(height) = height_at(beside).or_else(below) {
            let drop = f64::from(own_height(state) - height);
            slope = sum(slope, side.step().map(|unit| f64::from(unit) * drop));
        }
    }
    let is_wall = |at, side| {
        let wall = level.block_body(at);
        liquid_in(wall) != liquid
            && wall.block().material() != Material::Ice
            && wall.is_face_full(side)
    };
    let by_a_wall = |side| is_wall(pos.offset(side), side) || is_wall(pos.offset(side).up(), side);
    if is_falling(state) && Direction::HORIZONTAL_ORDER.into_iter().any(by_a_wall) {
        slope = sum(normalized(slope), [0.0, -6.0, 0.0]);
    }
    normalized(slope)
}
