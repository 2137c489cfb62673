//! The tile registry: numeric ids with their states, items and Legacy Console facts.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::data::{Data, read_json};
use super::{classify, fits, tile_facts as facts};

#[derive(Deserialize)]
struct Legacy {
    blocks: HashMap<String, String>,
    items: HashMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Physical {
    name: String,
    hardness: Option<f32>,
    emit_light: u8,
}

/// A row of the console editions' registry.
struct Console<'a> {
    name: &'a str,
    destroy_time: Option<f32>,
    light: Option<u8>,
}

/// A block's name and some of its properties.
#[derive(Clone)]
struct State {
    name: String,
    properties: BTreeMap<String, String>,
}

pub fn tiles(data: &Data, folder: &Path) -> Result<String> {
    let legacy: Legacy = read_json(&folder.join("legacy.json"))?;
    let physical: Vec<Physical> = read_json(&folder.join("blocks.json"))?;
    let page = folder.join("../spec/tiles.txt");
    let page = fs::read_to_string(&page).with_context(|| format!("cannot read {page:?}"))?;
    let console: HashMap<_, _> = page.lines().rev().filter_map(console_row).collect();

    let mut tiles: BTreeMap<u16, BTreeMap<u16, State>> = BTreeMap::new();
    for ((id, meta), text) in by_number(&legacy.blocks)? {
        tiles.entry(id).or_default().insert(meta, corrected(id, meta, text));
    }
    let mut names = HashMap::new();
    let mut rows = String::new();
    for (&id, states) in &tiles {
        let usual = &states[&facts::usual_metadata(id).unwrap_or(*states.keys().min().unwrap())];
        let name = facts::java_name(facts::TILE_NAMES, id).unwrap_or(&usual.name);
        names.insert(id, name);
        let block = physical.iter().find(|block| block.name == usual.name).context("no block")?;
        // Later console builds gave the locked chest's id to stained glass, as Java did.
        let console = if id == 95 { None } else { console.get(&id) };
        let is_unlit = usual.properties.get("lit").is_some_and(|lit| lit == "false");
        let light = match console.and_then(|row| row.light) {
            Some(light) => light,
            None if is_unlit => 0,
            None if name == "lit_redstone_lamp" => 15,
            None => block.emit_light,
        };
        let destroy_time = (console.and_then(|row| row.destroy_time))
            .or(facts::corrected_hardness(&block.name))
            .unwrap_or(block.hardness.unwrap_or(-1.0));
        let ids = (0..16).map(|meta| state_id(data, states.get(&meta).unwrap_or(usual)));
        let written = states.keys().filter(|&&meta| !facts::is_alias(id, meta));
        writeln!(
            rows,
            "    TileRow {{ id: {id}, name: {name:?}, console_name: {:?}, destroy_time: \
             {destroy_time:?}, light: {light}, sound: S::{}, shape: R::{}, usual: {}, \
             written: {:#06x}, states: {:?} }},",
            console.map(|row| row.name).or((id == 95).then_some("stained_glass")),
            facts::sound(&usual.name),
            classify(&usual.name, facts::SHAPES).unwrap_or("Block"),
            state_id(data, usual)?,
            written.fold(0_u16, |mask, meta| mask | 1 << meta),
            ids.collect::<Result<Vec<_>>>()?,
        )?;
    }
    Ok(format!(
        "use crate::Item;\n\
         use crate::tile::{{NumericItem, RenderShape as R, SoundType as S, TileRow}};\n\n\
         pub(crate) static TILES: [TileRow; {}] = [\n{rows}];\n\n{}",
        tiles.len(),
        items(&legacy, &names)?,
    ))
}

fn items(legacy: &Legacy, tile_names: &HashMap<u16, &str>) -> Result<String> {
    let items = by_number(&legacy.items)?;
    let mut rows = String::new();
    for (&(id, damage), &item) in &items {
        let (_, &plain) = items.range((id, 0)..).next().context("no item")?;
        let name = tile_names.get(&id).copied().or(facts::java_name(facts::ITEM_NAMES, id));
        writeln!(
            rows,
            "    NumericItem {{ id: {id}, damage: {damage}, name: {:?}, item: Item::{} }},",
            name.unwrap_or(plain),
            facts::name_today(item).to_uppercase(),
        )?;
    }
    Ok(format!("pub(crate) static NUMERIC_ITEMS: [NumericItem; {}] = [\n{rows}];\n", items.len()))
}

fn by_number(entries: &HashMap<String, String>) -> Result<BTreeMap<(u16, u16), &str>> {
    let entries = entries.iter().map(|(key, name)| {
        let (id, meta) = key.split_once(':').context("a key is not id:metadata")?;
        Ok(((id.parse()?, meta.parse()?), name.trim_start_matches("minecraft:")))
    });
    entries.collect()
}

/// Reads `id, name, class, [destroy time,] notes`.
fn console_row(line: &str) -> Option<(u16, Console<'_>)> {
    let cells: Vec<_> = line.split('\t').collect();
    let (id, notes) = (cells[0].parse().ok()?, *cells.get(3..)?.last()?);
    let light = notes.split_once("light=").or(notes.split_once("Light level "));
    let light = light.and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
    let destroy_time = cells[3].trim_end_matches('s').parse().ok();
    Some((id, Console { name: cells[1], destroy_time, light }))
}

/// The 1.18.2 state for an entry of `legacy.json`, which has the names of 1.13 and some mistakes.
fn corrected(id: u16, meta: u16, text: &str) -> State {
    let (name, rest) = text.split_once('[').unwrap_or((text, ""));
    let pairs = rest.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
    let mut properties: BTreeMap<_, _> = pairs.collect();
    let mut name = facts::name_today(name);
    let mut set = |property, value| {
        properties.insert(property, value);
    };
    match (name, meta % 8) {
        ("comparator", _) if id == 149 && meta >= 8 => set("powered", "true"),
        ("lever", 0 | 6) => set("facing", "west"),
        ("lever", 5 | 7) | ("stone_button" | "oak_button", 0 | 5) => set("facing", "north"),
        ("oak_trapdoor", _) => set("powered", "false"),
        ("cauldron", 1..) => name = "water_cauldron",
        _ if fits(name, "*_stairs") => set("shape", "straight"),
        _ if fits(name, "cauldron *_wall") => properties.clear(),
        _ => {}
    }
    let properties = properties.into_iter().map(|(p, value)| (p.into(), value.into())).collect();
    State { name: name.into(), properties }
}

fn state_id(data: &Data, state: &State) -> Result<usize> {
    let block = data.blocks.iter().find(|block| block.name == state.name).context("no block")?;
    let wanted = |property: &String| {
        let named = state.properties.get(property).map(String::as_str);
        named.or(block.value(block.default_state, property))
    };
    let properties = block.properties.iter().map(|property| &property.name);
    let wanted: Vec<_> =
        properties.chain(state.properties.keys()).map(|name| (name, wanted(name))).collect();
    (block.states())
        .find(|&id| wanted.iter().all(|(name, value)| block.value(id, name) == *value))
        .with_context(|| format!("{} has no state {:?}", state.name, state.properties))
}
