//! How water and lava carry entities.

use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind, Material, Property, Vector};

use super::Handle;
use super::vector::{X, Y, Z, length_squared, normalized, scaled, sum};
use crate::level::Level;

const WATER_PUSH: f64 = 0.014;
const LAVA_PUSH: f64 = 0.007 / 3.0;
/// An entity that has all but stopped gets at least this much.
const LEAST_PUSH: f64 = 0.003 * 1.5;
const SOURCE_HEIGHT: f32 = 8.0 / 9.0;
const CACHED_FLOWS: usize = 1024;

/// How far above its feet each liquid stands that an entity touches.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub water: Option<f64>,
    pub lava: Option<f64>,
}

impl Immersion {
    pub fn is_dry(self) -> bool {
        self.water.is_none() && self.lava.is_none()
    }
}

/// The liquid in one block.
#[derive(Clone, Copy, Debug, Default)]
struct Stream {
    /// The height of its surface in the world.
    top: f64,
    flow: Vector,
}

/// What has been worked out of liquids since the last write that could change it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flows {
    /// By a hash of the position: that position, one more than the count of writes, and the answer.
    known: Vec<(BlockPos, u64, Stream)>,
    writes: u64,
}

impl Flows {
    #[inline]
    pub fn forget(&mut self) {
        self.writes += 1;
    }

    /// Counts the writes that an entity could feel.
    #[inline]
    pub fn writes(&self) -> u64 {
        self.writes
    }
}

impl Level<'_> {
    /// Adds the push of the liquids that an entity touches to its velocity.
    #[inline]
    pub fn apply_currents(&mut self, handle: Handle) -> Immersion {
        let hitbox = self.entity(handle).hitbox();
        let (area, feet) = (hitbox.grown([-0.001; 3]), hitbox.min[Y]);
        let (cells, mut liquids) = (area.blocks(), [(None::<f64>, [0.0; 3], 0); 2]);
        for x in cells.min.x..=cells.max.x {
            for y in cells.min.y..=cells.max.y {
                for z in cells.min.z..=cells.max.z {
                    let pos = BlockPos::new(x, y, z);
                    let Some(liquid) = liquid_in(self.block_body(pos)) else { continue };
                    let Stream { top, flow } = self.stream_at(pos);
                    if top >= area.min[Y] {
                        let (depth, total, count) =
                            &mut liquids[usize::from(liquid == Block::LAVA)];
                        let deepest = (top - feet).max(depth.unwrap_or(0.0));
                        *total =
                            sum(*total, scaled(flow, if deepest < 0.4 { deepest } else { 1.0 }));
                        (*depth, *count) = (Some(deepest), *count + 1);
                    }
                }
            }
        }
        for ((_, total, count), strength) in liquids.into_iter().zip([WATER_PUSH, LAVA_PUSH]) {
            if total != [0.0; 3] {
                let velocity = &mut self.entity_mut(handle).velocity;
                let mut push = scaled(normalized(scaled(total, 1.0 / f64::from(count))), strength);
                let is_still = velocity[X].abs() < 0.003 && velocity[Z].abs() < 0.003;
                if is_still && length_squared(push).sqrt() < LEAST_PUSH {
                    push = scaled(normalized(push), LEAST_PUSH);
                }
                *velocity = sum(*velocity, push);
            }
        }
        let [(water, ..), (lava, ..)] = liquids;
        if water.is_some() {
            let entity = self.entity_mut(handle);
            (entity.fall_distance, entity.fire_ticks) = (0.0, 0);
        }
        Immersion { water, lava }
    }

    #[inline]
    fn stream_at(&mut self, pos: BlockPos) -> Stream {
        let hash = pos.x.wrapping_add(pos.y.wrapping_mul(331)).wrapping_add(pos.z.wrapping_mul(67));
        let (slot, stamp) = (hash as usize % CACHED_FLOWS, self.run.flows.writes + 1);
        if let Some(&(at, since, stream)) = self.run.flows.known.get(slot)
            && (at, since) == (pos, stamp)
        {
            return stream;
        }
        let (top, state) = (surface_of(self, pos), self.block_body(pos));
        let stream = Stream { top, flow: flow(self, pos, state) };
        self.run.flows.known.resize(CACHED_FLOWS, Default::default());
        self.run.flows.known[slot] = (pos, stamp, stream);
        stream
    }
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
