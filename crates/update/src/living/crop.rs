//! What grows on farmland: wheat, carrots, potatoes, beetroots, torchflowers and stems.

use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Property};

use super::light::TO_GROW;
use super::{older, soil};
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

/// Each stem, what it turns into and what it bears.
const STEMS: [[Block; 3]; 2] = [
    [Block::PUMPKIN_STEM, Block::ATTACHED_PUMPKIN_STEM, Block::PUMPKIN],
    [Block::MELON_STEM, Block::ATTACHED_MELON_STEM, Block::MELON],
];

pub(crate) struct Crop;

impl Behaviour for Crop {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        match stem(state) {
            Some([bare, _, fruit]) if state.facing() == Some(side) && neighbor.block() != fruit => {
                bare.default_state().with_number(Property::Age, 7)
            }
            _ if can_stay(level, pos, state) => state,
            _ => BlockState::AIR,
        }
    }
}

fn stem(state: BlockState) -> Option<[Block; 3]> {
    STEMS.into_iter().find(|row| row.contains(&state.block()))
}

pub(crate) fn can_stay(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    level.block(pos.down()).block() == Block::FARMLAND
        && (stem(state).is_some() || level.has_light(pos, TO_GROW - 1))
}

pub(super) fn grow(level: &mut Level, pos: BlockPos, state: BlockState) {
    if matches!(state.block(), Block::BEETROOTS | Block::TORCHFLOWER_CROP) && level.one_in(3) {
        return;
    }
    let odds = (25.0 / speed(level, pos, state.block())) as u32 + 1;
    if !level.one_in(odds) || !level.has_light(pos, TO_GROW) {
        return;
    }
    if let Some(older) = older(state) {
        level.set_block(pos, older, UpdateFlags::NOTIFY_LISTENERS);
    } else if state.block() == Block::TORCHFLOWER_CROP {
        level.set_block(pos, Block::TORCHFLOWER.into(), UpdateFlags::NOTIFY_LISTENERS);
    } else if let Some([_, attached, fruit]) = stem(state) {
        let side = level.pick(Direction::HORIZONTAL_ORDER);
        let place = pos.offset(side);
        if level.block(place).is_air() && soil::is_fertile(level.block(place.down()).block()) {
            level.set_block(place, fruit.into(), UpdateFlags::NOTIFY_ALL);
            let bent = attached.default_state().with(Property::Facing, side);
            level.set_block(pos, bent, UpdateFlags::NOTIFY_ALL);
        }
    }
}

/// Bone meal adds two to five steps of age; to a beetroot a third of that, and to a torchflower one.
pub(super) fn feed(level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
    let steps = match state.block() {
        Block::TORCHFLOWER_CROP => {
            let next = older(state).unwrap_or(Block::TORCHFLOWER.into());
            return level.set_block(pos, next, UpdateFlags::NOTIFY_LISTENERS);
        }
        _ if older(state).is_none() => return false,
        Block::BEETROOTS => level.run.random.below(4).min(1),
        _ => 2 + level.run.random.below(4),
    };
    let grown = (0..steps).fold(state, |state, _| older(state).unwrap_or(state));
    level.set_block(pos, grown, UpdateFlags::NOTIFY_LISTENERS);
    // A stem that it ripens has one chance to bear fruit.
    if stem(grown).is_some() && older(grown).is_none() {
        grow(level, pos, grown);
    }
    true
}

/// From 1 to 10, by the farmland below and around. It is halved unless the crop stands in rows.
fn speed(level: &Level, pos: BlockPos, crop: Block) -> f32 {
    let (floor, corner) = (pos.down(), BlockPos::new(1, 0, 1));
    let worth = |plot: BlockPos| {
        let points = match level.block(plot).number(Property::Moisture) {
            None => 0.0,
            Some(0) => 1.0,
            Some(_) => 3.0,
        };
        if plot == floor { points } else { points / 4.0 }
    };
    let speed =
        1.0 + BlockBox::new(floor - corner, floor + corner).positions().map(worth).sum::<f32>();
    let grows_along = |x, z| {
        let step = BlockPos::new(x, 0, z);
        [pos + step, pos - step].into_iter().any(|next| level.block(next).block() == crop)
    };
    let is_crowded =
        (grows_along(1, 0) && grows_along(0, 1)) || grows_along(1, 1) || grows_along(1, -1);
    if is_crowded { speed / 2.0 } else { speed }
}
