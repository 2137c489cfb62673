//! What furnaces, brewing stands and composters make of each item.
//!
//! Lists are of names, in which `*` stands for any text.

use redwire_blocks::{Block, BlockState, Item, Kind, Property};
use redwire_world::ItemStack;

use super::in_slot;

const FUEL: &str = "oak_* spruce_* birch_* jungle_* acacia_* dark_oak_* *_log *_wood wooden_* \
    *_banner *_wool *_carpet coal charcoal coal_block lava_bucket blaze_rod dried_kelp_block stick \
    bowl bow crossbow fishing_rod ladder scaffolding bamboo dead_bush azalea flowering_azalea \
    note_block jukebox bookshelf lectern chest trapped_chest barrel daylight_detector loom \
    composter crafting_table cartography_table fletching_table smithing_table mangrove_* cherry_* \
    pale_oak_* poplar_* bamboo_* stripped_bamboo_block chiseled_bookshelf *_dry_grass leaf_litter \
    *_wool_stairs *_wool_slab *_cushion";

const INGREDIENTS: &str = "nether_wart redstone glowstone_dust gunpowder dragon_breath sugar \
    fermented_spider_eye spider_eye glistering_melon_slice ghast_tear rabbit_foot blaze_powder \
    magma_cream golden_carrot pufferfish turtle_helmet phantom_membrane";

/// Inputs and what they become.
type Recipes = &'static [(&'static str, &'static str)];

const FOOD: Recipes = &[
    ("porkchop beef chicken cod salmon mutton rabbit", "cooked_*"),
    ("potato", "baked_potato"),
    ("kelp", "dried_kelp"),
];
const METAL: Recipes = &[
    (
        "*_ore raw_iron raw_gold raw_copper ancient_debris",
        "*_ingot coal diamond emerald lapis_lazuli redstone quartz netherite_scrap",
    ),
    (
        "iron_*axe iron_shovel iron_hoe iron_sword iron_helmet iron_chestplate iron_leggings \
         iron_boots iron_horse_armor chainmail_* golden_*axe golden_shovel golden_hoe golden_sword \
         golden_helmet golden_chestplate golden_leggings golden_boots golden_horse_armor \
         copper_*axe copper_shovel copper_hoe copper_sword copper_helmet copper_chestplate \
         copper_leggings copper_boots copper_*_armor copper_spear iron_spear golden_spear \
         iron_nautilus_armor golden_nautilus_armor",
        "*_nugget",
    ),
];
const OTHER: Recipes = &[
    ("sand red_sand", "glass"),
    ("cobblestone", "stone"),
    ("cobbled_deepslate", "deepslate"),
    ("stone sandstone red_sandstone quartz_block basalt", "smooth_*"),
    (
        "stone_bricks nether_bricks polished_blackstone_bricks deepslate_bricks deepslate_tiles",
        "cracked_*",
    ),
    ("clay", "terracotta"),
    ("clay_ball netherrack", "brick nether_brick"),
    ("*_terracotta", "*_glazed_terracotta"),
    ("*_log *_wood", "charcoal"),
    ("cactus sea_pickle", "green_dye lime_dye"),
    ("chorus_fruit", "popped_chorus_fruit"),
    ("wet_sponge", "sponge"),
    ("resin_clump", "resin_brick"),
];

/// In a hundred, how often an item raises a composter's level. The first line that fits counts.
const COMPOST: [(u32, &str); 5] = [
    (100, "cake pumpkin_pie"),
    (
        85,
        "hay_block *_mushroom_block *_wart_block flowering_azalea bread baked_potato cookie \
         torchflower pitcher_plant straw_bed",
    ),
    (
        65,
        "sea_pickle lily_* pumpkin carved_pumpkin melon apple beetroot carrot cocoa_beans potato \
         wheat *_mushroom mushroom_stem *_fungus nether_wart crimson_roots warped_roots shroomlight \
         dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower wither_rose \
         *fern sunflower lilac rose_bush peony spore_blossom azalea *moss_block big_dripleaf \
         *_eyeblossom",
    ),
    (
        50,
        "dried_kelp_block tall_grass flowering_azalea_leaves cactus sugar_cane vine *_vines \
         nether_sprouts melon_slice glow_lichen",
    ),
    (
        30,
        "*_leaves *_sapling *_seeds *_berries *kelp grass seagrass *moss_carpet small_dripleaf \
         hanging_roots mangrove_propagule mangrove_roots pitcher_pod pink_petals wildflowers \
         leaf_litter pale_hanging_moss bush firefly_bush cactus_flower *_dry_grass red_shrub",
    ),
];

pub(crate) fn is_one_of(item: Item, list: &str) -> bool {
    is_listed(item.name(), list)
}

pub(crate) fn is_listed(name: &str, list: &str) -> bool {
    list.split(' ').any(|pattern| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name[start.len()..].ends_with(end),
        None => name == pattern,
    })
}

pub(crate) fn is_fuel(item: Item) -> bool {
    is_one_of(item, FUEL) && !is_one_of(item, "*_leaves *moss_carpet")
}

pub(crate) fn is_ingredient(item: Item) -> bool {
    is_one_of(item, INGREDIENTS)
}

pub(crate) fn is_potion(item: Item) -> bool {
    matches!(item, Item::POTION | Item::SPLASH_POTION | Item::LINGERING_POTION)
}

pub(crate) fn compost_chance(item: Item) -> Option<u32> {
    COMPOST.iter().find(|(_, list)| is_one_of(item, list)).map(|&(chance, _)| chance)
}

/// Whether this is a furnace or brewing stand that could start to use up these contents.
pub(crate) fn could_cook(container: BlockState, contents: &[ItemStack]) -> bool {
    let holds =
        |slot, test: fn(Item) -> bool| in_slot(contents, slot).is_some_and(|s| test(s.item));
    match container.kind() {
        Kind::Furnace => {
            (container.is(Property::Lit) || holds(1, is_fuel))
                && in_slot(contents, 0).is_some_and(|input| {
                    smelts(container.block(), input.item, in_slot(contents, 2))
                })
        }
        // How much fuel a stand has left is not known here. With none it takes powder at once.
        Kind::BrewingStand => {
            holds(4, |item| item == Item::BLAZE_POWDER)
                || (holds(3, is_ingredient) && (0..3).any(|slot| holds(slot, is_potion)))
        }
        _ => false,
    }
}

fn smelts(furnace: Block, input: Item, output: Option<&ItemStack>) -> bool {
    let books: &[Recipes] = match furnace {
        Block::SMOKER => &[FOOD],
        Block::BLAST_FURNACE => &[METAL],
        _ => &[FOOD, METAL, OTHER],
    };
    let has_room = |products| {
        output.is_none_or(|out| out.count < out.item.stack_size() && is_one_of(out.item, products))
    };
    !is_one_of(input, "*_glazed_terracotta")
        && (books.iter().copied().flatten())
            .any(|&(inputs, products)| is_one_of(input, inputs) && has_room(products))
}

#[cfg(test)]
mod tests {
    use redwire_blocks::Game;

    use super::*;

    #[test]
    fn later_items_burn_and_compost_as_in_the_game() {
        let item = |name| Item::from_name(name).unwrap();
        let fuels = "cherry_hanging_sign bamboo_raft mangrove_roots leaf_litter red_wool_slab";
        assert!(fuels.split(' ').map(item).all(is_fuel));
        let others = "crimson_shelf pale_moss_carpet cherry_leaves straw_bed muddy_mangrove_roots";
        assert!(!others.split(' ').map(item).any(is_fuel));
        let chances = ["torchflower", "pale_moss_block", "pitcher_pod", "golden_dandelion"]
            .map(|name| compost_chance(item(name)));
        assert_eq!(chances, [Some(85), Some(65), Some(30), None]);
        assert_eq!(Item::all_in(Game::V26_3).filter_map(compost_chance).count(), 122);
    }
}
