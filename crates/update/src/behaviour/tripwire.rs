//! Tripwire and its hooks.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule};
use redwire_tick::{GameTicks, TickPriority};

use super::{Behaviour, break_if_unsupported, facing};
use crate::UpdateFlags;
use crate::level::Level;
use crate::sequence::Audience;

/// How far a hook looks for the other. With both hooks the line is 42 blocks long.
const REACH: i32 = 41;
const RECHECK: GameTicks = GameTicks(10);
const REST: GameTicks = GameTicks(1);

pub(super) struct Tripwire;

impl Behaviour for Tripwire {
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        _: bool,
    ) {
        if old.block() != Block::TRIPWIRE {
            tell_hooks(level, pos, state);
        }
    }

    /// Cutting the string trips it.
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        if !moved && new.block() != Block::TRIPWIRE {
            tell_hooks(level, pos, state.with(Property::Powered, true));
        }
    }

    fn shape_update(
        &self,
        _: &mut Level,
        _: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        if side.is_horizontal() { joined_on(state, side, neighbor) } else { state }
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        // What came while the string rested is still in it.
        if state.level().is_on()
            || (level.has(Rule::ReleasedStringRests) && level.occupants(pos) > 0)
        {
            feel(level, pos, state);
        }
    }

    fn feel(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        if !(level.has(Rule::ReleasedStringRests) && level.is_queued(pos, Block::TRIPWIRE)) {
            feel(level, pos, state);
        }
    }
}

pub(super) struct Hook;

impl Behaviour for Hook {
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
        if !moved && new.block() != state.block() {
            let_go(level, pos, state);
        }
    }

    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        _: BlockState,
    ) -> BlockState {
        break_if_unsupported(level, pos, state, side)
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {
        survey(level, pos, state, Reason::Recheck);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Recheck,
    HookPlaced,
    HookRemoved,
    /// The string at this distance counts as being in this state, even if it has just gone.
    StringChanged(i32, BlockState),
}

fn joined_on(string: BlockState, side: Direction, neighbor: BlockState) -> BlockState {
    let joins = neighbor.kind() == Kind::Tripwire || is_hook_facing(neighbor, side.opposite());
    string.with(Property::side(side), joins)
}

/// The string, joined to the string and hooks around it.
pub(crate) fn joined(level: &Level, pos: BlockPos, string: BlockState) -> BlockState {
    (Direction::HORIZONTAL_ORDER.into_iter())
        .fold(string, |string, side| joined_on(string, side, level.block(pos.offset(side))))
}

/// Has a hook that a player has placed look for the other.
pub(crate) fn look_along(level: &mut Level, pos: BlockPos, hook: BlockState) {
    survey(level, pos, hook, Reason::HookPlaced);
}

fn is_hook_facing(state: BlockState, way: Direction) -> bool {
    state.kind() == Kind::TripwireHook && facing(state) == way
}

fn feel(level: &mut Level, pos: BlockPos, string: BlockState) {
    let touched = level.weight_on(pos, string) > 0;
    if touched != string.level().is_on() {
        let new = string.with(Property::Powered, touched);
        level.set_block(pos, new, UpdateFlags::NOTIFY_ALL);
        tell_hooks(level, pos, new);
    }
    if touched {
        level.schedule(pos, Block::TRIPWIRE, RECHECK, TickPriority::Normal);
    } else if string.level().is_on() && level.has(Rule::ReleasedStringRests) {
        level.schedule(pos, Block::TRIPWIRE, REST, TickPriority::Normal);
    }
}

/// What a hook does when it has gone.
fn let_go(level: &mut Level, pos: BlockPos, hook: BlockState) {
    if hook.is(Property::Attached) || hook.level().is_on() {
        survey(level, pos, hook, Reason::HookRemoved);
    }
    if hook.level().is_on() {
        level.tell(Audience::HereAndAtMount, pos, hook);
    }
}

/// Only the hook at the south or west end of a line is told. It sets the other.
fn tell_hooks(level: &mut Level, pos: BlockPos, string: BlockState) {
    for way in [Direction::South, Direction::West] {
        let end = (1..=REACH)
            .map(|distance| (distance, level.block(pos.offset_by(way, distance))))
            .find(|(_, state)| state.kind() != Kind::Tripwire);
        if let Some((distance, hook)) = end
            && is_hook_facing(hook, way.opposite())
        {
            let hook_pos = pos.offset_by(way, distance);
            level.nested(hook_pos, |level| {
                survey(level, hook_pos, hook, Reason::StringChanged(distance, string));
            });
        }
    }
}

/// Looks along the line from a hook, and sets both hooks and the string between them.
fn survey(level: &mut Level, pos: BlockPos, hook: BlockState, reason: Reason) {
    let way = facing(hook);
    let (mut line, mut far_hook) = (Vec::new(), None);
    let mut attached = reason != Reason::HookRemoved;
    for distance in 1..=REACH {
        let at = pos.offset_by(way, distance);
        let state = level.block(at);
        match reason {
            _ if state.kind() == Kind::TripwireHook => {
                far_hook = is_hook_facing(state, way.opposite()).then_some(at);
                break;
            }
            Reason::StringChanged(changed, string) if changed == distance => {
                level.schedule(pos, hook.block(), RECHECK, TickPriority::Normal);
                attached &= !string.is(Property::Disarmed);
                line.push((at, string));
            }
            _ if state.kind() == Kind::Tripwire => line.push((at, state)),
            _ => attached = false,
        }
    }
    attached &= far_hook.is_some() && !line.is_empty();
    let trips = |string: BlockState| string.level().is_on() && !string.is(Property::Disarmed);
    let powered = attached && line.iter().any(|&(_, string)| trips(string));
    let new = hook.with(Property::Attached, attached).with(Property::Powered, powered);

    let Some(far_hook) = far_hook else {
        return set_own_hook(level, pos, new, reason);
    };
    set_hook(level, far_hook, new.with(Property::Facing, way.opposite()));
    if level.has(Rule::HookStopsWhenGone) && level.block(pos).kind() != Kind::TripwireHook {
        // The game forgets which way it faced.
        return let_go(level, pos, new.with(Property::Facing, Direction::North));
    }
    set_own_hook(level, pos, new, reason);
    if attached != hook.is(Property::Attached) {
        for (at, string) in line {
            let is_cut = !matches!(level.block(at).kind(), Kind::Tripwire | Kind::TripwireHook);
            if is_cut && level.has(Rule::CutStringStaysCut) {
                continue;
            }
            level.set_block(at, string.with(Property::Attached, attached), UpdateFlags::NOTIFY_ALL);
        }
    }
}

fn set_own_hook(level: &mut Level, pos: BlockPos, hook: BlockState, reason: Reason) {
    match reason {
        Reason::HookRemoved => {}
        Reason::HookPlaced => drop(level.set_block(pos, hook, UpdateFlags::NOTIFY_ALL)),
        _ => set_hook(level, pos, hook),
    }
}

fn set_hook(level: &mut Level, pos: BlockPos, hook: BlockState) {
    level.set_block(pos, hook, UpdateFlags::NOTIFY_ALL);
    level.tell(Audience::HereAndAtMount, pos, hook);
}
