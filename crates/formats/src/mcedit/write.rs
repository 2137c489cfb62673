//! Writes Java 1.12's ids. A block that has none is an error.

use std::collections::{BTreeMap, BTreeSet};

use ahash::AHashMap;
use redwire_blocks::tile::{self, Tile};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Kind, Property};
use valence_nbt::Compound;

use super::{SCHEMATICA_TABLE, WE_ORIGIN, added_shift, block_data, ids};
use crate::carried::Standing;
use crate::error::Result;
use crate::export::Export;
use crate::loader::Cell;
use crate::named::namespaced;
use crate::nbt::{self, Encoder, Fields, XYZ};
use crate::sponge::WE_OFFSET;
use crate::tally::Tally;
use crate::ticks::{TickLayout, retargeted};
use crate::{FormatError, limits};

/// How a cell is written.
#[derive(Clone)]
struct Numbered {
    id: u16,
    metadata: u8,
    /// What it is read back as before its neighbours are looked at, if it is one of the game's.
    tile: Option<(Tile, BlockState)>,
    /// What its block entity must hold.
    data: Option<Compound>,
}

pub fn write(export: &mut Export, out: &mut Encoder) -> Result<()> {
    export.enclose_blocks();
    let mut tags = export.kept_tags(None);
    export.put_size(&mut tags, i16::MAX as u16)?;
    nbt::put_axes(&mut tags, WE_ORIGIN, export.min);
    nbt::put_axes(&mut tags, WE_OFFSET, export.paste_offset());
    let mut numbers = numbers(export)?;
    if !(is_classic(export) && renumber_as_classic(export, &mut numbers)) {
        tags.insert("Materials", "Alpha");
    }
    let used: BTreeSet<_> = numbers.values().filter_map(|number| Some(number.tile?.0)).collect();
    ids::update_tables(&mut tags, &used)?;
    report_changes(export, &numbers);

    out.compound("Schematic", |out| {
        out.fields(&tags)?;
        blocks(export, out, &numbers, tags.contains_key(SCHEMATICA_TABLE))?;
        block_entities(export, out, &numbers)?;
        let entities = export.entities()?;
        let entries = entities.iter().map(|entity| {
            let mut tags = export.entity(entity, BlockPos::default())?;
            // As WorldEdit does, and the same as MCEdit does for a box at the world's origin.
            tags.insert("Pos", nbt::doubles(entity.point_from(BlockPos::default())));
            Ok(tags)
        });
        out.list("Entities", entries)?;
        ticks(export, out)?;
        export.run_tag(out, true)
    })
}

fn numbers(export: &Export) -> Result<AHashMap<Cell, Numbered>> {
    let (mut numbers, mut missing) = (AHashMap::new(), Tally::default());
    for (pos, _) in export.build.world.blocks() {
        let cell = export.cell(pos);
        if numbers.entry(cell).or_insert_with(|| number(export, cell)).is_none() {
            missing.add(&export.named(cell).name, pos);
        }
    }
    let missing: Vec<_> = missing.lines(export.build.origin).collect();
    if !missing.is_empty() {
        let problem = format!("these blocks have no numeric id: {}", missing.join("; "));
        return Err(FormatError::Unsupported(problem));
    }
    let numbers: AHashMap<_, _> = numbers.into_iter().filter_map(|(c, n)| Some((c, n?))).collect();
    let ours: BTreeSet<_> = numbers.values().filter(|n| n.tile.is_some()).map(|n| n.id).collect();
    match numbers.values().filter(|n| n.tile.is_none() && ours.contains(&n.id)).map(|n| n.id).min()
    {
        Some(id) => Err(FormatError::Unsupported(format!("a mod's block has the game's id {id}"))),
        None => Ok(numbers),
    }
}

fn is_classic(export: &Export) -> bool {
    export.is_same_format() && export.build.carried.tags.text("Materials") == Some("Classic")
}

/// Gives the blocks the pairs that they were read from, if every one of them was read.
fn renumber_as_classic(export: &Export, numbers: &mut AHashMap<Cell, Numbered>) -> bool {
    let read = |cell: &Cell| {
        let foreign = export.build.carried.foreign_for(cell.state, cell.label)?;
        foreign.numeric.filter(|_| foreign.stand_in == cell.state)
    };
    let all_were_read = numbers.keys().all(|cell| read(cell).is_some());
    for (cell, number) in numbers.iter_mut().filter(|_| all_were_read) {
        (number.id, number.metadata) = read(cell).unwrap_or_default();
    }
    all_were_read
}

fn number(export: &Export, cell: Cell) -> Option<Numbered> {
    let foreign = export.build.carried.foreign_for(cell.state, cell.label);
    let is_ours = foreign.is_none_or(|foreign| {
        let is_same_block = Block::from_name(&foreign.original.name) == Some(cell.state.block());
        is_same_block || matches!(foreign.standing, Standing::Renamed(_))
    });
    let read = foreign.and_then(|foreign| foreign.numeric);
    if !is_ours {
        return read.map(|(id, metadata)| Numbered { id, metadata, tile: None, data: None });
    }
    let is_as_read = foreign.is_some_and(|foreign| foreign.stand_in == cell.state);
    let (tile, metadata) = match read.filter(|_| is_as_read && !is_classic(export)) {
        Some((id, metadata)) => (Tile::from_id(id)?, metadata),
        None => Tile::of(cell.state).ok()?,
    };
    let (plain, data) = (tile.state(metadata), block_data::tags_for(cell.state));
    let state = data.as_ref().and_then(|tags| block_data::refined(plain, tags)).unwrap_or(plain);
    Some(Numbered { id: tile.id(), metadata, tile: Some((tile, state)), data })
}

/// Notes the blocks that will not be read back as they are.
fn report_changes(export: &mut Export, numbers: &AHashMap<Cell, Numbered>) {
    struct ReadBack<'a, V>(&'a V, BlockPos, BlockState);
    impl<V: BlockView> BlockView for ReadBack<'_, V> {
        fn block(&self, pos: BlockPos) -> BlockState {
            if pos == self.1 { self.2 } else { self.0.block(pos) }
        }
    }
    let world = &export.build.world;
    for (pos, state) in world.blocks().filter(|(_, state)| !state.is_air()) {
        let Some((_, read)) = numbers[&export.cell(pos)].tile else { continue };
        let read = tile::completed(&ReadBack(world, pos, read), pos);
        // The game works these out again by itself.
        let is_derived = |property| matches!(property, Property::Distance | Property::Instrument);
        let lost =
            state.properties().find(|&(p, value)| read.get(p) != Some(value) && !is_derived(p));
        let finding = match lost {
            _ if read.block() != state.block() => {
                format!("{} becomes {}", state.block(), read.block())
            }
            Some((property, _)) => {
                format!("numeric ids do not keep `{property}` of {}", state.block())
            }
            None => continue,
        };
        export.losses.add(&finding, pos);
    }
}

fn blocks(
    export: &Export,
    out: &mut Encoder,
    numbers: &AHashMap<Cell, Numbered>,
    is_schematica: bool,
) -> Result<()> {
    let volume = limits::volume(export.size)?;
    let (mut blocks, mut data, mut added) = (vec![0; volume], vec![0; volume], Vec::new());
    let [width, _, length] = export.size.map(|side| side as usize);
    for (pos, _) in export.build.world.blocks() {
        let [x, y, z] = <[i32; 3]>::from(pos - export.min).map(|offset| offset as usize);
        let (index, number) = ((y * length + z) * width + x, &numbers[&export.cell(pos)]);
        let [top, bottom] = number.id.to_be_bytes();
        (blocks[index], data[index]) = (bottom, number.metadata);
        if top != 0 {
            added.resize(volume.div_ceil(2), 0);
            added[index / 2] |= top << added_shift(index, is_schematica);
        }
    }
    out.byte_array("Blocks", &blocks)?;
    out.byte_array("Data", &data)?;
    if added.is_empty() { Ok(()) } else { out.byte_array("AddBlocks", &added) }
}

fn block_entities(
    export: &mut Export,
    out: &mut Encoder,
    numbers: &AHashMap<Cell, Numbered>,
) -> Result<()> {
    let world = &export.build.world;
    // A file with numeric ids gains a block entity only where the ids alone would be wrong.
    let needs_data = |(pos, _)| {
        let number = &numbers[&export.cell(pos)];
        let ((tile, state), data) = (number.tile?, number.data.as_ref()?);
        let has_note = state.kind() == Kind::NoteBlock && world.block_entity(pos).is_some();
        let is_needed =
            export.crosses_flattening() || has_note || state != tile.state(number.metadata);
        is_needed.then(|| (pos, data.clone()))
    };
    let mut from_states: BTreeMap<_, _> = world.blocks().filter_map(needs_data).collect();
    let stored: Vec<_> = (export.block_entities().into_iter())
        .map(|(pos, entity)| (pos, Some(entity), from_states.remove(&pos)))
        .collect();
    let all = stored
        .into_iter()
        .chain(from_states.into_iter().map(|(pos, tags)| (pos, None, Some(tags))));
    let entries = all.map(|(pos, entity, from_state)| {
        let mut tags = from_state.unwrap_or_default();
        if let Some(entity) = entity {
            let mut own = export.block_entity(pos, entity)?;
            own.retain(|name, _| name == "id" || !tags.contains_key(name));
            tags.extend(own);
        }
        nbt::put_axes(&mut tags, XYZ, pos - export.min);
        Ok(tags)
    });
    out.list("TileEntities", entries)
}

fn ticks(export: &Export, out: &mut Encoder) -> Result<()> {
    let mut ticks = export.block_ticks();
    for (named, tick) in ticks.iter_mut().zip(&export.build.pending) {
        let there = export.build.world.get(tick.pos);
        let state = if there.block() == tick.target { there } else { tick.target.into() };
        if let Ok((tile, _)) = Tile::of(state) {
            *named = retargeted(tick, namespaced(tile.name()));
        }
    }
    ticks.extend(export.fluid_ticks());
    if ticks.is_empty() {
        return Ok(());
    }
    out.list("TileTicks", ticks.iter().map(|tick| Ok(TickLayout::GAME.write(tick, export.min))))
}
