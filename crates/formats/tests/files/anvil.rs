//! Worlds and region files.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use redwire_blocks::{Block, BlockBox};
use redwire_formats::Build;
use valence_nbt::{Compound, List, compound};

use crate::samples::*;

const UNCOMPRESSED: u8 = 3;

fn plain(chunks: &[Compound]) -> Vec<u8> {
    region(&chunks.iter().map(|chunk| (UNCOMPRESSED, encode(chunk))).collect::<Vec<_>>())
}

#[test]
fn chunks_are_read_in_each_compression() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut lz4 = Vec::new();
    gzip.write_all(&encode(&chunk(0))).unwrap();
    zlib.write_all(&encode(&chunk(1))).unwrap();
    lz4_java_wrc::Lz4BlockOutput::new(&mut lz4).write_all(&encode(&chunk(3))).unwrap();
    let chunks = [gzip.finish().unwrap(), zlib.finish().unwrap(), encode(&chunk(2)), lz4];
    let build = Build::from_bytes(&region(&(1..).zip(chunks).collect::<Vec<_>>())).unwrap();
    assert_eq!((build.origin, build.size), (at(0, -64, 0), [49, 1, 1]));
    assert_eq!((build.block_counts()["minecraft:repeater"], build.pending.len()), (4, 4));
}

#[test]
fn a_box_takes_only_the_blocks_and_ticks_inside_it() {
    let area = BlockBox::new(at(10, -64, 0), at(20, -60, 5));
    let build = Build::from_region_bytes(&plain(&[chunk(0), chunk(1), chunk(2)]), area).unwrap();
    assert_eq!((build.origin, build.size), (area.min, [11, 5, 6]));
    assert_eq!(build.world.blocks().collect::<Vec<_>>(), [(at(16, -64, 0), state("repeater"))]);
    let [tick] = build.pending[..] else { panic!() };
    assert_eq!((tick.target, tick.delay, tick.priority.index()), (Block::REPEATER, 2, -1));

    let elsewhere = BlockBox::new(at(512, 0, 0), at(513, 0, 0));
    let error = Build::from_region_bytes(&plain(&[chunk(0)]), elsewhere).unwrap_err();
    assert_eq!(error.to_string(), "it has no chunks in that box");
}

#[test]
fn values_span_longs_before_1_16_and_not_after() {
    let mut names = vec!["air"; 17];
    names.push("grass_path");
    // The 13th value of five bits is 17.
    for (version, length, first_two) in [(2230, 320, [1 << 60, 1]), (2586, 342, [0, 17])] {
        let mut longs = vec![0_i64; length];
        longs[..2].copy_from_slice(&first_two);
        let section = compound! { "Y" => 0_i8, "Palette" => named(&names), "BlockStates" => longs };
        let sections = list([compound! { "Y" => -1_i8 }, section]);
        let level = compound! { "xPos" => 1, "zPos" => 0, "Sections" => sections };
        let old = compound! { "DataVersion" => version, "Level" => level };
        let build = Build::from_bytes(&plain(&[chunk(0), old])).unwrap();
        assert_eq!(build.world.get(at(28, 0, 0)), state("dirt_path"));
        assert!(
            palette_of(&build).contains(&"minecraft:dirt_path".into()),
            "it is saved as 1.18.2"
        );
    }
}

#[test]
fn chunks_from_before_1_13_are_reported() {
    let old =
        compound! { "DataVersion" => 1343, "Level" => compound! { "xPos" => 1, "zPos" => 0 } };
    let build = Build::from_bytes(&plain(&[chunk(0), old.clone()])).unwrap();
    assert_eq!(build.warnings(), ["chunks from before 1.13, which are left out: 1"]);
    assert!(Build::from_bytes(&plain(&[old])).unwrap_err().to_string().contains("before 1.13"));
}

#[test]
fn a_world_is_read_with_its_entities_and_its_oversized_chunks() {
    let world = tempfile::tempdir().unwrap();
    let frame =
        compound! { "id" => "minecraft:item_frame", "Pos" => List::Double(vec![3.5, -63.5, 0.5]) };
    let entities = compound! { "DataVersion" => 2975, "Entities" => list([frame]) };
    for (name, bytes) in [
        ("level.dat", encode(&compound! { "Data" => Compound::new() })),
        ("region/r.0.0.mca", plain(&[chunk(0)])),
        ("region/r.1.0.mca", region(&[(128 + UNCOMPRESSED, Vec::new())])),
        ("region/c.32.0.mcc", encode(&chunk(32))),
        ("region/r.5.5.mca", Vec::new()),
        ("entities/r.0.0.mca", plain(&[entities])),
    ] {
        let path = world.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    for path in [world.path(), &world.path().join("level.dat")] {
        let build = reread(&Build::open(path).unwrap(), redwire_formats::Format::Litematic);
        assert_eq!(build.size, [513, 1, 1]);
        assert_eq!(build.world.item_frames().next().unwrap().pos, at(3, -64, 0));
    }
}

#[test]
fn a_cut_region_file_is_only_warned_of() {
    let build = fault("short-region").unwrap();
    assert_eq!(build.world.blocks().count(), 3);
    let warning = "in region/r.5.5.mca, its table of chunks is cut short; the file is left out";
    assert_eq!(build.warnings(), [warning]);

    let build = Build::from_bytes(&plain(&[chunk(0), chunk(1), chunk(2)])[..3 * 4096 + 9]).unwrap();
    assert_eq!(build.world.blocks().count(), 1);
    let warning = "in chunk [1, 0], it is cut short; damaged chunks of the file are left out: 2";
    assert_eq!(build.warnings(), [warning]);
}

#[test]
fn a_world_with_an_experiment_that_changes_rules_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let region_file = folder.path().join("region/r.0.0.mca");
    fs::create_dir(folder.path().join("region")).unwrap();
    fs::write(&region_file, plain(&[chunk(0)])).unwrap();
    for (feature, words) in [
        ("trade_rebalance", None),
        ("redstone_experiments", Some("the redstone experiment on")),
        ("minecart_improvements", Some("the minecart experiment on")),
    ] {
        let level =
            format!("{{Data:{{enabled_features:['minecraft:vanilla','minecraft:{feature}']}}}}");
        fs::write(folder.path().join("level.dat"), encode(&snbt(&level))).unwrap();
        for path in [folder.path(), &region_file, &folder.path().join("level.dat")] {
            let warnings = Build::open(path).unwrap().warnings().concat();
            assert!(
                words.map_or(warnings.is_empty(), |words| warnings.contains(words)),
                "{warnings}"
            );
        }
    }
}
