//! Sets a piston's load moving.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Rule};
use redwire_world::{Label, MovingBlock};

use super::load::{Load, Stroke};
use super::parts::Parts;
use super::{SILENT, moving};
use crate::level::Level;
use crate::notifier_order::bucket;
use crate::{Event, UpdateFlags};

/// Says whether the load could be moved. Neighbours are notified only when all of it is under way.
pub(super) fn perform(level: &mut Level, stroke: Stroke, piston: BlockState) -> bool {
    let Some(Load { moved, broken }) = Load::of(level, stroke) else { return false };
    let (head, parts) =
        (stroke.piston.offset(stroke.facing), Parts::of(piston.block(), stroke.facing));
    let load: Vec<_> = moved.iter().map(|&pos| (pos, level.block(pos), level.label(pos))).collect();

    // What each position held when its turn came, which shape updates can have changed by then.
    let mut left = Vec::with_capacity(broken.len() + moved.len());
    for &pos in broken.iter().rev() {
        let state = level.block(pos);
        if !state.block().material().is_liquid() {
            level.drop_block(pos, state);
        }
        level.set_block(pos, BlockState::AIR, SILENT | UpdateFlags::NOTIFY_LISTENERS);
        left.push((pos, state));
    }
    for &(from, state, label) in load.iter().rev() {
        left.push((from, level.block(from)));
        let to = from.offset(stroke.travel());
        level.emit(Event::Moved { from, to, state });
        let mut block = MovingBlock::new(state, stroke.extending, false);
        block.label = label;
        moving::start(level, to, parts.carrier, block, UpdateFlags::MOVED);
    }
    if stroke.extending {
        let block = MovingBlock::new(parts.head, true, true);
        moving::start(level, head, parts.own_carrier, block, UpdateFlags::MOVED);
    }

    let is_refilled = |pos: BlockPos| {
        (stroke.extending && pos == head) || moved.contains(&pos.offset(stroke.travel().opposite()))
    };
    vacate(level, load.into_iter().filter(|&(pos, ..)| !is_refilled(pos)));

    for (index, (pos, state)) in left.into_iter().enumerate() {
        if index < broken.len() {
            if level.has(Rule::RemovalFollowsFlags) {
                level.tell_of_removal(pos, state, BlockState::AIR, false);
            }
            level.announce_wire_shape(pos, state);
        }
        level.notify_neighbors(pos, state.block());
    }
    if stroke.extending {
        level.notify_neighbors(head, Block::PISTON_HEAD);
    }
    true
}

/// The game keeps these positions in a hash map, so their order depends on where they are.
fn vacate(level: &mut Level, vacated: impl Iterator<Item = (BlockPos, BlockState, Label)>) {
    let mut vacated: Vec<_> = vacated.map(|(pos, ..)| pos).collect();
    vacated.sort_by_key(|&pos| bucket(pos));
    for &pos in &vacated {
        level.set_block(pos, BlockState::AIR, SILENT | UpdateFlags::MOVED);
    }
    for pos in vacated {
        level.announce_shape(pos, BlockState::AIR);
    }
}
