//! The tags of mobs, armour stands and boats.

use redwire_blocks::Game;
use redwire_world::Figure;
use valence_nbt::Compound;

use crate::nbt::Fields;

/// The `Age` of an animal or a villager that has just been born.
const NEWBORN: i32 = -24_000;

/// The flag that makes a figure small. Those that grow up have a negative `Age` instead.
fn baby_flag(name: &str) -> Option<&'static str> {
    match name {
        "armor_stand" => Some("Small"),
        "zombie" | "zombie_villager" | "husk" | "drowned" => Some("IsBaby"),
        "piglin" | "zombified_piglin" | "zoglin" => Some("IsBaby"),
        _ => None,
    }
}

fn growth_tag(name: &str) -> Option<&'static str> {
    match name {
        "slime" | "magma_cube" | "sulfur_cube" | "phantom" => Some("Size"),
        "pufferfish" => Some("PuffState"),
        _ => None,
    }
}

fn is_young(tags: &Compound) -> bool {
    tags.int("Age").is_some_and(|age| age < 0)
}

/// Nothing hurts an invisible armour stand.
fn is_invisible(name: &str, tags: &Compound) -> bool {
    name == "armor_stand" && tags.is_set("Invisible")
}

/// The figure of this type, if there is one. It takes from the tags what [`put`] gives back.
pub(super) fn take(name: &str, tags: &mut Compound, game: Game) -> Option<Figure> {
    let is_baby = match baby_flag(name) {
        Some(flag) => tags.take_flag(flag),
        None => tags.take_if("Age", NEWBORN) || is_young(tags),
    };
    let mut figure = Figure::new(name, is_baby, game)?;
    if let Some(growth) = growth_tag(name).and_then(|tag| tags.take_int(tag)) {
        figure = figure.with_growth(growth.clamp(0, 126) as u8);
    }
    if name == "armor_stand" && tags.take_flag("Marker") {
        figure = figure.into_marker();
    }
    figure.no_ai = tags.take_flag("NoAI");
    figure.is_invulnerable = is_invisible(name, tags) || tags.take_flag("Invulnerable");
    Some(figure)
}

pub(super) fn put(figure: &Figure, tags: &mut Compound) {
    let name = figure.name();
    match baby_flag(name) {
        Some(flag) => tags.put_flag(flag, figure.is_baby),
        None if figure.is_baby == is_young(tags) => {}
        None => drop(tags.insert("Age", if figure.is_baby { NEWBORN } else { 0 })),
    }
    if let Some(tag) = growth_tag(name) {
        tags.insert(tag, i32::from(figure.growth()));
    }
    tags.put_flag("Marker", figure.is_marker());
    tags.put_flag("NoAI", figure.no_ai);
    tags.put_flag("Invulnerable", figure.is_invulnerable && !is_invisible(name, tags));
}
