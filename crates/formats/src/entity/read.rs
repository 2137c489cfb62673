//! From tags to the entities of a run.

use redwire_blocks::tile::Tile;
use redwire_blocks::{Block, BlockPos, BlockState, Item, Vector};
use redwire_world::{Cart, CartKind, Entity, EntityKind, FallingBody, ItemStack, LooseItem};
use valence_nbt::{Compound, List, Value};

use super::names::{self, CART_FUSE, FALL, FUSE};
use super::write::state_tag;
use super::{bare_id, block_at, figure, progress, riders};
use crate::attached;
use crate::carried::Standing;
use crate::error::Result;
use crate::item::UNROLLED_LOOT;
use crate::loader::Loader;
use crate::named::NamedState;
use crate::nbt::Fields;
use crate::versions;

/// On loading, the game stops an entity along each axis on which it is faster than this.
const TOP_SPEED: f64 = 10.0;
const WHOLE_FUSE: f64 = 80.0;

/// Tags that change what an entity does and are not simulated, with the value that changes nothing.
const UNSIMULATED: [(&str, Option<f64>); 7] = [
    ("explosion_power", Some(4.0)),
    ("explosion_speed_factor", Some(1.0)),
    ("DropItem", Some(1.0)),
    ("CancelDrop", Some(0.0)),
    ("TileEntityData", None),
    ("Leash", None),
    ("leash", None),
];

/// The velocity that an entity with this `Motion` starts with.
pub(super) fn as_loaded(motion: Vector) -> Vector {
    let velocity = motion.map(|speed| if speed.abs() > TOP_SPEED { 0.0 } else { speed });
    if velocity.iter().any(|speed| speed.is_nan()) { [0.0; 3] } else { velocity }
}

pub(super) fn known_state(tag: &Value, version: i32) -> Option<BlockState> {
    let resolved = versions::resolve(&NamedState::from_tag(tag.as_value_ref()).ok()?, version);
    let is_foreign = matches!(resolved.standing, Some(Standing::Unknown | Standing::Family));
    (!is_foreign && !resolved.state.is_air()).then_some(resolved.state)
}

/// A count of game ticks. The game has them as shorts.
fn ticks(number: f64) -> u16 {
    (number as i16).max(0) as u16
}

impl Loader {
    /// The entity at `base + point`, unless it is one that is only kept.
    pub(super) fn simulated(
        &mut self,
        base: BlockPos,
        point: Vector,
        tags: &Compound,
    ) -> Result<Option<Entity>> {
        let (name, at) = (names::type_of(tags), base.point(point));
        let (pos, mut tags) = (block_at(at), tags.clone());
        let is_in_reach = |n: f64| n.is_finite() && BlockPos::WIDTHS.contains(&(n.floor() as i32));
        if !at.into_iter().all(is_in_reach) {
            return Ok(None);
        }
        let Some(kind) = self.kind(&name, pos, &mut tags)? else { return Ok(None) };
        let mut entity = Entity::new(kind, at);
        let motion = tags.get("Motion").cloned();
        let stated = tags.take_point("Motion").unwrap_or_default();
        entity.velocity = as_loaded(stated);
        entity.yaw = take_yaw(&mut tags);
        entity.on_ground = tags.take_int("OnGround").is_some_and(|flag| flag != 0);
        entity.no_gravity = tags.take_flag("NoGravity");
        let fall = FALL.take(&mut tags, self.version);
        entity.fall_distance = fall.filter(|fall| fall.is_finite()).unwrap_or(0.0);
        entity.fire_ticks = ticks(tags.int("Fire").unwrap_or(0).into());
        if entity.fire_ticks > 0 || tags.int("Fire") == Some(names::no_fire(self.version).into()) {
            tags.remove("Fire");
        }
        progress::take(&mut entity, &mut tags);
        if stated != as_loaded(stated) && stated != entity.velocity {
            tags.extend(motion.map(|motion| ("Motion".to_owned(), motion)));
            let what = match stated.iter().any(|speed| speed.is_nan()) {
                true => {
                    "whose velocity is not a number, which is not simulated; they start at rest"
                }
                false => "faster than 10 blocks a game tick, which the game stops on loading",
            };
            self.findings.add(&format!("minecraft:{name} entities {what}"), pos);
        }
        self.report_unsimulated(&entity, &tags);

        // In the payload, the positions of riders and leads count from the entity's block.
        let within_block = (base - entity.block_pos()).point(point);
        attached::relocate(&mut tags, point, within_block, self.version);
        tags.remove("Pos");
        if bare_id(&tags) == entity.kind.name() {
            tags.remove("id");
        }
        entity.payload = self.pack(&tags)?;
        Ok(Some(entity))
    }

    fn report_unsimulated(&mut self, entity: &Entity, tags: &Compound) {
        let invulnerable =
            (!matches!(entity.kind, EntityKind::Figure(_))).then_some(("Invulnerable", Some(0.0)));
        for (tag, usual) in UNSIMULATED.into_iter().chain(invulnerable) {
            if tags.get(tag).is_some_and(|value| usual.is_none() || value.as_f64() != usual) {
                let name = entity.kind.name();
                let finding = format!("minecraft:{name} entities whose `{tag}` is not simulated");
                self.findings.add(&finding, entity.block_pos());
            }
        }
    }

    fn kind(
        &mut self,
        name: &str,
        pos: BlockPos,
        tags: &mut Compound,
    ) -> Result<Option<EntityKind>> {
        Ok(match name {
            "item" => self.loose_item(pos, tags)?.map(EntityKind::Item),
            "tnt" => {
                let fuse = ticks(FUSE.take(tags, self.version).unwrap_or(WHOLE_FUSE));
                Some(EntityKind::Tnt { fuse })
            }
            "falling_block" => self.falling_state(tags).map(|state| {
                let mut body = FallingBody::new(pos, state);
                body.age = tags.take_int("Time").unwrap_or(0).clamp(0, u16::MAX.into()) as u16;
                EntityKind::Falling(body)
            }),
            _ => match Cart::from_name(name) {
                Some(cart) => Some(EntityKind::Cart(self.cart(cart, pos, tags)?)),
                None => {
                    let game = versions::release(self.version);
                    let Some(mut figure) = figure::take(name, tags, game) else { return Ok(None) };
                    figure.items = self.cargo(name, figure.slots(), pos, tags)?;
                    Some(EntityKind::Figure(figure))
                }
            },
        })
    }

    fn loose_item(&mut self, pos: BlockPos, tags: &mut Compound) -> Result<Option<LooseItem>> {
        let stack = self.item(pos, 0, &mut tags.take_child("Item").unwrap_or_default())?;
        Ok(stack.filter(|stack| stack.item != Item::AIR).map(|stack| {
            let mut item = LooseItem::new(stack);
            let mut short = |name, usual| tags.take_int(name).map_or(usual, |value| value as i16);
            item.age = short("Age", item.age);
            item.pickup_delay = short("PickupDelay", item.pickup_delay);
            item.health = short("Health", item.health);
            item
        }))
    }

    /// What a falling block lands as, unless that is a block that is not known.
    fn falling_state(&self, tags: &mut Compound) -> Option<BlockState> {
        if let Some(tag) = tags.get("BlockState") {
            let state = known_state(tag, self.version)?;
            // Another spelling, such as one without the default properties, goes back as it was.
            if *tag == state_tag(state, self.version) {
                tags.remove("BlockState");
            }
            return Some(state);
        }
        let [id, short_id] = ["TileID", "Tile"].map(|name| tags.take_int(name));
        let tile = match (tags.take_text("Block"), id.or(short_id.map(|id| id & 0xff))) {
            (Some(name), _) => Tile::from_name(&name)?,
            (None, Some(id)) => Tile::from_id(id as u16)?,
            (None, None) => return Some(Block::SAND.into()),
        };
        Some(tile.state(tags.take_int("Data").unwrap_or(0) as u8)).filter(|state| !state.is_air())
    }

    fn cart(&mut self, mut cart: Cart, pos: BlockPos, tags: &mut Compound) -> Result<Cart> {
        cart.items = self.cargo(cart.name(), cart.slots(), pos, tags)?;
        cart.is_flipped = tags.take_int("FlippedRotation").is_some_and(|flag| flag != 0);
        cart.has_rider = !riders(tags).is_empty();
        match cart.kind {
            CartKind::Hopper => cart.is_locked = tags.take_int("Enabled") == Some(0),
            CartKind::Furnace => {
                cart.fuel = ticks(tags.take_finite("Fuel").unwrap_or(0.0));
                cart.push = ["PushX", "PushZ"].map(|name| tags.take_finite(name).unwrap_or(0.0));
            }
            CartKind::Tnt => {
                let fuse = CART_FUSE.take(tags, self.version);
                cart.fuse = fuse.filter(|&fuse| fuse >= 0.0).map(ticks);
            }
            _ => {}
        }
        Ok(cart)
    }

    /// Takes the stacks out of a cart or a boat that has slots.
    fn cargo(
        &mut self,
        name: &str,
        slots: Option<u8>,
        pos: BlockPos,
        tags: &mut Compound,
    ) -> Result<Vec<ItemStack>> {
        if slots.is_none() {
            return Ok(Vec::new());
        }
        if tags.contains_key("LootTable") {
            let finding = format!("minecraft:{name} entities {UNROLLED_LOOT}");
            self.findings.add(&finding, pos);
        }
        let entries = tags.take_entries("Items").unwrap_or_default();
        self.count_records(entries.len())?;
        let (stacks, ignored) = self.stacks(pos, entries, slots)?;
        if !ignored.is_empty() {
            tags.insert("Items", List::Compound(ignored));
        }
        Ok(stacks)
    }
}

/// Takes the yaw out of `Rotation`, and leaves the tag if it has a pitch. One that an editor wrote
/// in double precision stays whole.
fn take_yaw(tags: &mut Compound) -> f32 {
    let Some(Value::List(angles)) = tags.remove("Rotation") else { return 0.0 };
    let [yaw, pitch] =
        [0, 1].map(|index| angles.get(index).and_then(|it| it.as_f32()).unwrap_or(0.0));
    if matches!(angles, List::Double(_)) {
        tags.insert("Rotation", angles);
    } else if pitch != 0.0 {
        tags.insert("Rotation", List::Float(vec![0.0, pitch]));
    }
    if yaw.is_finite() { yaw } else { 0.0 }
}
