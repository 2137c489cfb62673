//! Long testbenches, each at two sizes. Ten times the size should take about ten times the time.

#![allow(missing_docs)]

use std::cell::LazyCell;
use std::io::sink;
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use redwire::{BlockPos, Build, OpenOptions, World};
use redwire_testbench::{Draft, Suite, Testbench, junit};

const TWO_PORTS: &str = "inputs.a = { at = [0, 1, 0] }\noutputs.y = { at = [0, 1, 2] }\n";

/// Cells of a lever, a repeater and a lamp, 100 to a row.
fn cells(count: i32) -> Build {
    let mut world = World::new();
    for n in 0..count {
        for (part, state) in
            (0..).zip(["lever[face=floor]", "repeater[facing=north]", "redstone_lamp"])
        {
            let pos = BlockPos::from(cell_part(n, part));
            world.set(pos.down(), "stone".parse().unwrap());
            world.set(pos, state.parse().unwrap());
        }
    }
    Build::new(world)
}

fn cell_part(cell: i32, part: i32) -> [i32; 3] {
    [2 * (cell % 100), 1, 4 * (cell / 100) + part]
}

fn each(count: i32, text: impl Fn(i32) -> String) -> String {
    (0..count).map(text).collect()
}

fn test(name: i32, script: &str) -> String {
    format!("[[test]]\nname = 't{name}'\nscript = \"\"\"\n{script}\n\"\"\"\n")
}

/// All that `redwire test --junit` does. It gives the number of tests that failed.
fn run((build, text): &(Build, String)) -> usize {
    let bench = Testbench::parse("long.toml", text).unwrap();
    let outcomes = bench.attach(build.clone(), &OpenOptions::default()).unwrap().run_all().unwrap();
    let failed = outcomes.iter().filter(|outcome| !outcome.passed()).count();
    let mut suite = Suite::default();
    suite.tests = outcomes.into_iter().map(|outcome| (outcome, Duration::ZERO)).collect();
    junit(&[suite], sink()).unwrap();
    failed
}

/// Times `work` on inputs of `size` and of a tenth of it. `work` checks its own result.
fn scale<T>(
    criterion: &mut Criterion,
    name: &str,
    size: i32,
    input: impl Fn(i32) -> T,
    work: impl Fn(&T, usize),
) {
    let mut group = criterion.benchmark_group(format!("testbench/{name}"));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for size in [size / 10, size] {
        let input = LazyCell::new(|| input(size));
        group.throughput(Throughput::Elements(size as u64));
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            let input = &*input;
            bencher.iter(|| work(input, size as usize));
        });
    }
}

fn passes(input: &(Build, String), _size: usize) {
    assert_eq!(run(input), 0);
}

fn on_one_cell(tests: &str) -> (Build, String) {
    (cells(1), format!("{TWO_PORTS}{tests}"))
}

fn tests(criterion: &mut Criterion) {
    let tests = |script| move |size| on_one_cell(&each(size, |n| test(n, script)));
    scale(criterion, "tests", 30_000, tests("expect !y"), passes);
    scale(criterion, "failures", 30_000, tests("expect y"), |input, size| {
        assert_eq!(run(input), size)
    });
}

fn ports(criterion: &mut Criterion) {
    let ports = |size| {
        let ports = each(size / 2, |n| {
            let (lever, lamp) = (cell_part(n, 0), cell_part(n, 2));
            format!("inputs.a{n} = {{ at = {lever:?} }}\noutputs.y{n} = {{ at = {lamp:?} }}\n")
        });
        let checks = each(size / 2, |n| format!("expect y{n} == a{n}\n"));
        let inputs = each(size / 2, |n| format!("'a{n}', "));
        let test = test(0, &format!("settle 9gt\n{checks}"));
        (cells(size / 2), format!("{ports}{test}vary = [{inputs}]\nsamples = 2"))
    };
    scale(criterion, "ports", 30_000, ports, passes);
}

fn variables(criterion: &mut Criterion) {
    let lets = |gap| {
        move |size| {
            let script = each(size, |n| format!("let{gap}v{} = v{n} + 1\n", n + 1));
            on_one_cell(&test(0, &format!("let v0 = 0\n{script}expect v{size} == {size}")))
        }
    };
    scale(criterion, "variables", 50_000, lets(" "), passes);
    scale(criterion, "escapes", 50_000, lets("\\t"), passes);

    let columns = |size| {
        let (names, row) = (each(size, |n| format!("'c{n}', ")), each(size, |n| format!("{n}, ")));
        on_one_cell(&format!("{}columns = [{names}]\nrows = [[{row}]]", test(0, "expect c9 == 9")))
    };
    scale(criterion, "columns", 50_000, columns, passes);

    let misspelt = |size| lets(" ")(size).1.replace("expect v", "expect w");
    scale(criterion, "suggestion", 50_000, misspelt, |text, _| {
        assert!(Testbench::parse("", text).unwrap_err().to_string().contains("did you mean"));
    });
}

fn drafts(criterion: &mut Criterion) {
    // On a paraboloid hardly any three levers are in line, so nearly each is a port of its own.
    let scattered = |size| {
        let mut world = World::new();
        for n in 0..size {
            let pos = BlockPos::new(n % 173, n / 173, 0);
            let z = (pos.x * pos.x + 2 * pos.y * pos.y) % 173;
            world.set(BlockPos { z, ..pos }, "lever[face=floor]".parse().unwrap());
        }
        Build::new(world)
    };
    scale(criterion, "draft", 30_000, scattered, |build, size| {
        assert!(Draft::new(build).ports().len() > size / 2);
    });
}

criterion_group!(benches, tests, ports, variables, drafts);
criterion_main!(benches);
