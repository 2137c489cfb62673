//! How much power a block gives and gets.
//!
//! In every query, `direction` points from the block that asks to the block that emits.

use std::fmt;

use crate::state_table::{CONDUCTOR, MAY_EMIT, MAY_EMIT_UNLESS_WIRE};
use crate::{Block, BlockPos, BlockState, BlockView, Direction, Game, Kind, Rule, support, wire};

/// A signal strength. It is 0 to 15, except that comparators pass on more from overfilled containers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Power(pub u8);

impl Power {
    /// No signal.
    pub const OFF: Self = Self(0);
    /// The strength of a lever, torch or repeater.
    pub const FULL: Self = Self(15);

    /// Full or off.
    #[inline]
    pub const fn full_if(on: bool) -> Self {
        if on { Self::FULL } else { Self::OFF }
    }

    /// Whether there is any signal.
    #[inline]
    pub const fn is_on(self) -> bool {
        self.0 > 0
    }

    /// Weaker by that much, but not below off.
    #[inline]
    pub const fn less(self, loss: u8) -> Self {
        Self(self.0.saturating_sub(loss))
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether wire gives power. It does not while a wire asks what it receives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wires {
    GivePower,
    AreSilent,
}

impl Wires {
    /// The trait of the blocks that could then give power of their own.
    #[inline(always)]
    fn emitting(self) -> u8 {
        if self == Self::GivePower { MAY_EMIT } else { MAY_EMIT_UNLESS_WIRE }
    }
}

/// Whether the block is a power source in a version of the game, on or off.
#[inline]
pub fn is_source_in(game: Game, state: BlockState) -> bool {
    is_source(state) || is_playable(game, state)
}

#[inline]
fn is_playable(game: Game, state: BlockState) -> bool {
    state.kind() == Kind::Jukebox && game.has(Rule::JukeboxPlays)
}

/// Whether the block is a power source in 1.18.2, on or off. Wire is one.
#[inline]
pub fn is_source(state: BlockState) -> bool {
    use Kind::*;
    match state.kind() {
        Wire | Repeater | Comparator | Torch | RedstoneBlock | Lever | Button | PressurePlate
        | Target | Observer | TripwireHook | DaylightDetector | Lectern | LightningRod
        | SculkSensor => true,
        Chest => state.block() == Block::TRAPPED_CHEST,
        Rail => state.block() == Block::DETECTOR_RAIL,
        _ => false,
    }
}

/// The weak power that the block at `pos` gives of its own.
pub fn weak(view: &impl BlockView, pos: BlockPos, direction: Direction) -> Power {
    weak_of(view, pos, view.block(pos), direction, Wires::GivePower)
}

/// The strong power that the block at `pos` gives, which a conducting block passes on.
pub fn strong(view: &impl BlockView, pos: BlockPos, direction: Direction) -> Power {
    strong_of(view, pos, view.block(pos), direction, Wires::GivePower)
}

/// The power that comes out of `pos`: its own and, if it conducts, the strong power that enters it.
pub fn emitted(view: &impl BlockView, pos: BlockPos, direction: Direction) -> Power {
    emitted_by(view, pos, view.block(pos), direction, Wires::GivePower)
}

/// The strong power that enters `pos`. The first side to give 15 or more ends the search.
pub fn strong_received(view: &impl BlockView, pos: BlockPos) -> Power {
    strong_received_from(view, pos, Wires::GivePower)
}

/// The most power that any side gives `pos`, capped at 15.
pub fn weak_received(view: &impl BlockView, pos: BlockPos) -> Power {
    weak_received_from(view, pos, view.neighbors(pos), Wires::GivePower)
}

/// Whether any side gives `pos` power.
#[inline]
pub fn is_receiving(view: &impl BlockView, pos: BlockPos) -> bool {
    is_receiving_from(view, pos, ALL_SIDES)
}

/// Whether any side but one gives `pos` power.
#[inline]
pub fn is_receiving_except(view: &impl BlockView, pos: BlockPos, except: Direction) -> bool {
    is_receiving_from(view, pos, ALL_SIDES & !(1 << except as u8))
}

fn is_receiving_from(view: &impl BlockView, pos: BlockPos, sides: u8) -> bool {
    let neighbors = view.neighbors(pos);
    for side in each(sides & sides_with(&neighbors, MAY_EMIT | CONDUCTOR)) {
        let state = neighbors[side as usize];
        if emitted_by(view, pos.offset(side), state, side, Wires::GivePower).is_on() {
            return true;
        }
    }
    false
}

/// Whether the block that holds the torch at `pos` is powered.
pub fn torch_should_turn_off(view: &impl BlockView, pos: BlockPos, torch: BlockState) -> bool {
    support::direction(torch).is_some_and(|mount| emitted(view, pos.offset(mount), mount).is_on())
}

/// [`gives_weak`] for a version of the game.
#[inline]
pub fn gives_weak_in(game: Game, state: BlockState, direction: Direction) -> bool {
    gives_weak(state, direction) || is_playable(game, state)
}

/// Whether a source of 1.18.2 other than wire gives weak power this way when it is on.
#[inline]
pub fn gives_weak(state: BlockState, direction: Direction) -> bool {
    match state.kind() {
        Kind::Repeater | Kind::Comparator | Kind::Observer => state.facing() == Some(direction),
        Kind::Torch => state.facing().unwrap_or(Direction::Up) != direction,
        Kind::Wire => false,
        _ => is_source(state),
    }
}

/// Whether a source other than wire gives strong power this way when it is on.
#[inline]
pub fn gives_strong(state: BlockState, direction: Direction) -> bool {
    match state.kind() {
        Kind::Repeater | Kind::Comparator | Kind::Observer => state.facing() == Some(direction),
        Kind::TripwireHook | Kind::LightningRod => state.facing() == Some(direction),
        Kind::Torch => direction == Direction::Down,
        Kind::Lever | Kind::Button => support::direction(state) == Some(direction.opposite()),
        Kind::PressurePlate | Kind::Lectern | Kind::Rail | Kind::Chest => {
            direction == Direction::Up && is_source(state)
        }
        _ => false,
    }
}

/// The strength that a source gives on the sides that it powers.
#[inline]
pub fn output(view: &impl BlockView, pos: BlockPos, state: BlockState) -> Power {
    match state.kind() {
        Kind::RedstoneBlock => Power::FULL,
        Kind::Comparator if state.level().is_on() => view.comparator_output(pos),
        Kind::Chest => view.comparator_output(pos),
        Kind::Jukebox => Power::full_if(view.is_playing(pos)),
        _ => state.level(),
    }
}

fn weak_of(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    direction: Direction,
    wires: Wires,
) -> Power {
    match state.kind() {
        Kind::Wire => wire_power(view, pos, state, direction, wires),
        _ if gives_weak_in(view.game(), state, direction) => output(view, pos, state),
        _ => Power::OFF,
    }
}

#[inline(always)]
fn strong_of(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    direction: Direction,
    wires: Wires,
) -> Power {
    match state.kind() {
        Kind::Wire => wire_power(view, pos, state, direction, wires),
        _ if gives_strong(state, direction) => output(view, pos, state),
        _ => Power::OFF,
    }
}

#[inline]
fn wire_power(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    direction: Direction,
    wires: Wires,
) -> Power {
    let gives = wires == Wires::GivePower
        && state.level().is_on()
        && wire::powers(view, pos, state, direction.opposite());
    if gives { state.level() } else { Power::OFF }
}

#[inline(always)]
fn emitted_by(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
    direction: Direction,
    wires: Wires,
) -> Power {
    let may_emit = state.traits() & wires.emitting() != 0;
    let own = if may_emit { weak_of(view, pos, state, direction, wires) } else { Power::OFF };
    if state.conducts() { own.max(strong_received_from(view, pos, wires)) } else { own }
}

#[inline(always)]
fn strong_received_from(view: &impl BlockView, pos: BlockPos, wires: Wires) -> Power {
    let neighbors = view.neighbors(pos);
    match neighbors.iter().fold(0, |any, state| any | state.traits()) & wires.emitting() {
        0 => Power::OFF,
        _ => strongest_of(view, pos, &neighbors, wires),
    }
}

fn strongest_of(
    view: &impl BlockView,
    pos: BlockPos,
    neighbors: &[BlockState; 6],
    wires: Wires,
) -> Power {
    let mut most = Power::OFF;
    for direction in each(sides_with(neighbors, wires.emitting())) {
        let state = neighbors[direction as usize];
        most = most.max(strong_of(view, pos.offset(direction), state, direction, wires));
        if most >= Power::FULL {
            break;
        }
    }
    most
}

#[inline]
pub(crate) fn weak_received_from(
    view: &impl BlockView,
    pos: BlockPos,
    neighbors: [BlockState; 6],
    wires: Wires,
) -> Power {
    let mut most = Power::OFF;
    for direction in each(sides_with(&neighbors, wires.emitting() | CONDUCTOR)) {
        let state = neighbors[direction as usize];
        most = most.max(emitted_by(view, pos.offset(direction), state, direction, wires));
        if most >= Power::FULL {
            return Power::FULL;
        }
    }
    most
}

/// A set of sides has a bit for each, in [`Direction::QUERY_ORDER`].
const ALL_SIDES: u8 = 0b11_1111;

/// Few neighbours matter to a query, and this finds them with no branch for each.
#[inline(always)]
fn sides_with(neighbors: &[BlockState; 6], traits: u8) -> u8 {
    let bit = |side: usize| u8::from(neighbors[side].traits() & traits != 0) << side;
    bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5)
}

#[inline(always)]
fn each(mut sides: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let side = *Direction::QUERY_ORDER.get(sides.trailing_zeros() as usize)?;
        sides &= sides - 1;
        Some(side)
    })
}
