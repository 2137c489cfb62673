use redwire::blocks::Item;
use redwire::{Build, ItemStack};
use redwire_verilog::Error;

use crate::{LAMP, LEVER, REPEATER, WIRE, at, attach, build, export, fixture, positions, stored};

fn refusals(build: Build, output: i32) -> Vec<String> {
    match export(&fixture(build, output), None) {
        Err(Error::Undescribed(notes)) => notes.into_iter().map(|note| note.message).collect(),
        other => panic!("it is not refused: {:?}", other.map(|module| module.caveats)),
    }
}

#[test]
fn a_piston_is_refused_even_if_no_output_reads_it() {
    let refused = refusals(build(&[&[LEVER, WIRE, "piston[facing=east]"]]), 1);
    assert_eq!(refused, ["the piston at 2,1,0 can be set going, and may move or change blocks"]);
}

#[test]
fn a_piston_far_from_the_circuit_is_left_out() {
    let row = [LEVER, WIRE, "air", "air", "air", "piston[facing=east]"];
    assert_eq!(export(&fixture(build(&[&row]), 1), None).unwrap().caveats, []);
}

#[test]
fn a_hopper_is_refused_only_if_the_circuit_reads_items() {
    let hopper = "hopper[facing=east]";
    let row = [LEVER, hopper, hopper, "barrel", "comparator[facing=west]", LAMP];
    assert!(refusals(build(&[&row]), 5)[0].starts_with("the hopper at 1,1,0 can be set going"));
    let caveats = export(&fixture(build(&[&row]), 0), None).unwrap().caveats;
    assert_eq!(caveats[0].message, "the hopper at 1,1,0 can be set going, and is left out");
}

#[test]
fn a_hopper_that_works_by_itself_is_refused() {
    let row = [LEVER, "air", "hopper[facing=east]", "barrel", "comparator[facing=west]", LAMP];
    let mut build = build(&[&row]);
    build.world.block_entity_or_new(at(2, 0)).items = vec![ItemStack::new(0, Item::REDSTONE, 5)];
    assert_eq!(refusals(build, 5), ["the hopper at 2,1,0 or its like is at work as it is loaded"]);
}

#[test]
fn a_sensor_that_is_no_input_is_a_caveat_in_the_file() {
    let build = build(&[&[LEVER, WIRE, "stone_pressure_plate"]]);
    let module = export(&fixture(build, 1), None).unwrap();
    let caveat = "// Caveat: the stone_pressure_plate at 2,1,0 is taken never to change\n";
    assert!(module.text.contains(caveat), "{}", module.text);
}

#[test]
fn every_stale_block_is_a_caveat() {
    let lit = "repeater[facing=west,powered=true]";
    let module = export(&fixture(stored(&[&[LEVER, lit, REPEATER]]), 2), None).unwrap();
    assert_eq!(positions(&module.caveats), [at(1, 0), at(2, 0)]);
}

#[test]
fn a_door_that_was_moved_by_hand_is_refused() {
    let refused = refusals(build(&[&[LEVER, "oak_trapdoor[open=true]"]]), 1);
    assert!(refused[0].starts_with("the oak_trapdoor at 1,1,0 has been moved by hand"));
}

#[test]
fn a_testbench_with_no_outputs_has_no_module() {
    let fixture = attach(build(&[&[LEVER, LAMP]]), "inputs.a.at = [0, 1, 0]");
    assert_eq!(export(&fixture, None).unwrap_err(), Error::NoOutputs);
}
