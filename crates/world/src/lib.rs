#![doc = include_str!("../README.md")]

mod action;
mod block_entity;
mod cart;
mod cooking;
mod entity;
mod entity_name;
mod figure;
mod living;
mod moving_block;
mod run_state;
mod sections;
mod song;
mod world;

pub use action::{Action, Aim};
pub use block_entity::{BlockEntity, Book, ItemFrame, ItemStack, Payload};
pub use cart::{Cart, CartKind};
pub use cooking::Cooking;
pub use entity::{Entity, EntityId, EntityKind, EntityProgress, LooseItem};
pub use entity_name::EntityName;
pub use figure::Figure;
pub use living::{FallingBlock, FallingBody, FluidTick};
pub use moving_block::MovingBlock;
pub use run_state::{BlockEvent, BlockEventKind, RunState, TorchToggle};
#[doc(hidden)]
pub use sections::Sections;
pub use song::Song;
#[doc(hidden)]
pub use world::BlockEntityId;
pub use world::{Label, World};
