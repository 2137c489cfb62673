//! Zips as people make them, and the files of Bedrock Edition.

use std::fs;
use std::io::{Cursor, Write};

use redwire_blocks::BlockBox;
use redwire_formats::{Build, FormatError, limits};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::samples::*;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn error(bytes: &[u8]) -> String {
    Build::from_bytes(bytes).unwrap_err().to_string()
}

fn stone() -> Vec<u8> {
    encode(&row(2975, &["stone"]))
}

fn one_chunk(x: i32) -> Vec<u8> {
    region(&[(3, encode(&chunk(x)))])
}

#[test]
fn a_schematic_is_found_among_what_was_packed_with_it() {
    assert!(fault("zipped.zip").unwrap().world.blocks().count() > 0);
    let cluttered = zipped(&[
        ("__MACOSX/Door/._door.SCHEM", b"shadow"),
        ("Door/._door.SCHEM", b"shadow"),
        ("Door/README.txt", b"Enjoy"),
        ("Door/door.SCHEM", &stone()),
    ]);
    for zip in [cluttered, zipped(&[("no extension", &stone())])] {
        assert_eq!(Build::from_bytes(&zip).unwrap().block_name(at(0, 0, 0)), "minecraft:stone");
    }
}

#[test]
fn a_world_is_found_at_any_depth_with_its_entities_and_oversized_chunks() {
    let frame = snbt("{DataVersion:2975,Entities:[{id:item_frame,Pos:[3.5d,-63.5d,0.5d]}]}");
    for top in ["", "./", "saves/My World/", "My World\\", "w/dimensions/minecraft/overworld/"] {
        let files = [
            ("region/r.0.0.mca", one_chunk(0)),
            ("region/r.1.0.mca", region(&[(128 + 3, Vec::new())])),
            ("region/c.32.0.mcc", encode(&chunk(32))),
            ("entities/r.0.0.mca", region(&[(3, encode(&frame))])),
            ("DIM-1/region/r.0.0.mca", one_chunk(5)),
            ("generated/minecraft/structures/a.nbt", stone()),
        ];
        let files = files.map(|(name, bytes)| (format!("{top}{name}"), bytes));
        let zip = zipped(&files.each_ref().map(|(name, bytes)| (&name[..], &bytes[..])));
        let build = Build::from_bytes(&zip).unwrap();
        assert_eq!((build.size, build.world.item_frames().count()), ([513, 1, 1], 1), "{top}");
    }
}

#[test]
fn several_builds_are_listed_unless_a_box_asks_for_the_world() {
    let zip = zipped(&[("a.schem", &stone()), ("w/region/r.0.0.mca", &one_chunk(0))]);
    assert!(error(&zip).ends_with(r#"2 builds; unpack it and name one of them: "a.schem", "w""#));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, zip).unwrap();
    let area = BlockBox::new(at(0, -64, 0), at(1, -64, 0));
    assert_eq!(Build::open_box(&file, area).unwrap().size, [2, 1, 1]);
}

#[test]
fn a_zip_without_a_whole_build_says_why() {
    let whole = zipped(&[("a.schem", &stone())]);
    assert!(error(&whole[..whole.len() - 30]).contains("the zip is cut short"));
    assert!(error(&zipped(&[])).contains("no schematic and no world"));
    assert!(error(&zipped(&[("inner.zip", &whole)])).contains("inner.zip, which is no schematic"));
    assert!(error(&zipped(&[("a.schem", &stone()[..9])])).contains("in a.schem, its tags are cut"));
}

#[test]
fn an_entry_is_never_inflated_past_the_limit_or_past_its_stated_size() {
    let stating = |size: u32| {
        let mut zip = zipped(&[("a.schem", &[0; 5000])]);
        let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        Build::from_bytes(&zip).unwrap_err()
    };
    assert!(matches!(stating(limits::BYTES as u32 + 1), FormatError::TooLarge { .. }));
    assert!(stating(10).to_string().contains("does not inflate to what the zip says"));
}

#[test]
fn bedrocks_files_are_named_as_such() {
    let level = [10, 0, 0, 0, 9, 0, 0, 0, 10, 0, 0, 1, 1, 0, b'a', 1, 0];
    let world = tempfile::tempdir().unwrap();
    fs::create_dir(world.path().join("db")).unwrap();
    for message in [
        fault("bedrock.mcstructure").unwrap_err().to_string(),
        Build::open(world.path()).unwrap_err().to_string(),
        error(&level),
        error(&zipped(&[("level.dat", &level), ("db/CURRENT", b"MANIFEST-1")])),
    ] {
        assert!(message.contains("Bedrock Edition"), "{message}");
    }
}
