//! Writes version 3 if that was read, and otherwise version 2, which every WorldEdit from 1.13 on opens.

use redwire_blocks::BlockPos;
use valence_nbt::{Compound, Value, compound};

use super::WE_OFFSET;
use crate::error::Result;
use crate::export::{Export, Palette};
use crate::nbt::{self, Encoder, Fields};
use crate::{grid, limits};

pub fn write(export: &mut Export, out: &mut Encoder) -> Result<()> {
    export.enclose_blocks();
    if export.is_same_format() && export.build.format_version() == Some(3) {
        out.compound("", |out| {
            out.fields(&export.build.carried.outer_tags)?;
            out.compound("Schematic", |out| schematic(export, out, 3))
        })
    } else {
        out.compound("Schematic", |out| schematic(export, out, 2))
    }
}

fn schematic(export: &mut Export, out: &mut Encoder, version: i32) -> Result<()> {
    let mut tags = export.kept_tags(Some("Date"));
    export.put_size(&mut tags, u16::MAX)?;
    put_position(export, &mut tags, version);
    // Readers that stream want to see the version first.
    out.fields(&compound! { "Version" => version })?;
    tags.insert("DataVersion", export.version);
    let unread = tags.take_child("Blocks").unwrap_or_default();
    out.fields(&tags)?;
    if version == 3 {
        out.compound("Blocks", |out| out.fields(&unread).and_then(|()| blocks(export, out, 3)))?;
    } else {
        blocks(export, out, version)?;
    }

    // WorldEdit counts from the world's origin in version 2, whatever the specification says. So it
    // does in every version for the positions among an entity's own tags.
    let corner = if version == 3 { export.min } else { BlockPos::default() };
    let entities = export.entities()?;
    let entries = entities.iter().map(|entity| {
        let point = nbt::doubles(entity.point_from(corner));
        Ok(entry(export.entity(entity, BlockPos::default())?, point.into(), version))
    });
    out.list("Entities", entries)?;
    export.run_tag(out, true)
}

fn put_position(export: &Export, tags: &mut Compound, version: i32) {
    let mut metadata = tags.take_child("Metadata").unwrap_or_default();
    let offset = export.paste_offset();
    if version == 3 {
        tags.insert("Offset", nbt::int_array(offset));
        let player = export.min - offset;
        if player != BlockPos::default() || metadata.contains_key("WorldEdit") {
            let world_edit = compound! { "Origin" => nbt::int_array(player) };
            metadata.merge(compound! { "WorldEdit" => world_edit });
        }
    } else {
        tags.insert("Offset", nbt::int_array(export.min));
        nbt::put_axes(&mut metadata, WE_OFFSET, offset);
    }
    tags.insert("Metadata", metadata);
}

fn blocks(export: &mut Export, out: &mut Encoder, version: i32) -> Result<()> {
    let mut palette = Palette::new();
    let mut data = Vec::with_capacity(limits::volume(export.size)?);
    grid::cells(export.min, export.size).for_each(|pos| {
        let mut index = palette.index(export, pos);
        while index >= 0x80 {
            data.push(index as u8 | 0x80);
            index >>= 7;
        }
        data.push(index as u8);
    });
    let numbered =
        palette.states.iter().zip(0..).map(|(state, n)| (state.to_string(), Value::Int(n)));
    let mut tags = compound! { "Palette" => numbered.collect::<Compound>() };
    if version < 3 {
        tags.insert("PaletteMax", palette.states.len() as i32);
    }
    out.fields(&tags)?;
    out.byte_array(if version == 3 { "Data" } else { "BlockData" }, &data)?;

    let entries = export.block_entities().into_iter().map(|(pos, entity)| {
        Ok(entry(export.block_entity(pos, entity)?, nbt::int_array(pos - export.min), version))
    });
    out.list("BlockEntities", entries)
}

/// The entry for an entity or a block entity.
fn entry(mut tags: Compound, pos: Value, version: i32) -> Compound {
    let id = tags.text("id").unwrap_or_default().to_owned();
    if version == 3 {
        return compound! { "Id" => id, "Pos" => pos, "Data" => tags };
    }
    tags.remove("id");
    tags.insert("Id", id);
    tags.insert("Pos", pos);
    tags
}
