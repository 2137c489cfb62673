use redwire_blocks::{Block, Item};
use redwire_update::{Event, Limits};

use crate::rig::{Rig, assert_rate, stacks, state};

fn count(rig: &Rig, block: Block) -> usize {
    rig.engine.world().blocks().filter(|(_, state)| state.block() == block).count()
}

#[test]
fn on_a_plain_water_runs_seven_blocks_and_lava_three() {
    let plain = (-14..=14).flat_map(|x| (-14..=14).map(move |z| ([x, 0, z], "stone")));
    for (liquid, area) in [(Block::WATER, 113), (Block::LAVA, 25)] {
        let mut rig = Rig::new(&plain.clone().collect::<Vec<_>>());
        assert_eq!(count(rig.set([0, 1, 0], liquid.name()).run(200), liquid), area);
        assert!(rig.is_at_rest());
    }
}

#[test]
fn water_that_leaves_the_build_ends_at_the_bottom_of_the_world() {
    let mut rig = Rig::new(&[([0, 0, 0], "stone")]);
    assert_eq!(count(rig.set([0, 1, 0], "water").run(400), Block::WATER), 1 + 4 * 66);
    assert!(rig.is_at_rest());
}

#[test]
fn a_flood_of_ten_thousand_sources_nests_no_deeper_than_a_puddle() {
    let plain = (-9..110).flat_map(|x| (-9..110).map(move |z| ([x, 0, z], "stone")));
    let mut rig = Rig::new(&plain.collect::<Vec<_>>());
    let mut limits = Limits::default();
    limits.nested_updates = 4;
    rig.engine.set_limits(limits);
    for along in 0..100 {
        rig.set([along, 1, along], "water");
    }
    let world = rig.run(1000).engine.world();
    assert_eq!(world.blocks().filter(|&(_, it)| it == state("water")).count(), 10_000);
}

#[test]
fn a_sponge_with_one_wet_side_stops_soon_after_64_blocks() {
    let sea = (1..=17).flat_map(|x| (-8..=8).flat_map(move |y| (-8..=8).map(move |z| [x, y, z])));
    let mut rig = Rig::new(&sea.map(|at| (at, "water")).collect::<Vec<_>>());
    let taken = 17 * 17 * 17 - count(rig.set([0, 0, 0], "sponge"), Block::WATER);
    assert!((65..=69).contains(&taken), "{taken}");
}

#[test]
fn a_bucket_from_a_stack_goes_to_a_free_slot_and_one_with_no_room_to_pour_is_thrown() {
    let mut rig = Rig::new(&[([0, 0, 0], "dispenser[facing=east]"), ([1, 0, 0], "lava")]);
    rig.fill([0, 0, 0], &[(0, Item::BUCKET, 2)]).pulse([0, 1, 0]);
    assert_eq!(rig.items([0, 0, 0]), stacks(&[(0, Item::BUCKET, 1), (1, Item::LAVA_BUCKET, 1)]));
    rig.set([1, 0, 0], "stone").fill([0, 0, 0], &[(0, Item::WATER_BUCKET, 1)]).pulse([0, 1, 0]);
    assert_eq!((rig.warnings(), rig.loose()), (vec![], stacks(&[(0, Item::WATER_BUCKET, 1)])));
}

#[test]
fn an_anvil_that_falls_ten_blocks_is_chipped_half_of_the_time() {
    let mut rig = Rig::new(&(0..1000).map(|x| ([x, 0, 0], "stone")).collect::<Vec<_>>());
    for x in 0..1000 {
        rig.set([x, 11, 0], "anvil");
    }
    assert_rate("chipped", count(rig.run(30), Block::CHIPPED_ANVIL), 1000, 0.5);
}

#[test]
fn sand_sinks_slowly_through_a_cobweb_until_it_drops() {
    let mut rig = Rig::new(&[([0, 0, 0], "cobweb")]);
    // It sinks by a twentieth of 0.04 in each game tick, and gives up after 600.
    assert_eq!(rig.set([0, 2, 0], "sand").run(590).warnings(), []);
    assert_eq!(rig.times_of(|event| matches!(event, Event::Dropped { .. })).len(), 0);
    rig.run(1000);
    assert_eq!(rig.times_of(|event| matches!(event, Event::Dropped { .. })).len(), 1);
    assert!(rig.is_at_rest());
}

#[test]
fn a_waterlogged_trapdoor_lets_its_water_down_when_it_opens() {
    let mut rig = Rig::new(&[([0, 0, 0], "oak_trapdoor[waterlogged=true]")]);
    assert!(rig.click([0, 0, 0]).run(4).get([0, -1, 0]).is_air());
    assert_eq!(rig.run(1).get([0, -1, 0]), state("water[level=8]"));
}
