//! What holds items at a container's place, and what is in an area.

use redwire::blocks::{Cuboid, Item, Kind, Property, Value, signal};
use redwire::{
    Action, BlockBox, BlockPos, Entity, EntityId, EntityKind, ItemStack, SimError, Simulator,
};

use super::Room;
use crate::Driver;
use crate::site::Shape;

/// A block, at its position in the world, or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Block(BlockPos),
    Entity(EntityId),
}

/// The slots of the block at a position, if it is a container.
pub(super) fn block_room(simulator: &Simulator, pos: BlockPos) -> Option<Room> {
    let (state, data) = (simulator.block(pos), simulator.stores().block_entity(pos));
    let (slots, items) = match state.kind() {
        Kind::Jukebox => (1, Vec::from_iter(data.and_then(|data| data.disc()))),
        Kind::Composter if state.number(Property::Level) == Some(8) => {
            (0, vec![ItemStack::new(0, Item::BONE_MEAL, 1)])
        }
        Kind::Composter => (0, Vec::new()),
        kind => {
            let slots = if kind == Kind::Campfire { 4 } else { state.block().slots()? };
            let held = simulator.items(pos).iter().filter(|it| it.slot < slots && it.fill() > 0);
            (slots, held.cloned().collect())
        }
    };
    Some(Room {
        items,
        slots,
        disabled: data.map_or(0, |data| data.disabled_slots),
        holds_single_items: matches!(
            state.kind(),
            Kind::Jukebox | Kind::ChiseledBookshelf | Kind::Campfire
        ),
        is_box: state.kind() == Kind::ShulkerBox,
    })
}

fn entity_room(entity: &Entity) -> Option<(Holder, Room)> {
    let slots = match &entity.kind {
        EntityKind::Cart(cart) => cart.slots(),
        EntityKind::Figure(figure) => figure.slots(),
        _ => None,
    };
    let room = Room::of_slots(slots?, false);
    Some((Holder::Entity(entity.id), Room { items: entity.kind.items().to_vec(), ..room }))
}

/// The block with a container's first slots, and the other half of a double chest.
fn halves(simulator: &Simulator, pos: BlockPos) -> impl Iterator<Item = BlockPos> {
    let state = simulator.block(pos);
    let other = (state.kind() == Kind::Chest).then(|| signal::chest_partner(simulator, pos, state));
    let mut halves = [Some(pos), other.flatten()];
    if state.get(Property::Type) == Some(Value::Left) {
        halves.reverse();
    }
    halves.into_iter().flatten()
}

/// The carts and boats with slots that reach into a block.
pub(super) fn carts_at(simulator: &Simulator, pos: BlockPos) -> Vec<(Holder, Room)> {
    let (entities, cell) = (simulator.entities(), Cuboid::BLOCK.at(pos));
    entities.iter().filter(|it| it.hitbox().overlaps(cell)).filter_map(entity_room).collect()
}

/// What a hopper would find at a position in the world.
pub(super) fn holders_at(simulator: &Simulator, pos: BlockPos) -> Vec<(Holder, Room)> {
    let block = |pos| Some((Holder::Block(pos), block_room(simulator, pos)?));
    let blocks: Vec<_> = halves(simulator, pos).filter_map(block).collect();
    if blocks.is_empty() { carts_at(simulator, pos) } else { blocks }
}

impl Driver<'_> {
    pub(crate) fn shape(&self, site: usize) -> &Shape {
        &self.fixture.bench.names.sites[site].shape
    }

    /// Where in the world a position of the testbench is.
    pub(crate) fn in_world(&self, written: BlockPos) -> BlockPos {
        self.simulator.origin() + self.fixture.bench.frame.position(written)
    }

    /// The box in the world of a site that is an area.
    pub(crate) fn area(&self, site: usize) -> Option<BlockBox> {
        let Shape::Area(area) = self.shape(site) else { return None };
        Some(BlockBox::new(self.in_world(area.min), self.in_world(area.max)))
    }

    /// The carts that a container follows, if it is one that does.
    pub(super) fn followed(&self, site: usize) -> Option<Vec<Entity>> {
        let Shape::Container { positions, follows_cart: true, .. } = self.shape(site) else {
            return None;
        };
        let first = |&pos| Some(carts_at(&self.fixture.start, self.in_world(pos)).first()?.0);
        let carts: Vec<_> = positions.iter().filter_map(first).collect();
        let mut entities = self.simulator.entities();
        entities.retain(|entity| carts.contains(&Holder::Entity(entity.id)));
        Some(entities)
    }

    /// Where in the world the parts of a container are, with a double chest once.
    pub(crate) fn places(&self, site: usize) -> Vec<BlockPos> {
        let Shape::Container { positions, .. } = self.shape(site) else { return Vec::new() };
        if let Some(carts) = self.followed(site) {
            return carts.iter().map(Entity::block_pos).collect();
        }
        let mut seen = std::collections::HashSet::new();
        let places = positions.iter().map(|&pos| self.in_world(pos));
        places.filter(|&pos| seen.insert(halves(&self.simulator, pos).next())).collect()
    }

    pub(crate) fn holders(&self, site: usize) -> (Vec<Holder>, Vec<Room>) {
        if let Some(carts) = self.followed(site) {
            return carts.iter().filter_map(entity_room).unzip();
        }
        let mut seen = std::collections::HashSet::new();
        let all = self.places(site).into_iter().flat_map(|pos| holders_at(&self.simulator, pos));
        all.filter(|(holder, _)| seen.insert(*holder)).unzip()
    }

    /// A container's stacks, each with its slot in its own block or cart.
    pub(crate) fn stacks(&self, site: usize) -> Vec<ItemStack> {
        self.holders(site).1.into_iter().flat_map(|room| room.items).collect()
    }

    /// Puts changed slots back.
    pub(crate) fn refill(&mut self, site: usize, rooms: Vec<Room>) -> Result<(), SimError> {
        let (holders, before) = self.holders(site);
        for ((holder, old), new) in holders.into_iter().zip(before).zip(rooms) {
            if old != new {
                let items = new.items.clone();
                self.perform(match holder {
                    Holder::Block(pos) => Action::Fill { pos, items },
                    Holder::Entity(id) => Action::Load { id, items },
                })?;
                self.ledger.book(&old.items, -1);
                self.ledger.book(&new.items, 1);
            }
        }
        Ok(())
    }

    /// Changes the slots of each cart that a container follows, and books nothing. Going by its
    /// position would reach another cart or a block that is there too.
    pub(super) fn reload_carts(
        &mut self,
        site: usize,
        mut change: impl FnMut(&mut Room),
    ) -> Result<(), SimError> {
        let (holders, rooms) = self.holders(site);
        for (holder, old) in holders.into_iter().zip(rooms) {
            let mut new = old.clone();
            change(&mut new);
            if let Holder::Entity(id) = holder
                && new != old
            {
                self.perform(Action::Load { id, items: new.items })?;
            }
        }
        Ok(())
    }

    pub(crate) fn entities_in(&self, area: Option<BlockBox>) -> Vec<Entity> {
        let mut entities = self.simulator.entities();
        entities.retain(|entity| area.is_none_or(|area| area.contains(entity.block_pos())));
        entities
    }

    /// The loose stacks, each with the block that it is in.
    pub(crate) fn loose(&self, area: Option<BlockBox>) -> Vec<(BlockPos, Vec<ItemStack>)> {
        let loose =
            self.entities_in(area).into_iter().filter(|it| matches!(it.kind, EntityKind::Item(_)));
        loose.map(|entity| (entity.block_pos(), entity.kind.items().to_vec())).collect()
    }

    /// What each container and cart holds. A double chest counts whole if either half is in the area.
    pub(crate) fn stored(&self, area: Option<BlockBox>) -> Vec<(BlockPos, Vec<ItemStack>)> {
        let simulator = &self.simulator;
        let is_inside =
            |pos| area.is_none_or(|area| halves(simulator, pos).any(|it| area.contains(it)));
        let blocks = (simulator.stores().block_entities())
            .filter(|(pos, data)| {
                (!data.items.is_empty() || data.record.is_some()) && is_inside(*pos)
            })
            .filter_map(|(pos, _)| Some((pos, block_room(simulator, pos)?.items)));
        let entities = self.entities_in(area);
        let carts =
            entities.iter().filter_map(|it| Some((it.block_pos(), entity_room(it)?.1.items)));
        blocks.chain(carts).filter(|(_, items)| !items.is_empty()).collect()
    }
}
