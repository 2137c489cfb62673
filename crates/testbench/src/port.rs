//! Ports: named groups of blocks that are read as one number.

use std::collections::HashMap;

use redwire::blocks::power;
use redwire::{BlockPos, Power, Simulator};

use crate::Error;

/// A named group of blocks that is read as one number: a bit for each block, or one strength.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    pub(crate) name: String,
    pub(crate) positions: Vec<BlockPos>,
    pub(crate) is_level: bool,
    pub(crate) is_input: bool,
}

impl Port {
    /// The most blocks that a port can have.
    pub const MAX_BITS: usize = 64;

    /// An output with a bit for each position, lowest first. Positions count from the build's
    /// minimum corner.
    pub fn bus(name: &str, positions: Vec<BlockPos>) -> Result<Self, Error> {
        if !is_name(name) {
            return Err(Error::Request(format!("{name:?} cannot be a name: {NAME_RULE}")));
        }
        if !(1..=Self::MAX_BITS).contains(&positions.len()) {
            return Err(Error::Request(format!("`{name}` must have from 1 to 64 bits")));
        }
        Ok(Self { name: name.to_owned(), positions, is_level: false, is_input: false })
    }

    /// An output that reads the strength at one position.
    pub fn strength(name: &str, pos: BlockPos) -> Result<Self, Error> {
        Ok(Self { is_level: true, ..Self::bus(name, vec![pos])? })
    }

    /// The same blocks as an input, for [`Harness::connect`](crate::Harness::connect).
    #[must_use]
    pub fn into_input(self) -> Self {
        Self { is_input: true, ..self }
    }

    /// Its name, which has only letters, digits and underscores.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its blocks, lowest bit first, counted from the build's minimum corner.
    pub fn positions(&self) -> &[BlockPos] {
        &self.positions
    }

    /// Whether it is a strength from 0 to 15.
    pub fn is_level(&self) -> bool {
        self.is_level
    }

    /// Whether a testbench drives it.
    pub fn is_input(&self) -> bool {
        self.is_input
    }

    /// How many bits its value has.
    pub fn bits(&self) -> u32 {
        if self.is_level { 4 } else { self.positions.len() as u32 }
    }

    /// Its largest value.
    pub fn max(&self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The value that its blocks show.
    pub fn read(&self, simulator: &Simulator) -> u64 {
        let level = |&offset: &BlockPos| {
            let pos = simulator.origin() + offset;
            if self.is_input {
                power::output(simulator, pos, simulator.block(pos))
            } else {
                simulator.level(pos)
            }
        };
        if self.is_level {
            return level(&self.positions[0]).min(Power::FULL).0.into();
        }
        self.positions.iter().rev().fold(0, |value, pos| value << 1 | u64::from(level(pos).is_on()))
    }

    /// The name of one of its blocks: `sum[3]`, or just `carry`.
    pub fn block_name(&self, index: usize) -> String {
        match self.positions.len() {
            1 => self.name.clone(),
            _ => format!("{}[{index}]", self.name),
        }
    }

    /// `value` if the port can take it, and otherwise why not.
    pub(crate) fn fit(&self, value: i128) -> Result<u64, String> {
        u64::try_from(value).ok().filter(|&value| value <= self.max()).ok_or_else(|| {
            format!("{value} does not fit in `{}`, which takes 0 to {}", self.name, self.max())
        })
    }

    /// The indices of the blocks that differ between two values.
    pub(crate) fn differing(&self, old: u64, new: u64) -> impl Iterator<Item = usize> + use<> {
        let mask = if self.is_level { u64::from(old != new) } else { old ^ new };
        (0..self.positions.len()).filter(move |index| mask >> index & 1 == 1)
    }
}

pub(crate) const NAME_RULE: &str =
    "a name has letters, digits and underscores, and does not start with a digit";

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(is_name_char)
        && !matches!(text, "true" | "false")
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// For each position, the name of the first port's block that is there. Positions count from the
/// build's minimum corner.
pub(crate) fn names_at(ports: &[Port], positions: &[BlockPos]) -> Vec<Option<String>> {
    let mut names: HashMap<_, _> = positions.iter().map(|&pos| (pos, None)).collect();
    for port in ports {
        for (bit, pos) in port.positions.iter().enumerate() {
            if let Some(name) = names.get_mut(pos) {
                name.get_or_insert_with(|| port.block_name(bit));
            }
        }
    }
    positions.iter().map(|pos| names[pos].clone()).collect()
}
