//! The engine as its users see it.

use redwire_blocks::{Block, BlockPos, BlockView, ChunkPos, Power};
use redwire_tick::{ChunkStatus, GameTicks, GameTime, PendingTick};
use redwire_world::{Action, Entity, RunState, World};

use crate::cooperation::Overlay;
use crate::level::{Level, Run};
use crate::{Loss, Observer, SimError, Warning};

/// The last game tick in which or after which anything may happen. It leaves the clock room for
/// whatever is scheduled then.
pub const LAST_BUSY_TICK: GameTime = GameTime(i64::MAX - 65_536);

/// Where a run stops with an error instead of going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many updates may be under way, each inside the one before. A real CPU reaches about 100.
    pub nested_updates: u32,
    /// How many block events one game tick may run. Some piston loops never let theirs end.
    pub block_events: u32,
    /// From 1.19, how many updates one may lead to. The game drops the rest and goes on, and so does
    /// a run, with a warning. A server calls it `max-chained-neighbor-updates`.
    pub chained_updates: u32,
    /// How many entities there may be at the end of a game tick.
    pub entities: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nested_updates: 250_000,
            block_events: 4_000_000,
            chained_updates: 1_000_000,
            entities: 250_000,
        }
    }
}

/// The reference engine: a world, a clock that starts at 0, and what is pending.
#[derive(Clone, Debug)]
pub struct Reference {
    pub(crate) world: World,
    pub(crate) run: Run,
}

impl Reference {
    /// Takes a world as it is, with no updates and nothing pending.
    pub fn new(world: World) -> Result<Self, SimError> {
        Self::resume(world, &[], &RunState::default())
    }

    /// Takes up a saved run. `pending` is in the order in which its ticks were scheduled.
    pub fn resume(
        world: World,
        pending: &[PendingTick<Block>],
        state: &RunState,
    ) -> Result<Self, SimError> {
        if let Some((pos, _)) = world.blocks().find(|(pos, s)| !pos.is_in_world() && !s.is_air()) {
            return Err(SimError::OutsideWorld { pos });
        }
        let unsupported = crate::unsupported(&world);
        if !unsupported.is_empty() {
            return Err(SimError::Unsupported(unsupported));
        }
        state.entities.iter().try_for_each(crate::entities::check)?;
        let mut run = Run::default();
        run.block_ticks.restore(run.time, pending);
        run.restore(state, world.game());
        let mut engine = Self { world, run };
        engine.with_level(None, &mut (), |level| {
            level.is_loading = true;
            level.take_up_block_entities();
            level.take_up_living_world();
        })?;
        Ok(engine)
    }

    /// The world as it is now.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The game tick that has just finished.
    #[inline]
    pub fn time(&self) -> GameTime {
        self.run.time
    }

    /// How many scheduled block ticks have fired.
    pub fn fired(&self) -> u64 {
        self.run.fired
    }

    /// The block ticks that are queued, in the order in which they were scheduled.
    pub fn pending(&self) -> Vec<PendingTick<Block>> {
        self.run.block_ticks.save(self.run.time)
    }

    /// The rest of what [`resume`](Self::resume) needs.
    pub fn run_state(&self) -> RunState {
        self.run.save()
    }

    /// The next game tick in which anything happens, if there is one.
    #[inline]
    pub fn next_activity(&self) -> Option<GameTime> {
        self.run.next_activity()
    }

    /// Whether nothing is under way. Items at rest may yet despawn, and a plate that an entity rests
    /// on goes on ticking, so there can still be a [`next_activity`](Self::next_activity).
    pub fn is_at_rest(&self) -> bool {
        self.run.is_at_rest(&self.world)
    }

    /// Whether a plate, tripwire or detector rail shows the entities that are on it.
    #[doc(hidden)]
    pub fn is_weighed_down(&self, pos: BlockPos) -> bool {
        self.run.is_weighed_down(&self.world, pos, self.world.get(pos).block())
    }

    /// The entities as they are now, in the order of their numbers.
    pub fn entities(&self) -> Vec<Entity> {
        let entities = &self.run.entities;
        entities.handles().map(|handle| entities.current(handle, self.run.time)).collect()
    }

    /// What a comparator reads from the minecarts on a detector rail. The world alone cannot tell.
    pub fn cart_signal(&self, pos: BlockPos) -> Power {
        self.run.entities.cart_signal(self.world.game(), pos)
    }

    /// Takes the warnings that have come up since the last call: the first of each kind at each
    /// position, and at most 256. An observer is told of every one that comes up during a run.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.run.warnings.take()
    }

    /// The items that have despawned, been destroyed or fallen out of the world since it started.
    pub fn losses(&self) -> &[Loss] {
        &self.run.losses
    }

    /// Changes the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.run.limits = limits;
    }

    /// Pauses, unloads or resumes the scheduled ticks of a chunk. All tick by default.
    pub fn set_chunk_status(&mut self, chunk: ChunkPos, status: ChunkStatus) {
        self.run.block_ticks.set_status(chunk, status);
        self.run.living.fluid_ticks.set_status(chunk, status);
    }

    /// Carries out an action, between two game ticks.
    pub fn apply(&mut self, action: &Action, observer: &mut dyn Observer) -> Result<(), SimError> {
        self.check_time_to_act()?;
        self.with_level(None, observer, |level| level.apply(action))?
    }

    /// Fits every block's shape to its surroundings and gives it a neighbour update. This repairs a
    /// build that was written without its derived properties.
    pub fn update_every_block(&mut self, observer: &mut dyn Observer) -> Result<(), SimError> {
        self.check_time_to_act()?;
        self.with_level(None, observer, |level| level.update_every_block())
    }

    /// Runs that many game ticks. Those in which nothing happens take no time.
    pub fn run(&mut self, ticks: GameTicks, observer: &mut dyn Observer) -> Result<(), SimError> {
        let end = self.run.time.checked_add(ticks).ok_or(SimError::OutOfTime)?;
        self.with_level(None, observer, |level| {
            while level.run.time < end && level.run.fault.is_none() {
                match level.run.next_activity() {
                    Some(time) if time <= end.min(LAST_BUSY_TICK) => level.game_tick(time),
                    Some(time) if time <= end => {
                        level.run.time = level.run.time.max(LAST_BUSY_TICK);
                        return Err(SimError::OutOfTime);
                    }
                    _ => level.run.time = end,
                }
            }
            Ok(())
        })?
    }

    fn check_time_to_act(&self) -> Result<(), SimError> {
        if self.run.time > LAST_BUSY_TICK { Err(SimError::OutOfTime) } else { Ok(()) }
    }

    pub(crate) fn with_level<'a, T>(
        &'a mut self,
        overlay: Option<&'a mut dyn Overlay>,
        observer: &'a mut dyn Observer,
        work: impl FnOnce(&mut Level<'a>) -> T,
    ) -> Result<T, SimError> {
        if let Some(fault) = &self.run.fault {
            return Err(fault.clone());
        }
        let mut level = Level::new(&mut self.world, &mut self.run, overlay, observer);
        let result = work(&mut level);
        level.run.fault.clone().map_or(Ok(result), Err)
    }
}
