//! What signs say about the blocks near them.

use std::collections::{BTreeMap, BTreeSet};

use redwire::{BlockPos, Build};

use crate::fit::distance;
use crate::port::{is_name, is_name_char};

/// How far from its block a sign can be.
const REACH: i32 = 3;
const MAX_NAME_CHARS: usize = 24;

/// A sign such as `Load`, `A3` or `128`.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub text: String,
    /// Its words as a name, without a number at the end.
    pub stem: String,
    pub number: Option<u64>,
}

impl Label {
    fn new(lines: &[String]) -> Self {
        let text = lines.join(" ");
        let words = identifier(&text);
        let stem = words.trim_end_matches(|c: char| c.is_ascii_digit());
        Self {
            number: words[stem.len()..].parse().ok(),
            stem: stem.trim_end_matches('_').to_owned(),
            text,
        }
    }

    /// A name for a port of this one block.
    pub fn full_name(&self) -> Option<String> {
        (!self.stem.is_empty()).then(|| as_name(&identifier(&self.text)))
    }

    /// A name for a bus that has this block.
    pub fn bus_name(&self) -> Option<String> {
        (!self.stem.is_empty()).then(|| as_name(&self.stem))
    }
}

fn identifier(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c| c == '_' || !is_name_char(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

fn as_name(words: &str) -> String {
    let short: String = words.chars().take(MAX_NAME_CHARS).collect();
    if is_name(&short) { short } else { format!("_{short}") }
}

/// Gives each sign to the nearest of the blocks, and each block the nearest of its signs.
pub(super) fn assign(build: &Build, blocks: &BTreeSet<BlockPos>) -> BTreeMap<BlockPos, Label> {
    let span = || -REACH..=REACH;
    let offsets: Vec<_> = span()
        .flat_map(|x| span().flat_map(move |y| span().map(move |z| BlockPos::new(x, y, z))))
        .filter(|&offset| distance(offset, BlockPos::default()) <= REACH as u64)
        .collect();
    let mut claims = Vec::new();
    for (sign, lines) in build.signs() {
        let near = offsets.iter().map(|&offset| sign + offset).filter(|pos| blocks.contains(pos));
        let nearest = near.map(|block| (distance(block, sign), block)).min();
        claims.extend(nearest.map(|nearest| (nearest, lines)));
    }
    claims.sort();
    claims.into_iter().rev().map(|((_, block), lines)| (block, Label::new(&lines))).collect()
}

/// A row whose blocks each have a sign is several ports if the signs name several things.
pub(super) fn split(row: Vec<BlockPos>, labels: &BTreeMap<BlockPos, Label>) -> Vec<Vec<BlockPos>> {
    if !row.iter().all(|pos| labels.contains_key(pos)) {
        return vec![row];
    }
    row.chunk_by(|one, next| labels[one].stem == labels[next].stem).map(<[_]>::to_vec).collect()
}
