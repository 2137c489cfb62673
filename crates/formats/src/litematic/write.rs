//! Writes the regions that were read, or else one.

use redwire_blocks::BlockPos;
use redwire_world::Payload;
use valence_nbt::{Compound, Value, compound};

use super::{BLOCK_TICK, FLUID_TICK, LEAST_BITS};
use crate::carried::Region;
use crate::error::Result;
use crate::export::{Export, Palette};
use crate::nbt::{self, Encoder, Fields, XYZ};
use crate::versions::COMPONENTS;
use crate::{grid, limits};

/// The data version of 1.18, with which format version 6 came.
const SUB_TICKS: i32 = 2860;

pub fn write(export: &mut Export, out: &mut Encoder) -> Result<()> {
    export.enclose_blocks();
    let regions = regions(export);
    let volumes = regions.iter().map(|region| limits::volume(region.lengths()));
    let volume = volumes.sum::<Result<usize>>()?;
    let tags = header(export, regions.len(), volume);

    let origin = export.build.origin;
    let home = |pos: BlockPos| region_at(&regions, pos - origin).unwrap_or(0);
    let block_entities = share(export.block_entities(), regions.len(), |&(pos, _)| home(pos));
    let entities = share(export.entities()?, regions.len(), |entity| home(entity.pos()));
    let [block_ticks, fluid_ticks] = [export.block_ticks(), export.fluid_ticks()].map(|ticks| {
        share(ticks.into_iter().zip(0_i64..), regions.len(), |(tick, _)| home(tick.pos))
    });

    let write_region = |export: &mut Export, out: &mut Encoder, index: usize| {
        let region = &regions[index];
        let min = origin + region.min();
        blocks(export, out, region)?;
        let entries = block_entities[index].iter().map(|&(pos, entity)| {
            let mut tags = export.block_entity(pos, entity)?;
            nbt::put_axes(&mut tags, XYZ, pos - min);
            Ok(tags)
        });
        out.list("TileEntities", entries)?;
        let entries = entities[index].iter().map(|entity| {
            let mut tags = export.entity(entity, origin + region.position)?;
            tags.insert("Pos", nbt::doubles(entity.point_from(origin + region.position)));
            Ok(tags)
        });
        out.list("Entities", entries)?;
        let lists = [
            ("PendingBlockTicks", BLOCK_TICK, &block_ticks[index]),
            ("PendingFluidTicks", FLUID_TICK, &fluid_ticks[index]),
        ];
        lists.into_iter().try_for_each(|(name, layout, ticks)| {
            let entries = ticks.iter().map(|(tick, sub_tick)| {
                let mut tags = layout.write(tick, min);
                tags.insert("SubTick", *sub_tick);
                Ok(tags)
            });
            out.list(name, entries)
        })
    };
    out.compound("", |out| {
        out.fields(&tags)?;
        out.compound("Regions", |out| {
            regions.iter().enumerate().try_for_each(|(index, region)| {
                out.compound(&region.name, |out| write_region(export, out, index))
            })
        })?;
        export.run_tag(out, regions.len() == 1)
    })
}

fn regions(export: &mut Export) -> Vec<Region> {
    let build = export.build;
    let read = &build.carried.regions;
    let is_covered = |(pos, _)| region_at(read, pos - build.origin).is_some();
    if !read.is_empty() && build.world.blocks().all(is_covered) {
        return read.clone();
    }
    if read.len() > 1 {
        export.notes.push("the regions are merged, since there are blocks outside them".into());
    }
    let (name, tags) = match read.first() {
        Some(first) => (first.name.clone(), first.tags.clone()),
        None => ("Main".into(), Payload::default()),
    };
    // Litematica has no empty regions.
    let size = export.size.map(|side| side.clamp(1, i32::MAX as u32) as i32);
    vec![Region { name, position: export.min - build.origin, size, tags }]
}

fn region_at(regions: &[Region], pos: BlockPos) -> Option<usize> {
    regions.iter().position(|region| region.area().is_some_and(|area| area.contains(pos)))
}

/// Deals records out to the regions.
fn share<T>(
    all: impl IntoIterator<Item = T>,
    regions: usize,
    home: impl Fn(&T) -> usize,
) -> Vec<Vec<T>> {
    let mut shares: Vec<_> = (0..regions).map(|_| Vec::new()).collect();
    for record in all {
        shares[home(&record)].push(record);
    }
    shares
}

fn header(export: &mut Export, regions: usize, volume: usize) -> Compound {
    let mut tags = compound! { "SubVersion" => 1 };
    tags.extend(export.kept_tags(Some("TimeCreated")));
    let mut metadata = compound! {
        "Name" => "Unnamed",
        "Author" => "",
        "Description" => "",
        "TimeCreated" => 0_i64,
        "TimeModified" => 0_i64,
    };
    metadata.extend(tags.take_child("Metadata").unwrap_or_default());
    let blocks = export.build.world.blocks().filter(|(_, state)| !state.is_air()).count();
    metadata.extend(compound! {
        "EnclosingSize" => nbt::axes(export.size.map(|side| side.max(1) as i32).into()),
        "RegionCount" => regions as i32,
        "TotalBlocks" => blocks as i32,
        "TotalVolume" => volume as i32,
    });
    let usual = match export.version {
        ..SUB_TICKS => 5,
        SUB_TICKS..COMPONENTS => 6,
        _ => 7,
    };
    let read = export.build.format_version().filter(|_| export.is_same_format());
    tags.insert("Version", read.unwrap_or(usual));
    tags.insert("MinecraftDataVersion", export.version);
    tags.insert("Metadata", metadata);
    tags
}

fn blocks(export: &Export, out: &mut Encoder, region: &Region) -> Result<()> {
    let (min, lengths) = (export.build.origin + region.min(), region.lengths());
    let mut palette = Palette::of(export, min, lengths);
    let bits = grid::index_bits(palette.states.len(), LEAST_BITS);
    let mut longs = vec![0_i64; (limits::volume(lengths)? * bits).div_ceil(64)];
    grid::cells(min, lengths).enumerate().for_each(|(index, pos)| {
        let value = i64::from(palette.index(export, pos));
        let (first, shift) = (index * bits / 64, index * bits % 64);
        longs[first] |= value << shift;
        if shift + bits > 64 {
            longs[first + 1] |= value >> (64 - shift);
        }
    });
    let mut tags = nbt::unpack(&region.tags)?;
    tags.insert("Position", nbt::axes(export.build.carried.paste_offset + region.position));
    tags.insert("Size", nbt::axes(region.size.into()));
    tags.insert("BlockStates", Value::LongArray(longs));
    out.fields(&tags)?;
    out.list("BlockStatePalette", palette.entries(export.version))
}
