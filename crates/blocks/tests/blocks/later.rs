//! The blocks, states and items that came after 1.18.2.

use redwire_blocks::{Block, BlockState, Game, Item, Property, PushReaction, Value, light};

fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

fn states(texts: &str) -> impl Iterator<Item = BlockState> {
    texts.split(' ').map(state)
}

#[test]
fn each_version_has_as_many_blocks_and_states_as_the_game() {
    for (game, counts) in [
        (Game::V1_18_2, (898, 20_342)),
        (Game::V1_19, (933, 21_448)),
        (Game::V1_20_2, (1003, 24_276)),
        (Game::V26_1, (1168, 29_873)),
        (Game::V26_2, (1196, 32_366)),
        (Game::V26_3, (1286, 35_723)),
    ] {
        assert_eq!((Block::all_in(game).len(), BlockState::all_in(game).count()), counts, "{game}");
    }
    assert!(Item::all_in(Game::V1_18_2).eq(Item::all()));
    assert_eq!(Item::all_in(Game::V26_1).len(), 1506);
}

#[test]
fn every_state_is_read_back_from_the_text_of_any_version() {
    for state in BlockState::all_in(Game::LATEST) {
        assert_eq!(state.to_string().parse(), Ok(state));
        for game in [Game::V1_18_2, Game::LATEST] {
            assert_eq!(state.in_game(game).to_string().parse(), Ok(state));
        }
    }
}

#[test]
fn a_change_leaves_the_other_properties_across_old_and_gained_states() {
    let listed = |state: BlockState| state.in_game(Game::LATEST).properties();
    for block in [Block::NOTE_BLOCK, Block::OAK_LEAVES, Block::ZOMBIE_HEAD, Block::BARRIER] {
        let all = BlockState::all_in(Game::LATEST).filter(|state| state.block() == block);
        let all: Vec<_> = all.collect();
        for (&from, &to) in all.iter().zip(all.iter().rev()) {
            let changed = listed(to).fold(from, |state, (name, value)| state.with(name, value));
            assert_eq!(changed, to);
        }
    }
}

#[test]
fn an_old_state_shows_a_gained_property_only_in_the_versions_that_have_it() {
    let head = state("zombie_head[powered=false,rotation=3]");
    assert_eq!((head.get(Property::Powered), head.since()), (None, Game::V1_18_2));
    assert_eq!(head.to_string(), head.in_game(Game::V1_20_1).to_string());
    let text = head.in_game(Game::V1_20_2).to_string();
    assert_eq!(text, "minecraft:zombie_head[powered=false,rotation=3]");
    let powered = head.with(Property::Powered, true);
    assert!(powered.level().is_on() && powered.since() == Game::V1_20_2);
    let piglin = state("piglin_head").in_game(Game::V1_20);
    assert_eq!(piglin.to_string(), "minecraft:piglin_head[rotation=0]");
    let error = head.try_with(Property::Powered, Value::Up).unwrap_err().to_string();
    assert!(error.ends_with("cannot be `up`; it takes true, false"), "{error}");
}

#[test]
fn what_was_renamed_is_one_block_or_item_with_the_name_of_its_version() {
    assert_eq!(state("iron_chain[axis=x]"), state("chain[axis=x]"));
    let names = [Game::V1_20_2, Game::V1_20_3].map(|game| Block::SHORT_GRASS.name_in(game));
    assert_eq!((names, Block::SHORT_GRASS.name()), (["grass", "short_grass"], "grass"));
    assert_eq!(Item::from_name("minecraft:turtle_scute"), Some(Item::SCUTE));
    assert_eq!(Item::ARCHER_POTTERY_SHERD.name_in(Game::V1_19_4), "pottery_shard_archer");
}

#[test]
fn conducting_and_holding_wire() {
    for (texts, expected) in [
        (
            "mud mangrove_roots crafter chiseled_bookshelf vault ochre_froglight sulfur",
            (true, true),
        ),
        ("copper_bulb waxed_copper_grate white_wool_slab[type=top]", (false, true)),
        ("decorated_pot oak_shelf sniffer_egg sculk_shrieker red_poplar_leaves", (false, false)),
    ] {
        for state in states(texts) {
            assert_eq!((state.conducts(), state.holds_wire()), expected, "{state}");
        }
    }
}

#[test]
fn pistons_move_break_or_stop_at_a_later_block() {
    for (texts, reaction) in [
        ("heavy_core dried_ghast sniffer_egg copper_bulb copper_chain mud", PushReaction::Normal),
        (
            "suspicious_sand decorated_pot copper_golem_statue copper_lantern copper_door sculk_vein \
             resin_clump pale_moss_block straw_bed sulfur_spike oak_leaves[waterlogged=true]",
            PushReaction::Destroy,
        ),
        (
            "reinforced_deepslate crafter oak_shelf oak_hanging_sign creaking_heart potent_sulfur",
            PushReaction::Block,
        ),
    ] {
        states(texts).for_each(|state| assert_eq!(state.push_reaction(), reaction, "{state}"));
    }
}

#[test]
fn later_blocks_give_their_own_light() {
    let texts = "copper_bulb copper_bulb[lit=true] waxed_weathered_copper_bulb[lit=true] \
        oxidized_copper_lantern copper_wall_torch vault trial_spawner[trial_spawner_state=active]";
    assert!(states(texts).map(light::emission).eq([0, 15, 8, 15, 14, 6, 8]));
    assert!(states("copper_bulb copper_grate").map(light::is_opaque).eq([true, false]));
}

#[test]
fn later_items_have_their_own_stack_sizes() {
    let items = [Item::POPLAR_CHEST_BOAT, Item::STRAW_BED, Item::RED_CUSHION, Item::CINNABAR];
    assert_eq!(items.map(Item::stack_size), [1, 16, 16, 64]);
}
