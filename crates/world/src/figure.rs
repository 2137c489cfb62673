//! Mobs, armour stands and boats, as far as a machine can tell: boxes with no will of their own.

use std::sync::Arc;

use redwire_blocks::Game;

/// A mob, an armour stand or a boat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    name: Arc<str>,
    size: [f32; 2],
    /// Whether it is a baby, or a small armour stand.
    pub is_baby: bool,
    /// Whether it is a mob that neither thinks nor falls.
    pub no_ai: bool,
}

/// Names, with the width and height of an adult.
const SIZES: &[(&str, [f32; 2])] =
    &[("villager", [0.6, 1.95]), ("zombie", [0.6, 1.95]), ("blaze", [0.6, 1.8])];

impl Figure {
    /// The figure of this type, named without `minecraft:`, if its size is known.
    pub fn new(name: &str, is_baby: bool, _game: Game) -> Option<Self> {
        let &(_, adult) = SIZES.iter().find(|row| row.0 == name)?;
        let size = if is_baby { adult.map(|length| length / 2.0) } else { adult };
        Some(Self { name: name.into(), size, is_baby, no_ai: false })
    }

    /// Its type's name, without `minecraft:`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width and height.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// Whether it is a boat or a raft.
    pub fn is_boat(&self) -> bool {
        self.name.ends_with("boat") || self.name.ends_with("_raft")
    }

    /// Whether every entity collides with it, as with a block.
    pub fn is_solid(&self) -> bool {
        self.is_boat() || &*self.name == "shulker"
    }
}
