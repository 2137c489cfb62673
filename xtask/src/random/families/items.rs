//! A dropper that throws items along a lane of floors, sensors, hoppers and pistons.

use redwire::blocks::{Item, Property};
use redwire::world::ItemStack;
use redwire::{Block, Direction};

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::{entities, machines, parts};

const FLOORS: &[(u32, Block)] = &[
    (6, Block::STONE),
    (4, Block::BLUE_ICE),
    (5, Block::HOPPER),
    (1, Block::SOUL_SAND),
    (1, Block::SLIME_BLOCK),
    (1, Block::HONEY_BLOCK),
    (1, Block::REDSTONE_ORE),
    (1, Block::REDSTONE_LAMP),
];
const FILLINGS: &[(u32, Block)] = &[
    (3, Block::OAK_PRESSURE_PLATE),
    (3, Block::LIGHT_WEIGHTED_PRESSURE_PLATE),
    (1, Block::STONE_PRESSURE_PLATE),
    (1, Block::TRIPWIRE),
    (2, Block::WATER),
    (1, Block::COBWEB),
    (1, Block::FIRE),
];
const LOADS: [Item; 6] = [
    Item::REDSTONE,
    Item::REDSTONE,
    Item::COBBLESTONE,
    Item::SHULKER_BOX,
    Item::MINECART,
    Item::SHEARS,
];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    parts::behind_a_gate(canvas, start.at(-1, 0, 0));
    let thrower = canvas.dice.one_of(&[Block::DROPPER, Block::DROPPER, Block::DISPENSER]);
    if canvas.put(start.pos, facing(thrower, start.heading)) {
        let item = canvas.dice.one_of(&LOADS);
        let stacks = (0..3).map(|slot| ItemStack::new(slot, item, item.stack_size().min(4)));
        canvas.world.block_entity_or_new(start.pos).items = stacks.collect();
    }
    let length = canvas.dice.int(2..=5);
    for along in 1..=length {
        stretch(canvas, start.at(along, 0, 0));
    }
    canvas.solid(start.at(length + 1, 0, 0));
    parts::grow(canvas, 3);
}

/// One block of the lane.
fn stretch(canvas: &mut Canvas, spot: Spot) {
    let (floor, block) = (spot.at(0, 0, -1), canvas.dice.weighted(FLOORS));
    if block == Block::HOPPER {
        let way = canvas.dice.one_of(&[spot.heading, Direction::Down]);
        canvas.put(floor.pos, block.default_state().with(Property::Facing, way));
        machines::read(canvas, floor);
    } else if canvas.put(floor.pos, block) && canvas.dice.percent(20) {
        canvas.edited.push(floor.pos);
    }
    if canvas.dice.percent(50) {
        let filling = canvas.dice.weighted(FILLINGS);
        canvas.put(spot.pos, filling);
        canvas.taps.push(spot.turn(1).next());
    }
    let beside = spot.at(0, -1, 0).turn(1);
    match canvas.dice.int(0..=5) {
        0 => {
            machines::piston(canvas, beside);
            parts::source(canvas, beside.at(-1, 0, 0));
        }
        1 => machines::observer(canvas, spot.turn(-1).next()),
        _ => {}
    }
    for _ in 0..canvas.dice.int(0..=2) {
        let up = canvas.dice.int(0..=1);
        entities::any(canvas, spot.at(0, 0, up));
    }
}
