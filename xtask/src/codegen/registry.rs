//! Merges the versions' blocks and items into one list of each, with 1.18.2's first.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::data::{BlockData, Data, ItemData};
use super::listed;

pub const OLDEST: &str = "1.18.2";

/// Each later release that changes the blocks or items, and the version of the data that shows it.
const RELEASES: [(&str, &str); 16] = [
    ("1.19", "1.19"),
    ("1.19.3", "1.19.3"),
    ("1.19.4", "1.19.4"),
    ("1.20", "1.20"),
    ("1.20.2", "1.20.2"),
    ("1.20.3", "1.20.3"),
    ("1.20.5", "1.20.5"),
    ("1.21", "1.21"),
    ("1.21.2", "1.21.3"),
    ("1.21.4", "1.21.4"),
    ("1.21.5", "1.21.5"),
    ("1.21.6", "1.21.6"),
    ("1.21.7", "1.21.8"),
    ("1.21.9", "1.21.9"),
    ("1.21.11", "1.21.11"),
    ("26.1", "26.1"),
];

/// Blocks and items: the earlier name, the later name and the release that brought it.
pub const RENAMED: [(&str, &str, &str); 7] = [
    ("pottery_shard_archer", "archer_pottery_sherd", "1.20"),
    ("pottery_shard_arms_up", "arms_up_pottery_sherd", "1.20"),
    ("pottery_shard_prize", "prize_pottery_sherd", "1.20"),
    ("pottery_shard_skull", "skull_pottery_sherd", "1.20"),
    ("grass", "short_grass", "1.20.3"),
    ("scute", "turtle_scute", "1.20.5"),
    ("chain", "iron_chain", "1.21.9"),
];

/// Everything in the order of its id, each with the first release that has it.
pub struct Registry {
    /// A block of 1.18.2 is as it was then, and any other as it is in the latest version.
    pub blocks: Vec<(BlockData, &'static str)>,
    pub items: Vec<(ItemData, &'static str)>,
    /// The states that blocks of 1.18.2 have gained.
    pub appended: Vec<BlockData>,
    pub gains: Vec<Gain>,
}

/// Values that a block's property can take only from a later release than the block's first.
pub struct Gain {
    pub block: String,
    pub property: String,
    pub values: Vec<String>,
    /// If the property itself is new, the value that the earlier states count as having.
    pub implied: Option<String>,
    pub since: &'static str,
}

impl Registry {
    pub fn read(folder: &Path, oldest: &Data) -> Result<Self> {
        let mut versions = Vec::new();
        for (index, (release, version)) in RELEASES.into_iter().enumerate() {
            versions.push((Data::read(folder, version, index + 1 == RELEASES.len())?, release));
        }
        let latest = &versions[RELEASES.len() - 1].0;
        let mut registry = Self::of(oldest)?;
        for (block, _) in &mut registry.blocks {
            correct(block, find_block(latest, &block.name).context("a block was removed")?);
        }
        let mut before = oldest;
        for (data, release) in &versions {
            registry.add_release(before, data, latest, release);
            before = data;
        }
        for block in &oldest.blocks {
            registry.append_gained_states(block, latest)?;
        }
        listed::add(&mut registry)?;
        Ok(registry)
    }

    fn of(oldest: &Data) -> Result<Self> {
        // minecraft-data leaves out air, which is item 0, and has one stack size wrong.
        let mut items = vec![(ItemData { id: 0, name: "air".into(), stack_size: 64 }, OLDEST)];
        for mut item in oldest.items.iter().cloned() {
            ensure!(item.id == items.len(), "item ids have a gap");
            if item.name == "warped_fungus_on_a_stick" {
                item.stack_size = 1;
            }
            items.push((item, OLDEST));
        }
        let blocks = oldest.blocks.iter().map(|block| (block.clone(), OLDEST)).collect();
        Ok(Self { blocks, items, appended: Vec::new(), gains: Vec::new() })
    }

    fn add_release(&mut self, before: &Data, data: &Data, latest: &Data, since: &'static str) {
        for block in &data.blocks {
            let Some(last) = find_block(latest, &block.name) else { continue };
            match find_block(before, &block.name) {
                Some(earlier) => self.gains.extend(gains(earlier, block, last, since)),
                None => self.blocks.push((last.clone(), since)),
            }
        }
        for item in data.items.iter().filter(|item| item.name != "air") {
            if find_item(before, &item.name).is_none() {
                self.items.extend(find_item(latest, &item.name).map(|last| (last.clone(), since)));
            }
        }
    }

    fn append_gained_states(&mut self, block: &BlockData, latest: &Data) -> Result<()> {
        let gains: Vec<_> = self.gains.iter().filter(|gain| gain.block == block.name).collect();
        if let (Some(Gain { property, .. }), Some(last)) =
            (gains.first(), find_block(latest, &block.name))
        {
            // Otherwise the new states would not be every combination of some values.
            ensure!(
                gains.iter().all(|gain| gain.property == *property),
                "{} grew twice",
                last.name
            );
            let is_gained = |value: &str| gains.iter().flat_map(|g| &g.values).any(|v| v == value);
            self.appended.push(last.narrowed(property, is_gained));
        }
        Ok(())
    }
}

/// Takes from a block's `last` form what 1.18.2's data has wrong: its shapes, which fill the same
/// space but are not cut as the game cuts them, and its strength, which is 0 for those that copy
/// another block's. Whether it needs a tool did change, and is kept.
fn correct(block: &mut BlockData, last: &BlockData) {
    let shapes = block.states().map(|state| last.shape(last.state_like(block, state)).to_vec());
    block.shapes = shapes.collect();
    let earlier = std::mem::replace(&mut block.strength, last.strength.clone());
    if block.strength.tools.is_empty() {
        block.strength.tools = earlier.tools;
    }
}

/// What `block` has that `earlier` lacks, and that its `last` form still has.
fn gains(
    earlier: &BlockData,
    block: &BlockData,
    last: &BlockData,
    since: &'static str,
) -> Vec<Gain> {
    let lasting = block.properties.iter().filter(|each| last.property(&each.name).is_some());
    let gains = lasting.map(|property| {
        let had = earlier.property(&property.name);
        let implied = block.value(block.default_state, &property.name).filter(|_| had.is_none());
        let is_new = |value: &&String| {
            implied != Some(value) && had.is_none_or(|had| !had.values.contains(value))
        };
        Gain {
            block: block.name.clone(),
            property: property.name.clone(),
            values: property.values.iter().filter(is_new).cloned().collect(),
            implied: implied.map(String::from),
            since,
        }
    });
    gains.filter(|gain| !gain.values.is_empty()).collect()
}

fn find_block<'a>(data: &'a Data, name: &str) -> Option<&'a BlockData> {
    let names = names(name);
    data.blocks.iter().find(|block| names.contains(&block.name.as_str()))
}

fn find_item<'a>(data: &'a Data, name: &str) -> Option<&'a ItemData> {
    let names = names(name);
    data.items.iter().find(|item| names.contains(&item.name.as_str()))
}

/// The earlier and the later name of what has this one.
fn names(name: &str) -> [&str; 2] {
    let mut pairs = RENAMED.iter().map(|&(earlier, later, _)| [earlier, later]);
    pairs.find(|pair| pair.contains(&name)).unwrap_or([name; 2])
}
