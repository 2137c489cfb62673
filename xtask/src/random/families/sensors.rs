//! The sources that no click works: tripwire, trapped chests, lecterns and daylight detectors.

use redwire::Block;
use redwire::blocks::Property;
use redwire::world::Book;

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::{machines, parts};

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    canvas.dice.one_of([tripwire, tripwire, trapped_chest, lectern, daylight].as_slice())(
        canvas, start,
    );
    canvas.gate(start.turn(1).next());
    canvas.taps.push(start.turn(1).at(2, 0, 0));
    canvas.tap_around(start);
    canvas.tap_around(start.at(0, 0, -1));
    parts::grow(canvas, 5);
}

fn tripwire(canvas: &mut Canvas, start: Spot) {
    let length = canvas.dice.int(1..=4);
    for along in 1..=length {
        canvas.put(start.at(along, 0, 0).pos, Block::TRIPWIRE);
        canvas.inputs.push(start.at(along, 0, 0).pos);
    }
    for hook in [start, start.at(length + 1, 0, 0).turn(2)] {
        canvas.put(hook.pos, facing(Block::TRIPWIRE_HOOK, hook.heading));
        canvas.tap_around(hook.at(-1, 0, 0).turn(2));
    }
    canvas.edited.push(start.next().pos);
}

fn trapped_chest(canvas: &mut Canvas, start: Spot) {
    canvas.container(start.pos, Block::TRAPPED_CHEST);
}

fn lectern(canvas: &mut Canvas, start: Spot) {
    if canvas.put(start.pos, Block::LECTERN.default_state().with(Property::HasBook, true)) {
        canvas.world.block_entity_or_new(start.pos).book = Some(Book { page: 0, pages: 15 });
        canvas.inputs.push(start.pos);
        machines::read(canvas, start);
    }
}

fn daylight(canvas: &mut Canvas, start: Spot) {
    canvas.put(start.pos, Block::DAYLIGHT_DETECTOR);
    canvas.inputs.push(start.pos);
}
