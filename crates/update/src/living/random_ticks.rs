//! Random ticks. In each game tick, each section draws as many of its 4,096 positions as the speed
//! says. Sections with nothing that could respond draw none, so a world without any is at rest.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::LazyLock;

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Game, Kind, Material, Property, light,
};

use super::{crop, fire, older, plant, shoot, soil, stalk, vine};
use crate::items::uses::is_listed;
use crate::level::Level;
use crate::{Event, UpdateFlags, WarningKind};

/// How many blocks take random ticks in each section that has any, by the section's x, z and y.
pub(super) type Census = BTreeMap<[i32; 3], u16>;

type Handler = fn(&mut Level, BlockPos, BlockState);

impl Level<'_> {
    pub(super) fn take_census(&mut self) {
        if self.run.living.random_tick_speed > 0 {
            let (game, fire_spreads) = (self.game(), self.run.living.fire_spreads);
            for pos in self.positions_of(|state| handler(state, game, fire_spreads).is_some()) {
                *self.run.living.census.entry(section(pos)).or_default() += 1;
            }
        }
    }

    /// Keeps the census up with a write.
    pub fn recount(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        let game = self.game();
        let living = &mut self.run.living;
        let [old, new] =
            [old, new].map(|state| handler(state, game, living.fire_spreads).is_some());
        if old != new {
            let count = living.census.entry(section(pos)).or_default();
            *count = (*count + u16::from(new)).saturating_sub(old.into());
            if *count == 0 {
                living.census.remove(&section(pos));
            }
        }
    }

    pub fn run_random_ticks(&mut self) {
        let mut after = Bound::Unbounded;
        while let Some((&key, _)) = self.run.living.census.range((after, Bound::Unbounded)).next() {
            after = Bound::Excluded(key);
            let [x, z, y] = key.map(|section| section << 4);
            for _ in 0..self.run.living.random_tick_speed {
                let cell = self.run.random.below(4096) as i32;
                self.random_tick(BlockPos::new(x | cell & 15, y | cell >> 8, z | cell >> 4 & 15));
            }
        }
    }

    fn random_tick(&mut self, pos: BlockPos) {
        let state = self.block(pos);
        if let Some(handle) = handler(state, self.game(), self.run.living.fire_spreads) {
            self.run.memo.forget();
            self.emit(Event::RandomTicked { pos, block: state.block() });
            self.nested(pos, |level| handle(level, pos, state));
        }
    }
}

fn section(pos: BlockPos) -> [i32; 3] {
    [pos.x >> 4, pos.z >> 4, pos.y >> 4]
}

pub(crate) fn takes_random_ticks(state: BlockState) -> bool {
    handler(state, Game::default(), true).is_some()
}

/// What a random tick does to a state, if it can do anything.
fn handler(state: BlockState, game: Game, fire_spreads: bool) -> Option<Handler> {
    use Block as B;
    let can_age = || state.get(Property::Age).is_some() && older(state).is_some();
    Some(match (state.kind(), state.block()) {
        (Kind::Air, _) => return None,
        (_, B::PUMPKIN_STEM | B::MELON_STEM | B::TORCHFLOWER_CROP) => crop::grow,
        (_, B::MANGROVE_PROPAGULE) => plant::raise_propagule,
        (_, B::PITCHER_CROP) => return can_age().then_some(warn as Handler),
        (Kind::Crop, _) if can_age() => crop::grow,
        (Kind::Stalk, _) if state.number(Property::Stage) != Some(1) => stalk::grow,
        (Kind::Shoot, _) if can_age() => shoot::grow,
        (Kind::Plant, _) if can_age() => plant::ripen,
        (Kind::Plant, _) if state.get(Property::Stage).is_some() => plant::raise_sapling,
        (_, B::BROWN_MUSHROOM | B::RED_MUSHROOM) => plant::spread_mushroom,
        (_, B::VINE) => vine::grow,
        (_, B::FARMLAND) => soil::wet_or_dry,
        (_, B::GRASS_BLOCK | B::MYCELIUM) => soil::spread_or_die,
        (_, B::CRIMSON_NYLIUM | B::WARPED_NYLIUM) => soil::smother_nylium,
        (_, B::LAVA) if fire_spreads => fire::kindle_around_lava,
        (_, B::ICE | B::SNOW) => melt,
        (Kind::Leaves, _) if is_withering(state) => |level, pos, _| level.break_block(pos),
        (Kind::RedstoneOre, _) if state.is(Property::Lit) => |level, pos, state| {
            level.set_block(pos, state.with(Property::Lit, false), UpdateFlags::NOTIFY_ALL);
        },
        // It oxidises only in the versions that have a rod for it to turn into.
        (_, B::LIGHTNING_ROD) if game >= B::EXPOSED_LIGHTNING_ROD.since() => warn,
        (_, block) if changes_unmodelled(block) => warn,
        _ => return None,
    })
}

fn warn(level: &mut Level, pos: BlockPos, state: BlockState) {
    level.warn(pos, state.block(), WarningKind::WouldGrow);
}

/// Whether the block could change by itself as time passes in the game, and does not here.
pub(crate) fn changes_unmodelled(block: Block) -> bool {
    const OTHERS: &str = "budding_amethyst pointed_dripstone chorus_flower turtle_egg frosted_ice \
        exposed_lightning_rod weathered_lightning_rod frogspawn sniffer_egg dried_ghast \
        *_eyeblossom creaking_heart potent_sulfur sulfur_spike";
    static BY_BLOCK: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let changes = |block: Block| {
            let is_metal = block.material() == Material::Metal || block.kind() == Kind::GolemStatue;
            let is_copper = is_metal && block.name().contains("copper");
            (is_copper && !is_listed(block.name(), "waxed_* oxidized_*"))
                || is_listed(block.name(), OTHERS)
        };
        Block::all_in(Game::LATEST).map(changes).collect()
    });
    BY_BLOCK[usize::from(block.id())]
}

fn is_withering(leaves: BlockState) -> bool {
    leaves.number(Property::Distance) == Some(7) && !leaves.is(Property::Persistent)
}

/// Only the light of blocks melts snow and ice.
fn melt(level: &mut Level, pos: BlockPos, state: BlockState) {
    if state.block() == Block::SNOW && light::blocks_give(level, pos, 12) {
        level.break_block(pos);
    } else if state.block() == Block::ICE && light::blocks_give(level, pos, 11) {
        level.set_block(pos, Block::WATER.into(), UpdateFlags::NOTIFY_ALL);
        level.notify(pos, Block::WATER);
    }
}
