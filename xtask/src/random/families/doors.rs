//! Doors, trapdoors, gates and note blocks on a busy wire. They switch at once, as glitches pass.

use redwire::Block;

use crate::random::canvas::{Canvas, Spot};
use crate::random::machines;
use crate::random::parts::{self, Part};

const OUTPUTS: &[Part] = &[machines::door, machines::flap, machines::flap, machines::note_block];
const JOINING: &[Block] = &[Block::COBBLESTONE_WALL, Block::GLASS_PANE, Block::OAK_FENCE];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    let length = canvas.dice.int(1..=4);
    if canvas.dice.percent(25) {
        canvas.put(start.pos.down(), Block::NOTE_BLOCK);
    }
    let end = canvas.line(start, length);
    canvas.dice.one_of([parts::clock, parts::behind_a_gate].as_slice())(canvas, start.at(-1, 0, 0));
    let mut spots = vec![end];
    for along in 0..length {
        let side = start.at(along, 0, 0).turn(canvas.dice.one_of(&[1, -1])).next();
        let is_buffered = canvas.dice.percent(40) && canvas.gate(side);
        spots.push(if is_buffered { side.next() } else { side.at(0, 0, -1) });
    }
    for spot in spots {
        canvas.dice.one_of(OUTPUTS)(canvas, spot);
        match canvas.dice.int(0..=5) {
            0 | 1 => machines::observer(canvas, spot.next()),
            // A door that swings changes the shape of what joins it.
            2 => {
                let block = canvas.dice.one_of(JOINING);
                canvas.put(spot.next().pos, block);
                machines::observer(canvas, spot.at(2, 0, 0));
            }
            _ => {}
        }
    }
}
