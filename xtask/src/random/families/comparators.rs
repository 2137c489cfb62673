//! Comparators that see the levels which wire passes through on its way to rest.

use redwire::Block;
use redwire::blocks::Value;

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas
        .dice
        .one_of([back_and_side, back_and_side, shared_side, subtracting_clock, fader].as_slice())(
        canvas, start,
    );
}

/// One source reaches the back and a side, so a glitch can schedule the comparator.
fn back_and_side(canvas: &mut Canvas, start: Spot) {
    parts::source(canvas, start.at(-1, 0, 0));
    let length = canvas.dice.int(1..=3);
    let comparator = canvas.line(start, length);
    canvas.comparator(comparator);
    canvas.taps.push(comparator.next());
    for &side in canvas.dice.one_of(&[&[1][..], &[-1], &[1, -1]]) {
        if canvas.dice.percent(60) {
            canvas.line(comparator.at(-1, side, 0), 2);
        } else {
            canvas.line(comparator.at(-1, side, 0).turn(side), 2);
            canvas.wire(comparator.at(0, 2 * side, 0));
            canvas.gate(comparator.at(0, side, 0).turn(-side));
        }
    }
}

/// Falling wire crosses each comparator's own level at another moment, which sets their order.
fn shared_side(canvas: &mut Canvas, start: Spot) {
    parts::source(canvas, start.at(-1, 0, 0));
    let pairs = canvas.dice.int(1..=2);
    canvas.line(start, 2 * pairs);
    for pair in 0..pairs {
        for side in [1, -1] {
            let comparator = start.at(2 * pair, side, 0).turn(2);
            canvas.comparator(comparator);
            canvas.container(comparator.at(-1, 0, 0).pos, Block::BARREL);
            canvas.taps.push(comparator.next());
        }
    }
}

fn subtracting_clock(canvas: &mut Canvas, start: Spot) {
    parts::source(canvas, start.at(-1, 0, 0));
    canvas.comparator_in_mode(start, Value::Subtract);
    let end = canvas.line(start.next(), 1);
    canvas.line(start.at(0, 1, 0), 2);
    canvas.taps.extend([end, start.at(1, 2, 0).turn(1)]);
}

/// A loop that loses a level on each turn, and so passes through all of them.
fn fader(canvas: &mut Canvas, start: Spot) {
    parts::source(canvas, start.at(-1, 0, 0));
    canvas.line(start.turn(1), 2);
    canvas.line(start.at(2, 0, 0).turn(1), 2);
    canvas.comparator(start.next());
    canvas.comparator(start.at(1, 1, 0).turn(2));
    canvas.taps.extend([start.at(3, 0, 0), start.at(3, 1, 0)]);
}
