//! The positions among an entity's tags.

use redwire_blocks::Orientation;
use redwire_formats::{Build, Format};
use valence_nbt::{List, Value, compound};

use crate::samples::*;

fn tile(build: &Build, format: Format, entity: &str) -> [i32; 3] {
    let tags = written(build, format);
    ["X", "Y", "Z"].map(|axis| tag(&tags, &format!("{entity}/Tile{axis}")).as_i32().unwrap())
}

#[test]
fn a_frame_names_its_block_in_the_coordinates_of_each_format() {
    let mut build = fault("frame.litematic").unwrap();
    assert_eq!(tile(&build, Format::Sponge, "Entities/0"), [0, 1, 0]);
    build.move_to(at(-50, 7, 9));
    assert_eq!(tile(&build, Format::Sponge, "Entities/0"), [-50, 8, 9]);
    assert_eq!(tile(&build, Format::McEdit, "Entities/0"), [-50, 8, 9]);
    assert_eq!(tile(&build, Format::Structure, "entities/0/nbt"), [0, 1, 0]);
    assert_eq!(tile(&build, Format::Litematic, "Regions/r/Entities/0"), [-2, 0, 0]);
}

#[test]
fn a_frame_follows_a_move_a_paste_and_a_turn() {
    let mut build = fault("frame.schem").unwrap();
    assert_eq!(tile(&build, Format::Sponge, "Entities/0"), [1000, 71, -500]);
    let mut host = read(&row(4671, &["stone"]));
    host.paste(&build, at(4, 0, 2)).unwrap();
    let tags = written(&host, Format::Sponge);
    assert_eq!(tag(&tags, "Entities/0/block_pos"), Value::IntArray(vec![4, 1, 2]));
    assert_eq!(tag(&tags, "Entities/0/Item"), snbt("{id:'minecraft:stick',count:1}").into());

    build.move_to(at(0, 0, 0));
    assert_eq!(tile(&build, Format::Sponge, "Entities/0"), [0, 1, 0]);
    for orientation in Orientation::all() {
        let turned = build.oriented(orientation, at(5, 5, 5));
        let frame = turned.world.item_frames().next().unwrap();
        assert_eq!(tile(&turned, Format::Sponge, "Entities/0"), <[i32; 3]>::from(frame.pos));
    }
}

#[test]
fn a_painting_of_two_by_two_keeps_the_block_that_it_hangs_in() {
    for (facing, point) in [
        (0_i8, [1.0, 1.0, 0.03125]),
        (1, [0.96875, 1.0, 1.0]),
        (2, [0.0, 1.0, 0.96875]),
        (3, [0.03125, 1.0, 0.0]),
        (2, [0.0; 3]),
    ] {
        let tags = compound! { "facing" => facing, "Pos" => List::Double(point.into()) };
        let mut build = read(&with_entity(3700, "minecraft:painting", tags));
        build.move_to(at(10, 20, 30));
        assert_eq!(tile(&build, Format::Sponge, "Entities/0"), [10, 20, 30], "{point:?}");
    }
}

#[test]
fn a_lead_and_a_rider_move_with_their_entity() {
    let tags = snbt("{Leash:{X:2,Y:0,Z:0},Passengers:[{id:zombie,Pos:[0.5d,1.25d,0.5d]}]}");
    let mut build = read(&with_entity(2975, "minecraft:pig", tags));
    build.move_to(at(100, 0, 0));
    let tags = written(&build, Format::Sponge);
    assert_eq!(tag(&tags, "Entities/0/Leash"), snbt("{X:102,Y:0,Z:0}").into());
    assert_eq!(
        tag(&tags, "Entities/0/Passengers/0/Pos"),
        List::Double(vec![100.5, 1.25, 0.5]).into()
    );
}

#[test]
fn every_entity_has_a_rotation() {
    let tags = written(&fault("no-rotation.litematic").unwrap(), Format::Sponge);
    assert_eq!(tag(&tags, "Entities/0/Rotation"), List::Float(vec![0.0; 2]).into());
    let tags = written(&fault("frame.schem").unwrap(), Format::Sponge);
    assert_eq!(tag(&tags, "Entities/0/Rotation"), List::Float(vec![90.0, 0.0]).into());
}
