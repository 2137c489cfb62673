//! Small circuits for the tests.

use redwire::blocks::Item;
use redwire::{Action, BlockPos, Build, Entity, GameTime, ItemStack, Simulator, World};
use redwire_testbench::Recording;

/// Far from 0,0,0, so that a position that should count from the corner cannot pass by accident.
pub const ORIGIN: BlockPos = BlockPos::new(-40, 60, 1000);

pub const LEVER: &str = "lever[face=floor]";
pub const WIRE: &str = "redstone_wire[east=side,west=side]";
pub const REPEATER: &str = "repeater[facing=west]";
pub const LAMP: &str = "redstone_lamp";

pub fn world(blocks: impl IntoIterator<Item = ([i32; 3], &'static str)>) -> World {
    let mut world = World::new();
    for (pos, state) in blocks {
        world.set(ORIGIN + pos.into(), state.parse().unwrap());
    }
    world
}

/// Blocks from west to east at height 1, each on stone.
pub fn row(states: &[&'static str]) -> World {
    world((0..).zip(states).flat_map(|(x, &state)| [([x, 0, 0], "stone"), ([x, 1, 0], state)]))
}

/// A run in which the block at 0,1,0 is clicked after each of these ticks.
pub fn clicked(world: World, ticks: &[i64], end: i64) -> Recording {
    let click = |&tick| (GameTime(tick), Action::Click { pos: ORIGIN.up() });
    let start = Simulator::new(Build::new(world)).unwrap();
    Recording::new(start, ticks.iter().map(click).collect(), GameTime(end))
}

/// Three stone, at a point that counts from the corner.
pub fn stone_item(point: [f64; 3]) -> Entity {
    Entity::item(ItemStack::new(0, Item::STONE, 3), ORIGIN.point(point))
}
