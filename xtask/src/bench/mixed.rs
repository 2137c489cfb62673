//! Workloads on `riscv-cpu.schem` with moving parts on it or beside it, and on explaining its run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use redwire::Build;

use super::job::{Job, Position, Runner, Step};
use super::riscv::{TICKS, against_plain, plain};
use super::workload::{Contender, Workload};

const MIXED_TICKS: u64 = 400_000;

/// Each is an observer on a busy wire with what it drives, or eight of them, and where it goes.
const TAPS: [(&str, Position); 5] = [
    ("tap-rail", [99, 15, 125]),
    ("tap-dropper", [99, 15, 125]),
    ("tap-piston", [99, 15, 125]),
    ("tap-sand", [99, 15, 125]),
    ("tap-8-pistons", [65, 5, 13]),
];
/// Above the CPU, where nothing touches it.
const OVERHEAD: Position = [0, 140, 0];

/// Whether a file is of use only with the CPU.
pub fn needs_cpu(file: &Path) -> bool {
    file.ends_with("edits.toml") || TAPS.iter().any(|(name, _)| is_named(file, name))
}

fn is_named(file: &Path, name: &str) -> bool {
    file.ends_with(format!("{name}.schem"))
}

/// Those for which `files` holds the parts.
pub fn workloads(cpu: &Path, files: &[PathBuf]) -> Vec<Workload> {
    let find = |name: &str| files.iter().find(|file| is_named(file, name)).cloned();
    let taps = TAPS.into_iter().filter_map(|(name, at)| Some(tapped(cpu, name, find(name)?, at)));
    let parts =
        ["far-piston", "flyer"].into_iter().filter_map(|name| Some(beside(cpu, name, find(name)?)));
    let edits = files.iter().find(|file| file.ends_with("edits.toml"));
    taps.chain(parts).chain(edits.map(|edits| edited(cpu, edits))).chain([why(cpu)]).collect()
}

fn tapped(cpu: &Path, name: &'static str, tap: PathBuf, at: Position) -> Workload {
    let cpu = cpu.to_owned();
    Workload::new(format!("riscv-cpu/{name}"), move |setting| {
        let (_, job) = plain(&cpu, setting.scaled(MIXED_TICKS))?;
        let with_tap = Job { pastes: vec![(tap.clone(), at)], ..job.clone() };
        Ok(against_plain(job, [(format!("with {name}"), with_tap)]))
    })
}

fn beside(cpu: &Path, name: &'static str, part: PathBuf) -> Workload {
    let cpu = cpu.to_owned();
    Workload::new(format!("riscv-cpu/beside-{name}"), move |setting| {
        let ticks = setting.scaled(MIXED_TICKS);
        let (_, job) = plain(&cpu, ticks)?;
        let alone = Job::new(&part, Build::open(&part)?.origin, vec![Step::waiting(ticks)]);
        let apart = Job { then: Some(alone.into()), ..job.clone() };
        let together = Job { pastes: vec![(part.clone(), OVERHEAD)], ..job };
        Ok(vec![
            Contender { label: "one after the other".into(), job: apart },
            Contender { label: "in one world".into(), job: together },
        ])
    })
}

/// The testbench runs whole, so the plain run does too.
fn edited(cpu: &Path, edits: &Path) -> Workload {
    let (cpu, edits) = (cpu.to_owned(), edits.to_owned());
    Workload::new("riscv-cpu/edits", move |_| {
        let (_, job) = plain(&cpu, MIXED_TICKS)?;
        let engine = Runner::Testbench { threads: 1 };
        let with_edits = Job { file: edits.clone(), engine, ..job.clone() };
        Ok(against_plain(job, [("an edit every 1,000 game ticks".into(), with_edits)]))
    })
}

fn why(cpu: &Path) -> Workload {
    let cpu = cpu.to_owned();
    Workload::new("riscv-cpu/why", move |setting| -> Result<_> {
        let ticks = setting.scaled(TICKS);
        let (_, job) = plain(&cpu, ticks)?;
        let build = toml::Value::from(std::path::absolute(&cpu)?.to_string_lossy().as_ref());
        let file = setting.scratch.join("why.toml");
        let bench = format!(
            "build = {build}
            inputs.start = {{ at = {start:?} }}
            outputs.wire = {{ at = [99, 14, 125] }}
            outputs.column = {{ at = [228, 26, 182], step = [0, 2, 0], bits = 32 }}
            [[test]]
            name = 'runs'
            script = \"press start\\nwait {ticks}gt\\nexpect column >= 0\"",
            start = crate::RISCV_START,
        );
        fs::write(&file, bench)?;
        let asking = |(port, label): (&str, &str)| {
            let (file, subject) = (file.clone(), Some(port.into()));
            (label.into(), Job { file, engine: Runner::Why, subject, ..job.clone() })
        };
        let questions = [("wire", "why, of a busy wire"), ("column", "why, of a column of lamps")];
        Ok(against_plain(job.clone(), questions.map(asking)))
    })
}
