//! The experiments that a world has switched on, which only its `level.dat` tells.

use std::path::Path;

use valence_nbt::{List, Value};

use super::Files;
use crate::error::Result;
use crate::nbt::{Fields, Outline};
use crate::read::document;

/// The experiments that change rules, and what each is called.
const UNMODELLED: [(&str, &str); 2] = [
    ("minecraft:redstone_experiments", "redstone experiment on, which changes the order of wire"),
    ("minecraft:minecart_improvements", "minecart experiment on, which changes how carts move"),
];

/// A world's folder is at most this many above a region file, as in
/// `dimensions/minecraft/overworld/region/r.0.0.mca`.
const DEPTH: usize = 5;

/// A warning for each such experiment of the world that a folder or a region file is part of.
pub(super) fn warnings(files: &mut dyn Files, inside: &Path) -> Vec<String> {
    let mut places = inside.ancestors().take(DEPTH + 1).map(|folder| folder.join("level.dat"));
    let level = places.find(|path| files.has(path));
    // The blocks can be read without it, so a damaged one is no reason to refuse them.
    let enabled = level.and_then(|path| enabled(files, &path).ok()).unwrap_or_default();
    (UNMODELLED.iter())
        .filter(|(id, _)| enabled.iter().any(|feature| feature == id))
        .map(|(_, words)| format!("the world has the {words}; it is simulated without that"))
        .collect()
}

fn enabled(files: &mut dyn Files, level: &Path) -> Result<Vec<String>> {
    let bytes = files.read(level)?;
    let tags = Outline::root(&document(&bytes)?)?.decode()?;
    Ok(match tags.child("Data").and_then(|data| data.get("enabled_features")) {
        Some(Value::List(List::String(features))) => features.clone(),
        _ => Vec::new(),
    })
}
