//! Items on the loose.

use redwire_blocks::{BlockPos, Direction, Item, Rule, Vector};
use redwire_tick::{GameTicks, GameTime};
use redwire_world::{Entity, EntityKind, ItemStack, LooseItem};

use super::contact::Harm;
use super::vector::{
    NEGLIGIBLE, X, Y, Z, float, horizontal_squared, product, scaled, sum, towards,
};
use super::{Handle, Turn, merging};
use crate::level::Level;
use crate::{Event, Removal};

const GRAVITY: f64 = 0.04;
const DRAG: f32 = 0.98;
/// An item that lies still moves only once in so many game ticks.
const IDLE_INTERVAL: u64 = 4;
/// The pickup delay of what a broken block drops.
pub(crate) const DROP_DELAY: i16 = 10;

pub(super) fn take_turn(level: &mut Level, handle: Handle) -> Turn {
    let immersion = level.begin_turn(handle);
    if !level.exists(handle) {
        return Turn::Busy;
    }
    let entity = level.entity_mut(handle);
    let start = entity.pos;
    let is_deep = |depth: Option<f64>| depth.is_some_and(|depth| depth > float(0.1));
    match (is_deep(immersion.water), is_deep(immersion.lava)) {
        (true, _) => float_up(entity, 0.99),
        (_, true) => float_up(entity, 0.95),
        _ if entity.no_gravity => {}
        _ => entity.velocity[Y] -= GRAVITY,
    }
    let is_still = advance(level, handle) && immersion.is_dry();
    if level.exists(handle) && merging::is_due(level.entity(handle), start) {
        merging::merge(level, handle);
    }
    if !level.exists(handle) {
        return Turn::Busy;
    }
    let (immersion, entity) = level.apply_currents(handle);
    if grow_older(loose_mut(entity), 1) >= LooseItem::LIFETIME {
        level.remove_entity(handle, Removal::Despawned);
        return Turn::Busy;
    }
    let may_rest = is_still
        && immersion.is_dry()
        && (entity.no_gravity || idle_ticks(entity) == 0)
        && entity.fire_ticks == 0
        && entity.velocity[Y] == 0.0
        && (entity.on_ground || horizontal_squared(entity.velocity) < NEGLIGIBLE);
    if may_rest {
        let entity = level.entity(handle);
        let slide = level.friction(entity) * DRAG * level.speed_factor(entity);
        level.entity_mut(handle).progress.slide = slide.into();
    }
    Turn::at_rest_if(may_rest && merging::partners(level, handle).is_empty())
}

fn float_up(entity: &mut Entity, drag: f32) {
    let ([x, y, z], drag) = (entity.velocity, float(drag));
    entity.velocity = [x * drag, if y < float(0.06) { y + float(5e-4) } else { y }, z * drag];
}

/// Moves the item if it is its time, and says whether it tried to and nothing came of that.
fn advance(level: &mut Level, handle: Handle) -> bool {
    let is_alone = !level.run.entities.has_solid_figures();
    let plan = level.plan_step(handle, level.entity(handle).velocity, is_alone);
    let is_embedded = plan.is_embedded;
    if is_embedded {
        squeeze_out(level, handle);
    }
    // Before 1.21.2 blocks act only within a step, and not on an item that passes through them.
    let blocks_always_act = level.has(Rule::TinyStepsCount);
    let entity = level.entity(handle);
    let (pos, velocity) = (entity.pos, entity.velocity);
    if entity.on_ground && horizontal_squared(velocity) <= float(1e-5) && idle_ticks(entity) > 0 {
        if blocks_always_act && !plan.is_open {
            level.touch_blocks(handle);
        }
        return false;
    }
    let is_still = if is_embedded {
        level.teleport(handle, sum(pos, velocity));
        false
    } else {
        let stride = level.take_step(handle, &plan);
        !stride.has_moved && !stride.is_near_moving_block
    };
    let is_calm =
        plan.is_open || ((blocks_always_act || !is_embedded) && level.touch_blocks(handle));
    if !level.exists(handle) {
        return false;
    }
    let entity = level.entity(handle);
    let friction = || plan.friction.unwrap_or_else(|| level.friction(entity));
    let slide = f64::from(if entity.on_ground { friction() * DRAG } else { DRAG });
    let entity = level.entity_mut(handle);
    entity.velocity = product(entity.velocity, [slide, float(DRAG), slide]);
    if entity.on_ground && entity.velocity[Y] < 0.0 {
        entity.velocity[Y] *= -0.5;
    }
    is_still && is_calm && (entity.on_ground || entity.no_gravity)
}

/// For how many turns an item that lies still has not tried to move.
fn idle_ticks(entity: &Entity) -> u64 {
    entity.progress.ticks.wrapping_add(entity.id.0) % IDLE_INTERVAL
}

/// An item inside a block heads for the nearest side that is not a full cube, or else upwards.
#[cold]
fn squeeze_out(level: &mut Level, handle: Handle) {
    use Direction::*;
    let (hitbox, [x, _, z]) = (level.entity(handle).hitbox(), level.entity(handle).pos);
    let middle = [x, (hitbox.min[Y] + hitbox.max[Y]) / 2.0, z];
    let pos = BlockPos::containing(middle);
    let distance = |side: Direction| {
        let axis = side.axis().index();
        let within = middle[axis] - pos.corner()[axis];
        if side.step()[axis] > 0 { 1.0 - within } else { within }
    };
    let is_open = |&side: &Direction| !level.block_body(pos.offset(side)).is_full_cube();
    let open = [North, South, West, East, Up].into_iter().filter(is_open);
    let way = open.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(Up);
    let (speed, axis) = (level.entity_random() * 0.2 + 0.1, way.axis().index());
    let velocity = &mut level.entity_mut(handle).velocity;
    *velocity = scaled(*velocity, 0.75);
    velocity[axis] = towards(way, speed)[axis];
}

pub(crate) fn loose(entity: &Entity) -> Option<&LooseItem> {
    match &entity.kind {
        EntityKind::Item(item) => Some(item),
        _ => None,
    }
}

pub(crate) fn loose_mut(entity: &mut Entity) -> &mut LooseItem {
    match &mut entity.kind {
        EntityKind::Item(item) => item,
        _ => unreachable!("only items are handled here"),
    }
}

/// Returns the new age.
fn grow_older(item: &mut LooseItem, ticks: u64) -> i16 {
    let ticks = ticks.min(u16::MAX.into()) as u16;
    if item.age != LooseItem::AGELESS {
        item.age = item.age.saturating_add_unsigned(ticks);
    }
    if item.pickup_delay > 0 && item.pickup_delay != LooseItem::NEVER {
        item.pickup_delay = item.pickup_delay.saturating_sub_unsigned(ticks).max(0);
    }
    item.age
}

/// Counts the turns that an item has missed while at rest. Gravity piles up between its tries to
/// move, and each try takes from what is left of its speed.
pub(super) fn catch_up(entity: &mut Entity, missed: u64) {
    grow_older(loose_mut(entity), missed);
    let tries = missed.saturating_add(IDLE_INTERVAL - 1 - idle_ticks(entity)) / IDLE_INTERVAL;
    for _ in 0..tries {
        entity.velocity =
            product(entity.velocity, [entity.progress.slide, 0.0, entity.progress.slide]);
        if horizontal_squared(entity.velocity) < NEGLIGIBLE {
            entity.velocity = [0.0; 3];
            break;
        }
    }
    if !entity.no_gravity {
        entity.velocity[Y] = (0..idle_ticks(entity)).fold(0.0, |speed, _| speed - GRAVITY);
    }
}

/// When an item despawns whose last turn was in `now`.
pub(super) fn despawn_time(entity: &Entity, now: GameTime) -> Option<GameTime> {
    let age = loose(entity).map(|item| item.age).filter(|&age| age != LooseItem::AGELESS)?;
    Some(now + GameTicks((i64::from(LooseItem::LIFETIME) - i64::from(age)).max(1) as u64))
}

pub(super) fn is_fireproof(item: Item) -> bool {
    let name = item.name();
    item == Item::ANCIENT_DEBRIS || (name.starts_with("netherite_") && !name.ends_with("_template"))
}

/// A shulker box that is destroyed leaves its contents.
pub(super) fn hurt(level: &mut Level, handle: Handle, damage: f32, _: Harm) {
    let item = loose_mut(level.entity_mut(handle));
    item.health = (f32::from(item.health) - damage) as i16;
    if item.health <= 0 {
        let contents = item.stack.contents().to_vec();
        let point = level.remove_entity(handle, Removal::Destroyed).pos;
        for stack in contents {
            let_go(level, point, stack, 0);
        }
    }
}

/// Lets a stack go at a point, with the small hop that the game gives it.
pub(crate) fn let_go(
    level: &mut Level,
    point: Vector,
    stack: ItemStack,
    pickup_delay: i16,
) -> Handle {
    let mut entity = Entity::item(stack, point);
    loose_mut(&mut entity).pickup_delay = pickup_delay;
    let [x, z] = [(); 2].map(|()| level.entity_random() * 0.2 - 0.1);
    entity.velocity = [x, 0.2, z];
    level.spawn(entity)
}

/// A dropper, dispenser or crafter at `pos` throws a stack out of its front.
pub(crate) fn throw(level: &mut Level, pos: BlockPos, front: Direction, stack: &ItemStack) {
    const SPREAD: f64 = 0.0172275 * 6.0;

    for _ in 0..stack.count {
        level.emit(Event::Thrown { pos, item: stack.item });
    }
    let mut entity = Entity::item(stack.clone(), sum(pos.point([0.5; 3]), towards(front, 0.7)));
    entity.pos[Y] -= if front.is_horizontal() { 0.15625 } else { 0.125 };
    let aim = towards(front, level.entity_random() * 0.1 + 0.2);
    let mut scatter = |mean: f64| mean + SPREAD * (level.entity_random() - level.entity_random());
    entity.velocity = [scatter(aim[X]), scatter(0.2), scatter(aim[Z])];
    level.spawn(entity);
}
