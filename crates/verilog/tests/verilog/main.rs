//! What is written and what is refused. `.ci/verilog` runs the Verilog itself.

mod forms;
mod limits;
mod names;

use redwire::{BlockPos, Build, Engine, GameTicks, Simulator, World};
use redwire_testbench::{Fixture, Testbench};
use redwire_verilog::{Error, ExportOptions, Form, Module, Note};

const LEVER: &str = "lever[face=floor]";
const WIRE: &str = "redstone_wire[east=side,west=side]";
const REPEATER: &str = "repeater[facing=west]";
const LAMP: &str = "redstone_lamp";

fn at(x: i32, z: i32) -> BlockPos {
    BlockPos::new(x, 1, z)
}

/// Rows of blocks that run east on a stone floor, as they are written.
fn stored(rows: &[&[&str]]) -> Build {
    let mut world = World::new();
    for (row, z) in rows.iter().zip(0..) {
        for (text, x) in row.iter().zip(0..) {
            world.set(at(x, z).down(), "stone".parse().unwrap());
            world.set(at(x, z), text.parse().unwrap());
        }
    }
    Build::new(world)
}

/// The same after every block has been updated, and some time has passed.
fn build(rows: &[&[&str]]) -> Build {
    let mut simulator =
        Simulator::with_every_block_updated(stored(rows), Engine::Reference).unwrap();
    simulator.run(GameTicks(20)).unwrap();
    simulator.to_build()
}

fn attach(build: Build, ports: &str) -> Fixture {
    Testbench::parse("test.toml", ports).unwrap().attach(build, &Default::default()).unwrap()
}

/// With the input `a` at the start of the first row, and the output `y` at `x` in it.
fn fixture(build: Build, x: i32) -> Fixture {
    attach(build, &format!("inputs.a.at = [0, 1, 0]\noutputs.y.at = [{x}, 1, 0]"))
}

fn export(fixture: &Fixture, form: Option<Form>) -> Result<Module, Error> {
    let mut options = ExportOptions::named("top");
    options.form = form;
    redwire_verilog::export(fixture, &options)
}

fn positions(notes: &[Note]) -> Vec<BlockPos> {
    notes.iter().filter_map(|note| note.pos).collect()
}
