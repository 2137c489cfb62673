//! Whose turn it is, who is at rest, and how an entity at rest catches up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Included};

use redwire_blocks::{BlockPos, BlockState, Cuboid, Game, Kind};
use redwire_tick::GameTime;
use redwire_world::{Entity, EntityId, EntityKind, RunState};

use super::{Entities, Handle, falling, figure, item, merging};
use crate::Event;
use crate::kind_set::KindSet;
use crate::level::Level;
use crate::random::Random;

/// How far from its hitbox a block or another entity can matter to an entity.
const REACH: f64 = 1.0;

/// What the items at rest still have to do.
#[derive(Clone, Debug, Default)]
pub(super) struct Resting {
    /// By the game tick in which they despawn.
    despawns: BTreeMap<(GameTime, EntityId), Handle>,
    /// Those that could merge, by the remainder of the game ticks in which they look around.
    mergers: BTreeMap<(i64, EntityId), Handle>,
}

/// Those that are awake and have yet to take their turn in this game tick. Some may have gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// Those that were awake when the turns began, the next one last.
    waiting: Vec<(EntityId, Handle)>,
    woken: BinaryHeap<Reverse<(EntityId, Handle)>>,
}

impl Line {
    #[inline]
    fn first(&self) -> Option<(EntityId, Handle)> {
        let waiting = self.waiting.last().copied();
        match self.woken.peek() {
            Some(&Reverse(woken)) => Some(waiting.map_or(woken, |waiting| waiting.min(woken))),
            None => waiting,
        }
    }

    /// Takes out the first, if it has this number.
    #[inline(always)]
    fn pass(&mut self, id: EntityId) {
        if self.waiting.pop_if(|next| next.0 == id).is_none()
            && self.woken.peek().is_some_and(|next| next.0.0 == id)
        {
            self.woken.pop();
        }
    }
}

impl Entities {
    /// Wakes the items that are to despawn, and returns the last number that gets a turn.
    pub(super) fn begin_turns(&mut self, now: GameTime) -> EntityId {
        self.turn = Some((now, EntityId::default()));
        while let Some((&(due, _), &handle)) = self.resting.despawns.first_key_value()
            && due <= now
        {
            self.wake(handle, now);
        }
        self.line.woken.clear();
        self.line.waiting.clear();
        self.line.waiting.extend(self.awake.iter().rev().map(|(&id, &handle)| (id, handle)));
        self.last_id
    }

    /// The next entity that is awake, or that is an item at rest whose time to merge has come.
    #[inline]
    pub(super) fn next_turn(&mut self, last: EntityId) -> Option<Handle> {
        let (now, after) = self.turn?;
        let mut next = self.line.first();
        while let Some((gone, _)) = next.filter(|&(_, handle)| !self.contains(handle)) {
            self.line.pass(gone);
            next = self.line.first();
        }
        // Items at rest have merged with one another as far as they can.
        if !self.resting.mergers.is_empty() && self.is_any_awake() {
            let phase = now.0.rem_euclid(merging::INTERVAL);
            let range = (Excluded((phase, after)), Included((phase, last.max(after))));
            let merger = self.resting.mergers.range(range).next();
            next = next.into_iter().chain(merger.map(|(&(_, id), &handle)| (id, handle))).min();
        }
        let (id, handle) = next.filter(|&(id, _)| id <= last)?;
        self.line.pass(id);
        self.turn = Some((now, id));
        Some(handle)
    }

    /// Notes that the turns of a game tick are over, if it had any.
    #[inline]
    pub fn end_turns(&mut self, now: GameTime) {
        (self.turn, self.turns_ended) = (None, Some(now));
    }

    /// When the first item at rest despawns.
    #[inline]
    pub fn next_despawn(&self) -> Option<GameTime> {
        self.resting.despawns.first_key_value().map(|(&(due, _), _)| due)
    }

    #[inline]
    pub fn is_any_awake(&self) -> bool {
        !self.awake.is_empty()
    }

    #[inline]
    pub fn is_any_at_rest(&self) -> bool {
        self.awake.len() < self.len()
    }

    /// `now` is the game tick of the turn that it has just had.
    pub(super) fn put_to_rest(&mut self, handle: Handle, now: GameTime) {
        let slot = &mut self.slots[handle];
        (slot.entity.progress.is_at_rest, slot.counted_to) = (true, now);
        let (entity, id) = (&slot.entity, slot.entity.id);
        self.awake.remove(&id);
        self.resting
            .despawns
            .extend(item::despawn_time(entity, now).map(|due| ((due, id), handle)));
        self.resting.mergers.extend(merging::phase(entity, now).map(|phase| ((phase, id), handle)));
    }

    #[cold]
    fn wake(&mut self, handle: Handle, now: GameTime) {
        let Self { slots, resting, .. } = self;
        let (since, entity) = (slots[handle].counted_to, &mut slots[handle].entity);
        let id = entity.id;
        if let Some(due) = item::despawn_time(entity, since) {
            resting.despawns.remove(&(due, id));
        }
        if let Some(phase) = merging::phase(entity, since) {
            resting.mergers.remove(&(phase, id));
        }
        let has_had_its_turn =
            self.turn.map_or(self.turns_ended == Some(now), |(_, whose)| id <= whose);
        catch_up(entity, since, GameTime(now.0 - i64::from(!has_had_its_turn)));
        entity.progress.is_at_rest = false;
        self.awake.insert(id, handle);
        if self.turn.is_some() && !has_had_its_turn {
            self.line.woken.push(Reverse((id, handle)));
        }
    }

    /// An entity as it is between two game ticks.
    pub fn current(&self, handle: Handle, now: GameTime) -> Entity {
        let slot = &self.slots[handle];
        let mut entity = slot.entity.clone();
        if entity.progress.is_at_rest {
            catch_up(&mut entity, slot.counted_to, now);
        }
        entity
    }

    pub fn restore(now: GameTime, state: &RunState, game: Game) -> Self {
        let mut entities = Self::new();
        (entities.random, entities.no_block_drops) =
            (state.entity_seed.map(Random), state.no_block_drops);
        let mut listed = state.entities.clone();
        // Those with no number yet come last, in the order given.
        listed.sort_by_key(|entity| entity.id.0.wrapping_sub(1));
        listed.extend(falling::without_an_entity(state));
        for mut entity in listed {
            figure::fit_to(&mut entity, game);
            if entity.id == EntityId::default() {
                entities.last_id = entities.last_id.max(state.last_entity);
            }
            let is_at_rest = entity.progress.is_at_rest;
            let handle = entities.insert(entity);
            if is_at_rest {
                entities.put_to_rest(handle, now);
            }
        }
        entities.last_id = entities.last_id.max(state.last_entity);
        entities
    }

    pub fn save(&self, now: GameTime, state: &mut RunState) {
        state.entities = self.handles().map(|handle| self.current(handle, now)).collect();
        // Only their order matters, so a resumed run saves the same numbers.
        let mut by_arrival: Vec<_> = state.entities.iter_mut().collect();
        by_arrival.sort_by_key(|entity| entity.progress.arrival);
        (1..).zip(by_arrival).for_each(|(rank, entity)| entity.progress.arrival = rank);
        state.no_block_drops = self.no_block_drops;
        state.falling = state.entities.iter().filter_map(falling::in_free_fall).collect();
        (state.last_entity, state.entity_seed) = (self.last_id, self.random.map(|random| random.0));
    }
}

fn catch_up(entity: &mut Entity, from: GameTime, to: GameTime) {
    let missed = to.0.saturating_sub(from.0).max(0) as u64;
    entity.progress.ticks = entity.progress.ticks.wrapping_add(missed);
    if matches!(entity.kind, EntityKind::Item(_)) {
        item::catch_up(entity, missed);
    }
}

impl Level<'_> {
    #[inline(always)]
    pub fn wake(&mut self, handle: Handle) {
        if self.entity(handle).progress.is_at_rest {
            self.wake_for(None, handle);
        }
    }

    /// Wakes one that is at rest. `by` is the moving block that is the reason, if one is.
    #[cold]
    #[inline(never)]
    fn wake_for(&mut self, by: Option<BlockPos>, handle: Handle) {
        self.run.entities.wake(handle, self.run.time);
        self.report(handle, |id, pos| Event::Disturbed { id, pos, by });
    }

    /// Wakes the entities to which a change of the block at `pos` could matter.
    #[inline]
    pub fn disturb(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        use Kind::*;
        // The compiled engine switches these by itself, and none changes its shape.
        static SWITCHING: KindSet =
            KindSet::of(&[Repeater, Comparator, Torch, Lamp, Observer, Lever, Button, CopperBulb]);
        if old.block() != new.block() || !SWITCHING.has(new.kind()) {
            self.run.spots.forget_around(pos);
            if self.may_have_entities_near(pos) {
                self.disturb_around(Cuboid::BLOCK.at(pos));
            }
            if self.run.entities.has_items() && self.block_body(pos.down()).kind() == Hopper {
                self.reconsider(pos.down());
            }
        }
    }

    /// Wakes the entities within reach of an area.
    #[inline(always)]
    pub fn disturb_around(&mut self, area: Cuboid) {
        if self.run.entities.is_any_at_rest() {
            self.disturb_for(None, area);
        }
    }

    /// The same, on behalf of the moving block at `by`.
    #[inline]
    pub fn disturb_for(&mut self, by: Option<BlockPos>, area: Cuboid) {
        let entities = &self.run.entities;
        if entities.is_any_at_rest() {
            for handle in entities.all_in(area.grown([REACH; 3]), |other| other.progress.is_at_rest)
            {
                self.wake_for(by, handle);
            }
        }
    }
}
