//! The registry, geometry, and the queries over a storage of the caller's own.

mod collision;
mod geometry;
mod later;
mod loot;
mod mining;
mod queries;
mod registry;
