//! Assumptions, pasting and saving.

use redwire_blocks::{Block, BlockView, Power, Property};
use redwire_formats::{Assumption, Build, Format};
use redwire_tick::{PendingTick, TickPriority};
use valence_nbt::{Value, compound};

use crate::samples::*;

#[test]
fn an_assumed_block_keeps_its_name_and_the_properties_that_both_have() {
    let mut build = read(&row(3953, &["copper_bulb[lit=true,powered=false]"]));
    build.assume(&"copper_bulb=redstone_lamp".parse().unwrap()).unwrap();
    assert_eq!(build.world.get(at(0, 0, 0)), state("redstone_lamp[lit=true]"));
    assert_eq!(build.unknown_blocks(), []);

    build.world.set(at(0, 0, 0), state("redstone_lamp").with(Property::Lit, false));
    assert_eq!(palette_of(&build), ["minecraft:copper_bulb[lit=false,powered=false]"]);
}

#[test]
fn a_block_assumed_to_be_a_container_has_its_items() {
    let items = list([compound! { "Slot" => 0_i8, "id" => "minecraft:egg", "count" => 16 }]);
    let mut build = read(&holding(3953, "crafter", compound! { "Items" => items.clone() }));
    build.assume(&"minecraft:crafter=dropper[facing=up]".parse().unwrap()).unwrap();
    assert_eq!(build.world.container_fill(at(0, 0, 0)), 64);
    assert_eq!(tag(&written(&build, Format::Sponge), "BlockEntities/0/Items"), Value::List(items));
}

#[test]
fn a_block_assumed_to_be_air_is_still_saved() {
    let mut build = read(&row(2975, &["sculk_sensor"]));
    build.assume(&"sculk_sensor=air".parse().unwrap()).unwrap();
    assert!(build.world.get(at(0, 0, 0)).is_air());
    assert_eq!(reread(&build, Format::Structure).world.get(at(0, 0, 0)), state("sculk_sensor"));
}

#[test]
fn an_assumption_that_is_malformed_or_idle_says_so() {
    assert!("crafter".parse::<Assumption>().unwrap_err().contains("NAME=STATE"));
    assert!("crafter=mudd".parse::<Assumption>().unwrap_err().contains("no block `mudd`"));
    let mut build = read(&row(2975, &["stone"]));
    build.assume(&"crafter=stone".parse().unwrap()).unwrap();
    assert!(build.warnings()[0].contains("there is no minecraft:crafter"));
}

#[test]
fn pasting_replaces_all_about_a_block_and_skips_air() {
    let mut build = read(&row(2975, &["repeater", "stone", "repeater"]));
    let tick = |x| PendingTick {
        pos: at(x, 0, 0),
        target: Block::REPEATER,
        delay: 1,
        priority: TickPriority::High,
    };
    build.pending = vec![tick(0), tick(2)];
    let entry = compound! { "Id" => "comparator", "Pos" => vec![0, 0, 0], "OutputSignal" => 7 };
    let more = compound! { "BlockEntities" => list([entry]), "Offset" => vec![50, 50, 50] };
    let overlay = read(&with(row(3700, &["comparator", "air", "air", "mud"]), more));

    build.paste(&overlay, at(0, 0, 0)).unwrap();
    let names: Vec<_> = (0..4).map(|x| build.block_name(at(x, 0, 0))).collect();
    assert_eq!(names, ["comparator", "stone", "repeater", "mud"].map(|n| format!("minecraft:{n}")));
    assert_eq!(build.world.comparator_output(at(0, 0, 0)), Power(7));
    assert_eq!(build.pending, [tick(2)]);
    assert!(build.warnings()[0].contains("blocks of a later version"));
    assert_eq!(build.warnings()[1..], ["pasted blocks outside the box: 1, the first at 3,0,0"]);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("build.schematic");
    read(&row(2975, &["stone"])).save(&path).unwrap();
    read(&row(2975, &["target"])).save(&path).unwrap_err();
    assert_eq!(Build::open(&path).unwrap().block_name(at(0, 0, 0)), "minecraft:stone");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
