//! A shop that sells one loaf of bread for one diamond.
//!
//! An item filter lets diamonds down into the till. The block that locks the filter's lower hopper
//! locks the stock's hopper too, so that the two always move the same number of items.

use redwire::blocks::Item;
use redwire::formats::item_data;
use redwire::{BlockBox, Build, ItemStack, OpenOptions, World};

use crate::plan;

const SOLID: &str = "white_concrete";
const BARREL: &str = "barrel[facing=up]";
const WIRE: &str = "redstone_wire[north=side,south=side]";
const FILTER: [i32; 3] = [1, 3, 0];
const STOCK: [i32; 3] = [2, 3, 1];
const SELLER: [i32; 3] = [2, 2, 1];

const BLOCKS: [([i32; 3], &str); 22] = [
    // Payment passes over the filter, and what is left goes back to the customer.
    ([0, 5, 0], BARREL),
    ([0, 4, 0], "hopper[facing=east]"),
    ([1, 4, 0], "hopper[facing=east]"),
    ([2, 4, 0], BARREL),
    // The filter, its lower hopper and the till.
    (FILTER, "hopper[facing=south]"),
    ([1, 2, 0], "hopper[facing=down]"),
    ([1, 1, 0], BARREL),
    // A 46th item in the filter gives a signal of 3, which just reaches the repeater.
    ([1, 3, 1], "comparator[facing=north]"),
    ([1, 3, 2], WIRE),
    ([1, 3, 3], WIRE),
    ([1, 2, 4], WIRE),
    ([1, 2, 2], SOLID),
    ([1, 2, 3], SOLID),
    ([1, 1, 4], SOLID),
    ([1, 1, 3], "repeater[facing=south]"),
    ([1, 1, 2], SOLID),
    ([1, 1, 1], "redstone_wall_torch[facing=north]"),
    ([1, 2, 1], "light_blue_concrete"),
    // The stock, its hopper and the customer's tray.
    (STOCK, BARREL),
    (SELLER, "hopper[facing=east]"),
    ([3, 2, 1], BARREL),
    ([3, 1, 1], SOLID),
];

pub fn shop() -> anyhow::Result<Build> {
    let mut world = World::new();
    for pos in BlockBox::new([0, 0, 0].into(), [3, 0, 4].into()).positions() {
        world.set(pos, "smooth_stone".parse()?);
    }
    for (pos, state) in BLOCKS {
        world.set(pos.into(), state.parse()?);
    }
    let filler = item_data::with(&ItemStack::new(0, Item::STICK, 1), Some("filler"), None, &world)?;
    let fillers = (1..5).map(|slot| filler.part(slot, 1));
    world.block_entity_or_new(FILTER.into()).items =
        [ItemStack::new(0, Item::DIAMOND, 41)].into_iter().chain(fillers).collect();

    // The bread goes in once the torch has locked its hopper.
    let mut options = OpenOptions::default();
    options.settle = true;
    let mut build = plan::at_rest(options.start(Build::new(world))?.to_build());
    let bread = |slot| ItemStack::new(slot, Item::BREAD, 64);
    build.world.block_entity_or_new(STOCK.into()).items = (0..3).map(bread).collect();
    build.world.block_entity_or_new(SELLER.into()).items = vec![bread(0)];
    Ok(build)
}
