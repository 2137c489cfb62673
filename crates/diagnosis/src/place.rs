//! How reports name blocks and inputs.

use std::fmt;

use redwire::BlockPos;
use redwire::netlist::{Input, Node, NodeKind};
use serde::{Serialize, Serializer};

/// A block in a report. It displays as `the lever at 0,1,0 (a[3])`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its position, counted from the build's minimum corner.
    #[serde(serialize_with = "position")]
    pub pos: BlockPos,
    /// The name of the block, without a namespace.
    pub block: &'static str,
    /// The port's bit that it is.
    pub port: Option<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} at {}", self.block, self.pos)?;
        self.port.iter().try_for_each(|port| write!(f, " ({port})"))
    }
}

/// How one block acts on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Way {
    /// Through its main input.
    Main,
    /// Through a comparator's side.
    Side,
    /// By locking a repeater.
    Lock,
    /// Through the space above a piston, dispenser or dropper.
    Quasi,
    /// By changing what an observer faces or a comparator reads.
    Watch,
}

impl Way {
    pub(crate) fn into_node(node: &Node, input: Input) -> Self {
        match input {
            Input::Front => Self::Main,
            Input::Side if node.kind == NodeKind::Repeater => Self::Lock,
            Input::Side => Self::Side,
            Input::Above => Self::Quasi,
        }
    }

    /// The words that go before a [`Place`] to name this input of it.
    pub(crate) fn of(self) -> &'static str {
        match self {
            Self::Main | Self::Watch => "",
            Self::Side => "the side of ",
            Self::Lock => "the lock of ",
            Self::Quasi => "the space above ",
        }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Main => "main input",
            Self::Side => "side input",
            Self::Lock => "lock",
            Self::Quasi => "quasi-connected",
            Self::Watch => "watched",
        })
    }
}

/// `1 wire`, `2 wires`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of many, and how many more there are.
pub(crate) fn some_of(all: &[impl fmt::Display], shown: usize, between: &str) -> String {
    let words: Vec<_> = all.iter().take(shown).map(ToString::to_string).collect();
    match all.len().saturating_sub(shown) {
        0 => words.join(between),
        more => format!("{} and {more} more", words.join(between)),
    }
}

pub(crate) fn position<S: Serializer>(pos: &BlockPos, to: S) -> Result<S::Ok, S::Error> {
    <[i32; 3]>::from(*pos).serialize(to)
}

pub(crate) fn positions<S: Serializer>(all: &[BlockPos], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().map(|&pos| <[i32; 3]>::from(pos)))
}
