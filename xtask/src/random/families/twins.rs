//! One net that fans out into equal branches, which an engine may want to run as one.

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts;

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let (count, spacing) = (canvas.dice.int(2..=5), canvas.dice.int(1..=3));
    let length = (count - 1) * spacing + 1;
    canvas.dice.one_of([parts::source, parts::behind_a_gate].as_slice())(
        canvas,
        start.at(-1, 0, 0),
    );
    canvas.line(start, length);

    let (pattern, mut own) = (canvas.dice.fork(), canvas.dice.fork());
    let sides = own.one_of(&[&[1][..], &[1, -1]]);
    let mut ends = Vec::new();
    for (index, &side) in (0..count).flat_map(|index| sides.iter().map(move |side| (index, side))) {
        // The odd one out must not be taken for a twin.
        canvas.dice = if own.percent(12) { own.fork() } else { pattern.clone() };
        ends.push(branch(canvas, start.at(index * spacing, side, 0).turn(side)));
    }
    canvas.dice = own;
    if canvas.dice.percent(40) {
        // The branches meet again, where the order among them shows.
        let end = canvas.line(ends[0].turn(-1), length);
        canvas.taps.push(end);
    }
    canvas.taps.extend(ends);
}

fn branch(canvas: &mut Canvas, mut spot: Spot) -> Spot {
    for _ in 0..canvas.dice.int(1..=3) {
        canvas.gate(spot);
        spot = spot.next();
        match canvas.dice.int(0..=5) {
            0 => spot = canvas.line(spot, 1),
            1 => {
                canvas.solid(spot);
                canvas.wall_torch(spot.next());
                spot = spot.at(2, 0, 0);
            }
            _ => {}
        }
    }
    spot
}
