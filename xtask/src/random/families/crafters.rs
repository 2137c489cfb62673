//! The containers of later versions, fed, powered, emptied and read.

use redwire::blocks::{BlockView, Game, Item, Kind, Property, Value};
use redwire::world::{ItemStack, Song};
use redwire::{Block, BlockState, Direction};

use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::dice::Dice;
use crate::random::{machines, parts};

const BLOCKS: [(u32, Block); 9] = [
    (8, Block::CRAFTER),
    (3, Block::JUKEBOX),
    (2, Block::CHISELED_BOOKSHELF),
    (1, Block::DECORATED_POT),
    (4, Block::OAK_SHELF),
    (1, Block::COPPER_CHEST),
    (1, Block::WAXED_OXIDIZED_COPPER_CHEST),
    (1, Block::COPPER_GOLEM_STATUE),
    (1, Block::CREAKING_HEART),
];
const DISC: Item = Item::MUSIC_DISC_11;
/// Items that craft into one another, leave something over, or suit only one block.
const GOODS: [Item; 7] = [
    Item::IRON_INGOT,
    Item::IRON_BLOCK,
    Item::HONEY_BOTTLE,
    Item::OAK_LOG,
    Item::BOOK,
    Item::BOOK,
    DISC,
];

pub fn draw(canvas: &mut Canvas, start: Spot) {
    canvas.has_machines = true;
    let earliest = canvas.dice.one_of(&[Game::V1_20_3, Game::V1_21_9]);
    if canvas.world.game() < earliest {
        let games: Vec<_> = Game::all().filter(|&game| game >= earliest).collect();
        canvas.world.set_game(canvas.dice.one_of(&games));
    }
    let game = canvas.world.game();
    let blocks: Vec<_> = BLOCKS.into_iter().filter(|(_, block)| block.since() <= game).collect();
    parts::behind_a_gate(canvas, start.at(-1, 0, 0));
    let mut block = canvas.dice.weighted(&blocks);
    for along in 0..canvas.dice.int(1..=4) {
        let spot = start.at(along, 0, 0);
        put(canvas, spot, turned(block, spot.heading));
        machines::read(canvas, spot);
        match canvas.dice.int(0..=5) {
            0..=2 => put(canvas, spot.at(0, 0, 1), Block::HOPPER.into()),
            3 => parts::lever(canvas, spot.at(0, 0, 1)),
            4 => drop(canvas.put(spot.pos.up(), facing(Block::OBSERVER, Direction::Down))),
            _ => {}
        }
        if canvas.dice.percent(40) {
            put(canvas, spot.at(0, 0, -1), facing(Block::HOPPER, spot.heading));
        }
        canvas.tap_around(spot);
        if canvas.dice.percent(if block.kind() == Kind::Shelf { 25 } else { 60 }) {
            block = canvas.dice.weighted(&blocks);
        }
    }
}

/// Crafters face along the row, and the others across it, so that shelves and chests can join.
fn turned(block: Block, heading: Direction) -> BlockState {
    let state = block.default_state();
    let along = Value::from_name(&format!("{}_up", Value::from(heading).name()));
    let as_crafter = along.and_then(|along| state.try_with(Property::Orientation, along).ok());
    let across = || state.try_with(Property::Facing, heading.counter_clockwise().into()).ok();
    let state = as_crafter.or_else(across).unwrap_or(state);
    if block == Block::COPPER_CHEST { state.with(Property::Type, Value::Left) } else { state }
}

fn put(canvas: &mut Canvas, spot: Spot, state: BlockState) {
    let (block, dice) = (state.block(), &mut canvas.dice.fork());
    let items = contents(dice, block);
    let state = state.try_with(Property::HasRecord, (!items.is_empty()).into()).unwrap_or(state);
    if !canvas.put(spot.pos, state) {
        return;
    }
    if block != Block::CREAKING_HEART {
        canvas.inputs.push(spot.pos);
    }
    let data = canvas.world.block_entity_or_new(spot.pos);
    if block == Block::JUKEBOX {
        data.set_disc(items.first());
        // Its song ends within the run.
        data.song_ticks =
            data.record.and_then(Song::of).map(|song| song.end - dice.int(0..=40) as u32);
        return;
    }
    if block == Block::CRAFTER && dice.percent(50) {
        let filled: u16 = items.iter().map(|stack| 1 << stack.slot).sum();
        data.disabled_slots = dice.one_of(&[0x1fe, 0x1e4, 0x0aa]) & !filled;
    }
    data.items = items;
}

/// A few items that the block can hold, often as a recipe.
pub fn contents(dice: &mut Dice, block: Block) -> Vec<ItemStack> {
    let (item, most) = match block.kind() {
        Kind::Jukebox => (DISC, 1),
        Kind::ChiseledBookshelf => (Item::BOOK, 1),
        _ => (dice.one_of(&GOODS), 3),
    };
    let slots = block.slots().unwrap_or((block == Block::JUKEBOX).into());
    let used: &[u8] =
        dice.one_of(&[&[][..], &[0], &[0], &[2], &[0, 1, 3, 4], &[0, 1, 2, 3, 4, 5, 6, 7, 8]]);
    let size = (most > 1 && dice.percent(10)).then(|| dice.byte(1..=99));
    let stack = |&slot: &u8| {
        let mut stack = ItemStack::new(slot, item, dice.byte(1..=most.min(item.stack_size())));
        stack.max_stack_size = size;
        stack
    };
    used.iter().filter(|&&slot| slot < slots).map(stack).collect()
}
