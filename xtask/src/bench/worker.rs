//! Carries out a job on redwire. It has a process to itself, so that its peak memory is its own.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use redwire::blocks::{Item, Kind};
use redwire::{
    Action, BlockPos, Direction, Engine, GameTicks, ItemStack, OpenOptions, SimError, Simulator,
};
use redwire_testbench::{Question, RunOptions, Subject, Testbench};

use super::job::{Job, Measurement, Runner};

pub fn serve() -> Result<()> {
    let job = serde_json::from_reader(std::io::stdin().lock())?;
    Ok(serde_json::to_writer(std::io::stdout(), &measure(&job)?)?)
}

fn measure(job: &Job) -> Result<Measurement> {
    let mut measurement = match job.engine {
        Runner::Testbench { threads } => {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| test(job))
        }
        Runner::Reference => simulate(job, Engine::Reference),
        Runner::Why => explain(job),
        _ => simulate(job, Engine::Compiled),
    }?;
    if let Some(next) = job.then.as_deref().map(measure).transpose()? {
        measurement.setup_seconds += next.setup_seconds;
        measurement.run_seconds += next.run_seconds;
    }
    Ok(Measurement { peak_bytes: peak_bytes(), ..measurement })
}

fn simulate(job: &Job, engine: Engine) -> Result<Measurement> {
    let origin = BlockPos::from(job.origin);
    let mut options = OpenOptions::default();
    (options.engine, options.origin) = (engine, Some(origin));
    options.game = job.game.as_deref().map(str::parse).transpose()?;
    options.pastes = job.pastes.iter().map(|(file, at)| (file.clone(), (*at).into())).collect();
    let start = Instant::now();
    let mut simulator = options.open(&job.file)?;
    for &probe in &job.probes {
        simulator.add_probe(origin + probe.into());
    }
    let setup_seconds = start.elapsed().as_secs_f64();

    let mut run_seconds = 0.0;
    for _ in 1..job.replays {
        run_seconds += play(job, &mut simulator.clone())?;
    }
    run_seconds += play(job, &mut simulator)?;

    let describe = |&output: &[i32; 3]| match simulator.block(origin + output.into()) {
        lamp if lamp.kind() == Kind::Lamp => {
            if lamp.level().is_on() { "lit" } else { "dark" }.into()
        }
        state => state.block().to_string(),
    };
    let stats = simulator.stats();
    Ok(Measurement {
        setup_seconds,
        run_seconds,
        outputs: job.outputs.iter().map(describe).collect(),
        compiled_share: (engine == Engine::Compiled && stats.fired > 0)
            .then(|| stats.compiled_share()),
        ..Measurement::default()
    })
}

fn play(job: &Job, simulator: &mut Simulator) -> Result<f64> {
    let (start, origin, mut recording) = (Instant::now(), simulator.origin(), Vec::new());
    for step in (0..job.rounds).flat_map(|_| &job.steps) {
        for &click in &step.clicks {
            simulator.click(origin + click.into())?;
        }
        for &pos in &step.breaks {
            simulator.apply(&Action::Break { pos: origin + pos.into() })?;
        }
        for (pos, name) in &step.inserts {
            let stack = ItemStack::new(0, Item::from_name(name).context("no such item")?, 1);
            let pos = origin + (*pos).into();
            match simulator.apply(&Action::Insert { pos, stack, face: Direction::Up }) {
                Err(SimError::NoRoom { .. }) => {}
                outcome => outcome?,
            }
        }
        let end = simulator.time() + GameTicks(step.ticks);
        if job.probes.is_empty() {
            simulator.run(GameTicks(step.ticks))?;
        }
        while simulator.time() < end {
            let before = recording.len();
            let changes = simulator.run_until_change(end.since(simulator.time()))?;
            recording.extend(changes.iter().map(|&change| (0, change)));
            recording[before..].iter_mut().for_each(|entry| entry.0 = simulator.time().0);
        }
    }
    black_box(&recording);
    Ok(start.elapsed().as_secs_f64())
}

fn test(job: &Job) -> Result<Measurement> {
    let start = Instant::now();
    let mut options = OpenOptions::default();
    options.engine = if job.is_on_reference { Engine::Reference } else { Engine::Compiled };
    let fixture = Testbench::open(&job.file)?.load(&options)?;
    let setup_seconds = start.elapsed().as_secs_f64();
    let outcomes = fixture.run_all()?;
    let run_seconds = start.elapsed().as_secs_f64() - setup_seconds;
    for outcome in &outcomes {
        ensure!(outcome.passed(), "the test `{}` fails", outcome.name);
    }
    let vectors = Some(outcomes.iter().map(|outcome| outcome.vectors).sum());
    Ok(Measurement { setup_seconds, run_seconds, vectors, ..Measurement::default() })
}

/// Does what `redwire why` does.
fn explain(job: &Job) -> Result<Measurement> {
    let start = Instant::now();
    let mut fixture = Testbench::open(&job.file)?.load(&OpenOptions::default())?;
    let setup_seconds = start.elapsed().as_secs_f64();
    let question = Question::new(Subject::Port(job.subject.clone().context("no subject")?));
    fixture.follow(&question);
    let test = fixture.testbench().tests().first().context("no test")?.name();
    black_box(fixture.record(test, &RunOptions::default())?.explain(&question)?);
    let run_seconds = start.elapsed().as_secs_f64() - setup_seconds;
    Ok(Measurement { setup_seconds, run_seconds, ..Measurement::default() })
}

fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.trim().strip_suffix(" kB")?.parse::<u64>().ok()?)
}
