//! The positions inside an entity's tags, which must count from the same corner as the entity's own.

use redwire_blocks::{BlockPos, Direction};
use valence_nbt::{Compound, List, Value};

use crate::entity::{HORIZONTAL_FACINGS, bare_id, block_at, is_item_frame};
use crate::nbt::{self, Fields};

const TILE: [&str; 3] = ["TileX", "TileY", "TileZ"];
/// From this data version (1.21.5) on, `block_pos` takes the place of [`TILE`].
const BLOCK_POS: i32 = 4314;
/// The fence that a lead is tied to, a bed, and the block that a shulker sits in.
const ARRAYS: [&str; 2] = ["leash", "sleeping_pos"];
const AXES: [[&str; 3]; 2] = [["SleepingX", "SleepingY", "SleepingZ"], ["APX", "APY", "APZ"]];
/// No lead is longer. A position farther off counts from another corner, which is not known.
const REACH: u32 = 16;

/// Moves the tags of an entity from the point `from` to the point `to`.
pub(crate) fn relocate(tags: &mut Compound, from: [f64; 3], to: [f64; 3], version: i32) {
    let from = match tags.take_point("Pos") {
        Some(stated) => {
            tags.insert("Pos", nbt::doubles(to));
            stated
        }
        None => from,
    };
    let shift = [0, 1, 2].map(|axis| (to[axis] - from[axis]).round());
    let is_near = |pos: BlockPos| {
        <[i32; 3]>::from(pos - block_at(from)).iter().all(|n| n.unsigned_abs() <= REACH)
    };
    let moved = |pos| if is_near(pos) { pos + block_at(shift) } else { pos };
    let move_axes = |tags: &mut Compound, axes: [&str; 3]| {
        if axes.iter().all(|axis| tags.int(axis).is_some())
            && let Some(pos) = tags.take_axes(axes)
        {
            nbt::put_axes(tags, axes, moved(pos));
        }
    };
    AXES.into_iter().for_each(|axes| move_axes(tags, axes));
    if let Some(Value::Compound(leash)) = tags.get_mut("Leash") {
        move_axes(leash, ["X", "Y", "Z"]);
    }
    for name in ARRAYS {
        if let Some(pos) = tags.take_pos(name) {
            tags.insert(name, nbt::int_array(moved(pos)));
        }
    }
    if let Some(Value::List(List::Compound(riders))) = tags.get_mut("Passengers") {
        for rider in riders {
            let seat = rider.take_point("Pos").filter(|&seat| is_near(block_at(seat)));
            let new_seat = seat.map_or(to, |seat| [0, 1, 2].map(|axis| seat[axis] + shift[axis]));
            relocate(rider, seat.unwrap_or(from), new_seat, version);
            rider.insert("Pos", nbt::doubles(new_seat));
        }
    }
    hang(tags, to, version);
}

/// The game and WorldEdit put a hanging entity in the block that it names, whatever its `Pos`.
fn hang(tags: &mut Compound, point: [f64; 3], version: i32) {
    let is_painting = matches!(bare_id(tags), "painting" | "Painting");
    if !is_painting && !is_item_frame(tags) && bare_id(tags) != "leash_knot" {
        return;
    }
    let facing = |name| Some(HORIZONTAL_FACINGS[tags.int(name)? as usize % 4]);
    let (modern, oldest) = (facing("facing").or(facing("Facing")), facing("Direction"));
    let mut block = match modern.or(oldest) {
        Some(facing) if is_painting => painting_block(point, facing),
        _ => block_at(point),
    };
    // Before 1.8 it was the wall.
    if let (None, Some(facing)) = (modern, oldest) {
        block = block.offset_by(facing.opposite(), 1);
    }
    // Litematica writes both forms.
    let has_both = tags.take_axes(TILE).is_some() & tags.remove("block_pos").is_some();
    if version >= BLOCK_POS {
        tags.insert("block_pos", nbt::int_array(block));
    }
    if version < BLOCK_POS || has_both {
        nbt::put_axes(tags, TILE, block);
    }
}

/// The middle of a painting with an even side lies between two blocks. It hangs in the lower one,
/// and in the one on the left as a player sees it.
fn painting_block([x, y, z]: [f64; 3], facing: Direction) -> BlockPos {
    let (depth, nudged) = match facing {
        Direction::South => (z, [x - 0.25, y - 0.25, z]),
        Direction::North => (z, [x + 0.25, y - 0.25, z]),
        Direction::West => (x, [x, y - 0.25, z - 0.25]),
        _ => (x, [x, y - 0.25, z + 0.25]),
    };
    // WorldEdit gives the corner or the centre of the block instead of a point on the wall.
    block_at(if (depth * 2.0).fract() == 0.0 { [x, y, z] } else { nudged })
}
