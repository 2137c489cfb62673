//! A circuit of any other kind, in which plain blocks then come and go beside its parts: by edits,
//! and by pistons. Some of those change the ways that power takes, and most do not.

use redwire::Block;

use super::{bulbs, bus, comparators, containers, doors, fan, locks, rivals, slopes, torches};
use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::parts::{self, Part};

const CIRCUITS: &[Part] = &[
    bulbs::draw,
    bus::draw,
    comparators::draw,
    containers::draw,
    doors::draw,
    fan::draw,
    fan::draw,
    locks::draw,
    rivals::draw,
    slopes::draw,
    slopes::draw,
    torches::draw,
];
const SHUTTERS: &[Block] =
    &[Block::STONE, Block::STONE, Block::GLASS, Block::COMPOSTER, Block::SAND];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.dice.one_of(CIRCUITS)(canvas, start);
    let parts = canvas.drawn.clone();
    for _ in 0..canvas.dice.int(1..=5) {
        let Some(part) = canvas.dice.among(&parts) else { return };
        let (beside, block) = (part.offset(canvas.dice.direction()), canvas.dice.one_of(SHUTTERS));
        if !canvas.is_free(beside) || canvas.dice.percent(40) {
            canvas.put(beside, block);
            canvas.edited.push(beside);
            continue;
        }
        let way = canvas.dice.direction();
        let piston = beside.offset_by(way, -2);
        canvas.put(beside.offset(way.opposite()), block);
        canvas.put(piston, facing(Block::STICKY_PISTON, way));
        let heading = canvas.dice.horizontal();
        parts::lever(canvas, Spot { pos: piston, heading }.at(-1, 0, 0));
    }
}
