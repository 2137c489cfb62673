//! The blocks and figures that a dispenser puts in front of itself.

use redwire_blocks::{Block, BlockPos, BlockView, Cuboid, Direction, Item, Property, Rule, Vector};
use redwire_world::{Entity, EntityKind, Figure, ItemStack};
use valence_nbt::Compound;

use super::uses::Outcome;
use crate::crafting::data::pack;
use crate::entities::summon;
use crate::entities::vector::{Y, sum, towards};
use crate::items::block_data;
use crate::level::Level;
use crate::{UpdateFlags, player};

/// The data version from which each wood has its own type of boat. Before, a tag names the wood.
const KINDS_OF_BOAT: i32 = 4067;

/// A box opens upwards if anything is under it, and otherwise away from the dispenser. Any entity
/// but an item or a marker is in its way.
pub(super) fn shulker_box(
    level: &mut Level,
    pos: BlockPos,
    front: Direction,
    stack: &ItemStack,
) -> Outcome {
    let Some(block) = stack.item.block() else { return Outcome::Kept };
    let lid = if level.block(pos.down()).is_air() { front } else { Direction::Up };
    let state = block.default_state().with(Property::Facing, lid);
    let has_size = |entity: &Entity| entity.kind.size() != [0.0; 2];
    let is_free = player::can_replace(level.block(pos))
        && level.run.entities.others_in(Cuboid::BLOCK.at(pos), has_size).is_empty();
    if !is_free || !level.set_block(pos, state, UpdateFlags::NOTIFY_ALL) {
        return Outcome::Kept;
    }
    // It is still empty while its own write sends updates.
    if level.block(pos).block() == block {
        block_data::onto_block(level, pos, stack);
        level.notify_comparators(pos, block);
    }
    Outcome::Spent
}

/// A carved pumpkin or a wither's skull is placed only to finish a golem or a wither, and no other
/// head ever is.
pub(super) fn head(level: &mut Level, pos: BlockPos, item: Item) -> Outcome {
    let head = match item {
        Item::CARVED_PUMPKIN => Block::CARVED_PUMPKIN,
        Item::WITHER_SKELETON_SKULL => Block::WITHER_SKELETON_SKULL,
        _ if level.has(Rule::HeadsAreThrown) => return Outcome::Thrown,
        _ => return Outcome::Kept,
    };
    if !level.block(pos).is_air() || !summon::has_body_for(level, pos, head) {
        return Outcome::Kept;
    }
    level.set_block(pos, head.into(), UpdateFlags::NOTIFY_ALL);
    if head == Block::WITHER_SKELETON_SKULL {
        summon::wither(level, pos);
    }
    Outcome::Spent
}

/// A boat needs water in front, or air with water under it. It starts above the surface.
pub(super) fn boat(level: &mut Level, pos: BlockPos, front: Direction, item: Item) -> Outcome {
    let target = pos.offset(front);
    let lift = match level.block(target) {
        there if there.has_water() => 1.0,
        there if there.is_air() && level.block(target.down()).has_water() => 0.0,
        _ => return Outcome::Thrown,
    };
    let is_clear = front.is_horizontal() && level.has(Rule::BoatsClearDispensers);
    let mut point = sum(pos.point([0.5; 3]), towards(front, if is_clear { 1.25 } else { 1.125 }));
    point[Y] += lift;
    let (name, mut tags) = (item.name(), Compound::new());
    if level.data_version() >= KINDS_OF_BOAT {
        return figure(level, name, &tags, point, front);
    }
    let wood = name.trim_end_matches("_boat").trim_end_matches("_raft");
    tags.insert("Type", wood.trim_end_matches("_chest"));
    figure(level, if wood.ends_with("_chest") { "chest_boat" } else { "boat" }, &tags, point, front)
}

/// It is put there whatever is in the way.
pub(super) fn armor_stand(level: &mut Level, pos: BlockPos, front: Direction) -> Outcome {
    figure(level, "armor_stand", &Compound::new(), pos.point([0.5, 0.0, 0.5]), front)
}

fn figure(
    level: &mut Level,
    name: &str,
    tags: &Compound,
    point: Vector,
    front: Direction,
) -> Outcome {
    let Some(figure) = Figure::new(name, false, level.game()) else { return Outcome::Unmodelled };
    let mut entity = Entity::new(EntityKind::Figure(figure), point);
    entity.payload = pack(tags);
    entity.yaw = match front {
        Direction::South => 0.0,
        Direction::West => 90.0,
        Direction::North => 180.0,
        _ => 270.0,
    };
    level.spawn(entity);
    Outcome::Spent
}
