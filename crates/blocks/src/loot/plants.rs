//! The loot of crops, leaves and the other things that grow or that shears cut.

use super::{Luck, Stacks, itself, named};
use crate::tool::Shape;
use crate::{Block as B, BlockState, Item as I, Kind, Property, Tool, Value};

/// `None` if the block is not one of these.
pub(super) fn loot(state: BlockState, tool: Tool, luck: &mut Luck) -> Option<Stacks> {
    let block = state.block();
    let is_sheared = tool.shape == Shape::Shears;
    let is_whole = is_sheared || tool.has_silk_touch;
    let is_upper = state.get(Property::Half) == Some(Value::Upper);
    let own = |is_dropped: bool| if is_dropped { itself(state) } else { Vec::new() };
    Some(match block {
        B::TALL_GRASS if is_sheared => vec![(I::GRASS, 2)],
        B::LARGE_FERN if is_sheared => vec![(I::FERN, 2)],
        B::TALL_SEAGRASS if is_sheared => vec![(I::SEAGRASS, 2)],
        B::GRASS | B::FERN | B::DEAD_BUSH if is_sheared => itself(state),
        B::SEAGRASS | B::TALL_SEAGRASS | B::VINE | B::GLOW_LICHEN => own(is_sheared),
        B::NETHER_SPROUTS | B::HANGING_ROOTS | B::SMALL_DRIPLEAF => own(is_sheared),
        B::BUSH | B::SHORT_DRY_GRASS | B::TALL_DRY_GRASS | B::PALE_HANGING_MOSS => own(is_whole),
        _ if is_upper => Vec::new(),
        B::TALL_GRASS | B::LARGE_FERN => vec![(I::WHEAT_SEEDS, luck.one_in(&[8]).into())],
        B::GRASS | B::FERN if luck.one_in(&[8]) => {
            vec![(I::WHEAT_SEEDS, luck.between(1, 1 + 2 * luck.fortune))]
        }
        B::GRASS | B::FERN => Vec::new(),
        B::DEAD_BUSH => vec![(I::STICK, luck.between(0, 2))],
        B::COBWEB if !is_whole => vec![(I::STRING, 1)],
        B::WEEPING_VINES | B::WEEPING_VINES_PLANT | B::TWISTING_VINES | B::TWISTING_VINES_PLANT => {
            let chance = [0.33, 0.55, 0.77].get(luck.fortune as usize).copied();
            own(is_whole || chance.is_none_or(|chance| luck.chance(chance)))
        }
        B::CAVE_VINES | B::CAVE_VINES_PLANT => own(state.is(Property::Berries)),
        B::PALE_MOSS_CARPET => own(state.is(Property::Bottom)),
        B::CHORUS_PLANT => vec![(I::CHORUS_FRUIT, luck.between(0, 1))],
        _ if block.kind() == Kind::Leaves && !is_whole => leaves(block, luck),
        _ => harvest(state, luck)?,
    })
}

/// The loot of what ripens, where it is not the one seed that was planted.
fn harvest(state: BlockState, luck: &mut Luck) -> Option<Stacks> {
    let seed = state.block().item()?;
    let mut seeds = || (seed, 1 + luck.successes(3 + luck.fortune, 4.0 / 7.0));
    // A stem that bears fruit is fully grown, and has no age.
    let age = state.number(Property::Age).map_or(7, u32::from);
    Some(match (state.block(), age) {
        (B::WHEAT, 7) => vec![(I::WHEAT, 1), seeds()],
        (B::BEETROOTS, 3) => vec![(I::BEETROOT, 1), seeds()],
        (B::CARROTS, 7) => vec![(seed, 1), seeds()],
        (B::POTATOES, 7) => {
            vec![(seed, 1), seeds(), (I::POISONOUS_POTATO, luck.one_in(&[50]).into())]
        }
        (B::NETHER_WART, 3) => vec![(seed, luck.with_bonus(2, 4))],
        (B::COCOA, 2) => vec![(seed, 3)],
        (B::SHELF_MUSHROOM, 1) => vec![(seed, 2)],
        (B::PITCHER_CROP, 4) => vec![(I::PITCHER_PLANT, 1)],
        (B::SWEET_BERRY_BUSH, 2..) => vec![(seed, luck.with_bonus(age - 1, age))],
        (B::SWEET_BERRY_BUSH, _) | (B::MANGROVE_PROPAGULE, ..4) => Vec::new(),
        _ if matches!(seed, I::MELON_SEEDS | I::PUMPKIN_SEEDS) => {
            vec![(seed, luck.successes(3, f64::from(age + 1) / 15.0))]
        }
        _ => return None,
    })
}

fn leaves(block: B, luck: &mut Luck) -> Stacks {
    let odds: &[u8] =
        if block == B::JUNGLE_LEAVES { &[40, 36, 32, 24, 10] } else { &[20, 16, 12, 10] };
    let mut stacks = Vec::from_iter(sapling(block).filter(|_| luck.one_in(odds)));
    if luck.one_in(&[50, 45, 40, 30, 10]) {
        stacks.push((I::STICK, luck.between(1, 2)));
    }
    if matches!(block, B::OAK_LEAVES | B::DARK_OAK_LEAVES) && luck.one_in(&[200, 180, 160, 120, 40])
    {
        stacks.push((I::APPLE, 1));
    }
    stacks
}

/// What grows into a tree with these leaves. Those of mangroves drop no such thing.
fn sapling(leaves: B) -> Option<(I, u32)> {
    match leaves.name().trim_end_matches("_leaves") {
        tree if tree.ends_with("azalea") => named(tree, 1),
        tree if tree.ends_with("poplar") => Some((I::POPLAR_SAPLING, 1)),
        tree => named(&format!("{tree}_sapling"), 1),
    }
}
