//! Schematics and worlds, made here tag by tag or kept in `faults/`.

mod anvil;
mod bad_files;
mod containers;
mod cooking;
mod editing;
mod entities;
mod mcedit;
mod other_versions;
mod round_trips;
mod samples;
mod schematics;
mod simulated;
mod state_ids;
mod translation;
mod zips;
