//! Why something could not be decided.

use std::fmt;

use redwire::BlockPos;
use serde::Serialize;

use crate::serial::plain;

/// What stands in the way of a proof. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Doubt {
    /// What kind of thing it is.
    pub cause: Cause,
    /// The sentence, which names the position or the line.
    pub reason: String,
    /// The block concerned, counted from the build's minimum corner.
    #[serde(serialize_with = "plain")]
    pub pos: Option<BlockPos>,
    /// The line of the testbench concerned.
    pub line: Option<usize>,
}

macro_rules! causes {
    ($($(#[$doc:meta])* $variant:ident $name:literal $help:literal;)*) => {
        /// The kinds of [`Doubt`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Cause {
            /// Every cause.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in reports, such as `time_limit`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What may get past it, if anything does.
            pub fn help(self) -> Option<&'static str> {
                let help = match self {
                    $(Self::$variant => $help,)*
                };
                Some(help).filter(|help| !help.is_empty())
            }
        }
    };
}

// Where there are several, the first is reported.
causes! {
    /// The script does more than set inputs, settle and compare numbers.
    Script "script" "`redwire test` runs any script";
    /// The script reads an output while the circuit may still be changing.
    Unsettled "unsettled" "put a `settle` before that line";
    /// No vector reaches the end of the script with something checked.
    Vacuous "vacuous" "";
    /// An input is of a kind, or in a place, that a netlist cannot follow.
    Input "input" "put the input on a lever";
    /// The inputs reach a gate whose output comes back to it.
    Loop "loop" "only circuits without memory can be proved; `redwire test` runs any";
    /// The inputs can lock a repeater.
    Lock "lock" "only circuits without memory can be proved; `redwire test` runs any";
    /// An observer watches something that can change.
    Observer "observer" "";
    /// The inputs reach a copper bulb.
    Bulb "bulb" "only circuits without memory can be proved; `redwire test` runs any";
    /// The inputs can power or update a block that a netlist does not describe, such as a piston.
    Opaque "opaque" "";
    /// Something happens whatever the inputs do: a pending tick, a hopper at work, random ticks.
    UnderWay "under_way" "`--settle`, or `settle = true` in the testbench, lets pending ticks run first";
    /// A torch is or may become burnt out.
    Burnout "burnout" "";
    /// The build has an entity, such as a dropped item or a minecart.
    Entity "entity" "save the build without it";
    /// A block that can be updated has nothing to hold it.
    Unsupported "unsupported" "";
    /// A comparator carries more than 15.
    Overfull "overfull" "";
    /// A block that can be updated is stored in a state that does not fit its inputs.
    Stale "stale" "`--settle`, or `settle = true` in the testbench, updates every block first";
    /// The circuit or the script is past a limit of size.
    TooLarge "too_large" "";
    /// The time limit has passed.
    TimeLimit "time_limit" "raise `--time-limit`, or fix some inputs with `assume`";
    /// The longest path takes more time than the script allows.
    Slow "slow" "";
    /// The engine did not do what the netlist predicted. It is a fault in redwire.
    Mismatch "mismatch" "this is a fault in redwire: please report it with the build";
}

impl Doubt {
    pub(crate) fn new(cause: Cause, reason: impl Into<String>) -> Self {
        Self { cause, reason: reason.into(), pos: None, line: None }
    }

    /// `clause` goes on from the line's number.
    pub(crate) fn in_line(cause: Cause, line: usize, clause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause, format!("line {line} {clause}")) }
    }

    /// `clause` goes on from the thing's name and position.
    pub(crate) fn at(cause: Cause, name: &str, pos: BlockPos, clause: impl fmt::Display) -> Self {
        Self { pos: Some(pos), ..Self::new(cause, format!("the {name} at {pos} {clause}")) }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}
