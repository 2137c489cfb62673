//! The layouts of Sponge, Litematica and structure files.

use redwire_blocks::{BlockView, Direction, Item, Power};
use redwire_formats::Format;
use valence_nbt::{Compound, List, Value, compound};

use crate::samples::*;

fn version_3() -> Compound {
    let entry = compound! {
        "Id" => "minecraft:comparator", "Pos" => vec![0, 0, 0],
        "Data" => compound! { "OutputSignal" => 9 },
    };
    let blocks = compound! {
        "Palette" => compound! { "minecraft:comparator" => 300 },
        "Data" => vec![0xac_u8 as i8, 2],
        "BlockEntities" => list([entry]),
    };
    let world_edit = compound! { "Origin" => vec![100, 64, 100], "Version" => "7.3" };
    compound! { "Beside" => 1, "Schematic" => compound! {
        "Version" => 3, "DataVersion" => 3700,
        "Width" => 1_i16, "Height" => 1_i16, "Length" => 1_i16,
        "Offset" => vec![-1, -2, -3], "Metadata" => compound! { "WorldEdit" => world_edit },
        "Blocks" => blocks,
    } }
}

fn frame() -> Compound {
    let item = compound! { "id" => "minecraft:stick", "Count" => 1_i8 };
    compound! { "Facing" => 5_i8, "ItemRotation" => 3_i8, "Item" => item }
}

#[test]
fn sponge_3_lies_at_its_offset_from_the_player() {
    let build = read(&version_3());
    assert_eq!(build.origin, at(99, 62, 97));
    assert_eq!(build.world.comparator_output(build.origin), Power(9));

    let again = written(&build, Format::Sponge);
    for path in ["Beside", "Schematic/Version", "Schematic/Offset", "Schematic/Metadata"] {
        assert_eq!(tag(&again, path), tag(&version_3(), path));
    }
}

#[test]
fn sponge_1_needs_no_version_and_ignores_the_offset_from_the_player() {
    let mut tags = with(row(0, &["stone"]), compound! { "Offset" => vec![5, 6, 7] });
    tags.retain(|name, _| !name.ends_with("Version"));
    let player = compound! { "WEOffsetX" => 1, "WEOffsetY" => 1, "WEOffsetZ" => 1 };
    let build = read(&with(tags, compound! { "Metadata" => player }));
    assert_eq!((build.format_version(), build.origin), (Some(1), at(5, 6, 7)));
}

#[test]
fn a_side_longer_than_a_signed_short_is_read() {
    let long = compound! { "Width" => 40_000_u16 as i16, "BlockData" => vec![0_i8; 40_000] };
    assert_eq!(read(&with(row(2975, &["stone"]), long)).size, [40_000, 1, 1]);
}

#[test]
fn an_item_frame_hangs_in_one_place_in_every_format() {
    // WorldEdit gives the position in the world, and the specification the one in the box.
    for point in [vec![101.03, 64.5, 0.5], vec![1.03, 0.5, 0.5]] {
        let place = compound! { "Id" => "minecraft:item_frame", "Pos" => List::Double(point) };
        let more =
            compound! { "Offset" => vec![100, 64, 0], "Entities" => list([with(frame(), place)]) };
        let build = read(&with(row(2975, &["stone", "air"]), more));
        for format in WRITABLE {
            let world = reread(&build, format).world;
            assert_eq!(world.item_frame_signal(at(101, 64, 0), Direction::East), Some(Power(4)));
        }
    }
}

#[test]
fn of_two_stacks_in_one_slot_the_later_counts_and_both_are_kept() {
    let stack = |id: &str| compound! { "Slot" => 0_i8, "id" => id, "Count" => 1_i8 };
    let items = list([stack("minecraft:stick"), stack("minecraft:egg")]);
    let build = read(&holding(2975, "barrel", compound! { "Items" => items.clone() }));
    assert_eq!(build.world.items(at(0, 0, 0))[0].item, Item::EGG);
    assert_eq!(tag(&written(&build, Format::Sponge), "BlockEntities/0/Items"), Value::List(items));
}

#[test]
fn signs_read_the_same_in_all_three_layouts() {
    let messages = |lines: [&str; 2]| {
        let lines = List::String(lines.map(String::from).into());
        compound! { "front_text" => compound! { "messages" => lines } }
    };
    let json = [r#"{"text":"","extra":["A",{"text":"0"}]}"#, r#""7""#];
    for (version, tags) in [
        (2975, compound! { "Text1" => json[0], "Text2" => r#""""#, "Text3" => json[1] }),
        (3700, messages(json)),
        (4556, messages(["A0", "7"])),
    ] {
        let signs = read(&holding(version, "oak_sign", tags)).signs();
        assert_eq!(signs, [(at(0, 0, 0), vec!["A0".into(), "7".into()])]);
    }
}

fn two_regions() -> Compound {
    let tick = |x, sub_tick: i64| {
        let tick = compound! { "Block" => "minecraft:repeater", "Time" => 2, "Priority" => -1 };
        with(with(tick, xyz(x, 0, 0)), compound! { "SubTick" => sub_tick })
    };
    // With five entries a value has three bits, so the 22nd runs into the second long.
    let long = compound! {
        "Position" => xyz(10, 0, 0), "Size" => xyz(-22, 1, 1), "Note" => "kept",
        "BlockStatePalette" => named(&["air", "stone", "dirt", "repeater", "glass"]),
        "BlockStates" => vec![1 | i64::MIN, 1],
        "PendingBlockTicks" => list([tick(21, 90)]),
    };
    let place = snbt(
        "{id:'minecraft:item_frame',Pos:[0.5d,0.5d,0.5d],Rotation:[270f,0f],TileX:0,TileY:0,TileZ:0}",
    );
    let short = compound! {
        "Position" => xyz(0, 3, 0), "Size" => xyz(1, -2, 1),
        "BlockStatePalette" => named(&["air", "repeater"]), "BlockStates" => vec![1_i64],
        "PendingBlockTicks" => list([tick(0, 20)]), "Entities" => list([with(frame(), place)]),
    };
    compound! {
        "Version" => 6, "MinecraftDataVersion" => 2975,
        "Metadata" => compound! { "Name" => "Two", "Software" => "a script" },
        "Regions" => compound! { "long" => long, "short" => short },
    }
}

#[test]
fn litematic_regions_share_one_origin_and_one_order_of_ticks() {
    let build = read(&two_regions());
    assert_eq!(build.size, [22, 4, 1]);
    assert_eq!(build.world.get(at(0, 0, 0)), state("stone"));
    assert_eq!(build.world.get(at(21, 0, 0)), state("repeater"));
    let ticks: Vec<_> = build.pending.iter().map(|tick| tick.pos).collect();
    assert_eq!(ticks, [at(11, 2, 0), at(21, 0, 0)]);
    assert_eq!(build.world.item_frames().next().unwrap().pos, at(11, 3, 0));
}

#[test]
fn litematic_regions_come_out_as_they_went_in() {
    let build = read(&two_regions());
    let again = written(&build, Format::Litematic);
    for path in ["long/Position", "long/Size", "long/Note", "short/Size", "short/Entities"] {
        let path = format!("Regions/{path}");
        assert_eq!(tag(&again, &path), tag(&two_regions(), &path));
    }
    assert_eq!(read(&again).pending, build.pending);
    assert_eq!(build.to_bytes(Format::Litematic).unwrap().1, [""; 0]);
}

#[test]
fn another_format_takes_the_name_and_reports_the_rest() {
    let build = read(&two_regions());
    assert_eq!(tag(&written(&build, Format::Sponge), "Metadata/Name"), Value::from("Two"));
    let losses = build.to_bytes(Format::Sponge).unwrap().1.join("\n");
    for lost in ["Metadata.Software", "division into regions", "extra tags of regions"] {
        assert!(losses.contains(lost), "{losses}");
    }
}

fn structure(size: i32, cells: &[(i32, i32)]) -> Compound {
    let cell = |&(x, state)| compound! { "pos" => List::Int(vec![x, 0, 0]), "state" => state };
    compound! {
        "size" => List::Int(vec![size; 3]),
        "palette" => named(&["air", "stone"]),
        "blocks" => list(cells.iter().map(cell)),
    }
}

#[test]
fn a_structure_still_leaves_alone_the_cells_that_it_did_not_list() {
    let tags = structure(3, &[(0, 1), (2, 0)]);
    assert_eq!(tag(&written(&read(&tags), Format::Structure), "blocks"), tag(&tags, "blocks"));
    assert!(read(&tags).to_bytes(Format::Sponge).unwrap().1[0].contains("become air"));
}

#[test]
fn blocks_outside_the_declared_box_are_kept_with_a_warning() {
    let build = read(&structure(1, &[(0, 1), (4, 1)]));
    assert_eq!((build.size, build.block_counts()["minecraft:stone"]), ([1; 3], 2));
    assert_eq!(build.warnings(), ["blocks outside the declared box, which are kept: 1, at 4,0,0"]);
    assert_eq!(reread(&build, Format::Structure).size, [1; 3]);
    assert_eq!(reread(&build, Format::Sponge).size, [5, 1, 1]);
}

#[test]
fn memory_follows_the_blocks_and_not_the_declared_box() {
    let build = read(&structure(2_000_000_000, &[(7, 1)]));
    assert_eq!(reread(&build, Format::Structure).world.section_count(), 1);
    assert!(build.to_bytes(Format::Litematic).is_err());
}

#[test]
fn a_comparator_without_its_output_and_an_arrow_are_warned_of() {
    let arrow = compound! { "Id" => "minecraft:arrow", "Pos" => List::Double(vec![0.5; 3]) };
    let build = read(&with(row(2975, &["comparator"]), compound! { "Entities" => list([arrow]) }));
    assert!(build.warnings()[0].starts_with("comparators without a stored output"));
    assert!(build.warnings()[1].starts_with("minecraft:arrow entities"));
}
