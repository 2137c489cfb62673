use redwire_blocks::{Game, Item, Property};
use redwire_update::Event;
use redwire_world::{Action, ItemStack};

use crate::rig::{At, Rig, pos, stacks, state, world};

pub const CRAFTER: At = [0, 0, 0];
pub const FRONT: At = [1, 0, 0];
pub const POWER: At = [0, 0, 1];
pub const EASTWARDS: &str = "crafter[orientation=east_up]";

fn feeding(front: &str) -> Rig {
    Rig::under(Game::LATEST, world(&[(CRAFTER, EASTWARDS), (FRONT, front)]))
}

fn thrown(rig: &Rig) -> usize {
    rig.times_of(|event| matches!(event, Event::Thrown { .. })).len()
}

#[test]
fn a_crafter_shows_its_work_for_six_turns_and_then_sleeps() {
    let mut rig = feeding("barrel");
    assert!(rig.fill(CRAFTER, &[(4, Item::IRON_INGOT, 2)]).is_at_rest());
    assert!(rig.set(POWER, "redstone_block").run(8).is(CRAFTER, Property::Crafting));
    assert!(!rig.run(1).is(CRAFTER, Property::Crafting) && rig.is_at_rest());
    assert_eq!(rig.items(CRAFTER), stacks(&[(4, Item::IRON_INGOT, 1)]));
    assert_eq!(rig.items(FRONT), stacks(&[(0, Item::IRON_NUGGET, 9)]));
}

#[test]
fn a_result_spreads_over_slots_and_the_rest_is_thrown() {
    let mut rig = feeding("hopper");
    let nearly_full: Vec<_> = (0..5).map(|slot| (slot, Item::IRON_NUGGET, 63)).collect();
    rig.fill(FRONT, &nearly_full).fill(CRAFTER, &[(0, Item::IRON_INGOT, 1)]).pulse(POWER);
    assert!(rig.items(FRONT).iter().all(|stack| stack.count == 64));
    assert_eq!(thrown(&rig), 4);
    assert_eq!(rig.warnings(), []);
}

#[test]
fn a_composter_takes_one_item_of_a_result() {
    let below = [0, -1, 0];
    let blocks = world(&[(CRAFTER, "crafter[orientation=down_east]"), (below, "composter")]);
    let mut rig = Rig::under(Game::LATEST, blocks);
    rig.fill(CRAFTER, &[(0, Item::HAY_BLOCK, 1)]).pulse(POWER);
    assert_eq!((rig.reading(below), thrown(&rig)), (1, 8));
}

#[test]
fn slots_fill_evenly_and_disabled_ones_stay_empty_but_count() {
    let mut blocks = world(&[(CRAFTER, EASTWARDS), ([0, 1, 0], "hopper")]);
    blocks.block_entity_or_new(pos(CRAFTER)).disabled_slots = 0b1_1110_0100;
    let mut rig = Rig::under(Game::V1_21, blocks);
    assert_eq!(rig.reading(CRAFTER), 5);
    rig.fill([0, 1, 0], &[(0, Item::CLAY_BALL, 6)]).run(50);
    let counts: Vec<_> = rig.items(CRAFTER).iter().map(|stack| (stack.slot, stack.count)).collect();
    assert_eq!(counts, [(0, 2), (1, 2), (3, 1), (4, 1)]);
    assert_eq!(rig.reading(CRAFTER), 9);
    assert_eq!(rig.fill(CRAFTER, &[(2, Item::STONE, 1)]).fill(CRAFTER, &[]).reading(CRAFTER), 4);
}

#[test]
fn a_crafter_that_is_placed_in_power_crafts() {
    let mut rig = Rig::under(Game::V1_21, world(&[(POWER, "redstone_block"), (FRONT, "chest")]));
    rig.apply(Action::Place { pos: pos(CRAFTER), state: state(EASTWARDS), aim: None });
    assert!(rig.is(CRAFTER, Property::Triggered));
    rig.fill(CRAFTER, &[(8, Item::BONE, 1)]).run(4);
    assert_eq!(rig.items(FRONT), [ItemStack::new(0, Item::BONE_MEAL, 3)]);
}
