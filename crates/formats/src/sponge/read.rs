//! Reads versions 1 to 3.

use redwire_blocks::BlockPos;
use valence_nbt::{Compound, Value};

use super::WE_OFFSET;
use crate::error::{Result, damaged};
use crate::loader::{Cell, Loader};
use crate::named::NamedState;
use crate::nbt::{Fields, Outline, required};
use crate::{Format, FormatError, grid, limits, versions};

/// A palette's numbers may have gaps, but no tool numbers past the game's own ids.
const HIGHEST_INDEX: usize = 1 << 22;

pub fn read(mut root: Outline) -> Result<Loader> {
    let is_nested = root.has("Blocks");
    let mut blocks = root.child("Blocks")?.unwrap_or_default();
    let entities = root.entries("Entities")?;
    let holder = if is_nested { &mut blocks } else { &mut root };
    let palette = holder.child("Palette")?;
    let data = holder.bytes(if is_nested { "Data" } else { "BlockData" })?;
    let block_entities = holder.entries("BlockEntities")?.chain(holder.entries("TileEntities")?);

    let mut tags = root.decode()?;
    let version = tags.take_int("Version").unwrap_or(if is_nested { 3 } else { 1 });
    if !(1..=3).contains(&version) {
        let problem = format!("it is a Sponge schematic of version {version}; 1 to 3 can be read");
        return Err(FormatError::Unsupported(problem));
    }
    let mut loader = Loader::new(Format::Sponge, tags.take_int("DataVersion"));
    loader.build.carried.format_version = Some(version);
    loader.version = versions::effective(&loader.build.carried);
    loader.build.size = tags.take_size()?;
    (loader.build.origin, loader.build.carried.paste_offset) = take_position(&mut tags, version);
    let origin = loader.build.origin;

    // Version 3 may hold nothing but biomes or entities.
    if version < 3 || is_nested || data.is_some() {
        let palette = read_palette(&mut loader, required(palette, "Palette")?.decode()?)?;
        read_blocks(&mut loader, &palette, required(data, "BlockData")?)?;
    }
    for entry in block_entities {
        let mut entry = entry?;
        let pos = required(entry.take_pos("Pos"), "Pos")?;
        loader.block_entity(origin + pos, flatten(entry, version))?;
    }
    for entry in entities {
        let mut entry = entry?;
        let point = required(entry.take_point("Pos"), "Pos")?;
        let entry = flatten(entry, version);
        let base = if version == 3 { origin } else { loader.base_of(point, &entry) };
        loader.entity(base, point, &entry)?;
    }

    tags.remove("PaletteMax");
    let unread = blocks.decode()?;
    if !unread.is_empty() {
        tags.insert("Blocks", unread);
    }
    loader.build.carried.tags = tags;
    Ok(loader)
}

/// The minimum corner, and its offset from the player.
fn take_position(tags: &mut Compound, version: i32) -> (BlockPos, BlockPos) {
    let offset = tags.take_pos("Offset").unwrap_or_default();
    let Some(Value::Compound(metadata)) = tags.get_mut("Metadata") else {
        return (offset, if version == 3 { offset } else { BlockPos::default() });
    };
    if version < 3 {
        return (offset, metadata.take_axes(WE_OFFSET).unwrap_or_default());
    }
    let player = match metadata.get_mut("WorldEdit") {
        Some(Value::Compound(world_edit)) => world_edit.take_pos("Origin"),
        _ => None,
    };
    (offset + player.unwrap_or_default(), offset)
}

fn read_palette(loader: &mut Loader, entries: Compound) -> Result<Vec<Option<Cell>>> {
    let mut palette = Vec::new();
    for (text, index) in entries {
        let index = index.as_i32().and_then(|index| usize::try_from(index).ok());
        let index = index.filter(|&index| index <= HIGHEST_INDEX);
        let index = index.ok_or_else(|| damaged(format!("its palette misnumbers {text:?}")))?;
        palette.resize(palette.len().max(index + 1), None);
        let cell = loader.cell(NamedState::parse(&text)?)?;
        if palette[index].replace(cell).is_some_and(|other| other != cell) {
            return Err(damaged(format!("its palette gives two blocks the number {index}")));
        }
    }
    Ok(palette)
}

fn read_blocks(loader: &mut Loader, palette: &[Option<Cell>], mut data: &[u8]) -> Result<()> {
    let volume = limits::volume(loader.build.size)?;
    let mismatch = |how| damaged(format!("its block data has {how} than its {volume} cells"));
    grid::cells(loader.build.origin, loader.build.size).try_for_each(|pos| {
        let index = varint(&mut data).ok_or_else(|| mismatch("fewer entries"))?;
        match palette.get(index) {
            Some(&Some(cell)) => loader.place(pos, cell),
            _ => Err(damaged(format!("its palette has no entry {index}"))),
        }
    })?;
    // Some generators pad the array with zeros.
    if data.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(mismatch("more entries")) }
}

#[inline]
fn varint(data: &mut &[u8]) -> Option<usize> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *data.split_off_first()?;
        value |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(value)
}

/// An entity's or block entity's tags as the game has them, from those of an entry.
fn flatten(mut entry: Compound, version: i32) -> Compound {
    let id = entry.take_text("Id");
    if version == 3 {
        let data = entry.take_child("Data");
        entry.extend(data.unwrap_or_default());
    }
    if let Some(id) = id {
        entry.insert("id", id);
    }
    entry
}
