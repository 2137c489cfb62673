//! One interface over both engines.

use std::sync::Arc;
use std::time::Duration;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, ChunkPos, Game, Power};
use redwire_compile::Compiled;
use redwire_formats::Build;
use redwire_tick::{ChunkStatus, GameTicks, GameTime, PendingTick};
use redwire_update::cooperation::Cooperate;
use redwire_update::{Limits, Loss, Observer, Reference, SimError, Warning};
use redwire_world::{Action, Entity, ItemStack, RunState, World};
use slotmap::SlotMap;

use crate::game;
use crate::probe::{self, Probe, ProbeChange, ProbeId};

/// How a simulator works. Both give the same results, event for event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Compiles the circuit into a graph first.
    #[default]
    Compiled,
    /// Follows the game's procedures step by step.
    Reference,
}

/// What a simulator has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The scheduled block ticks that have fired.
    pub fired: u64,
    /// Those of them that ran compiled.
    pub fired_compiled: u64,
}

impl Stats {
    /// The share of the fired ticks that ran compiled, from 0 to 1. It is 0 if none has fired.
    pub fn compiled_share(self) -> f64 {
        self.fired_compiled as f64 / self.fired.max(1) as f64
    }
}

#[derive(Clone, Debug)]
enum Core {
    Compiled(Box<Compiled>),
    Reference(Box<Reference>),
}

/// Calls a method that both engines have.
macro_rules! either {
    ($core:expr, $engine:ident => $call:expr) => {
        match $core {
            Core::Compiled($engine) => $call,
            Core::Reference($engine) => $call,
        }
    };
}

/// Makes a query of either engine's blocks.
macro_rules! view {
    ($simulator:expr, $view:ident => $call:expr) => {
        match &$simulator.core {
            Core::Compiled($view) => $call,
            Core::Reference(engine) => {
                let $view = engine.world();
                $call
            }
        }
    };
}

// These follow the macros, which they use.
mod probing;
mod view;

/// A running build. Positions are absolute: add [`origin`](Self::origin) to one that counts from
/// the build's corner. The clock starts at 0, and a clone goes its own way from where it was made.
#[derive(Clone, Debug)]
pub struct Simulator {
    core: Core,
    /// The build without what the engine has taken over.
    shell: Arc<Build>,
    pub(crate) settling: Arc<[String]>,
    probes: SlotMap<ProbeId, Probe>,
    /// The probes as the engine numbers them, or `None` if they have changed since it was told.
    watched: Option<Vec<ProbeId>>,
    touched: Vec<(usize, Option<Power>)>,
    changes: Vec<ProbeChange>,
}

impl Simulator {
    /// Takes a build as it is, with no updates, onto the compiled engine.
    pub fn new(build: Build) -> Result<Self, SimError> {
        Self::with_engine(build, Engine::default())
    }

    /// Takes a build as it is, with no updates, onto the given engine.
    pub fn with_engine(mut build: Build, engine: Engine) -> Result<Self, SimError> {
        tracing::debug!(?engine, pending = build.pending.len(), "start");
        let reference = take_run(&mut build)?;
        let core = match engine {
            Engine::Compiled => Core::Compiled(Box::new(Compiled::new(reference))),
            Engine::Reference => Core::Reference(Box::new(reference)),
        };
        Ok(Self {
            core,
            shell: Arc::new(build),
            settling: Arc::default(),
            probes: SlotMap::default(),
            watched: None,
            touched: Vec::new(),
            changes: Vec::new(),
        })
    }

    /// Like [`with_engine`](Self::with_engine), but first fits every block to its surroundings and
    /// updates it. Follow it with [`run_to_rest`](Self::run_to_rest) to settle a build.
    pub fn with_every_block_updated(mut build: Build, engine: Engine) -> Result<Self, SimError> {
        let mut reference = take_run(&mut build)?;
        reference.update_every_block(&mut ())?;
        Self::resuming(build, &reference, engine)
    }

    /// Takes a build whose run the reference engine has taken over.
    pub(crate) fn resuming(
        mut build: Build,
        reference: &Reference,
        engine: Engine,
    ) -> Result<Self, SimError> {
        build.world = reference.world().clone();
        (build.pending, build.run) = (reference.pending(), reference.run_state());
        Self::with_engine(build, engine)
    }

    /// A simulator on the reference engine without its memo, for the project's own checks.
    #[doc(hidden)]
    pub fn without_memo(build: Build) -> Result<Self, SimError> {
        let mut simulator = Self::with_engine(build, Engine::Reference)?;
        if let Core::Reference(engine) = &mut simulator.core {
            engine.switch_memo_off();
        }
        Ok(simulator)
    }

    /// Has the compiled engine stay compiled even where that is slower, for the project's own checks.
    #[doc(hidden)]
    pub fn compile_eagerly(&mut self) {
        if let Core::Compiled(engine) = &mut self.core {
            engine.compile_eagerly();
        }
    }

    /// The build as it is now. A new simulator of it goes on exactly as this one does.
    pub fn to_build(&mut self) -> Build {
        let mut build = Build::clone(&self.shell);
        build.world = self.world().clone();
        (build.pending, build.run) = (self.pending(), self.run_state());
        build
    }

    /// What [settling](crate::OpenOptions::settle) broke, changed or could not simulate, in
    /// sentences. Their positions count from the build's minimum corner.
    pub fn settling(&self) -> &[String] {
        &self.settling
    }

    /// The engine that it runs on.
    pub fn engine(&self) -> Engine {
        match self.core {
            Core::Compiled(_) => Engine::Compiled,
            Core::Reference(_) => Engine::Reference,
        }
    }

    /// The release whose rules it runs by.
    #[inline]
    pub fn game(&self) -> Game {
        view!(self, view => view.game())
    }

    /// The minimum corner of the build.
    pub fn origin(&self) -> BlockPos {
        self.shell.origin
    }

    /// The game tick that has just finished.
    #[inline]
    pub fn time(&self) -> GameTime {
        either!(&self.core, engine => engine.time())
    }

    /// What it has done so far.
    pub fn stats(&self) -> Stats {
        match &self.core {
            Core::Compiled(engine) => {
                Stats { fired: engine.fired(), fired_compiled: engine.fired_compiled() }
            }
            Core::Reference(engine) => Stats { fired: engine.fired(), fired_compiled: 0 },
        }
    }

    /// About how long the compiled engine has spent on what it leaves to the reference engine, and on
    /// compiling again. It is `None` on the reference engine.
    pub fn time_outside_compiled_code(&self) -> Option<Duration> {
        match &self.core {
            Core::Compiled(engine) => Some(engine.time_outside_compiled_code()),
            Core::Reference(_) => None,
        }
    }

    /// The state at a position.
    pub fn block(&self, pos: BlockPos) -> BlockState {
        view!(self, view => view.block(pos))
    }

    /// The level at a position, as a builder would read it.
    ///
    /// | Block | Level |
    /// |---|---|
    /// | Wire, torch, gate, lever and other sources | its output |
    /// | Lamp, copper bulb, rail, note block; door, trapdoor, fence gate | 15 if lit or powered; if open |
    /// | A block that conducts | the power that it passes on |
    /// | Anything else | the power that it receives |
    pub fn level(&self, pos: BlockPos) -> Power {
        probe::level(self, pos)
    }

    /// The contents of the container at a position.
    pub fn items(&self, pos: BlockPos) -> &[ItemStack] {
        match &self.core {
            Core::Compiled(engine) => engine.items(pos),
            Core::Reference(engine) => engine.world().items(pos),
        }
    }

    /// A world in which only the containers are sure to be as they are now. It costs nothing.
    #[doc(hidden)]
    pub fn stores(&self) -> &World {
        match &self.core {
            Core::Compiled(engine) => engine.stores(),
            Core::Reference(engine) => engine.world(),
        }
    }

    /// The whole world. The compiled engine first writes out what it holds, so for a few positions
    /// [`block`](Self::block) is cheaper.
    pub fn world(&mut self) -> &World {
        either!(&mut self.core, engine => engine.world())
    }

    /// The block ticks that are queued, in the order in which they were scheduled.
    pub fn pending(&self) -> Vec<PendingTick<Block>> {
        either!(&self.core, engine => engine.pending())
    }

    /// The burnout records and the rest of what a saved run needs.
    pub fn run_state(&self) -> RunState {
        either!(&self.core, engine => engine.run_state())
    }

    /// The next game tick in which anything happens, or `None` if nothing is pending.
    #[inline]
    pub fn next_activity(&self) -> Option<GameTime> {
        either!(&self.core, engine => engine.next_activity())
    }

    /// Whether nothing is under way. Items at rest may yet despawn, and a plate that an entity rests
    /// on goes on ticking, so there can still be a [`next_activity`](Self::next_activity).
    pub fn is_at_rest(&self) -> bool {
        either!(&self.core, engine => engine.is_at_rest())
    }

    /// Whether a plate, tripwire or detector rail shows the entities that are on it.
    #[doc(hidden)]
    pub fn is_weighed_down(&self, pos: BlockPos) -> bool {
        either!(&self.core, engine => engine.is_weighed_down(pos))
    }

    /// The entities as they are now, in the order of their numbers. [`spawn`](Self::spawn) adds one.
    pub fn entities(&self) -> Vec<Entity> {
        either!(&self.core, engine => engine.entities())
    }

    /// Takes the warnings that have come up since the last call, loading included: the first of
    /// each kind at each position, and at most 256.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        either!(&mut self.core, engine => engine.take_warnings())
    }

    /// The items that have despawned, been destroyed or fallen out of the world since it started.
    pub fn losses(&self) -> &[Loss] {
        either!(&self.core, engine => engine.losses())
    }

    /// Changes the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        either!(&mut self.core, engine => engine.set_limits(limits));
    }

    /// Pauses, unloads or resumes the scheduled block ticks of a chunk. All tick by default.
    pub fn set_chunk_status(&mut self, chunk: ChunkPos, status: ChunkStatus) {
        either!(&mut self.core, engine => engine.set_chunk_status(chunk, status));
    }

    /// Right-clicks a block.
    pub fn click(&mut self, pos: BlockPos) -> Result<(), SimError> {
        self.apply(&Action::Click { pos })
    }

    /// Runs `/setblock`.
    pub fn set_block(&mut self, pos: BlockPos, state: BlockState) -> Result<(), SimError> {
        self.apply(&Action::SetBlock { pos, state })
    }

    /// Carries out an action, between two game ticks.
    pub fn apply(&mut self, action: &Action) -> Result<(), SimError> {
        self.apply_observed(action, &mut ())
    }

    /// Carries out an action and reports its events.
    pub fn apply_observed(
        &mut self,
        action: &Action,
        observer: &mut impl Observer,
    ) -> Result<(), SimError> {
        tracing::trace!(tick = %self.time(), ?action, "apply");
        either!(&mut self.core, engine => engine.apply(action, observer))
    }

    /// Runs that many game ticks. Those in which nothing happens take no time.
    pub fn run(&mut self, ticks: GameTicks) -> Result<(), SimError> {
        self.run_observed(ticks, &mut ())
    }

    /// Runs that many game ticks and reports their events.
    pub fn run_observed(
        &mut self,
        ticks: GameTicks,
        observer: &mut impl Observer,
    ) -> Result<(), SimError> {
        tracing::trace!(from = %self.time(), ticks = ticks.0, "run");
        either!(&mut self.core, engine => engine.run(ticks, observer))
    }

    /// Runs until it is [at rest](Self::is_at_rest), or for `limit` if that comes first, and says
    /// whether it is.
    pub fn run_to_rest(&mut self, limit: GameTicks) -> Result<bool, SimError> {
        self.run_to_rest_observed(limit, &mut ())
    }

    pub(crate) fn run_to_rest_observed(
        &mut self,
        limit: GameTicks,
        observer: &mut impl Observer,
    ) -> Result<bool, SimError> {
        let end = self.time() + limit;
        while let Some(next) = self.next_activity().filter(|_| !self.is_at_rest()) {
            if self.time() == end {
                return Ok(false);
            }
            let now = self.time();
            match &mut self.core {
                Core::Compiled(engine) if observer.interests().is_empty() => {
                    engine.run_while_busy(end.since(now))?;
                }
                _ => self.run_observed(next.min(end).since(now), observer)?,
            }
        }
        Ok(true)
    }
}

pub(crate) fn take_run(build: &mut Build) -> Result<Reference, SimError> {
    use std::mem::take;
    if game::is_undecided(build) {
        game::apply_default(build);
    }
    // A run that is saved goes on under the same rules.
    build.choose_game(build.game());
    Reference::resume(take(&mut build.world), &take(&mut build.pending), &take(&mut build.run))
}
