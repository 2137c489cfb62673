//! The engine as its users see it.

use std::time::Duration;

use redwire_blocks::support::Surface;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, ChunkPos, Direction, Game, Power};
use redwire_tick::{ChunkStatus, GameTicks, GameTime, PendingTick};
use redwire_update::cooperation::{Cooperate, LAST_BUSY_TICK};
use redwire_update::{Interests, Limits, Loss, Observer, Reference, SimError, Warning};
use redwire_world::{Action, Entity, ItemStack, RunState, World};

use crate::circuit::{self, Circuit};
use crate::policy::{Advice, Policy};
use crate::stopwatch::Stopwatch;

/// The reference engine, when it runs alone, comes back after so many game ticks.
const STRETCH_ALONE: GameTicks = GameTicks(16);

/// The compiled engine. Its methods mean what those of [`Reference`] mean.
///
/// An edit slows at most its surroundings, and once that has cost more than compiling would, it
/// compiles again. Where nearly everything moves, as in a piston door, it leaves the whole run to
/// the reference engine.
#[derive(Clone, Debug)]
pub struct Compiled {
    reference: Reference,
    /// `None` while the reference engine has everything.
    circuit: Option<Circuit>,
    policy: Policy,
    /// The ticks that ran in circuits that have been dissolved.
    fired_before: u64,
    /// The time outside compiled code, but for the present circuit's jobs.
    time_outside: Stopwatch,
    watched: Vec<BlockPos>,
    /// Something has been done since the watched positions were last looked at.
    has_unwatched_changes: bool,
}

impl Compiled {
    /// Compiles the reference engine's world, and goes on from where that engine is.
    pub fn new(reference: Reference) -> Self {
        let mut engine = Self {
            reference,
            circuit: None,
            policy: Policy::default(),
            fired_before: 0,
            time_outside: Stopwatch::default(),
            watched: Vec::new(),
            has_unwatched_changes: true,
        };
        engine.compile_afresh();
        engine.time_outside = Stopwatch::default();
        engine
    }

    /// Has it stay compiled even where that is slower, for the project's own checks.
    #[doc(hidden)]
    pub fn compile_eagerly(&mut self) {
        self.policy.is_eager = true;
        self.compile();
    }

    /// About how long it has spent in the reference engine, and on compiling again. In a browser,
    /// where there is no clock, it is zero.
    pub fn time_outside_compiled_code(&self) -> Duration {
        let in_jobs = self.circuit.as_ref().map(|circuit| circuit.losses.time_in_jobs.total);
        self.time_outside.total + in_jobs.unwrap_or_default()
    }

    /// The game tick that has just finished.
    #[inline]
    pub fn time(&self) -> GameTime {
        self.reference.time()
    }

    /// How many scheduled block ticks have fired.
    pub fn fired(&self) -> u64 {
        self.reference.fired() + self.fired_compiled()
    }

    /// How many of them ran compiled.
    pub fn fired_compiled(&self) -> u64 {
        self.fired_before + self.circuit.as_ref().map_or(0, Circuit::fired)
    }

    /// The whole world, brought up to date. For a few positions [`BlockView`] is cheaper.
    pub fn world(&mut self) -> &World {
        if let Some(circuit) = &self.circuit {
            circuit.held().write_world(self.reference.world_mut());
        }
        self.reference.world()
    }

    /// The contents of the container at a position.
    pub fn items(&self, pos: BlockPos) -> &[ItemStack] {
        self.reference.world().items(pos)
    }

    /// A world in which only the containers are sure to be as they are now.
    #[doc(hidden)]
    pub fn stores(&self) -> &World {
        self.reference.world()
    }

    /// The block ticks that are queued, in the order in which they were scheduled.
    pub fn pending(&self) -> Vec<PendingTick<Block>> {
        match &self.circuit {
            Some(circuit) => circuit::pending(circuit, &self.reference),
            None => self.reference.pending(),
        }
    }

    /// The rest of a saved run.
    pub fn run_state(&self) -> RunState {
        let mut state = self.reference.run_state();
        if let Some(circuit) = &self.circuit {
            state.torch_toggles = circuit::torch_toggles(circuit, &self.reference);
        }
        state
    }

    /// The next game tick in which anything happens, if there is one.
    #[inline]
    pub fn next_activity(&self) -> Option<GameTime> {
        match &self.circuit {
            Some(circuit) => circuit.next_activity(&self.reference),
            None => self.reference.next_activity(),
        }
    }

    /// Whether nothing is under way.
    pub fn is_at_rest(&self) -> bool {
        let has_ticks = |circuit: &Circuit| circuit.next_due(self.time()).is_some();
        !self.circuit.as_ref().is_some_and(has_ticks) && self.reference.is_at_rest()
    }

    /// Whether a plate, tripwire or detector rail shows the entities that are on it.
    #[doc(hidden)]
    pub fn is_weighed_down(&self, pos: BlockPos) -> bool {
        self.reference.is_weighed_down(pos)
    }

    /// The entities as they are now, in the order of their numbers.
    pub fn entities(&self) -> Vec<Entity> {
        self.reference.entities()
    }

    /// Takes the warnings that have come up since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.reference.take_warnings()
    }

    /// The items that have despawned, been destroyed or fallen out of the world since it started.
    pub fn losses(&self) -> &[Loss] {
        self.reference.losses()
    }

    /// Changes the limits, and compiles again.
    pub fn set_limits(&mut self, limits: Limits) {
        self.reference.set_limits(limits);
        self.compile_afresh();
    }

    /// Pauses, unloads or resumes the scheduled block ticks of a chunk.
    pub fn set_chunk_status(&mut self, chunk: ChunkPos, status: ChunkStatus) {
        self.dissolve();
        self.reference.set_chunk_status(chunk, status);
    }

    /// Carries out an action, between two game ticks.
    pub fn apply(&mut self, action: &Action, observer: &mut dyn Observer) -> Result<(), SimError> {
        if self.prepare(observer)? {
            self.follow_policy();
        }
        let has_time = self.time() <= LAST_BUSY_TICK;
        let Some(circuit) = self.circuit.as_mut().filter(|_| has_time) else {
            return self.alone(|reference| reference.apply(action, observer));
        };
        if !matches!(action, Action::Click { .. }) {
            self.policy.edited(circuit);
        }
        circuit.apply(action, &mut self.reference, observer)
    }

    /// Runs that many game ticks. Those in which nothing happens take no time.
    pub fn run(&mut self, ticks: GameTicks, observer: &mut dyn Observer) -> Result<(), SimError> {
        self.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        self.run_until(ticks, observer, None)
    }

    /// Runs for at most `limit`: to the end of the next game tick in which anything happens, and
    /// perhaps further, but never on from a game tick that leaves it at rest.
    pub fn run_while_busy(&mut self, limit: GameTicks) -> Result<(), SimError> {
        self.run_until(limit, &mut (), Some(|_| true))
    }

    /// Replaces the positions that [`run_until_touched`](Self::run_until_touched) looks out for.
    pub fn watch(&mut self, positions: Vec<BlockPos>) {
        (self.watched, self.has_unwatched_changes) = (positions, true);
        if let Some(circuit) = &mut self.circuit {
            circuit.watch(&self.watched, &mut self.reference);
        }
    }

    /// Runs for `limit`, or to the end of the first game tick that may have changed the level of a
    /// watched block or the power that reaches it. `touched` gets the index of each such position,
    /// counting also what has happened since the last call, and the level too where that is at
    /// hand.
    pub fn run_until_touched(
        &mut self,
        limit: GameTicks,
        touched: &mut Vec<(usize, Option<Power>)>,
    ) -> Result<(), SimError> {
        let is_unseen = std::mem::take(&mut self.has_unwatched_changes);
        if !(is_unseen && self.is_any_touched()) {
            let result = self.run_until(limit, &mut (), Some(Self::is_any_touched));
            self.has_unwatched_changes = false;
            result?;
        }
        match &mut self.circuit {
            Some(circuit) => circuit.take_touched(touched),
            None => touched.extend((0..self.watched.len()).map(|index| (index, None))),
        }
        Ok(())
    }

    #[inline]
    fn is_any_touched(&self) -> bool {
        self.circuit.as_ref().is_none_or(Circuit::is_any_touched)
    }

    /// `stops` is asked after each game tick, but for those that the hot loop goes straight on from.
    #[inline(always)]
    fn run_until(
        &mut self,
        ticks: GameTicks,
        observer: &mut dyn Observer,
        stops: Option<fn(&Self) -> bool>,
    ) -> Result<(), SimError> {
        if !self.prepare(observer)? {
            return self.alone(|reference| reference.run(ticks, observer));
        }
        let wanted = self.time() + ticks;
        let end = wanted.min(LAST_BUSY_TICK);
        while let Some(next) = self.next_activity().filter(|&next| next <= end && self.time() < end)
        {
            self.follow_policy();
            match &mut self.circuit {
                Some(circuit) => circuit.run([next, end], &mut self.reference, observer)?,
                None => {
                    let last = if stops.is_some() { next } else { end.min(next + STRETCH_ALONE) };
                    self.alone(|reference| reference.run(last.since(reference.time()), observer))?;
                }
            }
            if stops.is_some_and(|stops| stops(self)) {
                return Ok(());
            }
        }
        if wanted > end {
            self.dissolve();
            return self.reference.run(wanted.since(self.time()), observer);
        }
        self.reference.set_time(end);
        Ok(())
    }

    /// Has the reference engine do something while there is no circuit.
    #[inline]
    fn alone<T>(&mut self, work: impl FnOnce(&mut Reference) -> T) -> T {
        let started = self.time_outside.start();
        let result = work(&mut self.reference);
        self.time_outside.stop(started);
        result
    }

    /// Says whether a circuit could give this observer all that it wants, and dissolves it if not.
    #[inline]
    fn prepare(&mut self, observer: &dyn Observer) -> Result<bool, SimError> {
        if let Some(fault) = self.reference.fault() {
            return Err(fault.clone());
        }
        self.has_unwatched_changes = true;
        let wants_writes = observer.interests().contains(Interests::WRITES);
        if wants_writes {
            self.dissolve();
        }
        Ok(!wants_writes)
    }

    #[inline]
    fn follow_policy(&mut self) {
        if self.policy.is_due(self.circuit.as_ref(), &self.reference) {
            match self.policy.review(self.circuit.as_ref(), &self.reference) {
                Advice::GoOn => {}
                Advice::Compile => self.compile(),
                Advice::Rest => self.rest(),
            }
        }
    }

    /// Compiles with no record of how the run has gone.
    fn compile_afresh(&mut self) {
        self.compile();
        let is_hopeless = |circuit| Policy::is_hopeless(circuit, &self.reference);
        if !self.policy.is_eager && self.circuit.as_ref().is_some_and(is_hopeless) {
            self.rest();
        }
    }

    #[cold]
    fn compile(&mut self) {
        let _span = tracing::debug_span!("compile", tick = self.time().0).entered();
        self.dissolve();
        let started = Stopwatch::start_exactly();
        self.circuit = circuit::compile(&mut self.reference);
        self.policy.compiled(self.circuit.as_ref(), &self.reference);
        if let Some(circuit) = &mut self.circuit {
            let graph = circuit.graph();
            tracing::debug!(cells = graph.parts.len() + graph.wires.len(), "compiled");
            circuit.watch(&self.watched, &mut self.reference);
        }
        self.time_outside.stop(started);
    }

    fn rest(&mut self) {
        tracing::debug!(tick = self.time().0, "left to the reference engine");
        self.dissolve();
        self.policy.rested(&self.reference);
    }

    fn dissolve(&mut self) {
        self.has_unwatched_changes = true;
        if let Some(circuit) = self.circuit.take() {
            self.fired_before += circuit.fired();
            self.time_outside.total += circuit.losses.time_in_jobs.total;
            circuit::dissolve(&circuit, &mut self.reference);
            self.policy.dissolved(&self.reference);
        }
    }
}

impl BlockView for Compiled {
    #[inline]
    fn game(&self) -> Game {
        self.reference.world().game()
    }

    #[inline]
    fn block(&self, pos: BlockPos) -> BlockState {
        let stored = self.reference.world().get(pos);
        self.circuit.as_ref().map_or(stored, |circuit| circuit.held().block(pos, stored))
    }

    fn comparator_output(&self, pos: BlockPos) -> Power {
        let held = self.circuit.as_ref().and_then(|circuit| circuit.held().comparator_output(pos));
        held.unwrap_or_else(|| self.reference.world().comparator_output(pos))
    }

    fn is_playing(&self, pos: BlockPos) -> bool {
        self.reference.world().is_playing(pos)
    }

    fn container_fill(&self, pos: BlockPos) -> u32 {
        self.reference.world().container_fill(pos)
    }

    fn add_fullness(&self, pos: BlockPos, sum: f32) -> f32 {
        self.reference.world().add_fullness(pos, sum)
    }

    fn item_frame_signal(&self, pos: BlockPos, facing: Direction) -> Option<Power> {
        self.reference.world().item_frame_signal(pos, facing)
    }

    fn cart_signal(&self, pos: BlockPos) -> Power {
        self.reference.cart_signal(pos)
    }

    fn moving_surface(&self, pos: BlockPos) -> Surface {
        self.reference.world().moving_surface(pos)
    }
}
