//! What comparators read: chests, things behind a block, and strengths above 15.

use redwire::blocks::{Item, Property, Value};
use redwire::world::{ItemFrame, ItemStack};
use redwire::{Block, BlockState};

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::parts;

const READABLE: &[Block] = &[
    Block::BARREL,
    Block::CHEST,
    Block::FURNACE,
    Block::SHULKER_BOX,
    Block::COMPOSTER,
    Block::CAKE,
    Block::WATER_CAULDRON,
];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.dice.one_of([double_chest, behind_a_block, overfilled].as_slice())(canvas, start);
}

fn double_chest(canvas: &mut Canvas, start: Spot) {
    let chest = facing(canvas.dice.one_of(&[Block::CHEST, Block::TRAPPED_CHEST]), start.heading);
    for (right, half) in [(0, Value::Left), (1, Value::Right)] {
        let spot = start.at(0, right, 0);
        canvas.container(spot.pos, chest.with(Property::Type, half));
        if canvas.dice.percent(15) {
            canvas.solid(spot.at(0, 0, 1));
        }
        canvas.comparator(spot.next());
        canvas.taps.push(spot.at(2, 0, 0));
    }
    // A change to one half is not announced at the other, so it takes a passing update to be seen.
    parts::source(canvas, start.at(1, -2, 0).turn(1));
    canvas.wire(start.at(1, -1, 0));
}

fn behind_a_block(canvas: &mut Canvas, start: Spot) {
    let behind = start.at(-1, 0, 0).pos;
    if canvas.dice.percent(65) {
        let state = BlockState::from(canvas.dice.one_of(READABLE));
        let state = canvas.dice.vary(state);
        match state.block().slots() {
            Some(_) => canvas.container(behind, state),
            None => drop(canvas.put(behind, state)),
        }
    }
    for _ in 0..canvas.dice.weighted(&[(4, 0), (5, 1), (1, 2)]) {
        let rotation = canvas.dice.percent(85).then(|| canvas.dice.byte(0..=7));
        let frame = ItemFrame { pos: behind, facing: start.heading.opposite(), rotation };
        if behind.is_in_world() {
            canvas.world.add_item_frame(frame);
        }
    }
    canvas.solid(start);
    canvas.comparator(start.next());
    canvas.taps.push(start.at(2, 0, 0));
    let feed = canvas.dice.one_of([Canvas::wire, Canvas::gate].as_slice());
    feed(canvas, start.at(0, 1, 0).turn(-1));
    parts::source(canvas, start.at(0, 2, 0).turn(-1));
}

/// The first side of a block to reach 15 wins, even if a later one has more.
fn overfilled(canvas: &mut Canvas, start: Spot) {
    canvas.solid(start);
    for quarters in [0, 1, -1] {
        let gate = start.turn(quarters).at(-1, 0, 0);
        if canvas.dice.percent(30) {
            parts::behind_a_gate(canvas, gate);
            continue;
        }
        parts::container_level(canvas, gate);
        let barrel = gate.at(-1, 0, 0).pos;
        if canvas.world.get(barrel).block() == Block::BARREL && canvas.dice.percent(70) {
            let shears = ItemStack::new(0, Item::SHEARS, canvas.dice.byte(25..=70));
            canvas.world.block_entity_or_new(barrel).items = vec![shears];
        }
    }
    for ahead in 1..=2 {
        canvas.comparator(start.at(ahead, 0, 0));
    }
    parts::behind_a_gate(canvas, start.at(2, 1, 0).turn(-1));
    canvas.taps.extend([start.at(3, 0, 0), start.at(0, 0, 1)]);
}
