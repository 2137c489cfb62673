//! The files of structure blocks. They list cells one by one, and leave the others as they are.

use redwire_blocks::tile::Tile;
use redwire_blocks::{BlockPos, BlockState};
use valence_nbt::{Compound, List, Value, compound};

use crate::carried::Standing;
use crate::error::{Result, damaged};
use crate::export::{Export, Palette};
use crate::loader::{Cell, Loader, look_up};
use crate::named::NamedState;
use crate::nbt::{self, Encoder, Fields, Outline, required};
use crate::versions::{self, FLATTENING};
use crate::{Format, FormatError, grid, limits};

/// In a larger box, air is left out: each cell takes 36 bytes.
const MOST_CELLS_WITH_AIR: usize = 1 << 21;

pub fn read(mut root: Outline, origin: Option<BlockPos>) -> Result<Loader> {
    let (blocks, entities) = (root.entries("blocks")?, root.entries("entities")?);
    let palette = root.value("palette")?;
    let mut tags = root.decode()?;
    let mut loader = Loader::new(Format::Structure, tags.take_int("DataVersion"));
    let size = <[i32; 3]>::from(required(tags.take_pos("size"), "size")?);
    if size.iter().any(|&side| side < 0) {
        return Err(damaged("its size is negative"));
    }
    loader.build.size = size.map(|side| side as u32);
    let origin = origin.unwrap_or(grid::default_origin(loader.build.size));
    loader.build.origin = origin;

    let palette = match tags.remove("palettes") {
        Some(Value::List(List::List(palettes))) => {
            loader.build.carried.unread.push("every palette but the first");
            Some(
                palettes
                    .into_iter()
                    .next()
                    .ok_or_else(|| damaged("`palettes` holds no palette"))?
                    .into(),
            )
        }
        _ => palette,
    };
    let palette = NamedState::all_in(palette)?;
    if is_before_flattening(&palette, loader.build.data_version()) {
        let problem = "it is a structure of Minecraft 1.12 or earlier; load it with a structure \
            block in 1.13 or later, and save it again";
        return Err(FormatError::Unsupported(problem.into()));
    }
    let palette =
        palette.into_iter().map(|state| loader.cell(state)).collect::<Result<Vec<_>>>()?;
    let mut air = Vec::new();
    for entry in blocks {
        let mut entry = entry?;
        let offset = required(entry.take_pos("pos"), "pos")?;
        let cell = look_up(&palette, required(entry.take_int("state"), "state")? as usize)?;
        if cell == Cell::default() {
            air.push(offset);
            // A cell that is listed twice is placed twice.
            loader.build.world.set(origin + offset, BlockState::AIR);
        }
        loader.place(origin + offset, cell)?;
        if let Some(tags) = entry.take_child("nbt") {
            loader.block_entity(origin + offset, tags)?;
        }
    }
    for entry in entities {
        let mut entry = entry?;
        let point = required(entry.take_point("pos"), "pos")?;
        loader.entity(origin, point, &entry.take_child("nbt").unwrap_or_default())?;
    }
    air.sort_unstable_by_key(|pos| (pos.y, pos.z, pos.x));
    air.dedup();
    (loader.build.carried.listed_air, loader.build.carried.tags) = (Some(air), tags);
    Ok(loader)
}

/// The data version alone does not tell: generators give a wrong one, and 1.10 gave none.
fn is_before_flattening(palette: &[NamedState], version: Option<i32>) -> bool {
    let is_old_name = |state: &NamedState| Tile::from_name(&state.name).is_some();
    let is_known = |state| {
        let standing = versions::resolve(state, FLATTENING).standing;
        !matches!(standing, Some(Standing::Unknown | Standing::Family))
    };
    let has = |state: &NamedState, property| state.properties.contains_key(property);
    let is_only_old = |state| is_old_name(state) && (!is_known(state) || has(state, "variant"));
    let is_only_new = |state| is_known(state) && (!is_old_name(state) || has(state, "face"));
    match version {
        Some(FLATTENING..) => false,
        _ if palette.iter().any(is_only_old) => true,
        Some(1..) => !palette.iter().any(is_only_new),
        _ => false,
    }
}

pub fn write(export: &mut Export, out: &mut Encoder) -> Result<()> {
    if !export.is_same_format() {
        export.enclose_blocks();
    }
    let (world, min) = (&export.build.world, export.min);
    let mut tags = export.kept_tags(None);
    tags.insert("DataVersion", export.version);
    tags.insert("size", List::Int(export.size.map(|side| side as i32).into()));
    if !export.is_same_format() && export.paste_offset() != BlockPos::default() {
        export.notes.push("this is left out: the offset from the player".into());
    }
    if !export.build.pending.is_empty() {
        export.notes.push("the game will not restore the pending ticks; redwire will".into());
    }

    // Block entities come last, in the order in which they tick.
    let with_data = export.block_entities();
    let mut has_data: Vec<_> = with_data.iter().map(|&(pos, _)| pos).collect();
    has_data.sort_unstable();
    let plain = (world.blocks().map(|(pos, _)| pos).chain(air(export)))
        .filter(|pos| has_data.binary_search(pos).is_err());
    let cells =
        plain.map(|pos| (pos, None)).chain(with_data.iter().map(|&(pos, e)| (pos, Some(e))));
    let ints = |pos: BlockPos| List::Int(<[i32; 3]>::from(pos - min).into());

    out.compound("", |out| {
        out.fields(&tags)?;
        let mut palette = Palette::new();
        let entries = cells.map(|(pos, entity)| {
            let state = palette.index(export, pos) as i32;
            let mut entry = compound! { "pos" => ints(pos), "state" => state };
            if let Some(entity) = entity {
                entry.insert("nbt", export.block_entity(pos, entity)?);
            }
            Ok(entry)
        });
        out.list("blocks", entries)?;
        out.list("palette", palette.entries(export.version))?;
        let entities = export.entities()?;
        let entries = entities.iter().map(|entity| -> Result<Compound> {
            Ok(compound! {
                "pos" => nbt::doubles(entity.point_from(min)),
                "blockPos" => ints(entity.pos()),
                "nbt" => export.entity(entity, min)?,
            })
        });
        out.list("entities", entries)?;
        export.run_tag(out, true)
    })
}

/// The cells that the structure clears.
fn air(export: &mut Export) -> Vec<BlockPos> {
    let build = export.build;
    let is_air = |&pos: &BlockPos| build.world.get(pos) == BlockState::AIR;
    if let Some(listed) = &build.carried.listed_air {
        listed.iter().map(|&offset| build.origin + offset).filter(is_air).collect()
    } else if limits::volume(export.size).is_ok_and(|volume| volume <= MOST_CELLS_WITH_AIR) {
        grid::cells(export.min, export.size).filter(is_air).collect()
    } else {
        export.notes.push("air is left out of so large a structure, so it clears nothing".into());
        Vec::new()
    }
}
