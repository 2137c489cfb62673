//! How reports name an entity.

use std::fmt;

use redwire_blocks::Item;

use crate::{Entity, EntityId, EntityKind};

/// Which entity one is. It displays as `minecart 3` or `item 7 (stone)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityName {
    /// Its number.
    pub id: EntityId,
    /// Its type's name, without `minecraft:`.
    pub kind: &'static str,
    /// What it is a stack of, if it is one.
    pub item: Option<Item>,
}

impl From<&Entity> for EntityName {
    fn from(entity: &Entity) -> Self {
        let item = match &entity.kind {
            EntityKind::Item(loose) => Some(loose.stack.item),
            _ => None,
        };
        Self { id: entity.id, kind: entity.kind.name(), item }
    }
}

/// The name of an entity of which only the number is known.
impl From<EntityId> for EntityName {
    fn from(id: EntityId) -> Self {
        Self { id, kind: "entity", item: None }
    }
}

impl fmt::Display for EntityName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.id)?;
        self.item.map_or(Ok(()), |item| write!(f, " ({})", item.name()))
    }
}
