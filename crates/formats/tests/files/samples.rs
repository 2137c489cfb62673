//! Files as other tools write them.

use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use redwire_blocks::{BlockPos, BlockState};
use redwire_formats::{Build, Format, FormatError};
use valence_nbt::{Compound, List, Value, compound};

pub const WRITABLE: [Format; 4] =
    [Format::Sponge, Format::Litematic, Format::Structure, Format::McEdit];

pub fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z)
}

pub fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

pub fn encode(tags: &Compound) -> Vec<u8> {
    let mut bytes = Vec::new();
    valence_nbt::to_binary(tags, &mut bytes, "").unwrap();
    bytes
}

pub fn read(tags: &Compound) -> Build {
    Build::from_bytes(&encode(tags)).unwrap()
}

pub fn refusal(tags: &Compound) -> String {
    Build::from_bytes(&encode(tags)).unwrap_err().to_string()
}

pub fn inflated(build: &Build, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(&build.to_bytes(format).unwrap().0[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// The tags that a build is written as.
pub fn written(build: &Build, format: Format) -> Compound {
    valence_nbt::from_binary(&mut &inflated(build, format)[..]).unwrap().0
}

pub fn reread(build: &Build, format: Format) -> Build {
    Build::from_bytes(&build.to_bytes(format).unwrap().0).unwrap()
}

/// The tag at a path such as `Regions/Main/Entities/0/Pos`.
pub fn tag(root: &Compound, path: &str) -> Value {
    path.split('/').fold(Value::Compound(root.clone()), |value, step| match value {
        Value::Compound(fields) => fields.get(step).unwrap_or_else(|| panic!("no {step}")).clone(),
        Value::List(list) => list.get(step.parse().unwrap()).unwrap().to_value(),
        other => panic!("{other:?} has no {step}"),
    })
}

pub fn palette_of(build: &Build) -> Vec<String> {
    let Value::Compound(palette) = tag(&written(build, Format::Sponge), "Palette") else {
        panic!()
    };
    palette.keys().filter(|&name| name != "minecraft:air").cloned().collect()
}

pub fn list(entries: impl IntoIterator<Item = Compound>) -> List {
    List::Compound(entries.into_iter().collect())
}

pub fn xyz(x: i32, y: i32, z: i32) -> Compound {
    compound! { "x" => x, "y" => y, "z" => z }
}

pub fn with(mut tags: Compound, more: Compound) -> Compound {
    tags.merge(more);
    tags
}

pub fn named(names: &[&str]) -> List {
    list(names.iter().map(|name| compound! { "Name" => format!("minecraft:{name}") }))
}

/// A Sponge file of version 2 with these states in a row along x.
pub fn row(data_version: i32, states: &[&str]) -> Compound {
    let mut palette = Compound::new();
    let data = states.iter().map(|&text| {
        let next = palette.len() as i32;
        palette.entry(text).or_insert(next).as_i8().unwrap()
    });
    let data: Vec<i8> = data.collect();
    compound! {
        "Version" => 2, "DataVersion" => data_version,
        "Width" => states.len() as i16, "Height" => 1_i16, "Length" => 1_i16,
        "Palette" => palette, "BlockData" => data,
    }
}

/// A Sponge file of one block and its block entity.
pub fn holding(data_version: i32, block: &str, tags: Compound) -> Compound {
    let entry = with(tags, compound! { "Id" => block, "Pos" => vec![0, 0, 0] });
    with(row(data_version, &[block]), compound! { "BlockEntities" => list([entry]) })
}

/// An MCEdit file with these ids and metadata, x fastest, then z, then y.
pub fn numeric([width, height, length]: [i16; 3], cells: &[(u8, u8)]) -> Compound {
    compound! {
        "Width" => width, "Height" => height, "Length" => length, "Materials" => "Alpha",
        "Blocks" => cells.iter().map(|cell| cell.0 as i8).collect::<Vec<_>>(),
        "Data" => cells.iter().map(|cell| cell.1 as i8).collect::<Vec<_>>(),
    }
}

/// A region file with these chunks in its first row, each with its kind of compression.
pub fn region(chunks: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = vec![0; 8192];
    for (slot, (compression, data)) in chunks.iter().enumerate() {
        let entry = (bytes.len() as u32 / 4096) << 8 | 1;
        bytes[4 * slot..][..4].copy_from_slice(&entry.to_be_bytes());
        bytes.extend((data.len() as u32 + 1).to_be_bytes());
        bytes.push(*compression);
        bytes.extend(data);
        bytes.resize(bytes.len().next_multiple_of(4096), 0);
    }
    bytes
}

/// A chunk of 1.18 whose lowest section starts with a repeater, which has a tick pending.
pub fn chunk(x: i32) -> Compound {
    let mut data = vec![0_i64; 256];
    data[0] = 1;
    let states = compound! { "palette" => named(&["air", "repeater"]), "data" => data };
    let tick = compound! { "i" => "minecraft:repeater", "t" => 2, "p" => -1 };
    compound! {
        "DataVersion" => 2975, "xPos" => x, "zPos" => 0,
        "sections" => list([compound! { "Y" => -4_i8, "block_states" => states }]),
        "block_ticks" => list([with(tick, xyz(16 * x, -64, 0))]),
    }
}

/// One of the files in `faults/`.
pub fn fault(name: &str) -> Result<Build, FormatError> {
    Build::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/faults").join(name))
}

/// Tags in the game's own notation.
pub fn snbt(text: &str) -> Compound {
    match valence_nbt::snbt::from_snbt_str(text).unwrap() {
        Value::Compound(tags) => tags,
        other => panic!("{other:?} is no compound"),
    }
}

/// A Sponge file of one stone and an entity in it.
pub fn with_entity(data_version: i32, id: &str, tags: Compound) -> Compound {
    let entry = with(compound! { "Id" => id, "Pos" => List::Double(vec![0.5; 3]) }, tags);
    with(row(data_version, &["stone"]), compound! { "Entities" => list([entry]) })
}
