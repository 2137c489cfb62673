//! Drops without a tool are the 26.3 server's, as humanfia/redstone-formalization lists them. Those
//! with one are from a model's memory of the game's loot tables.

use redwire_blocks::{Block, BlockState, Game, Item, Tool};

const PICKAXE: Item = Item::DIAMOND_PICKAXE;

fn text(stacks: Vec<(Item, u32)>) -> String {
    Vec::from_iter(stacks.iter().map(|(item, count)| format!("{count} {item:?}"))).join(", ")
}

/// Each line is a state, a colon and what it drops whatever the luck.
fn check(tool: Option<Tool>, table: &str) {
    for (state, expected) in table.lines().map(|line| line.trim().split_once(':').unwrap()) {
        let state: BlockState = state.parse().unwrap();
        for luck in [0.0, 0.999] {
            assert_eq!(text(state.drops(tool, || luck)), expected.trim(), "{state}");
        }
    }
}

#[test]
fn what_a_piston_breaks_drops_by_its_state() {
    check(
        None,
        "stone: 1 cobblestone
        hopper: 1 hopper
        red_shulker_box: 1 red_shulker_box
        redstone_wall_torch: 1 redstone_torch
        redstone_wire: 1 redstone
        oak_slab[type=double]: 2 oak_slab
        oak_stairs[half=top]: 1 oak_stairs
        iron_door[half=lower]: 1 iron_door
        iron_door[half=upper]:
        lilac[half=upper]:
        red_bed[part=head]: 1 red_bed
        red_bed[part=foot]:
        wheat[age=6]: 1 wheat_seeds
        cocoa[age=2]: 3 cocoa_beans
        pitcher_crop[age=4,half=lower]: 1 pitcher_plant
        sweet_berry_bush[age=1]:
        cave_vines_plant[berries=true]: 1 glow_berries
        cave_vines[berries=false]:
        red_candle[candles=3]: 3 red_candle
        red_candle_cake: 1 red_candle
        sea_pickle[pickles=4]: 4 sea_pickle
        leaf_litter[segment_amount=2]: 2 leaf_litter
        resin_clump[up=true,east=true]: 2 resin_clump
        potted_azalea_bush: 1 flower_pot, 1 azalea
        potted_dead_bush: 1 flower_pot, 1 dead_bush
        composter[level=8]: 1 composter, 1 bone_meal
        amethyst_cluster: 2 amethyst_shard
        tube_coral_block: 1 dead_tube_coral_block
        dead_tube_coral_block: 1 dead_tube_coral_block
        tinted_glass: 1 tinted_glass
        ender_chest: 8 obsidian
        cobweb: 1 string
        tnt[unstable=true]:
        snow[layers=5]:",
    );
}

#[test]
fn a_blast_gets_snow_and_chorus_flowers() {
    let blasted = |state: &str| text(state.parse::<BlockState>().unwrap().blasted_drops(|| 0.0));
    assert_eq!(blasted("snow[layers=5]"), "5 snowball");
    assert_eq!(blasted("chorus_flower"), "1 chorus_flower");
    assert_eq!(blasted("diamond_ore"), "1 diamond");
}

#[test]
fn the_blocks_that_a_blast_leaves_nothing_of_are_the_servers() {
    let families = "glass coral sculk infested_ command_block _amethyst _portal air ice _bed test_";
    let is_in_family = |name: &str| families.split(' ').any(|word| name.contains(word));
    let gives_nothing = |block: &Block| {
        let is_empty = |state: BlockState| {
            [0.0, 0.999].iter().all(|&it| state.blasted_drops(|| it).is_empty())
        };
        block.states().all(is_empty)
    };
    let blocks = Block::all_in(Game::V26_3).filter(gives_nothing).map(Block::name);
    let mut names: Vec<_> = blocks.filter(|name| !is_in_family(name)).collect();
    names.sort_unstable();
    assert_eq!(
        names.join(" "),
        "barrier bedrock bee_nest bubble_column bush cake chiseled_bookshelf end_gateway fire \
         frogspawn glow_lichen hanging_roots jigsaw lava light moving_piston mushroom_stem \
         nether_sprouts pale_hanging_moss piston_head powder_snow reinforced_deepslate seagrass \
         short_dry_grass small_dripleaf soul_fire spawner structure_block structure_void \
         suspicious_gravel suspicious_sand tall_dry_grass tall_seagrass trial_spawner turtle_egg \
         vault vine water"
    );
    let members = "glass red_stained_glass_pane tube_coral dead_tube_coral_wall_fan sculk_vein \
        calibrated_sculk_sensor infested_stone command_block small_amethyst_bud blue_ice cave_air";
    assert!(members.split(' ').all(|name| gives_nothing(&Block::from_name(name).unwrap())));
}

#[test]
fn the_tool_decides_what_a_player_gets() {
    check(Some(Tool::HAND), "stone:\ndirt: 1 dirt\ncobweb:\nsnow:\nvine:");
    check(Some(Tool::new(Item::STONE_PICKAXE)), "iron_ore: 1 raw_iron\ndiamond_ore:");
    check(Some(Tool::new(PICKAXE)), "amethyst_cluster: 4 amethyst_shard");
    check(
        Some(Tool::new(Item::SHEARS)),
        "oak_leaves: 1 oak_leaves
        cobweb: 1 cobweb
        large_fern[half=upper]: 2 fern
        twisting_vines_plant: 1 twisting_vines
        glow_lichen[up=true,down=true]: 2 glow_lichen",
    );
    check(
        Some(Tool::new(PICKAXE).with_silk_touch().with_fortune(3)),
        "stone: 1 stone
        diamond_ore: 1 diamond_ore
        gravel: 1 gravel
        glass: 1 glass
        tube_coral_wall_fan: 1 tube_coral_fan
        infested_deepslate: 1 deepslate
        turtle_egg[eggs=3]: 1 turtle_egg
        farmland: 1 dirt
        vine:
        spawner:
        budding_amethyst:",
    );
    let shovel = Tool::new(Item::IRON_SHOVEL).with_silk_touch();
    check(Some(shovel), "snow[layers=3]: 3 snow\nsnow[layers=8]: 1 snow_block");
}

#[test]
fn chance_and_fortune_give_the_right_ranges_and_means() {
    let cases = [
        ("diamond_ore", 3, Item::DIAMOND, 1, 4, 2.2),
        ("lapis_ore", 3, Item::LAPIS_LAZULI, 4, 36, 14.3),
        ("copper_ore", 0, Item::RAW_COPPER, 2, 5, 3.5),
        ("redstone_ore", 3, Item::REDSTONE, 4, 8, 6.0),
        ("glowstone", 3, Item::GLOWSTONE_DUST, 2, 4, 11.0 / 3.0),
        ("melon", 0, Item::MELON_SLICE, 3, 7, 5.0),
        ("gravel", 0, Item::FLINT, 0, 1, 0.1),
        ("gravel", 9, Item::FLINT, 1, 1, 1.0),
        ("wheat[age=7]", 0, Item::WHEAT_SEEDS, 1, 4, 19.0 / 7.0),
        ("carrots[age=7]", 3, Item::CARROT, 2, 8, 38.0 / 7.0),
        ("potatoes[age=7]", 0, Item::POISONOUS_POTATO, 0, 1, 0.02),
        ("nether_wart[age=3]", 0, Item::NETHER_WART, 2, 4, 3.0),
        ("sweet_berry_bush[age=3]", 0, Item::SWEET_BERRIES, 2, 3, 2.5),
        ("attached_melon_stem", 0, Item::MELON_SEEDS, 0, 3, 1.6),
        ("red_mushroom_block", 0, Item::RED_MUSHROOM, 0, 2, 1.0 / 3.0),
        ("grass", 0, Item::WHEAT_SEEDS, 0, 1, 0.125),
        ("weeping_vines_plant", 0, Item::WEEPING_VINES, 0, 1, 0.33),
        ("jungle_leaves", 0, Item::JUNGLE_SAPLING, 0, 1, 0.025),
        ("red_poplar_leaves", 3, Item::POPLAR_SAPLING, 0, 1, 0.1),
        ("mangrove_leaves", 0, Item::STICK, 0, 2, 0.03),
    ];
    const ROLLS: u32 = 20_000;
    let mut random = fastrand::Rng::with_seed(1);
    for (state, fortune, item, least, most, mean) in cases {
        let state: BlockState = state.parse().unwrap();
        let tool = Some(Tool::new(PICKAXE).with_fortune(fortune));
        let roll = |_| {
            let stacks = state.drops(tool, || random.f64());
            stacks.iter().filter(|stack| stack.0 == item).map(|stack| stack.1).sum()
        };
        let counts: Vec<u32> = (0..ROLLS).map(roll).collect();
        assert_eq!(
            (counts.iter().min(), counts.iter().max()),
            (Some(&least), Some(&most)),
            "{state}"
        );
        let average = |of: &dyn Fn(f64) -> f64| {
            counts.iter().map(|&count| of(count.into())).sum::<f64>() / f64::from(ROLLS)
        };
        let error = (average(&|count| (count - mean).powi(2)) / f64::from(ROLLS)).sqrt();
        assert!((average(&|count| count) - mean).abs() <= 4.0 * error, "{state}");
    }
}

#[test]
fn no_block_drops_an_item_of_a_later_version() {
    // The creaking heart was an experiment before there was resin.
    let blocks = Block::all_in(Game::V26_3).filter(|&block| block != Block::CREAKING_HEART);
    for state in blocks.flat_map(Block::states) {
        for (item, count) in state.drops(None, || 0.0) {
            assert!(item.since() <= state.since() && count > 0, "{state} drops {item}");
        }
    }
}
