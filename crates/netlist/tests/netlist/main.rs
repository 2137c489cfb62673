//! The netlist against small circuits, and against the reference engine.

mod against_the_engine;
mod gates;
mod queries;

use redwire_blocks::BlockPos;
use redwire_world::World;

const LEVER: &str = "lever[face=floor]";
const REPEATER: &str = "repeater[facing=west]";
const WIRE: &str = "redstone_wire[east=side,west=side]";

fn at(x: i32, z: i32) -> BlockPos {
    BlockPos::new(x, 1, z)
}

/// Blocks from the origin eastwards on a stone floor, and others anywhere.
fn world(row: &[&str], others: &[(BlockPos, &str)]) -> World {
    let mut world = World::new();
    let row = row.iter().zip(0..).map(|(&text, x)| (at(x, 0), text));
    for (pos, text) in row.chain(others.iter().copied()) {
        if pos.y == 1 {
            world.set(pos.down(), "stone".parse().unwrap());
        }
        world.set(pos, text.parse().unwrap());
    }
    world
}
