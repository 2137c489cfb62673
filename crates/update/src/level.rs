//! What a block's handlers act on.
//!
//! Handlers read and write only through a `Level`, never through its world directly. That is what
//! lets the compiled engine, which keeps some states to itself, borrow them for single events.

use std::collections::BTreeMap;

use redwire_blocks::support::Surface;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Power, Rule};
use redwire_tick::{ChunkStatus, GameTicks, GameTime, Scheduler, TickPriority};
use redwire_world::{BlockEntity, BlockEntityId, ItemStack, Label, World};

use crate::block_entities::Tickers;
use crate::block_events::BlockEvents;
use crate::burnout::{self, Burnout};
use crate::cooperation::Overlay;
use crate::dispatch::Queue;
use crate::entities::Entities;
use crate::entities::collision::Obstacles;
use crate::entities::spots::Spots;
use crate::hearing::Hearing;
use crate::kind_set::KindSet;
use crate::living::Living;
use crate::memo::Memo;
use crate::random::Random;
use crate::warning::Warnings;
use crate::{Event, Interests, Limits, Observer, SimError, Warning, WarningKind};

/// Everything about a run but its world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub time: GameTime,
    pub block_ticks: Scheduler<Block>,
    pub queue: Queue,
    pub block_events: BlockEvents,
    pub tickers: Tickers,
    pub living: Living,
    pub entities: Entities,
    pub obstacles: Obstacles,
    pub spots: Spots,
    pub random: Random,
    pub time_of_day: Option<u32>,
    /// The remainder of the game ticks in which daylight detectors look.
    pub daylight_phase: i64,
    pub burnout: Burnout,
    pub occupied: BTreeMap<BlockPos, u32>,
    pub warnings: Warnings,
    pub losses: Vec<crate::Loss>,
    pub memo: Memo,
    pub fired: u64,
    pub limits: Limits,
    /// Set when a limit is met. From then on every update returns at once.
    pub fault: Option<SimError>,
}

pub(crate) struct Level<'a> {
    world: &'a mut World,
    pub run: &'a mut Run,
    overlay: Option<&'a mut dyn Overlay>,
    observer: &'a mut dyn Observer,
    pub interests: Interests,
    pub hearing: &'static Hearing,
    depth: u32,
    /// Counts the writes that changed a type of block.
    pub replacements: u64,
    /// Writes send no updates, because the compiled engine sends them itself.
    pub is_quiet: bool,
    /// Whether the run is only being taken up, which must disturb nothing.
    pub is_loading: bool,
}

impl<'a> Level<'a> {
    pub fn new(
        world: &'a mut World,
        run: &'a mut Run,
        overlay: Option<&'a mut dyn Overlay>,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let interests = observer.interests();
        // The overlay has its own ways of changing the world.
        run.memo.forget();
        Self {
            hearing: Hearing::new(!run.memo.is_off),
            world,
            run,
            overlay,
            observer,
            interests,
            depth: 0,
            replacements: 0,
            is_quiet: false,
            is_loading: false,
        }
    }

    /// Whether a rule holds in the version that is being run.
    #[inline]
    pub fn has(&self, rule: Rule) -> bool {
        self.game().has(rule)
    }

    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        if self.interests.intersects(event.interest()) {
            self.observer.on_event(self.run.time, &event);
        }
    }

    #[inline(always)]
    pub fn count_updates(&mut self, count: u32) {
        if self.interests.contains(Interests::WRITES) {
            self.observer.on_updates(count);
        }
    }

    pub fn warn(&mut self, pos: BlockPos, block: Block, kind: WarningKind) {
        let warning = Warning { time: self.run.time, pos, block, kind };
        self.run.warnings.add(warning);
        self.emit(Event::Warned(warning));
    }

    /// Runs an update inside the one that is running, on a stack that grows as needed.
    #[inline(always)]
    pub fn nested(&mut self, pos: BlockPos, update: impl FnOnce(&mut Self)) {
        const CHECK_EVERY: u32 = 16;

        let limit = self.run.limits.nested_updates;
        if self.depth >= limit {
            self.fail(SimError::TooDeep { pos, time: self.run.time, limit });
        }
        if self.run.fault.is_some() {
            return;
        }
        self.depth += 1;
        if self.depth.is_multiple_of(CHECK_EVERY) {
            with_room_on_the_stack(|| update(self));
        } else {
            update(self);
        }
        self.depth -= 1;
    }

    #[cold]
    pub fn fail(&mut self, error: SimError) {
        self.run.fault.get_or_insert(error);
    }

    /// Changes the world and tells the overlay. Handlers use the `store` methods instead.
    #[inline]
    pub fn write<T>(
        &mut self,
        change: impl FnOnce(&mut World) -> T,
        tell: impl FnOnce(&mut dyn Overlay),
    ) {
        change(self.world);
        if let Some(overlay) = &mut self.overlay {
            tell(*overlay);
        }
    }

    /// The block entity at `pos`. A comparator's output is not read from it, but from the view.
    #[inline]
    pub fn data(&self, pos: BlockPos) -> Option<&BlockEntity> {
        self.world.block_entity(pos)
    }

    #[inline]
    pub fn data_id(&self, pos: BlockPos) -> Option<BlockEntityId> {
        self.world.block_entity_id(pos)
    }

    /// Readies a block entity for several questions, and gives its position.
    #[inline]
    pub fn turn_to(&mut self, id: BlockEntityId) -> Option<BlockPos> {
        self.world.turn_to(id)
    }

    #[inline]
    pub fn items(&self, pos: BlockPos) -> &[ItemStack] {
        self.world.items(pos)
    }

    pub fn data_version(&self) -> i32 {
        self.world.data_version()
    }

    pub fn label(&self, pos: BlockPos) -> Label {
        self.world.label(pos)
    }

    pub fn occupants(&self, pos: BlockPos) -> u32 {
        self.run.occupied.get(&pos).copied().unwrap_or(0)
    }

    /// Records how many entities are at `pos`, and says whether there are any.
    pub fn set_occupants(&mut self, pos: BlockPos, entities: u32) -> bool {
        match entities {
            0 => self.run.occupied.remove(&pos),
            _ => self.run.occupied.insert(pos, entities),
        };
        entities > 0
    }

    pub fn schedule(
        &mut self,
        pos: BlockPos,
        block: Block,
        delay: GameTicks,
        priority: TickPriority,
    ) {
        // In an unloaded chunk even a duplicate is an error.
        if self.overlay.as_mut().is_some_and(|overlay| !overlay.admit_tick(pos, block))
            && self.run.block_ticks.status(pos.chunk()) != ChunkStatus::Unloaded
        {
            return;
        }
        match self.run.block_ticks.schedule(pos, block, self.run.time + delay, priority) {
            Ok(true) => self.emit(Event::Scheduled { pos, block, delay, priority }),
            Ok(false) => {}
            Err(error) => self.fail(error.into()),
        }
    }

    /// Whether a tick waits in the queue. One that has been collected does not.
    pub fn is_queued(&self, pos: BlockPos, block: Block) -> bool {
        self.run.block_ticks.is_queued(pos, block)
            || self.overlay.as_ref().is_some_and(|overlay| overlay.is_queued(pos, block))
    }

    pub fn is_about_to_run(&self, pos: BlockPos, block: Block) -> bool {
        self.run.block_ticks.is_about_to_run(pos, block)
    }

    /// Whether the torch at `pos` has turned off too often, after recording one more if asked.
    pub fn is_burnt_out(&mut self, pos: BlockPos, record: bool) -> bool {
        let kept_above =
            self.overlay.as_mut().and_then(|overlay| overlay.torch_toggles(pos, record));
        let count = kept_above.unwrap_or_else(|| {
            self.run.burnout.forget_old(self.run.time);
            if record {
                self.run.burnout.record(pos, self.run.time);
            }
            self.run.burnout.count(pos)
        });
        count >= burnout::LIMIT
    }

    /// The state at `pos`, right in all that an entity can feel but perhaps not in its power.
    #[inline(always)]
    pub fn block_body(&self, pos: BlockPos) -> BlockState {
        self.world.get(pos)
    }

    /// The six adjacent states, right in their type of block but perhaps not in their properties.
    #[inline(always)]
    pub fn neighbor_types(&self, pos: BlockPos) -> [BlockState; 6] {
        self.world.neighbors(pos)
    }

    /// The state at `pos`, where the world had `seen` when the memo had counted that many `writes`.
    #[inline(always)]
    pub fn block_again(&self, pos: BlockPos, seen: BlockState, writes: u64) -> BlockState {
        if self.run.memo.writes() == writes { self.current(pos, seen) } else { self.block(pos) }
    }

    /// Where the blocks of some types are.
    pub fn positions_of(&self, wanted: impl Fn(BlockState) -> bool) -> Vec<BlockPos> {
        self.world.blocks().filter(|&(_, state)| wanted(state)).map(|(pos, _)| pos).collect()
    }

    #[inline(never)]
    fn neighbors_under_overlay(&self, pos: BlockPos) -> [BlockState; 6] {
        let mut states = self.world.neighbors(pos);
        for (state, direction) in states.iter_mut().zip(Direction::QUERY_ORDER) {
            *state = self.current(pos.offset(direction), *state);
        }
        states
    }

    #[inline(always)]
    fn current(&self, pos: BlockPos, stored: BlockState) -> BlockState {
        match &self.overlay {
            Some(overlay) if can_be_held(stored.kind()) => overlay.block(pos, stored),
            _ => stored,
        }
    }
}

/// Whether an overlay can have another state for such a block than the world has.
#[inline]
fn can_be_held(kind: Kind) -> bool {
    use Kind::*;
    static KINDS: KindSet = KindSet::of(&[
        Wire, Repeater, Comparator, Torch, Lamp, Observer, Lever, Button, CopperBulb,
    ]);
    KINDS.has(kind)
}

#[inline(never)]
fn with_room_on_the_stack(work: impl FnOnce()) {
    const RED_ZONE: usize = 256 << 10;
    const NEW_STACK: usize = 4 << 20;
    stacker::maybe_grow(RED_ZONE, NEW_STACK, work);
}

impl BlockView for Level<'_> {
    #[inline]
    fn game(&self) -> Game {
        self.world.game()
    }

    #[inline(always)]
    fn block(&self, pos: BlockPos) -> BlockState {
        self.current(pos, self.world.get(pos))
    }

    #[inline(always)]
    fn neighbors(&self, pos: BlockPos) -> [BlockState; 6] {
        match self.overlay {
            Some(_) => self.neighbors_under_overlay(pos),
            None => self.world.neighbors(pos),
        }
    }

    fn comparator_output(&self, pos: BlockPos) -> Power {
        let kept_above = self.overlay.as_ref().and_then(|overlay| overlay.comparator_output(pos));
        kept_above.unwrap_or_else(|| self.world.comparator_output(pos))
    }

    fn is_playing(&self, pos: BlockPos) -> bool {
        self.world.is_playing(pos)
    }

    fn container_fill(&self, pos: BlockPos) -> u32 {
        self.world.container_fill(pos)
    }

    fn add_fullness(&self, pos: BlockPos, sum: f32) -> f32 {
        self.world.add_fullness(pos, sum)
    }

    fn item_frame_signal(&self, pos: BlockPos, facing: Direction) -> Option<Power> {
        self.world.item_frame_signal(pos, facing)
    }

    fn cart_signal(&self, pos: BlockPos) -> Power {
        self.run.entities.cart_signal(self.game(), pos)
    }

    fn moving_surface(&self, pos: BlockPos) -> Surface {
        self.world.moving_surface(pos)
    }
}
