use redwire::Build;
use redwire::{Engine, GameTicks, Simulator};
use redwire_proof::Cause;

use crate::{LAMP, LEVER, REPEATER, WIRE, attach, doubted, edited, proved, refuted, rows, varying};

const FOLLOWS: &str = "settle 40gt\nexpect y == a";
const LINE: &[&str] = &[LEVER, WIRE, REPEATER, WIRE, LAMP];

#[track_caller]
fn assert_doubted(build: Build, cause: Cause, pos: [i32; 3]) {
    let doubt = doubted(&varying(build, 4, FOLLOWS));
    assert_eq!((doubt.cause, doubt.pos), (cause, Some(pos.into())), "{doubt}");
    assert!(doubt.reason.contains(&doubt.pos.unwrap().to_string()), "{doubt}");
}

#[test]
fn a_line_with_no_hazard_is_proved() {
    assert_eq!(proved(&varying(rows(&[LINE]), 4, FOLLOWS)).doubt, None);
}

#[test]
fn a_latch_is_unknown() {
    let latch = rows(&[LINE, &["air", WIRE, "repeater[facing=east]", WIRE]]);
    let doubt = doubted(&varying(latch, 4, FOLLOWS));
    assert_eq!((doubt.cause, doubt.pos.map(|pos| pos.x)), (Cause::Loop, Some(2)));
}

#[test]
fn a_repeater_that_the_input_can_lock_is_unknown() {
    let lock: &[&str] = &[WIRE, "air", "repeater[facing=south]"];
    assert_doubted(rows(&[LINE, lock, &[WIRE; 3]]), Cause::Lock, [2, 1, 0]);
}

#[test]
fn an_observer_of_the_circuit_is_unknown() {
    let watching = rows(&[LINE, &["air", "air", "observer[facing=north]"]]);
    assert_doubted(watching, Cause::Observer, [2, 1, 1]);
}

#[test]
fn a_piston_counts_only_if_the_inputs_can_move_it() {
    assert_doubted(rows(&[LINE, &["piston[facing=south]"]]), Cause::Opaque, [0, 1, 1]);
    proved(&varying(rows(&[LINE, &["air", "air", "piston[facing=south]"]]), 4, FOLLOWS));
}

#[test]
fn a_piston_that_waits_for_an_update_is_unknown() {
    let build = rows(&[LINE, &["air", "air", "piston[facing=south]"]]);
    let waiting = edited(build, [2, 3, 1], "redstone_block");
    assert_doubted(waiting, Cause::Stale, [2, 1, 1]);
}

#[test]
fn a_clock_elsewhere_in_the_build_is_unknown() {
    let clock: &[&str] = &["observer[facing=east]", "observer[facing=west]"];
    let mut simulator = Simulator::new(rows(&[LINE, &[], &[], clock])).unwrap();
    for state in ["air", clock[0]] {
        let (pos, state) = ([0, 1, 3].into(), state.parse().unwrap());
        simulator.apply(&redwire::Action::SetBlock { pos, state }).unwrap();
    }
    let doubt = doubted(&varying(simulator.to_build(), 4, FOLLOWS));
    assert_eq!((doubt.cause, doubt.pos.map(|pos| pos.z)), (Cause::UnderWay, Some(3)));
}

#[test]
fn a_stale_or_floating_block_is_never_proved_and_may_be_refuted() {
    let lit = edited(rows(&[LINE]), [4, 1, 0], "redstone_lamp[lit=true]");
    assert_eq!(crate::numbers(&refuted(&varying(lit, 4, FOLLOWS)).vector), [0]);
    refuted(&varying(edited(rows(&[LINE]), [2, 0, 0], "air"), 4, FOLLOWS));
    let aside = edited(rows(&[LINE]), [2, 1, 1], "redstone_lamp[lit=true]");
    assert_doubted(aside, Cause::Stale, [2, 1, 1]);
}

#[test]
fn a_floating_gate_that_an_update_can_reach_is_unknown() {
    let floating = edited(rows(&[LINE]), [3, 1, 1], "repeater[facing=west]");
    // Its item has time to fall out of the world.
    let doubt = doubted(&varying(floating, 4, "settle 400gt\nexpect y == a"));
    assert_eq!((doubt.cause, doubt.pos), (Cause::Unsupported, Some([3, 1, 1].into())));
}

#[test]
fn a_reading_above_15_is_unknown() {
    let mut build = rows(&[LINE, &[], &[], &["hopper", "comparator[facing=west]"]]);
    let shears = |slot| redwire::ItemStack::new(slot, redwire::blocks::Item::SHEARS, 5);
    build.world.block_entity_or_new([0, 1, 3].into()).items = (0..5).map(shears).collect();
    let mut simulator = Simulator::with_every_block_updated(build, Engine::Reference).unwrap();
    simulator.run_to_rest(GameTicks(100)).unwrap();
    assert_doubted(simulator.to_build(), Cause::Overfull, [1, 1, 3]);
}

#[test]
fn a_test_is_decided_on_the_build_that_its_own_keys_make() {
    let bench = |keys: &str| {
        let ports = "inputs.a.at = [0, 1, 0]\noutputs.y.at = [4, 1, 0]";
        let test = |name| format!("[[test]]\nname = '{name}'\nvary = ['a']\nscript = {FOLLOWS:?}");
        attach(rows(&[LINE]), &format!("{ports}\n{}\n{}\n{keys}", test("plain"), test("t")))
    };
    proved(&bench("setup = 'set a = 0'"));
    assert_eq!(doubted(&bench("setup = 'drop 3,1,0 stone 1'")).cause, Cause::Entity);
    let broken = bench("setup = 'break 2,1,0'");
    let found = refuted(&broken);
    assert!(redwire_proof::replay(&broken, "t", &[found.vector]).unwrap().is_some());
}

#[test]
fn an_input_whose_switch_a_setup_has_replaced_is_unknown() {
    for (old, level, new) in [
        (LEVER, false, "stone_button[face=floor]"),
        ("heavy_weighted_pressure_plate", true, "light_weighted_pressure_plate"),
    ] {
        let text = format!(
            "inputs.a = {{ at = [0, 1, 0], level = {level} }}
             outputs.y = {{ at = [1, 1, 0], level = {level} }}
             [[test]]
             name = 't'
             vary = ['a']
             setup = 'setblock 0,1,0 {new}'
             script = {FOLLOWS:?}"
        );
        assert_eq!(doubted(&attach(rows(&[&[old, WIRE]]), &text)).cause, Cause::Input);
    }
}
