//! The ticks that compiled nodes schedule: a ring of first-in, first-out lists, one for each time
//! and priority. That is the game's order while no tick is overdue and few enough are due.

use redwire_tick::{GameTicks, GameTime, TickPriority};

use crate::graph::NodeId;

/// More than the longest delay, so that a game tick never adds to its own lists.
const SLOTS: usize = 16;

/// The priorities that nodes use, in firing order. A priority's place here is its *rank*.
pub(crate) const PRIORITIES: [TickPriority; 4] =
    [TickPriority::ExtremelyHigh, TickPriority::VeryHigh, TickPriority::High, TickPriority::Normal];
/// The rank of every torch, lamp and observer.
pub(crate) const NORMAL: usize = 3;

/// A delay of 1 to 4 redstone ticks and a priority: how many lists on from the present game tick's
/// first one a tick belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing(u8);

impl Timing {
    pub const SHORTEST_DELAY: GameTicks = GameTicks(2);

    #[inline]
    pub const fn new(redstone_ticks: u8, priority: TickPriority) -> Self {
        Self(8 * redstone_ticks + (priority.index() + 3) as u8)
    }

    pub fn with_priority(self, priority: TickPriority) -> Self {
        Self::new(self.0 / 8, priority)
    }

    #[inline]
    pub fn delay(self) -> GameTicks {
        GameTicks((self.0 / 4).into())
    }

    #[inline]
    pub fn priority(self) -> TickPriority {
        PRIORITIES[self.rank()]
    }

    #[inline]
    pub fn rank(self) -> usize {
        usize::from(self.0 % 4)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub node: NodeId,
    /// The low half of its number among all ticks, which orders it across lists.
    pub order: u32,
}

impl Entry {
    /// Its whole number, given any later one. Nodes are too few for that to be 2³² later.
    #[inline]
    pub fn order_before(self, later: i64) -> i64 {
        later - i64::from((later as u32).wrapping_sub(self.order))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub entries: Vec<Entry>,
    /// How many have fired. It is fewer than all, unless there are none.
    taken: usize,
}

impl List {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn waiting(&self) -> &[Entry] {
        self.entries.get(self.taken..).unwrap_or_default()
    }

    /// Offers the waiting ticks to `fire`, and drops them if that says that it has fired them all.
    #[inline(always)]
    pub fn fire_all(&mut self, fire: impl FnOnce(&[Entry]) -> bool) -> bool {
        if self.taken < self.entries.len() {
            if !fire(&self.entries[self.taken..]) {
                return false;
            }
            self.clear();
        }
        true
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.taken += count;
        if self.taken >= self.entries.len() {
            self.clear();
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.taken = 0;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ring {
    slots: [[List; 4]; SLOTS],
}

impl Ring {
    #[inline]
    pub fn push(&mut self, now: GameTime, timing: Timing, entry: Entry) {
        let index = (now.0 as usize).wrapping_mul(4).wrapping_add(timing.0.into()) % (4 * SLOTS);
        self.slots.as_flattened_mut()[index].entries.push(entry);
    }

    pub fn push_for(&mut self, due: GameTime, priority: TickPriority, entry: Entry) {
        self.at_mut(due)[Timing::new(0, priority).rank()].entries.push(entry);
    }

    /// The lists of a game tick, by rank.
    #[inline]
    pub fn at(&self, time: GameTime) -> &[List; 4] {
        &self.slots[time.0 as usize % SLOTS]
    }

    #[inline]
    pub fn at_mut(&mut self, time: GameTime) -> &mut [List; 4] {
        &mut self.slots[time.0 as usize % SLOTS]
    }

    /// How many ticks a game tick has waiting.
    #[inline]
    pub fn due_at(&self, time: GameTime) -> usize {
        self.at(time).iter().map(|list| list.entries.len() - list.taken).sum()
    }

    #[inline]
    pub fn next_due(&self, now: GameTime) -> Option<GameTime> {
        (1..=8)
            .map(|delay| now + GameTicks(delay))
            .find(|&time| self.at(time).iter().fold(0, |any, list| any | list.entries.len()) != 0)
    }

    /// Every tick from `now` on, with its time and priority.
    pub fn iter(&self, now: GameTime) -> impl Iterator<Item = (Entry, GameTime, TickPriority)> {
        (0..SLOTS as u64).map(move |delay| now + GameTicks(delay)).flat_map(move |time| {
            self.at(time).iter().zip(PRIORITIES).flat_map(move |(list, priority)| {
                list.waiting().iter().map(move |&entry| (entry, time, priority))
            })
        })
    }

    pub fn clear(&mut self) {
        self.slots.as_flattened_mut().iter_mut().for_each(List::clear);
    }
}
