//! What is random about minecarts, when they rest, and what they warn of.

use redwire_blocks::{Game, Item, Property, Vector};
use redwire_update::{Event, Reference, Removal, WarningKind};
use redwire_world::{Action, Cart, CartKind, Entity, EntityId, EntityKind, Figure, RunState};

use crate::rig::{At, Rig, assert_rate, stacks, world};

const RAIL: &str = "rail[shape=east_west]";
const ON_THE_RAIL: Vector = [0.5, 1.0625, 0.5];

fn cart(kind: CartKind, pos: Vector, contents: &[(u8, Item, u8)]) -> Entity {
    let mut cart = Cart::new(kind);
    cart.items = stacks(contents);
    Entity::new(EntityKind::Cart(cart), pos)
}

fn rolling(kind: CartKind, speed: f64) -> Entity {
    let mut entity = cart(kind, ON_THE_RAIL, &[]);
    entity.velocity[0] = speed;
    entity
}

fn rig(blocks: &[(At, &str)], entities: &[Entity], seed: u64) -> Rig {
    let mut run = RunState::default();
    (run.entities, run.seed) = (entities.to_vec(), seed);
    Rig::resume(world(blocks), &run)
}

fn track(length: i32) -> Vec<(At, &'static str)> {
    (0..length).flat_map(|x| [([x, 0, 0], "stone"), ([x, 1, 0], RAIL)]).collect()
}

#[test]
fn a_hopper_picks_among_carts_blindly() {
    let blocks = [([0, 0, 0], "hopper"), ([0, 1, 0], RAIL)];
    let [empty, loaded] =
        [&[][..], &[(0, Item::STONE, 1)]].map(|load| cart(CartKind::Chest, ON_THE_RAIL, load));
    let carts = [empty.clone(), loaded, empty];
    let mut at_once = 0;
    for seed in 0..900 {
        let mut rig = rig(&blocks, &carts, seed);
        at_once += rig.run(1).items([0, 0, 0]).len();
        assert_eq!(rig.run(80).items([0, 0, 0]), stacks(&[(0, Item::STONE, 1)]));
        assert!(rig.is_at_rest());
    }
    assert_rate("the loaded cart", at_once, 900, 1.0 / 3.0);
}

#[test]
fn a_cart_rolls_out_and_comes_to_rest() {
    let mut rig = rig(&track(12), &[rolling(CartKind::Plain, 0.2)], 0);
    assert!(rig.run(1000).is_at_rest());
    // The sum of 0.2 × 0.96ⁿ is 5. Steps below 0.00032 do not count in 1.18.2.
    assert!((5.49..5.5).contains(&rig.engine.entities()[0].pos[0]));
}

#[test]
fn a_parked_cart_leaves_when_its_rail_is_powered() {
    let mut blocks = track(12);
    blocks.extend([([-1, 1, 0], "stone"), ([0, 1, 0], "powered_rail[shape=east_west]")]);
    let mut rig = rig(&blocks, &[rolling(CartKind::Plain, 0.0)], 0);
    assert!(rig.run(5).is_at_rest());
    rig.set([0, 1, 1], "redstone_block").run(2);
    assert_eq!(rig.engine.entities()[0].pos[0], 0.52);
}

#[test]
fn a_stack_of_carts_rests_until_the_lowest_goes() {
    let carts = [1.0, 1.8, 2.6].map(|y| cart(CartKind::Plain, [0.5, y, 0.5], &[]));
    let mut rig = rig(&[([0, 0, 0], "stone")], &carts, 0);
    let heights = |rig: &mut Rig| {
        assert!(rig.run(30).is_at_rest());
        rig.engine.entities().iter().map(|cart| cart.pos[1] as f32).collect::<Vec<_>>()
    };
    assert_eq!(heights(&mut rig), [1.0, 1.7, 2.4]);
    rig.apply(Action::RemoveEntity { id: EntityId(1) });
    assert_eq!(heights(&mut rig), [1.0, 1.7]);
}

#[test]
fn a_full_hopper_cart_rests_until_a_hopper_makes_room() {
    let blocks = [([0, 0, 0], "stone"), ([0, 1, 0], RAIL), ([0, 2, 0], "chest")];
    let full = [0, 1, 2, 3, 4].map(|slot| (slot, Item::STONE, 64));
    let mut rig = rig(&blocks, &[cart(CartKind::Hopper, ON_THE_RAIL, &full)], 0);
    assert!(rig.fill([0, 2, 0], &[(0, Item::STONE, 1)]).run(5).is_at_rest());
    assert_eq!(rig.set([0, 0, 0], "hopper").run(1).items([0, 2, 0]).len(), 1);
    assert_eq!(rig.run(1).items([0, 2, 0]), []);
}

#[test]
fn a_cart_hides_loose_items_from_a_hopper_only_while_it_is_there() {
    let mut floating = Entity::item(stacks(&[(0, Item::STONE, 9)]).remove(0), [0.5, 1.0, 0.5]);
    let blocks = [([0, 0, 0], "hopper"), ([0, 1, 0], RAIL)];
    floating.no_gravity = true;
    let mut rig = rig(&blocks, &[cart(CartKind::Chest, ON_THE_RAIL, &[]), floating], 0);
    assert_eq!(rig.run(20).items([0, 0, 0]), []);
    rig.apply(Action::RemoveEntity { id: EntityId(1) });
    assert_eq!(rig.run(1).items([0, 0, 0]), stacks(&[(0, Item::STONE, 9)]));
}

#[test]
fn a_run_is_not_at_rest_while_a_detector_rail_has_news() {
    let blocks = [
        ([0, 0, 0], "stone"),
        ([0, 1, 0], "detector_rail"),
        ([0, 2, 0], "chest"),
        ([0, 0, 1], "stone"),
        ([0, 1, 1], "comparator[facing=north]"),
    ];
    let mut rig = rig(&blocks, &[cart(CartKind::Hopper, ON_THE_RAIL, &[])], 0);
    assert!(rig.run(5).engine.is_at_rest());
    rig.fill([0, 2, 0], &[(0, Item::STONE, 1)]);
    assert!(!rig.run(10).engine.is_at_rest());
    assert!(rig.run(10).engine.is_at_rest() && rig.is([0, 1, 1], Property::Powered));
}

#[test]
fn a_run_with_carts_goes_on_exactly_from_any_game_tick() {
    let mut blocks = track(9);
    blocks.extend([([1, 0, 0], "hopper"), ([2, 2, 0], "hopper"), ([9, 1, 0], "stone")]);
    let loaded = cart(CartKind::Chest, [1.7, 1.0625, 0.5], &[(0, Item::DIRT, 9)]);
    let start = || {
        let mut rig = rig(&blocks, &[rolling(CartKind::Hopper, 0.1), loaded.clone()], 7);
        rig.fill([2, 2, 0], &[(0, Item::STONE, 9)]);
        rig
    };
    let (mut whole, mut resumed) = (start(), start());
    for _ in 0..120 {
        let engine = &resumed.run(1).engine;
        resumed.engine =
            Reference::resume(engine.world().clone(), &engine.pending(), &engine.run_state())
                .unwrap();
    }
    assert_eq!(resumed.engine.entities(), whole.run(120).engine.entities());
    assert!(!whole.items([1, 0, 0]).is_empty());
    assert_eq!(resumed.items([1, 0, 0]), whole.items([1, 0, 0]));
}

#[test]
fn fire_gives_a_tnt_cart_a_fuse_of_0_to_38_game_ticks() {
    let blocks = [([0, 0, 0], "bedrock"), ([0, 1, 0], "fire")];
    let is_the_end = |event: &Event| {
        matches!(event, Event::Removed { id: EntityId(1), cause: Removal::Destroyed, .. })
    };
    let fuse = |seed| {
        let mut rig = rig(&blocks, &[cart(CartKind::Tnt, [0.5, 1.0, 0.5], &[])], seed);
        // Its damage passes 40 in the third game tick.
        rig.run(45).times_of(is_the_end)[0] - 3
    };
    let fuses: Vec<_> = (0..60).map(fuse).collect();
    assert!(fuses.iter().all(|fuse| (0..=38).contains(fuse)), "{fuses:?}");
    // Two draws from 0 to 19 have a deviation of 8.2, so the mean of 60 has one of 1.05.
    assert!((15..=23).contains(&(fuses.iter().sum::<i64>() / 60)), "{fuses:?}");
}

#[test]
fn only_a_plain_cart_warns_that_it_would_pick_up_a_mob() {
    let mut zombie = Figure::new("zombie", false, Game::default()).unwrap();
    zombie.no_ai = true;
    let zombie = Entity::new(EntityKind::Figure(zombie), [2.5, 1.0, 0.5]);
    let warnings =
        |kind| rig(&track(4), &[rolling(kind, 0.2), zombie.clone()], 0).run(20).warnings();
    // It is within 0.2 of the zombie after six steps, which come to 1.086.
    assert_eq!(warnings(CartKind::Plain), [(6, [1, 1, 0], WarningKind::WouldBoard)]);
    assert_eq!(warnings(CartKind::Chest), []);
}

#[test]
fn a_cart_with_a_rider_warns() {
    let mut ridden = Cart::new(CartKind::Plain);
    ridden.has_rider = true;
    let mut rig = rig(&track(1), &[Entity::new(EntityKind::Cart(ridden), ON_THE_RAIL)], 0);
    assert_eq!(rig.run(5).warnings(), [(1, [0, 1, 0], WarningKind::CartWithRider)]);
}
