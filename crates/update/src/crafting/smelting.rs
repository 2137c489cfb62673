//! What furnaces and campfires make of each item, and how long each fuel burns.
//!
//! Lists are of names, in which `*` stands for any text. The first line that fits counts.

use std::sync::LazyLock;

use redwire_blocks::{Block, Game, Item};
use redwire_world::ItemStack;

use super::data::Form;
use crate::items::uses::is_one_of;

/// Inputs and their product, in which `*` stands for the input's name, or for a terracotta's colour.
type Recipes = &'static [(&'static str, &'static str)];

const FOOD: Recipes = &[
    ("porkchop beef chicken cod salmon mutton rabbit", "cooked_*"),
    ("potato", "baked_potato"),
    ("kelp", "dried_kelp"),
];
const METAL: Recipes = &[
    ("*iron_ore raw_iron", "iron_ingot"),
    ("*gold_ore raw_gold", "gold_ingot"),
    ("*copper_ore raw_copper", "copper_ingot"),
    ("*coal_ore", "coal"),
    ("*diamond_ore", "diamond"),
    ("*emerald_ore", "emerald"),
    ("*lapis_ore", "lapis_lazuli"),
    ("*redstone_ore", "redstone"),
    ("nether_quartz_ore", "quartz"),
    ("ancient_debris", "netherite_scrap"),
];
/// What [`GEAR`] of each metal melts down to.
const SCRAP: Recipes = &[
    ("iron_* chainmail_*", "iron_nugget"),
    ("golden_*", "gold_nugget"),
    ("copper_*", "copper_nugget"),
];
const GEAR: &str =
    "*axe *_shovel *_hoe *_sword *_spear *_helmet *_chestplate *_leggings *_boots *_armor";
const OTHER: Recipes = &[
    ("sand red_sand", "glass"),
    ("cobblestone", "stone"),
    ("cobbled_deepslate", "deepslate"),
    ("stone sandstone red_sandstone basalt", "smooth_*"),
    ("quartz_block", "smooth_quartz"),
    (
        "stone_bricks nether_bricks polished_blackstone_bricks deepslate_bricks deepslate_tiles",
        "cracked_*",
    ),
    ("clay", "terracotta"),
    ("clay_ball", "brick"),
    ("netherrack", "nether_brick"),
    ("resin_clump", "resin_brick"),
    ("*_terracotta", "*_glazed_terracotta"),
    ("*_log *_wood", "charcoal"),
    ("*_leaves", "leaf_litter"),
    ("cactus", "green_dye"),
    ("sea_pickle", "lime_dye"),
    ("chorus_fruit", "popped_chorus_fruit"),
    ("wet_sponge", "sponge"),
];

const WOODS: &str = "oak_* spruce_* birch_* jungle_* acacia_* dark_oak_* mangrove_* cherry_* \
    pale_oak_* poplar_* bamboo_* stripped_*";
/// The game ticks for which the things of those [`WOODS`] burn in a plain furnace.
const WOODEN_FUELS: &[(&str, u32)] = &[
    ("*_leaves *_stem *_hyphae *_map", 0),
    ("*_boat *_raft", 1200),
    ("*_hanging_sign", 800),
    ("*_sign *_door", 200),
    ("*_slab", 150),
    ("*_button *_sapling *_propagule", 100),
    ("*", 300),
];
const OTHER_FUELS: &[(&str, u32)] = &[
    ("lava_bucket", 20_000),
    ("coal_block", 16_000),
    ("dried_kelp_block", 4001),
    ("blaze_rod", 2400),
    ("coal charcoal", 1600),
    (
        "*_banner *bookshelf bow crossbow fishing_rod ladder note_block jukebox lectern chest \
         trapped_chest barrel daylight_detector loom composter crafting_table cartography_table \
         fletching_table smithing_table",
        300,
    ),
    ("wooden_*", 200),
    ("*_wool *_wool_stairs *azalea *_dry_grass stick bowl dead_bush leaf_litter", 100),
    ("*moss_carpet", 0),
    ("*_carpet", 67),
    ("*_wool_slab *_cushion bamboo scaffolding", 50),
];
/// Before this release, scaffolding burns for that many game ticks.
const SLOW_SCAFFOLDING: (Game, u32) = (Game::V1_19, 400);

struct Uses {
    /// The product, and the fast furnace that makes it too, or the plain one if none does.
    recipe: Option<(Item, Block)>,
    burn_ticks: u32,
}

/// A furnace asks in every game tick, so the names are matched only once.
fn uses(item: Item) -> &'static Uses {
    static BY_ID: LazyLock<Vec<Uses>> =
        LazyLock::new(|| Item::all_in(Game::LATEST).map(look_up).collect());
    &BY_ID[usize::from(item.id())]
}

fn look_up(item: Item) -> Uses {
    let metal = if is_one_of(item, GEAR) { SCRAP } else { METAL };
    let books = [(FOOD, Block::SMOKER), (metal, Block::BLAST_FURNACE), (OTHER, Block::FURNACE)];
    let recipe = books.into_iter().find_map(|(recipes, furnace)| {
        let stem = item.name().trim_end_matches("_terracotta");
        Some((Item::from_name(&first_fit(item, recipes)?.replace('*', stem))?, furnace))
    });
    let fuels = if is_one_of(item, WOODS) { WOODEN_FUELS } else { OTHER_FUELS };
    Uses { recipe, burn_ticks: first_fit(item, fuels).unwrap_or(0) }
}

fn first_fit<T: Copy>(item: Item, lines: &[(&str, T)]) -> Option<T> {
    lines.iter().find(|(list, _)| is_one_of(item, list)).map(|&(_, value)| value)
}

/// What a furnace of this type makes of an item. A campfire has the recipes of a smoker.
pub(crate) fn product(game: Game, furnace: Block, input: Item) -> Option<Item> {
    let (product, specialist) = uses(input).recipe?;
    let exists = input.since().max(product.since()) <= game;
    (exists && [Block::FURNACE, specialist].contains(&furnace)).then_some(product)
}

/// Whether one more of a product fits on a furnace's output. Tags, unlike components, do not count.
pub(crate) fn fits_on(output: &ItemStack, product: Item, data_version: i32) -> bool {
    output.item == product
        && output.count < product.stack_size()
        && (!Form(data_version).has_components()
            || output.stacks_with(&ItemStack::new(0, product, 1)))
}

/// Whether it burns in any version.
pub(crate) fn is_fuel(item: Item) -> bool {
    uses(item).burn_ticks > 0
}

/// The game ticks for which it burns in a plain furnace: 0 if it is no fuel.
pub(crate) fn burn_ticks(game: Game, fuel: Item) -> u32 {
    match fuel {
        Item::SCAFFOLDING if game < SLOW_SCAFFOLDING.0 => SLOW_SCAFFOLDING.1,
        _ if fuel.since() > game => 0,
        _ => uses(fuel).burn_ticks,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn item(name: &str) -> Item {
        Item::from_name(name).unwrap()
    }

    /// The counts are those of the tables in humanfia/redstone-formalization.
    #[test]
    fn the_latest_version_has_as_many_recipes_and_fuels_as_the_game() {
        let items = || Item::all_in(Game::V26_3);
        let recipes = [Block::FURNACE, Block::BLAST_FURNACE, Block::SMOKER]
            .map(|furnace| items().filter_map(|it| product(Game::V26_3, furnace, it)).count());
        assert_eq!(recipes, [163, 62, 9]);
        assert_eq!(items().filter(|&it| is_fuel(it)).count(), 347);
    }

    #[test]
    fn a_recipe_needs_its_input_and_its_product_in_the_version() {
        let made = |game, name| product(game, Block::FURNACE, item(name)).map(Item::name);
        assert_eq!(made(Game::V1_21_4, "oak_leaves"), None);
        assert_eq!(made(Game::V1_21_5, "oak_leaves"), Some("leaf_litter"));
        assert_eq!(made(Game::V1_18_2, "mangrove_log"), None);
        assert_eq!(made(Game::V1_18_2, "red_terracotta"), Some("red_glazed_terracotta"));
        assert_eq!(made(Game::V1_18_2, "golden_horse_armor"), Some("gold_nugget"));
        for name in ["red_glazed_terracotta", "golden_apple", "diamond_axe", "crimson_stem"] {
            assert_eq!(made(Game::LATEST, name), None, "{name}");
        }
    }

    #[test]
    fn fuels_burn_for_their_times() {
        let times = [
            ("cherry_hanging_sign", 800),
            ("bamboo_raft", 1200),
            ("oak_trapdoor", 300),
            ("oak_door", 200),
            ("bamboo_mosaic_slab", 150),
            ("red_wool_slab", 50),
            ("scaffolding", 50),
            ("crimson_shelf", 0),
            ("pale_moss_carpet", 0),
            ("cherry_leaves", 0),
            ("stripped_warped_stem", 0),
            ("muddy_mangrove_roots", 0),
        ];
        for (name, ticks) in times {
            assert_eq!(burn_ticks(Game::LATEST, item(name)), ticks, "{name}");
        }
        assert_eq!(burn_ticks(Game::V1_18_2, Item::SCAFFOLDING), 400);
    }
}
