use std::collections::HashSet;

use redwire::{BlockBox, BlockPos, World};
use serde_json::json;

use super::{Sight, screens};
use crate::samples::{LAMP, ORIGIN, world};

const SIDE: i32 = 20;

fn cube() -> World {
    let all = BlockBox::new(BlockPos::default(), [SIDE - 1; 3].into()).positions();
    world(all.map(|pos| (pos.into(), "stone")))
}

/// The blocks that show from the south-east and above, counted from the corner.
fn seen(world: &World, zoom: f32, top: i32) -> HashSet<[i32; 3]> {
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (0.6_f32.sin_cos(), 0.5_f32.sin_cos());
    let sight: Sight = serde_json::from_value(json!({
        "right": [cos_yaw, 0, -sin_yaw],
        "up": [-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch],
        "near": [sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch],
        "target": [10, 10, 10],
        "zoom": zoom,
        "size": [500, 500],
        "layers": [0, top],
        "hide_inert": false,
    }))
    .unwrap();
    sight.blocks(world, ORIGIN).into_iter().map(|pos| (pos - ORIGIN).into()).collect()
}

#[test]
fn of_a_solid_cube_only_the_faces_towards_the_camera_are_sent() {
    let inner = || (1..SIDE - 1).flat_map(|a| (1..SIDE - 1).map(move |b| (a, b)));
    for zoom in [3., 6., 12.] {
        let seen = seen(&cube(), zoom, SIDE);
        let faces =
            inner().flat_map(|(a, b)| [[SIDE - 1, a, b], [a, SIDE - 1, b], [a, b, SIDE - 1]]);
        assert_eq!(Vec::from_iter(faces.filter(|pos| !seen.contains(pos))), [[0; 3]; 0], "{zoom}");
        assert!(seen.len() < 1300, "{} at {zoom}", seen.len());
    }
}

#[test]
fn glass_and_the_height_cut_bare_what_is_behind_them() {
    let mut world = cube();
    assert!(!seen(&world, 12., SIDE).contains(&[9, SIDE - 2, 9]));
    assert!(seen(&world, 12., SIDE - 2).contains(&[9, SIDE - 2, 9]));
    for pos in BlockBox::new([5, SIDE - 1, 5].into(), [15, SIDE - 1, 15].into()).positions() {
        world.set(ORIGIN + pos, "glass".parse().unwrap());
    }
    assert!(seen(&world, 12., SIDE).contains(&[9, SIDE - 2, 9]));
}

#[test]
fn what_is_off_the_screen_is_not_sent() {
    let (seen, all) = (seen(&cube(), 100., SIDE), seen(&cube(), 12., SIDE));
    assert!(
        (10..all.len() / 4).contains(&seen.len()) && !seen.contains(&[0, SIDE - 1, 0]),
        "{}",
        seen.len()
    );
}

#[test]
fn a_wall_of_spaced_lamps_is_a_screen_and_a_bus_is_not() {
    let wall = (0..16).map(|at| [2 * (at % 4), 2 * (at / 4), 0]);
    let bus = (0..16).map(|at| [30, 2 * at, 5]);
    let found = screens(&world(wall.chain(bus).map(|pos| (pos, LAMP))), ORIGIN);
    assert_eq!(found, [BlockBox::new(BlockPos::default(), [6, 6, 0].into())]);
}
