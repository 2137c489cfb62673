//! What blocks are made of, and how pistons treat them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::{Block, BlockState, Game, Kind, Property};

/// What a block is made of. Pistons, liquids and fire go by it.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    Aggregate,
    Air,
    Amethyst,
    Bamboo,
    BambooSapling,
    Barrier,
    BubbleColumn,
    Cactus,
    Cake,
    Carpet,
    Cobweb,
    Decoration,
    DenseIce,
    Egg,
    Fire,
    Glass,
    Gourd,
    Ice,
    Lava,
    Leaves,
    Metal,
    MossBlock,
    NetherShoots,
    NetherWood,
    OrganicProduct,
    Piston,
    Plant,
    Portal,
    PowderSnow,
    RedstoneLamp,
    RepairStation,
    ReplaceablePlant,
    ReplaceableUnderwaterPlant,
    Sculk,
    ShulkerBox,
    SnowBlock,
    SnowLayer,
    Soil,
    SolidOrganic,
    Sponge,
    Stone,
    StructureVoid,
    Tnt,
    UnderwaterPlant,
    Water,
    Wood,
    Wool,
    Pottery,
}

/// What happens to a block that a piston pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PushReaction {
    /// It moves.
    Normal,
    /// It breaks.
    Destroy,
    /// It stops the piston.
    Block,
    /// It can be pushed but not pulled.
    PushOnly,
}

use Material::*;

impl Material {
    /// Whether it is water or lava.
    pub fn is_liquid(self) -> bool {
        matches!(self, Water | BubbleColumn | Lava)
    }

    /// Whether a block placed there takes its place.
    pub fn is_replaceable(self) -> bool {
        self.is_liquid()
            || matches!(self, Air | StructureVoid | SnowLayer | Fire | NetherShoots)
            || matches!(self, ReplaceablePlant | ReplaceableUnderwaterPlant)
    }

    /// Whether it counts as a body: what signs stand on and cactus cannot touch.
    pub fn is_solid(self) -> bool {
        !self.is_replaceable()
            && !matches!(self, Portal | Carpet | Plant | UnderwaterPlant | Decoration | PowderSnow)
    }

    /// Whether it stops entities and flowing liquid.
    pub fn blocks_movement(self) -> bool {
        self.is_solid() && !matches!(self, Cobweb | BambooSapling)
    }

    /// Whether lava sets it alight.
    pub fn is_flammable(self) -> bool {
        matches!(self, Wood | Wool | Carpet | Leaves | Tnt | Bamboo | BambooSapling)
            || self == ReplaceablePlant
    }

    /// How pistons treat its blocks, unless a block has a rule of its own.
    #[inline]
    pub fn push_reaction(self) -> PushReaction {
        match self {
            Portal | RepairStation | Barrier | Piston => PushReaction::Block,
            Air | Carpet | PowderSnow => PushReaction::Normal,
            Cobweb | Bamboo | BambooSapling | Leaves | Cactus | MossBlock | Gourd | Egg | Cake
            | ShulkerBox | Pottery => PushReaction::Destroy,
            _ if !self.is_solid() => PushReaction::Destroy,
            _ => PushReaction::Normal,
        }
    }
}

const GLAZED_TERRACOTTA: RangeInclusive<Block> =
    Block::WHITE_GLAZED_TERRACOTTA..=Block::BLACK_GLAZED_TERRACOTTA;

impl Block {
    /// Whether it is a lantern of iron or copper, which are the only fixtures of metal.
    pub(crate) fn is_lantern(self) -> bool {
        self.kind() == Kind::Fixture && self.material() == Metal
    }
}

impl BlockState {
    /// How a piston treats this state, counting unbreakable blocks and block entities.
    #[inline]
    pub fn push_reaction(self) -> PushReaction {
        static BY_BLOCK: LazyLock<Vec<PushReaction>> =
            LazyLock::new(|| Block::all_in(Game::LATEST).map(push_reaction).collect());
        match self.is(Property::Extended) {
            true => PushReaction::Block,
            false => BY_BLOCK[usize::from(self.block().id())],
        }
    }
}

/// That of any of its states but an extended piston.
fn push_reaction(block: Block) -> PushReaction {
    let reaction = match (block.kind(), block) {
        (Kind::Piston, _) => PushReaction::Normal,
        (Kind::Rail, _) | (_, Block::END_ROD | Block::HEAVY_CORE) => PushReaction::Normal,
        (Kind::Door | Kind::PressurePlate | Kind::Bell | Kind::Bed, _) => PushReaction::Destroy,
        (_, Block::POINTED_DRIPSTONE | Block::SULFUR_SPIKE | Block::SCULK_VEIN)
        | (_, Block::SUSPICIOUS_SAND | Block::SUSPICIOUS_GRAVEL) => PushReaction::Destroy,
        _ if block.is_lantern() => PushReaction::Destroy,
        (_, Block::OBSIDIAN | Block::CRYING_OBSIDIAN | Block::RESPAWN_ANCHOR)
        | (_, Block::REINFORCED_DEEPSLATE)
        | (_, Block::BEDROCK | Block::END_PORTAL_FRAME | Block::LIGHT) => PushReaction::Block,
        _ => match block.material() {
            Amethyst if block != Block::AMETHYST_BLOCK => PushReaction::Destroy,
            _ if GLAZED_TERRACOTTA.contains(&block) => PushReaction::PushOnly,
            material => material.push_reaction(),
        },
    };
    if reaction == PushReaction::Normal && block.has_block_entity() {
        return PushReaction::Block;
    }
    reaction
}
