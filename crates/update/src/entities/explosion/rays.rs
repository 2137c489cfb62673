//! Which blocks an explosion breaks.

use std::sync::LazyLock;

use redwire_blocks::{Block, BlockPos, BlockState, Kind, Vector};

use crate::entities::vector::{float, normalized, scaled, sum};
use crate::level::Level;

/// The rays go through the outermost points of a cube that has this many along each edge.
const POINTS: u8 = 16;
const STEP: f32 = 0.3;
/// What a ray loses in each step, even in air.
const FADING: f32 = 0.225_000_01;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rails {
    Broken,
    Spared,
}

/// The blocks that some ray enters with strength to spare, sorted.
pub(super) fn blocks_reached(
    level: &mut Level,
    centre: Vector,
    power: f32,
    rails: Rails,
) -> Vec<BlockPos> {
    static DIRECTIONS: LazyLock<Vec<Vector>> = LazyLock::new(|| directions().collect());
    let mut reached = Vec::new();
    for &direction in DIRECTIONS.iter() {
        let mut strength = power * (0.7 + level.entity_random() as f32 * 0.6);
        let (mut point, step) = (centre, scaled(direction, float(STEP)));
        while let pos = BlockPos::containing(point)
            && strength > 0.0
            && pos.is_in_world()
        {
            let state = level.block_body(pos);
            if !state.is_air() {
                let is_rail = |pos| level.block_body(pos).kind() == Kind::Rail;
                let is_spared = rails == Rails::Spared && (is_rail(pos) || is_rail(pos.up()));
                strength -= (if is_spared { 0.0 } else { resistance(state) } + 0.3) * STEP;
                reached.extend((strength > 0.0 && !is_spared).then_some(pos));
            }
            (point, strength) = (sum(point, step), strength - FADING);
        }
    }
    reached.sort_unstable();
    reached.dedup();
    reached
}

fn directions() -> impl Iterator<Item = Vector> {
    const LAST: u8 = POINTS - 1;

    let row = |x, y| (0..POINTS).map(move |z| [x, y, z]);
    let points = (0..POINTS).flat_map(move |x| (0..POINTS).flat_map(move |y| row(x, y)));
    let coordinate = |index: u8| f64::from(f32::from(index) / f32::from(LAST) * 2.0 - 1.0);
    points
        .filter(|point| point.contains(&0) || point.contains(&LAST))
        .map(move |point| normalized(point.map(coordinate)))
}

fn resistance(state: BlockState) -> f32 {
    let of_water = if state.is_submerged() { Block::WATER.blast_resistance() } else { 0.0 };
    state.block().blast_resistance().max(of_water)
}

#[test]
fn there_are_1352_rays() {
    assert_eq!(directions().count(), 1352);
}
