//! What a player breaks a block with.

use crate::Item;

/// An item in a player's hand, with the enchantments that bear on breaking blocks.
///
/// ```
/// use redwire_blocks::{Block, Item, Tool};
///
/// let pickaxe = Tool::new(Item::DIAMOND_PICKAXE).with_efficiency(5);
/// assert_eq!(Block::OBSIDIAN.break_ticks(pickaxe), Some(45));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tool {
    pub(crate) shape: Shape,
    pub(crate) tier: Tier,
    pub(crate) speed: u8,
    pub(crate) efficiency: u8,
    pub(crate) fortune: u8,
    pub(crate) has_silk_touch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Other,
    Pickaxe,
    Axe,
    Shovel,
    Hoe,
    Sword,
    Shears,
}

/// How hard a block a tool can harvest. Gold does as wood, copper as stone, netherite as diamond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Tier {
    Wooden,
    Stone,
    Iron,
    Diamond,
}

impl Tool {
    /// An empty hand.
    pub const HAND: Self = Self {
        shape: Shape::Other,
        tier: Tier::Wooden,
        speed: 1,
        efficiency: 0,
        fortune: 0,
        has_silk_touch: false,
    };

    /// That item, not enchanted. One that is no tool does as a hand.
    pub fn new(item: Item) -> Self {
        if item == Item::SHEARS {
            return Self { shape: Shape::Shears, ..Self::HAND };
        }
        let (material, shape) = item.name().split_once('_').unwrap_or_default();
        let shape = match shape {
            "pickaxe" => Shape::Pickaxe,
            "axe" => Shape::Axe,
            "shovel" => Shape::Shovel,
            "hoe" => Shape::Hoe,
            "sword" => Shape::Sword,
            _ => return Self::HAND,
        };
        let (tier, speed) = match material {
            "stone" => (Tier::Stone, 4),
            "copper" => (Tier::Stone, 5),
            "iron" => (Tier::Iron, 6),
            "diamond" => (Tier::Diamond, 8),
            "netherite" => (Tier::Diamond, 9),
            "golden" => (Tier::Wooden, 12),
            _ => (Tier::Wooden, 2),
        };
        Self { shape, tier, speed, ..Self::HAND }
    }

    /// The same with that level of Efficiency.
    pub const fn with_efficiency(self, efficiency: u8) -> Self {
        Self { efficiency, ..self }
    }

    /// The same with that level of Fortune.
    pub const fn with_fortune(self, fortune: u8) -> Self {
        Self { fortune, ..self }
    }

    /// The same with Silk Touch, which overrides Fortune where both would act.
    pub const fn with_silk_touch(self) -> Self {
        Self { has_silk_touch: true, ..self }
    }
}
