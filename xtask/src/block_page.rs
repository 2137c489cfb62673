//! `cargo xtask blocks`: writes `docs/blocks.md` from what the engines say of each block.

use std::collections::BTreeMap;
use std::path::PathBuf;

use redwire::Block;
use redwire::blocks::Game;
use redwire::update::Coverage;

use crate::codegen::{classify, fits};

const OPENING: &str = "\
<!-- Written by `cargo xtask blocks`. Change xtask/src/block_page.rs, not this file. -->
# Blocks

Every block of Minecraft Java from 1.18.2 to 26.3, by how much of it is simulated. Beside
later blocks stands the first version that has them, if only as an experiment. `grass` and `chain` are
also known by their later names, `short_grass` and `iron_chain`.

- **Modelled** blocks follow the game's rules: see [mechanisms](mechanisms.md), [containers](containers.md),
  [entities](entities.md) and [the living world](living-world.md).
- **Warned** blocks stay as they are, and a run warns where the game might change one or have it act.
- **Inert** blocks do nothing themselves. They still hold, conduct, shine, move, burn and hold water.
- A build with a **refused** block is not simulated, unless `--assume` names another in its place.

There are no players and no weather, and mobs have no will of their own. In Rust, `redwire::update::Coverage::of`
gives a block's class.

In a name, `WOOD` stands for each of oak, spruce, birch, jungle, acacia and dark_oak, and `COLOUR` for
each of the sixteen dyes, such as `light_blue`.
";

const SETS: [(&str, &str); 2] = [
    ("WOOD", "oak spruce birch jungle acacia dark_oak"),
    (
        "COLOUR",
        "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown \
         green red black",
    ),
];

/// The inert blocks are too many for one row, so each of these gets its own. The first that fits counts.
const FAMILIES: &[&str] = &[
    "potted_* flower_pot",
    "*stone_slab *brick_slab",
    "*_slab",
    "*_ore ancient_debris raw_*",
    "*_planks *_log *_wood *_stem *_hyphae",
    "*_wool *glass *terracotta *_concrete *candle",
    "*_skull *_head",
    "*bricks *_tiles",
    "infested_* chiseled_* polished_* smooth_* cut_* *_pillar",
    "*_block *copper",
    "*stone *deepslate granite diorite andesite basalt tuff calcite bedrock netherrack *obsidian \
     *prismarine *dirt clay soul_soil",
];

/// The first line whose patterns fit a block counts.
const DIFFERENCES: &[(&str, &str)] = &[
    ("There is no lightning", "waxed_*lightning_rod oxidized_lightning_rod"),
    ("There is no lightning, and it does not oxidise", "*lightning_rod"),
    ("It does not wake or sleep", "*_eyeblossom creaking_heart"),
    ("", "potted_* waxed_* oxidized_* dead_* raw_* *copper_ore"),
    ("It would hear every piston and door nearby", "*sculk_sensor"),
    ("It gathers no experience", "*furnace smoker"),
    ("No command runs, and no structure is loaded", "*command_block structure_block"),
    ("What it shoots is gone, and it uses nothing on a mob", "dispenser"),
    ("Nothing is shot, so an action stands for the hit", "target"),
    ("It does not open", "*shulker_box"),
    ("An action stands for the players who look in", "chest trapped_chest barrel"),
    ("A click does not turn it away from the player", "*_fence_gate"),
    ("The time of day stands still", "daylight_detector"),
    ("Rain, snow and dripstone do not fill it", "*cauldron"),
    ("There are no bees", "beehive bee_nest"),
    ("It never freezes", "water"),
    ("It flows as in the Overworld", "lava"),
    ("It ticks only where fire may spread, and lights no portal", "fire"),
    ("", "bamboo_sapling"),
    ("No tree appears", "*_sapling mangrove_propagule"),
    ("It does not break, and a tilted one is refused", "big_dripleaf"),
    (
        "It does not grow, join its neighbours, fall or break",
        "chorus_* small_dripleaf big_dripleaf_stem pointed_dripstone sulfur_spike nether_portal",
    ),
    (
        "It does not oxidise",
        "*copper copper_block *copper_slab *copper_stairs *copper_door *copper_trapdoor \
         *copper_grate *copper_bulb *copper_bars *copper_chain *copper_lantern *copper_chest \
         *golem_statue",
    ),
    ("It does not bud, hatch or melt", "budding_amethyst turtle_egg frosted_ice"),
    ("It does not hatch", "frogspawn sniffer_egg dried_ghast"),
    ("It does not grow", "pitcher_crop"),
    ("It does not notice water, or erupt", "potent_sulfur"),
    ("No player or mob sets it off", "sculk_catalyst sculk_shrieker trial_spawner vault"),
    ("No test runs", "test_*"),
    ("A player can place it without a wall", "*_wall_hanging_sign"),
    ("No mob comes of it", "spawner"),
];

pub fn run() -> anyhow::Result<()> {
    Ok(std::fs::write(path(), page())?)
}

fn path() -> PathBuf {
    crate::workspace_root().join("docs/blocks.md")
}

fn page() -> String {
    let mut tables: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    for block in Block::all_in(Game::LATEST) {
        let coverage = Coverage::of(block);
        let difference = classify(block.name(), DIFFERENCES).unwrap_or_default();
        let family = FAMILIES.iter().position(|family| fits(block.name(), family));
        let family = family.filter(|_| coverage == Coverage::Inert);
        let row = (block.kind(), difference, family, block.since() > Game::default());
        tables.entry(coverage).or_default().entry(row).or_default().push(block);
    }
    let mut page = OPENING.to_owned();
    for (coverage, rows) in tables {
        page += &format!("\n## {coverage:?}\n\n| Blocks | Known differences |\n|---|---|\n");
        for ((_, difference, ..), blocks) in rows {
            let lists: Vec<_> =
                blocks.chunk_by(|a, b| a.since() == b.since()).map(listed).collect();
            page += &format!("| {} | {difference} |\n", lists.join("; "));
        }
    }
    page
}

/// Blocks that came in the same version.
fn listed(blocks: &[Block]) -> String {
    let names: Vec<_> = blocks.iter().map(|block| block.name()).collect();
    let list = format!("`{}`", shortened(&names).join("`, `"));
    match blocks[0].since() {
        Game::V1_18_2 => list,
        since => format!("{list} ({since})"),
    }
}

/// The names, with each whole set of colours or woods as one.
fn shortened(names: &[&str]) -> Vec<String> {
    let in_set = |name: &str, (set, words): (&str, &str)| {
        words.split(' ').find_map(|word| {
            let (start, end) = name.split_once(word)?;
            let has = |other| names.contains(&&*format!("{start}{other}{end}"));
            words.split(' ').all(has).then(|| format!("{start}{set}{end}"))
        })
    };
    let mut short = Vec::new();
    for &name in names {
        let name = SETS.into_iter().find_map(|set| in_set(name, set)).unwrap_or(name.into());
        if !short.contains(&name) {
            short.push(name);
        }
    }
    short
}

#[test]
fn the_committed_page_is_what_the_engines_say() {
    let committed = std::fs::read_to_string(path()).unwrap();
    assert!(committed.lines().eq(page().lines()), "run `cargo xtask blocks`");
}

#[test]
fn every_row_is_short_enough_to_read() {
    assert_eq!(page().lines().find(|row| row.len() > 1000), None);
}

#[test]
fn only_a_whole_set_is_shortened() {
    let logs =
        ["oak", "spruce", "birch", "jungle", "acacia", "dark_oak"].map(|it| format!("{it}_log"));
    let logs = logs.each_ref().map(String::as_str);
    assert_eq!(shortened(&logs), ["WOOD_log"]);
    assert_eq!(shortened(&logs[1..]), logs[1..]);
}
