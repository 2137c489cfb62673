//! How much of each block's behaviour is simulated.

use redwire_blocks::{Block, Kind, signal};

use crate::living::random_ticks::{changes_unmodelled, takes_random_ticks};
use crate::unsupported::is_modelled;

/// What the engines make of a type of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Coverage {
    /// It has rules of its own.
    Modelled,
    /// It keeps its state, and a run warns where the game might change it or have it act.
    Warned,
    /// It is there to stand on, conduct, be pushed, burn or hold water, and does nothing itself.
    Inert,
    /// A world that holds one is not simulated.
    Refused,
}

impl Coverage {
    /// The coverage of a block as it is placed. Some states of others are
    /// [refused](crate::unsupported()) too.
    pub fn of(block: Block) -> Self {
        use Kind::*;
        let acts = || signal::has_reading(block.into()) || takes_random_ticks(block.into());
        match block.kind() {
            _ if !is_modelled(block.into()) => Self::Refused,
            Fragile | BigDripleaf | CommandBlock | StructureBlock => Self::Warned,
            Inert if changes_unmodelled(block) => Self::Warned,
            Inert | Air if !acts() => Self::Inert,
            _ => Self::Modelled,
        }
    }
}
