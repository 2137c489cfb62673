//! Feeds and drains, which work in the background while time passes.
//!
//! Each has its turn after the game tick in which it is due. One that finds nothing to do sleeps
//! until something happens in the build, so idle time still costs nothing.

use std::collections::{BTreeMap, VecDeque};

use redwire::{
    Action, BlockPos, Direction, Entity, EntityKind, GameTicks, GameTime, ItemStack, SimError,
};

use super::Room;
use super::holders::holders_at;
use crate::Driver;
use crate::script::Order;
use crate::site::Shape;
use crate::vectors::Random;

#[derive(Clone, Debug)]
pub(crate) struct Feed {
    /// One of each item, with how many are left or with its weight.
    pub lots: Vec<(ItemStack, u64)>,
    pub order: Order<u64>,
    pub every: [u64; 2],
    pub batch: u64,
    pub face: Direction,
    pub as_dropper: bool,
    pub random: Random,
    /// The lot of the next item, which stays chosen while there is no room for it.
    pub chosen: Option<usize>,
}

impl Feed {
    fn left(&self) -> u64 {
        match self.order {
            Order::Mix(left) => left,
            _ => self.lots.iter().map(|lot| lot.1).sum(),
        }
    }

    fn next(&mut self) -> Option<ItemStack> {
        if self.chosen.is_none() && self.left() > 0 {
            let total: u64 = self.lots.iter().map(|lot| lot.1).sum();
            let mut drawn = match self.order {
                Order::Listed => 0,
                _ => self.random.between(0, total - 1),
            };
            self.chosen = self.lots.iter().position(|lot| {
                let is_it = drawn < lot.1;
                drawn = drawn.saturating_sub(lot.1);
                is_it
            });
        }
        self.chosen.map(|lot| self.lots[lot].0.clone())
    }

    fn advance(&mut self) {
        match (self.chosen.take(), &mut self.order) {
            (Some(_), Order::Mix(left)) => *left -= 1,
            (Some(lot), _) => self.lots[lot].1 -= 1,
            (None, _) => {}
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drain {
    pub amount: u64,
    pub every: u64,
}

/// When a feed or a drain next tries.
#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    due: GameTime,
    /// If it is asleep: the game ticks between the tries that it is leaving out.
    beat: Option<u64>,
}

impl Clock {
    fn is_due(self, now: GameTime) -> bool {
        self.beat.is_none() && self.due <= now
    }

    fn after(now: GameTime, ticks: u64, has_worked: bool) -> Self {
        Self { due: now + GameTicks(ticks), beat: (!has_worked).then_some(ticks) }
    }

    fn wake(&mut self, from: GameTime) {
        if let Some(beat) = self.beat.take() {
            self.due =
                self.due + GameTicks(from.max(self.due).since(self.due).0.next_multiple_of(beat));
        }
    }
}

/// By site. A site's clock outlasts its feeds, so that the next one keeps the pace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Streams {
    feeds: BTreeMap<usize, (Clock, VecDeque<Feed>)>,
    drains: BTreeMap<usize, (Clock, Drain)>,
}

impl Streams {
    fn clocks(&self) -> impl Iterator<Item = Clock> {
        let feeds = self.feeds.values().filter(|it| !it.1.is_empty()).map(|it| it.0);
        feeds.chain(self.drains.values().map(|it| it.0))
    }

    pub fn is_empty(&self) -> bool {
        self.feeds.is_empty() && self.drains.is_empty()
    }

    fn next_due(&self) -> Option<GameTime> {
        self.clocks().filter(|clock| clock.beat.is_none()).map(|clock| clock.due).min()
    }

    /// Something has changed, so those that are asleep try again from that game tick on.
    pub fn wake(&mut self, from: GameTime) {
        self.feeds.values_mut().for_each(|it| it.0.wake(from));
        self.drains.values_mut().for_each(|it| it.0.wake(from));
    }

    /// The items that each site's feeds still hold, where there are any.
    pub fn waiting(&self) -> impl Iterator<Item = (usize, u64)> {
        let each = self.feeds.iter().map(|(&site, it)| (site, it.1.iter().map(Feed::left).sum()));
        each.filter(|&(_, left)| left > 0)
    }

    pub fn stop(&mut self, site: usize) {
        self.feeds.remove(&site);
        self.drains.remove(&site);
    }
}

impl Driver<'_> {
    pub(crate) fn start_feed(&mut self, site: usize, feed: Feed) -> Result<(), SimError> {
        if feed.left() > 0 {
            self.streams.feeds.entry(site).or_default().1.push_back(feed);
        }
        self.serve_streams()
    }

    pub(crate) fn start_drain(&mut self, site: usize, drain: Drain) -> Result<(), SimError> {
        self.streams.drains.insert(site, (Clock::default(), drain));
        self.serve_streams()
    }

    /// When a feed or a drain is next due. It is late if the caller has run the simulator itself.
    pub(crate) fn next_stream(&self) -> Option<GameTime> {
        self.streams.next_due().map(|due| due.max(self.simulator.time() + GameTicks(1)))
    }

    /// Runs to `end`, or to the first game tick after which a feed or a drain may have work.
    pub(crate) fn run_to_streams(&mut self, end: GameTime) -> Result<(), SimError> {
        let is_any_asleep = self.streams.clocks().any(|clock| clock.beat.is_some());
        let activity = self.simulator.next_activity().filter(|_| is_any_asleep);
        let next = activity.into_iter().chain(self.next_stream()).fold(end, GameTime::min);
        self.advance(next.since(self.simulator.time()))?;
        if activity == Some(next) {
            self.streams.wake(next);
        }
        self.serve_streams()
    }

    fn serve_streams(&mut self) -> Result<(), SimError> {
        let now = self.simulator.time();
        let due = self.streams.feeds.iter().filter(|(_, it)| it.0.is_due(now));
        for site in Vec::from_iter(due.map(|(&site, _)| site)) {
            let Some((_, mut feeds)) = self.streams.feeds.remove(&site) else { continue };
            if let Some(feed) = feeds.front_mut() {
                let clock = match self.feed_once(site, feed)? {
                    true => {
                        Clock::after(now, feed.random.between(feed.every[0], feed.every[1]), true)
                    }
                    false => {
                        Clock::after(now, if feed.as_dropper { feed.every[0] } else { 1 }, false)
                    }
                };
                feeds.retain(|feed| feed.left() > 0);
                self.streams.feeds.insert(site, (clock, feeds));
            }
        }
        let due = self.streams.drains.iter().filter(|(_, it)| it.0.is_due(now));
        for (site, drain) in Vec::from_iter(due.map(|(&site, it)| (site, it.1))) {
            let taken = self.drain_once(site, drain.amount)?;
            let clock = Clock::after(
                now,
                if taken.is_empty() { 1 } else { drain.every },
                !taken.is_empty(),
            );
            self.streams.drains.insert(site, (clock, drain));
            self.ledger.book(&taken, -1);
            taken
                .iter()
                .for_each(|stack| self.ledger.drained.entry(site).or_default().add(stack, now));
        }
        Ok(())
    }

    /// Says whether anything went in.
    fn feed_once(&mut self, site: usize, feed: &mut Feed) -> Result<bool, SimError> {
        let mut fed: Vec<ItemStack> = Vec::new();
        let area = if let Shape::Area(area) = self.shape(site) { Some(*area) } else { None };
        for _ in 0..feed.batch {
            let Some(one) = feed.next() else { break };
            if area.is_none() && !self.insert(site, &one, feed.face)? {
                break;
            }
            feed.advance();
            match fed.last_mut().filter(|it| it.stacks_with(&one) && it.count < it.stack_size()) {
                Some(stack) => stack.count += 1,
                None => fed.push(one),
            }
        }
        for stack in &fed {
            self.ledger.fed.entry(site).or_default().add(stack, self.simulator.time());
            match area {
                Some(area) => {
                    let [width, _, depth] = area.size().map(f64::from);
                    self.launch(Entity::item(
                        stack.clone(),
                        area.min.point([width / 2.0, 0.0, depth / 2.0]),
                    ))?;
                }
                None => self.ledger.book(std::slice::from_ref(stack), 1),
            }
        }
        Ok(!fed.is_empty())
    }

    fn insert(&mut self, site: usize, one: &ItemStack, face: Direction) -> Result<bool, SimError> {
        if self.followed(site).is_some() {
            let mut is_in = false;
            self.reload_carts(site, |room| {
                let mut slots = 0..usize::from(room.slots);
                let rooms = std::slice::from_mut(room);
                is_in = is_in || slots.any(|slot| Room::give(rooms, one, 1, Some(slot)) == 0);
            })?;
            return Ok(is_in);
        }
        let face = self.fixture.bench.frame.orientation.direction(face);
        for pos in self.places(site) {
            if self.attempt(Action::Insert { pos, stack: one.clone(), face })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn drain_once(&mut self, site: usize, amount: u64) -> Result<Vec<ItemStack>, SimError> {
        let mut taken = Vec::new();
        if self.followed(site).is_some() {
            self.reload_carts(site, |room| {
                let mut left = amount;
                for stack in &mut room.items {
                    let count = left.min(stack.count.into()) as u8;
                    taken.extend((count > 0).then(|| stack.part(0, count)));
                    (stack.count, left) = (stack.count - count, left - u64::from(count));
                }
                room.items.retain(|stack| stack.count > 0);
            })?;
            return Ok(taken);
        }
        if let Some(area) = self.area(site) {
            let loose = self.entities_in(Some(area)).into_iter();
            let loose = loose.filter(|entity| matches!(entity.kind, EntityKind::Item(_)));
            for entity in loose.take(amount.try_into().unwrap_or(usize::MAX)) {
                self.perform(Action::RemoveEntity { id: entity.id })?;
                taken.extend_from_slice(entity.kind.items());
            }
        }
        for pos in self.places(site) {
            for _ in 0..amount {
                let Some(one) = self.extract(pos)? else { break };
                taken.push(one);
            }
        }
        Ok(taken)
    }

    /// Takes one item, and sees from what is left which it was.
    fn extract(&mut self, pos: BlockPos) -> Result<Option<ItemStack>, SimError> {
        let before = holders_at(&self.simulator, pos);
        if before.iter().all(|it| it.1.items.is_empty())
            || !self.attempt(Action::Extract { pos })?
        {
            return Ok(None);
        }
        let after = holders_at(&self.simulator, pos);
        let gone = before.iter().zip(&after).find_map(|((_, old), (_, new))| {
            old.items.iter().find(|stack| !new.items.contains(stack))
        });
        Ok(gone.map(|stack| stack.part(0, 1)))
    }
}
