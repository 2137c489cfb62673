//! Moments that cast doubt on a run: the game would do something that the simulation does not, or
//! a torch burns out, after which a circuit looks at rest though it has not worked.

use std::fmt;

use redwire_blocks::{Block, BlockPos, Item};
use redwire_tick::GameTime;

use crate::burnout;

/// How many warnings an engine keeps until they are taken.
const KEPT: usize = 256;
/// How many of them may be burnouts, which come in crowds and must not hide the others.
const KEPT_BURNOUTS: usize = 16;

/// A place and a time from which a run may differ from the game, or at which a torch burnt out.
/// The position is absolute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The game tick that was running or had just finished.
    pub time: GameTime,
    /// Where it happened.
    pub pos: BlockPos,
    /// The block that it happened to.
    pub block: Block,
    /// What happened.
    pub kind: WarningKind,
}

/// What a warning is about. It displays as the rest of a sentence that starts with the
/// [subject](Warning::subject).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A dispenser shot an arrow or the like, or used a spawn egg.
    Thrown(Item),
    /// A dispenser would have used an item on the block in front.
    ItemUse(Item),
    /// TNT was primed. No run gives this, since explosions are simulated.
    TntPrimed,
    /// A command block or structure block got power.
    Powered,
    /// A furnace, brewing stand or campfire might work on an item of a mod or of a later version.
    WouldCook,
    /// A `moving_piston` was loaded without the block that it carries.
    NothingCarried,
    /// Chorus, a dripleaf, pointed dripstone or a nether portal may have lost its hold.
    WouldFall,
    /// A block whose growth or ageing is not modelled got a random tick.
    WouldGrow,
    /// A falling block met something that would push it, slow it or feel it.
    TouchedByFalling(Block),
    /// A torch turned off too often and stays off for a while, as it does in the game.
    BurntOut,
    /// A chain of updates reached its limit, and the rest were dropped, as they are in the game.
    UpdatesDropped,
    /// A mob of this name has a will of its own, which is not modelled.
    WouldMove(&'static str),
    /// A mob, armour stand or boat of this name came to harm.
    Hurt(&'static str),
    /// A mob of this name touches a boat that could take it aboard.
    WouldEnterBoat(&'static str),
    /// A crafter was set off with what may be a recipe that is not modelled.
    UnknownRecipe,
    /// An entity is in a portal, or in another block whose effect on it is not modelled.
    TouchedByEntity,
    /// Something rides in a minecart.
    CartWithRider,
    /// A rolling minecart met a mob or a boat, which it would take aboard.
    WouldBoard,
    /// A hive with bees in it was harvested.
    BeesReleased,
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thrown(item) => {
                write!(f, "threw {item}, which is gone: what it would then do is not simulated")
            }
            Self::ItemUse(item) => write!(f, "would use {item}, which is not simulated"),
            Self::UnknownRecipe => {
                f.write_str("may hold a recipe that is not simulated, and crafted nothing")
            }
            Self::BeesReleased => f.write_str("would let out its bees, which is not simulated"),
            Self::TntPrimed => f.write_str("was primed; the explosion is not simulated"),
            Self::WouldMove(_) => {
                f.write_str("would move or act by itself, which is not simulated")
            }
            Self::Hurt(_) => {
                f.write_str("was hurt; its health and what it drops are not simulated")
            }
            Self::WouldEnterBoat(_) => f.write_str("could get into a boat, which is not simulated"),
            Self::Powered => f.write_str("is powered; what it would do is not simulated"),
            Self::WouldCook => {
                f.write_str("might use an item of a mod or a later version, which is not simulated")
            }
            Self::NothingCarried => f.write_str("carries no block, so it stays as it is"),
            Self::WouldFall => f.write_str("could fall or break, which is not simulated"),
            Self::WouldGrow => f.write_str("could change on a random tick, which is not simulated"),
            Self::TouchedByFalling(block) => {
                write!(f, "met a falling {block}; what each does to the other is not simulated")
            }
            Self::TouchedByEntity => {
                f.write_str("met an entity; what each does to the other is not simulated")
            }
            Self::CartWithRider => f.write_str("has a rider, which is not simulated"),
            Self::WouldBoard => f.write_str("would pick up a mob or boat, which is not simulated"),
            Self::UpdatesDropped => {
                f.write_str("is in a chain of updates so long that the game drops the rest")
            }
            Self::BurntOut => write!(
                f,
                "burnt out, as it would in the game: it turned off {} times within {} game ticks",
                burnout::LIMIT,
                burnout::MEMORY.0
            ),
        }
    }
}

impl Warning {
    /// The name of the entity or else the block that it is about, without `minecraft:`.
    pub fn subject(&self) -> &'static str {
        use WarningKind::*;
        match self.kind {
            WouldMove(name) | Hurt(name) | WouldEnterBoat(name) => name,
            CartWithRider | WouldBoard => "minecart",
            _ => self.block.name(),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, pos, kind, .. } = self;
        write!(f, "tick {time}: the minecraft:{} at {pos} {kind}", self.subject())
    }
}

/// The warnings that have not been taken: only the first of its kind at each position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warning {
    /// Adds it to a list that keeps only the first of its kind at each position, if that has room.
    #[doc(hidden)]
    pub fn add_to(self, kept: &mut Vec<Self>) {
        let repeats = |old: &Self| (old.pos, old.kind) == (self.pos, self.kind);
        let burnouts = || kept.iter().filter(|old| old.kind == WarningKind::BurntOut).count();
        let has_room = self.kind != WarningKind::BurntOut || burnouts() < KEPT_BURNOUTS;
        if kept.len() < KEPT && has_room && !kept.iter().any(repeats) {
            kept.push(self);
        }
    }
}

impl Warnings {
    pub fn add(&mut self, new: Warning) {
        new.add_to(&mut self.0);
    }

    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.0)
    }
}
