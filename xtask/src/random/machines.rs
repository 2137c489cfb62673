//! The blocks beyond the static ones, as consumers that can join any circuit.

use redwire::blocks::{Property, Value};
use redwire::{Block, BlockState, Direction};

use super::canvas::{Canvas, Spot, facing};
use super::parts::Part;

pub const CONSUMERS: &[(u32, Part)] = &[
    (6, observer),
    (5, piston),
    (2, door),
    (3, flap),
    (3, note_block),
    (2, powered_rail),
    (2, hopper),
    (1, dropper),
];

/// What pistons push, and what edits place among machines.
pub const LOADS: &[(u32, Block)] = &[
    (8, Block::STONE),
    (6, Block::REDSTONE_BLOCK),
    (3, Block::SLIME_BLOCK),
    (1, Block::HONEY_BLOCK),
    (3, Block::OBSERVER),
    (2, Block::GLASS),
    (2, Block::REDSTONE_LAMP),
    (2, Block::STICKY_PISTON),
    (1, Block::NOTE_BLOCK),
    (1, Block::TARGET),
    (1, Block::COMPOSTER),
    (1, Block::OAK_TRAPDOOR),
    (1, Block::OBSIDIAN),
    (1, Block::WHITE_GLAZED_TERRACOTTA),
];

pub fn load(canvas: &mut Canvas, spot: Spot) {
    let state = BlockState::from(canvas.dice.weighted(LOADS));
    let turned = state.try_with(Property::Facing, canvas.dice.direction().into());
    canvas.put(spot.pos, turned.unwrap_or(state));
    canvas.tap_around(spot);
}

/// Watches the block behind the spot and powers the one ahead.
pub fn observer(canvas: &mut Canvas, spot: Spot) {
    canvas.put(spot.pos, facing(Block::OBSERVER, spot.heading.opposite()));
    canvas.taps.push(spot.next());
}

pub fn piston(canvas: &mut Canvas, spot: Spot) {
    let mut spot = spot.turn(canvas.dice.weighted(&[(4, 0), (1, 1), (1, -1)]));
    let vertical =
        canvas.dice.percent(25).then(|| canvas.dice.one_of(&[Direction::Up, Direction::Down]));
    let way = vertical.unwrap_or(spot.heading);
    let block = canvas.dice.one_of(&[Block::PISTON, Block::STICKY_PISTON, Block::STICKY_PISTON]);
    canvas.put(spot.pos, facing(block, way));
    for _ in 0..canvas.dice.weighted(&[(1, 0), (6, 1), (2, 2), (1, 4)]) {
        spot.pos = spot.pos.offset(way);
        load(canvas, spot);
    }
    // What is pushed lands here, so this stays free and its neighbours listen.
    spot.pos = spot.pos.offset(way);
    canvas.taps.retain(|tap| tap.pos != spot.pos);
    canvas.tap_around(spot);
}

pub fn door(canvas: &mut Canvas, spot: Spot) {
    let lower = facing(canvas.dice.one_of(&[Block::OAK_DOOR, Block::IRON_DOOR]), spot.heading);
    if canvas.is_free(spot.pos.up()) && canvas.put(spot.pos, lower) {
        canvas.put(spot.pos.up(), lower.with(Property::Half, Value::Upper));
        offer_as_input(canvas, spot);
    }
}

/// A closed top trapdoor holds what lies on it, and drops it when it opens.
pub fn flap(canvas: &mut Canvas, spot: Spot) {
    let block =
        canvas.dice.one_of(&[Block::OAK_TRAPDOOR, Block::IRON_TRAPDOOR, Block::OAK_FENCE_GATE]);
    let state = facing(block, canvas.dice.horizontal());
    let half = canvas.dice.one_of(&[Value::Top, Value::Bottom]);
    canvas.put(spot.pos, state.try_with(Property::Half, half).unwrap_or(state));
    canvas.taps.push(spot.at(0, 0, 1));
    offer_as_input(canvas, spot);
}

pub fn note_block(canvas: &mut Canvas, spot: Spot) {
    let others = [Block::BELL, Block::TNT, Block::ZOMBIE_HEAD, Block::JUKEBOX];
    let block =
        if canvas.dice.percent(70) { Block::NOTE_BLOCK } else { canvas.dice.one_of(&others) };
    canvas.put(spot.pos, block);
    if canvas.dice.percent(15) {
        canvas.put(spot.pos.up(), Block::CREEPER_HEAD);
    }
    offer_as_input(canvas, spot);
}

pub fn powered_rail(canvas: &mut Canvas, spot: Spot) {
    let block =
        canvas.dice.one_of(&[Block::POWERED_RAIL, Block::POWERED_RAIL, Block::ACTIVATOR_RAIL]);
    canvas.put(spot.pos, straight_rail(block, spot.heading));
    canvas.tap_around(spot);
}

pub fn straight_rail(block: Block, way: Direction) -> BlockState {
    let shape = if way.step()[0] == 0 { Value::NorthSouth } else { Value::EastWest };
    block.default_state().with(Property::Shape, shape)
}

pub fn hopper(canvas: &mut Canvas, spot: Spot) {
    let way = canvas.dice.one_of(&[spot.heading, spot.heading, Direction::Down]);
    canvas.container(spot.pos, facing(Block::HOPPER, way));
    unload_into(canvas, spot, way);
}

pub fn dropper(canvas: &mut Canvas, spot: Spot) {
    let block = canvas.dice.one_of(&[Block::DROPPER, Block::DROPPER, Block::DISPENSER]);
    let way = canvas.dice.one_of(&[spot.heading, spot.heading, Direction::Up]);
    canvas.container(spot.pos, facing(block, way));
    unload_into(canvas, spot, way);
}

fn unload_into(canvas: &mut Canvas, spot: Spot, way: Direction) {
    if canvas.dice.percent(60) {
        let block =
            canvas.dice.one_of(&[Block::BARREL, Block::CHEST, Block::DROPPER, Block::HOPPER]);
        canvas.container(spot.pos.offset(way), block);
    }
    read(canvas, spot);
}

/// Puts a comparator on one side of a block.
pub fn read(canvas: &mut Canvas, spot: Spot) {
    let reader = spot.turn(canvas.dice.one_of(&[1, -1])).next();
    canvas.comparator(reader);
    canvas.taps.push(reader.next());
}

fn offer_as_input(canvas: &mut Canvas, spot: Spot) {
    canvas.tap_around(spot);
    if canvas.dice.percent(25) {
        canvas.inputs.push(spot.pos);
    }
}
