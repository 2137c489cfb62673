//! Mobs, armour stands and boats, as far as a machine can tell: boxes with no will of their own.

mod sizes;

use redwire_blocks::Game;

use crate::ItemStack;

/// A mob, an armour stand or a boat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    name: &'static str,
    class: Class,
    /// Its width and height, before they are scaled by its growth.
    plain_size: [f32; 2],
    growth: u8,
    /// Whether it is a baby, or a small armour stand.
    pub is_baby: bool,
    /// Whether it is a mob that neither thinks nor falls.
    pub no_ai: bool,
    /// Whether nothing harms it. An invisible armour stand is so.
    pub is_invulnerable: bool,
    /// The slots of a boat's chest that are not empty, sorted by slot.
    pub items: Vec<ItemStack>,
    /// Whether the run has warned of harm to it.
    pub is_hurt: bool,
    /// Whether it is a boat that began its last turn in the air.
    pub is_airborne: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Mob,
    Stand,
    Marker,
    Boat,
}

impl Figure {
    /// The figure of this type, named without `minecraft:`, if its size is known.
    pub fn new(name: &str, is_baby: bool, game: Game) -> Option<Self> {
        let class = match name {
            "armor_stand" => Class::Stand,
            _ if name.ends_with("boat") || name.ends_with("_raft") => Class::Boat,
            _ => Class::Mob,
        };
        let is_baby = is_baby && class != Class::Boat;
        let (name, plain_size) = sizes::look_up(name, is_baby, game)?;
        Some(Self {
            name,
            class,
            plain_size,
            growth: 0,
            is_baby,
            no_ai: false,
            is_invulnerable: false,
            items: Vec::new(),
            is_hurt: false,
            is_airborne: false,
        })
    }

    /// With the `Size` of a slime, a cube or a phantom, or the `PuffState` of a pufferfish. Both
    /// count from 0, and other figures have neither.
    pub fn with_growth(mut self, growth: u8) -> Self {
        self.growth = growth.min(match self.name {
            "slime" | "magma_cube" | "sulfur_cube" => 126,
            "phantom" => 64,
            "pufferfish" => 2,
            _ => 0,
        });
        self
    }

    /// What [`with_growth`](Self::with_growth) has set.
    pub fn growth(&self) -> u8 {
        self.growth
    }

    /// Makes an armour stand a marker, which has no size and which nothing moves or feels.
    pub fn into_marker(mut self) -> Self {
        if self.class == Class::Stand {
            self.class = Class::Marker;
        }
        self
    }

    /// Gives it the size that it has in a version. An engine does so to each figure that it takes.
    pub fn fit_to(&mut self, game: Game) {
        if let Some((_, size)) = sizes::look_up(self.name, self.is_baby, game) {
            self.plain_size = size;
        }
    }

    /// Its type's name, without `minecraft:`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its width and height.
    pub fn size(&self) -> [f32; 2] {
        let scale = match self.name {
            _ if self.is_marker() => 0.0,
            "pufferfish" => [0.5, 0.7, 1.0][usize::from(self.growth)],
            "phantom" => 1.0 + 0.15 * f32::from(self.growth),
            _ => 1.0 + f32::from(self.growth),
        };
        self.plain_size.map(|length| length * scale)
    }

    /// How many slots it has, if it is a boat with a chest.
    pub fn slots(&self) -> Option<u8> {
        (self.is_boat() && self.name.contains("chest_")).then_some(27)
    }

    /// Whether it is neither an armour stand nor a boat.
    pub fn is_mob(&self) -> bool {
        self.class == Class::Mob
    }

    /// Whether it is an armour stand with no size.
    pub fn is_marker(&self) -> bool {
        self.class == Class::Marker
    }

    /// Whether it is a boat or a raft.
    pub fn is_boat(&self) -> bool {
        self.class == Class::Boat
    }

    /// Whether every entity collides with it, as with a block.
    pub fn is_solid(&self) -> bool {
        self.is_boat() || self.name == "shulker"
    }

    /// Whether carts and boats collide with it and push it.
    pub fn is_pushable(&self) -> bool {
        self.is_boat() || (self.is_mob() && self.name != "bat")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(name: &str, is_baby: bool, game: Game) -> Figure {
        Figure::new(name, is_baby, game).unwrap()
    }

    #[test]
    fn a_size_follows_age_and_version() {
        assert_eq!(figure("villager", true, Game::V1_21).size(), [0.3, 0.975]);
        assert_eq!(figure("villager", true, Game::V26_2).size(), [0.49, 0.98]);
        assert_eq!(figure("armor_stand", true, Game::V26_2).size(), [0.25, 0.9875]);
        assert_eq!(figure("rabbit", false, Game::V1_21).size(), [0.4, 0.5]);
        assert_eq!(figure("bamboo_raft", true, Game::V26_3).size(), [1.375, 0.5625]);
        assert_eq!(Figure::new("arrow", false, Game::LATEST), None);
    }

    #[test]
    fn only_those_grow_or_shrink_that_can() {
        let adult = |name| figure(name, false, Game::LATEST);
        assert_eq!(adult("slime").with_growth(3).size(), [2.08; 2]);
        assert_eq!(adult("pufferfish").size(), [0.35; 2]);
        assert_eq!(adult("pufferfish").with_growth(200).size(), [0.7; 2]);
        assert_eq!(adult("armor_stand").into_marker().size(), [0.0; 2]);
        assert_eq!(adult("cow").with_growth(3).into_marker(), adult("cow"));
    }
}
