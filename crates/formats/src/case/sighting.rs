//! What frames say of entities, and how two frames differ in that.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use redwire_blocks::Vector;
use redwire_world::{Entity, EntityId, ItemStack};

use super::frame::entries;
use super::{Frame, stack};

/// An entity as a frame lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Its number.
    pub id: EntityId,
    /// Its type's name, without `minecraft:`.
    pub name: String,
    /// The middle of its underside.
    pub pos: Vector,
    /// In blocks a game tick.
    pub velocity: Vector,
}

// Neither JSON nor an engine holds a number that is not finite.
impl Eq for Sighting {}

impl Sighting {
    /// Whether two positions or velocities count as the same: to 1e-9 on each axis.
    pub fn agree(one: Vector, other: Vector) -> bool {
        (0..3).all(|axis| (one[axis] - other[axis]).abs() <= 1e-9)
    }

    fn matches(&self, other: &Self) -> bool {
        self.name == other.name
            && Self::agree(self.pos, other.pos)
            && Self::agree(self.velocity, other.velocity)
    }
}

impl From<&Entity> for Sighting {
    fn from(entity: &Entity) -> Self {
        let name = entity.kind.name().into();
        Self { id: entity.id, name, pos: entity.pos, velocity: entity.velocity }
    }
}

impl fmt::Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:?} with velocity {:?}", self.name, self.pos, self.velocity)
    }
}

/// How the `entities` and `removed` of an expected frame and an actual one differ.
pub fn differences(pair: [&Frame; 2]) -> Vec<String> {
    let [expected, got] = pair.map(|frame| {
        entries(&frame.entities).iter().map(|seen| (seen.id, seen)).collect::<BTreeMap<_, _>>()
    });
    let describe = |seen: Option<&&Sighting>| seen.map_or("no move".into(), ToString::to_string);
    let ids: BTreeSet<_> = expected.keys().chain(got.keys()).collect();
    let mut details: Vec<_> = (ids.into_iter())
        .map(|id| (id, expected.get(id), got.get(id)))
        .filter(|&(_, expected, got)| !expected.zip(got).is_some_and(|(a, b)| a.matches(b)))
        .map(|(id, a, b)| format!("entity {id}: expected {}, got {}", describe(a), describe(b)))
        .collect();
    let removed = pair.map(|frame| list(entries(&frame.removed).iter().map(ToString::to_string)));
    details.extend(unlike("removed", removed));
    details
}

/// The `loose` and `cargo` that a run last reported. A case may ask for them in any tick.
#[derive(Default)]
pub struct Holdings<'a> {
    loose: &'a [(ItemStack, u32)],
    cargo: &'a [(EntityId, Vec<ItemStack>)],
}

impl<'a> Holdings<'a> {
    /// Takes in the next actual frame, and says how it differs from the expected one.
    pub fn differences(&mut self, [expected, got]: [&'a Frame; 2]) -> Vec<String> {
        self.loose = got.loose.as_deref().unwrap_or(self.loose);
        self.cargo = got.cargo.as_deref().unwrap_or(self.cargo);
        let loose = expected.loose.as_deref().map(|expected| [expected, self.loose].map(totals));
        let cargo = expected.cargo.as_deref().map(|expected| [expected, self.cargo].map(loads));
        let lists = [("loose", loose), ("cargo", cargo)];
        lists.into_iter().filter_map(|(name, pair)| unlike(name, pair?)).collect()
    }
}

fn totals(loose: &[(ItemStack, u32)]) -> String {
    let mut totals = BTreeMap::new();
    for (item, count) in loose.iter().filter(|(_, count)| *count > 0) {
        *totals.entry(stack::name(item)).or_insert(0) += u64::from(*count);
    }
    list(totals.iter().map(|(name, count)| format!("{count} {name}")))
}

fn loads(cargo: &[(EntityId, Vec<ItemStack>)]) -> String {
    let loaded = cargo.iter().filter(|(_, items)| !items.is_empty());
    list(loaded.map(|(id, items)| format!("{} in entity {id}", stack::describe(items))))
}

fn list(parts: impl Iterator<Item = String>) -> String {
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
}

fn unlike(name: &str, [expected, got]: [String; 2]) -> Option<String> {
    (expected != got).then(|| format!("{name}: expected {expected}; got {got}"))
}
