//! Lines on two levels with pistons, rails, droppers and sand strewn around them. Some of those are
//! powered and not notified, some notified and not powered, and the order of the two decides.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::machines;
use crate::random::parts::{self, Part};

const LISTENERS: &[(u32, Part)] = &[
    (12, piston),
    (3, machines::powered_rail),
    (2, machines::dropper),
    (2, machines::note_block),
    (2, scenery),
    (1, machines::observer),
];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    let length = canvas.dice.int(2..=9);
    let driver = canvas.dice.weighted(&[(3, parts::behind_a_gate as Part), (1, parts::clock)]);
    driver(canvas, start.at(-1, 0, 0));
    let end = canvas.line(start, length);
    // It turns back a step higher or lower, so one storm passes a listener twice.
    if canvas.dice.percent(60) {
        let up = canvas.dice.one_of(&[1, -1]);
        canvas.wire(end.at(0, 0, up));
        canvas.line(end.at(0, 1, up).turn(1), 2);
        canvas.line(end.at(-1, 2, up).turn(2), length);
    } else {
        parts::behind_a_gate(canvas, end.turn(2));
    }
    for _ in 0..canvas.dice.int(1..=6) {
        let [ahead, right, up] = [-1..=length, -2..=3, -3..=2].map(|range| canvas.dice.int(range));
        let spot = start.at(ahead, right, up).turn(canvas.dice.int(0..=3));
        canvas.dice.weighted(LISTENERS)(canvas, spot);
    }
}

/// It moves nothing that gives power, so the line can stay compiled.
fn piston(canvas: &mut Canvas, spot: Spot) {
    let way = canvas.dice.direction();
    let block = canvas.dice.one_of(&[Block::PISTON, Block::STICKY_PISTON, Block::STICKY_PISTON]);
    canvas.put(spot.pos, facing(block, way));
    let loads =
        [Block::AIR, Block::STONE, Block::STONE, Block::GLASS, Block::SAND, Block::COMPOSTER];
    let load = canvas.dice.one_of(&loads);
    canvas.put(spot.pos.offset(way), load);
}

fn scenery(canvas: &mut Canvas, spot: Spot) {
    let blocks =
        [Block::SAND, Block::OAK_LEAVES, Block::OAK_FENCE, Block::RAIL, Block::REDSTONE_LAMP];
    let block = canvas.dice.one_of(&blocks);
    canvas.put(spot.pos, block);
}
