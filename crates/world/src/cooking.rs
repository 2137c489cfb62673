//! The counters of furnaces, brewing stands and campfires.

use redwire_blocks::Item;

/// How far a furnace, brewing stand or campfire is with its work. Each uses the fields that apply
/// to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cooking {
    /// What is left of the fuel that has been taken: game ticks in a furnace, brews in a stand.
    pub fuel: u32,
    /// The game ticks that a furnace's fuel gave when it was taken. Only its flame shows this.
    pub full_fuel: u32,
    /// The game ticks for which the item in each slot has cooked. A furnace uses the first.
    pub progress: [u32; Self::CAMPFIRE_SLOTS as usize],
    /// The progress at which each is done. In a furnace, 0 stands for its usual time.
    pub needed: [u32; Self::CAMPFIRE_SLOTS as usize],
    /// The game ticks until a stand's brew is done, or 0 if there is none.
    pub brew_ticks: u32,
    /// The ingredient that a brew began with, if that has been replaced since the stand's last turn.
    pub began_with: Option<Item>,
}

impl Cooking {
    /// How many items lie on a campfire.
    pub const CAMPFIRE_SLOTS: u8 = 4;
    /// The game ticks in which a campfire cooks an item.
    pub const CAMPFIRE_TICKS: u32 = 600;
}
