//! Sizes are those of minecraft-data's shapes and of the 26.3 server, in sixteenths.

use redwire_blocks::Direction::{Down, East, Up, West};
use redwire_blocks::{Block, BlockPos, BlockState, Cuboid, Game};

fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

fn sixteenths(Cuboid { min, max }: Cuboid) -> [f64; 6] {
    [min[0], min[1], min[2], max[0], max[1], max[2]].map(|at| at * 16.0)
}

#[test]
fn states_have_the_games_boxes() {
    let cases: &[(&str, &[[i8; 6]])] = &[
        ("stone", &[[0, 0, 0, 16, 16, 16]]),
        ("oak_leaves[waterlogged=true]", &[[0, 0, 0, 16, 16, 16]]),
        ("soul_sand", &[[0, 0, 0, 16, 14, 16]]),
        ("honey_block", &[[1, 0, 1, 15, 15, 15]]),
        ("chest", &[[1, 0, 1, 15, 14, 15]]),
        ("oak_fence", &[[6, 0, 6, 10, 24, 10]]),
        ("poplar_slab[type=top]", &[[0, 8, 0, 16, 16, 16]]),
        ("snow[layers=3]", &[[0, 0, 0, 16, 4, 16]]),
        ("piston[facing=east,extended=true]", &[[0, 0, 0, 12, 16, 16]]),
        ("piston_head[facing=east]", &[[12, 0, 0, 16, 16, 16], [-4, 6, 6, 12, 10, 10]]),
        ("skeleton_wall_skull[facing=north,powered=true]", &[[4, 4, 8, 12, 12, 16]]),
        ("straw_bed[facing=west,part=head]", &[[0, 0, 0, 16, 4, 16], [0, 4, 0, 8, 5, 16]]),
        ("straw_bed[facing=west,part=foot]", &[[0, 0, 0, 16, 4, 16]]),
        ("shelf_mushroom[facing=east,age=0]", &[[0, 8, 5, 4, 9, 11], [0, 9, 3, 7, 11, 13]]),
        ("sulfur_spike[thickness=middle]", &[[3, 0, 3, 13, 16, 13]]),
        ("stone_pressure_plate", &[]),
        ("oak_fence_gate[open=true]", &[]),
        ("cobweb", &[]),
        ("water", &[]),
    ];
    for &(text, boxes) in cases {
        let found: Vec<_> = state(text).collision_boxes().iter().copied().map(sixteenths).collect();
        assert_eq!(found, Vec::from_iter(boxes.iter().map(|it| it.map(f64::from))), "{text}");
    }
}

#[test]
fn every_states_boxes_are_apart_and_agree_with_its_height() {
    for state in BlockState::all_in(Game::V26_3) {
        let boxes = state.collision_boxes();
        assert_eq!(boxes == [Cuboid::BLOCK], state.is_full_cube(), "{state}");
        assert_eq!(boxes.iter().map(|it| it.max[1]).fold(0.0, f64::max), state.height(), "{state}");
        for (index, part) in boxes.iter().enumerate() {
            assert!(!boxes[..index].iter().any(|other| other.overlaps(*part)), "{state}");
        }
    }
}

#[test]
fn bamboo_and_dripstone_stand_off_centre_by_their_column() {
    let at = |text, pos| {
        let (boxes, origin) = state(text).obstacles(pos, 0.0);
        sixteenths(boxes[0].moved(origin))
    };
    // minecraft-data measured them at the origin.
    assert_eq!(at("bamboo", BlockPos::default()), [2.5, 0.0, 2.5, 5.5, 16.0, 5.5]);
    assert_eq!(at("pointed_dripstone", BlockPos::default()), [3.0, 0.0, 3.0, 9.0, 11.0, 9.0]);
    let inset = |x, y| at("bamboo", BlockPos::new(x, y, -7))[0] - f64::from(16 * x);
    assert!((-50..50).all(|x| (2.5..=10.5).contains(&inset(x, 0)) && inset(x, 0) == inset(x, 9)));
    assert!((-50..50).any(|x| inset(x, 0) > 10.0));
}

#[test]
fn scaffolding_is_solid_only_from_above() {
    let top = |text, feet| {
        let (boxes, origin) = state(text).obstacles(BlockPos::new(0, 5, 0), feet);
        boxes.iter().map(|it| it.moved(origin).max[1]).reduce(f64::max)
    };
    let (standing, hanging) = ("scaffolding[distance=0]", "scaffolding[distance=2,bottom=true]");
    assert_eq!([6.0, 5.5].map(|feet| top(standing, feet)), [Some(6.0), None]);
    assert_eq!([6.0, 5.5, 4.9].map(|feet| top(hanging, feet)), [Some(6.0), Some(5.125), None]);
}

#[test]
fn a_ray_hits_the_nearest_face() {
    let hit = |text, from, to| state(text).ray_hit(from, to).map(|it| (it.point, it.face));
    let stairs = "oak_stairs[facing=east]";
    assert_eq!(hit(stairs, [-1.0, 0.75, 0.5], [3.0, 0.75, 0.5]), Some(([0.5, 0.75, 0.5], West)));
    assert_eq!(hit(stairs, [3.0, 0.75, 0.5], [-1.0, 0.75, 0.5]), Some(([1.0, 0.75, 0.5], East)));
    assert_eq!(hit("hopper", [0.5, 2.0, 0.5], [0.5, 0.0, 0.5]), Some(([0.5, 0.6875, 0.5], Up)));
    let slanted = state("stone").ray_hit([-2.5, -4.0, 0.5], [3.5, 4.0, 0.5]).unwrap();
    assert_eq!((slanted.point, slanted.face, slanted.distance), ([0.5, 0.0, 0.5], Down, 5.0));
    assert!(!slanted.is_inside);
}

#[test]
fn a_ray_misses_what_it_passes_or_only_reaches() {
    let slab = state("stone_slab");
    assert_eq!(slab.ray_hit([-1.0, 0.75, 0.5], [2.0, 0.75, 0.5]), None);
    assert_eq!(slab.ray_hit([0.5, 2.0, 0.5], [0.5, 0.5, 0.5]), None);
    assert_eq!(slab.ray_hit([0.5, 0.25, 0.5], [0.5, 0.25, 0.5]), None);
    assert_eq!(slab.ray_hit([f64::NAN; 3], [0.5, 0.25, 0.5]), None);
    assert_eq!(state("torch").ray_hit([0.5, 2.0, 0.5], [0.5, -1.0, 0.5]), None);
}

#[test]
fn a_ray_from_inside_hits_at_once() {
    let hit = state("stone").ray_hit([0.5; 3], [1.5, 0.5, 0.5]).unwrap();
    assert_eq!((hit.is_inside, hit.face, hit.distance), (true, West, 0.001));
}

#[test]
fn ice_and_slime_are_slippery_and_soul_sand_and_honey_slow() {
    let blocks = [Block::STONE, Block::PACKED_ICE, Block::BLUE_ICE, Block::SLIME_BLOCK];
    assert_eq!(blocks.map(Block::friction), [0.6, 0.98, 0.989, 0.8]);
    let blocks = [Block::SOUL_SOIL, Block::SOUL_SAND, Block::HONEY_BLOCK];
    assert_eq!(blocks.map(Block::speed_factor), [1.0, 0.4, 0.4]);
}
