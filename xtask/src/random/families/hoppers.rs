//! Lines and loops of hoppers and droppers that are locked, fired and read.

use redwire::blocks::Item;
use redwire::world::ItemStack;
use redwire::{Block, Direction};

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::{machines, parts};

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    parts::behind_a_gate(canvas, start.at(-1, 0, 0));
    let length = canvas.dice.int(1..=4);
    let mut order: Vec<_> = (0..length).collect();
    // Hoppers tick in the order in which they were placed.
    order.rotate_left(canvas.dice.index(length as usize));
    for along in order {
        let spot = start.at(along, 0, 0);
        let block = canvas.dice.weighted(&[(4, Block::HOPPER), (1, Block::DROPPER)]);
        let turns_back = along == length - 1 && canvas.dice.percent(50);
        let way: Direction = if turns_back { spot.heading.opposite() } else { spot.heading };
        if canvas.put(spot.pos, facing(block, way)) {
            // A few items, so that it runs empty and readings change.
            let item = canvas.dice.one_of(&[Item::REDSTONE, Item::REDSTONE, Item::SHEARS]);
            let stacks = (0..canvas.dice.byte(0..=3)).map(|slot| ItemStack::new(slot, item, 1));
            canvas.world.block_entity_or_new(spot.pos).items = stacks.collect();
            canvas.inputs.push(spot.pos);
        }
        machines::read(canvas, spot);
        match canvas.dice.int(0..=5) {
            0 => canvas.container(spot.pos.up(), Block::CHEST),
            1 => parts::lever(canvas, spot.at(0, 0, 1)),
            _ => {}
        }
    }
    let ends =
        [Block::BARREL, Block::TRAPPED_CHEST, Block::SHULKER_BOX, Block::COMPOSTER, Block::STONE];
    let (end, block) = (start.at(length, 0, 0), canvas.dice.one_of(&ends));
    if canvas.dice.percent(15) && canvas.put(end.pos, Block::BLAST_FURNACE) {
        let stacks = [(0, Item::RAW_IRON), (1, Item::BAMBOO)]
            .map(|(slot, item)| ItemStack::new(slot, item, 5));
        canvas.world.block_entity_or_new(end.pos).items = stacks.into();
    }
    canvas.container(end.pos, block);
    machines::read(canvas, end);
}
