#![doc = include_str!("../README.md")]

mod changes;
mod entities;
mod game;
mod info;
mod open;
mod probe;
mod replay;
mod settle;
mod simulator;

pub use redwire_blocks as blocks;
pub use redwire_compile as compile;
pub use redwire_formats as formats;
pub use redwire_netlist as netlist;
pub use redwire_tick as tick;
pub use redwire_update as update;
pub use redwire_world as world;

pub use blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Game, Power, Rule};
pub use changes::Changes;
pub use entities::Moving;
pub use formats::{Build, GameChoice};
pub use info::Info;
pub use open::{OpenError, OpenOptions, Overlay};
pub use probe::{ProbeChange, ProbeId};
pub use replay::{Replay, replay};
pub use simulator::{Engine, Simulator, Stats};
pub use tick::{GameTicks, GameTime};
pub use update::{Event, Interests, Loss, Observer, Removal, SimError, count_items};
pub use world::{
    Action, Cart, CartKind, Entity, EntityId, EntityKind, EntityName, Figure, ItemStack, LooseItem,
    World,
};
