//! The blocks and items that are later than minecraft-data's, each with the facts of its like.

use anyhow::{Result, ensure};

use super::data::{BlockData, Cuboid, ItemData, PropertyData, Strength};
use super::fits;
use super::registry::Registry;

const DYES: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple \
    blue brown green red black";

/// A release, what it adds, and the block or item whose states, shapes and stack size those have.
const LIKES: &[(&str, &str, &str)] = &[
    ("26.2", "potent_sulfur", "stone"),
    ("26.2", "sulfur_spike", "pointed_dripstone"),
    ("26.2", "sulfur_cube_bucket", "axolotl_bucket"),
    ("26.2", "sulfur_cube_spawn_egg", "slime_spawn_egg"),
    ("26.2", "music_disc_bounce", "music_disc_13"),
    ("26.3", "red_poplar_leaves orange_poplar_leaves yellow_poplar_leaves", "cherry_leaves"),
    ("26.3", "red_shrub", "bush"),
    ("26.3", "shelf_mushroom", "brown_mushroom"),
    ("26.3", "straw_bed", "white_bed"),
    ("26.3", "DYE_wool_stairs DYE_concrete_stairs", "tuff_stairs"),
    ("26.3", "DYE_wool_slab DYE_concrete_slab", "tuff_slab"),
    ("26.3", "DYE_cushion", "snowball"),
    (
        "26.3",
        "ocean_monument_map woodland_mansion_map buried_trial_chambers_map jungle_pyramid_map \
         swamp_hut_map desert_village_map plains_village_map savanna_village_map snowy_village_map \
         taiga_village_map buried_treasure_map buried_ancient_city_map buried_mineshaft_map \
         desert_pyramid_map abandoned_camp_map warm_ocean_ruins_map",
        "filled_map",
    ),
];

/// A release, a word, and the word of an earlier family that has all the same members.
const FAMILIES: [(&str, &str, &str); 3] =
    [("26.2", "sulfur", "tuff"), ("26.2", "cinnabar", "tuff"), ("26.3", "poplar", "cherry")];
const NOT_IN_FAMILIES: [&str; 2] = ["chiseled_tuff_bricks", "cherry_leaves"];

/// The stalk and the cap, small and grown.
const SHELF_MUSHROOMS: [[[u8; 6]; 2]; 2] = [
    [[5, 8, 12, 11, 9, 16], [3, 9, 9, 13, 11, 16]],
    [[4, 6, 10, 12, 8, 16], [1, 8, 6, 15, 11, 16]],
];
/// The mat, and the pillow that its head has.
const STRAW_BED: [[u8; 6]; 2] = [[0, 0, 0, 16, 4, 16], [0, 4, 0, 16, 5, 8]];

pub fn add(registry: &mut Registry) -> Result<()> {
    for release in ["26.2", "26.3"] {
        for (_, word, model) in FAMILIES.into_iter().filter(|row| row.0 == release) {
            for like in members(registry, model) {
                copy(registry, &like, &like.replace(model, word), release)?;
            }
        }
        for &(_, names, like) in LIKES.iter().filter(|row| row.0 == release) {
            for name in names.split(' ').flat_map(dyed) {
                copy(registry, like, &name, release)?;
            }
        }
    }
    Ok(())
}

fn members(registry: &Registry, word: &str) -> Vec<String> {
    let blocks = registry.blocks.iter().map(|(block, _)| &block.name);
    let mut members = Vec::new();
    for name in blocks.chain(registry.items.iter().map(|(item, _)| &item.name)) {
        if name.contains(word) && !NOT_IN_FAMILIES.contains(&&**name) && !members.contains(name) {
            members.push(name.clone());
        }
    }
    members
}

fn dyed(name: &str) -> Vec<String> {
    match name.strip_prefix("DYE") {
        Some(rest) => DYES.split_whitespace().map(|dye| format!("{dye}{rest}")).collect(),
        None => vec![name.into()],
    }
}

/// Adds a block if `like` is one, and an item if it is one.
fn copy(registry: &mut Registry, like: &str, name: &str, since: &'static str) -> Result<()> {
    let block = registry.blocks.iter().find(|(block, _)| block.name == like);
    let block = block.map(|(block, _)| adjusted(BlockData { name: name.into(), ..block.clone() }));
    let item = registry.items.iter().find(|(item, _)| item.name == like).map(|(item, _)| {
        let stack_size = if name == "straw_bed" { 16 } else { item.stack_size };
        ItemData { id: registry.items.len(), name: name.into(), stack_size }
    });
    ensure!(block.is_some() || item.is_some(), "there is no {like}");
    registry.blocks.extend(block.map(|block| (block, since)));
    registry.items.extend(item.map(|item| (item, since)));
    Ok(())
}

/// Gives a block what sets it apart from its like.
fn adjusted(mut block: BlockData) -> BlockData {
    let property = |name: &str, values: &str| PropertyData {
        name: name.into(),
        values: values.split(' ').map(String::from).collect(),
    };
    match block.name.as_str() {
        "potent_sulfur" => {
            let state = property("potent_sulfur_state", "dry wet dormant erupting continuous");
            block.with_states(vec![state], vec![block.shapes[0].clone(); 5])
        }
        "shelf_mushroom" => {
            let properties = [property("age", "0 1"), property("facing", "north south west east")];
            let shapes = SHELF_MUSHROOMS.iter().flat_map(|parts| facing_each_way(parts));
            block.with_states(properties.into(), shapes.collect())
        }
        "straw_bed" => {
            // For each facing, the head and the foot, occupied and not.
            let pairs = facing_each_way(&STRAW_BED).map(|head| [head.clone(), head[..1].to_vec()]);
            let shapes =
                pairs.into_iter().flat_map(|pair| [pair.clone(), pair]).flatten().collect();
            BlockData { shapes, ..block }
        }
        name if fits(name, "*_wool_stairs *_wool_slab") => {
            block.strength = Strength::default();
            (block.strength.hardness, block.strength.resistance) = (Some(0.8), 0.8);
            block
        }
        name if fits(name, "*_concrete_stairs *_concrete_slab") => {
            (block.strength.hardness, block.strength.resistance) = (Some(1.8), 1.8);
            block
        }
        _ => block,
    }
}

/// A shape that faces north, and the same facing south, west and east. It is given in sixteenths.
fn facing_each_way(parts: &[[u8; 6]]) -> [Vec<Cuboid>; 4] {
    let turn = |[x0, y0, z0, x1, y1, z1]: [u8; 6], _| [16 - z1, y0, x0, 16 - z0, y1, x1];
    let turned = |part, turns| (0..turns).fold(part, turn).map(|at| f64::from(at) / 16.0);
    [0, 2, 3, 1].map(|turns| parts.iter().map(|&part| turned(part, turns)).collect())
}
