#![doc = include_str!("../README.md")]

mod analysis;
mod blocks;
mod command;
mod edits;
mod error;
mod events;
mod history;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod live;
mod messages;
mod pictures;
mod ports;
mod rpc;
mod session;
mod source;
mod state;

pub use command::{Area, Command, Drawing, Position, Showing, Signal, Vectors, Waves, Why};
pub use error::{Error, ErrorKind};
pub use messages::MAX_MESSAGE_BYTES;
pub use redwire_testbench::Stop;
pub use rpc::Server;
pub use session::Session;
pub use source::{Options, Source, Tables, build_of, read_build};
