//! One net with several sources and many consumers, so that each edge depends on the other levels.

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let longest = canvas.dice.weighted(&[(6, 6), (2, 12), (1, 20)]);
    let length = canvas.dice.int(2..=longest);
    let end = canvas.line(start, length);
    canvas.taps.push(end);
    if canvas.dice.percent(20) {
        canvas.line(start.at(0, 1, 0), length.min(3));
    }
    for _ in 0..canvas.dice.weighted(&[(2, 1), (4, 2), (3, 3), (1, 6)]) {
        let (along, side) = (canvas.dice.int(0..=length - 1), canvas.dice.one_of(&[1, -1]));
        let spot = start.at(along, side, 0).turn(-side);
        canvas.dice.one_of([parts::source, parts::behind_a_gate].as_slice())(canvas, spot);
    }
    for along in 0..length {
        for side in [1, -1] {
            let spot = start.at(along, side, 0).turn(side);
            match canvas.dice.int(0..=9) {
                0..=4 if canvas.gate(spot) => canvas.taps.push(spot.next()),
                5 => drop(canvas.wall_torch(spot.at(0, 0, -1))),
                6 => parts::consumer(canvas, spot),
                _ => {}
            }
        }
    }
}
