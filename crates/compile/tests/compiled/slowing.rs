//! How much edits and moving parts leave to the reference engine.

use redwire_blocks::BlockView;

use super::*;

#[test]
fn an_edit_slows_only_its_surroundings_and_only_for_a_while() {
    let mut pair = Pair::row(&chain(1000));
    pair.apply(Action::SetBlock { pos: at(500, 1), state: state("redstone_block") });
    let (fired, slow) = pair.flip(2000);
    assert!(fired == 1000 && (1..=12).contains(&slow), "{slow} of {fired}");
    for _ in 0..2000 {
        pair.1.apply(&Action::Click { pos: at(0, 0) }, &mut ()).unwrap();
        pair.1.run(GameTicks(2000), &mut ()).unwrap();
    }
    let slow_so_far = pair.1.fired() - pair.1.fired_compiled();
    assert!(slow_so_far < 1500 * slow, "{slow_so_far}");
}

#[test]
fn a_block_that_changes_no_connection_slows_nothing() {
    let mut pair = Pair::row(&[LEVER, REPEATER, WIRE, WIRE, REPEATER]);
    for (pos, block) in [(at(2, 0).up(), "stone"), (at(3, 1), "glass"), (at(4, 1), "stone")] {
        pair.apply(Action::SetBlock { pos, state: state(block) });
        assert_eq!(pair.flip(10), (2, 0), "{block} at {pos}");
    }
}

#[test]
fn a_block_that_makes_a_connection_is_noticed() {
    let mut pair = Pair::row(&[LEVER, REPEATER, "air", REPEATER]);
    pair.apply(Action::SetBlock { pos: at(2, 0), state: state("stone") });
    assert_eq!(pair.flip(10).0, 2);
}

#[test]
fn a_gate_that_drives_a_piston_runs_compiled() {
    let mut row = chain(100);
    row.extend([WIRE, WIRE, "sticky_piston[facing=east]", "stone"]);
    let mut pair = Pair::row(&row);
    for x in [105, 104].repeat(10) {
        assert_eq!(pair.flip(210), (100, 0));
        assert_eq!(pair.1.block(at(x, 0)), state("stone"));
    }
}

#[test]
fn a_dropper_slows_only_the_edges_that_switch_it() {
    let mut pair = Pair::row(&[LEVER, REPEATER, WIRE, REPEATER, WIRE, WIRE, "dropper"]);
    // It is notified, but no wire points at it.
    pair.apply(Action::SetBlock { pos: at(2, 1), state: state("dropper") });
    assert_eq!(pair.flip(20), (3, 2));
    assert_eq!(pair.flip(20), (2, 1));
}

#[test]
fn a_circuit_that_saves_less_than_it_costs_is_left_to_the_reference_engine() {
    let mut row = chain(20);
    row.extend(["stone", "stone", "stone", "observer[facing=east]", "observer[facing=west]"]);
    row.extend(["sticky_piston[facing=east]", "stone"]);
    let mut pair = Pair::row(&row);
    pair.apply(Action::SetBlock { pos: at(24, 0), state: BlockState::AIR });
    pair.apply(Action::SetBlock { pos: at(24, 0), state: state("observer[facing=east]") });
    pair.run(20_000);
    assert!(pair.1.fired() > 10_000 && pair.1.fired_compiled() < pair.1.fired() / 4);
    assert!(!pair.1.time_outside_compiled_code().is_zero());
}
