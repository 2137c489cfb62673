//! Driving a circuit through its ports.

mod running;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use redwire::update::Warning;
use redwire::{Action, BlockPos, GameTicks, GameTime, SimError, Simulator};

pub use self::running::Restless;
use crate::history::History;
use crate::machine::{Ledger, Streams};
use crate::vectors::Random;
use crate::wiring::Wiring;
use crate::{Error, Fixture, Recording, Stop};

/// A fixture that is borrowed, or shared among the clones of a driver.
#[derive(Clone, Debug)]
pub(crate) enum Held<'a> {
    Borrowed(&'a Fixture),
    Shared(Arc<Fixture>),
}

impl Deref for Held<'_> {
    type Target = Fixture;

    fn deref(&self) -> &Fixture {
        match self {
            Self::Borrowed(fixture) => fixture,
            Self::Shared(fixture) => fixture,
        }
    }
}

/// A running circuit, driven and read by the names of its ports. A clone goes its own way, and
/// [`Fixture::into_driver`] gives one that borrows nothing.
#[derive(Clone, Debug)]
pub struct Driver<'a> {
    pub(crate) fixture: Held<'a>,
    pub(crate) simulator: Simulator,
    pub(crate) streams: Streams,
    pub(crate) ledger: Ledger,
    pub(crate) random: Random,
    /// What replaces a test's `period`.
    pub(crate) period: Option<GameTicks>,
    /// The time of the last `until` or `settle`.
    pub(crate) took: Option<GameTicks>,
    pub(crate) printed: Vec<String>,
    /// The value last given to each port on plates, which stay down for a while after they are let go.
    pub(crate) given: HashMap<usize, u64>,
    held_at_start: HashMap<BlockPos, u32>,
    /// Whether an entity may stand on something.
    pub(crate) may_be_held: bool,
    /// Whether the caller has had the simulator since that was last worked out.
    was_lent: bool,
    pub(crate) log: Option<Vec<(GameTime, Action)>>,
    history: Option<Box<History>>,
    pub(crate) stop: Option<Stop>,
    /// The time that had passed when the simulator's clock was at 0.
    pub(crate) elapsed: GameTicks,
}

impl<'a> Driver<'a> {
    pub(crate) fn new(fixture: &'a Fixture) -> Self {
        Self::holding(Held::Borrowed(fixture))
    }

    pub(crate) fn holding(fixture: Held<'a>) -> Self {
        let held_at_start: HashMap<_, _> = fixture.start.run_state().occupied.into_iter().collect();
        Self {
            simulator: fixture.start.clone(),
            stop: fixture.stop.clone(),
            elapsed: GameTicks(0),
            fixture,
            streams: Streams::default(),
            ledger: Ledger::default(),
            random: Random::for_scripts(0),
            period: None,
            took: None,
            printed: Vec::new(),
            given: HashMap::new(),
            may_be_held: !held_at_start.is_empty(),
            was_lent: false,
            held_at_start,
            log: None,
            history: None,
        }
    }

    /// A driver that keeps what it does, for [`into_recording`](Self::into_recording).
    pub(crate) fn logging(fixture: &'a Fixture) -> Self {
        Self { log: Some(Vec::new()), ..Self::new(fixture) }
    }

    pub(crate) fn with_period(self, period: Option<GameTicks>) -> Self {
        Self { period, ..self }
    }

    /// Starts again from the build as loaded, with another seed for its scripts and for the game's
    /// own chances.
    pub fn restart(&mut self, seed: u64) -> Result<(), Error> {
        let fixture = Held::Shared(self.fixture.reseeded(seed)?.into());
        let (log, random) = (self.log.as_ref().map(|_| Vec::new()), Random::for_scripts(seed));
        let (had_history, stop) = (self.history.is_some(), self.stop.take());
        *self = Self { log, random, stop, period: self.period, ..Self::holding(fixture) };
        if had_history {
            self.begin_history();
        }
        Ok(())
    }

    /// The testbench and its build.
    pub fn fixture(&self) -> &Fixture {
        &self.fixture
    }

    /// From now on, follows the subject of the fixture's question, if it has one that makes sense.
    pub(crate) fn begin_history(&mut self) {
        let now = self.simulator.time();
        self.history = self.fixture.followed.as_ref().and_then(|question| {
            let (_, port) = question.subject.port(self.fixture.ports()).ok()?;
            Some(History::begin(question, port, now, &mut self.simulator).into())
        });
    }

    fn actions_done(&self) -> usize {
        self.log.as_ref().map_or(0, Vec::len)
    }

    pub(crate) fn into_recording(mut self, from: GameTime) -> Recording {
        // A run that a limit has stopped in the middle of a game tick has no last reading.
        let history = self.history.take().filter(|_| self.simulator.run(GameTicks(0)).is_ok());
        let history = history.map(|mut history| {
            let actions_done = self.actions_done();
            history.finish(&mut self.simulator, actions_done);
            Arc::from(history)
        });
        let (end, warnings) = (self.simulator.time(), self.take_warnings());
        let mut recording =
            Recording::new(self.fixture.start.clone(), self.log.unwrap_or_default(), end);
        (recording.ports, recording.from) = (self.fixture.ports().to_vec(), from);
        (recording.warnings, recording.history) = (warnings, history);
        recording
    }

    /// The circuit as it is now.
    pub fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    /// The circuit, to click, edit or probe. Run it with [`wait`](Self::wait) while there are
    /// feeds or drains, since they work only in the driver's own time.
    pub fn simulator_mut(&mut self) -> &mut Simulator {
        self.streams.wake(self.simulator.time() + GameTicks(1));
        self.was_lent = true;
        &mut self.simulator
    }

    /// Takes the warnings that have come up since the last call: where a torch burnt out, or the
    /// game would have done something that is not simulated. Positions count from the build's
    /// minimum corner.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let mut warnings = self.simulator.take_warnings();
        warnings.iter_mut().for_each(|it| it.pos = it.pos - self.simulator.origin());
        warnings
    }

    /// The value of a port.
    pub fn get(&self, name: &str) -> Result<u64, Error> {
        Ok(self.read(self.fixture.bench.port_index(name)?))
    }

    /// Sets an input: lowest bit first, with no tick between bits.
    pub fn set(&mut self, name: &str, value: u64) -> Result<(), Error> {
        let port = self.fixture.bench.input_index(name)?;
        self.wiring(port).check(value)?;
        Ok(self.write(port, value)?)
    }

    /// Clicks each block of an input once. A plate is stepped on and left.
    pub fn press(&mut self, name: &str) -> Result<(), Error> {
        Ok(self.click(self.fixture.bench.input_index(name)?)?)
    }

    /// Runs that long.
    pub fn wait(&mut self, ticks: GameTicks) -> Result<(), Error> {
        Ok(self.run(ticks)?)
    }

    /// Runs until nothing is pending and no entity moves, and says how long that took.
    pub fn settle(&mut self, limit: GameTicks) -> Result<GameTicks, Error> {
        let start = self.simulator.time();
        if !self.run_to_rest(limit)? {
            return Err(self.restless(limit).into());
        }
        Ok(self.simulator.time().since(start))
    }

    /// The value last given to a port, or else the one at which the build holds it.
    fn given(&self, index: usize) -> u64 {
        let (port, start) = (&self.fixture.ports()[index], &self.fixture.start);
        let is_held = |&pos: &BlockPos| self.held_at_start.contains_key(&(start.origin() + pos));
        match self.given.get(&index) {
            Some(&value) => value,
            None if port.positions.iter().any(is_held) => port.read(start),
            None => 0,
        }
    }

    pub(crate) fn wiring(&self, index: usize) -> Wiring<'_> {
        Wiring { port: &self.fixture.ports()[index], drives: &self.fixture.drives[index] }
    }

    pub(crate) fn read(&self, index: usize) -> u64 {
        self.wiring(index).read(&self.simulator, || self.given(index))
    }

    pub(crate) fn write(&mut self, index: usize, value: u64) -> Result<(), SimError> {
        for action in self.wiring(index).change(self.read(index), value) {
            self.act(action)?;
        }
        if self.wiring(index).has_plates() {
            self.given.insert(index, value);
        }
        Ok(())
    }

    pub(crate) fn click(&mut self, index: usize) -> Result<(), SimError> {
        let actions = self.wiring(index).press(self.read(index));
        actions.into_iter().try_for_each(|action| self.act(action))
    }

    /// Carries out an action whose position counts from the build's minimum corner.
    pub(crate) fn act(&mut self, mut action: Action) -> Result<(), SimError> {
        if let Some(pos) = action.pos_mut() {
            *pos = self.simulator.origin() + *pos;
        }
        self.perform(action)
    }

    /// The same with a position in the world.
    pub(crate) fn perform(&mut self, action: Action) -> Result<(), SimError> {
        self.streams.wake(self.simulator.time() + GameTicks(1));
        self.may_be_held |= matches!(action, Action::Occupy { .. });
        let result = self.simulator.apply(&action);
        // An action that was refused has done nothing, and would stop a replay.
        if let Some(log) = &mut self.log
            && result.as_ref().err().is_none_or(SimError::is_limit)
        {
            log.push((self.simulator.time(), action));
        }
        result
    }

    /// Tries to move an item, and says whether it could.
    pub(crate) fn attempt(&mut self, action: Action) -> Result<bool, SimError> {
        match self.simulator.apply(&action) {
            Err(SimError::NoRoom { .. } | SimError::NothingToTake { .. }) => return Ok(false),
            result => result?,
        }
        self.streams.wake(self.simulator.time() + GameTicks(1));
        if let Some(log) = &mut self.log {
            log.push((self.simulator.time(), action));
        }
        Ok(true)
    }
}
