#![doc = include_str!("../README.md")]

mod actions;
mod behaviour;
mod block_entities;
mod block_events;
mod burnout;
#[doc(hidden)]
pub mod cooperation;
mod coverage;
mod crafting;
mod dispatch;
mod engine;
mod entities;
mod error;
mod hearing;
mod items;
mod kind_set;
mod level;
mod living;
mod load;
mod losses;
mod memo;
mod notifier_order;
mod notify;
mod observer;
mod phases;
mod player;
mod random;
mod response;
mod sequence;
mod set_block;
mod shape_updates;
mod store;
mod turn_order;
mod unsupported;
mod warning;
mod wire_updates;

pub use coverage::Coverage;
pub use engine::{Limits, Reference};
pub use error::SimError;
pub use losses::{Loss, count_items};
pub use notifier_order::wire_notifiers;
pub use observer::{Event, Interests, Observer, Removal};
pub use set_block::UpdateFlags;
pub use unsupported::{Unsupported, unsupported};
pub use warning::{Warning, WarningKind};
