//! The `Redwire` tag of an entity in a saved run: what the game does not save, or rounds.

use ahash::AHashSet;
use redwire_blocks::Vector;
use redwire_world::{Entity, EntityId, EntityKind, FallingBlock, RunState};
use valence_nbt::{Compound, compound};

use crate::nbt::{self, Fields};

const NAME: &str = "Redwire";
/// More than a position is rounded by when it counts from a file's corner.
const ROUNDING: f64 = 1e-6;

/// Whether an entity has the tag, and no editor has moved it since.
pub(super) fn was_saved_at(pos: Vector, tags: &Compound) -> bool {
    let saved = tags.child(NAME).and_then(|tag| tag.clone().take_point("Pos"));
    saved.is_some_and(|saved| (0..3).all(|axis| (saved[axis] - pos[axis]).abs() < ROUNDING))
}

/// Makes the entity with these tags one that no run has seen.
pub(crate) fn forget_progress(tags: &mut Compound) {
    tags.remove(NAME);
}

/// Takes the tag out, and gives the entity what it holds.
pub(super) fn take(entity: &mut Entity, tags: &mut Compound) {
    let is_current = was_saved_at(entity.pos, tags);
    let Some(mut tag) = tags.take_child(NAME).filter(|_| is_current) else { return };
    let mut count = |name| tag.take_long(name).unwrap_or(0).max(0) as u64;
    (entity.id, entity.progress.arrival) = (EntityId(count("Id")), count("Arrival"));
    entity.progress.ticks = tag.take_long("Ticks").unwrap_or(0) as u64;
    entity.progress.is_at_rest = tag.is_set("AtRest");
    let mut vector = |name| tag.take_point(name).filter(|it| it.iter().all(|n| n.is_finite()));
    entity.pos = vector("Pos").unwrap_or(entity.pos);
    entity.velocity = vector("Motion").unwrap_or(entity.velocity);
    entity.progress.stuck = vector("Stuck");
    entity.progress.slide = tag.take_finite("Slide").unwrap_or(0.0).clamp(0.0, 0.99);
    entity.fall_distance = tag.take_finite("FallDistance").unwrap_or(entity.fall_distance);
    match &mut entity.kind {
        EntityKind::Cart(cart) => {
            cart.damage = tag.take_finite("Damage").unwrap_or(0.0) as f32;
            cart.is_wet = tag.is_set("Wet");
        }
        EntityKind::Falling(body) => {
            body.from = tag.take_pos("From").unwrap_or(body.from);
            body.state = tag.text("State").and_then(|it| it.parse().ok()).unwrap_or(body.state);
        }
        EntityKind::Figure(figure) => {
            (figure.is_hurt, figure.is_airborne) = (tag.is_set("Hurt"), tag.is_set("Airborne"));
        }
        _ => {}
    }
}

/// Adds the tag if a run has numbered the entity.
pub(super) fn put(entity: &Entity, tags: &mut Compound) {
    if entity.id == EntityId::default() {
        return;
    }
    let mut tag = compound! {
        "Id" => entity.id.0 as i64,
        "Ticks" => entity.progress.ticks as i64,
        "Arrival" => entity.progress.arrival as i64,
        "Pos" => nbt::doubles(entity.pos),
        "Motion" => nbt::doubles(entity.velocity),
        "Slide" => entity.progress.slide,
        "FallDistance" => entity.fall_distance,
    };
    tag.put_flag("AtRest", entity.progress.is_at_rest);
    if let Some(stuck) = entity.progress.stuck {
        tag.insert("Stuck", nbt::doubles(stuck));
    }
    match &entity.kind {
        EntityKind::Cart(cart) => {
            tag.insert("Damage", cart.damage);
            tag.put_flag("Wet", cart.is_wet);
        }
        EntityKind::Falling(body) => {
            tag.insert("From", nbt::int_array(body.from));
            tag.insert("State", body.state.to_string());
        }
        EntityKind::Figure(figure) => {
            tag.put_flag("Hurt", figure.is_hurt);
            tag.put_flag("Airborne", figure.is_airborne);
        }
        _ => {}
    }
    tags.insert(NAME, tag);
}

fn in_free_fall(entity: &Entity) -> Option<FallingBlock> {
    let EntityKind::Falling(body) = &entity.kind else { return None };
    Some(FallingBlock { from: body.from, state: body.state, age: body.age })
}

/// The falling blocks that a run gives only by their age.
pub(crate) fn falling_without_an_entity(run: &RunState) -> impl Iterator<Item = FallingBlock> {
    let key = |block: FallingBlock| (block.from, block.state, block.age);
    let known: AHashSet<_> = run.entities.iter().filter_map(in_free_fall).map(key).collect();
    run.falling.iter().copied().filter(move |&block| !known.contains(&key(block)))
}

/// Brings a saved run's entities back into the order of their numbers, which regions hide. A copy
/// that an editor made of one gets a number of its own.
pub(crate) fn put_in_order(run: &mut RunState) {
    let mut taken = AHashSet::new();
    for entity in run.entities.iter_mut().filter(|entity| !taken.insert(entity.id)) {
        entity.id = EntityId::default();
    }
    run.entities.sort_by_key(|entity| entity.id.0.wrapping_sub(1));
    let numbered = run.entities.iter().filter(|entity| entity.id != EntityId::default());
    run.falling.splice(..0, numbered.filter_map(in_free_fall));
}
