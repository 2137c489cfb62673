//! Workloads on `riscv-cpu.schem`, a CPU of 930,000 blocks that runs for ever after one click.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use redwire::blocks::{Game, Kind};
use redwire::formats::Case;
use redwire::{
    BlockPos, Build, Direction, Event, GameTicks, GameTime, Interests, Observer, Simulator,
};

use super::job::{Job, Runner, Step};
use super::workload::{Contender, Setting, Workload, lamps, on_each};
use crate::RISCV_START;

pub const TICKS: u64 = 4_000_000;
/// The air between builds that are pasted side by side.
const GAP: i32 = 8;

type Variant = fn(&Build, Job, &Setting) -> Result<Vec<Contender>>;

pub fn workloads(file: &Path) -> Vec<Workload> {
    let variants: [(&str, u64, Variant); 9] = [
        ("fastest", TICKS, |_, job, _| {
            Ok(on_each(&job, &[Runner::Compiled, Runner::RedpilerFastest]))
        }),
        ("default", 400_000, |_, job, _| {
            Ok(on_each(&job, &[Runner::Compiled, Runner::RedpilerDefault]))
        }),
        ("reference", 400, |_, job, _| Ok(on_each(&job, &[Runner::Reference, Runner::TickEngine]))),
        ("origins", TICKS, origins),
        ("versions", TICKS, versions),
        ("beside-cart", TICKS, beside_cart),
        ("probes", TICKS, probes),
        ("ten-copies", TICKS, ten_copies),
        ("idle", 1_000_000_000, idle),
    ];
    let workload = |(name, ticks, variant): (&str, u64, Variant)| {
        let file = file.to_owned();
        Workload::new(format!("riscv-cpu/{name}"), move |setting| {
            let (build, job) = plain(&file, setting.scaled(ticks))?;
            variant(&build, job, setting)
        })
    };
    variants.map(workload).into()
}

/// The CPU with the build of a piston door's case beside it, which nothing clicks.
pub fn beside_door(file: &Path, door: &Path) -> Workload {
    let (file, door) = (file.to_owned(), door.to_owned());
    Workload::new("riscv-cpu/beside-door", move |setting| {
        let (mut build, job) = plain(&file, setting.scaled(TICKS))?;
        paste_to_the_east(&mut build, &Case::read(&door)?.build)?;
        let with_door =
            Job { file: setting.job_on("beside-door", &build, Vec::new())?.file, ..job.clone() };
        Ok(against_plain(job, [("beside an idle piston door".into(), with_door)]))
    })
}

pub fn plain(file: &Path, ticks: u64) -> Result<(Build, Job)> {
    let build = Build::open(file)?;
    let mut job = Job::new(file, build.origin, vec![Step::clicking(vec![RISCV_START], ticks)]);
    job.outputs = lamps(&build);
    Ok((build, job))
}

pub fn against_plain(job: Job, others: impl IntoIterator<Item = (String, Job)>) -> Vec<Contender> {
    let all = [("plain".into(), job)].into_iter().chain(others);
    all.map(|(label, job)| Contender { label, job }).collect()
}

fn origins(_: &Build, job: Job, _: &Setting) -> Result<Vec<Contender>> {
    let at = |origin| (format!("at {}", BlockPos::from(origin)), Job { origin, ..job.clone() });
    let others = [[-117, -59, -93], [1_234_567, 71, -29_876_543]].map(at);
    Ok(against_plain(job, others))
}

fn versions(_: &Build, job: Job, _: &Setting) -> Result<Vec<Contender>> {
    let later = Job { game: Some(Game::V26_2.to_string()), ..job.clone() };
    Ok(against_plain(job, [("under 26.2".into(), later)]))
}

fn beside_cart(alone: &Build, job: Job, setting: &Setting) -> Result<Vec<Contender>> {
    let mut build = alone.clone();
    paste_to_the_east(&mut build, &redwire_benches::moving::cart_loops(1))?;
    let file = setting.job_on("beside-cart", &build, Vec::new())?.file;
    let with_cart = Job { file, ..job.clone() };
    Ok(against_plain(job, [("beside a cart on a loop".into(), with_cart)]))
}

/// The screen hardly ever changes, so the harder case is probes where the work is.
fn probes(build: &Build, job: Job, _: &Setting) -> Result<Vec<Contender>> {
    let (mut simulator, mut fired) = (Simulator::new(build.clone())?, Fired::default());
    simulator.click(build.origin + RISCV_START.into())?;
    simulator.run_observed(GameTicks(2000), &mut fired)?;
    let wires = fired.0.iter().flat_map(|pos| Direction::HORIZONTAL_ORDER.map(|to| pos.offset(to)));
    let mut busy: BTreeSet<_> =
        wires.filter(|&p| build.world.get(p).kind() == Kind::Wire).collect();
    busy.extend(fired.0);
    let busy = busy.into_iter().map(|pos| (pos - build.origin).into());

    let with = |label: &str, all: Vec<[i32; 3]>| {
        let probes = all.iter().copied().step_by((all.len() / 64).max(1)).take(64).collect();
        (format!("64 probes on {label}"), Job { probes, ..job.clone() })
    };
    let others = [with("lamps", lamps(build)), with("active wire and gates", Vec::from_iter(busy))];
    Ok(against_plain(job, others))
}

/// The positions at which a tick has fired.
#[derive(Default)]
struct Fired(BTreeSet<BlockPos>);

impl Observer for Fired {
    fn interests(&self) -> Interests {
        Interests::TICKS
    }

    fn on_event(&mut self, _: GameTime, event: &Event) {
        if let Event::Fired { pos, .. } = *event {
            self.0.insert(pos);
        }
    }
}

fn ten_copies(one: &Build, job: Job, setting: &Setting) -> Result<Vec<Contender>> {
    let mut ten = one.clone();
    (1..10).try_for_each(|_| paste_to_the_east(&mut ten, one))?;
    let copies = Job { file: setting.job_on("ten-copies", &ten, Vec::new())?.file, ..job.clone() };
    Ok(against_plain(job, [("ten copies, one running".into(), copies)]))
}

fn idle(_: &Build, mut job: Job, _: &Setting) -> Result<Vec<Contender>> {
    job.steps[0].clicks.clear();
    Ok(on_each(&job, &[Runner::Compiled, Runner::Reference]))
}

fn paste_to_the_east(build: &mut Build, other: &Build) -> Result<()> {
    let corner = build.origin.offset_by(Direction::East, build.size[0] as i32 + GAP);
    let [length, height, width] = build.size;
    build.size =
        [length + GAP as u32 + other.size[0], height.max(other.size[1]), width.max(other.size[2])];
    Ok(build.paste(other, corner)?)
}
