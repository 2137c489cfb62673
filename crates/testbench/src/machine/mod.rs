//! Driving a machine: its containers, the items that go in and out, and the account of them.

mod api;
mod fit;
mod goods;
mod holders;
mod ledger;
mod report;
mod streams;

pub(crate) use self::fit::check;
pub(crate) use self::goods::{Filter, Room, is_box};
pub(crate) use self::ledger::{Flow, Ledger, Opening};
pub(crate) use self::report::listed;
pub(crate) use self::streams::{Drain, Feed, Streams};
