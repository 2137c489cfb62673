//! Blocks and items of versions before and after 1.18.2.

use redwire_blocks::{BlockState, BlockView, Game, Property};
use redwire_formats::{Format, GameChoice};
use valence_nbt::{Compound, List, Value, compound};

use crate::samples::*;

#[test]
fn blocks_of_earlier_versions_act_as_ours_and_keep_their_names() {
    for (version, theirs, ours) in [
        (1631, "sign[rotation=3]", "oak_sign[rotation=3]"),
        (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (2230, "cauldron[level=2]", "water_cauldron[level=2]"),
        (2230, "cobblestone_wall[east=true]", "cobblestone_wall[east=low]"),
        (2230, "redstone_wire[east=up]", "redstone_wire[east=up,west=side]"),
        (2586, "grass_path", "dirt_path"),
        (3700, "short_grass", "grass"),
    ] {
        let build = read(&row(version, &[theirs]));
        assert_eq!(build.world.get(at(0, 0, 0)), state(ours));
        assert!(build.unknown_blocks().is_empty() && build.warnings().is_empty(), "{theirs}");
        assert_eq!(palette_of(&build), [format!("minecraft:{theirs}")]);
    }
}

#[test]
fn every_state_of_a_version_is_read_as_itself_and_written_as_that_version_spells_it() {
    for game in [Game::V1_18_2, Game::V1_20_4, Game::LATEST] {
        let states: Vec<_> = BlockState::all_in(game).collect();
        for (index, states) in states.chunks(127).enumerate() {
            let mut texts: Vec<_> = states.iter().map(|it| it.in_game(game).to_string()).collect();
            let names: Vec<_> = texts.iter().map(String::as_str).collect();
            let build = read(&row(game.data_version(), &names));
            assert!((0..).zip(states).all(|(x, &it)| build.world.get(at(x, 0, 0)) == it));
            texts.retain(|text| text != "minecraft:air");
            texts.sort();
            assert_eq!(palette_of(&build), texts, "{game}, part {index}");
        }
    }
}

#[test]
fn a_block_later_than_every_release_acts_as_its_family_and_is_saved_as_it_was() {
    let theirs =
        ["maple_door[open=true]", "maple_slab[type=top]", "maple_wall[height=2]", "mod:a_slab"];
    let build = read(&row(9000, &theirs));
    assert_eq!(build.saved_game(), Game::LATEST);
    assert_eq!(build.world.get(at(0, 0, 0)), state("oak_door[open=true]"));
    assert_eq!(build.world.get(at(1, 0, 0)), state("stone_brick_slab[type=top]"));
    let unknown: Vec<_> = build.unknown_blocks().into_iter().map(|block| block.name).collect();
    assert_eq!(unknown, ["minecraft:maple_wall", "mod:a_slab"]);
    let [version, door, _] = build.warnings() else { panic!("{:?}", build.warnings()) };
    assert!(version.contains("later than 26.3 (data version 9000)"), "{version}");
    assert!(door.starts_with("minecraft:maple_door") && door.ends_with("oak_door: 1, at 0,0,0"));
    assert_eq!(
        palette_of(&build)[..2],
        ["minecraft:maple_door[open=true]", "minecraft:maple_slab[type=top]"]
    );
}

#[test]
fn saved_is_the_files_release_unless_that_is_too_old_for_a_block_to_work() {
    let saved =
        |version, block| read(&row(version, &[block])).resolve_game(GameChoice::Saved).name();
    assert_eq!(saved(2586, "stone"), "1.18.2");
    assert_eq!(saved(3954, "crafter"), "1.21.1");
    assert_eq!(saved(2975, "cherry_planks"), "1.18.2");
    assert_eq!(saved(2975, "oak_shelf"), "1.21.9");
    assert_eq!(saved(2975, "decorated_pot"), "1.20.3");
    assert_eq!(saved(3465, "decorated_pot"), "1.20.1");
}

#[test]
fn a_block_that_the_version_lacks_is_reported_unless_the_file_gave_no_version() {
    let mut tags = row(3465, &["oak_shelf"]);
    let (_, losses) = read(&tags).to_bytes(Format::Sponge).unwrap();
    assert!(losses[0].starts_with("minecraft:oak_shelf, which the game has only from 1.21.9"));
    tags.remove("DataVersion");
    assert_eq!(reread(&read(&tags), Format::Sponge).saved_game(), Game::V1_21_9);
}

#[test]
fn a_file_keeps_chosen_rules_and_has_version_2_only_for_later_ones() {
    for (version, game, expected) in [
        (2975, Game::V1_18_2, None),
        (3955, Game::V1_18_2, Some(1)),
        (3955, Game::V1_21_1, Some(2)),
        (2975, Game::V26_2, Some(2)),
    ] {
        let mut build = read(&row(version, &["stone"]));
        build.default_to_game(game);
        assert!(!written(&build, Format::Sponge).contains_key("Redwire"));
        build.choose_game(game);
        let tags = written(&build, Format::Sponge);
        let found = tags.contains_key("Redwire").then(|| tag(&tags, "Redwire/Version"));
        assert_eq!(found, expected.map(Value::Int));
        for format in WRITABLE {
            assert_eq!(reread(&build, format).game(), game, "{format}");
        }
        assert_eq!(reread(&build, Format::Sponge).is_game_chosen(), expected.is_some());
    }
}

#[test]
fn a_block_entity_without_an_id_gets_that_of_its_own_block() {
    let mut build = fault("no-ids.litematic").unwrap();
    build.assume(&"crafter=dropper".parse().unwrap()).unwrap();
    let Value::List(entries) = tag(&written(&build, Format::Sponge), "BlockEntities") else {
        panic!()
    };
    let List::Compound(entries) = entries else { panic!() };
    let mut ids: Vec<_> = entries.iter().map(|entry| entry["Id"].clone()).collect();
    let mut expected: Vec<_> =
        "hanging_sign chiseled_bookshelf decorated_pot crafter brushable_block \
        sculk_catalyst sculk_shrieker calibrated_sculk_sensor barrel sign skull trial_spawner"
            .split_whitespace()
            .map(|id| Value::String(format!("minecraft:{id}")))
            .chain(["create:depot".into()])
            .collect();
    for list in [&mut ids, &mut expected] {
        list.sort_by_key(|id| format!("{id:?}"));
    }
    assert_eq!(ids, expected);
}

#[test]
fn modern_names_under_a_numeric_version_are_taken_as_ours() {
    let build = read(&row(1343, &["stone_slab", "redstone_wire"]));
    assert_eq!(build.world.get(at(0, 0, 0)), state("stone_slab"));
    assert_eq!(build.world.get(at(1, 0, 0)), state("redstone_wire"));
    assert_eq!(tag(&written(&build, Format::Sponge), "DataVersion"), Value::Int(2975));
}

#[test]
fn a_block_with_a_stand_in_is_saved_with_the_changes_of_a_run() {
    let mut build = read(&row(9000, &["maple_button[face=floor]"]));
    build.world.set(at(0, 0, 0), build.world.get(at(0, 0, 0)).with(Property::Powered, true));
    assert_eq!(palette_of(&build), ["minecraft:maple_button[face=floor,powered=true]"]);
}

#[test]
fn modded_blocks_are_unknown_by_name_count_and_position() {
    let build = read(&row(3953, &["crafter", "mod:bulb[lit=true]", "create:shaft", "mod:bulb"]));
    let unknown: Vec<_> = build.unknown_blocks().iter().map(ToString::to_string).collect();
    assert_eq!(unknown, ["1 of create:shaft, at 2,0,0", "2 of mod:bulb, the first at 1,0,0"]);
    assert_eq!(reread(&build, Format::Litematic).unknown_blocks(), build.unknown_blocks());
}

#[test]
fn a_property_that_a_gate_cannot_have_is_warned_of_and_kept() {
    let build = read(&row(2975, &["repeater[delay=9]"]));
    assert!(build.warnings()[0].contains("`delay` of minecraft:repeater cannot be `9`"));
    assert_eq!(palette_of(&build), ["minecraft:repeater[delay=9]"]);
}

#[test]
fn items_of_other_versions_fill_their_slots_and_come_out_as_they_went_in() {
    let small = compound! { "components" => compound! { "minecraft:max_stack_size" => 16 } };
    for (id, more, fill, warnings) in [
        ("minecraft:totem_of_undying", Compound::new(), 64, 0),
        ("minecraft:mace", Compound::new(), 64, 0),
        ("minecraft:cherry_hanging_sign", Compound::new(), 4, 0),
        ("minecraft:cherry_planks", Compound::new(), 1, 0),
        ("minecraft:stone", small, 4, 0),
        ("create:wrench", Compound::new(), 1, 1),
    ] {
        let items = list([with(more, compound! { "Slot" => 2_i8, "id" => id, "count" => 1 })]);
        let build = read(&holding(3953, "barrel", compound! { "Items" => items.clone() }));
        assert_eq!(build.world.container_fill(at(0, 0, 0)), fill, "{id}");
        assert_eq!(build.warnings().len(), warnings, "{id}");
        let again = tag(&written(&build, Format::Structure), "blocks/0/nbt/Items");
        assert_eq!(again, Value::List(items));
    }
}

#[test]
fn two_items_with_one_stand_in_do_not_merge() {
    let stack = |slot: i8, id: &str| compound! { "Slot" => slot, "id" => id, "Count" => 1_i8 };
    let items = list([stack(0, "create:shaft"), stack(1, "create:belt")]);
    let build = read(&holding(3700, "barrel", compound! { "Items" => items }));
    let [first, second] = build.world.items(at(0, 0, 0)) else { panic!() };
    assert!(first.item == second.item && first.payload != second.payload);
}

#[test]
fn names_from_after_the_files_version_are_kept() {
    let names = ["minecraft:oak_sign", "minecraft:smooth_stone_slab", "minecraft:stone_slab"];
    assert_eq!(palette_of(&read(&row(1631, &names))), names);
}

#[test]
fn a_wall_that_a_run_changes_is_saved_as_its_version_spells_it() {
    let mut build = read(&row(2230, &["brick_wall[east=true,west=false]"]));
    build.world.set(at(0, 0, 0), state("brick_wall[east=tall,north=low]"));
    assert_eq!(palette_of(&build), ["minecraft:brick_wall[east=true,north=true,west=false]"]);
}
