//! The circuit at rest: a wire for each gate. A strength has 4 bits, and all else 1.

use redwire::netlist::{Mode, Reading};
use redwire_proof::circuit::{Gate, Pin, Role};

use crate::design::Design;
use crate::frame::any_of;
use crate::names::Names;

const FUNCTIONS: &str = "  function [3:0] stronger$(input [3:0] a, b);
    stronger$ = a > b ? a : b;
  endfunction
  function [3:0] subtract$(input [3:0] front, side);
    subtract$ = front > side ? front - side : 4'd0;
  endfunction
  function [3:0] compare$(input [3:0] front, side);
    compare$ = front < side ? 4'd0 : front;
  endfunction
  function [3:0] through_block$(input [3:0] front, reading);
    through_block$ = front == 4'd15 ? front : reading;
  endfunction

";

pub(crate) fn body(design: &Design, names: &Names) -> String {
    let mut text = String::new();
    for (place, gate) in design.gates() {
        let width = if design.is_analog(place) { "[3:0] " } else { "" };
        text +=
            &format!("  wire {width}{} = {};\n", design.name(place), output(design, names, gate));
    }
    text += "\n";
    for (port, pins) in design.circuit.outputs.iter().enumerate() {
        for (bit, pin) in pins.iter().enumerate() {
            let (name, value) = match design.ports()[port].is_level() {
                true => (names.ports[port].clone(), strength(design, pin)),
                false => (names.bit(design.ports(), port, bit), is_on(design, pin)),
            };
            text += &format!("  assign {name} = {value};\n");
        }
    }
    let functions = if text.contains("$(") { FUNCTIONS } else { "" };
    format!("{functions}{text}endmodule\n")
}

fn output(design: &Design, names: &Names, gate: &Gate) -> String {
    let Gate { front, side, node, .. } = gate;
    match gate.role {
        Role::Input(feed) if design.ports()[feed.port].is_level() => names.ports[feed.port].clone(),
        Role::Input(feed) => match names.bit(design.ports(), feed.port, feed.bit) {
            bit if design.is_weighted(feed) => format!("{{3'b0, {bit}}}"),
            bit => bit,
        },
        Role::Repeater if side.floor.is_on() => format!("1'b{}", u8::from(node.level.is_on())),
        Role::Repeater | Role::Follower => is_on(design, front),
        Role::Torch => format!("~({})", is_on(design, front)),
        Role::Comparator(mode) => {
            let front = match node.reading {
                Reading::Nothing => strength(design, front),
                Reading::Direct(reading) => format!("4'd{reading}"),
                Reading::ThroughBlock(reading) => {
                    format!("through_block$({}, 4'd{reading})", strength(design, front))
                }
            };
            let function = if mode == Mode::Compare { "compare" } else { "subtract" };
            format!("{function}$({front}, {})", strength(design, side))
        }
        Role::Undescribed => unreachable!("it has been refused, or is memory"),
    }
}

fn is_on(design: &Design, pin: &Pin) -> String {
    let term = |&(driver, loss): &(usize, u8)| match design.is_analog(driver) {
        true => format!("({} > 4'd{loss})", design.name(driver)),
        false => design.name(driver),
    };
    if pin.floor.is_on() { "1'b1".into() } else { any_of(pin.drivers.iter().map(term), "1'b0") }
}

fn strength(design: &Design, pin: &Pin) -> String {
    let term = |&(driver, loss): &(usize, u8)| match design.name(driver) {
        name if !design.is_analog(driver) => format!("({name} ? 4'd{} : 4'd0)", 15 - loss),
        name if loss == 0 => name,
        name => format!("subtract$({name}, 4'd{loss})"),
    };
    let floor = pin.floor.is_on().then(|| format!("4'd{}", pin.floor));
    strongest(&pin.drivers.iter().map(term).chain(floor).collect::<Vec<_>>())
}

/// In halves, so that a wide bus does not nest deeper than a parser goes.
fn strongest(terms: &[String]) -> String {
    match terms {
        [] => "4'd0".into(),
        [term] => term.clone(),
        _ => {
            let (one, other) = terms.split_at(terms.len() / 2);
            let space = if terms.len() > 3 { "\n    " } else { " " };
            format!("stronger$({},{space}{})", strongest(one), strongest(other))
        }
    }
}
