//! Sorts blocks into the families that share one behaviour.

use super::{classify, fits};

/// The first rule that fits wins. A block that fits none is `Inert`.
const KINDS: &[(&str, &str)] = &[
    ("Air", "air cave_air void_air"),
    ("Wire", "redstone_wire"),
    ("Repeater", "repeater"),
    ("Comparator", "comparator"),
    ("Torch", "redstone_torch redstone_wall_torch"),
    ("Lamp", "redstone_lamp"),
    ("RedstoneBlock", "redstone_block"),
    ("Lever", "lever"),
    ("Button", "*_button"),
    ("PressurePlate", "*_pressure_plate"),
    ("Target", "target"),
    ("Chest", "chest trapped_chest *copper_chest"),
    ("Barrel", "barrel"),
    ("ShulkerBox", "*shulker_box"),
    ("Hopper", "hopper"),
    ("Furnace", "*furnace smoker"),
    ("BrewingStand", "brewing_stand"),
    ("Dispenser", "dispenser dropper"),
    ("Observer", "observer"),
    ("Piston", "piston sticky_piston"),
    ("PistonHead", "piston_head"),
    ("MovingPiston", "moving_piston"),
    ("Door", "*_door"),
    ("Trapdoor", "*_trapdoor"),
    ("FenceGate", "*_fence_gate"),
    ("NoteBlock", "note_block"),
    ("Rail", "*rail"),
    ("TripwireHook", "tripwire_hook"),
    ("Tripwire", "tripwire"),
    ("DaylightDetector", "daylight_detector"),
    ("Tnt", "tnt"),
    ("CommandBlock", "*command_block"),
    ("StructureBlock", "structure_block"),
    ("Bell", "bell"),
    ("Lectern", "lectern"),
    ("LightningRod", "*lightning_rod"),
    ("SculkSensor", "*sculk_sensor"),
    ("Head", "*_skull *_head"),
    ("CopperBulb", "*copper_bulb"),
    ("Crafter", "crafter"),
    ("ChiseledBookshelf", "chiseled_bookshelf"),
    ("DecoratedPot", "decorated_pot"),
    ("Shelf", "*_shelf"),
    ("GolemStatue", "*golem_statue"),
    ("BigDripleaf", "big_dripleaf"),
    ("Fence", "*_fence"),
    ("Wall", "*_wall"),
    ("Pane", "*_pane *_bars"),
    ("Stairs", "*_stairs"),
    ("Leaves", "*_leaves"),
    ("Plant", "pale_moss_carpet pale_hanging_moss"),
    (
        "Fixture",
        "*torch *_sign *_banner *_carpet ladder lantern soul_lantern snow amethyst_cluster \
         *_amethyst_bud spore_blossom hanging_roots *copper_lantern shelf_mushroom",
    ),
    ("Cake", "*cake"),
    ("Bed", "*_bed"),
    ("SnowyGround", "grass_block podzol mycelium"),
    ("MushroomBlock", "*_mushroom_block mushroom_stem"),
    ("Campfire", "*campfire"),
    ("RedstoneOre", "*redstone_ore"),
    ("Composter", "composter"),
    ("Jukebox", "jukebox"),
    ("Inert", "potted_*"),
    ("Liquid", "water lava"),
    ("BubbleColumn", "bubble_column"),
    ("BubbleSource", "soul_sand magma_block"),
    ("Sponge", "sponge"),
    ("Falling", "sand red_sand gravel *_concrete_powder *anvil dragon_egg suspicious_*"),
    ("Scaffolding", "scaffolding"),
    ("Farmland", "farmland dirt_path"),
    ("Fire", "fire soul_fire"),
    ("Crop", "wheat carrots potatoes beetroots *melon_stem *pumpkin_stem torchflower_crop"),
    ("Stalk", "sugar_cane cactus bamboo bamboo_sapling"),
    ("Shoot", "kelp kelp_plant *_vines *_vines_plant"),
    ("Vine", "vine glow_lichen sculk_vein resin_clump"),
    ("Coral", "*_coral *_coral_fan *_coral_wall_fan"),
    ("Inert", "dead_*_coral_block"),
    ("Coral", "*_coral_block"),
    (
        "Plant",
        "*_sapling grass fern dead_bush *seagrass dandelion poppy blue_orchid allium azure_bluet \
         *_tulip oxeye_daisy cornflower wither_rose lily_of_the_valley *_mushroom lily_pad \
         nether_wart cocoa sweet_berry_bush *_fungus crimson_roots warped_roots nether_sprouts \
         *azalea sunflower lilac rose_bush peony tall_grass large_fern sea_pickle \
         mangrove_propagule frogspawn torchflower pink_petals pitcher_* *_eyeblossom wildflowers \
         leaf_litter bush firefly_bush *_dry_grass cactus_flower golden_dandelion red_shrub",
    ),
    (
        "Fragile",
        "chorus_* small_dripleaf big_dripleaf_stem pointed_dripstone sulfur_spike nether_portal",
    ),
];

const WITH_BLOCK_ENTITY: &str = "*_sign *_banner *_bed *_skull *shulker_box *chest barrel *furnace \
    smoker hopper dispenser dropper brewing_stand comparator daylight_detector *command_block \
    structure_block jigsaw beacon conduit bell jukebox lectern *campfire beehive bee_nest spawner \
    enchanting_table end_portal end_gateway moving_piston *sculk_sensor \
    zombie_*head player_*head creeper_*head dragon_*head piglin_*head sculk_catalyst \
    sculk_shrieker chiseled_bookshelf suspicious_* decorated_pot crafter trial_spawner vault \
    creaking_heart test_* *_shelf *golem_statue potent_sulfur";

pub fn kind(name: &str) -> &'static str {
    classify(name, KINDS).unwrap_or("Inert")
}

pub fn has_block_entity(name: &str) -> bool {
    fits(name, WITH_BLOCK_ENTITY) && name != "straw_bed"
}
