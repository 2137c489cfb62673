//! The registry, geometry, and the queries over a storage of the caller's own.

mod geometry;
mod later;
mod queries;
mod registry;
