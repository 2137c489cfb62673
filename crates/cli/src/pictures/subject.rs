//! What `view` and `render` show: a run of a build or of a testbench.

use std::path::PathBuf;

use anyhow::{Context, bail};
use redwire::{Build, GameTime};
use redwire_testbench::{Fixture, Recording, RunOptions, Testbench, Transition};

use super::run::Run;
use super::selection::Ticks;
use crate::files::actions::{Deed, Deeds};
use crate::files::from_corner;
use crate::files::session::Session;
use crate::files::until::{Until, parse_until};
use crate::options::SimOptions;
use crate::output::has_extension;
use crate::testing::shared::{TransitionOptions, progress_bar};
use crate::warnings::{about_fixture, warn};

/// A test that passes is shown whole if it has no more vectors than this, or if ticks are chosen.
const FEW_VECTORS: u64 = 16;

#[derive(clap::Args)]
pub struct Subject {
    /// A testbench (.toml) or a build
    #[arg(value_name = "BENCH_OR_BUILD")]
    path: PathBuf,
    /// With a testbench: the test [default: the first that fails, or else the first]
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// With a testbench: the vector, counted from 0 [default: the first that fails]
    #[arg(long, value_name = "N")]
    vector: Option<u64>,
    /// With a testbench: replace the test's `period`, as in 120gt
    #[arg(long, value_name = "TIME", value_parser = redwire_testbench::parse_duration)]
    period: Option<redwire::GameTicks>,
    #[command(flatten)]
    deeds: Deeds,
    /// With a build: end when a probe has a value, as in 4,1,0=15 or 4,1,0=on, or after --within
    #[arg(long, value_name = "PROBE=VALUE", value_parser = parse_until)]
    #[arg(allow_hyphen_values = true, conflicts_with = "ticks")]
    until: Option<Until>,
    #[command(flatten)]
    change: TransitionOptions,
    #[command(flatten)]
    sim: SimOptions,
}

/// A subject whose files have been read, and of which nothing has run.
pub struct Loaded {
    pub build: Build,
    bench: Option<Testbench>,
}

impl Subject {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The files that it reads. A testbench that cannot be read is reported when it is loaded.
    pub fn files(&self) -> Vec<PathBuf> {
        let bench = self.is_testbench().then(|| Testbench::open(&self.path).ok()).flatten();
        let named = bench.iter().flat_map(Testbench::files);
        self.sim.files().chain([&*self.path]).map(PathBuf::from).chain(named).collect()
    }

    fn is_testbench(&self) -> bool {
        has_extension(&self.path, &["toml"])
    }

    /// Whether it is a build to which nothing is done.
    pub fn is_untouched(&self) -> bool {
        let options = self.sim.open_options();
        !self.is_testbench()
            && self.deeds.0.is_empty()
            && self.until.is_none()
            && !options.settle
            && options.time_of_day.is_none()
    }

    fn sets_inputs(&self) -> bool {
        self.change.transition() != Transition::default()
    }

    fn chooses_test(&self) -> bool {
        self.test.is_some() || self.vector.is_some() || self.period.is_some()
    }

    pub fn load(&self) -> anyhow::Result<Loaded> {
        if !self.is_testbench() {
            if self.chooses_test() || self.sets_inputs() {
                bail!(
                    "inputs, --test, --vector and --period need a testbench (.toml); a build takes --use"
                );
            }
            return Ok(Loaded { build: self.sim.load(&self.path)?, bench: None });
        }
        if !self.deeds.0.is_empty() || self.until.is_some() {
            bail!(
                "--use needs a build, as do --break and --until; a testbench takes --test, \
                 --vector or NAME=VALUE"
            );
        }
        if self.sets_inputs() && self.chooses_test() {
            bail!(
                "inputs are set instead of running a test, so --test, --vector and --period do not apply"
            );
        }
        let bench = Testbench::open(&self.path)?;
        let build = bench.read_build_within(self.sim.open_options().world_box)?;
        Ok(Loaded { build, bench: Some(bench) })
    }

    pub fn run(&self, loaded: Loaded, ticks: Option<Ticks>) -> anyhow::Result<Run> {
        let Some(bench) = loaded.bench else { return self.run_build(loaded.build, ticks) };
        let fixture = bench.attach(loaded.build, &self.sim.open_options())?;
        about_fixture(&fixture);
        // A testbench with no tests is shown as it comes to rest.
        let has_no_test = bench.tests().is_empty() && !self.chooses_test();
        if !self.sets_inputs() && !has_no_test {
            return self.run_tests(&fixture, ticks);
        }
        let transition = self.change.transition();
        let mut evaluation = fixture.evaluate(&transition, self.change.within)?;
        let zero = evaluation.recording.zero;
        match ticks {
            Some(ticks) => evaluation.recording.end = zero + ticks.last.since(GameTime(0)),
            None => evaluation.settled_after.err().into_iter().for_each(warn),
        }
        Ok(Run::open_ended(evaluation.recording, transition.to_string()))
    }

    fn run_build(&self, build: Build, ticks: Option<Ticks>) -> anyhow::Result<Run> {
        let goal = self.until.as_ref().map(|until| until.goal(&[])).transpose()?;
        let start = self.sim.start(build)?;
        let (origin, within) = (start.origin(), self.change.within);
        let timed = |deed: &Deed| (GameTime(deed.tick as i64), deed.action(origin));
        let actions: Vec<_> = self.deeds.0.iter().map(timed).collect();
        let last_deed = actions.last().map(|&(time, _)| time).unwrap_or_default();
        let end = ticks.map_or(last_deed + within, |ticks| ticks.last);
        self.deeds.check_end(end.0 as u64)?;
        let mut recording = Recording::new(start, actions, end);
        if let Some(goal) = &goal {
            let mut simulator = recording.start.clone();
            let mut session = Session::new(&mut simulator, &self.deeds.0)?;
            session.stop_at(goal);
            session.play(end.0 as u64)?;
            let verdict = session.verdict().context("the run has no goal")?;
            if !verdict.is_reached {
                warn(format!("{verdict}; --within gives it longer"));
            }
            drop(session);
            recording.end = simulator.time();
            recording.actions.retain(|&(time, _)| time <= simulator.time());
            return Ok(Run::open_ended(recording, verdict.to_string()));
        }
        if ticks.is_none() {
            let mut player = recording.player();
            let rests = (player.play_to(last_deed, &mut ()))
                .and_then(|()| player.simulator().run_to_rest(within));
            if !rests.map_err(|error| from_corner(error, origin))? {
                let moving = player.simulator().moving().remark();
                warn(format!(
                    "the circuit is still active at tick {end}{moving}; choose an end with --ticks"
                ));
            }
            recording.end = player.simulator().time();
        }
        Ok(Run::open_ended(recording, String::new()))
    }

    /// The first failure, or else the start of the first test.
    fn run_tests(&self, fixture: &Fixture, ticks: Option<Ticks>) -> anyhow::Result<Run> {
        let bench = fixture.testbench();
        let tests = match (&self.test, self.vector) {
            (Some(name), _) => std::slice::from_ref(bench.test(name)?),
            (None, Some(_)) if bench.tests().len() > 1 => {
                let names: Vec<_> = bench.tests().iter().map(|test| test.name()).collect();
                bail!("--vector needs --test to choose among {names:?}");
            }
            (None, _) => bench.tests(),
        };
        if self.period.is_some() && tests.iter().all(|test| test.period().is_none()) {
            bail!("--period would change nothing: no test that is run has a `period`");
        }
        let mut first = None;
        for test in tests {
            let run = self.run_test(fixture, test.name(), ticks)?;
            if run.recording.failure.is_some() {
                return Ok(run);
            }
            first.get_or_insert(run);
        }
        first.context("the testbench has no tests")
    }

    fn run_test(&self, fixture: &Fixture, name: &str, ticks: Option<Ticks>) -> anyhow::Result<Run> {
        let fixture = fixture.for_test(name)?;
        fixture.warnings().iter().for_each(warn);
        let mut options = RunOptions::default();
        (options.seed, options.vector) = (self.sim.seed(), self.vector);
        options.period = self.period;
        let vectors = fixture.plan(name, &options)?;
        if vectors > 1 {
            let bar = progress_bar(name, vectors);
            let outcome = fixture.run(name, &options, |done| bar.inc(done));
            bar.finish_and_clear();
            let outcome = outcome?;
            outcome.warnings.iter().for_each(warn);
            let failing = outcome.failure.and_then(|failure| failure.vector);
            let is_long = vectors > FEW_VECTORS && ticks.is_none();
            options.vector = failing.map(|vector| vector.number).or(is_long.then_some(0));
        }
        let recording = fixture.record(name, &options)?;
        let vector = options.vector.map(|number| format!(", vector {number}")).unwrap_or_default();
        let verdict = if recording.failure.is_some() { "fails" } else { "no failure" };
        let ending = if recording.failure.is_some() {
            "a test stops at its failure"
        } else if self.vector.is_some() {
            "it stops after that vector, so choose a later one or leave out --vector"
        } else if vectors > 1 {
            "the test, or its first batch of vectors, is over; choose a vector with --vector, \
             or make a run of any length with NAME=VALUE or --press"
        } else {
            "the test is over; make a run of any length with NAME=VALUE or --press"
        };
        Ok(Run { recording, caption: format!("test \"{name}\"{vector}: {verdict}"), ending })
    }
}
