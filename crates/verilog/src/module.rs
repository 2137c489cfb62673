//! What is asked for, and what comes back.

use std::fmt;

use redwire::BlockPos;
use redwire_proof::Doubt;

use crate::names::MAX_LENGTH;

/// How to write a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The module's name. [`identifier`](crate::identifier) makes one of any text.
    pub name: String,
    /// With none, a circuit is clocked only if it has memory.
    pub form: Option<Form>,
}

impl ExportOptions {
    /// A module of that name, in the form that suits its circuit.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), form: None }
    }
}

/// What a module says about time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The outputs are those at which the circuit comes to rest.
    Combinational,
    /// Each rising edge of a clock runs one game tick.
    Clocked,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Combinational => "combinational",
            Self::Clocked => "clocked",
        })
    }
}

/// A circuit in Verilog, and what it rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// A whole file of Verilog-2001, in ASCII.
    pub text: String,
    /// Its form.
    pub form: Form,
    /// The name of the clock port, which the clocked form adds before the testbench's.
    pub clock: Option<String>,
    /// How many blocks it describes, inputs included and wire not.
    pub gates: usize,
    /// A block that gives the circuit memory, if one does.
    pub memory: Option<Note>,
    /// Where the build may do something that the module does not, and the ports that were renamed.
    pub caveats: Vec<Note>,
    /// The blocks at which the clocked form assumes no race.
    pub races: Vec<Note>,
}

/// A sentence about a build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The block concerned, counted from the build's minimum corner.
    pub pos: Option<BlockPos>,
    /// The sentence, which names that block and its position.
    pub message: String,
}

impl From<Doubt> for Note {
    fn from(doubt: Doubt) -> Self {
        Self { pos: doubt.pos, message: doubt.reason }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Why there is no module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The module's name is not an identifier.
    #[error(
        "{0:?} cannot be a module's name: use ASCII letters, digits and underscores, and do not \
         start with a digit"
    )]
    ModuleName(String),
    /// A name is longer than every Verilog tool must accept. This is its start.
    #[error("the name that starts with `{0}` has more than {MAX_LENGTH} characters in Verilog")]
    LongName(String),
    /// The testbench reads no block.
    #[error("the testbench has no outputs, so there is nothing to describe")]
    NoOutputs,
    /// The outputs may depend on these, which Verilog of gates cannot describe.
    #[error("the circuit has no description in Verilog{}", listed(.0))]
    Undescribed(Vec<Note>),
    /// The combinational form was asked for.
    #[error("the circuit has memory, so it has no combinational form: {0}")]
    Memory(Note),
}

fn listed(notes: &[Note]) -> String {
    const LISTED: usize = 10;
    let lines = notes.iter().take(LISTED).map(|note| format!("\n  {note}"));
    let more = (notes.len() > LISTED).then(|| format!("\n  and {} more", notes.len() - LISTED));
    lines.chain(more).collect()
}
