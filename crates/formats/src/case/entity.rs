//! Entities to and from their entries in a case file.

use redwire_blocks::{BlockPos, BlockState, Game, Vector};
use redwire_world::{
    Cart, CartKind, Entity, EntityId, EntityKind, FallingBody, Figure, ItemStack, LooseItem,
};
use serde::{Deserialize, Serialize};

use super::json;
use super::names::{Spelled, without_namespace};
use super::read::{Checked, position};
use super::stack;

const FULL_FUSE: u16 = 80;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u32>,
    #[serde(rename = "type")]
    name: String,
    pos: Vector,
    #[serde(default)]
    velocity: Vector,
    #[serde(default, skip_serializing_if = "json::is_default")]
    yaw: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<json::Items>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pickup_delay: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<Spelled<BlockState>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<json::Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    age: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Vec<json::Stack>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    push: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuse: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flipped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wet: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rider: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_ai: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baby: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marker: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    invulnerable: Option<bool>,
    #[serde(default, skip_serializing_if = "json::is_default")]
    on_ground: bool,
    #[serde(default, skip_serializing_if = "json::is_default")]
    no_gravity: bool,
    #[serde(default, skip_serializing_if = "json::is_default")]
    fall_distance: f64,
    #[serde(default, skip_serializing_if = "json::is_default")]
    fire_ticks: u16,
    #[serde(default, skip_serializing_if = "json::is_default")]
    ticks: u64,
    #[serde(default, skip_serializing_if = "json::is_default")]
    arrival: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck: Option<Vector>,
}

/// Reads an entity whose number, unless the entry gives a later one, is `first_free`.
pub fn read_numbered(mut entry: Entry, first_free: u64, game: Game) -> Checked<Entity> {
    let number = entry.n.take().map_or(first_free, u64::from);
    if number < first_free {
        return Err(format!("`n` must rise from 1, so here it is at least {first_free}"));
    }
    let mut entity = read(entry, game)?;
    entity.id = EntityId(number);
    Ok(entity)
}

/// Reads an entity that has no number yet.
pub fn read(mut entry: Entry, game: Game) -> Checked<Entity> {
    let mut entity = Entity::new(take_kind(&mut entry, game)?, entry.pos);
    let left_over = [
        ("item", entry.item.is_some()),
        ("pickup_delay", entry.pickup_delay.is_some()),
        ("block", entry.block.is_some()),
        ("from", entry.from.is_some()),
        ("age", entry.age.is_some()),
        ("health", entry.health.is_some()),
        ("items", entry.items.is_some()),
        ("locked", entry.locked.is_some()),
        ("fuel", entry.fuel.is_some()),
        ("push", entry.push.is_some()),
        ("fuse", entry.fuse.is_some()),
        ("damage", entry.damage.is_some()),
        ("flipped", entry.flipped.is_some()),
        ("wet", entry.wet.is_some()),
        ("rider", entry.rider.is_some()),
        ("no_ai", entry.no_ai.is_some()),
        ("baby", entry.baby.is_some()),
        ("size", entry.size.is_some()),
        ("marker", entry.marker.is_some()),
        ("invulnerable", entry.invulnerable.is_some()),
    ];
    if let Some((key, _)) = left_over.into_iter().find(|&(_, given)| given) {
        return Err(format!("{} has no `{key}`", entry.name));
    }
    if entry.n.is_some() {
        return Err("an entity that is spawned gets the next number, so it has no `n`".into());
    }
    (entity.velocity, entity.yaw) = (entry.velocity, entry.yaw);
    (entity.on_ground, entity.no_gravity) = (entry.on_ground, entry.no_gravity);
    (entity.fall_distance, entity.fire_ticks) = (entry.fall_distance, entry.fire_ticks);
    let progress = &mut entity.progress;
    (progress.ticks, progress.arrival, progress.stuck) = (entry.ticks, entry.arrival, entry.stuck);
    Ok(entity)
}

/// Takes out of the entry the keys that its type uses.
fn take_kind(entry: &mut Entry, game: Game) -> Checked<EntityKind> {
    let name = without_namespace(&entry.name).to_owned();
    Ok(match &*name {
        "item" => {
            let mut item =
                LooseItem::new(stack::loose(entry.item.take().ok_or("an item needs `item`")?)?);
            item.age = entry.age.take().unwrap_or(item.age);
            item.pickup_delay = entry.pickup_delay.take().unwrap_or(item.pickup_delay);
            item.health = entry.health.take().unwrap_or(item.health);
            EntityKind::Item(item)
        }
        "tnt" => EntityKind::Tnt { fuse: entry.fuse.take().unwrap_or(FULL_FUSE) },
        "falling_block" => {
            let state = entry.block.take().ok_or("a falling block needs `block`")?.0;
            let from = entry.from.take().map_or(Ok(BlockPos::containing(entry.pos)), position)?;
            let (mut body, age) = (FallingBody::new(from, state), entry.age.take().unwrap_or(0));
            body.age = age.try_into().map_err(|_| "a falling block's `age` cannot be below 0")?;
            EntityKind::Falling(body)
        }
        _ => match Cart::from_name(&name) {
            Some(cart) => EntityKind::Cart(take_cart(entry, cart)?),
            None => EntityKind::Figure(take_figure(entry, &name, game)?),
        },
    })
}

fn take_figure(entry: &mut Entry, name: &str, game: Game) -> Checked<Figure> {
    let figure = Figure::new(name, entry.baby.take().unwrap_or(false), game)
        .ok_or_else(|| format!("`{}` is not an entity that is simulated", entry.name))?;
    let size = entry.size.take().unwrap_or(0);
    let mut figure = figure.with_growth(size);
    if figure.growth() != size {
        return Err(format!("{} cannot have a `size` of {size}", entry.name));
    }
    if name == "armor_stand" && entry.marker.take() == Some(true) {
        figure = figure.into_marker();
    }
    if let Some(slots) = figure.slots() {
        figure.items = take_items(entry, slots)?;
    }
    figure.no_ai = entry.no_ai.take().unwrap_or(false);
    figure.is_invulnerable = entry.invulnerable.take().unwrap_or(false);
    Ok(figure)
}

fn take_items(entry: &mut Entry, slots: u8) -> Checked<Vec<ItemStack>> {
    stack::read_within(entry.items.take().unwrap_or_default(), slots, &entry.name)
}

fn take_cart(entry: &mut Entry, mut cart: Cart) -> Checked<Cart> {
    if let Some(slots) = cart.slots() {
        cart.items = take_items(entry, slots)?;
    }
    match cart.kind {
        CartKind::Hopper => cart.is_locked = entry.locked.take().unwrap_or(false),
        CartKind::Furnace => {
            (cart.fuel, cart.push) =
                (entry.fuel.take().unwrap_or(0), entry.push.take().unwrap_or_default());
        }
        CartKind::Tnt => cart.fuse = entry.fuse.take(),
        _ => {}
    }
    cart.damage = entry.damage.take().unwrap_or(0.0);
    cart.is_flipped = entry.flipped.take().unwrap_or(false);
    cart.is_wet = entry.wet.take().unwrap_or(false);
    cart.has_rider = entry.rider.take().unwrap_or(false);
    Ok(cart)
}

/// The entries of a run's entities. They give a number only where it is not simply the next.
pub fn write_numbered(entities: &[Entity], game: Game) -> Vec<Entry> {
    let mut in_order: Vec<_> = entities.iter().collect();
    // Those with no number yet come last.
    in_order.sort_by_key(|entity| entity.id.0.wrapping_sub(1));
    let mut last = 0;
    let entry = |entity: &Entity| {
        let skips = entity.id.0 > last + 1;
        last = entity.id.0.max(last + 1);
        Entry { n: entity.id.0.try_into().ok().filter(|_| skips), ..write(entity, game) }
    };
    in_order.into_iter().map(entry).collect()
}

pub fn write(entity: &Entity, game: Game) -> Entry {
    let mut entry = Entry {
        name: format!("minecraft:{}", entity.kind.name()),
        pos: entity.pos,
        velocity: entity.velocity,
        yaw: entity.yaw,
        on_ground: entity.on_ground,
        no_gravity: entity.no_gravity,
        fall_distance: entity.fall_distance,
        fire_ticks: entity.fire_ticks,
        ticks: entity.progress.ticks,
        arrival: entity.progress.arrival,
        stuck: entity.progress.stuck,
        ..Entry::default()
    };
    match &entity.kind {
        EntityKind::Item(item) => {
            let unhurt = LooseItem::new(item.stack.clone()).health;
            entry.item = Some(stack::write_items(&item.stack, item.stack.count.into(), game));
            (entry.age, entry.pickup_delay) = (given(item.age), given(item.pickup_delay));
            entry.health = Some(item.health).filter(|&health| health != unhurt);
        }
        EntityKind::Cart(cart) => {
            entry.items = (!cart.items.is_empty()).then(|| stack::write(&cart.items, game));
            entry.locked = given(cart.is_locked && cart.kind == CartKind::Hopper);
            (entry.fuel, entry.push, entry.fuse) = (given(cart.fuel), given(cart.push), cart.fuse);
            (entry.damage, entry.flipped) = (given(cart.damage), given(cart.is_flipped));
            (entry.wet, entry.rider) = (given(cart.is_wet), given(cart.has_rider));
        }
        &EntityKind::Tnt { fuse } => entry.fuse = Some(fuse),
        EntityKind::Falling(body) => {
            (entry.block, entry.from) = (Some(Spelled(body.state, game)), Some(body.from.into()));
            entry.age = given(body.age.try_into().unwrap_or(i16::MAX));
        }
        EntityKind::Figure(figure) => {
            (entry.no_ai, entry.baby) = (given(figure.no_ai), given(figure.is_baby));
            (entry.size, entry.marker) = (given(figure.growth()), given(figure.is_marker()));
            entry.invulnerable = given(figure.is_invulnerable);
            entry.items = (!figure.items.is_empty()).then(|| stack::write(&figure.items, game));
        }
        _ => {}
    }
    entry
}

fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| !json::is_default(value))
}
