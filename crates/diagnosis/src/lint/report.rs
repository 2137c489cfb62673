//! Findings: waived, grouped and put in order.

use std::fmt;

use ahash::AHashMap;
use redwire::BlockPos;
use redwire_testbench::Waiver;
use serde::Serialize;

use crate::place::{counted, position, positions, some_of};

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Rule {
    /// A signal dies before an input.
    Decayed,
    /// Nothing drives a gate, or wire that something reads.
    Undriven,
    /// Nothing reads a signal.
    DeadEnd,
    /// No input reaches an output.
    Unreachable,
    /// A gate can never change, though an input of it does.
    Constant,
    /// A loop is so fast that its torch burns out.
    Burnout,
    /// A loop does not come to rest.
    Oscillates,
    /// A loop of repeaters stays on for good.
    Latches,
    /// A piston, dispenser or dropper gets power from above, and never an update.
    QuasiConnected,
    /// A waiver matches no finding.
    UnusedWaiver,
}

impl Rule {
    pub(super) const WAIVABLE: [Self; 9] = {
        use Rule::*;
        [
            Decayed,
            Undriven,
            DeadEnd,
            Unreachable,
            Constant,
            Burnout,
            Oscillates,
            Latches,
            QuasiConnected,
        ]
    };

    /// Its name in reports and waivers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Decayed => "decayed",
            Self::Undriven => "undriven",
            Self::DeadEnd => "dead-end",
            Self::Unreachable => "unreachable",
            Self::Constant => "constant",
            Self::Burnout => "burnout",
            Self::Oscillates => "oscillates",
            Self::Latches => "latches",
            Self::QuasiConnected => "quasi-connected",
            Self::UnusedWaiver => "unused-waiver",
        }
    }
}

impl From<Rule> for &str {
    fn from(rule: Rule) -> Self {
        rule.name()
    }
}

/// How sure it is that a finding is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A part of the circuit cannot do what it was built for.
    Error,
    /// It may be meant, or harmless.
    Warning,
}

/// One fault. It displays with the first few of its repeats, or all with `{:#}`. Positions count
/// from the build's minimum corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub rule: Rule,
    /// Whether it is an error.
    pub severity: Severity,
    /// Where to look.
    #[serde(serialize_with = "position")]
    pub pos: BlockPos,
    /// What is wrong there.
    pub message: String,
    /// The other blocks that are concerned.
    #[serde(serialize_with = "positions")]
    pub related: Vec<BlockPos>,
    /// The other places with the same fault, as in the slices of a bus.
    #[serde(serialize_with = "positions")]
    pub repeats: Vec<BlockPos>,
}

/// All that [`Circuit::lint`](crate::Circuit::lint) found. It displays as its findings do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lint {
    /// The errors, and then the warnings.
    pub findings: Vec<Finding>,
    /// At how many places a finding was waived.
    pub waived: usize,
}

impl Lint {
    pub(super) fn new(mut findings: Vec<Finding>, waivers: &[Waiver]) -> Self {
        findings.sort_by_key(|finding| (finding.rule, finding.pos, finding.severity));
        findings.dedup_by_key(|finding| (finding.rule, finding.pos));
        let (found, mut is_used) = (findings.len(), vec![false; waivers.len()]);
        findings.retain(|finding| {
            let covering = (waivers.iter().zip(&mut is_used))
                .filter(|(waiver, _)| waiver.covers(finding.rule.name(), finding.pos));
            covering.map(|(_, is_used)| *is_used = true).count() == 0
        });
        let waived = found - findings.len();
        findings.sort_by_key(|finding| (finding.severity, finding.rule, finding.pos));
        let mut findings = grouped(findings);
        let unused = waivers.iter().zip(is_used).filter(|(_, is_used)| !is_used);
        findings.extend(unused.map(|(Waiver { rule, written_at, within, .. }, _)| Finding {
            rule: Rule::UnusedWaiver,
            severity: Severity::Warning,
            pos: within.map(|within| within.min).unwrap_or_default(),
            message: format!("the waiver of `{rule}` at {written_at} matches no finding"),
            related: Vec::new(),
            repeats: Vec::new(),
        }));
        Self { findings, waived }
    }

    /// How many findings are errors.
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error).count()
    }
}

/// Findings are the same if they read the same but for their numbers. Errors must also have the
/// same shape, so that none hides behind another.
fn grouped(findings: Vec<Finding>) -> Vec<Finding> {
    let (mut groups, mut places) = (Vec::<Finding>::new(), AHashMap::new());
    for finding in findings {
        let words = finding.message.replace(|c: char| c.is_ascii_digit() || c == '-', "");
        let words = words.replace("wall_torch", "torch").replace("wires", "wire");
        let shape: Vec<_> = finding.related.iter().map(|&pos| pos - finding.pos).collect();
        let shape = (finding.severity == Severity::Error).then_some(shape);
        let place = *places.entry((finding.rule, words, shape)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.repeats.push(finding.pos),
            None => groups.push(finding),
        }
    }
    groups
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 6;
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        writeln!(f, "{severity}[{}] {}: {}", self.rule.name(), self.pos, self.message)?;
        if !self.repeats.is_empty() {
            let shown = if f.alternate() { self.repeats.len() } else { SHOWN };
            writeln!(f, "  likewise at {}", some_of(&self.repeats, shown, " "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| finding.fmt(f))?;
        let (errors, warnings) = (self.errors(), self.findings.len() - self.errors());
        write!(f, "{}, {}", counted(errors, "error"), counted(warnings, "warning"))?;
        match self.waived {
            0 => writeln!(f),
            waived => writeln!(f, ", {waived} waived"),
        }
    }
}
