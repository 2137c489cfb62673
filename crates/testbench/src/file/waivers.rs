//! The `[[waive]]` tables: findings of `redwire lint` that the builder has accepted.

use redwire::{BlockBox, BlockPos};

use super::value::Value;
use crate::source::{Span, suggest};
use crate::{Mistake, Testbench};

const EXAMPLE: &str = "[[waive]], with rule = \"dead-end\" and at = [4, 1, 0] on the lines below";

/// A finding of `redwire lint` that a testbench accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waiver {
    /// The name of the rule.
    pub rule: String,
    /// Where it holds, counted from the build's minimum corner, or else everywhere.
    pub within: Option<BlockBox>,
    /// Why the builder accepts it.
    pub reason: Option<String>,
    /// Where it is written, as in `adder.toml:9`.
    pub written_at: String,
    rule_span: Span,
}

impl Waiver {
    /// Whether it accepts a finding of this rule at this position.
    pub fn covers(&self, rule: &str, pos: BlockPos) -> bool {
        self.rule == rule && self.within.is_none_or(|within| within.contains(pos))
    }
}

impl Testbench {
    /// Its waivers, in the order of the file. Each must name one of the `rules`.
    pub fn waivers(&self, rules: &[&str]) -> Result<&[Waiver], Mistake> {
        let Some(stray) = self.waivers.iter().find(|it| !rules.contains(&&*it.rule)) else {
            return Ok(&self.waivers);
        };
        let message = format!("there is no rule `{}`", stray.rule);
        let help = suggest(&stray.rule, rules.iter().copied());
        Err(self.source.mistake(stray.rule_span.clone(), message, help))
    }
}

/// Reads the list of each file that has one.
pub(super) fn read<'a>(lists: impl Iterator<Item = Value<'a>>) -> Result<Vec<Waiver>, Mistake> {
    let lists: Vec<_> = lists.map(|list| list.list(EXAMPLE)).collect::<Result<_, _>>()?;
    lists.into_iter().flatten().map(waiver).collect()
}

fn waiver(table: Value) -> Result<Waiver, Mistake> {
    let [rule, at, from, to, reason] =
        table.table(EXAMPLE)?.fields("a waiver", ["rule", "at", "from", "to", "reason"])?;
    let rule = rule.ok_or_else(|| {
        table.mistake("this waiver names no rule", "add a line like rule = \"dead-end\"")
    })?;
    let within = match (at, from, to) {
        (None, None, None) => None,
        (Some(at), None, None) => Some(BlockBox::new(at.position()?, at.position()?)),
        (None, Some(from), Some(to)) => Some(BlockBox::new(from.position()?, to.position()?)),
        _ => {
            let help = "give `at` for one block, `from` and `to` for a box, or none for everywhere";
            return Err(table.mistake("this waiver's place is unclear", help));
        }
    };
    Ok(Waiver {
        rule: rule.text("\"dead-end\"")?.to_owned(),
        within,
        reason: reason.map(|it| it.text("\"a spare line\"")).transpose()?.map(str::to_owned),
        written_at: rule.source.file_and_line(rule.span().start),
        rule_span: rule.span(),
    })
}
