//! Reads versions 5 to 7, which are those from Minecraft 1.13 on.

use redwire_blocks::{BlockBox, BlockPos, BlockState};
use valence_nbt::{Compound, Value};

use super::{BLOCK_TICK, FLUID_TICK, LEAST_BITS};
use crate::carried::Region;
use crate::error::{Result, damaged};
use crate::loader::{Cell, Loader, look_up};
use crate::nbt::{self, Fields, Outline, XYZ, required};
use crate::ticks::NamedTick;
use crate::{Format, FormatError, grid, limits, versions};

const CONTENTS: [&str; 6] = [
    "BlockStatePalette",
    "BlockStates",
    "TileEntities",
    "Entities",
    "PendingBlockTicks",
    "PendingFluidTicks",
];
const FIRST_WITH_MODERN_NAMES: i32 = 5;
const NEWEST: i32 = 7;

pub fn read(mut root: Outline, origin: Option<BlockPos>) -> Result<Loader> {
    let children = required(root.child("Regions")?, "Regions")?.children();
    limits::check(children.len() as u64, limits::REGIONS, "regions")?;
    let mut loader = header(root.decode()?)?;

    let mut regions = Vec::new();
    for child in children {
        let (name, mut outline) = child?;
        let contents = outline.split_off(&CONTENTS);
        regions.push((region(name, outline.decode()?)?, contents));
    }
    let volumes = regions.iter().map(|(region, _)| Ok(limits::volume(region.lengths())? as u64));
    limits::check(volumes.sum::<Result<u64>>()?, limits::VOLUME, "cells in its regions")?;
    let whole = regions.iter().filter_map(|(region, _)| region.area()).reduce(BlockBox::union);
    let (corner, size) = whole.map(|whole| (whole.min, whole.size())).unwrap_or_default();
    let build = &mut loader.build;
    (build.size, build.carried.paste_offset) = (size, corner);
    build.origin = origin.unwrap_or(grid::default_origin(size));

    for (region, contents) in &mut regions {
        region.position = region.position - corner;
        read_blocks(&mut loader, region, contents)?;
    }
    let mut ticks = Vec::new();
    for (region, mut contents) in regions {
        read_records(&mut loader, &region, &mut contents, &mut ticks)?;
        loader.build.carried.regions.push(region);
    }
    ticks.sort_by_key(|&(sub_tick, _)| sub_tick);
    ticks.into_iter().try_for_each(|(_, tick)| loader.block_tick(tick))?;
    Ok(loader)
}

fn header(mut tags: Compound) -> Result<Loader> {
    let version = required(tags.take_int("Version"), "Version")?;
    let data_version = tags.take_int("MinecraftDataVersion");
    if version < FIRST_WITH_MODERN_NAMES && data_version.is_none_or(|v| v < versions::FLATTENING) {
        let problem = "it is a litematic of Minecraft 1.12; save it again in 1.13 or later";
        return Err(FormatError::Unsupported(problem.into()));
    }
    let mut loader = Loader::new(Format::Litematic, data_version);
    if version > NEWEST {
        loader.warn(format!("its format version is {version}, and is read as if it were {NEWEST}"));
    }
    if let Some(Value::Compound(metadata)) = tags.get_mut("Metadata") {
        for derived in ["EnclosingSize", "RegionCount", "TotalBlocks", "TotalVolume"] {
            metadata.remove(derived);
        }
    }
    if tags.int("SubVersion") == Some(1) {
        tags.remove("SubVersion");
    }
    (loader.build.carried.format_version, loader.build.carried.tags) = (Some(version), tags);
    Ok(loader)
}

fn region(name: String, mut tags: Compound) -> Result<Region> {
    let mut vector =
        |name| required(tags.take_child(name).and_then(|mut v| v.take_axes(XYZ)), name);
    let (position, size) = (vector("Position")?, vector("Size")?.into());
    Ok(Region { name, position, size, tags: nbt::pack(&tags)? })
}

fn read_blocks(loader: &mut Loader, region: &Region, contents: &mut Outline) -> Result<()> {
    let palette = loader.palette(contents.value("BlockStatePalette")?)?;
    let longs = required(contents.longs("BlockStates")?, "BlockStates")?;
    let bits = grid::index_bits(palette.len(), LEAST_BITS);
    if longs.len() < (limits::volume(region.lengths())? * bits).div_ceil(64) {
        return Err(damaged(format!("the region {:?} has fewer blocks than cells", region.name)));
    }
    let long = |index: usize| u64::from_be_bytes(longs[index]);
    let cells = grid::cells(loader.build.origin + region.min(), region.lengths());
    cells.enumerate().try_for_each(|(index, pos)| {
        let cell = look_up(&palette, grid::spanning(long, bits, index))?;
        if cell == Cell::default() {
            return Ok(());
        }
        if ![BlockState::AIR, cell.state].contains(&loader.build.world.get(pos)) {
            loader.findings.add("cells on which regions disagree, where the later one counts", pos);
        }
        loader.place(pos, cell)
    })
}

fn read_records(
    loader: &mut Loader,
    region: &Region,
    contents: &mut Outline,
    ticks: &mut Vec<(i64, NamedTick)>,
) -> Result<()> {
    let min = loader.build.origin + region.min();
    for tags in contents.entries("TileEntities")? {
        let mut tags = tags?;
        let pos = min + required(tags.take_axes(XYZ), "x")?;
        loader.block_entity(pos, tags)?;
    }
    for tags in contents.entries("Entities")? {
        let mut tags = tags?;
        let point = required(tags.take_point("Pos"), "Pos")?;
        loader.entity(loader.build.origin + region.position, point, &tags)?;
    }
    for tags in contents.entries("PendingBlockTicks")? {
        let mut tags = tags?;
        ticks.push((tags.take_long("SubTick").unwrap_or(0), BLOCK_TICK.read(tags, min)?));
        limits::check(ticks.len() as u64, limits::RECORDS, "pending ticks")?;
    }
    (contents.entries("PendingFluidTicks")?)
        .try_for_each(|tags| loader.fluid_tick(FLUID_TICK.read(tags?, min)?))
}
