//! From the entities of a run to tags.

use redwire_blocks::tile::Tile;
use redwire_blocks::{BlockPos, BlockState, Vector};
use redwire_world::{Cart, CartKind, Entity, EntityKind, ItemStack};
use valence_nbt::{Compound, List, Value};

use super::names::{self, CART_FUSE, FALL, FUSE};
use super::read::{as_loaded, known_state};
use super::{OTHER_VERSION, block_at, figure, progress};
use crate::attached;
use crate::error::Result;
use crate::export::Export;
use crate::named::namespaced;
use crate::nbt::{self, Fields};
use crate::translate::FALL_AS_DOUBLE;
use crate::versions::{self, FLATTENING};

/// From this data version (1.21.2) on, the game saves whether a cart runs backwards.
const FLIPS_ARE_SAVED: i32 = 4080;

fn short(ticks: u16) -> i16 {
    ticks.try_into().unwrap_or(i16::MAX)
}

pub(super) fn state_tag(state: BlockState, version: i32) -> Value {
    let version = if version < FLATTENING { versions::OURS } else { version };
    versions::spelled(state, version).to_tags(version).into()
}

impl Export<'_> {
    /// The tags of an entity that the file has at `point`.
    pub(super) fn simulated(&mut self, entity: &Entity, point: Vector) -> Result<Compound> {
        let (pos, mut tags) = (entity.block_pos(), nbt::unpack(&entity.payload)?);
        if self.crosses_flattening() {
            tags.remove("id");
            if !tags.is_empty() {
                self.losses.add(OTHER_VERSION, pos);
            }
        }
        tags.entry("id").or_insert(namespaced(entity.kind.name()));
        self.translator(pos).record(&mut tags);
        let within_block = (BlockPos::default() - block_at(point)).point(point);
        attached::relocate(&mut tags, within_block, point, self.version);
        tags.insert("Pos", nbt::doubles(point));
        self.put_motion(entity, &mut tags);
        match &entity.kind {
            EntityKind::Item(item) => {
                tags.insert("Item", self.lone_item(pos, &item.stack)?);
                tags.insert("Age", item.age);
                tags.insert("PickupDelay", item.pickup_delay);
                tags.insert("Health", item.health);
            }
            EntityKind::Cart(cart) => {
                self.put_cart(cart, &mut tags);
                self.put_cargo(pos, cart.slots(), &cart.items, &mut tags)?;
            }
            EntityKind::Tnt { fuse } => drop(tags.insert(FUSE.name(self.version), short(*fuse))),
            EntityKind::Falling(body) => {
                self.put_falling_state(pos, body.state, &mut tags);
                tags.insert("Time", i32::from(body.age));
            }
            EntityKind::Figure(figure) => {
                figure::put(figure, &mut tags);
                self.put_cargo(pos, figure.slots(), &figure.items, &mut tags)?;
            }
            other => self.losses.add(&format!("the state of {} entities", other.name()), pos),
        }
        progress::put(entity, &mut tags);
        Ok(tags)
    }

    fn put_motion(&self, entity: &Entity, tags: &mut Compound) {
        // A velocity that could not be loaded goes back as it was, unless the entity has another.
        let unloaded = tags.take_point("Motion").filter(|&it| as_loaded(it) == entity.velocity);
        tags.insert("Motion", nbt::doubles(unloaded.unwrap_or(entity.velocity)));
        let angle = |index| match tags.get("Rotation") {
            Some(Value::List(angles)) => angles.get(index).and_then(|angle| angle.as_f32()),
            _ => None,
        };
        if angle(0) != Some(entity.yaw) {
            let angles = vec![entity.yaw, angle(1).unwrap_or(0.0)];
            tags.insert("Rotation", List::Float(angles));
        }
        tags.insert("OnGround", entity.on_ground);
        tags.put_flag("NoGravity", entity.no_gravity);
        let fall = match self.version {
            FALL_AS_DOUBLE.. => Value::Double(entity.fall_distance),
            _ => Value::Float(entity.fall_distance as f32),
        };
        tags.insert(FALL.name(self.version), fall);
        match entity.fire_ticks {
            0 => _ = tags.entry("Fire").or_insert(names::no_fire(self.version)),
            ticks => _ = tags.insert("Fire", short(ticks)),
        }
    }

    fn put_cart(&self, cart: &Cart, tags: &mut Compound) {
        if cart.is_flipped || self.version >= FLIPS_ARE_SAVED {
            tags.insert("FlippedRotation", cart.is_flipped);
        }
        match cart.kind {
            CartKind::Hopper => drop(tags.insert("Enabled", !cart.is_locked)),
            CartKind::Furnace => {
                tags.insert("Fuel", short(cart.fuel));
                tags.insert("PushX", cart.push[0]);
                tags.insert("PushZ", cart.push[1]);
            }
            CartKind::Tnt => {
                tags.insert(CART_FUSE.name(self.version), cart.fuse.map_or(-1, i32::from));
            }
            _ => {}
        }
    }

    fn put_cargo(
        &mut self,
        pos: BlockPos,
        slots: Option<u8>,
        stacks: &[ItemStack],
        tags: &mut Compound,
    ) -> Result<()> {
        if slots.is_some() { self.put_items(pos, stacks, tags) } else { Ok(()) }
    }

    fn put_falling_state(&mut self, pos: BlockPos, state: BlockState, tags: &mut Compound) {
        let kept = tags.remove("BlockState");
        if self.version < FLATTENING {
            if let Ok((tile, metadata)) = Tile::of(state) {
                tags.insert("Block", namespaced(tile.name()));
                tags.insert("Data", metadata as i8);
                return;
            }
            self.losses.add("falling blocks that Minecraft 1.12 does not have", pos);
        }
        let kept = kept.filter(|tag| known_state(tag, self.version) == Some(state));
        tags.insert("BlockState", kept.unwrap_or_else(|| state_tag(state, self.version)));
    }
}
