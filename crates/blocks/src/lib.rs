#![doc = include_str!("../README.md")]

mod block;
mod collision;
mod cuboid;
mod direction;
mod fluid;
mod game;
pub mod gate;
mod generated;
mod item;
mod kind;
mod layout;
pub mod light;
mod loot;
mod material;
mod mining;
mod names;
mod orientation;
mod outline;
mod position;
pub mod power;
mod property;
mod ray;
pub mod recipe;
mod rule;
pub mod shape;
pub mod signal;
mod state;
mod state_in_game;
mod state_table;
mod state_text;
pub mod support;
pub mod tile;
mod tool;
mod view;
pub mod wire;

pub use block::Block;
pub use cuboid::{Cuboid, Vector};
pub use direction::{Axis, Direction};
pub use fluid::Fluid;
pub use game::{Game, UnknownGame};
pub use generated::properties::{Property, Value};
pub use item::Item;
pub use kind::Kind;
pub use material::{Material, PushReaction};
pub use orientation::Orientation;
pub use position::{BlockBox, BlockPos, ChunkPos};
pub use power::Power;
pub use ray::RayHit;
pub use rule::Rule;
pub use state::BlockState;
pub use state_in_game::StateInGame;
pub use state_text::StateError;
pub use tool::Tool;
pub use view::BlockView;

/// A name without the `minecraft:` that may stand before it.
fn strip_namespace(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}
