//! Long rows of gates, straight or closed into a ring that keeps its pulses.

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let length = canvas.dice.int(2..=14);
    parts::source(canvas, start.at(-1, 0, 0));
    if canvas.dice.percent(70) {
        let end = row(canvas, start, length);
        canvas.taps.push(end);
        return;
    }
    let (length, back) = (length / 2, start.at(length / 2 + 1, 2, 0).turn(2));
    canvas.line(start.turn(1), 3);
    canvas.line(back.turn(1), 3);
    row(canvas, start.next(), length);
    row(canvas, back.next(), length);
    canvas.taps.push(back.turn(2).next());
}

/// Mostly repeaters, of one delay or of many, with a block or a wire between some.
fn row(canvas: &mut Canvas, start: Spot, length: i32) -> Spot {
    let delay = canvas.dice.percent(50).then(|| canvas.dice.byte(1..=4));
    let variety = canvas.dice.one_of(&[0, 15, 50]);
    for step in 0..length {
        let spot = start.at(step, 0, 0);
        if step % 2 == 1 && canvas.dice.percent(variety) {
            canvas.dice.one_of([Canvas::wire, Canvas::solid, Canvas::comparator].as_slice())(
                canvas, spot,
            );
            canvas.tap_around(spot);
        } else if let Some(delay) = delay {
            canvas.repeater_with_delay(spot, delay);
        } else {
            canvas.repeater(spot);
        }
    }
    start.at(length, 0, 0)
}
