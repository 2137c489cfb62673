//! What it takes to break a block.

use crate::generated::mining::{BLOCK_STRENGTHS, STRENGTHS};
use crate::tool::{Shape, Tier};
use crate::{Block, Kind, Material, Tool};

pub(crate) struct Strength {
    hardness: Option<f32>,
    resistance: f32,
    /// The tool that is made for it.
    quick: Option<Shape>,
    /// The least tier of that tool which gets its drops, if a hand does not.
    needed: Option<Tier>,
}

impl Strength {
    pub const fn new(
        hardness: Option<f32>,
        resistance: f32,
        quick: Option<Shape>,
        needed: Option<Tier>,
    ) -> Self {
        Self { hardness, resistance, quick, needed }
    }
}

impl Block {
    /// How well it stands up to explosions. Water in a waterlogged state is not counted.
    #[inline]
    pub fn blast_resistance(self) -> f32 {
        self.strength().resistance
    }

    /// How slow it is to break, if it can be broken.
    pub fn hardness(self) -> Option<f32> {
        self.strength().hardness
    }

    /// Whether a player who breaks it with that tool gets its drops.
    pub fn is_harvested_by(self, tool: Tool) -> bool {
        if self == Self::COBWEB {
            return matches!(tool.shape, Shape::Sword | Shape::Shears);
        }
        let Strength { quick, needed, .. } = *self.strength();
        needed.is_none_or(|tier| quick == Some(tool.shape) && tool.tier >= tier)
    }

    /// How many game ticks a player on dry ground, with no effects, takes to break it: 0 if one
    /// click does, and `None` if it cannot be done.
    pub fn break_ticks(self, tool: Tool) -> Option<u32> {
        let hardness = self.hardness().filter(|_| !self.material().is_liquid())?;
        let mut speed = self.speed_of(tool);
        if speed > 1.0 && tool.efficiency > 0 {
            speed += f64::from(tool.efficiency).powi(2) + 1.0;
        }
        // In hundredths, so that a time of exactly so many ticks is not rounded up to one more.
        let work = (f64::from(hardness) * 100.0).round()
            * if self.is_harvested_by(tool) { 30.0 } else { 100.0 };
        let ticks = work / (speed * 100.0);
        Some(if ticks <= 1.0 { 0 } else { ticks.ceil() as u32 })
    }

    /// How many times as fast as a hand a tool works on it.
    fn speed_of(self, tool: Tool) -> f64 {
        use Material::*;
        match (tool.shape, self.material()) {
            (Shape::Sword, Bamboo | BambooSapling) => f64::INFINITY,
            (Shape::Sword | Shape::Shears, Cobweb) | (Shape::Shears, Leaves) => 15.0,
            (Shape::Sword, Leaves | Gourd | Plant | ReplaceablePlant) => 1.5,
            (Shape::Shears, Wool) if self.kind() != Kind::Bed => 5.0,
            (Shape::Shears, _) if matches!(self, Self::VINE | Self::GLOW_LICHEN) => 2.0,
            (shape, _) if self.strength().quick == Some(shape) => f64::from(tool.speed),
            _ => 1.0,
        }
    }

    #[inline]
    fn strength(self) -> &'static Strength {
        &STRENGTHS[usize::from(BLOCK_STRENGTHS[usize::from(self.0)])]
    }
}
