//! Workloads on the files in the given folders. Some builds are known by name, with their inputs.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;
use redwire::blocks::Kind;
use redwire::formats::{Case, CaseAction, Format};
use redwire::{Action, Build};

use super::job::{Job, Runner, Step};
use super::workload::{Workload, lamps, on_each, positions_of};
use super::{machines, mixed, riscv};

const AGAINST_REDPILER: &[Runner] = &[Runner::Compiled, Runner::RedpilerFastest];

pub fn workloads(files: &[PathBuf]) -> Vec<Workload> {
    let has_extension = |file: &Path, wanted| file.extension().is_some_and(|found| found == wanted);
    let doors: Vec<_> = files.iter().filter(|f| has_extension(f, "json") && is_door(f)).collect();
    let mut workloads = Vec::new();
    for file in files.iter().filter(|file| !mixed::needs_cpu(file)) {
        if let Some(known) = machines::workloads(file) {
            workloads.extend(known);
            continue;
        }
        match &*file.file_name().unwrap_or_default().to_string_lossy() {
            "riscv-cpu.schem" => {
                workloads.extend(riscv::workloads(file));
                workloads.extend(doors.last().map(|door| riscv::beside_door(file, door)));
                workloads.extend(mixed::workloads(file, files));
            }
            "levels.toml" => {
                workloads.push(machines::testbench_on_both_engines("levels", file.clone()));
            }
            "fibonacci-cpu.schem" => workloads.push(fibonacci(file.clone())),
            "multiplier.schem" => workloads.push(multiplier(file.clone())),
            _ if has_extension(file, "toml") => workloads.push(testbench(file.clone())),
            _ if Format::for_writing(file).is_ok() => workloads.push(levers(file.clone())),
            _ => {}
        }
    }
    workloads.extend(doors.into_iter().cloned().map(door));
    workloads
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn job_on(file: &Path, build: &Build, steps: Vec<Step>) -> Job {
    Job { outputs: lamps(build), ..Job::new(file, build.origin, steps) }
}

/// Its four clock levers go on for 4 game ticks and off for 80.
fn fibonacci(file: PathBuf) -> Workload {
    Workload::new("fibonacci-cpu/clocked", move |setting| {
        let clock = [[105, 5, 21], [66, 6, 35], [74, 7, 48], [103, 31, 14]];
        let steps = [4, 80].map(|ticks| Step::clicking(clock.into(), ticks)).into();
        let job = job_on(&file, &Build::open(&file)?, steps);
        Ok(on_each(&Job { rounds: setting.scaled(50_000), ..job }, AGAINST_REDPILER))
    })
}

/// Each vector gets 150 game ticks to settle and 62 to rest, as in its testbench.
fn multiplier(file: PathBuf) -> Workload {
    Workload::new("multiplier/random-vectors", move |setting| {
        let levers = (0..8).flat_map(|bit| [59, 61].map(|x| [x, 6 + 2 * bit, 23]));
        let steps = random_clicks(&Vec::from_iter(levers), setting.scaled(20_000));
        Ok(on_each(&job_on(&file, &Build::open(&file)?, steps), AGAINST_REDPILER))
    })
}

/// All that can be done with a build that nothing is known of.
fn levers(file: PathBuf) -> Workload {
    Workload::new(format!("{}/random-levers", stem(&file)), move |setting| {
        let build = Build::open(&file)?;
        let levers = positions_of(&build, |state| state.kind() == Kind::Lever);
        let steps = random_clicks(&levers, setting.scaled(200));
        Ok(on_each(&job_on(&file, &build, steps), &[Runner::Compiled]))
    })
}

/// Clicking each lever half of the time leaves them all at random.
fn random_clicks(levers: &[[i32; 3]], vectors: u64) -> Vec<Step> {
    let mut random = fastrand::Rng::with_seed(1);
    let step = |_| Step::clicking(levers.iter().copied().filter(|_| random.bool()).collect(), 212);
    (0..vectors).map(step).collect()
}

fn testbench(file: PathBuf) -> Workload {
    Workload::new(format!("{}/testbench", stem(&file)), move |_| {
        let table: toml::Table = std::fs::read_to_string(&file)?.parse()?;
        let mut tests = table.get("test").and_then(toml::Value::as_array).into_iter().flatten();
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let mut runners = vec![Runner::Testbench { threads: 1 }];
        // Only vectors that do not depend on one another can be shared out.
        if cores > 1 && tests.any(|test| test.get("vary").is_some()) {
            runners.push(Runner::Testbench { threads: cores });
        }
        Ok(on_each(&Job { file: file.clone(), ..Job::default() }, &runners))
    })
}

/// A piston door that starts at rest and is only clicked, since a peer can be given no more.
fn is_door(file: &Path) -> bool {
    let suits = |case: Case| {
        case.build.pending.is_empty()
            && case.build.world.blocks().any(|(_, state)| state.kind() == Kind::Piston)
            && steps_of(&case).is_some()
    };
    stem(file).starts_with("door") && Case::read_without_expect(file).is_ok_and(suits)
}

fn steps_of(case: &Case) -> Option<Vec<Step>> {
    let mut steps = vec![Step::waiting(case.actions.first()?.tick)];
    for (index, CaseAction { tick, action }) in case.actions.iter().enumerate() {
        let Action::Click { pos } = *action else { return None };
        let end = case.actions.get(index + 1).map_or(case.ticks, |next| next.tick);
        let clicks = vec![(pos - case.build.origin).into()];
        steps.push(Step::clicking(clicks, end.saturating_sub(*tick)));
    }
    Some(steps)
}

fn door(file: PathBuf) -> Workload {
    Workload::new(format!("doors/{}", stem(&file)), move |setting| -> Result<_> {
        let case = Case::read_without_expect(&file)?;
        let mut job =
            setting.job_on(&stem(&file), &case.build, steps_of(&case).unwrap_or_default())?;
        job.outputs = positions_of(&case.build, |_| true);
        job.replays = setting.scaled(100);
        Ok(on_each(&job, &[Runner::Compiled, Runner::Reference, Runner::TickEngine]))
    })
}
