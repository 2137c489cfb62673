//! The engine as its users see it, and the choice of when to compile again.

use redwire_blocks::support::Surface;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, ChunkPos, Direction, Game, Power};
use redwire_tick::{ChunkStatus, GameTicks, GameTime, PendingTick};
use redwire_update::cooperation::{Cooperate, LAST_BUSY_TICK};
use redwire_update::{Interests, Limits, Loss, Observer, Reference, SimError, Warning};
use redwire_world::{Action, Entity, ItemStack, RunState, World};

use crate::circuit::{Circuit, Context};

/// About how many wires and nodes compile in the time that the reference engine takes for an event.
const CELLS_PER_EVENT: u64 = 32;
/// How many ticks the reference engine runs alone, at least, once a circuit has proved a burden.
const LEAST_REST: u64 = 256;

/// The compiled engine. Its methods mean what those of [`Reference`] mean.
///
/// An edit slows only its surroundings. Once the slow events have cost about as much as compiling
/// would, it compiles again; if that does not help, it waits twice as long the next time. Where
/// nearly everything moves, as in a piston door, it leaves the whole run to the reference engine.
#[derive(Clone, Debug)]
pub struct Compiled {
    reference: Reference,
    /// `None` while the reference engine has everything.
    circuit: Option<Circuit>,
    /// The ticks that ran in circuits that have been dissolved.
    fired_before: u64,
    /// The slow events, or with no circuit the reference engine's count of fired ticks, at which to
    /// compile again.
    patience: u64,
    /// How often it has compiled since the last edit.
    compilations: u32,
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
            fired_before: 0,
            patience: 0,
            compilations: 0,
            watched: Vec::new(),
            has_unwatched_changes: true,
        };
        engine.compile();
        engine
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
            circuit.write_world(self.reference.world_mut());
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
            Some(circuit) => circuit.pending(&self.reference),
            None => self.reference.pending(),
        }
    }

    /// The rest of a saved run.
    pub fn run_state(&self) -> RunState {
        let mut state = self.reference.run_state();
        if let Some(circuit) = &self.circuit {
            state.torch_toggles = circuit.torch_toggles(&self.reference);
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
        let has_ticks = |circuit: &Circuit| circuit.has_ticks(self.time());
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
        self.compile();
    }

    /// Pauses, unloads or resumes the scheduled block ticks of a chunk.
    pub fn set_chunk_status(&mut self, chunk: ChunkPos, status: ChunkStatus) {
        self.dissolve();
        self.reference.set_chunk_status(chunk, status);
        self.compilations = 0;
    }

    /// Carries out an action, between two game ticks.
    pub fn apply(&mut self, action: &Action, observer: &mut dyn Observer) -> Result<(), SimError> {
        if self.prepare(observer)? {
            self.compile_if_due();
        }
        let has_time = self.time() <= LAST_BUSY_TICK;
        let Some(circuit) = self.circuit.as_mut().filter(|_| has_time) else {
            return self.reference.apply(action, observer);
        };
        self.reference.end_game_tick();
        let switch = circuit.switch_clicked_by(action);
        if switch.is_none() && !matches!(action, Action::Occupy { .. }) {
            self.compilations = 0;
            self.patience = self.patience.min(circuit.slow_events + cost(circuit));
        }
        circuit.apply(action, switch, &mut Context::new(&mut self.reference, observer))
    }

    /// Runs that many game ticks. Those in which nothing happens take no time.
    pub fn run(&mut self, ticks: GameTicks, observer: &mut dyn Observer) -> Result<(), SimError> {
        self.time().checked_add(ticks).ok_or(SimError::OutOfTime)?;
        self.run_unless(ticks, observer, |_| false)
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
        let may_have_changed =
            |circuit: Option<&Circuit>| circuit.is_none_or(Circuit::is_any_touched);
        let is_unseen = std::mem::take(&mut self.has_unwatched_changes);
        if !(is_unseen && may_have_changed(self.circuit.as_ref())) {
            let result = self.run_unless(limit, &mut (), may_have_changed);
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
    fn run_unless(
        &mut self,
        ticks: GameTicks,
        observer: &mut dyn Observer,
        stop: impl Fn(Option<&Circuit>) -> bool,
    ) -> Result<(), SimError> {
        if !self.prepare(observer)? {
            return self.reference.run(ticks, observer);
        }
        let wanted = self.time() + ticks;
        let end = wanted.min(LAST_BUSY_TICK);
        while let Some(next) = self.next_activity().filter(|&next| next <= end && self.time() < end)
        {
            self.compile_if_due();
            match &mut self.circuit {
                Some(circuit) => {
                    circuit.run(next, end, &mut Context::new(&mut self.reference, observer))?
                }
                None => self.reference.run(next.since(self.reference.time()), observer)?,
            }
            if stop(self.circuit.as_ref()) {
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
    fn compile_if_due(&mut self) {
        let spent =
            self.circuit.as_ref().map_or(self.reference.fired(), |circuit| circuit.slow_events);
        if spent < self.patience {
            return;
        }
        if self.circuit.as_ref().is_some_and(Circuit::is_a_burden) {
            self.rest();
        } else {
            self.compile();
        }
    }

    /// Leaves everything to the reference engine, for four times as long as the last time.
    fn rest(&mut self) {
        let wait = self.circuit.as_ref().map_or(0, cost).max(LEAST_REST)
            << (2 * self.compilations).min(32);
        self.dissolve();
        self.patience = self.reference.fired() + wait;
    }

    #[cold]
    fn compile(&mut self) {
        let _span = tracing::debug_span!("compile", tick = self.time().0).entered();
        self.dissolve();
        self.circuit = Circuit::load(&mut self.reference);
        self.patience = u64::MAX;
        if let Some(circuit) = &mut self.circuit {
            tracing::debug!(cells = circuit.size(), "compiled");
            circuit.watch(&self.watched, &mut self.reference);
            self.patience = cost(circuit) << self.compilations.min(32);
            self.compilations += 1;
            if circuit.is_all_moving_parts() {
                self.rest();
            }
        }
    }

    fn dissolve(&mut self) {
        self.has_unwatched_changes = true;
        if let Some(circuit) = self.circuit.take() {
            self.fired_before += circuit.fired();
            self.patience = self.reference.fired() + cost(&circuit);
            circuit.dissolve(&mut self.reference);
        }
    }
}

/// What compiling costs, in slow events.
fn cost(circuit: &Circuit) -> u64 {
    circuit.size() as u64 / CELLS_PER_EVENT + 1
}

impl BlockView for Compiled {
    #[inline]
    fn game(&self) -> Game {
        self.reference.world().game()
    }

    #[inline]
    fn block(&self, pos: BlockPos) -> BlockState {
        let stored = self.reference.world().get(pos);
        self.circuit.as_ref().map_or(stored, |circuit| circuit.block(pos, stored))
    }

    fn comparator_output(&self, pos: BlockPos) -> Power {
        let held = self.circuit.as_ref().and_then(|circuit| circuit.comparator_output(pos));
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
