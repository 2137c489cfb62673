//! Files that are cut short, break their format's rules or pass a limit.

use redwire_formats::{Build, FormatError, limits};
use valence_nbt::{Compound, List, compound};

use crate::samples::*;

fn error(bytes: &[u8]) -> String {
    Build::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let build = read(&row(2975, &["stone", "comparator"]));
    for format in WRITABLE {
        for file in [build.to_bytes(format).unwrap().0, inflated(&build, format)] {
            for length in 2..file.len() {
                assert!(error(&file[..length]).contains("cut short"), "{format} at {length}");
            }
        }
    }
    let file = region(&[(3, encode(&chunk(0)))]);
    assert!([100, 8192, 8300].iter().all(|&length| error(&file[..length]).contains("cut short")));
}

#[test]
fn other_files_are_told_from_builds() {
    let other_tags = encode(&compound! { "Inventory" => 1 });
    for bytes in [&b"name = 'a testbench'\n".repeat(500), &other_tags] {
        assert!(matches!(Build::from_bytes(bytes), Err(FormatError::UnknownFormat)));
    }
    assert!(error(b"").contains("empty"));
    assert!(refusal(&compound! { "Data" => Compound::new() }).contains("level.dat"));
}

#[test]
fn a_broken_rule_is_named() {
    for (change, cause) in [
        (compound! { "Version" => 4 }, "version 4"),
        (compound! { "Width" => 2_i16 }, "fewer entries"),
        (compound! { "BlockData" => vec![0_i8, 5] }, "more entries"),
        (compound! { "BlockData" => vec![5_i8] }, "no entry 5"),
        (compound! { "BlockData" => "text" }, "`BlockData`"),
        (compound! { "Height" => "tall" }, "`Height`"),
        (compound! { "Palette" => compound! { "dirt" => 0 } }, "two blocks the number 0"),
        (compound! { "Palette" => compound! { "dirt[" => 1 } }, "no block state"),
        (compound! { "BlockEntities" => list([Compound::new()]) }, "`Pos`"),
        (compound! { "Redwire" => compound! { "Version" => 3 } }, "a later redwire"),
    ] {
        let message = refusal(&with(row(2975, &["stone"]), change));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_huge_box_is_refused_before_its_cells_are_read() {
    let size = compound! { "Width" => -1_i16, "Height" => -1_i16, "Length" => -1_i16 };
    assert!(refusal(&with(row(2975, &["stone"]), size)).contains("cells in its box"));
}

#[test]
fn tags_that_nest_too_deeply_are_refused() {
    assert!(error(&[10, 0, 0].repeat(100_000)).contains("512 levels"));
}

#[test]
fn the_deepest_tags_that_are_allowed_can_be_written() {
    let deep =
        (0..limits::NESTING - 8).fold(Compound::new(), |inner, _| compound! { "a" => inner });
    let build = read(&holding(2975, "barrel", deep));
    assert!(WRITABLE[..3].iter().all(|&format| reread(&build, format).size == [1; 3]));
}

#[test]
fn a_swarm_of_tiny_tags_is_refused_before_it_is_decoded() {
    let swarm = compound! { "Swarm" => List::Byte(vec![0; limits::TAGS as usize]) };
    assert!(refusal(&holding(2975, "barrel", swarm)).contains("tags in one record"));
}
