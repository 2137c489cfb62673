//! The game's procedures, each on both engines. Every expected value is worked out from the rules.

mod clock;
mod comparator;
mod containers;
mod cooking;
mod edges;
mod emitters;
mod figures;
mod repeater;
mod replay;
mod resume;
mod rig;
mod scheduler;
mod set_block;
mod sources;
mod tnt;
mod torch;
mod wire;
