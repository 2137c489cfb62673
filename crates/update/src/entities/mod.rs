//! Entities, one file to a kind or a concern.
//!
//! They take their turns after the block events of a game tick and before the block entities, in
//! the order of their numbers. One that appears meanwhile waits for the next game tick.
//!
//! The game gives every entity a turn in every game tick. Here one whose turns would change nothing
//! but its counters is *at rest* and gets none, until whatever could move it wakes it. Then its
//! counters catch up.

pub(crate) mod cart;
pub(crate) mod collision;
pub(crate) mod contact;
pub(crate) mod currents;
mod drops;
mod explosion;
pub(crate) mod falling;
mod figure;
mod grid;
pub(crate) mod item;
mod merging;
pub(crate) mod motion;
mod open_way;
pub(crate) mod piston;
mod plan;
mod rest;
pub(crate) mod spots;
mod store;
pub(crate) mod summon;
mod tnt;
pub(crate) mod vector;

use redwire_blocks::{BlockPos, BlockView};
use redwire_world::{Entity, EntityId, EntityKind};

pub(crate) use self::store::{Entities, Handle};
use crate::level::Level;
use crate::{Event, Interests, Removal, SimError};

/// An entity this far below the world's floor is gone.
const VOID_DEPTH: i32 = 64;
/// Entities can drift past the world's edge, so a run that is saved then must still load.
const FARTHEST: u32 = 40_000_000;

/// How an entity's turn leaves it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Busy,
    /// Every further turn would leave it as it is, but for its counters.
    AtRest,
}

impl Turn {
    pub fn at_rest_if(is_still: bool) -> Self {
        if is_still { Self::AtRest } else { Self::Busy }
    }
}

/// Refuses an entity that the game could not hold.
pub(crate) fn check(entity: &Entity) -> Result<(), SimError> {
    let push = if let EntityKind::Cart(cart) = &entity.kind { cart.push } else { [0.0; 2] };
    let numbers =
        entity.pos.iter().chain(&entity.velocity).chain(&push).chain([&entity.fall_distance]);
    let BlockPos { x, y, z } = entity.block_pos();
    let problem = match entity.kind.items() {
        _ if !entity.yaw.is_finite() || numbers.into_iter().any(|number| !number.is_finite()) => {
            "has a position or velocity that is not a number"
        }
        _ if [x, y, z].iter().any(|coordinate| coordinate.unsigned_abs() > FARTHEST) => {
            "is more than 40,000,000 blocks from 0"
        }
        stacks if stacks.iter().any(|stack| stack.fill() == 0) => "holds an empty stack",
        _ => return Ok(()),
    };
    Err(SimError::BadEntity { name: entity.kind.name().into(), problem })
}

impl Level<'_> {
    pub fn move_entities(&mut self) {
        if self.run.entities.is_empty() {
            return self.run.entities.end_turns(self.run.time);
        }
        let last = self.run.entities.begin_turns(self.run.time);
        while self.run.fault.is_none()
            && let Some(handle) = self.run.entities.next_turn(last)
        {
            self.run.memo.forget();
            self.report(handle, |id, pos| Event::EntityTicked { id, pos });
            if self.entity(handle).progress.is_at_rest {
                merging::merge(self, handle);
            } else if self.take_turn(handle) == Turn::AtRest && self.exists(handle) {
                self.run.entities.put_to_rest(handle, self.run.time);
            }
        }
        self.run.entities.end_turns(self.run.time);
    }

    fn take_turn(&mut self, handle: Handle) -> Turn {
        let entity = self.entity_mut(handle);
        entity.progress.ticks = entity.progress.ticks.wrapping_add(1);
        if entity.pos[1] < f64::from(BlockPos::HEIGHTS.start() - VOID_DEPTH) {
            self.remove_entity(handle, Removal::Void);
            return Turn::Busy;
        }
        match self.entity(handle).kind {
            EntityKind::Item(_) => item::take_turn(self, handle),
            EntityKind::Cart(_) => cart::take_turn(self, handle),
            EntityKind::Falling(_) => falling::take_turn(self, handle),
            EntityKind::Tnt { .. } => tnt::take_turn(self, handle),
            EntityKind::Figure(_) => figure::take_turn(self, handle),
            _ => Turn::AtRest,
        }
    }

    /// Emits one of the events that only those are told of who follow every write.
    #[inline]
    pub fn report(&mut self, handle: Handle, event: impl FnOnce(EntityId, BlockPos) -> Event) {
        if self.interests.contains(Interests::WRITES) {
            let entity = self.entity(handle);
            self.emit(event(entity.id, entity.block_pos()));
        }
    }

    /// Adds an entity, and gives it the next number.
    pub fn spawn(&mut self, mut entity: Entity) -> Handle {
        (entity.id, entity.progress.is_at_rest) = (EntityId::default(), false);
        figure::fit_to(&mut entity, self.game());
        let handle = self.run.entities.insert(entity);
        let entity = self.entity(handle);
        self.emit(Event::Spawned { id: entity.id, pos: entity.block_pos(), name: entity.into() });
        self.announce_presence(handle);
        if !matches!(self.entity(handle).kind, EntityKind::Item(_)) {
            self.disturb_around(self.entity(handle).hitbox());
            cart::cargo::reconsider_users(self, handle);
        }
        handle
    }

    /// Takes an entity out of the world, and returns it as it was.
    pub fn remove_entity(&mut self, handle: Handle, cause: Removal) -> Entity {
        self.wake(handle);
        let entity = self.run.entities.remove(handle);
        crate::losses::record(&mut self.run.losses, &entity, cause, self.run.time);
        self.emit(Event::Removed { id: entity.id, pos: entity.block_pos(), cause });
        if !matches!(entity.kind, EntityKind::Item(_)) {
            self.disturb_around(entity.hitbox());
            cart::cargo::reconsider_users_of(self, entity.hitbox());
        }
        entity
    }

    /// Stops the run, between two game ticks, if it has too many entities.
    pub fn check_count_of_entities(&mut self) {
        let limit = self.run.limits.entities;
        if self.run.entities.len() > limit as usize {
            self.fail(SimError::TooManyEntities { time: self.run.time, limit });
        }
    }

    /// False only if no entity is within 2.5 blocks of that one. It costs far less than a search, and
    /// spares none while the memo is off, which is how random circuits check it.
    #[inline(always)]
    pub fn may_have_entities_near(&self, pos: BlockPos) -> bool {
        let entities = &self.run.entities;
        !entities.is_empty() && (entities.may_have_any_near(pos) || self.run.memo.is_off)
    }

    /// Whether the entity is still in the world. Anything that updates blocks can remove one.
    #[inline]
    pub fn exists(&self, handle: Handle) -> bool {
        self.run.entities.contains(handle)
    }

    /// The counters and velocity of one that is at rest are those that it came to rest with.
    #[inline]
    pub fn entity(&self, handle: Handle) -> &Entity {
        self.run.entities.get(handle)
    }

    /// Wakes the entity, to change anything but its position.
    #[inline(always)]
    pub fn entity_mut(&mut self, handle: Handle) -> &mut Entity {
        self.wake(handle);
        self.run.entities.get_mut(handle)
    }

    /// A number from 0 up to but not including 1, from the entities' own stream.
    pub fn entity_random(&mut self) -> f64 {
        self.run.entities.random(self.run.random).fraction()
    }
}
