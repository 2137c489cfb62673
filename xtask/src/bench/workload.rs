//! A workload: jobs that are timed in turn and compared with the first.

use std::path::PathBuf;

use anyhow::Result;
use redwire::{BlockPos, Build};

use super::job::{Job, Runner, Step};

pub struct Contender {
    pub label: String,
    pub job: Job,
}

/// Makes the jobs only if the workload is chosen, since that can mean writing large files.
type Prepare = Box<dyn Fn(&Setting) -> Result<Vec<Contender>>>;

pub struct Workload {
    pub name: String,
    pub prepare: Prepare,
}

impl Workload {
    pub fn new(
        name: impl Into<String>,
        prepare: impl Fn(&Setting) -> Result<Vec<Contender>> + 'static,
    ) -> Self {
        Self { name: name.into(), prepare: Box::new(prepare) }
    }
}

pub struct Setting {
    /// Where generated builds are written.
    pub scratch: PathBuf,
    /// The share of its full length that each workload runs.
    pub scale: f64,
}

impl Setting {
    /// A number of ticks or rounds at this scale. It is even, as Redpiler's ticks must be.
    pub fn scaled(&self, count: u64) -> u64 {
        2 * (count as f64 * self.scale / 2.0).ceil() as u64
    }

    /// A job on a build that no file holds yet.
    pub fn job_on(&self, name: &str, build: &Build, steps: Vec<Step>) -> Result<Job> {
        let file = self.scratch.join(format!("{name}.schem"));
        build.save(&file)?;
        let game = Some(build.game().to_string());
        Ok(Job { game, ..Job::new(file, build.origin, steps) })
    }
}

/// The same job on each of some engines.
pub fn on_each(job: &Job, engines: &[Runner]) -> Vec<Contender> {
    let on =
        |&engine: &Runner| Contender { label: engine.label(), job: Job { engine, ..job.clone() } };
    engines.iter().map(on).collect()
}

/// Where a build's blocks of some kind are, from its minimum corner.
pub fn positions_of(build: &Build, wanted: impl Fn(redwire::BlockState) -> bool) -> Vec<[i32; 3]> {
    let found = build.world.blocks().filter(|&(_, state)| wanted(state));
    found.map(|(pos, _): (BlockPos, _)| (pos - build.origin).into()).collect()
}

pub fn lamps(build: &Build) -> Vec<[i32; 3]> {
    positions_of(build, |state| state.kind() == redwire::blocks::Kind::Lamp)
}
