//! Workloads on builds that move, which the reference engine runs most of. They are known by name.

use std::path::{Path, PathBuf};

use anyhow::Result;
use redwire::Build;
use redwire::blocks::Kind;

use super::job::{Job, Runner, Step};
use super::workload::{Contender, Setting, Workload, on_each, positions_of};

const BOTH_ENGINES: &[Runner] = &[Runner::Compiled, Runner::Reference];
const STORAGE_SYSTEM: &str = "MIS005_J-MIS_v3_Preset_Filters.litematic";

type Plan = fn(&Build, Job, &Setting) -> Vec<Contender>;

/// The workloads on a file, if it is one of these builds.
pub fn workloads(file: &Path) -> Option<Vec<Workload>> {
    let plans: &[(&str, Plan)] = match file.file_name()?.to_str()? {
        "door_plot.litematic" => &[("machines/door_plot", door_plot)],
        "gol.litematic" => &[("machines/gol", game_of_life)],
        "trencher.litematic" => &[("machines/trencher", trencher)],
        STORAGE_SYSTEM => &[("machines/storage-system", storage_system)],
        "far-piston.schem" => &[("far-piston/engines", alone)],
        "flyer.schem" => &[("flyer/engines", alone), ("flyer/memory", ever_further)],
        _ => return None,
    };
    let workload = |&(name, plan): &(&str, Plan)| {
        let file = file.to_owned();
        Workload::new(name, move |setting| {
            let build = Build::open(&file)?;
            Ok(plan(&build, Job::new(&file, build.origin, Vec::new()), setting))
        })
    };
    Some(plans.iter().map(workload).collect())
}

/// `levels.toml` sets inputs to levels, which replaces blocks.
pub fn testbench_on_both_engines(name: &str, file: PathBuf) -> Workload {
    Workload::new(format!("{name}/engines"), move |_| -> Result<_> {
        let on = |engine: Runner| {
            let is_on_reference = engine == Runner::Reference;
            let runner = Runner::Testbench { threads: 1 };
            let job = Job { file: file.clone(), engine: runner, is_on_reference, ..Job::default() };
            Contender { label: engine.label(), job }
        };
        Ok(BOTH_ENGINES.iter().copied().map(on).collect())
    })
}

fn door_plot(build: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    let levers = positions_of(build, |state| state.kind() == Kind::Lever);
    let steps = vec![Step::clicking(levers, setting.scaled(600))];
    on_each(&Job { steps, rounds: 2, ..job }, BOTH_ENGINES)
}

fn game_of_life(_: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    let steps = vec![Step::clicking(vec![[18, 5, 1]], setting.scaled(2000))];
    on_each(&Job { steps, ..job }, BOTH_ENGINES)
}

fn trencher(_: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    let steps = vec![Step { breaks: vec![[14, 191, 6]], ..Step::waiting(setting.scaled(4000)) }];
    on_each(&Job { steps, ..job }, BOTH_ENGINES)
}

/// An hour of play: an item every 8 game ticks, in runs of 16 of a kind.
fn storage_system(_: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    let kinds = ["stone", "beef", "redstone", "barrier", "coal", "rail", "glass", "oak_planks"];
    let step = |count: u64| {
        let item = kinds[count as usize / 16 % kinds.len()];
        Step { inserts: vec![([8, 18, 4], item.into())], ..Step::waiting(8) }
    };
    let steps = (0..setting.scaled(9000)).map(step).collect();
    on_each(&Job { steps, game: Some("saved".into()), ..job }, BOTH_ENGINES)
}

fn alone(_: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    on_each(&Job { steps: vec![Step::waiting(setting.scaled(400_000))], ..job }, BOTH_ENGINES)
}

fn ever_further(_: &Build, job: Job, setting: &Setting) -> Vec<Contender> {
    let flying_for = |ticks| {
        let ticks = setting.scaled(ticks);
        let job = Job { steps: vec![Step::waiting(ticks)], ..job.clone() };
        Contender { label: format!("{ticks} game ticks"), job }
    };
    [100_000, 1_000_000, 10_000_000].map(flying_for).into()
}
