use redwire::{GameTicks, Simulator};
use redwire_verilog::{Error, Form};

use crate::{LAMP, LEVER, REPEATER, WIRE, at, attach, build, export, fixture, positions};

#[test]
fn an_inverter_is_a_wire_for_each_gate() {
    let row = [LEVER, WIRE, "stone", "redstone_wall_torch[facing=east]", LAMP];
    let module = export(&fixture(build(&[&row]), 4), None).unwrap();
    assert_eq!((module.form, module.gates, module.caveats), (Form::Combinational, 3, vec![]));
    let expected = "module top (\n  input a,\n  output y\n);\n  wire lever$0_1_0 = a;\n  \
                    wire torch$3_1_0 = ~(lever$0_1_0);\n  wire lamp$4_1_0 = torch$3_1_0;\n\n  \
                    assign y = lamp$4_1_0;\nendmodule\n";
    assert!(module.text.ends_with(expected), "{}", module.text);
}

#[test]
fn a_strength_has_four_bits_and_loses_one_at_each_wire() {
    let build = build(&[&[WIRE, "comparator[facing=west]", WIRE, WIRE, WIRE]]);
    let ports = "inputs.a = { at = [0, 1, 0], level = true }\n\
                 outputs.y = { at = [4, 1, 0], level = true }";
    let text = export(&attach(build, ports), None).unwrap().text;
    assert!(text.contains("input [3:0] a,\n  output [3:0] y"), "{text}");
    assert!(text.contains("assign y = subtract$(comparator$1_1_0, 4'd2);"), "{text}");
}

#[test]
fn a_lock_is_memory_and_may_race_with_its_repeater() {
    let rows: [&[&str]; 3] = [
        &[LEVER, WIRE, REPEATER, REPEATER, LAMP],
        &["air", WIRE, "repeater[facing=south]"],
        &["air", WIRE, WIRE],
    ];
    let latch = fixture(build(&rows), 4);
    let module = export(&latch, None).unwrap();
    assert_eq!((module.form, module.clock.as_deref()), (Form::Clocked, Some("game_tick")));
    assert!(module.races.iter().any(|race| {
        race.message == "the repeater at 2,1,0 may fire at the same moment as the repeater at 2,1,1"
    }));
    assert_eq!(module.text.matches("// assumes no race: ").count(), module.races.len());
    let Err(Error::Memory(memory)) = export(&latch, Some(Form::Combinational)) else { panic!() };
    assert_eq!(memory.message, "the repeater at 2,1,0 can be locked");
}

#[test]
fn repeaters_of_different_delays_cannot_race() {
    for (second, races) in [(REPEATER, vec![at(2, 0)]), ("repeater[facing=west,delay=3]", vec![])] {
        let chain = fixture(build(&[&[LEVER, REPEATER, second, WIRE]]), 3);
        assert_eq!(positions(&export(&chain, Some(Form::Clocked)).unwrap().races), races);
    }
}

#[test]
fn memory_that_no_output_depends_on_is_left_out() {
    let row = [LEVER, WIRE, "observer[facing=west]", LAMP];
    let forms = [1, 3].map(|x| export(&fixture(build(&[&row]), x), None).unwrap().form);
    assert_eq!(forms, [Form::Combinational, Form::Clocked]);
}

#[test]
fn a_pending_tick_is_kept_though_no_input_reaches_it() {
    let row = [LEVER, "repeater[facing=west,delay=4]", WIRE];
    let mut simulator = Simulator::new(build(&[&row])).unwrap();
    simulator.click(at(0, 0)).unwrap();
    simulator.run(GameTicks(3)).unwrap();
    let running = attach(simulator.to_build(), "outputs.y.at = [2, 1, 0]");
    let module = export(&running, Some(Form::Clocked)).unwrap();
    assert!(module.text.contains(".LEFT(5), .MOMENT(10)) repeater_at$1_1_0("), "{}", module.text);
    assert_eq!(module.caveats, []);
}
