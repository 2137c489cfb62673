//! Pistons, plain and sticky.
//!
//! An update only queues a block event. The event checks the power again and sets the blocks
//! moving, and each of those lands in its own turn among the block entities, two game ticks later.

pub(crate) mod head;
mod load;
pub(super) mod moving;
mod parts;
mod stroke;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, power};
use redwire_world::{BlockEventKind, MovingBlock};

use super::{Behaviour, facing};
use crate::UpdateFlags;
use crate::level::Level;
use load::{Load, Stroke};
use parts::Parts;

/// The flags of a write that nothing is told of.
const SILENT: UpdateFlags = UpdateFlags::FORCE_STATE;
/// The flags with which a piston extends and a block lands.
const ARRIVAL: UpdateFlags = UpdateFlags::NOTIFY_ALL.union(UpdateFlags::MOVED);

pub(super) struct Piston;

impl Behaviour for Piston {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != state.block() && !level.run.memo.has_checked_power(pos) {
            check(level, pos, state);
        }
    }

    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, _: Block) {
        check(level, pos, state);
    }

    fn block_event(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        kind: BlockEventKind,
    ) {
        match (kind, is_powered(level, pos, facing(state))) {
            (BlockEventKind::Extend(_), true) => extend(level, pos, state),
            (BlockEventKind::Retract(asked), false) => retract(level, pos, state, asked, true),
            (BlockEventKind::LetGo(asked), false) => retract(level, pos, state, asked, false),
            (BlockEventKind::Retract(_) | BlockEventKind::LetGo(_), true) => {
                let extended = Parts::of(state.block(), facing(state)).extended;
                level.set_block(pos, extended, UpdateFlags::NOTIFY_LISTENERS);
            }
            _ => {}
        }
    }
}

fn check(level: &mut Level, pos: BlockPos, piston: BlockState) {
    let way = facing(piston);
    let extend = BlockEventKind::Extend(way);
    let kind = match (is_powered(level, pos, way), piston.is(Property::Extended)) {
        // It would gather its load only to queue a duplicate.
        (true, false) if level.has_block_event(pos, piston.block(), extend) => return,
        (true, false) if Load::of(level, Stroke::push(pos, way)).is_some() => extend,
        (false, true) if is_mid_push(level, pos, way) => BlockEventKind::LetGo(way),
        (false, true) => BlockEventKind::Retract(way),
        _ => return,
    };
    level.queue_block_event(pos, piston.block(), kind);
}

/// Power counts from every side but the front, and also if it would reach the position above. No
/// update comes with that *quasi-connectivity*, so a piston can be left unaware of it.
fn is_powered(level: &Level, pos: BlockPos, front: Direction) -> bool {
    power::is_receiving_except(level, pos, front)
        || power::is_receiving_except(level, pos.up(), Direction::Down)
}

/// Whether the block ahead of the head is still being pushed. It no longer counts as such once
/// the block events are over in the game tick in which it lands.
fn is_mid_push(level: &Level, pos: BlockPos, way: Direction) -> bool {
    let ahead = pos.offset_by(way, 2);
    moving::pushed_towards(level, ahead, way).is_some_and(|pushed| {
        pushed.progress < MovingBlock::ARRIVED || !level.is_waiting_for_turn(ahead)
    })
}

fn extend(level: &mut Level, pos: BlockPos, piston: BlockState) {
    if stroke::perform(level, Stroke::push(pos, facing(piston)), piston) {
        level.set_block(pos, Parts::of(piston.block(), facing(piston)).extended, ARRIVAL);
    }
}

fn retract(level: &mut Level, pos: BlockPos, piston: BlockState, asked: Direction, pulls: bool) {
    let way = facing(piston);
    let (head, ahead) = (pos.offset(way), pos.offset_by(way, 2));
    moving::cut_short(level, head);

    let carrier = Parts::of(piston.block(), way).own_carrier;
    let mut base = MovingBlock::new(Parts::of(piston.block(), asked).retracted, false, true);
    base.label = level.label(pos);
    moving::start(level, pos, carrier, base, SILENT);
    level.notify_neighbors(pos, Block::MOVING_PISTON);
    level.announce_shape(pos, carrier);

    let is_sticky = piston.block() == Block::STICKY_PISTON;
    if is_sticky && moving::pushed_towards(level, ahead, way).is_some() {
        // This is how a short pulse leaves its block behind.
        moving::cut_short(level, ahead);
    } else if is_sticky && pulls && load::can_pull(level.block(ahead)) {
        if level.block(head).kind() == Kind::PistonHead {
            level.set_block(head, BlockState::AIR, SILENT);
        }
        stroke::perform(level, Stroke::pull(pos, way), piston);
    } else {
        level.remove_block(head);
    }
}
