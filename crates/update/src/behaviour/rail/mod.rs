//! Rails: plain, powered, activator and detector.

mod chain;
mod track;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Property, power, support};
use redwire_tick::{GameTicks, TickPriority};

use super::Behaviour;
use crate::UpdateFlags;
use crate::dispatch::Update;
use crate::level::Level;
use track::Track;
pub(crate) use track::{ends, rise};

const DETECTOR_RECHECK: GameTicks = GameTicks(20);

pub(super) struct Rail;

impl Behaviour for Rail {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        moved: bool,
    ) {
        if old.block() == state.block() {
            return;
        }
        let laid = track::lay(level, pos, state, true);
        if can_curve(laid) {
            return;
        }
        level.dispatch(Update::NewRail { pos, rail: laid, moved });
        if laid.block() == Block::DETECTOR_RAIL {
            detect(level, pos, laid);
        }
    }

    /// This runs for a change of shape or power too.
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        _: BlockState,
        moved: bool,
    ) {
        if moved {
            return;
        }
        if track::rise(state).is_some() {
            level.notify_neighbors(pos.up(), state.block());
        }
        if !can_curve(state) {
            level.notify_neighbors(pos, state.block());
            level.notify_neighbors(pos.down(), state.block());
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, source: Block) {
        update(level, pos, state, source, false);
    }

    fn is_in_step(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        is_held_up(level, pos, state)
            && match state.block() {
                Block::RAIL => !track::is_junction(level, pos),
                Block::DETECTOR_RAIL => true,
                _ => chain::is_powered(level, pos, state) == state.level().is_on(),
            }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if state.block() == Block::DETECTOR_RAIL && state.level().is_on() {
            detect(level, pos, state);
        }
    }

    fn feel(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        detect(level, pos, state);
    }
}

fn can_curve(rail: BlockState) -> bool {
    rail.block() == Block::RAIL
}

pub(crate) fn update(
    level: &mut Level,
    pos: BlockPos,
    rail: BlockState,
    source: Block,
    moved: bool,
) {
    if level.block(pos).block() != rail.block() {
        return;
    }
    if !is_held_up(level, pos, rail) {
        let mut flags = UpdateFlags::NOTIFY_ALL;
        flags.set(UpdateFlags::MOVED, moved);
        level.drop_block(pos, rail);
        return level.clear(pos, flags);
    }
    match rail.block() {
        // A junction is switched only by an update that comes from a source of power.
        Block::RAIL
            if power::is_source_in(level.game(), source.into())
                && track::is_junction(level, pos) =>
        {
            track::lay(level, pos, rail, false);
        }
        Block::POWERED_RAIL | Block::ACTIVATOR_RAIL => follow_power(level, pos, rail),
        _ => {}
    }
}

/// A slope also needs the block that its high end rests on.
fn is_held_up(level: &Level, pos: BlockPos, rail: BlockState) -> bool {
    let has_rim = |at| support::surface(level, at, level.block(at)).has_top_rim();
    has_rim(pos.down()) && track::rise(rail).is_none_or(|side| has_rim(pos.offset(side)))
}

fn follow_power(level: &mut Level, pos: BlockPos, rail: BlockState) {
    let powered = chain::is_powered(level, pos, rail);
    if powered == rail.level().is_on() {
        return;
    }
    level.set_block(pos, rail.with(Property::Powered, powered), UpdateFlags::NOTIFY_ALL);
    level.notify_neighbors(pos.down(), rail.block());
    if track::rise(rail).is_some() {
        level.notify_neighbors(pos.up(), rail.block());
    }
}

fn detect(level: &mut Level, pos: BlockPos, rail: BlockState) {
    if !support::is_supported(level, pos, rail) {
        return;
    }
    let occupied = level.weight_on(pos, rail) > 0;
    if occupied != rail.level().is_on() {
        level.set_block(pos, rail.with(Property::Powered, occupied), UpdateFlags::NOTIFY_ALL);
        for end in Track::new(pos, rail).ends() {
            level.notify(end, level.block(end).block());
        }
        level.notify_neighbors(pos, rail.block());
        level.notify_neighbors(pos.down(), rail.block());
    }
    if occupied {
        level.schedule(pos, rail.block(), DETECTOR_RECHECK, TickPriority::Normal);
    }
    level.notify_comparators(pos, rail.block());
}
