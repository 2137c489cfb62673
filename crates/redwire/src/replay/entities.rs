//! The part of a frame that is about entities.

use std::collections::BTreeMap;

use redwire_blocks::{Cuboid, Vector};
use redwire_formats::{Case, Frame, Sighting};
use redwire_world::{Entity, EntityId, EntityKind, ItemStack};

use crate::Simulator;

/// What was seen in the frame before.
#[derive(Debug, Default)]
pub(super) struct Seen {
    positions: BTreeMap<EntityId, Vector>,
    loose: Vec<(ItemStack, u32)>,
    cargo: Vec<(EntityId, Vec<ItemStack>)>,
}

impl Seen {
    pub fn at_the_start(simulator: &Simulator) -> Self {
        Self { positions: positions(&simulator.entities()), ..Self::default() }
    }

    /// Gives a frame the lists that the case watches.
    pub fn report(&mut self, case: &Case, simulator: &Simulator, frame: &mut Frame) {
        if !(case.watch_entities || case.watch_loose || case.watch_cargo) {
            return;
        }
        let area =
            case.watch.map(|area| Cuboid { min: area.min.corner(), max: area.max.point([1.0; 3]) });
        let is_inside = |entity: &Entity| area.is_none_or(|area| area.overlaps(entity.hitbox()));
        let mut entities = simulator.entities();
        if case.watch_entities {
            let is_starting = |id| frame.tick == 0 && self.positions.contains_key(id);
            let seen: Vec<_> =
                entities.iter().filter(|it| is_inside(it) || is_starting(&it.id)).collect();
            self.report_moves(&seen, frame);
        }
        entities.retain(is_inside);
        if case.watch_loose {
            frame.loose = if_changed(&mut self.loose, loose(&entities));
        }
        if case.watch_cargo {
            frame.cargo = if_changed(&mut self.cargo, cargo(&entities));
        }
    }

    fn report_moves(&mut self, seen: &[&Entity], frame: &mut Frame) {
        let before = std::mem::replace(&mut self.positions, positions(seen.iter().copied()));
        let moved = (seen.iter())
            .filter(|it| before.get(&it.id).is_none_or(|&pos| !Sighting::agree(pos, it.pos)));
        frame.entities = Some(moved.map(|&entity| entity.into()).collect());
        frame.removed =
            Some(before.into_keys().filter(|id| !self.positions.contains_key(id)).collect());
    }
}

fn positions<'a>(entities: impl IntoIterator<Item = &'a Entity>) -> BTreeMap<EntityId, Vector> {
    entities.into_iter().map(|entity| (entity.id, entity.pos)).collect()
}

fn if_changed<T: Clone + PartialEq>(shown: &mut T, now: T) -> Option<T> {
    (std::mem::replace(shown, now) != *shown).then(|| shown.clone())
}

/// Totals by item, where boxes with other contents count as other items.
fn loose(entities: &[Entity]) -> Vec<(ItemStack, u32)> {
    let mut totals = BTreeMap::new();
    for entity in entities {
        if let EntityKind::Item(item) = &entity.kind {
            let stack = &item.stack;
            let inside = stack.contents().iter().map(|it| (it.slot, it.item.name(), it.count));
            let key = (stack.item.name(), inside.collect::<Vec<_>>());
            totals.entry(key).or_insert_with(|| (stack.part(0, 1), 0)).1 += u32::from(stack.count);
        }
    }
    totals.into_values().collect()
}

fn cargo(entities: &[Entity]) -> Vec<(EntityId, Vec<ItemStack>)> {
    let load = |entity: &Entity| match (&entity.kind, entity.kind.items()) {
        (EntityKind::Item(_), _) | (_, []) => None,
        (_, items) => Some((entity.id, items.to_vec())),
    };
    entities.iter().filter_map(load).collect()
}
