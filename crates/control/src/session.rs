//! One running build, and the way from each command to its work.

use std::collections::HashSet;
use std::sync::Arc;

use redwire::update::Warning;
use redwire::{Action, BlockPos, Build, Engine, GameTicks, Simulator};
use redwire_testbench::{Driver, Fixture, Stop};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::events::Watch;
use crate::history::History;
use crate::state::Past;
use crate::{Command, Error, Source, json};

/// How long a circuit gets to come to rest, or a condition to hold, unless the command says.
const DEFAULT_WITHIN: u64 = 10_000;
/// It leaves the clock room for whatever is scheduled in that tick.
const LAST_TICK: u64 = 10_u64.pow(18);
const MAX_WARNINGS: usize = 1000;

/// A running build that takes [`Command`]s. A clone goes its own way.
///
/// A command that is refused changes nothing. One that fails as it runs, such as a `settle` that
/// runs out of time, leaves the circuit where it got to.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) driver: Driver<'static>,
    pub(crate) history: History,
    pub(crate) past: Past,
    pub(crate) watch: Option<Box<Watch>>,
    /// Whether a block has been changed other than through a port.
    pub(crate) is_edited: bool,
    /// The blocks of the inputs, in the world.
    inputs: Arc<HashSet<BlockPos>>,
    pub(crate) warnings: Vec<String>,
    /// How many of those have been taken.
    pub(crate) told: usize,
    /// The place and kind of each warning of the run, which is given once.
    warned: HashSet<(BlockPos, String)>,
}

impl Session {
    /// Reads what a source names, and starts at tick 0.
    pub fn open(source: Source) -> Result<Self, Error> {
        let (loaded, fixture) = source.load()?;
        Ok(Self { past: Past::of(loaded), ..Self::new(fixture) })
    }

    /// Starts on a fixture that the caller has loaded. It has no [state](Self::state) to give.
    pub fn new(fixture: Fixture) -> Self {
        let (origin, warnings) = (fixture.simulator().origin(), fixture.warnings().to_vec());
        let inputs = fixture.ports().iter().filter(|port| port.is_input());
        let inputs = inputs.flat_map(|port| port.positions()).map(|&pos| origin + pos).collect();
        let mut session = Self {
            inputs: Arc::new(inputs),
            driver: fixture.into_driver(),
            history: History::default(),
            past: Past::default(),
            watch: None,
            is_edited: false,
            warnings,
            told: 0,
            warned: HashSet::new(),
        };
        session.driver.keep_actions();
        session.take_note();
        session
    }

    /// Carries out a command, and gives its result.
    pub fn execute(&mut self, command: Command) -> Result<Value, Error> {
        self.execute_or_stop(command, None)
    }

    /// The same, but it ends with [`Error::Interrupted`] if `stop` fires.
    pub fn execute_or_stop(
        &mut self,
        command: Command,
        stop: Option<&Stop>,
    ) -> Result<Value, Error> {
        self.driver.set_stop(stop.cloned());
        let result = self.dispatch(&command, stop);
        self.driver.set_stop(None);
        if command.changes_circuit() {
            self.take_note();
            self.past.note(command, stop.is_some_and(Stop::has_fired));
        }
        if stop.is_some_and(Stop::has_fired) {
            return Err(Error::Interrupted);
        }
        result.map_err(|error| error.counted_from(self.simulator().origin()))
    }

    /// The circuit as it is now. Its positions are those of the world.
    pub fn simulator(&self) -> &Simulator {
        self.driver.simulator()
    }

    /// The build as it is now.
    pub fn to_build(&self) -> Build {
        self.simulator().clone().to_build()
    }

    /// The warnings that have come up since the last call, loading included.
    pub fn take_warnings(&mut self) -> &[String] {
        &self.warnings[std::mem::replace(&mut self.told, self.warnings.len())..]
    }

    fn dispatch(&mut self, command: &Command, stop: Option<&Stop>) -> Result<Value, Error> {
        Ok(match command {
            Command::Status {} => self.status(),
            Command::Warnings {} => json!(self.warnings),

            Command::Click { pos } => self.apply(Action::Click { pos: self.in_world(*pos)? })?,
            Command::SetBlock { pos, state } => {
                let (pos, state) = (self.in_world(*pos)?, state.parse().map_err(refusal)?);
                self.edit(Action::SetBlock { pos, state })?
            }
            Command::Place { pos, state } => {
                let (pos, state) = (self.in_world(*pos)?, state.parse().map_err(refusal)?);
                self.edit(Action::Place { pos, state, aim: None })?
            }
            Command::Break { pos } => self.edit(Action::Break { pos: self.in_world(*pos)? })?,
            Command::Turn { pos } => self.turn(self.in_world(*pos)?)?,
            Command::Give { pos, item, count, slot } => {
                self.give(self.in_world(*pos)?, item, *count, *slot)?
            }
            Command::Act { action } => self.act(action)?,

            Command::Run { ticks } => {
                self.driver.wait(self.duration(*ticks)?)?;
                self.driver.time().0.into()
            }
            Command::Settle { within } => self.driver.settle(self.limit(*within)?)?.0.into(),
            Command::Until { condition, within } => self.until(condition, self.limit(*within)?)?,
            Command::NextChange { signals, within } => {
                let (ports, limit) = (self.ports_of(signals)?, self.limit(*within)?);
                self.driver.wait_for_change(&ports, limit)?.into()
            }

            Command::Level { pos } => self.simulator().level(self.in_world(*pos)?).0.into(),
            Command::Block { pos } => {
                self.spelled(self.simulator().block(self.in_world(*pos)?)).into()
            }
            Command::Blocks { r#box } => self.blocks(*r#box)?,
            Command::Items { pos } => {
                json::stacks(self.simulator().items(self.in_world(*pos)?), self.simulator().game())
            }
            Command::Entities {} => {
                let simulator = self.simulator();
                json::entities(&simulator.entities(), simulator.origin(), simulator.game())
            }
            Command::Watch { kinds, r#box } => self.start_watching(kinds.as_deref(), *r#box)?,
            Command::Events {} => self.events()?,
            Command::Unwatch {} => self.watch.take().is_some().into(),

            Command::Ports {} => self.describe_ports(),
            Command::Set { port, value } => {
                let result = self.driver.set(port, *value);
                self.about_port(port, result)?.into()
            }
            Command::Get { port } => self.about_port(port, self.driver.get(port))?.into(),
            Command::Press { port } => {
                let result = self.driver.press(port);
                self.about_port(port, result)?.into()
            }
            Command::Vectors(vectors) => self.apply_vectors(vectors)?,
            Command::Script { text } => {
                let result = self.driver.execute(text);
                let printed = self.driver.take_printed();
                json!({ "value": result?.map(json::number), "printed": printed })
            }
            Command::Value { expression } => {
                json::number(self.driver.value(one_line(expression)?)?)
            }
            Command::Contents { container } => {
                json::stacks(&self.driver.contents(container)?, self.simulator().game())
            }
            Command::Screen { name } => json!(self.driver.screen(name)?),

            Command::Waves(waves) => self.waves(waves)?,
            Command::Lint {} => self.lint()?,
            Command::Why(why) => self.why(why, stop)?,
            Command::Test { test, seed } => self.test(test, seed.unwrap_or(0), stop)?,
            Command::Prove { test, seconds } => self.prove(test, *seconds, stop)?,
            Command::Timing { vary, samples, seed, within } => {
                let mut options = redwire_testbench::TimingOptions::default();
                options.inputs = vary.clone().unwrap_or_default();
                options.samples = samples.unwrap_or(options.samples);
                (options.seed, options.limit) = (seed.unwrap_or(0), self.limit(*within)?);
                self.timing(&options, stop)?
            }
            Command::Period { test } => self.period(test, stop)?,
            Command::Picture(drawing) => self.picture(drawing)?,
            Command::Page(showing) => self.page(showing, stop)?,
            Command::Export { format } => self.export(format)?,
        })
    }

    fn status(&self) -> Value {
        let simulator = self.simulator();
        json!({
            "tick": self.driver.time().0,
            "fired": self.fired(),
            "at_rest": simulator.is_at_rest(),
            "game": simulator.game().name(),
            "engine": if simulator.engine() == Engine::Reference { "reference" } else { "compiled" },
            "origin": <[i32; 3]>::from(simulator.origin()),
        })
    }

    pub(crate) fn fired(&self) -> u64 {
        self.past.fired() + self.simulator().stats().fired
    }

    /// The time that had passed when the simulator's own clock was at 0.
    pub(crate) fn elapsed(&self) -> i64 {
        self.driver.time().0 - self.simulator().time().0
    }

    pub(crate) fn duration(&self, ticks: u64) -> Result<GameTicks, Error> {
        if ticks.saturating_add(self.driver.time().0.unsigned_abs()) > LAST_TICK {
            return Err(refusal(format!("{ticks} game ticks would take the clock past 10^18")));
        }
        Ok(GameTicks(ticks))
    }

    pub(crate) fn limit(&self, within: Option<u64>) -> Result<GameTicks, Error> {
        self.duration(within.unwrap_or(DEFAULT_WITHIN))
    }

    /// Passes on what has just been done to all that remember it.
    pub(crate) fn take_note(&mut self) {
        for (time, action) in self.driver.take_actions() {
            if let Action::Click { pos }
            | Action::SetBlock { pos, .. }
            | Action::Place { pos, .. }
            | Action::Write { pos, .. }
            | Action::Break { pos } = &action
            {
                self.is_edited |= !self.inputs.contains(pos);
            }
            if let Some(watch) = &mut self.watch {
                watch.note(time, &action);
            }
            self.history.note(time, action);
        }
        self.history.trim(self.driver.simulator());
        for mut warning in self.driver.take_warnings() {
            warning.time.0 += self.elapsed();
            self.warn_of_run(&[warning]);
        }
    }

    pub(crate) fn warn_of_run(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            if self.warnings.len() <= MAX_WARNINGS
                && self.warned.insert((warning.pos, warning.kind.to_string()))
            {
                self.warn(warning.to_string());
            }
        }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            MAX_WARNINGS => {
                self.warnings.push("there are more warnings, which are left out".into())
            }
            ..MAX_WARNINGS if !self.warnings.contains(&warning) => self.warnings.push(warning),
            _ => {}
        }
    }
}

/// A second line would be a statement of its own.
pub(crate) fn one_line(expression: &str) -> Result<&str, Error> {
    let expression = expression.trim();
    if expression.is_empty() || expression.contains(['\n', '\r']) {
        return Err(refusal("an expression is one line, such as `sum == a + b`"));
    }
    Ok(expression)
}
