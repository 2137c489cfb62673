use redwire_blocks::{Property, Value, shape};
use redwire_update::cooperation::ignores_updates;

use crate::rig::{At, Rig, pos, state, world};

const HERE: At = [0, 0, 0];
const EAST: At = [1, 0, 0];
const ABOVE: At = [0, 1, 0];

fn fitted(block: &str, around: &[(At, &str)]) -> redwire_blocks::BlockState {
    shape::fitted(&world(around), pos(HERE), state(block))
}

#[test]
fn fences_panes_and_walls_each_join_their_own_list_of_neighbours() {
    for (neighbor, joined_by) in [
        ("stone", [true, true, true]),
        ("melon", [false, false, false]),
        ("oak_leaves", [false, false, false]),
        ("birch_fence", [true, false, false]),
        ("nether_brick_fence", [false, false, false]),
        ("iron_bars", [false, true, true]),
        ("brick_wall", [false, true, true]),
        ("oak_fence_gate[facing=north]", [true, false, true]),
        ("oak_fence_gate[facing=east]", [false, false, false]),
        ("oak_stairs[facing=west]", [true, true, true]),
        ("oak_stairs[facing=east]", [false, false, false]),
    ] {
        let joins = ["oak_fence", "glass_pane", "cobblestone_wall"].map(|block| {
            let arm = fitted(block, &[(EAST, neighbor)]).get(Property::East);
            matches!(arm, Some(Value::True | Value::Low))
        });
        assert_eq!(joins, joined_by, "{neighbor}");
    }
}

#[test]
fn the_block_above_a_straight_wall_decides_its_height_and_its_post() {
    for (above, expected) in [
        ("air", "east=low,west=low,up=false"),
        ("stone", "east=tall,west=tall,up=false"),
        ("torch", "east=low,west=low,up=true"),
        ("lantern", "east=low,west=low,up=true"),
        ("glass_pane[east=true]", "east=tall,west=low,up=true"),
        ("brick_wall[east=low,west=low,up=true]", "east=tall,west=tall,up=true"),
    ] {
        let wall = fitted("brick_wall", &[(EAST, "stone"), ([-1, 0, 0], "stone"), (ABOVE, above)]);
        assert_eq!(wall, state(&format!("brick_wall[{expected}]")), "{above}");
    }
}

#[test]
fn stairs_turn_a_corner_unless_their_row_goes_on() {
    let (north, south) = ([0, 0, -1], [0, 0, 1]);
    let cases: [(&[(At, &str)], Value); 5] = [
        (&[(north, "oak_stairs[facing=west]")], Value::OuterLeft),
        (&[(north, "oak_stairs[facing=east]")], Value::OuterRight),
        (&[(south, "oak_stairs[facing=west]")], Value::InnerLeft),
        (&[(south, "oak_stairs[facing=west,half=top]")], Value::Straight),
        (
            &[(north, "oak_stairs[facing=west]"), (EAST, "oak_stairs[facing=north]")],
            Value::Straight,
        ),
    ];
    for (around, expected) in cases {
        let stairs = fitted("stone_stairs[facing=north]", around);
        assert_eq!(stairs.get(Property::Shape), Some(expected), "{around:?}");
    }
}

#[test]
fn a_change_of_shape_leaves_a_block_waterlogged_and_a_piston_dries_it() {
    let mut rig = Rig::new(&[(HERE, "oak_fence[waterlogged=true]")]);
    rig.set([-1, 0, 0], "piston[facing=east]");
    assert_eq!(rig.get(HERE), state("oak_fence[west=true,waterlogged=true]"));
    assert_eq!(
        rig.set([-2, 0, 0], "redstone_block").run(4).get(EAST),
        state("oak_fence[west=true]")
    );
}

#[test]
fn decorations_break_with_what_holds_them() {
    for (at, block) in [
        (ABOVE, "torch"),
        (ABOVE, "red_carpet"),
        (ABOVE, "oak_sign"),
        (ABOVE, "cake"),
        (ABOVE, "bell"),
        (EAST, "ladder[facing=east]"),
        (EAST, "oak_wall_sign[facing=east]"),
        ([0, -1, 0], "lantern[hanging=true]"),
    ] {
        let mut rig = Rig::new(&[(HERE, "stone"), (at, block)]);
        assert_eq!(rig.set(HERE, "dirt").get(at), state(block));
        assert!(rig.set(HERE, "air").get(at).is_air(), "{block}");
    }
}

#[test]
fn only_blocks_that_power_cannot_stir_ignore_updates() {
    let ignores =
        |block, neighbor| ignores_updates(&world(&[(EAST, neighbor)]), pos(HERE), state(block));
    assert!(ignores("barrel", "redstone_wire") && ignores("oak_fence[east=true]", "stone"));
    assert!(!ignores("oak_fence", "stone"), "its shape is stale");
    assert!(!ignores("oak_fence", "oak_trapdoor[facing=east]"), "it joins the trapdoor once open");
    assert!(
        !ignores("oak_leaves", "stone")
            && !ignores("hopper", "stone")
            && !ignores("torch", "stone")
    );
}

#[test]
fn updating_every_block_repairs_shapes_and_fires_no_observer() {
    let mut rig = Rig::new(&[(HERE, "oak_fence"), (EAST, "observer[facing=west]")]);
    rig.engine.update_every_block(&mut ()).unwrap();
    assert!(rig.is(HERE, Property::East) && rig.is_at_rest());
}

#[test]
fn the_living_world_ignores_updates_unless_an_update_could_stir_it() {
    let ignores = |block, neighbor| {
        let blocks = world(&[([0, -1, 0], "dirt"), (HERE, block), (EAST, neighbor)]);
        ignores_updates(&blocks, pos(HERE), state(block))
    };
    for block in ["sand", "stone_slab[waterlogged=true]", "oak_stairs[waterlogged=true]"] {
        assert!(ignores(block, "stone") && !ignores(block, "redstone_wire"), "{block}");
    }
    assert!(ignores("poppy", "redstone_wire") && ignores("soul_sand", "redstone_wire"));
    assert!(!ignores("nether_wart", "redstone_wire"), "it would notice that it is on dirt");
    assert!(
        ignores("sponge", "stone") && !ignores("sponge", "water") && !ignores("water", "stone")
    );
}
