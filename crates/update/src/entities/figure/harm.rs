//! Harm to figures. They have no health here, so all that does not break one outright is warned of.

use redwire_blocks::{Block, BlockPos, Item, Kind, Property};
use redwire_world::ItemStack;

use super::{figure_mut, figure_of, warn};
use crate::entities::contact::Harm;
use crate::entities::currents::liquid_in;
use crate::entities::explosion::eye_height;
use crate::entities::vector::sum;
use crate::entities::{Handle, item};
use crate::level::Level;
use crate::{Removal, WarningKind};

/// A boat breaks from one blow of more than this.
const BOAT_STRENGTH: f32 = 4.0;
const LONGEST_SAFE_FALL: f64 = 3.0;

const FIREPROOF: &str = "blaze ender_dragon ghast magma_cube shulker strider vex warden wither \
    wither_skeleton zoglin zombified_piglin";
const NEVER_DROWN: &str = "axolotl bogged cod copper_golem drowned elder_guardian frog glow_squid \
    guardian iron_golem nautilus parched phantom pufferfish salmon skeleton skeleton_horse squid \
    stray tadpole tropical_fish turtle wither wither_skeleton zoglin zombie_horse zombie_nautilus \
    zombie_villager zombified_piglin";
const NEVER_HURT_BY_FALLS: &str =
    "blaze breeze cat chicken copper_golem iron_golem magma_cube ocelot parrot snow_golem wither";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub(crate) fn hurt(level: &mut Level, handle: Handle, damage: f32, harm: Harm) {
    let figure = figure_of(level.entity(handle));
    match (figure.name(), harm) {
        _ if figure.is_invulnerable || figure.is_marker() => {}
        _ if figure.is_boat() && damage > BOAT_STRENGTH => wreck(level, handle),
        ("armor_stand", Harm::Cactus) => {}
        ("armor_stand", Harm::Blast) => {
            warn_once(level, handle);
            level.remove_entity(handle, Removal::Destroyed);
        }
        (name, Harm::Fire) if is_among(FIREPROOF, name) => {}
        _ => warn_once(level, handle),
    }
}

fn wreck(level: &mut Level, handle: Handle) {
    // Before 1.21.2 a boat's name does not tell its wood.
    let own_item = Item::from_name(figure_of(level.entity(handle)).name());
    if own_item.is_none() {
        warn_once(level, handle);
    }
    let boat = level.remove_entity(handle, Removal::Destroyed);
    level.spill(boat.pos, boat.kind.items().to_vec());
    if let Some(own_item) = own_item {
        item::let_go(level, boat.pos, ItemStack::new(0, own_item, 1), item::DROP_DELAY);
    }
}

pub(super) fn land(level: &mut Level, handle: Handle, fallen: f64) {
    let figure = figure_of(level.entity(handle));
    if fallen > LONGEST_SAFE_FALL
        && figure.is_mob()
        && !is_among(NEVER_HURT_BY_FALLS, figure.name())
    {
        warn_once(level, handle);
    }
}

/// A mob suffocates with its head in a block and drowns with it in water. Some blocks hurt its feet.
pub(super) fn check_surroundings(level: &mut Level, handle: Handle) {
    let entity = level.entity(handle);
    let figure = figure_of(entity);
    if !figure.is_mob() || figure.is_hurt {
        return;
    }
    let block_at =
        |height| level.block_body(BlockPos::containing(sum(entity.pos, [0.0, height, 0.0])));
    let at_the_eyes = block_at(eye_height(entity));
    let drowns =
        liquid_in(at_the_eyes) == Some(Block::WATER) && !is_among(NEVER_DROWN, figure.name());
    let (at_the_feet, floor) = (block_at(0.0), block_at(-0.2).block());
    let is_stung = matches!(at_the_feet.block(), Block::POWDER_SNOW | Block::WITHER_ROSE);
    let is_on_embers = (entity.on_ground && floor == Block::MAGMA_BLOCK)
        || (at_the_feet.kind() == Kind::Campfire && at_the_feet.is(Property::Lit));
    if drowns || is_stung || (at_the_eyes.conducts() && at_the_eyes.is_full_cube()) {
        warn_once(level, handle);
    } else if is_on_embers {
        hurt(level, handle, 1.0, Harm::Fire);
    }
}

fn warn_once(level: &mut Level, handle: Handle) {
    let figure = figure_mut(level.entity_mut(handle));
    if !figure.is_invulnerable && !std::mem::replace(&mut figure.is_hurt, true) {
        warn(level, handle, WarningKind::Hurt);
    }
}
