//! What a proof comes to.

use redwire::GameTicks;
use redwire_testbench::Failure;
use serde::Serialize;

use crate::Doubt;
use crate::serial::plain;

/// Each varied input or column of a vector, with its value.
pub type Values = Vec<(String, i128)>;

/// The decision on one test. It serialises as one of the `tests` of `redwire prove --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The test's name.
    pub name: String,
    /// How many bits it varies, or `None` if it has a table or runs once.
    pub varied_bits: Option<u32>,
    /// The decision.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// Whether a test holds for every vector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum Verdict {
    /// Whenever the circuit has come to rest, the script's conditions hold: for every vector, after
    /// any others.
    #[non_exhaustive]
    Proved {
        /// How that was shown.
        method: Method,
        /// Whether it comes to rest in time, which is a claim of its own.
        #[serde(rename = "settle")]
        settling: Settling,
    },
    /// The test has failed on the engine.
    Fails(Box<Counterexample>),
    /// Neither could be shown.
    Unknown(Doubt),
}

impl Verdict {
    /// `proved`, `fails` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved { .. } => "proved",
            Self::Fails(_) => "fails",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// How a proof was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The claim came out true as it was written down.
    Simplification,
    /// The netlist was tried on every vector.
    Enumeration,
    /// A SAT solver showed that no vector fails.
    Sat,
}

impl Method {
    /// `simplification`, `enumeration` or `sat`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simplification => "simplification",
            Self::Enumeration => "enumeration",
            Self::Sat => "sat",
        }
    }
}

/// The claim that every `settle` of a script ends in time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settling {
    /// The least time that a `settle` allows after a change, if the script has one.
    pub allowed: Option<GameTicks>,
    /// The time within which the circuit is sure to be at rest, burnt-out torches included.
    pub bound: Option<GameTicks>,
    /// Why the claim is not proved, if it is not.
    pub doubt: Option<Doubt>,
}

/// Vectors on which a test fails, as the engine has confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The vector that fails.
    #[serde(serialize_with = "plain")]
    pub vector: Values,
    /// The one that ran before it, if it does not fail on the build as loaded.
    #[serde(serialize_with = "plain")]
    pub previous: Option<Values>,
    /// Its number in `redwire test` with the same seed, if it needs all the vectors before it there.
    pub number: Option<u64>,
    /// What went wrong. Its own `vector` and `previous` are empty.
    #[serde(flatten, serialize_with = "plain")]
    pub failure: Failure,
}
