//! The crafting recipes, as the text that `redwire_blocks::recipe` reads.
//!
//! minecraft-data has no tags. It lists a shaped recipe once for each member of a tag, and a
//! shapeless one only with the first member. Both are undone here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::data::{ItemData, read_json};
use super::fits;
use super::registry::Registry;

/// Each release that changes the recipes, and the folder of the data that shows it. The data
/// leaves experiments out, so the crafter of 1.20.3 gets the recipes of 1.21.
const RELEASES: [(&str, &str); 8] = [
    ("1.18.2", "1.21.1"),
    ("1.21.2", "1.21.3"),
    ("1.21.4", "1.21.4"),
    ("1.21.5", "1.21.5"),
    ("1.21.6", "1.21.6"),
    ("1.21.9", "1.21.9"),
    ("1.21.11", "1.21.11"),
    ("26.1", "26.1"),
];

/// Each tag and its members. `WOOD` and `DYE` stand for each sort of planks and each colour.
const TAGS: [(&str, &str); 11] = [
    ("#planks", "WOOD_planks"),
    ("#slab", "WOOD_slab"),
    ("#log", "*_log *_wood *crimson_stem *warped_stem *_hyphae"),
    ("#wool", "DYE_wool"),
    ("#carpet", "DYE_carpet"),
    ("#bed", "DYE_bed"),
    ("#harness", "DYE_harness"),
    ("#wool_slab", "DYE_wool_slab"),
    ("#wool_stairs", "DYE_wool_stairs"),
    ("#cushion", "DYE_cushion"),
    ("#egg", "egg blue_egg brown_egg"),
];

/// A release after the data's last, a word, and the word of a family that is made in the same ways.
const FAMILIES: [(&str, &str, &str); 3] =
    [("26.2", "sulfur", "tuff"), ("26.2", "cinnabar", "tuff"), ("26.3", "poplar", "cherry")];

/// The other recipes of those releases.
const LISTED: [(&str, &str); 13] = [
    ("26.2", "1 sulfur aa/aa sulfur_spike"),
    ("26.2", "1 potent_sulfur +aaaaaaaaa sulfur"),
    ("26.3", "4 straw_bed aaa hay_block"),
    ("26.3", "6 DYE_wool_slab aaa DYE_wool"),
    ("26.3", "4 DYE_wool_stairs a../aa./aaa DYE_wool"),
    ("26.3", "6 DYE_concrete_slab aaa DYE_concrete"),
    ("26.3", "4 DYE_concrete_stairs a../aa./aaa DYE_concrete"),
    ("26.3", "1 DYE_cushion aaa DYE_wool_slab"),
    ("26.3", "1 DYE_wool_slab +ab DYE_dye #wool_slab"),
    ("26.3", "1 DYE_wool_stairs +ab DYE_dye #wool_stairs"),
    ("26.3", "1 DYE_cushion +ab DYE_dye #cushion"),
    ("26.3", "1 mushroom_stew +aab brown_mushroom|red_mushroom|shelf_mushroom bowl"),
    ("26.3", "1 rabbit_stew +abcde baked_potato cooked_rabbit bowl carrot shelf_mushroom"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    in_shape: Option<Vec<Vec<Option<usize>>>>,
    #[serde(default)]
    ingredients: Vec<usize>,
    result: Product,
}

#[derive(Deserialize)]
struct Product {
    id: usize,
    count: u8,
}

type Tags<'a> = BTreeMap<&'static str, BTreeSet<&'a str>>;

pub fn table(source: &Path, registry: &Registry) -> Result<String> {
    let items: Vec<_> = registry.items.iter().map(|(item, _)| item.name.as_str()).collect();
    let tag = |(name, patterns): (_, &str)| {
        let patterns = spelled_out(patterns, &items).join(" ");
        (name, items.iter().copied().filter(|item| fits(item, &patterns)).collect())
    };
    let tags: Tags = TAGS.map(tag).into();
    let mut versions = Vec::new();
    for (release, folder) in RELEASES {
        versions.push((release, read(&source.join("pc").join(folder), &tags, &items)?));
    }
    // The data of 1.21.4 repeats the recipes of 1.21.3.
    let late =
        versions[3].1.iter().filter(|line| line.contains("resin") || line.contains("eyeblossom"));
    let late: Vec<_> = late.cloned().collect();
    versions[2].1.extend(late);
    for release in ["26.2", "26.3"] {
        let lines = with_listed(release, &versions[versions.len() - 1].1, &items);
        versions.push((release, lines));
    }

    let mut text = String::from("pub(crate) const RECIPES: &str = \"\\\n");
    for (name, members) in tags {
        writeln!(text, "{name} {}", Vec::from_iter(members).join("|"))?;
    }
    let mut by_span: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in versions.iter().flat_map(|(_, lines)| lines).collect::<BTreeSet<_>>() {
        let found: Vec<_> = (0..versions.len()).filter(|&n| versions[n].1.contains(line)).collect();
        let (first, end) = (found[0], found[found.len() - 1] + 1);
        ensure!(found.len() == end - first, "`{line}` goes and comes back");
        by_span.entry((first, end)).or_default().push(line.as_str());
    }
    for ((first, end), lines) in by_span {
        let end = versions.get(end).map_or("-", |version| version.0);
        writeln!(text, "@ {} {end}\n{}", versions[first].0, lines.join("\n"))?;
    }
    Ok(text + "\";\n")
}

/// The text once for each sort of planks or each colour, if it stands for those.
fn spelled_out(text: &str, items: &[&str]) -> Vec<String> {
    let placeholders = [("WOOD", "_planks"), ("DYE", "_dye")];
    let Some((word, ending)) = placeholders.into_iter().find(|(word, _)| text.contains(word))
    else {
        return vec![text.into()];
    };
    let sorts = items.iter().filter_map(|item| item.strip_suffix(ending));
    sorts.map(|sort| text.replace(word, sort)).collect()
}

fn with_listed(release: &str, before: &BTreeSet<String>, items: &[&str]) -> BTreeSet<String> {
    let mut lines = before.clone();
    for (_, word, model) in FAMILIES.into_iter().filter(|row| row.0 == release) {
        let likes = before.iter().filter(|line| line.contains(model));
        let exists = |line: &String| line.split(' ').nth(1).is_some_and(|it| items.contains(&it));
        lines.extend(likes.map(|line| line.replace(model, word)).filter(exists));
    }
    let listed = LISTED.into_iter().filter(|row| row.0 == release);
    lines.extend(listed.flat_map(|(_, line)| spelled_out(line, items)));
    lines
}

/// One version's recipes, a line each.
fn read(folder: &Path, tags: &Tags, items: &[&str]) -> Result<BTreeSet<String>> {
    let own_items: Vec<ItemData> = read_json(&folder.join("items.json"))?;
    let names: HashMap<_, _> = own_items.iter().map(|item| (item.id, item.name.as_str())).collect();
    let entries: HashMap<String, Vec<Entry>> = read_json(&folder.join("recipes.json"))?;
    let mut lines = BTreeSet::new();
    // The variants of one shaped recipe have the same result and the same gaps.
    let mut shaped: BTreeMap<_, Vec<BTreeSet<&str>>> = BTreeMap::new();
    for entry in entries.values().flatten() {
        let (result, count) = (names[&entry.result.id], entry.result.count);
        match &entry.in_shape {
            // These are special recipes.
            _ if matches!(result, "air" | "suspicious_stew" | "firework_rocket") => {}
            Some(rows) => {
                let cells = rows.concat();
                let gaps: Vec<_> = cells.iter().map(Option::is_none).collect();
                let sets = (shaped.entry((result, count, rows[0].len(), gaps)))
                    .or_insert_with(|| vec![BTreeSet::new(); cells.len()]);
                for (set, cell) in sets.iter_mut().zip(cells) {
                    set.extend(cell.map(|id| names[&id]));
                }
            }
            None => {
                let cells = entry.ingredients.iter().map(|id| widened(result, names[id], items));
                lines.insert(line(count, result, None, &cells.collect::<Vec<_>>()));
            }
        }
    }
    for ((result, count, width, _), sets) in shaped {
        let cells: Vec<_> = sets.into_iter().map(|set| ingredient(result, set, tags)).collect();
        lines.insert(line(count, result, Some(width), &cells));
    }
    Ok(lines)
}

/// A cell of a shaped recipe, from all that its variants have there.
fn ingredient(result: &str, members: BTreeSet<&str>, tags: &Tags) -> String {
    let is_tag = |all: &BTreeSet<&str>| {
        members.is_subset(all) && (members.len() > 1 || members.contains("egg"))
    };
    match tags.iter().find(|(_, all)| is_tag(all)) {
        Some((&name, _)) => name.into(),
        // The data of 1.21 has the recipe that extends a map in place of the one that makes it.
        None if result == "map" && members.contains("filled_map") => "compass".into(),
        None => Vec::from_iter(members).join("|"),
    }
}

/// All that a shapeless recipe takes where the data gives `first`.
fn widened(result: &str, first: &str, items: &[&str]) -> String {
    let family = first.rsplit('_').next().unwrap_or(first);
    match (result.strip_suffix("_planks"), family) {
        (Some(wood), _) => {
            let forms = ["log", "wood", "stem", "hyphae", "block"];
            let names =
                forms.map(|form| [format!("{wood}_{form}"), format!("stripped_{wood}_{form}")]);
            let logs = names.as_flattened().iter().filter(|name| items.contains(&name.as_str()));
            logs.cloned().collect::<Vec<_>>().join("|")
        }
        (_, "wool" | "carpet" | "bed" | "harness" | "egg") => format!("#{family}"),
        (_, "coal") if result == "fire_charge" => "charcoal|coal".into(),
        _ => first.into(),
    }
}

/// An empty cell is a gap. A recipe without a width has no shape.
fn line(count: u8, result: &str, width: Option<usize>, cells: &[String]) -> String {
    let mut ingredients: Vec<&str> = Vec::new();
    let mut pattern = String::from(if width.is_none() { "+" } else { "" });
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 && width.is_some_and(|width| index % width == 0) {
            pattern.push('/');
        }
        if !cell.is_empty() && !ingredients.contains(&cell.as_str()) {
            ingredients.push(cell);
        }
        let letter = ('a'..).zip(&ingredients).find(|&(_, known)| known == cell);
        pattern.push(letter.map_or('.', |(letter, _)| letter));
    }
    format!("{count} {result} {pattern} {}", ingredients.join(" "))
}
