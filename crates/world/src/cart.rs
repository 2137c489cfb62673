//! Minecarts.

use crate::ItemStack;

/// What a minecart carries.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CartKind {
    #[default]
    Plain,
    Chest,
    Hopper,
    Furnace,
    Tnt,
}

/// A minecart. Each kind uses the fields that apply to it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cart {
    /// What it carries.
    pub kind: CartKind,
    /// The slots of its chest or hopper that are not empty, sorted by slot.
    pub items: Vec<ItemStack>,
    /// Whether an activator rail has switched its hopper off.
    pub is_locked: bool,
    /// For how many more game ticks its furnace drives it.
    pub fuel: u16,
    /// Which way its furnace drives it, along x and z.
    pub push: [f64; 2],
    /// The game ticks until its TNT explodes, once that is primed.
    pub fuse: Option<u16>,
    /// It breaks above 40, and mends by 1 in each game tick.
    pub damage: f32,
    /// Whether it runs backwards, as seen from its yaw.
    pub is_flipped: bool,
    /// Whether it touched water at the end of its last turn.
    pub is_wet: bool,
    /// Whether anything rides in it. That changes how it rolls; the rider is not simulated.
    pub has_rider: bool,
}

/// In the order of the kinds.
const NAMES: [(CartKind, &str); 5] = [
    (CartKind::Plain, "minecart"),
    (CartKind::Chest, "chest_minecart"),
    (CartKind::Hopper, "hopper_minecart"),
    (CartKind::Furnace, "furnace_minecart"),
    (CartKind::Tnt, "tnt_minecart"),
];

impl Cart {
    /// An empty cart of a kind.
    pub fn new(kind: CartKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// The empty cart whose entity and item have this name, without `minecraft:`.
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|row| row.1 == name).map(|&(kind, _)| Self::new(kind))
    }

    /// The name of its entity and of its item, without `minecraft:`.
    pub fn name(&self) -> &'static str {
        NAMES[self.kind as usize].1
    }

    /// How many slots it has, if it is a container.
    pub fn slots(&self) -> Option<u8> {
        match self.kind {
            CartKind::Chest => Some(27),
            CartKind::Hopper => Some(5),
            _ => None,
        }
    }
}
