//! What the blocks beyond the static ones do, where a case file cannot say it.

mod carts;
mod containers;
mod cooking;
mod crafter;
mod daylight;
mod dispensers;
mod drops;
mod fire;
mod growth;
mod inputs;
mod items;
mod later_blocks;
mod liquids;
mod pistons;
mod player;
mod recipes;
mod resume;
mod rig;
mod shapes;
mod warnings;
