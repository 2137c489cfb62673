//! What composters make of each item.
//!
//! Lists are of names, in which `*` stands for any text.

use redwire_blocks::Item;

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

pub(crate) fn compost_chance(item: Item) -> Option<u32> {
    COMPOST.iter().find(|(_, list)| is_one_of(item, list)).map(|&(chance, _)| chance)
}

#[cfg(test)]
mod tests {
    use redwire_blocks::Game;

    use super::*;

    #[test]
    fn later_items_compost_as_in_the_game() {
        let item = |name| Item::from_name(name).unwrap();
        let chances = ["torchflower", "pale_moss_block", "pitcher_pod", "golden_dandelion"]
            .map(|name| compost_chance(item(name)));
        assert_eq!(chances, [Some(85), Some(65), Some(30), None]);
        assert_eq!(Item::all_in(Game::V26_3).filter_map(compost_chance).count(), 122);
    }
}
