//! Torches that switch fast enough to burn out, with updates nearby that can wake them.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.dice.one_of([short_circuit, driven, latch].as_slice())(canvas, start);
    if canvas.dice.percent(60) {
        let near = start.at(canvas.dice.int(2..=3), canvas.dice.int(-1..=1), 0).turn(2);
        canvas.wire(near);
        parts::source(canvas, near.at(-1, 0, 0));
    }
}

/// Each torch powers its own support, so its restart after burning out is discarded.
fn short_circuit(canvas: &mut Canvas, start: Spot) {
    canvas.put(start.pos, Block::STONE);
    canvas.wire(start.at(0, 0, 1));
    for quarters in [0, 1, -1].into_iter().take(canvas.dice.index(3) + 1) {
        let torch = start.turn(quarters).next();
        canvas.wall_torch(torch);
        canvas.solid(torch.at(0, 0, 1));
        canvas.tap_around(torch);
    }
    parts::behind_a_gate(canvas, start.at(-1, 0, 0));
}

/// A clock of its own drives it, so its restart is accepted.
fn driven(canvas: &mut Canvas, start: Spot) {
    parts::inverter(canvas, start);
    canvas.repeater_with_delay(start.at(-1, 0, 0), 1);
    canvas.wire(start.at(-2, 0, 0));
    canvas.line(start.at(-3, 1, 0), 2);
    canvas.comparator_in_mode(start.at(-3, 0, 0), redwire::blocks::Value::Subtract);
    canvas.repeater_with_delay(start.at(-3, -1, 0).turn(1), 1);
    canvas.line(start.at(-2, -1, 0).turn(-1), 2);
    canvas.wire(start.at(-3, -2, 0));
    parts::lever(canvas, start.at(-4, 0, 0));
}

/// Released on both sides in one tick, it flickers until a torch burns out.
fn latch(canvas: &mut Canvas, start: Spot) {
    for block in [start, start.at(2, 2, 0).turn(2)] {
        canvas.put(block.pos, Block::STONE);
        canvas.wall_torch(block.next());
        canvas.line(block.at(2, 0, 0).turn(1), 2);
        canvas.taps.push(block.at(3, 0, 0));
        parts::lever(canvas, block.at(0, 0, 1));
    }
}
