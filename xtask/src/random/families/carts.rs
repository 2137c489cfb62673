//! Carts on a line of rails, with hoppers above and below and comparators at detector rails.

use redwire::{Block, Direction};

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::machines::{self, straight_rail};
use crate::random::{entities, parts};

const RAILS: &[(u32, Block)] = &[
    (3, Block::RAIL),
    (4, Block::POWERED_RAIL),
    (5, Block::DETECTOR_RAIL),
    (1, Block::ACTIVATOR_RAIL),
];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    canvas.solid(start.at(-1, 0, 0));
    parts::behind_a_gate(canvas, start.at(0, -1, 0).turn(1));
    let length = canvas.dice.int(2..=7);
    for along in 0..length {
        let rail = if along == 0 { Block::POWERED_RAIL } else { canvas.dice.weighted(RAILS) };
        stop(canvas, start.at(along, 0, 0), rail);
    }
    entities::cart(canvas, start);
    let end = start.at(length, 0, 0);
    match canvas.dice.int(0..=3) {
        0 => {}
        1 => {
            machines::piston(canvas, end.turn(2));
            parts::source(canvas, end.next().turn(2));
        }
        _ => _ = canvas.solid(end),
    }
    parts::grow(canvas, 3);
}

fn stop(canvas: &mut Canvas, spot: Spot, rail: Block) {
    if canvas.dice.percent(25) {
        canvas.put(spot.pos.down(), facing(Block::HOPPER, Direction::Down));
        machines::read(canvas, spot.at(0, 0, -1));
    }
    canvas.put(spot.pos, straight_rail(rail, spot.heading));
    if rail == Block::DETECTOR_RAIL {
        machines::read(canvas, spot);
        canvas.tap_around(spot);
    }
    match canvas.dice.int(0..=9) {
        0 | 1 => canvas.container(spot.pos.up(), facing(Block::HOPPER, Direction::Down)),
        2 => canvas.container(spot.pos.up(), Block::BARREL),
        3 => canvas.edited.push(spot.pos),
        _ => {}
    }
    if canvas.dice.percent(25) {
        entities::cart(canvas, spot);
    } else if canvas.dice.percent(20) {
        entities::any(canvas, spot);
    }
}
