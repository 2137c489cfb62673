//! The world's scheduler.
//!
//! While every due tick has the same time, ticks fire by priority and then in the order in which
//! they were scheduled. Once one is overdue no single sort gives the game's order: each chunk offers
//! its oldest tick, and the offers are compared without their times. Hence a queue for each chunk.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use redwire_blocks::{BlockPos, ChunkPos};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{GameTime, PendingTick, ScheduledTick, TickPriority};

/// The most ticks that one game tick runs. The rest wait, overdue.
pub const MAX_TICKS_PER_GAME_TICK: usize = 65_536;

/// Whether a chunk accepts ticks and runs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChunkStatus {
    /// It accepts ticks and runs them.
    #[default]
    Ticking,
    /// It accepts ticks and keeps them until it ticks again.
    Paused,
    /// It refuses new ticks, and keeps those that it has.
    Unloaded,
}

/// A tick was scheduled in a chunk that is not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot schedule a tick at {0}: its chunk is not loaded")]
pub struct UnloadedChunk(pub BlockPos);

/// The ticks of a world, for targets of type `T`.
#[derive(Clone, Debug)]
pub struct Scheduler<T> {
    /// The chunks that have ticks queued.
    queues: FxHashMap<ChunkPos, Queue<T>>,
    /// Queues that have run empty, and the offers, kept so that a busy world allocates nothing.
    spare_queues: Vec<Queue<T>>,
    offers: Offers,
    queued: FxHashSet<(BlockPos, T)>,
    collected: VecDeque<ScheduledTick<T>>,
    about_to_run: FxHashSet<(BlockPos, T)>,
    default_status: ChunkStatus,
    /// The chunks whose status is not the default.
    statuses: FxHashMap<ChunkPos, ChunkStatus>,
    next_due: Option<GameTime>,
    next_order: i64,
}

#[derive(Clone, Debug)]
struct InChunk<T>(ScheduledTick<T>);

impl<T> Ord for InChunk<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp_within_chunk(&other.0)
    }
}

impl<T> PartialOrd for InChunk<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for InChunk<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for InChunk<T> {}

type Queue<T> = BinaryHeap<Reverse<InChunk<T>>>;

/// The chunks with a tick due, each under that tick's rank across chunks.
type Offers = BinaryHeap<Reverse<(TickPriority, i64, ChunkPos)>>;

impl<T: Copy + Eq + Hash> Default for Scheduler<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy + Eq + Hash> Scheduler<T> {
    /// An empty scheduler in which every chunk ticks.
    pub fn new() -> Self {
        Self::with_default_status(ChunkStatus::Ticking)
    }

    /// An empty scheduler in which every chunk starts with this status.
    pub fn with_default_status(default_status: ChunkStatus) -> Self {
        Self {
            queues: FxHashMap::default(),
            spare_queues: Vec::new(),
            offers: Offers::new(),
            queued: FxHashSet::default(),
            collected: VecDeque::new(),
            about_to_run: FxHashSet::default(),
            default_status,
            statuses: FxHashMap::default(),
            next_due: None,
            next_order: 0,
        }
    }

    /// A chunk's status.
    #[inline]
    pub fn status(&self, chunk: ChunkPos) -> ChunkStatus {
        self.statuses.get(&chunk).copied().unwrap_or(self.default_status)
    }

    /// Loads, pauses or unloads a chunk.
    pub fn set_status(&mut self, chunk: ChunkPos, status: ChunkStatus) {
        if status == self.default_status {
            self.statuses.remove(&chunk);
        } else {
            self.statuses.insert(chunk, status);
        }
        self.delay_remaining();
    }

    /// Whether no chunk is paused or unloaded.
    pub fn all_chunks_tick(&self) -> bool {
        self.default_status == ChunkStatus::Ticking && self.statuses.is_empty()
    }

    /// Queues a tick, and says whether it was accepted. It is not if one is queued for the same
    /// position and target, whatever that one's time.
    pub fn schedule(
        &mut self,
        pos: BlockPos,
        target: T,
        due: GameTime,
        priority: TickPriority,
    ) -> Result<bool, UnloadedChunk> {
        let order = self.take_orders(1);
        if self.status(pos.chunk()) == ChunkStatus::Unloaded {
            return Err(UnloadedChunk(pos));
        }
        Ok(self.insert(ScheduledTick { pos, target, due, priority, order }))
    }

    /// The number that the next tick will get.
    #[inline]
    pub fn next_order(&self) -> i64 {
        self.next_order
    }

    /// Sets aside `count` tick numbers and returns the first, for a caller that keeps some ticks
    /// in a queue of its own and may [`insert`](Self::insert) them later.
    #[inline]
    pub fn take_orders(&mut self, count: u64) -> i64 {
        let first = self.next_order;
        self.next_order += count as i64;
        first
    }

    /// Queues a tick that already has its number, unless it is a duplicate.
    pub fn insert(&mut self, tick: ScheduledTick<T>) -> bool {
        if !self.queued.insert((tick.pos, tick.target)) {
            return false;
        }
        let chunk = tick.pos.chunk();
        let queue = self.queues.entry(chunk);
        let queue = queue.or_insert_with(|| self.spare_queues.pop().unwrap_or_default());
        queue.push(Reverse(InChunk(tick)));
        if self.status(chunk) == ChunkStatus::Ticking {
            self.next_due = Some(self.next_due.map_or(tick.due, |due| due.min(tick.due)));
        }
        true
    }

    /// Queues saved ticks. They keep the order of the list, ahead of any that were scheduled.
    pub fn restore(&mut self, now: GameTime, ticks: &[PendingTick<T>]) {
        for (&PendingTick { pos, target, delay, priority }, order) in
            ticks.iter().zip(-(ticks.len() as i64)..)
        {
            let due = GameTime(now.0.saturating_add(delay));
            self.insert(ScheduledTick { pos, target, due, priority, order });
        }
    }

    /// The queued ticks, in the order in which they were scheduled.
    pub fn queued(&self) -> Vec<ScheduledTick<T>> {
        let mut ticks: Vec<_> = self.queues.values().flatten().map(|entry| entry.0.0).collect();
        ticks.sort_unstable_by_key(|tick| (tick.order, tick.pos));
        ticks
    }

    /// The queued ticks as [`restore`](Self::restore) takes them.
    pub fn save(&self, now: GameTime) -> Vec<PendingTick<T>> {
        let save = |ScheduledTick { pos, target, due, priority, .. }| PendingTick {
            pos,
            target,
            delay: due.0.saturating_sub(now.0),
            priority,
        };
        self.queued().into_iter().map(save).collect()
    }

    /// How many ticks are queued.
    #[inline]
    pub fn len(&self) -> usize {
        self.queued.len()
    }

    /// Whether no tick is queued.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queued.is_empty()
    }

    /// The earliest time of a queued tick in a chunk that ticks.
    #[inline]
    pub fn next_due(&self) -> Option<GameTime> {
        self.next_due
    }

    /// Whether a tick is queued. One that has been collected is not.
    pub fn is_queued(&self, pos: BlockPos, target: T) -> bool {
        self.queued.contains(&(pos, target))
    }

    /// Whether a tick has been collected and not yet taken.
    pub fn is_about_to_run(&self, pos: BlockPos, target: T) -> bool {
        self.about_to_run.contains(&(pos, target))
    }

    /// Moves the ticks that run in this game tick out of the queues, in firing order.
    #[inline]
    pub fn collect(&mut self, now: GameTime) {
        if self.next_due.is_some_and(|due| due <= now) {
            let mut offers = std::mem::take(&mut self.offers);
            self.collect_chunks(&mut offers, now);
            self.drain(&mut offers, now);
            self.offers = offers;
            self.delay_remaining();
        }
    }

    /// The collected tick that fires next.
    #[inline]
    pub fn peek_next(&self) -> Option<&ScheduledTick<T>> {
        self.collected.front()
    }

    /// The collected ticks that have not been taken, in firing order.
    #[inline]
    pub fn collected(&self) -> impl Iterator<Item = &ScheduledTick<T>> {
        self.collected.iter()
    }

    /// Takes the collected tick that fires next.
    #[inline]
    pub fn take_next(&mut self) -> Option<ScheduledTick<T>> {
        let tick = self.collected.pop_front()?;
        self.about_to_run.remove(&(tick.pos, tick.target));
        Some(tick)
    }

    /// The first tick of each chunk that ticks.
    fn heads(&self) -> impl Iterator<Item = &ScheduledTick<T>> {
        (self.queues.iter())
            .filter(|&(&chunk, _)| self.status(chunk) == ChunkStatus::Ticking)
            .filter_map(|(_, queue)| Some(&queue.peek()?.0.0))
    }

    fn collect_chunks(&self, offers: &mut Offers, now: GameTime) {
        let due = self.heads().filter(|tick| tick.due <= now);
        offers.clear();
        offers.extend(due.map(|tick| Reverse((tick.priority, tick.order, tick.pos.chunk()))));
    }

    fn drain(&mut self, offers: &mut Offers, now: GameTime) {
        while self.collected.len() < MAX_TICKS_PER_GAME_TICK
            && let Some(Reverse((_, _, chunk))) = offers.pop()
        {
            self.drain_chunk(chunk, offers, now);
        }
    }

    /// Takes a chunk's ticks until another chunk's offer is better.
    fn drain_chunk(&mut self, chunk: ChunkPos, offers: &mut Offers, now: GameTime) {
        let Some(queue) = self.queues.get_mut(&chunk) else { return };
        while let Some(&Reverse(InChunk(tick))) = queue.peek() {
            if tick.due > now || self.collected.len() >= MAX_TICKS_PER_GAME_TICK {
                return;
            }
            let offer = (tick.priority, tick.order, chunk);
            if offers.peek().is_some_and(|best| best.0 < offer) {
                return offers.push(Reverse(offer));
            }
            queue.pop();
            self.queued.remove(&(tick.pos, tick.target));
            self.about_to_run.insert((tick.pos, tick.target));
            self.collected.push_back(tick);
        }
        self.spare_queues.extend(self.queues.remove(&chunk));
    }

    fn delay_remaining(&mut self) {
        self.next_due = self.heads().map(|tick| tick.due).min();
    }
}
