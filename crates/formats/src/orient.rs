//! Turning and mirroring a build.

use std::collections::HashMap;

use redwire_blocks::{BlockPos, Orientation, Vector};
use redwire_world::{BlockEventKind, Entity, EntityKind, ItemFrame, World};

use crate::Build;
use crate::carried::Carried;

const MIDDLE: Vector = [0.5; 3];

impl Build {
    /// A turned or mirrored copy to simulate, with its minimum corner at `origin`.
    ///
    /// It has the blocks, their data, the item frames and the saved run with its entities. It leaves
    /// out what is only carried from file to file, such as paintings and the names of mods' blocks,
    /// which cannot be turned.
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
        // The middle of each block goes to the middle of another.
        let [x, _, z] = turned_vector(orientation, MIDDLE);
        let shift = place(BlockPos::default()).point([MIDDLE[0] - x, 0.0, MIDDLE[2] - z]);
        for entity in &mut run.entities {
            turn_entity(orientation, entity);
            entity.pos = [0, 1, 2].map(|axis| entity.pos[axis] + shift[axis]);
            if let EntityKind::Falling(body) = &mut entity.kind {
                (body.from, body.state) = (place(body.from), turn(body.state));
            }
        }
        for event in &mut run.block_events {
            use BlockEventKind::{Extend, LetGo, Retract};
            if let Extend(facing) | Retract(facing) | LetGo(facing) = &mut event.kind {
                *facing = orientation.direction(*facing);
            }
        }
        // The tags of block entities keep the form of their version.
        let Carried { format, format_version, data_version, choice, boxes_have_ids, .. } =
            self.carried;
        let carried = Carried {
            format,
            format_version,
            data_version,
            choice,
            boxes_have_ids,
            ..Carried::default()
        };
        Self { world, origin, size: orientation.size(self.size), pending, run, carried }
    }
}

fn turned_vector(orientation: Orientation, [x, y, z]: Vector) -> Vector {
    // Subtracting from 0 gives no negative zero.
    let x = if orientation.is_mirrored() { 0.0 - x } else { x };
    (0..orientation.turns()).fold([x, y, z], |[x, y, z], _| [0.0 - z, y, x])
}

/// Turns an entity around the world's origin.
fn turn_entity(orientation: Orientation, entity: &mut Entity) {
    entity.pos = turned_vector(orientation, entity.pos);
    entity.velocity = turned_vector(orientation, entity.velocity);
    // A cart's yaw counts from the east, and any other from the south.
    let mut mirror = 0.0;
    if let EntityKind::Cart(cart) = &mut entity.kind {
        let [x, _, z] = turned_vector(orientation, [cart.push[0], 0.0, cart.push[1]]);
        (cart.push, mirror) = ([x, z], 180.0);
    }
    let yaw = if orientation.is_mirrored() { mirror - entity.yaw } else { entity.yaw };
    entity.yaw = (yaw + 90.0 * f32::from(orientation.turns())) % 360.0;
}
