use redwire::{Block, GameTicks};
use redwire_testbench::Cost;

use crate::*;

fn costs(build: Build, script: &str, last: Option<GameTicks>) -> Vec<Cost> {
    let fixture = attach(build, &bench(0, script)).unwrap();
    fixture.record("t", &Default::default()).unwrap().costs(last).unwrap()
}

#[test]
fn a_gate_is_charged_with_its_own_updates_and_those_of_the_wire_that_it_switches() {
    let mut build = row(&[LEVER, REPEATER, REPEATER, WIRE]);
    build.move_to([100, 20, -7].into());
    let found = costs(build, "set a = 1\nwait 9gt", None);
    let found: Vec<_> = found.iter().map(|it| (it.pos.x, it.ticks, it.turns, it.updates)).collect();
    // A repeater sends 6 neighbour updates and 6 shape updates, and a wire 42 and 6.
    assert_eq!(found, [(2, 1, 0, 12 + 48), (1, 1, 0, 12)]);
}

#[test]
fn only_the_end_can_be_counted_and_an_input_is_put_down_to_no_block() {
    let build = || row(&[LEVER, REPEATER]);
    let script = "repeat 5\npress a\nwait 10gt\nend";
    let figures = |last| Vec::from_iter(costs(build(), script, last).iter().map(Cost::total));
    assert_eq!(figures(None), [5 * 13]);
    assert_eq!(figures(Some(GameTicks(20))), [2 * 13]);
    assert_eq!(figures(Some(GameTicks(3))), [0; 0]);
}

#[test]
fn a_piston_has_a_tick_for_its_stroke_and_each_block_that_lands_a_turn() {
    let found = costs(row(&[LEVER, "piston[facing=east]", "stone"]), "set a = 1\nwait 9gt", None);
    let mut found: Vec<_> =
        found.iter().map(|it| (it.pos.x, it.block, it.ticks, it.turns)).collect();
    found.sort();
    let moving = Some(Block::MOVING_PISTON);
    assert_eq!(found, [(1, Some(Block::PISTON), 1, 0), (2, moving, 0, 1), (3, moving, 0, 1)]);
}
