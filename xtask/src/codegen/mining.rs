//! Writes what it takes to break each block, and which item places it.

use super::classify;
use super::data::Strength;
use super::layouts::Numbered;
use super::registry::Registry;
use super::tables::variant;

/// Items, and the blocks of another name that they place or that grow from those.
const PLACED_BY: &[(&str, &str)] = &[
    ("redstone", "redstone_wire"),
    ("string", "tripwire"),
    ("cauldron", "*_cauldron"),
    ("powder_snow_bucket", "powder_snow"),
    ("wheat_seeds", "wheat"),
    ("carrot", "carrots"),
    ("potato", "potatoes"),
    ("beetroot_seeds", "beetroots"),
    ("pumpkin_seeds", "*pumpkin_stem"),
    ("melon_seeds", "*melon_stem"),
    ("torchflower_seeds", "torchflower_crop"),
    ("pitcher_pod", "pitcher_crop"),
    ("cocoa_beans", "cocoa"),
    ("sweet_berries", "sweet_berry_bush"),
    ("glow_berries", "cave_vines*"),
    ("kelp", "kelp_plant"),
    ("weeping_vines", "weeping_vines_plant"),
    ("twisting_vines", "twisting_vines_plant"),
    ("bamboo", "bamboo_sapling"),
    ("big_dripleaf", "big_dripleaf_stem"),
    ("seagrass", "tall_seagrass"),
];

/// The tools that each of the data's tags makes quick. It has only one tag for some blocks.
const QUICK_TOOLS: &[(&str, &str)] = &[
    ("Pickaxe", "*mineable/pickaxe incorrect_for_*"),
    ("Axe", "*mineable/axe sword_instantly_mines"),
    ("Shovel", "*mineable/shovel"),
    ("Hoe", "*mineable/hoe"),
];

pub fn table(registry: &Registry) -> String {
    let blocks: Vec<_> = registry.blocks.iter().map(|(block, _)| block).collect();
    let items: Vec<_> = registry.items.iter().map(|(item, _)| item.name.as_str()).collect();
    let mut strengths = Numbered::default();
    let numbers: Vec<_> =
        blocks.iter().map(|it| strengths.number(strength(&it.strength))).collect();
    let placing: Vec<_> = blocks.iter().map(|block| placing_item(&block.name, &items)).collect();
    let placed = items.iter().enumerate().map(|(item, name)| {
        let candidates = (0..blocks.len()).filter(|&block| placing[block] == item);
        // Its namesake, or else the plainest name: a stem that is not attached, the tip of a vine.
        let rank = |&block: &usize| (blocks[block].name != *name, blocks[block].name.len());
        candidates.min_by_key(rank).unwrap_or(0)
    });
    let rows: String = strengths.texts.iter().map(|text| format!("    {text},\n")).collect();
    format!(
        "use crate::mining::Strength;\nuse crate::tool::{{Shape::*, Tier}};\n\n\
         pub(crate) static STRENGTHS: [Strength; {}] = [\n{rows}];\n\n{}\n{}\n{}",
        strengths.texts.len(),
        list("BLOCK_STRENGTHS", &numbers),
        list("BLOCK_ITEMS", &placing),
        list("ITEM_BLOCKS", &placed.collect::<Vec<_>>()),
    )
}

/// The item's id, or air's if there is none.
fn placing_item(block: &str, items: &[&str]) -> usize {
    let standing = block.replace("wall_", "");
    let name = classify(block, PLACED_BY).unwrap_or(&standing);
    items.iter().position(|&item| item == name).unwrap_or(0)
}

fn strength(Strength { hardness, resistance, material, tools, .. }: &Strength) -> String {
    let hardness = hardness.filter(|&hardness| hardness >= 0.0);
    let quick = classify(material, QUICK_TOOLS).map_or("None".into(), |it| format!("Some({it})"));
    let mut tiers = ["wooden", "stone", "iron", "diamond"].into_iter();
    let least = tiers.find(|tier| tools.iter().any(|tool| tool.starts_with(tier)));
    let least = least.map_or("None".into(), |tier| format!("Some(Tier::{})", variant(tier)));
    format!("Strength::new({hardness:?}, {resistance:?}, {quick}, {least})")
}

fn list(name: &str, numbers: &[usize]) -> String {
    let row = |row: &[usize]| row.iter().map(|number| format!("{number},")).collect::<String>();
    let rows: String = numbers.chunks(24).map(|chunk| format!("    {}\n", row(chunk))).collect();
    format!("pub(crate) static {name}: [u16; {}] = [\n{rows}];\n", numbers.len())
}
