use redwire::{Action, GameTicks, Simulator};
use redwire_testbench::{Harness, Port};

use crate::*;

fn bit(name: &str, x: i32) -> Port {
    Port::bus(name, vec![[x, 1, 0].into()]).unwrap()
}

#[test]
fn a_files_ports_drive_a_simulator_that_outlives_the_fixture() {
    let fixture = load("adder");
    let (harness, mut simulator) = (fixture.harness(), fixture.simulator().clone());
    drop(fixture);
    let worker = std::thread::spawn(move || {
        harness.set(&mut simulator, "a", 9).unwrap();
        harness.set(&mut simulator, "b", 5).unwrap();
        simulator.run(GameTicks(80)).unwrap();
        harness.get(&simulator, "sum").unwrap()
    });
    assert_eq!(worker.join().unwrap(), 14);
}

#[test]
fn every_kind_of_input_that_is_given_in_code_works_in_a_run_that_is_taken_up_again() {
    for input in [LEVER, "stone_pressure_plate", "detector_rail", WIRE, "air"] {
        for engine in [Engine::Compiled, Engine::Reference] {
            let mut build = row(&[input, REPEATER, LAMP]);
            build.move_to([40, 7, -9].into());
            let mut simulator = Simulator::with_engine(build, engine).unwrap();
            let ports = vec![bit("a", 0).into_input(), bit("y", 2)];
            let harness = Harness::connect(&mut simulator, ports).unwrap();
            for value in [1, 1, 0, 1] {
                harness.set(&mut simulator, "a", value).unwrap();
                assert_eq!(harness.get(&simulator, "a").unwrap(), value, "{input}");
                simulator = Simulator::with_engine(simulator.to_build(), engine).unwrap();
                simulator.run(GameTicks(40)).unwrap();
                assert_eq!(harness.get(&simulator, "y").unwrap(), value, "{input}");
            }
        }
    }
}

#[test]
fn a_harness_sets_strengths_and_presses_buttons() {
    for input in [WIRE, "heavy_weighted_pressure_plate"] {
        let mut simulator = Simulator::new(row(&[input, "comparator[facing=west]", WIRE])).unwrap();
        let strength = |name, x| Port::strength(name, [x, 1, 0].into()).unwrap();
        let ports = vec![strength("a", 0).into_input(), strength("y", 2)];
        let harness = Harness::connect(&mut simulator, ports).unwrap();
        for value in [7, 15, 0] {
            harness.set(&mut simulator, "a", value).unwrap();
            simulator.run(GameTicks(30)).unwrap();
            assert_eq!(["a", "y"].map(|name| harness.get(&simulator, name).unwrap()), [value; 2]);
        }
    }
    let mut simulator = Simulator::new(row(&["stone_button[face=floor]", WIRE])).unwrap();
    let ports = vec![bit("a", 0).into_input(), bit("y", 1)];
    let harness = Harness::connect(&mut simulator, ports).unwrap();
    assert_says(harness.set(&mut simulator, "a", 1).unwrap_err(), "press it instead");
    harness.press(&mut simulator, "a").unwrap();
    assert_eq!(harness.get(&simulator, "y").unwrap(), 1);
}

#[test]
fn a_harness_refuses_what_does_not_fit_and_changes_nothing() {
    let mut simulator = Simulator::new(row(&[WIRE, REPEATER, LAMP])).unwrap();
    let wire = simulator.block([0, 1, 0].into());
    for (other, wanted) in [
        (bit("a", 2), "two ports are named `a`"),
        (bit("b", 0).into_input(), "`b` and `a` are both at 0,1,0"),
        (bit("y", 5), "the nearest redstone_lamp is at 2,1,0"),
    ] {
        let ports = vec![bit("a", 0).into_input(), other];
        assert_says(Harness::connect(&mut simulator, ports).unwrap_err(), wanted);
        assert_eq!(simulator.block([0, 1, 0].into()), wire);
    }
    let ports = vec![bit("a", 0).into_input(), bit("lamp", 2)];
    let harness = Harness::connect(&mut simulator, ports).unwrap();
    assert_says(harness.set(&mut simulator, "a", 2).unwrap_err(), "takes 0 to 1");
    assert_says(harness.set(&mut simulator, "lamp", 1).unwrap_err(), "there is no input `lamp`");
    assert_says(harness.get(&simulator, "lamb").unwrap_err(), "did you mean `lamp`?");
}

#[test]
fn a_driver_goes_on_from_what_the_caller_did_to_its_simulator() {
    let build = row(&["barrel", "stone_pressure_plate"]);
    let mut driver = attach(build, "containers.bin = { at = [0, 1, 0] }").unwrap().into_driver();
    driver.feed("bin", "stone", 3, GameTicks(8)).unwrap();
    driver.simulator_mut().run(GameTicks(100)).unwrap();
    driver.simulator_mut().apply(&Action::Occupy { pos: [1, 1, 0].into(), entities: 1 }).unwrap();
    assert_eq!(driver.count("bin", "stone").unwrap(), 1);
    assert_eq!(driver.settle(GameTicks(100)).unwrap(), GameTicks(9));
    assert_eq!(driver.count("bin", "stone").unwrap(), 3);
}
