//! What bone meal does to each block.

use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Kind, Property, Value};
use redwire_world::ItemStack;

use super::{crop, older, shoot, stalk};
use crate::items::uses::is_listed;
use crate::level::Level;
use crate::{Event, UpdateFlags};

/// Ground that sprouts if there is air on top.
const SPROUTING: &str = "grass_block *moss_block *_nylium";
/// The other blocks on which it does what is not modelled.
const UNMODELLED: &str = "*_mushroom *_fungus azalea flowering_azalea sea_pickle glow_lichen \
    *_dripleaf big_dripleaf_stem rooted_dirt mangrove_leaves pitcher_crop bush firefly_bush \
    *_dry_grass pale_moss_carpet pale_hanging_moss red_shrub";

/// Says whether the bone meal is used up, or `None` if what it would do is not modelled.
pub(crate) fn apply(level: &mut Level, pos: BlockPos) -> Option<bool> {
    use Block as B;
    let (state, above) = (level.block(pos), level.block(pos.up()));
    let block = state.block();
    Some(match (state.kind(), block) {
        _ if is_listed(block.name(), UNMODELLED) => return None,
        _ if above.is_air() && is_listed(block.name(), SPROUTING) => return None,
        (_, B::WATER) if state == B::WATER.into() => return None,
        (_, B::NETHERRACK) if is_near_nylium(level, pos) => return None,
        (Kind::Crop, _) => crop::feed(level, pos, state),
        (Kind::Shoot, _) => shoot::feed(level, pos, state),
        (_, B::BAMBOO | B::BAMBOO_SAPLING) => stalk::feed_bamboo(level, pos, state),
        (_, B::COCOA | B::SWEET_BERRY_BUSH) => ripen(level, pos, state),
        (_, B::MANGROVE_PROPAGULE) if state.is(Property::Hanging) => ripen(level, pos, state),
        (Kind::Plant, _) if state.get(Property::Stage).is_some() => raise(level, pos, state)?,
        (_, B::SUNFLOWER | B::LILAC | B::ROSE_BUSH | B::PEONY) => copy(level, pos, block),
        (_, B::PINK_PETALS | B::WILDFLOWERS) => match state.number(Property::FlowerAmount)? {
            4 => copy(level, pos, block),
            few => grow(level, pos, state.with_number(Property::FlowerAmount, few + 1)),
        },
        (_, B::GRASS) if above.is_air() => double(level, pos, B::TALL_GRASS),
        (_, B::FERN) if above.is_air() => double(level, pos, B::LARGE_FERN),
        (_, B::SEAGRASS) if above.block() == B::WATER => double(level, pos, B::TALL_SEAGRASS),
        // Versions differ in whether it is wasted on these when they have no room.
        (_, B::GRASS | B::FERN | B::SEAGRASS) => return None,
        _ => false,
    })
}

fn is_near_nylium(level: &Level, pos: BlockPos) -> bool {
    let reach = BlockPos::new(1, 1, 1);
    let mut near = BlockBox::new(pos - reach, pos + reach).positions();
    near.any(|pos| matches!(level.block(pos).block(), Block::CRIMSON_NYLIUM | Block::WARPED_NYLIUM))
}

fn grow(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    level.set_block(pos, state, UpdateFlags::NOTIFY_LISTENERS);
    true
}

fn ripen(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    older(state).is_some_and(|older| grow(level, pos, older))
}

/// A sapling answers 45 times in 100: first with its second stage, and then with a tree.
fn raise(level: &mut Level, pos: BlockPos, sapling: BlockState) -> Option<bool> {
    let staged = sapling.with_number(Property::Stage, 1);
    if level.run.random.below(100) < 45 && !level.set_block(pos, staged, UpdateFlags::empty()) {
        level.emit(Event::TreeDue { pos, sapling: sapling.block() });
        return None;
    }
    Some(true)
}

fn copy(level: &mut Level, pos: BlockPos, flower: Block) -> bool {
    if let Some(item) = flower.item() {
        level.pop(pos, ItemStack::new(0, item, 1));
    }
    true
}

fn double(level: &mut Level, pos: BlockPos, tall: Block) -> bool {
    let half = |half: Value| tall.default_state().with(Property::Half, half);
    grow(level, pos, half(Value::Lower)) && grow(level, pos.up(), half(Value::Upper))
}
