//! Copper bulbs on a busy wire, and the comparators that read them. A bulb flips in the middle of a
//! storm, so its readers can be updated both before and after.

use redwire::Block;
use redwire::blocks::Property;

use crate::random::canvas::{Canvas, Spot};
use crate::random::{machines, parts};

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let length = canvas.dice.int(1..=5);
    let mut spots = vec![start.at(length, 0, 0)];
    for along in 0..length {
        let side = start.at(along, 0, 0).turn(canvas.dice.one_of(&[1, -1]));
        spots.push(match canvas.dice.int(0..=3) {
            0 => side.at(0, 0, -1),
            1 => side.at(1, 0, -1),
            _ if canvas.gate(side.next()) => side.at(2, 0, 0),
            _ => continue,
        });
    }
    for spot in spots {
        counter(canvas, spot);
    }
    canvas.line(start, length);
    canvas.dice.one_of([parts::clock, parts::behind_a_gate].as_slice())(canvas, start.at(-1, 0, 0));
}

/// Bulbs in a row, each read by a comparator that drives the next.
fn counter(canvas: &mut Canvas, mut spot: Spot) {
    for _ in 0..canvas.dice.int(1..=3) {
        let lit = canvas.dice.percent(50);
        canvas.put(spot.pos, Block::WAXED_COPPER_BULB.default_state().with(Property::Lit, lit));
        canvas.tap_around(spot);
        if canvas.dice.percent(25) {
            let side = canvas.dice.one_of(&[1, -1]);
            machines::observer(canvas, spot.turn(side).next());
        }
        spot = spot.turn(canvas.dice.weighted(&[(3, 0), (1, 1), (1, -1)])).next();
        if canvas.dice.percent(30) && canvas.solid(spot) {
            canvas.tap_around(spot);
            spot = spot.next();
        }
        canvas.comparator(spot);
        canvas.tap_around(spot);
        spot = spot.next();
        if canvas.dice.percent(30) {
            spot = canvas.line(spot, 2);
        }
    }
}
