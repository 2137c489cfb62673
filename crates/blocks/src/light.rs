//! Light from the sky and from blocks.

use std::collections::HashSet;

use crate::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Material, Property, Value};

/// The light under an open sky.
const FULL: u8 = 15;

/// The sky light at a position, from 0 to 15, whatever the time of day.
///
/// It falls straight down at full strength, and loses one for every other step that it takes.
pub fn sky(view: &impl BlockView, pos: BlockPos) -> u8 {
    let mut seen = HashSet::from([pos]);
    let mut frontier = vec![pos];
    for light in (1..=FULL).rev() {
        if frontier.iter().any(|&pos| sees_the_sky(view, pos)) {
            return light;
        }
        frontier = (frontier.into_iter())
            .flat_map(|pos| Direction::QUERY_ORDER.map(|side| (pos, side)))
            .filter(|&(pos, side)| is_open(view, pos, side) && seen.insert(pos.offset(side)))
            .map(|(pos, side)| pos.offset(side))
            .collect();
    }
    0
}

/// Whether the blocks that shine give a position at least that much light.
///
/// Their light loses one for every step that it takes.
pub fn blocks_give(view: &impl BlockView, pos: BlockPos, wanted: u8) -> bool {
    let mut seen = HashSet::from([pos]);
    let mut frontier = vec![pos];
    for needed in wanted..=FULL {
        let mut next = Vec::new();
        for pos in frontier {
            let here = view.block(pos);
            if emission(here) >= needed {
                return true;
            }
            for (side, there) in Direction::QUERY_ORDER.into_iter().zip(view.neighbors(pos)) {
                // Light leaves an opaque block that shines, though it cannot enter one.
                let passes = !shuts(there, side.opposite()) || emission(there) > 0;
                if passes && !shuts(here, side) && seen.insert(pos.offset(side)) {
                    next.push(pos.offset(side));
                }
            }
        }
        frontier = next;
    }
    false
}

/// The light that a state gives, from 0 to 15.
pub fn emission(state: BlockState) -> u8 {
    use Block as B;
    let count = |property| state.number(property).unwrap_or(1);
    match state.block() {
        _ if state.get(Property::Lit) == Some(Value::False) => 0,
        B::LAVA | B::LAVA_CAULDRON | B::FIRE | B::CAMPFIRE | B::REDSTONE_LAMP => 15,
        B::OCHRE_FROGLIGHT | B::VERDANT_FROGLIGHT | B::PEARLESCENT_FROGLIGHT => 15,
        B::GLOWSTONE | B::SEA_LANTERN | B::JACK_O_LANTERN | B::SHROOMLIGHT => 15,
        B::BEACON | B::CONDUIT | B::END_PORTAL | B::END_GATEWAY => 15,
        B::TORCH | B::WALL_TORCH | B::COPPER_TORCH | B::COPPER_WALL_TORCH | B::END_ROD => 14,
        B::CAVE_VINES | B::CAVE_VINES_PLANT if state.is(Property::Berries) => 14,
        B::FURNACE | B::BLAST_FURNACE | B::SMOKER => 13,
        B::NETHER_PORTAL => 11,
        B::SOUL_FIRE | B::SOUL_CAMPFIRE | B::SOUL_LANTERN | B::CRYING_OBSIDIAN => 10,
        B::SOUL_TORCH | B::SOUL_WALL_TORCH => 10,
        B::REDSTONE_ORE | B::DEEPSLATE_REDSTONE_ORE => 9,
        B::REDSTONE_TORCH | B::REDSTONE_WALL_TORCH | B::ENDER_CHEST | B::GLOW_LICHEN => 7,
        B::SCULK_CATALYST => 6,
        B::AMETHYST_CLUSTER => 5,
        B::LARGE_AMETHYST_BUD => 4,
        B::MAGMA_BLOCK => 3,
        B::MEDIUM_AMETHYST_BUD | B::FIREFLY_BUSH => 2,
        B::SMALL_AMETHYST_BUD | B::BROWN_MUSHROOM | B::BREWING_STAND | B::DRAGON_EGG => 1,
        B::END_PORTAL_FRAME | B::SCULK_SENSOR | B::CALIBRATED_SCULK_SENSOR => 1,
        B::LIGHT => count(Property::Level),
        B::RESPAWN_ANCHOR => count(Property::Charges) * 15 / 4,
        B::SEA_PICKLE if state.is_submerged() => 3 + 3 * count(Property::Pickles),
        B::COPPER_BULB | B::WAXED_COPPER_BULB => 15,
        B::EXPOSED_COPPER_BULB | B::WAXED_EXPOSED_COPPER_BULB => 12,
        B::WEATHERED_COPPER_BULB | B::WAXED_WEATHERED_COPPER_BULB => 8,
        B::OXIDIZED_COPPER_BULB | B::WAXED_OXIDIZED_COPPER_BULB => 4,
        B::VAULT if state.get(Property::VaultState) == Some(Value::Inactive) => 6,
        B::VAULT => 12,
        B::TRIAL_SPAWNER => match state.get(Property::TrialSpawnerState) {
            Some(Value::Inactive | Value::Cooldown) => 0,
            Some(Value::WaitingForPlayers) => 4,
            _ => 8,
        },
        block if block.is_lantern() => 15,
        // All else that can be lit is a candle.
        _ if state.is(Property::Lit) => 3 * count(Property::Candles),
        _ => 0,
    }
}

/// Whether it is a whole cube that lets no light through.
pub fn is_opaque(state: BlockState) -> bool {
    state.is_full_cube() && shuts(state, Direction::Up) && state.block() != Block::TINTED_GLASS
}

/// Whether a block at `blocker` can make a difference to the sky light at `pos`.
pub fn could_shade(blocker: BlockPos, pos: BlockPos) -> bool {
    let across = blocker.x.abs_diff(pos.x).saturating_add(blocker.z.abs_diff(pos.z));
    across < FULL.into() && blocker.y > pos.y.saturating_sub(FULL.into())
}

fn sees_the_sky(view: &impl BlockView, pos: BlockPos) -> bool {
    let mut column = (pos.y..=*BlockPos::HEIGHTS.end()).map(|y| BlockPos { y, ..pos });
    column.all(|at| match view.block(at) {
        BlockState::AIR => true,
        state => {
            !dims(state)
                && !shuts(state, Direction::Up)
                && (at == pos || !shuts(state, Direction::Down))
        }
    })
}

/// Whether light can cross from `pos` to the position on that side.
fn is_open(view: &impl BlockView, pos: BlockPos, side: Direction) -> bool {
    !shuts(view.block(pos), side) && !shuts(view.block(pos.offset(side)), side.opposite())
}

/// Whether no light passes that face of a state.
pub fn shuts(state: BlockState, face: Direction) -> bool {
    state.is_face_full(face) && !is_see_through(state)
}

fn is_see_through(state: BlockState) -> bool {
    match state.block() {
        Block::GLOWSTONE | Block::SEA_LANTERN | Block::TINTED_GLASS => false,
        Block::SLIME_BLOCK | Block::SPAWNER | Block::BARRIER | Block::CHORUS_FLOWER => true,
        Block::COMPOSTER | Block::CAMPFIRE | Block::SOUL_CAMPFIRE => true,
        Block::MANGROVE_ROOTS | Block::TRIAL_SPAWNER | Block::VAULT => true,
        Block::TEST_INSTANCE_BLOCK => true,
        block if is_grate(block) => true,
        block => {
            use Material::*;
            matches!(block.material(), Glass | Ice | ShulkerBox | Carpet | Decoration | Plant)
                || matches!(state.kind(), Kind::Door | Kind::Trapdoor)
        }
    }
}

fn is_grate(block: Block) -> bool {
    block.material() == Material::Metal && block.name().ends_with("_grate")
}

/// Whether a block that lets light through still takes one from it.
fn dims(state: BlockState) -> bool {
    let block = state.block();
    let is_clear = block.name().ends_with("glass") || block == Block::BARRIER || is_grate(block);
    (state.is_full_cube() && !is_clear)
        || matches!(block, Block::HONEY_BLOCK | Block::COBWEB | Block::POWDER_SNOW)
        || block == Block::CHORUS_PLANT
        || block.material().is_liquid()
        || state.is_submerged()
}
