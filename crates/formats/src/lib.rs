#![doc = include_str!("../README.md")]

mod anvil;
mod archive;
mod attached;
mod bedrock;
mod block_entity;
mod build;
mod carried;
mod case;
mod contents;
mod entity;
mod error;
mod export;
mod foreign;
mod format;
mod game;
mod grid;
mod item;
#[doc(hidden)]
pub mod item_data;
pub mod limits;
mod litematic;
mod loader;
mod mcedit;
mod moved_case;
mod named;
mod nbt;
mod orient;
mod output_file;
mod paste;
mod read;
mod run_tag;
mod sign;
mod sponge;
mod structure;
mod tally;
mod ticks;
mod translate;
mod versions;
mod write;

pub use build::Build;
pub use case::{
    Case, CaseAction, CaseError, ChunkChange, Frame, FrameDifference, FrameTick, Sighting,
};
pub use error::FormatError;
pub use foreign::{Assumption, UnknownBlock};
pub use format::Format;
pub use game::GameChoice;
pub use output_file::OutputFile;
