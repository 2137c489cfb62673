//! Mobs, armour stands and boats. They obey physics, and do nothing of their own will.

mod boat;
mod body;
pub(super) mod harm;
pub(super) mod pushing;

use redwire_blocks::{BlockView, Game, Vector};
use redwire_world::{Entity, EntityKind, Figure};

use super::contact::is_sensor;
use super::vector::difference;
use super::{Handle, Turn};
use crate::WarningKind;
use crate::level::Level;

/// A boat bobs and slides for ever less. A turn that changes less than this is its last.
const NEGLIGIBLE: f64 = 1e-12;

pub(super) fn take_turn(level: &mut Level, handle: Handle) -> Turn {
    let entity = level.entity(handle);
    let (pos, velocity, flags) = (entity.pos, entity.velocity, flags_of(entity));
    let (figure, is_first_turn) = (figure_of(entity), entity.progress.ticks == 1);
    if figure.is_marker() {
        return Turn::AtRest;
    }
    let (is_boat, is_stand) = (figure.is_boat(), !figure.is_boat() && !figure.is_mob());
    // An armour stand with no gravity is out of touch with blocks, though a plate counts it.
    let touches_blocks = !(is_stand && entity.no_gravity);
    if is_first_turn && figure.is_mob() && !figure.no_ai {
        warn(level, handle, WarningKind::WouldMove);
    }
    let stride = if is_boat { boat::drift(level, handle) } else { body::travel(level, handle) };
    let is_calm = !touches_blocks || level.touch_blocks(handle);
    if !level.exists(handle) {
        return Turn::Busy;
    }
    harm::check_surroundings(level, handle);
    let has_pushed = pushing::push_neighbors(level, handle);

    let entity = level.entity(handle);
    let is_same = |a, b| difference(a, b).iter().all(|change| change.abs() < NEGLIGIBLE);
    // Fire or a cactus would only hurt it again, of which the run has warned.
    let has_sensor =
        || entity.hitbox().blocks().positions().any(|pos| is_sensor(level.block_body(pos).block()));
    Turn::at_rest_if(
        is_same(entity.pos, pos)
            && is_same(entity.velocity, velocity)
            && flags_of(entity) == flags
            && !(has_pushed || stride.is_near_moving_block)
            && (is_calm || !has_sensor()),
    )
}

/// Some figures differ in size from version to version.
pub(super) fn fit_to(entity: &mut Entity, game: Game) {
    if let EntityKind::Figure(figure) = &mut entity.kind {
        figure.fit_to(game);
    }
}

/// What its next turn depends on, besides its position and velocity.
fn flags_of(entity: &Entity) -> (bool, bool, Option<Vector>) {
    (entity.on_ground, figure_of(entity).is_airborne, entity.progress.stuck)
}

fn figure_of(entity: &Entity) -> &Figure {
    match &entity.kind {
        EntityKind::Figure(figure) => figure,
        _ => unreachable!("only figures are handled here"),
    }
}

fn figure_mut(entity: &mut Entity) -> &mut Figure {
    match &mut entity.kind {
        EntityKind::Figure(figure) => figure,
        _ => unreachable!("only figures are handled here"),
    }
}

/// Whether it is an armour stand that neither pistons nor explosions move.
#[inline]
pub(super) fn is_marker(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Figure(figure) if figure.is_marker())
}

/// Whether pressure plates and tripwire ignore it.
#[inline]
pub(super) fn is_weightless(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Figure(figure) if figure.is_marker() || figure.name() == "bat")
}

fn warn(level: &mut Level, handle: Handle, kind: fn(&'static str) -> WarningKind) {
    let entity = level.entity(handle);
    let (pos, name) = (entity.block_pos(), figure_of(entity).name());
    level.warn(pos, level.block(pos).block(), kind(name));
}
