#![doc = include_str!("../README.md")]

mod dependencies;
mod flaw;
mod id;
mod netlist;
mod nets;
mod node;
mod opaque;
mod routes;
#[doc(hidden)]
pub mod tables;
mod updates;

pub use flaw::{Flaw, FlawKind};
pub use id::{Element, NetId, NodeId, WireId};
pub use netlist::{Connection, Input, Netlist, TooLarge, Wire};
pub use node::{Node, NodeKind, Reading};
pub use opaque::Opaque;
pub use redwire_blocks::gate::Mode;
pub use routes::LostConnection;
