//! Small circuits, each with one fault or with none.

mod diff;
mod lint;
mod missing;
mod trace;

use std::path::PathBuf;

use redwire::{BlockPos, Build, OpenOptions, World};
use redwire_diagnosis::Circuit;
use redwire_testbench::{Fixture, Testbench};

/// A plan from above, on a floor: x runs along a line and z down the lines, at y = 1. Arrows show
/// the way that the signal goes.
fn plan(lines: &[&str]) -> Build {
    let mut world = World::new();
    for (line, z) in lines.iter().zip(0..) {
        for (sign, x) in line.chars().zip(0..) {
            let state = match sign {
                ' ' => "air",
                '#' => "stone",
                '-' => "redstone_wire[east=side,west=side]",
                'L' => "lever[face=floor]",
                'B' => "stone_button[face=floor]",
                'R' => "redstone_block",
                '*' => "redstone_lamp",
                '>' => "repeater[facing=west]",
                '<' => "repeater[facing=east]",
                '^' => "repeater[facing=south]",
                'v' => "repeater[facing=north]",
                '4' => "repeater[facing=west,delay=4]",
                'c' => "comparator[facing=west,mode=subtract]",
                'o' => "observer[facing=west]",
                'O' => "observer[facing=east]",
                't' => "redstone_wall_torch[facing=east]",
                'P' => "sticky_piston[facing=east]",
                'X' => "obsidian",
                _ => panic!("{sign:?} stands for no block"),
            };
            world.set(BlockPos::new(x, 0, z), "stone".parse().unwrap());
            world.set(BlockPos::new(x, 1, z), state.parse().unwrap());
        }
    }
    Build::new(world)
}

fn with(mut build: Build, blocks: &[([i32; 3], &str)]) -> Build {
    for &(pos, state) in blocks {
        build.world.set(pos.into(), state.parse().unwrap());
    }
    Build::new(build.world)
}

/// A lever, that many wires and a lamp.
fn line(wires: usize) -> String {
    format!("L{}*", "-".repeat(wires))
}

/// The ports of a testbench: the inputs `a`, `b` and so on, and the output `y`, each by x and z.
fn ports(inputs: &[[i32; 2]], [x, z]: [i32; 2]) -> String {
    let input = |([x, z], name): (&[i32; 2], char)| format!("inputs.{name}.at = [{x}, 1, {z}]\n");
    inputs.iter().zip('a'..).map(input).collect::<String>()
        + &format!("outputs.y.at = [{x}, 1, {z}]\n")
}

fn settled(build: Build, bench: &str) -> Fixture {
    let bench = Testbench::parse("bench.toml", &format!("settle = true\n{bench}")).unwrap();
    bench.attach(build, &OpenOptions::default()).unwrap()
}

fn circuit(fixture: &Fixture) -> Circuit {
    Circuit::of(fixture).unwrap()
}

fn bare(build: Build) -> Circuit {
    Circuit::new(build, &[]).unwrap()
}

fn example(name: &str) -> Testbench {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    Testbench::open(folder.join(format!("{name}.toml"))).unwrap()
}

/// A lever at 0,2,0 that powers the space above a piston at 2,1,0, and does not update it.
fn bud() -> Build {
    with(plan(&["  P  "]), &[([1, 2, 0], "stone"), ([0, 2, 0], "lever[face=wall,facing=west]")])
}
