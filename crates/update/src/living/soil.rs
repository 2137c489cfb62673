//! Farmland, paths, grass, mycelium and nylium.

use redwire_blocks::{
    Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Kind, Property, light,
};

use super::light::TO_GROW;
use super::liquid::is_source;
use crate::UpdateFlags;
use crate::behaviour::Behaviour;
use crate::level::Level;

const SOAKED: u8 = 7;

/// Farmland or a path, which turns to dirt a game tick after it is covered.
pub(crate) struct Farmland;

impl Behaviour for Farmland {
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        if side == Direction::Up && !bears(state.block(), level.block(pos.up())) {
            level.schedule_in(1, pos, state);
        }
        state
    }

    /// A path does not look again.
    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if state.block() == Block::DIRT_PATH || !can_stay(level, pos) {
            turn_into(level, pos, Block::DIRT);
        }
    }
}

fn bears(ground: Block, cover: BlockState) -> bool {
    !cover.block().material().is_solid()
        || cover.kind() == Kind::FenceGate
        || (cover.kind() == Kind::MovingPiston && ground == Block::FARMLAND)
}

/// Whether the farmland or path at `pos` bears what is on it.
pub(crate) fn can_stay(view: &impl BlockView, pos: BlockPos) -> bool {
    bears(view.block(pos).block(), view.block(pos.up()))
}

pub(super) fn is_dirt(block: Block) -> bool {
    block.kind() == Kind::SnowyGround
        || matches!(block, Block::DIRT | Block::COARSE_DIRT | Block::ROOTED_DIRT)
        || matches!(block, Block::MOSS_BLOCK | Block::PALE_MOSS_BLOCK)
        || matches!(block, Block::MUD | Block::MUDDY_MANGROVE_ROOTS)
}

pub(super) fn is_fertile(block: Block) -> bool {
    is_dirt(block) || block == Block::FARMLAND
}

pub(super) fn is_sand(block: Block) -> bool {
    matches!(block, Block::SAND | Block::RED_SAND | Block::SUSPICIOUS_SAND)
}

fn turn_into(level: &mut Level, pos: BlockPos, block: Block) {
    level.set_block(pos, block.into(), UpdateFlags::NOTIFY_ALL);
}

/// Water counts within four blocks, level with the farmland or one higher.
pub(super) fn wet_or_dry(level: &mut Level, pos: BlockPos, state: BlockState) {
    let near = BlockBox::new(pos - BlockPos::new(4, 0, 4), pos + BlockPos::new(4, 1, 4));
    let moisture = match state.number(Property::Moisture) {
        _ if near.positions().any(|pos| level.block(pos).has_water()) => SOAKED,
        Some(moisture @ 1..) => moisture - 1,
        _ if level.block(pos.up()).kind() == Kind::Crop => return,
        _ => return turn_into(level, pos, Block::DIRT),
    };
    let new = state.with_number(Property::Moisture, moisture);
    level.set_block(pos, new, UpdateFlags::NOTIFY_LISTENERS);
}

fn smothers_grass(cover: BlockState) -> bool {
    let is_deep = is_source(cover)
        || (cover.kind() == Kind::Liquid && cover.number(Property::Level) >= Some(8));
    cover != Block::SNOW.into() && (is_deep || light::shuts(cover, Direction::Down))
}

pub(super) fn spread_or_die(level: &mut Level, pos: BlockPos, state: BlockState) {
    if smothers_grass(level.block(pos.up())) {
        return turn_into(level, pos, Block::DIRT);
    }
    // Light costs far more to find than dirt, so it is asked for last.
    for _ in 0..4 {
        let target = pos + BlockPos::new(level.stray(1), level.stray(2) - 1, level.stray(1));
        let cover = level.block(target.up());
        if level.block(target).block() == Block::DIRT
            && !smothers_grass(cover)
            && !cover.has_water()
            && level.has_light_now(pos.up(), TO_GROW)
        {
            let new = state.with(Property::Snowy, cover.block() == Block::SNOW);
            level.set_block(target, new, UpdateFlags::NOTIFY_ALL);
        }
    }
}

pub(super) fn smother_nylium(level: &mut Level, pos: BlockPos, _: BlockState) {
    if light::shuts(level.block(pos.up()), Direction::Down) {
        turn_into(level, pos, Block::NETHERRACK);
    }
}
