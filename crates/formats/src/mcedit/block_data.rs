//! What block entities held before 1.13 and states hold now: notes, colours, skulls and plants.

use redwire_blocks::tile::NumericItem;
use redwire_blocks::{Block, BlockState, Kind, Property};
use valence_nbt::{Compound, compound};

use crate::named::namespaced;
use crate::nbt::Fields;

const COLORS: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];
/// Each `SkullType`, with `{}` where a skull on a wall has `_wall`.
const SKULLS: [&str; 6] = [
    "skeleton{}_skull",
    "wither_skeleton{}_skull",
    "zombie{}_head",
    "player{}_head",
    "creeper{}_head",
    "dragon{}_head",
];

/// The state of a block whose block entity has these tags.
pub fn refined(state: BlockState, tags: &Compound) -> Option<BlockState> {
    let wall = if state.block().name().contains("_wall_") { "_wall" } else { "" };
    let number = |name| tags.int(name).map(|number| number as usize);
    let name = match state.block() {
        Block::NOTE_BLOCK => {
            return Some(state.with_number(Property::Note, tags.int("note")?.clamp(0, 24) as u8));
        }
        Block::RED_BED => format!("{}_bed", COLORS.get(number("color")?)?),
        // Banners numbered their colours as dyes did: backwards.
        Block::WHITE_BANNER | Block::WHITE_WALL_BANNER => {
            format!("{}{wall}_banner", COLORS.iter().nth_back(number("Base")?)?)
        }
        Block::SKELETON_SKULL | Block::SKELETON_WALL_SKULL => {
            SKULLS.get(number("SkullType")?)?.replace("{}", wall)
        }
        Block::FLOWER_POT => {
            let damage = number("Data").unwrap_or(0) as u16;
            let plant = match tags.text("Item") {
                Some(name) => NumericItem::from_name(name, damage),
                None => NumericItem::from_id(number("Item")? as u16, damage),
            };
            format!("potted_{}", plant?.item.name())
        }
        _ => return None,
    };
    let kind = Block::from_name(&name)?.default_state();
    let refined =
        state.properties().try_fold(kind, |kind, (p, value)| kind.try_with(p, value)).ok()?;
    let turned = number("Rot").filter(|_| refined.get(Property::Rotation).is_some());
    Some(turned.map_or(refined, |turns| refined.with_number(Property::Rotation, turns as u8 % 16)))
}

/// The tags that [`refined`] needs to arrive at a state, if it needs any.
pub fn tags_for(state: BlockState) -> Option<Compound> {
    let name = state.block().name().replace("_wall_", "_");
    let color = |suffix| COLORS.iter().position(|&color| name.strip_suffix(suffix) == Some(color));
    let skull = SKULLS.iter().position(|skull| skull.replace("{}", "") == name);
    let (id, mut tags) = if state.kind() == Kind::NoteBlock {
        ("noteblock", compound! { "note" => state.number(Property::Note)? as i8 })
    } else if let Some(color) = color("_bed") {
        ("bed", compound! { "color" => color as i32 })
    } else if let Some(color) = color("_banner") {
        ("banner", compound! { "Base" => 15 - color as i32 })
    } else if let Some(skull) = skull {
        let turns = state.number(Property::Rotation).unwrap_or(0);
        ("skull", compound! { "SkullType" => skull as i8, "Rot" => turns as i8 })
    } else {
        let plant =
            NumericItem::of(redwire_blocks::Item::from_name(name.strip_prefix("potted_")?)?)?;
        let damage = i32::from(plant.damage);
        ("flower_pot", compound! { "Item" => namespaced(plant.name), "Data" => damage })
    };
    tags.insert("id", namespaced(id));
    Some(tags)
}
