//! Item frames, which are kept as they are, and which comparators read.

use redwire_blocks::{BlockPos, Direction};
use redwire_world::ItemFrame;
use valence_nbt::Compound;

use super::bare_id;
use crate::nbt::Fields;
use crate::versions::FLATTENING;

/// As paintings number them, and as item frames did before 1.13.
pub(crate) const HORIZONTAL_FACINGS: [Direction; 4] =
    [Direction::South, Direction::West, Direction::North, Direction::East];

pub(crate) fn is_item_frame(tags: &Compound) -> bool {
    matches!(bare_id(tags), "item_frame" | "glow_item_frame" | "ItemFrame")
}

/// The directions in the order in which a version numbers them for item frames.
fn frame_facings(version: i32) -> &'static [Direction] {
    match version {
        ..FLATTENING => &HORIZONTAL_FACINGS,
        _ => &Direction::QUERY_ORDER,
    }
}

pub(super) fn item_frame(pos: BlockPos, tags: &Compound, version: i32) -> ItemFrame {
    let facings = frame_facings(version);
    let facing = tags.int("Facing").or(tags.int("Direction")).unwrap_or(0) as usize;
    let item = tags.child("Item").filter(|item| item.contains_key("id") && bare_id(item) != "air");
    let rotation = item.map(|_| tags.int("ItemRotation").unwrap_or(0).rem_euclid(8) as u8);
    ItemFrame { pos, facing: facings[facing % facings.len()], rotation }
}

/// Writes which way a frame faces, and says whether the version can hang one that way.
pub(super) fn put_frame(frame: ItemFrame, version: i32, tags: &mut Compound) -> bool {
    let facing = frame_facings(version).iter().position(|&facing| facing == frame.facing);
    tags.insert("Facing", facing.unwrap_or(0) as i8);
    facing.is_some()
}
