//! Entities that come to rest around a piston's stroke: some within its reach, and some just out of it.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::{entities, parts};

/// A fence and a wall stand taller than their block.
const LOADS: [Block; 5] =
    [Block::OAK_FENCE, Block::COBBLESTONE_WALL, Block::HONEY_BLOCK, Block::STONE, Block::OBSERVER];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    parts::behind_a_gate(canvas, start.at(-1, 0, 0));
    let way = canvas.dice.direction();
    let load = canvas.dice.one_of(&LOADS);
    canvas.put(start.pos, facing(Block::STICKY_PISTON, way));
    canvas.put(start.pos.offset(way), load);
    for _ in 0..canvas.dice.int(1..=3) {
        let [ahead, right, up] = [4, 4, 3].map(|reach| canvas.dice.int(-reach..=reach));
        let spot = start.at(ahead, right, up);
        let floor = canvas.dice.one_of(&[Block::STONE, Block::HOPPER]);
        canvas.put(spot.pos.down(), floor);
        canvas.edited.push(spot.pos.offset(canvas.dice.direction()));
        entities::any(canvas, spot);
    }
    parts::grow(canvas, 2);
}
