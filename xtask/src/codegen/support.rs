//! Works out from a state's shape whether it conducts and what it can hold.

use super::data::{BlockData, Cuboid};
use super::fits;

/// Full cubes that do not conduct: see-through materials, and blocks that opt out.
const INSULATING: &str = "*glass glowstone sea_lantern beacon ice frosted_ice tnt *_leaves \
    chorus_flower redstone_block observer piston sticky_piston *copper_bulb *copper_grate";
/// Blocks that entities sink into, but that hold and conduct as cubes do.
const SOFT: &str = "soul_sand mud";

/// A rectangle on a face, in sixteenths: the two minimum coordinates, then the two maximum ones.
type Patch = [u32; 4];

const WHOLE: &[Patch] = &[[0, 0, 16, 16]];
const MIDDLE: &[Patch] = &[[7, 7, 9, 9]];
const RIM: &[Patch] = &[[0, 0, 16, 2], [0, 14, 16, 16], [0, 0, 2, 16], [14, 0, 16, 16]];
/// What must lie over a wall to raise its north, south, west and east arms, and its post.
const OVER_WALL: [Patch; 5] =
    [[0, 7, 9, 9], [7, 7, 16, 9], [7, 0, 9, 9], [7, 7, 9, 16], [7, 7, 9, 9]];

/// A face as its axis and whether it is at that axis's high end.
type Face = (usize, bool);

const DOWN: Face = (1, false);
const UP: Face = (1, true);
pub const FACES: [Face; 6] = [DOWN, UP, (2, false), (2, true), (0, false), (0, true)];
const CUBE: Cuboid = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0];
const CONDUCTS: u16 = 1 << 9;

/// The bit of `redwire_blocks`' `state_table` that says whether a state conducts.
pub fn conduction(block: &BlockData, state: usize) -> u16 {
    let conducts =
        fits(&block.name, SOFT) || (block.shape(state) == [CUBE] && !fits(&block.name, INSULATING));
    u16::from(conducts) * CONDUCTS
}

/// Its other bits, from the shape that holds blocks and the one that entities collide with.
pub fn bits(shape: &[Cuboid], collision: &[Cuboid]) -> u16 {
    let faces = FACES.map(|face| covers(shape, face, WHOLE));
    let partial = [covers(shape, UP, MIDDLE), covers(shape, UP, RIM), covers(shape, DOWN, MIDDLE)];
    let over_wall = OVER_WALL.map(|patch| covers(collision, DOWN, &[patch]));
    let flags =
        faces.into_iter().chain(partial).chain([false, collision == [CUBE]]).chain(over_wall);
    flags.enumerate().map(|(bit, set)| u16::from(set) << bit).sum()
}

/// The shape that holds other blocks, which for most blocks is the one that entities collide with.
pub fn shape(block: &BlockData, state: usize) -> Vec<Cuboid> {
    let collision = block.shape(state);
    if fits(&block.name, SOFT) {
        vec![CUBE]
    } else if block.name == "snow" {
        // Entities sink into snow by one layer, but blocks rest on all of them.
        let layers = block.value(state, "layers").and_then(|layers| layers.parse().ok());
        vec![[0.0, 0.0, 0.0, 1.0, layers.unwrap_or(0.0) / 8.0, 1.0]]
    } else if fits(&block.name, "*_leaves") {
        Vec::new()
    } else if fits(&block.name, "*_hanging_sign") {
        // Entities pass through the board. One at an angle counts as a box up to the ceiling.
        let board = match block.value(state, "rotation") {
            None | Some("0" | "4" | "8" | "12") => [7.0, 0.0, 7.0, 9.0, 10.0, 9.0],
            _ => [3.0, 0.0, 3.0, 13.0, 16.0, 13.0],
        };
        [collision, &[board.map(|sixteenths: f64| sixteenths / 16.0)]].concat()
    } else {
        collision.to_vec()
    }
}

/// Whether the layer of `shape` just inside a face fills every patch.
pub fn covers(shape: &[Cuboid], (axis, high): Face, patches: &[Patch]) -> bool {
    let filled = |u: u32, v: u32| {
        let mut point = [0.0; 3];
        point[axis] = if high { 1.0 - 1e-6 } else { 1e-6 };
        point[(axis + 1) % 3] = (f64::from(u) + 0.5) / 32.0;
        point[(axis + 2) % 3] = (f64::from(v) + 0.5) / 32.0;
        shape.iter().any(|part| (0..3).all(|i| (part[i]..=part[i + 3]).contains(&point[i])))
    };
    // Shapes are drawn on a grid of half sixteenths.
    patches
        .iter()
        .all(|&[u0, v0, u1, v1]| (2 * u0..2 * u1).all(|u| (2 * v0..2 * v1).all(|v| filled(u, v))))
}
