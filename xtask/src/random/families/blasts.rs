//! A clocked line that TNT blows up, with entities around it.

use redwire::Block;
use redwire::world::EntityKind;

use crate::random::canvas::{Canvas, Spot};
use crate::random::{entities, parts};

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    parts::clock(canvas, start.at(-1, 0, 0));
    let length = canvas.dice.int(2..=6);
    let end = canvas.line(start, length);
    canvas.repeater(end);
    canvas.taps.push(end.next());
    parts::grow(canvas, 4);
    let nearby = |canvas: &mut Canvas| {
        let [ahead, right] = [(); 2].map(|()| canvas.dice.int(-3..=5));
        start.at(ahead, right, 0)
    };
    for _ in 0..canvas.dice.int(0..=3) {
        let blocks = [Block::TNT, Block::OBSIDIAN, Block::WATER, Block::SAND];
        let (spot, block) = (nearby(canvas), canvas.dice.one_of(&blocks));
        canvas.put(spot.pos, block);
        entities::any(canvas, spot.at(0, 0, 1));
    }
    let (spot, fuse) = (nearby(canvas), canvas.dice.byte(1..=24).into());
    canvas.solid(spot.at(0, 0, -1));
    entities::add(canvas, spot, EntityKind::Tnt { fuse });
}
