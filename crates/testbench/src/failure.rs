//! Why a test failed.

use std::fmt;

use redwire::{BlockPos, GameTime};

use crate::script::{Expr, Line, Lookup, Node, Operator};
use crate::source::Slip;
use crate::{Mistake, Port, Vector};

/// What kind of thing ended a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// An `expect` or an `until` did not hold, or items could not be given or taken.
    Expectation,
    /// A `settle` ran out of time, or a `while` that reads the circuit ran out of turns.
    Restless,
    /// No `expect` or `until` ran.
    NothingChecked,
    /// The script is at fault, as by an overflow or a division by zero.
    Mistake,
    /// The simulation could not go on.
    Stopped,
}

/// Why a test failed. It displays as a report of several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What kind of failure it is.
    pub kind: FailureKind,
    /// The line of the testbench, and what went wrong there.
    pub cause: Mistake,
    /// The game tick after which it was found.
    pub time: GameTime,
    /// The two sides of the comparison that failed.
    pub mismatch: Option<Mismatch>,
    /// Each port and variable that the condition names, with its value.
    pub values: Vec<(String, i128)>,
    /// The vector, if the test has vectors.
    pub vector: Option<Vector>,
    /// The one that ran before it on the same circuit, if any did.
    pub previous: Option<Vector>,
    /// More about it, each with a label: what the containers, areas and screens concerned hold,
    /// where the items are, and which lines ran the procedure that failed.
    pub details: Vec<(String, String)>,
    /// The blocks concerned, counted from the build's minimum corner. The first is most to blame.
    pub positions: Vec<BlockPos>,
}

/// A comparison that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The value of the side that reads the circuit.
    pub actual: i128,
    /// The value of the other side.
    pub expected: i128,
    /// How they should compare: `==`, `<` and so on.
    pub relation: &'static str,
    /// Whether it is about a port's bits, and not an amount or a time.
    has_bits: bool,
    actual_text: String,
    expected_text: String,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, cause: Mistake, time: GameTime) -> Self {
        Self {
            kind,
            cause,
            time,
            mismatch: None,
            values: Vec::new(),
            vector: None,
            previous: None,
            details: Vec::new(),
            positions: Vec::new(),
        }
    }

    pub(crate) fn add_detail(&mut self, label: &str, text: String) {
        let detail = (label.to_owned(), text);
        if !self.details.contains(&detail) {
            self.details.push(detail);
        }
    }

    pub(crate) fn add_position(&mut self, pos: BlockPos) {
        if !self.positions.contains(&pos) {
            self.positions.push(pos);
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)?;
        if let Some(mismatch) = &self.mismatch {
            let relation = if mismatch.relation == "==" { "" } else { mismatch.relation };
            let expected = side(mismatch.expected, &mismatch.expected_text);
            write!(f, "\nexpected: {}", format!("{relation} {expected}").trim_start())?;
            write!(f, "\n  actual: {}", side(mismatch.actual, &mismatch.actual_text))?;
            if let ("==", Ok(differing)) =
                (mismatch.relation, u64::try_from(mismatch.actual ^ mismatch.expected))
                && mismatch.has_bits
                && mismatch.actual.max(mismatch.expected) > 1
            {
                let bits =
                    (0..64).filter(|bit| differing >> bit & 1 == 1).map(|bit| bit.to_string());
                write!(f, "\n  differ: in bit {}", bits.collect::<Vec<_>>().join(", "))?;
            }
        }
        if !self.values.is_empty() {
            write!(f, "\n  values: {}", crate::vectors::assignments(&self.values))?;
        }
        self.details.iter().try_for_each(|(label, text)| write!(f, "\n{label:>8}: {text}"))?;
        if let Some(vector) = &self.vector {
            write!(f, "\n  vector: {vector}")?;
            match &self.previous {
                Some(previous) => write!(f, "\nprevious: {previous}")?,
                None => write!(f, "\nprevious: none, the build as loaded")?,
            }
        }
        Ok(())
    }
}

fn side(value: i128, text: &str) -> String {
    if text == value.to_string() { text.to_owned() } else { format!("{value} ({text})") }
}

/// The part of a false condition that is to blame: the first of those joined by `&&`.
pub(crate) fn culprit<'a>(condition: &'a Expr, lookup: Lookup) -> Result<&'a Expr, Box<Slip>> {
    match &condition.node {
        Node::Binary(Operator::And, left, right) => {
            culprit(if left.holds(lookup)? { right } else { left }, lookup)
        }
        _ => Ok(condition),
    }
}

pub(crate) fn mismatch(
    line: &Line,
    culprit: &Expr,
    ports: &[Port],
    lookup: Lookup,
) -> Option<Mismatch> {
    let Node::Binary(operator, left, right) = &culprit.node else { return None };
    let reads_output = |side: &Expr| {
        !side.questions().is_empty() || side.ports().iter().any(|&port| !ports[port].is_input)
    };
    let (actual, relation, expected) = match (operator, reads_output(right) && !reads_output(left))
    {
        _ if !operator.is_comparison() => return None,
        (_, false) => (left, operator.sign(), right),
        (Operator::Less, true) => (right, ">", left),
        (Operator::LessOrEqual, true) => (right, ">=", left),
        (Operator::Greater, true) => (right, "<", left),
        (Operator::GreaterOrEqual, true) => (right, "<=", left),
        (_, true) => (right, operator.sign(), left),
    };
    Some(Mismatch {
        actual: actual.value(lookup).ok()?,
        expected: expected.value(lookup).ok()?,
        relation,
        has_bits: culprit.questions().is_empty(),
        actual_text: line.text[actual.span.clone()].to_owned(),
        expected_text: line.text[expected.span.clone()].to_owned(),
    })
}
