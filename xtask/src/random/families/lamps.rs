//! Lamps under and beside busy wire. They light at once, so they catch what gates sleep through.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let length = canvas.dice.int(2..=5);
    for along in 0..=length {
        for (right, up) in [(0, -1), (1, 0), (-1, 0), (1, -1), (-1, -1), (0, 1), (0, -2)] {
            if canvas.dice.percent(45) {
                canvas.put(start.at(along, right, up).pos, Block::REDSTONE_LAMP);
            }
        }
    }
    let end = canvas.line(start, length);
    canvas.dice.one_of([parts::clock, parts::behind_a_gate].as_slice())(canvas, start.at(-1, 0, 0));
    if canvas.dice.percent(50) {
        parts::source(canvas, end.turn(2));
    } else {
        canvas.put(end.pos, Block::REDSTONE_LAMP);
        canvas.tap_around(end);
    }
}
