//! Writes with no updates. Every change to the world goes through one of these, so that the
//! overlay, the observer and the sleeping block entities all hear of it.

use redwire_blocks::{BlockPos, BlockState, BlockView, Kind, Power};
use redwire_world::{BlockEntity, ItemStack, Label};

use crate::Event;
use crate::block_entities::{holds_items, ticks};
use crate::items::set_slot;
use crate::level::Level;

impl Level<'_> {
    /// Stores a state over `old`.
    pub fn store(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        let is_replaced = old.block() != new.block();
        if is_replaced && ticks(old.kind()) {
            self.dismiss(pos);
        }
        self.write(|world| world.set(pos, new), |overlay| overlay.state_written(pos, old, new));
        if old.kind() == Kind::Wire && !is_replaced {
            self.run.memo.wire_changed(pos, old, new);
            return self.emit(Event::Changed { pos, old, new });
        }
        self.run.memo.forget();
        self.replacements += u64::from(is_replaced);
        self.emit(Event::Changed { pos, old, new });

        self.disturb(pos, old, new);
        if self.run.living.random_tick_speed > 0 {
            self.recount(pos, old, new);
        }
        // A moving block takes its place in the order when it is given something to carry.
        if ticks(new.kind()) && new.kind() != Kind::MovingPiston {
            self.enrol(pos, new);
        }
        if holds_items(old.kind()) {
            self.reconsider_users(pos, old);
        }
        // Looking a second time at the same users would find the same.
        let has_same_users = !is_replaced && new.kind() != Kind::Chest;
        if holds_items(new.kind()) && !has_same_users {
            self.reconsider_users(pos, new);
        }
        if is_replaced {
            self.reconsider_failing_hoppers(pos);
        }
        if self.run.time_of_day.is_some() && (is_replaced || old.surface() != new.surface()) {
            self.reconsider_daylight(Some(pos));
        }
    }

    pub fn store_comparator_output(&mut self, pos: BlockPos, new: Power) {
        let old = self.comparator_output(pos);
        if old != new {
            self.run.memo.forget();
            self.write(
                |world| world.block_entity_or_new(pos).output = new,
                |overlay| overlay.output_written(pos),
            );
            self.emit(Event::OutputChanged { pos, old, new });
        }
    }

    /// Stores how long a jukebox has played. It gives power while it does.
    pub fn store_playing(&mut self, pos: BlockPos, song_ticks: Option<u32>) {
        let [old, new] = [self.is_playing(pos), song_ticks.is_some()].map(Power::full_if);
        self.store_data(pos, |data| data.song_ticks = song_ticks);
        if old != new {
            self.write(|_| {}, |overlay| overlay.output_written(pos));
            self.emit(Event::OutputChanged { pos, old, new });
        }
    }

    /// Changes a part of a block entity that no comparator reads.
    #[inline]
    pub fn store_data(&mut self, pos: BlockPos, change: impl FnOnce(&mut BlockEntity)) {
        self.run.memo.forget();
        self.write(|world| change(world.block_entity_or_new(pos)), |_| {});
    }

    /// Changes a part of a block entity that comparators read.
    pub fn store_reading(&mut self, pos: BlockPos, change: impl FnOnce(&mut BlockEntity)) {
        self.write(
            |world| change(world.block_entity_or_new(pos)),
            |overlay| overlay.reading_changed(pos),
        );
    }

    /// Replaces a container's contents.
    pub fn store_items(&mut self, pos: BlockPos, items: Vec<ItemStack>) {
        if self.items(pos) != items {
            self.change_contents(pos, |data| data.items = items);
        }
    }

    /// Replaces the contents of the stack's slot. A count of 0 empties it.
    pub fn store_slot(&mut self, pos: BlockPos, stack: ItemStack) {
        self.change_contents(pos, |data| set_slot(&mut data.items, stack));
    }

    /// Replaces the disc in a jukebox.
    pub fn store_disc(&mut self, pos: BlockPos, disc: Option<&ItemStack>) {
        self.change_contents(pos, |data| data.set_disc(disc));
    }

    pub fn store_label(&mut self, pos: BlockPos, label: Label) {
        if label != Label::default() {
            self.write(|world| world.set_label(pos, label), |_| {});
        }
    }

    fn change_contents(&mut self, pos: BlockPos, change: impl FnOnce(&mut BlockEntity)) {
        self.store_reading(pos, change);
        self.emit(Event::ItemsChanged { pos });
        self.reconsider_users(pos, self.block(pos));
    }
}
