//! Writes each table as Rust source.

use std::collections::BTreeSet;

use super::data::{BlockData, PropertyData};
use super::layouts::Layouts;
use super::registry::{Gain, OLDEST, RENAMED, Registry};
use super::{kinds, materials};

/// States are numbered thus: 1.18.2's, those that its blocks have gained, those of later blocks.
pub fn blocks(registry: &Registry, layouts: &mut Layouts) -> String {
    let oldest = registry.blocks.partition_point(|&(_, since)| since == OLDEST);
    let (old, new) = registry.blocks.split_at(oldest);
    let mut rows: String = old.iter().map(|entry| block_row(entry, layouts)).collect();
    let oldest_states = layouts.next_state();
    let appended: String = (registry.appended.iter())
        .map(|block| format!("    ({}, {}),\n", constant(&block.name), layouts.add(block)))
        .collect();
    rows.extend(new.iter().map(|entry| block_row(entry, layouts)));
    let gains: String = registry.gains.iter().map(gain_row).collect();
    let names: Vec<_> = registry.blocks.iter().map(|(block, _)| block.name.as_str()).collect();
    format!(
        "use super::layouts::*;\nuse crate::block::{{Block, BlockRow as R}};\n\
         use crate::layout::{{Gain, Layout}};\nuse crate::names::Renaming;\n\
         use crate::{{Game::*, Kind as K, Material as M, Property as P, Value as V}};\n\n\
         pub(crate) const OLDEST_BLOCKS: u16 = {oldest};\n\
         pub(crate) const OLDEST_STATES: u16 = {oldest_states};\n\n\
         pub(crate) static BLOCKS: [R; {}] = [\n{rows}];\n\n\
         pub(crate) static APPENDED: &[(Block, Layout)] = &[\n{appended}];\n\n\
         pub(crate) static GAINS: &[Gain] = &[\n{gains}];\n\n{}",
        names.len(),
        naming("Block", &names),
    )
}

fn block_row((block, since): &(BlockData, &str), layouts: &mut Layouts) -> String {
    let default_state = layouts.next_state() + block.default_state - block.min_state_id;
    format!(
        "    R::new({:?}, {}, K::{}, M::{}, {}, {default_state}, {}),\n",
        block.name,
        game(since),
        kinds::kind(&block.name),
        materials::material(&block.name),
        kinds::has_block_entity(&block.name),
        layouts.add(block),
    )
}

fn gain_row(gain: &Gain) -> String {
    format!(
        "    Gain {{ block: {}, property: P::{}, values: &[{}], implied: {}, since: {} }},\n",
        constant(&gain.block),
        variant(&gain.property),
        variants(&gain.values),
        gain.implied.as_ref().map_or("None".into(), |value| format!("Some(V::{})", variant(value))),
        game(gain.since),
    )
}

pub fn items(registry: &Registry) -> String {
    let rows: String = (registry.items.iter())
        .map(|(item, since)| {
            format!("    ({:?}, {}, {}),\n", item.name, item.stack_size, game(since))
        })
        .collect();
    let names: Vec<_> = registry.items.iter().map(|(item, _)| item.name.as_str()).collect();
    format!(
        "use crate::Game::{{self, *}};\nuse crate::Item;\nuse crate::names::Renaming;\n\n\
         pub(crate) const OLDEST_ITEMS: u16 = {};\n\n\
         pub(crate) static ITEMS: [(&str, u8, Game); {}] = [\n{rows}];\n\n{}",
        registry.items.partition_point(|&(_, since)| since == OLDEST),
        names.len(),
        naming("Item", &names),
    )
}

pub fn properties(registry: &Registry) -> String {
    let names = in_order(registry, |property| std::slice::from_ref(&property.name));
    let mut values = in_order(registry, |property| &property.values);
    // Numbers come first and in order, so that a number is its own discriminant.
    values.sort_by_key(|value| value.parse::<u8>().unwrap_or(u8::MAX));
    named_enum("Property", "The name of a block state's property.", &names)
        + "\n"
        + &named_enum("Value", "The value of a block state's property.", &values)
}

/// The words of 1.18.2 in alphabetical order, and then the later ones as they are met.
fn in_order(registry: &Registry, words: fn(&PropertyData) -> &[String]) -> Vec<&String> {
    let oldest = registry.blocks.iter().filter(|&&(_, since)| since == OLDEST);
    let sorted: BTreeSet<_> = oldest.flat_map(|row| &row.0.properties).flat_map(words).collect();
    let mut all: Vec<_> = sorted.into_iter().collect();
    let blocks = registry.appended.iter().chain(registry.blocks.iter().map(|row| &row.0));
    for word in blocks.flat_map(|block| &block.properties).flat_map(words) {
        if !all.contains(&word) {
            all.push(word);
        }
    }
    all
}

/// The renamings, and a constant for each name. What 1.18.2 has is also named as it is today.
fn naming(owner: &str, names: &[&str]) -> String {
    let line =
        |id, name: &str| format!("    pub const {}: Self = Self({id});\n", name.to_uppercase());
    let mut constants: String = names.iter().enumerate().map(|(id, name)| line(id, name)).collect();
    let mut renamings = String::new();
    for (earlier, later, since) in RENAMED {
        let Some(id) = names.iter().position(|name| [earlier, later].contains(name)) else {
            continue;
        };
        let since = game(since);
        renamings += &format!(
            "    Renaming {{ id: {id}, earlier: {earlier:?}, later: {later:?}, since: {since} }},\n"
        );
        if names[id] == earlier {
            constants += &line(id, later);
        }
    }
    format!(
        "pub(crate) static RENAMINGS: &[Renaming] = &[\n{renamings}];\n\n\
         #[allow(missing_docs)]\nimpl {owner} {{\n{constants}}}\n"
    )
}

fn named_enum(name: &str, doc: &str, members: &[&String]) -> String {
    let variants: String = members.iter().map(|m| format!("    {},\n", variant(m))).collect();
    let rows: String =
        members.iter().map(|m| format!("        (Self::{}, {m:?}),\n", variant(m))).collect();
    format!(
        "/// {doc}\n#[allow(missing_docs)]\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         #[non_exhaustive]\npub enum {name} {{\n{variants}}}\n\n\
         impl {name} {{\n    pub(crate) const NAMED: &[(Self, &str)] = &[\n{rows}    ];\n}}\n"
    )
}

fn constant(block: &str) -> String {
    format!("Block::{}", block.to_uppercase())
}

fn game(release: &str) -> String {
    format!("V{}", release.replace('.', "_"))
}

/// Values as the members of a list.
pub fn variants(values: &[String]) -> String {
    values.iter().map(|value| format!("V::{}", variant(value))).collect::<Vec<_>>().join(", ")
}

/// `north_east` becomes `NorthEast`, and `7` becomes `N7`.
pub fn variant(name: &str) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        return format!("N{name}");
    }
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
