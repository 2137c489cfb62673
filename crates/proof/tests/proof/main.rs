//! Proofs of small circuits and of the examples.

mod hazards;
mod random_scripts;
mod scripts;
mod search;
mod timing;

use std::path::PathBuf;

use redwire::{BlockPos, Build, Engine, GameTicks, OpenOptions, Simulator, World};
use redwire_proof::{Counterexample, Doubt, ProveOptions, Settling, Verdict, prove};
use redwire_testbench::{Fixture, Testbench};

const LEVER: &str = "lever[face=floor]";
const WIRE: &str = "redstone_wire[east=side,west=side]";
const REPEATER: &str = "repeater[facing=west]";
const LAMP: &str = "redstone_lamp";

/// Blocks at y = 1, each row along x and the next one further south, on a floor and at rest.
fn rows(rows: &[&[&str]]) -> Build {
    let mut world = World::new();
    for (z, row) in (0..).zip(rows) {
        for (x, state) in (0..).zip(*row) {
            world.set(BlockPos::new(x, 0, z), "stone".parse().unwrap());
            world.set(BlockPos::new(x, 1, z), state.parse().unwrap());
        }
    }
    let mut simulator =
        Simulator::with_every_block_updated(Build::new(world), Engine::Reference).unwrap();
    simulator.run_to_rest(GameTicks(100)).unwrap();
    simulator.to_build()
}

/// Changes a block and updates nothing.
fn edited(mut build: Build, pos: [i32; 3], state: &str) -> Build {
    build.world.set(pos.into(), state.parse().unwrap());
    build
}

fn attach(build: Build, text: &str) -> Fixture {
    let bench = Testbench::parse("bench.toml", text).unwrap_or_else(|error| panic!("{error}"));
    bench.attach(build, &OpenOptions::default()).unwrap()
}

/// The first row has input `a` at its start and output `y` at `output_x`. The test `t` varies `a`.
fn varying(build: Build, output_x: i32, script: &str) -> Fixture {
    let ports = format!("inputs.a.at = [0, 1, 0]\noutputs.y.at = [{output_x}, 1, 0]");
    attach(
        build,
        &format!("{ports}\n[[test]]\nname = 't'\nvary = ['a']\nscript = '''\n{script}'''"),
    )
}

fn example_path(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(file)
}

/// The example adder's ports, with more of the file's keys and the keys of a test `t`.
fn adder(head: &str, test: &str) -> Fixture {
    let text = std::fs::read_to_string(example_path("adder.toml")).unwrap();
    let ports = text.split("[[test]]").next().unwrap();
    let build = Build::open(example_path("adder.schem")).unwrap();
    attach(build, &format!("{head}\n{ports}[[test]]\nname = 't'\n{test}"))
}

fn verdict(fixture: &Fixture) -> Verdict {
    prove(fixture, "t", &ProveOptions::default()).unwrap().verdict
}

#[track_caller]
fn proved(fixture: &Fixture) -> Settling {
    match verdict(fixture) {
        Verdict::Proved { settling, .. } => settling,
        other => panic!("not proved: {other:?}"),
    }
}

#[track_caller]
fn refuted(fixture: &Fixture) -> Counterexample {
    match verdict(fixture) {
        Verdict::Fails(found) => *found,
        other => panic!("not refuted: {other:?}"),
    }
}

#[track_caller]
fn doubted(fixture: &Fixture) -> Doubt {
    match verdict(fixture) {
        Verdict::Unknown(doubt) => doubt,
        other => panic!("not unknown: {other:?}"),
    }
}

fn numbers(values: &[(String, i128)]) -> Vec<i128> {
    values.iter().map(|&(_, value)| value).collect()
}
