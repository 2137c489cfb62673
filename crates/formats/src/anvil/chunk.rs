//! One chunk, in the layout of 1.18 or in the older one under `Level`.

use redwire_blocks::BlockPos;
use valence_nbt::{Compound, Value};

use super::{Reader, Record};
use crate::entity::block_at;
use crate::error::{Result, damaged};
use crate::loader::{Cell, look_up};
use crate::nbt::{Fields, Outline, XYZ, required};
use crate::ticks::TickLayout;
use crate::{grid, limits, nbt, versions};

const CELLS: usize = 4096;
const LEAST_BITS: u32 = 4;

impl Reader<'_> {
    pub(super) fn chunk(&mut self, document: &[u8]) -> Result<()> {
        let mut root = Outline::root(document)?;
        let version = root.split_off(&["DataVersion"]).decode()?.int("DataVersion").unwrap_or(0);
        let mut chunk = root.child("Level")?.unwrap_or(root);
        let position = chunk.split_off(&["xPos", "zPos"]).decode()?;
        self.loader.version = version;

        // A chunk of an entities file has no such position.
        if let (Some(x), Some(z)) = (position.int("xPos"), position.int("zPos")) {
            let [xs, zs] = self.spans(4);
            if !xs.contains(&x) || !zs.contains(&z) {
                return Ok(());
            } else if version < versions::FLATTENING {
                self.skipped_chunks += 1;
                return Ok(());
            }
            self.chunks += 1;
            let highest = &mut self.loader.build.carried.data_version;
            *highest = Some(version).max(*highest);
            for section in either(&mut chunk, ["sections", "Sections"])? {
                self.section(x, z, section?)?;
            }
        }
        self.records(chunk)
    }

    fn section(&mut self, x: i32, z: i32, mut tags: Compound) -> Result<()> {
        let y = required(tags.take_as("Y", |y| y.as_i8()), "Y")?;
        let (palette, data) = match tags.take_child("block_states") {
            Some(mut states) => (states.remove("palette"), states.remove("data")),
            None => (tags.remove("Palette"), tags.remove("BlockStates")),
        };
        // Some sections hold only light.
        let Some(palette) = palette else { return Ok(()) };
        let corner = BlockPos::new(x << 4, i32::from(y) << 4, z << 4);
        if self.area.is_some_and(|area| !(area.min.y >> 4..=area.max.y >> 4).contains(&y.into())) {
            return Ok(());
        }
        let palette = self.loader.palette(Some(palette))?;
        if palette.iter().all(|&cell| cell == Cell::default()) {
            return Ok(());
        }
        self.cells += CELLS as u64;
        limits::check(self.cells, limits::VOLUME, "cells in its sections")?;

        let longs = if let Some(Value::LongArray(longs)) = data { longs } else { Vec::new() };
        let bits = grid::index_bits(palette.len(), LEAST_BITS);
        let per_long = 64 / bits;
        // Up to 1.15 values run on from one long into the next. The length tells which it is.
        let is_padded = longs.len() == CELLS.div_ceil(per_long);
        if palette.len() > 1 && !is_padded && longs.len() != CELLS * bits / 64 {
            return Err(damaged(format!("section {y} does not have {CELLS} blocks")));
        }
        let long = |index: usize| longs[index] as u64;
        grid::cells(corner, [16; 3]).enumerate().try_for_each(|(index, pos)| {
            let entry = match palette.len() {
                1 => 0,
                _ if is_padded => {
                    grid::spanning(|_| long(index / per_long), bits, index % per_long)
                }
                _ => grid::spanning(long, bits, index),
            };
            let cell = look_up(&palette, entry)?;
            if self.loader.build.contains(pos) { self.loader.place(pos, cell) } else { Ok(()) }
        })
    }

    fn records(&mut self, mut chunk: Outline) -> Result<()> {
        let (loader, zero) = (&mut self.loader, BlockPos::default());
        let version = loader.version;
        for tags in either(&mut chunk, ["block_entities", "TileEntities"])? {
            let mut tags = tags?;
            let pos = required(tags.take_axes(XYZ), "x")?;
            // An unfinished chunk marks where block entities are still to be made.
            if loader.build.contains(pos) && tags.text("id") != Some("DUMMY") {
                self.records.push(Record { pos, point: None, version, tags: nbt::pack(&tags)? });
            }
        }
        for tags in either(&mut chunk, ["entities", "Entities"])? {
            let mut tags = tags?;
            let point = required(tags.take_point("Pos"), "Pos")?;
            let pos = block_at(point);
            if loader.build.contains(pos) {
                self.records.push(Record {
                    pos,
                    point: Some(point),
                    version,
                    tags: nbt::pack(&tags)?,
                });
                let highest = &mut loader.build.carried.data_version;
                *highest = Some(version).max(*highest);
            }
        }
        limits::check(self.records.len() as u64, limits::RECORDS, "block entities and entities")?;
        for tags in either(&mut chunk, ["fluid_ticks", "LiquidTicks"])? {
            let tick = TickLayout::GAME.read(tags?, zero)?;
            if loader.build.contains(tick.pos) {
                loader.fluid_tick(tick)?;
            }
        }
        let ticks = either(&mut chunk, ["block_ticks", "TileTicks"])?;
        let ticks =
            ticks.map(|tags| TickLayout::GAME.read(tags?, zero)).collect::<Result<Vec<_>>>()?;
        let numbered = (-(ticks.len() as i64)..).zip(ticks);
        self.ticks.extend(numbered.filter(|(_, tick)| loader.build.contains(tick.pos)));
        limits::check(self.ticks.len() as u64, limits::RECORDS, "pending ticks")
    }
}

/// The entries of a list under its name from 1.18 on, or under its name before.
fn either<'a>(
    chunk: &mut Outline<'a>,
    [new, old]: [&str; 2],
) -> Result<impl Iterator<Item = Result<Compound>> + use<'a>> {
    Ok(chunk.entries(new)?.chain(chunk.entries(old)?))
}
