//! Adding and removing entities, and naming those that are on the move.

use std::fmt;

use redwire_world::{Action, Entity, EntityId, EntityName};

use crate::{BlockPos, Event, GameTime, Interests, Observer, SimError, Simulator};

/// Entities that are not at rest, each with the block that it is in, counted from the build's
/// minimum corner. It displays as a list of the first few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moving(pub Vec<(EntityName, BlockPos)>);

impl Simulator {
    /// Adds an entity between two game ticks, and returns its number.
    ///
    /// ```
    /// use redwire::blocks::Item;
    /// use redwire::{BlockPos, Build, Entity, GameTicks, ItemStack, Power, Simulator, World};
    ///
    /// let (mut world, plate) = (World::new(), BlockPos::new(0, 1, 0));
    /// world.set(plate.down(), "stone".parse()?);
    /// world.set(plate, "oak_pressure_plate".parse()?);
    /// let mut simulator = Simulator::new(Build::new(world))?;
    ///
    /// let id = simulator.spawn(Entity::item(ItemStack::new(0, Item::STONE, 3), [0.5, 4.0, 0.5]))?;
    /// assert!(simulator.run_to_rest(GameTicks(100))?);
    /// assert_eq!(simulator.entities()[0].block_pos(), plate);
    /// assert_eq!(simulator.level(plate), Power::FULL);
    ///
    /// simulator.remove_entity(id)?;
    /// simulator.run(GameTicks(20))?;
    /// assert_eq!(simulator.level(plate), Power::OFF);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spawn(&mut self, entity: Entity) -> Result<EntityId, SimError> {
        let mut first = FirstSpawned(None);
        self.apply_observed(&Action::Spawn { entity: Box::new(entity) }, &mut first)?;
        Ok(first.0.unwrap_or_default())
    }

    /// Takes an entity away, with whatever it holds.
    pub fn remove_entity(&mut self, id: EntityId) -> Result<(), SimError> {
        self.apply(&Action::RemoveEntity { id })
    }

    /// The entities that keep it from being [at rest](Self::is_at_rest).
    pub fn moving(&self) -> Moving {
        let entities = self.entities();
        let awake = entities.iter().filter(|entity| !entity.progress.is_at_rest);
        Moving(awake.map(|entity| (entity.into(), entity.block_pos() - self.origin())).collect())
    }
}

/// Those of the earlier entities that have since gone, or moved far enough to notice. Both lists
/// are in the order of their numbers.
pub(crate) fn moved_entities<'a>(
    before: &'a [Entity],
    after: &'a [Entity],
) -> impl Iterator<Item = &'a Entity> {
    before.iter().filter(|old| {
        let new = after.binary_search_by_key(&old.id, |new| new.id).map(|index| &after[index]);
        !new.is_ok_and(|new| (0..3).all(|axis| (new.pos[axis] - old.pos[axis]).abs() < 0.001))
    })
}

struct FirstSpawned(Option<EntityId>);

impl Observer for FirstSpawned {
    fn interests(&self) -> Interests {
        Interests::ENTITIES
    }

    fn on_event(&mut self, _: GameTime, event: &Event) {
        if let Event::Spawned { id, .. } = *event {
            self.0.get_or_insert(id);
        }
    }
}

impl Moving {
    /// What to add to a sentence that says that a run is still active: nothing if none moves.
    pub fn remark(&self) -> String {
        if self.0.is_empty() { String::new() } else { format!("; still moving: {self}") }
    }
}

impl fmt::Display for Moving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 4;
        let listed = self.0.iter().take(LISTED).map(|(name, pos)| format!("{name} at {pos}"));
        f.write_str(&listed.collect::<Vec<_>>().join(", "))?;
        match self.0.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
