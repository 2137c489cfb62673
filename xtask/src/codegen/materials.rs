//! Gives each block its material, which minecraft-data does not record.

use super::classify;

/// The first rule that fits wins, so exceptions stand before the families they are part of.
/// A block that fits none is `Stone`. The game has had no materials since 1.20, so a later block has
/// the one that best gives its solidity, its push reaction and its instrument.
const MATERIALS: &[(&str, &str)] = &[
    ("Air", "air cave_air void_air light"),
    (
        "Decoration",
        "potted_* flower_pot *torch redstone_wire repeater comparator lever *_button *rail ladder \
         tripwire* scaffolding end_rod *candle *_skull zombie_*head player_*head creeper_*head \
         dragon_*head piglin_*head heavy_core *golem_statue",
    ),
    ("Stone", "dead_*_coral dead_*_fan *_coral_block end_portal_frame smooth_* petrified_oak_slab"),
    ("BambooSapling", "bamboo_sapling"),
    (
        "Plant",
        "*_sapling *_tulip *_mushroom *_fungus *_vines *_vines_plant *azalea *_dripleaf \
         big_dripleaf_stem *pumpkin_stem *melon_stem chorus_* dandelion poppy blue_orchid allium \
         azure_bluet oxeye_daisy cornflower wither_rose lily_* wheat carrots potatoes beetroots \
         sugar_cane nether_wart cocoa sweet_berry_bush spore_blossom *moss_carpet \
         mangrove_propagule frogspawn torchflower* pink_petals pitcher_* pale_hanging_moss \
         *_eyeblossom wildflowers firefly_bush cactus_flower golden_dandelion",
    ),
    ("Wood", "mangrove_roots"),
    ("Soil", "mud packed_mud muddy_mangrove_roots"),
    ("ReplaceableUnderwaterPlant", "*seagrass"),
    (
        "ReplaceablePlant",
        "*grass *fern dead_bush vine glow_lichen sunflower lilac rose_bush peony hanging_roots \
         resin_clump leaf_litter bush red_shrub",
    ),
    ("UnderwaterPlant", "kelp kelp_plant sea_pickle *_coral *_fan"),
    ("NetherShoots", "*_roots nether_sprouts"),
    ("Leaves", "*_leaves"),
    (
        "SolidOrganic",
        "grass_block mycelium hay_block *_wart_block dried_kelp_block shroomlight target \
         *_froglight sniffer_egg dried_ghast",
    ),
    ("NetherWood", "stripped_warped_* stripped_crimson_*"),
    ("Stone", "*_nylium *_ore raw_*"),
    ("NetherWood", "warped_* crimson_*"),
    (
        "Wood",
        "oak_* spruce_* birch_* jungle_* acacia_* dark_oak_* stripped_* *_banner *_mushroom_block \
         mushroom_stem chest trapped_chest barrel note_block jukebox bookshelf daylight_detector \
         lectern loom composter *campfire beehive bee_nest crafting_table cartography_table \
         fletching_table smithing_table mangrove_* bamboo_* cherry_* pale_oak_* poplar_* \
         chiseled_bookshelf",
    ),
    ("Wool", "*_wool *_bed *_wool_stairs *_wool_slab"),
    ("Carpet", "*_carpet"),
    ("Aggregate", "*sand *gravel *_concrete_powder"),
    ("Soil", "*dirt dirt_path podzol farmland soul_soil"),
    ("OrganicProduct", "clay infested_* slime_block honey_block honeycomb_block"),
    ("Glass", "*glass *glass_pane glowstone sea_lantern beacon conduit"),
    ("Gourd", "*pumpkin jack_o_lantern melon"),
    (
        "Metal",
        "iron_* *_weighted_pressure_plate *copper copper_block *copper_block *copper_stairs \
         *copper_slab lapis_block gold_block diamond_block emerald_block redstone_block \
         netherite_block ancient_debris chain *cauldron hopper brewing_stand bell *lantern \
         *lightning_rod *command_block structure_block jigsaw test_* crafter *copper_door \
         *copper_trapdoor *copper_grate *copper_bulb *copper_bars *copper_chain *copper_chest",
    ),
    ("Amethyst", "*amethyst amethyst_* *_amethyst_bud"),
    ("RepairStation", "*anvil grindstone lodestone"),
    ("Piston", "*piston piston_head"),
    ("Portal", "*_portal end_gateway"),
    ("DenseIce", "packed_ice blue_ice"),
    ("Ice", "ice frosted_ice"),
    ("ShulkerBox", "*shulker_box"),
    ("Cake", "*cake"),
    ("Egg", "*_egg"),
    ("Fire", "fire soul_fire"),
    ("Sponge", "*sponge"),
    ("Bamboo", "bamboo"),
    ("Barrier", "barrier"),
    ("BubbleColumn", "bubble_column"),
    ("Cactus", "cactus"),
    ("Cobweb", "cobweb"),
    ("Lava", "lava"),
    ("MossBlock", "*moss_block"),
    ("Pottery", "decorated_pot"),
    ("PowderSnow", "powder_snow"),
    ("RedstoneLamp", "redstone_lamp"),
    ("Sculk", "sculk* *sculk_sensor"),
    ("SnowBlock", "snow_block"),
    ("SnowLayer", "snow"),
    ("StructureVoid", "structure_void"),
    ("Tnt", "tnt"),
    ("Water", "water"),
];

pub fn material(name: &str) -> &'static str {
    classify(name, MATERIALS).unwrap_or("Stone")
}
