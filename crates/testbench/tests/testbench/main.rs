//! Testbenches on small circuits and on the examples.

mod causes;
mod costs;
mod data;
mod drafts;
mod drafts_of_machines;
mod harness;
mod history;
mod inputs;
mod loading;
mod machines;
mod mistakes;
mod programs;
mod screens;
mod scripts;
mod sweeps;
mod timing;
mod vectors;
mod waves;

use std::path::PathBuf;

use redwire::{BlockPos, Build, Engine, OpenOptions, World};
use redwire_testbench::{Error, Failure, FailureKind, Fixture, Outcome, Testbench};

const LEVER: &str = "lever[face=floor]";
const WIRE: &str = "redstone_wire[east=side,west=side]";
const REPEATER: &str = "repeater[facing=west]";
const LAMP: &str = "redstone_lamp";

/// Blocks in a row along x at y = 1, on a floor.
fn row(states: &[&str]) -> Build {
    let mut world = World::new();
    for (x, state) in (0..).zip(states) {
        world.set(BlockPos::new(x, 0, 0), "stone".parse().unwrap());
        world.set(BlockPos::new(x, 1, 0), state.parse().unwrap());
    }
    Build::new(world)
}

/// A build with more blocks, and the same corner.
fn with(mut build: Build, blocks: &[([i32; 3], &str)]) -> Build {
    for &(pos, state) in blocks {
        build.world.set(pos.into(), state.parse().unwrap());
    }
    Build::new(build.world)
}

fn attach(build: Build, text: &str) -> Result<Fixture, Error> {
    Testbench::parse("bench.toml", text)?.attach(build, &OpenOptions::default())
}

/// A testbench with input `a` at x = 0, output `y` at `output_x` and a script that starts on line 6.
fn bench(output_x: usize, script: &str) -> String {
    format!(
        "inputs.a = {{ at = [0, 1, 0] }}\noutputs.y = {{ at = [{output_x}, 1, 0] }}\n\
         [[test]]\nname = \"t\"\nscript = '''\n{script}\n'''"
    )
}

/// Runs a script on a row whose first block is `a` and whose last is `y`.
fn run(states: &[&str], script: &str) -> Outcome {
    attach(row(states), &bench(states.len() - 1, script)).unwrap().run_all().unwrap().remove(0)
}

#[track_caller]
fn assert_passes(outcome: Outcome) {
    if let Some(failure) = outcome.failure {
        panic!("{failure}");
    }
}

#[track_caller]
fn failure(outcome: Outcome) -> Failure {
    outcome.failure.expect("the test should fail")
}

/// A folder with these files.
fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// The table of a test named `t`.
fn test_of(script: &str) -> String {
    format!("\n[[test]]\nname = 't'\nscript = '''\n{script}\n'''\n")
}

/// Runs a testbench's first test on both engines, which must agree.
#[track_caller]
fn on_both_engines(build: &Build, text: &str) -> Outcome {
    let bench = Testbench::parse("bench.toml", text).unwrap_or_else(|error| panic!("{error}"));
    let [compiled, reference] = [Engine::Compiled, Engine::Reference].map(|engine| {
        let mut options = OpenOptions::default();
        options.engine = engine;
        let fixture = bench.attach(build.clone(), &options);
        fixture.unwrap_or_else(|error| panic!("{error}")).run_all().unwrap().remove(0)
    });
    assert_eq!(compiled, reference);
    compiled
}

/// The message for a mistake, whether it is found in reading a testbench or in running it.
#[track_caller]
fn mistake(build: &Build, text: &str) -> String {
    match attach(build.clone(), text).and_then(|fixture| fixture.run_all()) {
        Err(Error::Mistake(mistake)) => mistake.to_string(),
        Err(error) => panic!("{error}"),
        Ok(mut outcomes) => {
            let failure = outcomes.remove(0).failure.unwrap_or_else(|| panic!("passed: {text}"));
            assert_eq!(failure.kind, FailureKind::Mistake, "{failure}");
            failure.to_string()
        }
    }
}

#[track_caller]
fn assert_says(message: impl ToString, wanted: &str) {
    let message = message.to_string();
    assert!(message.contains(wanted), "no {wanted:?} in:\n{message}");
}

fn example_path(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(file)
}

fn example(name: &str) -> Testbench {
    Testbench::open(example_path(&format!("{name}.toml"))).unwrap()
}

fn load(name: &str) -> Fixture {
    example(name).load(&OpenOptions::default()).unwrap()
}

/// The example adder's ports, with other tests.
fn adder_with(tests: &str) -> Fixture {
    let text = std::fs::read_to_string(example_path("adder.toml")).unwrap();
    let ports = text.split("[[test]]").next().unwrap();
    attach(example("adder").read_build().unwrap(), &format!("{ports}[[test]]\nname = 't'\n{tests}"))
        .unwrap()
}
