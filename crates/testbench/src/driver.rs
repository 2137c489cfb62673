//! Driving a circuit through its ports.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use redwire::update::Warning;
use redwire::{Action, Block, BlockPos, GameTicks, GameTime, Moving, SimError, Simulator};

use crate::drive::Drive;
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

    pub(crate) fn run(&mut self, ticks: GameTicks) -> Result<(), SimError> {
        if self.streams.is_empty() && self.slice(ticks)? == ticks {
            return self.advance(ticks);
        }
        let end = self.simulator.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        while self.simulator.time() < end {
            let slice = self.slice(end.since(self.simulator.time()))?;
            match self.streams.is_empty() {
                true => self.advance(slice)?,
                false => self.run_to_streams(self.simulator.time() + slice)?,
            }
        }
        Ok(())
    }

    /// Runs the simulator, with no regard for feeds and drains.
    pub(crate) fn advance(&mut self, ticks: GameTicks) -> Result<(), SimError> {
        let actions_done = self.actions_done();
        let Some(history) = &mut self.history else { return self.simulator.run(ticks) };
        let end = self.simulator.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        history.run_to(&mut self.simulator, end, actions_done)?;
        self.simulator.run(end.since(self.simulator.time()))
    }

    /// Runs no further than `end`, and says whether it has stopped for one of the driver's probes.
    fn advance_to_change(&mut self, end: GameTime) -> Result<bool, SimError> {
        let (actions_done, limit) = (self.actions_done(), end.since(self.simulator.time()));
        match &mut self.history {
            Some(history) => history.run_towards(&mut self.simulator, end, actions_done),
            None => Ok(!self.simulator.run_until_change(limit)?.is_empty()),
        }
    }

    pub(crate) fn run_to_rest(&mut self, limit: GameTicks) -> Result<bool, SimError> {
        if std::mem::take(&mut self.was_lent) {
            self.may_be_held |= !self.simulator.run_state().occupied.is_empty();
        }
        let end = self.simulator.time() + limit;
        while !self.may_be_held && self.streams.is_empty() && self.history.is_none() {
            let slice = self.slice(end.since(self.simulator.time()))?;
            let rests = self.simulator.run_to_rest(slice)?;
            if rests || self.simulator.time() == end {
                return Ok(rests);
            }
        }
        loop {
            let now = self.simulator.time();
            // A plate's tick that is due next could hide other work of that game tick.
            let is_idle = |next: GameTime| {
                (now == end || next.since(now) > GameTicks(1))
                    && self.may_be_held
                    && self.only_held_blocks_tick(next)
            };
            let activity = self
                .simulator
                .next_activity()
                .filter(|&it| !self.simulator.is_at_rest() && !is_idle(it));
            let Some(next) = activity.into_iter().chain(self.next_stream()).min() else {
                return Ok(self.streams.waiting().next().is_none());
            };
            if now == end {
                return Ok(false);
            }
            self.run(next.min(end).since(now))?;
        }
    }

    /// A plate that is held down checks itself for ever, and that changes nothing.
    fn only_held_blocks_tick(&self, next: GameTime) -> bool {
        let (run, pending) = (self.simulator.run_state(), self.simulator.pending());
        let held: HashMap<_, _> = run.occupied.into_iter().collect();
        let is_steady = |pos| {
            let level = u32::from(self.simulator.level(pos).0);
            held.get(&pos).is_some_and(|entities| {
                match Drive::of(self.simulator.block(pos), true) {
                    Some(Drive::Weight(each)) => level == entities.div_ceil(each).min(15),
                    _ => true,
                }
            })
        };
        let due = pending.iter().map(|tick| self.simulator.time().0 + tick.delay.max(1)).min();
        due == Some(next.0)
            && run.fluid_ticks.is_empty()
            && run.entities.iter().all(|entity| entity.progress.is_at_rest)
            && (pending.iter())
                .all(|tick| is_steady(tick.pos) || self.simulator.is_weighed_down(tick.pos))
    }

    pub(crate) fn restless(&self, limit: GameTicks) -> Restless {
        let run = self.simulator.run_state();
        let held: HashMap<_, _> = run.occupied.into_iter().collect();
        let mut ticking: Vec<_> = (self.simulator.pending().iter())
            .filter(|tick| {
                !held.contains_key(&tick.pos) && !self.simulator.is_weighed_down(tick.pos)
            })
            .map(|tick| (tick.pos, tick.target))
            .chain(run.fluid_ticks.iter().map(|tick| (tick.pos, tick.fluid.block())))
            .chain(run.falling.iter().map(|block| (block.from, block.state.block())))
            .map(|(pos, block)| (pos - self.simulator.origin(), block))
            .collect();
        ticking.sort();
        let sites = &self.fixture.bench.names.sites;
        let feeding = self.streams.waiting().map(|(site, left)| (sites[site].name.clone(), left));
        Restless { limit, ticking, moving: self.simulator.moving(), feeding: feeding.collect() }
    }

    /// Like [`follow`](Self::follow), but it asks after every game tick in which anything happens,
    /// or after every one at all.
    pub(crate) fn watch<E: From<SimError>>(
        &mut self,
        limit: GameTicks,
        every_tick: bool,
        mut stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let end = self.simulator.time().checked_add(limit).ok_or(SimError::OutOfTime)?;
        while !stop(self)? {
            self.check_stop()?;
            let now = self.simulator.time();
            if now == end {
                return Ok(false);
            }
            let next =
                if every_tick { Some(now + GameTicks(1)) } else { self.simulator.next_activity() };
            self.run_to_streams(next.map_or(end, |next| next.min(end)))?;
        }
        Ok(true)
    }

    /// Runs to the end of `limit`, or until `stop` says so. It is asked now, and after each game
    /// tick in which one of the `ports` changes.
    pub(crate) fn follow<E: From<SimError>>(
        &mut self,
        ports: &[usize],
        limit: GameTicks,
        stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let blocks = ports.iter().flat_map(|&port| &self.fixture.ports()[port].positions);
        let blocks: Vec<_> = blocks.copied().collect();
        self.follow_blocks(&blocks, limit, stop)
    }

    /// The same for positions, counted from the build's minimum corner.
    pub(crate) fn follow_blocks<E: From<SimError>>(
        &mut self,
        blocks: &[BlockPos],
        limit: GameTicks,
        mut stop: impl FnMut(&Self) -> Result<bool, E>,
    ) -> Result<bool, E> {
        let mut stopped = stop(self);
        if limit.0 == 0 || !matches!(stopped, Ok(false)) {
            return stopped;
        }
        let (origin, end) = (self.simulator.origin(), self.simulator.time() + limit);
        let fits = self.simulator.time().checked_add(limit).is_some();
        let probes: Vec<_> =
            blocks.iter().map(|&pos| self.simulator.add_probe(origin + pos)).collect();
        while matches!(stopped, Ok(false)) && self.simulator.time() < end {
            let slice = self.slice(end.since(self.simulator.time()));
            stopped = match slice.and_then(|it| self.advance_to_change(self.simulator.time() + it)) {
                Ok(false) => Ok(false),
                Ok(true) => stop(self),
                Err(error) => Err(error.into()),
            };
        }
        probes.into_iter().for_each(|probe| self.simulator.remove_probe(probe));
        match stopped {
            Ok(false) if !fits => Err(SimError::OutOfTime.into()),
            _ => stopped,
        }
    }
}

/// A circuit that has not come to rest in the time that it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Restless {
    /// That time.
    pub limit: GameTicks,
    /// The blocks that have a tick pending, counted from the build's minimum corner.
    pub ticking: Vec<(BlockPos, Block)>,
    /// The entities that are not at rest.
    pub moving: Moving,
    /// The containers whose feeds have not ended, and how many items wait for each.
    pub feeding: Vec<(String, u64)>,
}

impl fmt::Display for Restless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 8;
        write!(f, "the circuit did not settle within {}", self.limit)?;
        for (index, &(pos, block)) in self.ticking.iter().take(LISTED).enumerate() {
            let lead = if index == 0 { "; still ticking:" } else { "," };
            write!(f, "{lead} {} at {pos}", block.name())?;
        }
        if let more @ 1.. = self.ticking.len().saturating_sub(LISTED) {
            write!(f, " and {more} more")?;
        }
        f.write_str(&self.moving.remark())?;
        self.feeding
            .iter()
            .try_for_each(|(name, left)| write!(f, "; still to feed to `{name}`: {left}"))
    }
}
