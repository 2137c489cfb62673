//! A clocked line that feeds rows of equal repeaters and torches, stage after stage, which end on a
//! shared line. These run as gangs; odd ones among them, and short pulses, must part the gangs.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot};
use crate::random::parts::{self, Part};

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let (rows, stages) = (canvas.dice.int(2..=6), canvas.dice.int(1..=3));
    let length = 2 * rows - 1;
    canvas.line(start, length);
    // From the middle, the two halves of the line take turns.
    let feed = match canvas.dice.percent(50) {
        true => start.at(-1, 0, 0),
        false => start.at(2 * canvas.dice.int(0..=rows - 2) + 1, 1, 0).turn(-1),
    };
    canvas.repeater(feed);
    canvas.dice.weighted(&[(3, parts::clock as Part), (1, parts::source)])(
        canvas,
        feed.at(-1, 0, 0),
    );

    let kinds = [(); 2].map(|()| [(); 3].map(|()| canvas.dice.int(0..=5)));
    let (other_percent, other_delay) = (canvas.dice.one_of(&[0, 15, 50]), canvas.dice.byte(1..=4));
    for row in 0..rows {
        let kinds = kinds[usize::from(canvas.dice.percent(other_percent))];
        if canvas.dice.percent(50) {
            canvas.repeater_with_delay(start.at(2 * row, 1, 0).turn(1), other_delay);
        }
        let first = start.at(2 * row, -1, 0).turn(-1);
        for stage in 0..stages {
            follower(canvas, first.at(3 * stage, 0, 0), kinds[stage as usize]);
        }
    }
    let shared = start.at(0, -1 - 3 * stages, 0);
    canvas.dice.one_of([open_ends, rival].as_slice())(canvas, shared, length);
}

fn open_ends(canvas: &mut Canvas, shared: Spot, length: i32) {
    let shared_length = canvas.dice.int(0..=length);
    canvas.line(shared, shared_length);
    for along in 0..length {
        canvas.taps.push(shared.at(along, -i32::from(along < shared_length), 0).turn(-1));
    }
}

/// Another source, whose scripts hold only for the levels that the last stage had.
fn rival(canvas: &mut Canvas, shared: Spot, length: i32) {
    let skipped = canvas.dice.int(0..=length - 1);
    let shared = shared.at(skipped, 0, 0);
    let end = canvas.line(shared, length - skipped);
    canvas.gate(shared.at(0, -1, 0).turn(-1));
    // It makes that source check its guards on every edge, and is too far off to stop a gang.
    canvas.put(end.at(0, 0, -3).pos, Block::REDSTONE_LAMP);
    canvas.repeater(end.turn(2));
    parts::clock(canvas, end.next().turn(2));
}

/// It is three blocks long.
fn follower(canvas: &mut Canvas, spot: Spot, kind: i32) {
    match kind {
        0 | 1 => {
            canvas.repeater_with_delay(spot, 1);
            canvas.put(spot.next().pos, Block::STONE);
            canvas.wall_torch(spot.at(2, 0, 0));
        }
        _ => {
            canvas.wire(spot);
            canvas.repeater_with_delay(spot.next(), if kind == 2 { 2 } else { 1 });
            match kind {
                3 => canvas.repeater_with_delay(spot.at(2, 0, 0), 1),
                _ => canvas.wire(spot.at(2, 0, 0)),
            };
        }
    }
}
