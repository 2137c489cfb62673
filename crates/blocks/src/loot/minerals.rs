//! The loot of ores, soils, glass and the other blocks that only Silk Touch gets whole.

use super::{Luck, Stacks, named};
use crate::tool::Shape;
use crate::{Block as B, BlockState, Item as I, Kind, Material, Property, Tool};

/// The odds of flint from gravel, and of nuggets from gilded blackstone.
const FIND_ODDS: &[u8] = &[10, 7, 4, 1];

/// `None` if the block is not one of these.
pub(super) fn loot(state: BlockState, tool: Tool, luck: &mut Luck) -> Option<Stacks> {
    let block = state.block();
    if let Some(host) = block.name().strip_prefix("infested_") {
        return Some(Vec::from_iter(named(host, tool.has_silk_touch.into())));
    }
    let layers = state.number(Property::Layers).map_or(0, u32::from);
    let stack = match block {
        B::FARMLAND | B::DIRT_PATH => (I::DIRT, 1),
        B::SNOW if !tool.has_silk_touch => (I::SNOWBALL, layers),
        B::SNOW if layers == 8 => (I::SNOW_BLOCK, 1),
        B::SNOW => (I::SNOW, layers),
        _ if tool.has_silk_touch => return None,
        _ if is_lost(block) => return Some(Vec::new()),
        B::GRAVEL | B::GILDED_BLACKSTONE if !luck.one_in(FIND_ODDS) => return None,
        _ if block.kind() == Kind::Coral => named(&format!("dead_{}", block.name()), 1)?,
        _ => remains(block, tool, luck)?,
    };
    Some(vec![stack])
}

/// Whether nothing is left of it without Silk Touch.
fn is_lost(block: B) -> bool {
    let name = block.name();
    (block != B::TINTED_GLASS && (name.ends_with("glass") || name.ends_with("glass_pane")))
        || matches!(block.material(), Material::Ice | Material::DenseIce)
        || (block.kind() == Kind::Coral && !name.ends_with("_block"))
        || name.contains("sculk")
        || name.ends_with("_amethyst_bud")
        || matches!(block, B::TURTLE_EGG | B::BEE_NEST | B::CHISELED_BOOKSHELF | B::MUSHROOM_STEM)
}

/// What it breaks into without Silk Touch.
fn remains(block: B, tool: Tool, luck: &mut Luck) -> Option<(I, u32)> {
    Some(match block {
        B::STONE => (I::COBBLESTONE, 1),
        B::DEEPSLATE => (I::COBBLED_DEEPSLATE, 1),
        B::GRASS_BLOCK | B::PODZOL | B::MYCELIUM => (I::DIRT, 1),
        B::CRIMSON_NYLIUM | B::WARPED_NYLIUM => (I::NETHERRACK, 1),
        B::CLAY => (I::CLAY_BALL, 4),
        B::SNOW_BLOCK => (I::SNOWBALL, 4),
        B::BOOKSHELF => (I::BOOK, 3),
        B::ENDER_CHEST => (I::OBSIDIAN, 8),
        B::CAMPFIRE => (I::CHARCOAL, 2),
        B::SOUL_CAMPFIRE => (I::SOUL_SOIL, 1),
        B::GRAVEL => (I::FLINT, 1),
        B::GILDED_BLACKSTONE => (I::GOLD_NUGGET, luck.between(2, 5)),
        B::COAL_ORE | B::DEEPSLATE_COAL_ORE => (I::COAL, luck.multiplied(1, 1)),
        B::IRON_ORE | B::DEEPSLATE_IRON_ORE => (I::RAW_IRON, luck.multiplied(1, 1)),
        B::GOLD_ORE | B::DEEPSLATE_GOLD_ORE => (I::RAW_GOLD, luck.multiplied(1, 1)),
        B::DIAMOND_ORE | B::DEEPSLATE_DIAMOND_ORE => (I::DIAMOND, luck.multiplied(1, 1)),
        B::EMERALD_ORE | B::DEEPSLATE_EMERALD_ORE => (I::EMERALD, luck.multiplied(1, 1)),
        B::COPPER_ORE | B::DEEPSLATE_COPPER_ORE => (I::RAW_COPPER, luck.multiplied(2, 5)),
        B::LAPIS_ORE | B::DEEPSLATE_LAPIS_ORE => (I::LAPIS_LAZULI, luck.multiplied(4, 9)),
        B::REDSTONE_ORE | B::DEEPSLATE_REDSTONE_ORE => (I::REDSTONE, luck.with_bonus(4, 5)),
        B::NETHER_QUARTZ_ORE => (I::QUARTZ, luck.multiplied(1, 1)),
        B::NETHER_GOLD_ORE => (I::GOLD_NUGGET, luck.multiplied(2, 6)),
        B::AMETHYST_CLUSTER if tool.shape == Shape::Pickaxe => {
            (I::AMETHYST_SHARD, luck.multiplied(4, 4))
        }
        B::AMETHYST_CLUSTER => (I::AMETHYST_SHARD, 2),
        B::GLOWSTONE => (I::GLOWSTONE_DUST, luck.with_bonus(2, 4).min(4)),
        B::SEA_LANTERN => (I::PRISMARINE_CRYSTALS, luck.with_bonus(2, 3).min(5)),
        B::MELON => (I::MELON_SLICE, luck.with_bonus(3, 7).min(9)),
        B::CREAKING_HEART => (I::RESIN_CLUMP, luck.with_bonus(1, 3).min(9)),
        B::RED_MUSHROOM_BLOCK => (I::RED_MUSHROOM, luck.between(0, 8).saturating_sub(6)),
        B::BROWN_MUSHROOM_BLOCK => (I::BROWN_MUSHROOM, luck.between(0, 8).saturating_sub(6)),
        _ => return None,
    })
}
