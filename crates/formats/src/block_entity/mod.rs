//! Block entities to and from tags.
//!
//! Items, comparator outputs and moving blocks leave the payload when they are read. The other tags
//! that the engines use stay in it, and are replaced only if a run has changed what they say.

mod containers;
mod cooking;
pub(crate) mod ids;
mod read;
mod write;

pub(crate) use read::NO_STORED_OUTPUT;
use redwire_blocks::Item;
use redwire_world::Book;
use valence_nbt::{Compound, Value};

use crate::item;
use crate::nbt::Fields;

fn cooldown(hopper: &Compound) -> u32 {
    hopper.int("TransferCooldown").unwrap_or(0).max(0) as u32
}

fn record(jukebox: &Compound, version: i32) -> Option<Item> {
    item::identify(jukebox.child("RecordItem")?, version).filter(|&item| item != Item::AIR)
}

fn book(lectern: &Compound) -> Option<Book> {
    let item = lectern.child("Book")?;
    let component = |name| item.child("components")?.child(name);
    let content = (item.child("tag"))
        .or(component("minecraft:written_book_content"))
        .or(component("minecraft:writable_book_content"));
    let pages = match content.and_then(|content| content.get("pages")) {
        Some(Value::List(pages)) => pages.len() as u32,
        _ => 0,
    };
    Some(Book { page: lectern.int("Page").unwrap_or(0).max(0) as u32, pages })
}
