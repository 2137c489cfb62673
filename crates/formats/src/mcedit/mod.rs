//! The schematics of MCEdit, Schematica and WorldEdit before 1.13, which have numeric ids.

mod block_data;
mod ids;
mod read;
mod write;

pub use read::read;
pub use write::write;

const WE_ORIGIN: [&str; 3] = ["WEOriginX", "WEOriginY", "WEOriginZ"];
/// Only Schematica writes this, and it puts the halves of `AddBlocks` the other way round.
const SCHEMATICA_TABLE: &str = "SchematicaMapping";
const MCEDIT_TABLE: &str = "BlockIDs";

/// Where in its byte of `AddBlocks` a cell has the top four bits of its id.
fn added_shift(index: usize, is_schematica: bool) -> usize {
    if index.is_multiple_of(2) == is_schematica { 4 } else { 0 }
}
