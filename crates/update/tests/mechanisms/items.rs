use redwire_blocks::{Item, Property};
use redwire_update::Event;
use redwire_world::{Action, Payload, RunState};

use crate::rig::{At, Rig, pos, stacks, state, world};

const TOP: At = [0, 2, 0];
const HOPPER: At = [0, 1, 0];
const BOTTOM: At = [0, 0, 0];

fn is_transfer(event: &Event) -> bool {
    matches!(event, Event::Transferred { .. })
}

#[test]
fn hoppers_that_cannot_move_anything_leave_the_world_at_rest() {
    let mut rig = Rig::new(&[(TOP, "barrel"), (HOPPER, "hopper")]);
    assert!(rig.is_at_rest(), "all are empty");
    let shovels: Vec<_> = (0..5).map(|slot| (slot, Item::WOODEN_SHOVEL, 1)).collect();
    rig.fill(HOPPER, &shovels).fill(TOP, &[(0, Item::STONE, 9)]);
    assert!(rig.is_at_rest(), "it is full and feeds nothing");
    rig.set([1, 1, 0], "redstone_block").set(BOTTOM, "chest");
    assert!(rig.is_at_rest(), "it is locked");
    assert!(!rig.set([1, 1, 0], "air").is_at_rest());
    assert!(rig.run(200).is_at_rest());
    assert_eq!(rig.items(BOTTOM).len(), 6);
}

#[test]
fn a_hopper_wakes_when_room_is_made_in_the_far_half_of_a_double_chest() {
    let halves = ["chest[facing=north,type=left]", "chest[facing=north,type=right]"];
    let mut rig = Rig::new(&[(HOPPER, "hopper"), (BOTTOM, halves[0]), ([1, 0, 0], halves[1])]);
    let full: Vec<_> = (0..27).map(|slot| (slot, Item::DIRT, 64)).collect();
    rig.fill(BOTTOM, &full).fill([1, 0, 0], &full).fill(HOPPER, &[(0, Item::STONE, 1)]);
    assert!(rig.is_at_rest());
    assert_eq!(rig.fill([1, 0, 0], &[]).run(1).items([1, 0, 0]), stacks(&[(0, Item::STONE, 1)]));
}

#[test]
fn an_item_crosses_a_hopper_in_seven_game_ticks_whatever_their_order() {
    let mut line: Vec<(At, &str)> = (0..4).map(|x| ([x, 0, 0], "hopper[facing=east]")).collect();
    for _ in 0..2 {
        let mut rig = Rig::new(&line);
        rig.fill([0, 0, 0], &[(0, Item::STONE, 1)]).run(40);
        assert_eq!(rig.times_of(is_transfer), [1, 8, 15]);
        line.reverse();
    }
}

#[test]
fn stacks_with_different_data_do_not_merge() {
    let mut rig = Rig::new(&[(HOPPER, "hopper"), (BOTTOM, "barrel")]);
    let mut named = stacks(&[(0, Item::STONE, 1)]);
    named[0].payload = Payload::new(b"a name");
    rig.fill(BOTTOM, &[(0, Item::STONE, 1)]).apply(Action::Fill { pos: pos(HOPPER), items: named });
    assert_eq!(rig.run(1).items(BOTTOM)[1].payload.bytes(), b"a name");
}

#[test]
fn a_shulker_box_takes_no_shulker_box() {
    let mut rig = Rig::new(&[(HOPPER, "hopper"), (BOTTOM, "shulker_box")]);
    rig.fill(HOPPER, &[(0, Item::RED_SHULKER_BOX, 1), (1, Item::STONE, 1)]).run(20);
    assert_eq!(rig.items(BOTTOM), stacks(&[(0, Item::STONE, 1)]));
}

#[test]
fn a_furnace_takes_only_fuel_at_its_side_and_gives_only_its_output() {
    let side = [1, 2, 0];
    let mut rig = Rig::new(&[(TOP, "furnace"), (side, "hopper[facing=west]"), (HOPPER, "hopper")]);
    rig.fill(TOP, &[(0, Item::DIRT, 1), (2, Item::GLASS, 1)]);
    rig.fill(side, &[(0, Item::CRIMSON_PLANKS, 1), (1, Item::OAK_PLANKS, 1)]).run(40);
    assert_eq!(rig.items(TOP), stacks(&[(0, Item::DIRT, 1), (1, Item::OAK_PLANKS, 1)]));
    assert_eq!(rig.items(HOPPER), stacks(&[(0, Item::GLASS, 1)]));
}

#[test]
fn a_brewing_stand_takes_one_bottle_to_a_slot_and_shows_them() {
    let mut rig = Rig::new(&[(BOTTOM, "brewing_stand"), ([1, 0, 0], "hopper[facing=west]")]);
    rig.fill([1, 0, 0], &[(0, Item::GLASS_BOTTLE, 2)]).run(20);
    assert_eq!(rig.get(BOTTOM), state("brewing_stand[has_bottle_0=true,has_bottle_1=true]"));
    assert!(rig.is_at_rest());
}

#[test]
fn a_composter_turns_seven_cakes_into_bone_meal_twenty_game_ticks_later() {
    let mut rig = Rig::new(&[(TOP, "hopper"), (HOPPER, "composter"), (BOTTOM, "hopper")]);
    rig.fill(TOP, &[(0, Item::STONE, 1), (1, Item::PUMPKIN_PIE, 4), (2, Item::CAKE, 3)]).run(100);
    assert_eq!(rig.times_of(is_transfer), [1, 9, 17, 25, 33, 41, 49, 69]);
    assert_eq!(rig.items(BOTTOM), stacks(&[(0, Item::BONE_MEAL, 1)]));
    assert_eq!(rig.get(HOPPER).number(Property::Level), Some(0));
}

fn throws(seed: u64) -> Vec<Item> {
    let mut run = RunState::default();
    run.seed = seed;
    let mut rig = Rig::resume(world(&[(BOTTOM, "dropper")]), &run);
    for _ in 0..600 {
        rig.fill(BOTTOM, &[(0, Item::DIRT, 1), (4, Item::STONE, 64), (8, Item::SAND, 2)])
            .pulse(HOPPER);
    }
    let thrown = |(_, event): &(_, Event)| match *event {
        Event::Thrown { item, .. } => Some(item),
        _ => None,
    };
    rig.log.iter().filter_map(thrown).collect()
}

#[test]
fn a_dropper_picks_among_its_slots_evenly_and_by_its_seed() {
    let thrown = throws(1);
    for item in [Item::DIRT, Item::STONE, Item::SAND] {
        // 200 are expected, with a standard deviation of 11.5.
        let count = thrown.iter().filter(|&&one| one == item).count();
        assert!((160..240).contains(&count), "{count} of {item}");
    }
    assert_eq!(thrown, throws(1));
    assert_ne!(thrown, throws(2));
}

/// A hopper under `source` that is not full, and has room only for sticks.
fn stick_filter(source: &str) -> Rig {
    let mut rig = Rig::new(&[(TOP, "air"), (HOPPER, "hopper"), ([1, 1, 0], "stone")]);
    rig.fill(HOPPER, &[0, 1, 2, 3, 4].map(|slot| (slot, Item::STICK, 1))).set(TOP, source);
    rig
}

#[test]
fn a_failed_pull_wastes_a_composters_bone_meal() {
    let mut rig = stick_filter("composter[level=8]");
    assert_eq!(rig.run(1).get(TOP), state("composter[level=0]"));
    assert!(rig.items(HOPPER).iter().all(|stack| stack.item == Item::STICK) && rig.is_at_rest());
}

#[test]
fn a_failed_pull_keeps_a_comparator_ticking_only_if_one_item_changes_its_reading() {
    for (count, ticks) in [(1, 10), (2, 1)] {
        let mut rig = stick_filter("barrel");
        rig.fill(TOP, &[(0, Item::DIRT, count)]);
        assert!(rig.run(5).is_at_rest(), "nothing reads the barrel");
        rig.set([1, 2, 0], "comparator[facing=west]").run(21);
        assert_eq!(rig.times_of(|event| matches!(event, Event::Fired { .. })).len(), ticks);
        assert_eq!(rig.items(TOP), stacks(&[(0, Item::DIRT, count)]));
    }
}
