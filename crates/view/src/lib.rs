#![doc = include_str!("../README.md")]

mod error;
#[doc(hidden)]
pub mod live;
mod model;
mod packing;
mod page;
mod picture;
mod playing;
#[cfg(test)]
mod samples;

pub use error::ViewError;
pub use page::{Html, Page};
pub use picture::{Animation, Corner, Image, Picture, Screen, Viewpoint};

/// The most pixels that a picture can have.
pub const MAX_PIXELS: u64 = 64_000_000;
/// The most pixels along a block's edge.
pub const MAX_SCALE: u32 = 128;
/// The most frames that an animation can have.
pub const MAX_FRAMES: u64 = 2000;
/// The most blocks that a page can hold.
pub const MAX_BLOCKS: usize = 250_000;
/// The most events that a page can hold.
pub const MAX_EVENTS: usize = 2_000_000;
/// The most events that the whole build can have during a page's ticks. Those outside the page's
/// box are watched too, for the causes that they hold.
pub const MAX_WATCHED_EVENTS: usize = 6_000_000;
