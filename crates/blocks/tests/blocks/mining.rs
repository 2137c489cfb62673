use redwire_blocks::tile::Tile;
use redwire_blocks::{Block as B, Game, Item as I, Tool};

/// The values are the 26.3 server's, as humanfia/redstone-formalization lists them.
#[test]
fn blocks_resist_blasts_as_in_the_game() {
    let cases = [
        (B::TNT, 0.0),
        (B::SHELF_MUSHROOM, 0.0),
        (B::STRAW_BED, 0.2),
        (B::GLASS, 0.3),
        (B::INFESTED_STONE, 0.75),
        (B::RED_WOOL_SLAB, 0.8),
        (B::PISTON, 1.5),
        (B::RED_CONCRETE_STAIRS, 1.8),
        (B::WATER_CAULDRON, 2.0),
        (B::POPLAR_PLANKS, 3.0),
        (B::HOPPER, 4.8),
        (B::CUT_COPPER_STAIRS, 6.0),
        (B::CINNABAR, 6.0),
        (B::WATER, 100.0),
        (B::OBSIDIAN, 1200.0),
        (B::BEDROCK, 3_600_000.0),
    ];
    for (block, resistance) in cases {
        assert_eq!(block.blast_resistance(), resistance, "{block}");
    }
    let ice = Tile::from_id(79).unwrap();
    assert_eq!((ice.friction(), ice.blast_resistance()), (0.98, 0.5));
}

/// Each is minecraft-data's hardness times 30, or 100 if the drops are lost, over the tool's speed.
#[test]
fn breaking_takes_as_long_as_hardness_and_tool_say() {
    let cases = [
        (B::STONE, I::AIR, 0, 150),
        (B::STONE, I::WOODEN_PICKAXE, 0, 23),
        (B::STONE, I::COPPER_PICKAXE, 0, 9),
        (B::STONE, I::DIAMOND_PICKAXE, 0, 6),
        (B::STONE, I::DIAMOND_PICKAXE, 5, 2),
        (B::STONE, I::DIAMOND_SHOVEL, 5, 150),
        (B::NETHERRACK, I::DIAMOND_PICKAXE, 2, 0),
        (B::OBSIDIAN, I::IRON_PICKAXE, 0, 834),
        (B::OBSIDIAN, I::DIAMOND_PICKAXE, 0, 188),
        (B::OBSIDIAN, I::NETHERITE_PICKAXE, 0, 167),
        (B::IRON_ORE, I::GOLDEN_PICKAXE, 0, 25),
        (B::IRON_ORE, I::STONE_PICKAXE, 0, 23),
        (B::CRAFTER, I::WOODEN_PICKAXE, 0, 23),
        (B::GRASS_BLOCK, I::STICK, 0, 18),
        (B::DIRT, I::IRON_SHOVEL, 0, 3),
        (B::OAK_LOG, I::STONE_AXE, 0, 15),
        (B::HAY_BLOCK, I::WOODEN_HOE, 0, 8),
        (B::COBWEB, I::AIR, 0, 400),
        (B::COBWEB, I::WOODEN_SWORD, 0, 8),
        (B::MELON, I::IRON_SWORD, 0, 20),
        (B::BAMBOO, I::IRON_SWORD, 0, 0),
        (B::WHITE_WOOL, I::SHEARS, 0, 5),
        (B::OAK_LEAVES, I::SHEARS, 0, 0),
        (B::TORCH, I::AIR, 0, 0),
    ];
    for (block, item, efficiency, ticks) in cases {
        let tool = Tool::new(item).with_efficiency(efficiency);
        assert_eq!(block.break_ticks(tool), Some(ticks), "{block} with {item}");
    }
    for block in [B::BEDROCK, B::MOVING_PISTON, B::WATER] {
        assert_eq!(block.break_ticks(Tool::new(I::NETHERITE_PICKAXE)), None, "{block}");
    }
}

#[test]
fn some_tool_harvests_every_block_that_can_be_broken() {
    let tools = [I::DIAMOND_PICKAXE, I::WOODEN_SHOVEL, I::SHEARS].map(Tool::new);
    for block in B::all_in(Game::V26_3).filter(|block| block.hardness().is_some()) {
        assert!(tools.iter().any(|&tool| block.is_harvested_by(tool)), "{block}");
    }
}

#[test]
fn items_and_blocks_lead_to_each_other() {
    for item in I::all_in(Game::V26_3) {
        assert!(item.block().is_none_or(|block| block.item() == Some(item)), "{item}");
    }
    let both_ways = [
        (B::REDSTONE_WIRE, I::REDSTONE),
        (B::TRIPWIRE, I::STRING),
        (B::WHEAT, I::WHEAT_SEEDS),
        (B::MELON_STEM, I::MELON_SEEDS),
        (B::CAVE_VINES, I::GLOW_BERRIES),
        (B::TORCH, I::TORCH),
        (B::BRICK_WALL, I::BRICK_WALL),
    ];
    for (block, item) in both_ways {
        assert_eq!((block.item(), item.block()), (Some(item), Some(block)));
    }
    assert_eq!(B::POPLAR_WALL_HANGING_SIGN.item(), Some(I::POPLAR_HANGING_SIGN));
    assert_eq!([I::WHEAT, I::AIR, I::MINECART].map(I::block), [None; 3]);
}

#[test]
fn only_what_cannot_be_held_has_no_item() {
    let is_filled = |name: &str| name.starts_with("potted_") || name.ends_with("candle_cake");
    let blocks = B::all_in(Game::V26_3).filter(|block| block.item().is_none());
    let names: Vec<_> = blocks.map(B::name).filter(|name| !is_filled(name)).collect();
    assert_eq!(
        names.join(" "),
        "air water lava piston_head moving_piston fire soul_fire nether_portal end_portal \
         end_gateway frosted_ice void_air cave_air bubble_column"
    );
}
