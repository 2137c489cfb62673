//! The recipes that copy a map, a book or a banner's patterns.

use redwire_blocks::Item;
use redwire_world::ItemStack;
use valence_nbt::Value;

use super::Grid;
use super::data::Path;
use super::special::dye;

const BOOK: Path = ["pages", "minecraft:written_book_content"];
const GENERATION: Path = ["generation", "minecraft:written_book_content/generation"];
const PATTERNS: Path = ["BlockEntityTag/Patterns", "minecraft:banner_patterns"];
const BASE: Path = ["BlockEntityTag/Base", "minecraft:base_color"];

/// A copy of a copy cannot be copied.
const LAST_GENERATION: i32 = 2;
const MOST_PATTERNS: usize = 6;

pub(super) fn maps(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [blanks, maps] = grid.sorted(["map", "*_map"])?;
    let (&[map], [_, ..]) = (&maps[..], &blanks[..]) else { return None };
    Some(vec![map.part(0, 1 + blanks.len() as u8)])
}

pub(super) fn books(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [books, blanks] = grid.sorted(["written_book", "writable_book"])?;
    let (&[book], [_, ..]) = (&books[..], &blanks[..]) else { return None };
    let data = grid.data(book);
    data.get(BOOK)?;
    let generation = data.get(GENERATION).and_then(Value::as_i32).unwrap_or(0);
    (generation < LAST_GENERATION).then(|| {
        let copies = data.with(GENERATION, generation + 1).over(book.part(0, blanks.len() as u8));
        vec![copies, book.part(0, 1)]
    })
}

pub(super) fn banner(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [mut banners] = grid.sorted(["*_banner"])?;
    banners.sort_by_key(|banner| patterns(grid, banner));
    let [blank, model] = banners[..] else { return None };
    let is_copied = blank.item == model.item
        && patterns(grid, blank) == 0
        && (1..=MOST_PATTERNS).contains(&patterns(grid, model));
    is_copied.then(|| vec![model.part(0, 1); 2])
}

pub(super) fn shield(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [shields, banners] = grid.sorted(["shield", "*_banner"])?;
    let (&[shield], &[banner]) = (&shields[..], &banners[..]) else { return None };
    let data = grid.data(shield);
    if patterns(grid, shield) > 0 || !grid.form.has_components() && data.get(BASE).is_some() {
        return None;
    }
    let (number, name) = dye(banner.item, "_banner")?;
    let data = (data.with_copy(PATTERNS, &grid.data(banner)))
        .with(BASE, grid.form.pick([Value::Int(number as i32), name.into()]));
    Some(vec![data.over(ItemStack::new(0, Item::SHIELD, 1))])
}

fn patterns(grid: &Grid, stack: &ItemStack) -> usize {
    match grid.data(stack).get(PATTERNS) {
        Some(Value::List(patterns)) => patterns.len(),
        _ => 0,
    }
}
