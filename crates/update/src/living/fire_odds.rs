//! How readily each block catches fire and burns away.

use std::sync::LazyLock;

use redwire_blocks::{Block, BlockState, Game, Material, Property};

use crate::items::uses::is_listed;

#[derive(Clone, Copy, Default)]
pub(super) struct Odds {
    /// How much it draws fire into the air beside it.
    pub catches: u32,
    /// How soon a fire beside it consumes it.
    pub burns: u32,
}

/// The first line that fits counts.
const ODDS: [(u32, u32, &str); 12] = [
    (0, 0, "moss_carpet potted_* crimson_* warped_*"),
    (5, 5, "*_log *_wood coal_block *bamboo_block"),
    (5, 20, "composter beehive mangrove_roots bamboo_mosaic"),
    (5, 100, "pale_moss_* pale_hanging_moss"),
    (15, 20, "target"),
    (15, 60, "cave_vines*"),
    (15, 100, "tnt vine glow_lichen"),
    (30, 20, "bookshelf lectern bee_nest *_shelf"),
    (30, 60, "*_leaves *_wool *_wool_stairs *_wool_slab dried_kelp_block *azalea hanging_roots"),
    (60, 20, "hay_block *_carpet"),
    (60, 60, "bamboo scaffolding"),
    (
        60,
        100,
        "grass tall_grass *fern dead_bush sunflower lilac rose_bush peony dandelion poppy \
         blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower lily_of_the_valley \
         wither_rose sweet_berry_bush spore_blossom *_dripleaf big_dripleaf_stem \
         torchflower pitcher_plant pink_petals wildflowers leaf_litter cactus_flower *_eyeblossom \
         bush firefly_bush *_dry_grass golden_dandelion red_shrub",
    ),
];
/// These burn if they are of wood from the Overworld.
const CARPENTRY: &str = "*_planks *_slab *_stairs *_fence *_fence_gate";

pub(super) fn of(state: BlockState) -> Odds {
    static BY_BLOCK: LazyLock<Vec<Odds>> =
        LazyLock::new(|| Block::all_in(Game::LATEST).map(look_up).collect());
    if state.is(Property::Waterlogged) {
        return Odds::default();
    }
    BY_BLOCK[usize::from(state.block().id())]
}

fn look_up(block: Block) -> Odds {
    if block.material() == Material::Wood && is_listed(block.name(), CARPENTRY) {
        return Odds { catches: 5, burns: 20 };
    }
    let line = ODDS.iter().find(|line| is_listed(block.name(), line.2));
    line.map_or(Odds::default(), |&(catches, burns, _)| Odds { catches, burns })
}
