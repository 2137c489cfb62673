//! Reads ids and metadata, and derives the rest.

use std::cmp::Reverse;

use redwire_blocks::tile::{self, Tile};
use redwire_blocks::{BlockPos, Kind};
use valence_nbt::Compound;

use super::ids::Ids;
use super::{SCHEMATICA_TABLE, WE_ORIGIN, added_shift, block_data};
use crate::carried::Foreign;
use crate::error::{Result, damaged};
use crate::loader::Loader;
use crate::nbt::{Fields, Outline, XYZ, required};
use crate::sponge::WE_OFFSET;
use crate::ticks::{NamedTick, TickLayout};
use crate::{Format, grid, limits};

pub fn read(mut root: Outline) -> Result<Loader> {
    let mut contents = root.split_off(&[
        "Blocks",
        "Data",
        "AddBlocks",
        "Add",
        "TileEntities",
        "Entities",
        "TileTicks",
    ]);
    let mut tags = root.decode()?;
    let mut loader = Loader::new(Format::McEdit, None);
    let ids = Ids::of(&tags)?;
    let build = &mut loader.build;
    build.size = tags.take_size()?;
    build.origin = tags.take_axes(WE_ORIGIN).unwrap_or(grid::default_origin(build.size));
    build.carried.paste_offset = tags.take_axes(WE_OFFSET).unwrap_or_default();
    let origin = build.origin;

    read_blocks(&mut loader, &ids, &mut contents, tags.contains_key(SCHEMATICA_TABLE))?;
    for entry in contents.entries("TileEntities")? {
        let mut entry = entry?;
        let pos = origin + required(entry.take_axes(XYZ), "x")?;
        refine(&mut loader, pos, &entry)?;
        loader.block_entity(pos, entry)?;
    }
    complete(&mut loader)?;
    for entry in contents.entries("Entities")? {
        let mut entry = entry?;
        let point = required(entry.take_point("Pos"), "Pos")?;
        loader.entity(loader.base_of(point, &entry), point, &entry)?;
    }
    for entry in contents.entries("TileTicks")? {
        tick(&mut loader, &ids, TickLayout::GAME.read(entry?, origin)?)?;
    }
    if tags.text("Materials") == Some("Alpha") {
        tags.remove("Materials");
    }
    loader.build.carried.tags = tags;
    Ok(loader)
}

fn read_blocks(
    loader: &mut Loader,
    ids: &Ids,
    contents: &mut Outline,
    is_schematica: bool,
) -> Result<()> {
    let volume = limits::volume(loader.build.size)?;
    let blocks = required(contents.bytes("Blocks")?, "Blocks")?;
    let data = required(contents.bytes("Data")?, "Data")?;
    if blocks.len() != volume || data.len() != volume {
        return Err(damaged(format!("`Blocks` and `Data` do not each have its {volume} cells")));
    }
    // The top bits of ids: two cells to a byte, or in Schematica's oldest files one.
    let halves = contents.bytes("AddBlocks")?.unwrap_or_default();
    let wholes = contents.bytes("Add")?.unwrap_or_default();
    let mut cells = vec![None; 1 << 16];
    grid::cells(loader.build.origin, loader.build.size).enumerate().try_for_each(|(index, pos)| {
        let half = halves.get(index / 2).map(|byte| byte >> added_shift(index, is_schematica));
        let top = half.or(wholes.get(index).copied()).unwrap_or(0) & 15;
        let (id, metadata) = (u16::from_be_bytes([top, blocks[index]]), data[index] & 15);
        let known = &mut cells[usize::from(id) << 4 | usize::from(metadata)];
        let cell = match *known {
            Some(cell) => cell,
            None => *known.insert(ids.cell(loader, id, metadata)?),
        };
        loader.place(pos, cell)
    })
}

fn refine(loader: &mut Loader, pos: BlockPos, tags: &Compound) -> Result<()> {
    match block_data::refined(loader.build.world.get(pos), tags) {
        Some(state) => restate(loader, pos, state),
        None => Ok(()),
    }
}

/// Replaces a state by a more exact one, and keeps the pair that it was read from.
fn restate(loader: &mut Loader, pos: BlockPos, state: redwire_blocks::BlockState) -> Result<()> {
    let cell = match loader.build.carried.foreign_at(&loader.build.world, pos).cloned() {
        Some(old) => loader.label(Foreign {
            original: state.in_game(Default::default()).into(),
            stand_in: state,
            ..old
        })?,
        None => state.into(),
    };
    loader.place(pos, cell)
}

fn complete(loader: &mut Loader) -> Result<()> {
    let world = &loader.build.world;
    let is_wall = |&pos: &BlockPos| world.get(pos).kind() == Kind::Wall;
    let changes = |&pos: &BlockPos| is_wall(&pos) || tile::completed(world, pos) != world.get(pos);
    let mut positions: Vec<_> = world.blocks().map(|(pos, _)| pos).filter(changes).collect();
    // Doors and stairs first, since what leans on them goes by their shapes.
    let leans = |pos| !matches!(world.get(pos).kind(), Kind::Door | Kind::Stairs);
    positions.sort_unstable_by_key(|&pos| (leans(pos), Reverse(pos.y), pos));
    for pos in positions {
        restate(loader, pos, tile::completed(&loader.build.world, pos))?;
    }
    Ok(())
}

/// One name stood for what are now several blocks, so the block that is there decides.
fn tick(loader: &mut Loader, ids: &Ids, mut tick: NamedTick) -> Result<()> {
    let numbered = || ids.tile(tick.target.parse().ok()?);
    let Some(tile) = Tile::from_name(&tick.target).or_else(numbered) else {
        return loader.block_tick(tick);
    };
    let (there, named) = (loader.build.world.get(tick.pos), tile.state(0));
    if tile.material().is_liquid() {
        let fluid = there.fluid().filter(|fluid| fluid.block() == named.block());
        tick.target =
            fluid.map_or_else(|| format!("minecraft:{}", tile.name()), |it| it.to_string());
        return loader.fluid_tick(tick);
    }
    let is_there = there.kind() == named.kind() && there.block().material() == tile.material();
    tick.target = if is_there { there } else { named }.block().to_string();
    loader.block_tick(tick)
}
