//! Blocks and items that 1.18.2 spells otherwise, or does not have.

use redwire_blocks::{BlockView, Property};
use redwire_formats::Format;
use valence_nbt::{Compound, Value, compound};

use crate::samples::*;

#[test]
fn blocks_of_other_versions_act_as_ours_and_keep_their_names() {
    for (version, theirs, ours) in [
        (1631, "sign[rotation=3]", "oak_sign[rotation=3]"),
        (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (2230, "cauldron[level=2]", "water_cauldron[level=2]"),
        (2230, "cobblestone_wall[east=true]", "cobblestone_wall[east=low]"),
        (2230, "redstone_wire[east=up]", "redstone_wire[east=up,west=side]"),
        (2586, "grass_path", "dirt_path"),
        (3700, "cherry_planks", "oak_planks"),
        (3700, "mud_bricks", "bricks"),
        (3700, "bamboo_button[face=floor]", "oak_button[face=floor]"),
        (3700, "mangrove_wall_hanging_sign[facing=east]", "oak_wall_sign[facing=east]"),
        (3700, "oak_leaves[waterlogged=true]", "oak_leaves"),
        (3700, "note_block[instrument=zombie,note=4]", "note_block[note=4]"),
        (3700, "waxed_copper_trapdoor[half=top]", "oak_trapdoor[half=top]"),
        (3700, "short_grass", "grass"),
    ] {
        let build = read(&row(version, &[theirs]));
        assert_eq!(build.world.get(at(0, 0, 0)), state(ours));
        assert!(build.unknown_blocks().is_empty() && build.warnings().is_empty(), "{theirs}");
        assert_eq!(palette_of(&build), [format!("minecraft:{theirs}")]);
    }
}

#[test]
fn modern_names_under_a_numeric_version_are_taken_as_ours() {
    let build = read(&row(1343, &["stone_slab", "redstone_wire"]));
    assert_eq!(build.world.get(at(0, 0, 0)), state("stone_slab"));
    assert_eq!(build.world.get(at(1, 0, 0)), state("redstone_wire"));
    assert_eq!(tag(&written(&build, Format::Sponge), "DataVersion"), Value::Int(2975));
}

#[test]
fn a_newer_block_is_saved_with_the_changes_of_a_run() {
    let mut build = read(&row(3700, &["cherry_button[face=floor]"]));
    build.world.set(at(0, 0, 0), build.world.get(at(0, 0, 0)).with(Property::Powered, true));
    assert_eq!(palette_of(&build), ["minecraft:cherry_button[face=floor,powered=true]"]);
}

#[test]
fn active_and_modded_blocks_are_unknown_by_name_count_and_position() {
    let build =
        read(&row(3953, &["stone", "copper_bulb[lit=true]", "create:shaft", "copper_bulb"]));
    let unknown: Vec<_> = build.unknown_blocks().iter().map(ToString::to_string).collect();
    assert_eq!(
        unknown,
        ["1 of create:shaft, at 2,0,0", "2 of minecraft:copper_bulb, the first at 1,0,0"]
    );
    assert_eq!(reread(&build, Format::Litematic).unknown_blocks(), build.unknown_blocks());
}

#[test]
fn a_decorated_pot_is_unknown_only_where_something_reads_it() {
    let unknown = |states: &[&str]| read(&row(3700, states)).unknown_blocks().len();
    assert_eq!(unknown(&["decorated_pot", "comparator[facing=east]"]), 0);
    assert_eq!(unknown(&["decorated_pot", "comparator[facing=west]"]), 1);
    assert_eq!(unknown(&["decorated_pot", "stone", "comparator[facing=west]"]), 1);
    assert_eq!(unknown(&["decorated_pot", "hopper[facing=west]"]), 1);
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
    let items = list([stack(0, "minecraft:mud"), stack(1, "minecraft:crafter")]);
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
