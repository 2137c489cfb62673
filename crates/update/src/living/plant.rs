//! Plants that break at once when they cannot stay: flowers, grasses, saplings, mushrooms, nether
//! wart, cocoa and the like.

use redwire_blocks::{
    Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Fluid, Material, Property, Value,
    light,
};

use super::light::TO_GROW;
use super::{age, crop, is_backed, older, pale_moss, soil};
use crate::behaviour::Behaviour;
use crate::level::Level;
use crate::{Event, UpdateFlags, WarningKind};

/// The light that a mushroom cannot bear on ordinary ground.
const TOO_BRIGHT: u8 = 13;
/// The age from which a pitcher crop is two blocks high.
const TALL_PITCHER: u8 = 3;

pub(crate) struct Plant;

impl Behaviour for Plant {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        let stays = match state.block() {
            _ if side == Direction::Up && needs_a_top(state) => {
                is_half(neighbor, state, Value::Upper)
            }
            Block::COCOA if state.facing() != Some(side) => true,
            _ => can_stay(level, pos, state),
        };
        if !stays && state.block() == Block::PALE_HANGING_MOSS {
            level.schedule_in(1, pos, state);
        } else if !stays {
            return BlockState::AIR;
        }
        pale_moss::fitted(level, pos, state)
    }

    /// Hanging moss comes down a block in each game tick. Frogspawn's tick would hatch it.
    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        match state.block() {
            Block::PALE_HANGING_MOSS if !can_stay(level, pos, state) => level.break_block(pos),
            Block::FROGSPAWN => level.warn(pos, state.block(), WarningKind::WouldGrow),
            _ => {}
        }
    }
}

/// Whether it is the lower half of something that is two blocks high.
pub(crate) fn needs_a_top(state: BlockState) -> bool {
    state.get(Property::Half) == Some(Value::Lower)
        && (state.block() != Block::PITCHER_CROP || age(state) >= TALL_PITCHER)
}

fn is_half(state: BlockState, plant: BlockState, half: Value) -> bool {
    state.block() == plant.block() && state.get(Property::Half) == Some(half)
}

fn is_mushroom(state: BlockState) -> bool {
    matches!(state.block(), Block::BROWN_MUSHROOM | Block::RED_MUSHROOM)
}

pub(crate) fn can_stay(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    let floor = level.block(pos.down());
    let is_crop = state.block() == Block::PITCHER_CROP;
    if is_crop && state.get(Property::Half) == Some(Value::Lower) {
        return crop::can_stay(level, pos, state);
    }
    is_rooted(level, pos, state)
        || (is_mushroom(state) && light::is_opaque(floor) && !level.has_light(pos, TOO_BRIGHT))
}

/// Whether no shape update can break it until a block around it is replaced.
pub(super) fn stays_in_any_light(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    let lacks_its_top = needs_a_top(state) && !is_half(view.block(pos.up()), state, Value::Upper);
    // The hold or the shape of these goes by faces, which a trapdoor's swing changes, or by light.
    let is_fickle = pale_moss::is_pale_moss(state)
        || matches!(state.block(), Block::SEA_PICKLE | Block::LEAF_LITTER)
        || matches!(state.block(), Block::CACTUS_FLOWER | Block::PITCHER_CROP);
    is_rooted(view, pos, state) && !lacks_its_top && !is_fickle
}

fn is_rooted(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    use Block as B;
    let side = match state.facing() {
        Some(log) if state.block() == B::COCOA => log,
        _ if state.is(Property::Hanging) => Direction::Up,
        _ => Direction::Down,
    };
    let holder = view.block(pos.offset(side));
    let ground = holder.block();
    let is_nylium = matches!(ground, B::CRIMSON_NYLIUM | B::WARPED_NYLIUM);
    let is_fertile = soil::is_fertile(ground);
    match state.block() {
        _ if state.get(Property::Half) == Some(Value::Upper) => {
            is_half(holder, state, Value::Lower)
        }
        _ if pale_moss::is_pale_moss(state) => pale_moss::is_held(view, pos, state),
        B::COCOA => holder.get(Property::Axis).is_some() && ground.name().contains("jungle"),
        B::NETHER_WART => ground == B::SOUL_SAND,
        B::BROWN_MUSHROOM | B::RED_MUSHROOM => {
            is_nylium || matches!(ground, B::MYCELIUM | B::PODZOL)
        }
        B::SEAGRASS | B::TALL_SEAGRASS => {
            is_backed(view, pos, Direction::Down) && ground != B::MAGMA_BLOCK
        }
        B::SEA_PICKLE => is_backed(view, pos, Direction::Down) || holder.height() >= 1.0,
        B::LILY_PAD => holder.fluid() == Some(Fluid::Water) || ground.material() == Material::Ice,
        B::FROGSPAWN => holder.fluid() == Some(Fluid::Water),
        B::LEAF_LITTER => is_backed(view, pos, Direction::Down),
        B::CACTUS_FLOWER => holder.has_top_center() || matches!(ground, B::CACTUS | B::FARMLAND),
        B::MANGROVE_PROPAGULE if side == Direction::Up => ground == B::MANGROVE_LEAVES,
        B::SHORT_DRY_GRASS | B::TALL_DRY_GRASS if ground == B::FARMLAND => true,
        B::DEAD_BUSH | B::SHORT_DRY_GRASS | B::TALL_DRY_GRASS => {
            let is_terracotta = ground == B::TERRACOTTA
                || (B::WHITE_TERRACOTTA..=B::BLACK_TERRACOTTA).contains(&ground);
            soil::is_dirt(ground) || soil::is_sand(ground) || is_terracotta
        }
        B::WITHER_ROSE => {
            is_fertile || matches!(ground, B::NETHERRACK | B::SOUL_SAND | B::SOUL_SOIL)
        }
        B::AZALEA | B::FLOWERING_AZALEA | B::MANGROVE_PROPAGULE => is_fertile || ground == B::CLAY,
        B::CRIMSON_FUNGUS
        | B::WARPED_FUNGUS
        | B::CRIMSON_ROOTS
        | B::WARPED_ROOTS
        | B::NETHER_SPROUTS => is_fertile || is_nylium || ground == B::SOUL_SOIL,
        _ => is_fertile,
    }
}

/// Nether wart, cocoa or sweet berries.
pub(super) fn ripen(level: &mut Level, pos: BlockPos, state: BlockState) {
    if level.one_in(if state.block() == Block::NETHER_WART { 10 } else { 5 })
        && (state.block() != Block::SWEET_BERRY_BUSH || level.has_light(pos.up(), TO_GROW))
        && let Some(older) = older(state)
    {
        level.set_block(pos, older, UpdateFlags::NOTIFY_LISTENERS);
    }
}

/// One that hangs ripens. One that is planted is a sapling.
pub(super) fn raise_propagule(level: &mut Level, pos: BlockPos, state: BlockState) {
    if !state.is(Property::Hanging) {
        raise_sapling(level, pos, state);
    } else if let Some(older) = older(state) {
        level.set_block(pos, older, UpdateFlags::NOTIFY_LISTENERS);
    }
}

/// Only a propagule needs no light.
pub(super) fn raise_sapling(level: &mut Level, pos: BlockPos, state: BlockState) {
    if level.one_in(7)
        && (state.block() == Block::MANGROVE_PROPAGULE || level.has_light_now(pos.up(), TO_GROW))
        && !level.set_block(pos, state.with_number(Property::Stage, 1), UpdateFlags::empty())
    {
        level.emit(Event::TreeDue { pos, sapling: state.block() });
    }
}

/// Unless five stand nearby, it wanders up to five steps over places that it could stay in.
pub(super) fn spread_mushroom(level: &mut Level, pos: BlockPos, state: BlockState) {
    let reach = BlockPos::new(4, 1, 4);
    let near = BlockBox::new(pos - reach, pos + reach).positions();
    if !level.one_in(25) || near.filter(|&near| level.block(near) == state).count() >= 5 {
        return;
    }
    let (mut from, mut arrived) = (pos, false);
    for _ in 0..5 {
        let rise = i32::from(level.one_in(2)) - i32::from(level.one_in(2));
        let to = from + BlockPos::new(level.stray(1), rise, level.stray(1));
        arrived = level.block(to).is_air() && can_stay(level, to, state);
        if arrived {
            from = to;
        }
    }
    if arrived {
        level.set_block(from, state, UpdateFlags::NOTIFY_LISTENERS);
    }
}
