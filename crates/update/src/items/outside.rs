//! What a hopper that is not part of the world does to a container. It acts between two game ticks,
//! which is the last turn of the first. On an error nothing has been done.

use redwire_blocks::{BlockPos, Direction};
use redwire_world::{EntityId, EntityKind, ItemStack};

use super::Containers;
use crate::SimError;
use crate::behaviour::hopper;
use crate::entities::{self, cart::cargo};
use crate::level::Level;

impl Level<'_> {
    /// Puts in one item of `stack`.
    pub fn insert(
        &mut self,
        pos: BlockPos,
        stack: &ItemStack,
        face: Direction,
    ) -> Result<(), SimError> {
        let targets = Containers::at(self, pos);
        let mut targets = targets.all().iter().filter(|_| stack.fill() > 0);
        let found = targets.find_map(|&it| Some((it, it.room_for(self, stack, face)?)));
        let (target, slot) = found.ok_or(SimError::NoRoom { pos })?;
        hopper::receive(self, target, slot.pos, |_| true);
        target.put(self, slot, stack, 1);
        Ok(())
    }

    /// Takes out one item from below.
    pub fn extract(&mut self, pos: BlockPos) -> Result<(), SimError> {
        let sources = Containers::at(self, pos);
        let found = sources.all().iter().find_map(|&it| it.offer(self, |slot, _| Some((it, slot))));
        let (source, slot) = found.ok_or(SimError::NothingToTake { pos })?;
        source.take_one(self, slot);
        if source.reports_each_slot(self) {
            self.notify_comparators(slot.pos, source.state.block());
        }
        source.notify_comparators(self);
        Ok(())
    }

    /// Replaces the contents of a cart or a chest boat.
    pub fn load_entity(&mut self, id: EntityId, items: &[ItemStack]) -> Result<(), SimError> {
        let handle = self.run.entities.find(id).ok_or(SimError::NoSuchEntity(id))?;
        let mut loaded = self.entity(handle).clone();
        let slots = cargo::slots(&loaded);
        if slots.is_none_or(|slots| items.iter().any(|stack| stack.slot >= slots)) {
            let name = loaded.kind.name().into();
            return Err(SimError::BadEntity { name, problem: "has no such slot" });
        }
        let emptied: Vec<_> = loaded.kind.items().iter().map(|it| it.part(it.slot, 0)).collect();
        match &mut loaded.kind {
            EntityKind::Cart(cart) => cart.items = items.to_vec(),
            EntityKind::Figure(figure) => figure.items = items.to_vec(),
            _ => {}
        }
        entities::check(&loaded)?;
        self.wake(handle);
        for stack in emptied.into_iter().chain(items.iter().cloned()) {
            cargo::store_slot(self, handle, stack);
        }
        Ok(())
    }
}
