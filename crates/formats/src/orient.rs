//! Turning and mirroring a build.

use std::collections::HashMap;

use redwire_blocks::{BlockPos, Orientation};
use redwire_world::{BlockEventKind, ItemFrame, World};

use crate::Build;
use crate::carried::Carried;

impl Build {
    /// A turned or mirrored copy to simulate, with its minimum corner at `origin`.
    ///
    /// It has the blocks, their data, the item frames and the saved run. It leaves out what is only
    /// carried from file to file, such as mobs and the names of mods' blocks, which cannot be turned.
    pub fn oriented(&self, orientation: Orientation, origin: BlockPos) -> Self {
        let place = |pos| origin + orientation.position(pos - self.origin, self.size);
        let mut turned_states = HashMap::new();
        let mut turn =
            |state| *turned_states.entry(state).or_insert_with(|| orientation.state(state));

        let mut world = World::new();
        world.set_game(self.game());
        world.set_data_version(self.world.data_version());
        for (pos, state) in self.world.blocks() {
            world.set(place(pos), turn(state));
        }
        for (pos, entity) in self.world.block_entities() {
            let placed = world.block_entity_or_new(place(pos));
            placed.clone_from(entity);
            if let Some(moving) = &mut placed.moving {
                (moving.state, moving.label) = (turn(moving.state), Default::default());
            }
        }
        for frame in self.world.item_frames() {
            let (pos, facing) = (place(frame.pos), orientation.direction(frame.facing));
            world.add_item_frame(ItemFrame { pos, facing, ..frame });
        }

        let (mut pending, mut run) = (self.pending.clone(), self.run.clone());
        let positions = (pending.iter_mut().map(|tick| &mut tick.pos)).chain(run.positions_mut());
        positions.for_each(|pos| *pos = place(*pos));
        run.torch_toggles.sort_by_key(|toggle| (std::cmp::Reverse(toggle.age), toggle.pos));
        run.occupied.sort();
        run.falling.iter_mut().for_each(|block| block.state = turn(block.state));
        for event in &mut run.block_events {
            use BlockEventKind::{Extend, LetGo, Retract};
            if let Extend(facing) | Retract(facing) | LetGo(facing) = &mut event.kind {
                *facing = orientation.direction(*facing);
            }
        }
        // The tags of block entities keep the form of their version.
        let Carried { format, format_version, data_version, choice, .. } = self.carried;
        let carried =
            Carried { format, format_version, data_version, choice, ..Carried::default() };
        Self { world, origin, size: orientation.size(self.size), pending, run, carried }
    }
}
