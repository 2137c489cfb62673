//! `--costs`, which `run` and `test` share.

use indicatif::HumanCount;
use redwire::{GameTicks, SimError};
use redwire_testbench::{Cost, Recording, parse_duration};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct CostOptions {
    /// List the N blocks that cause most updates, ticks and turns, and so most lag in the game. It
    /// runs again to count them, at the reference engine's speed [default: 10]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "10", value_parser = clap::value_parser!(u32).range(1..))]
    costs: Option<u32>,
    /// Count the costs of only this much of the run's end
    #[arg(long, value_name = "TIME", value_parser = parse_duration, requires = "costs")]
    costs_last: Option<GameTicks>,
}

impl CostOptions {
    pub fn are_wanted(&self) -> bool {
        self.costs.is_some()
    }

    pub fn report(&self, recording: &Recording) -> Result<CostReport, SimError> {
        let mut blocks = recording.costs(self.costs_last)?;
        let total = blocks.iter().map(Cost::total).sum();
        blocks.truncate(self.costs.unwrap_or(0) as usize);
        Ok(CostReport { blocks, total })
    }
}

/// The costliest blocks. It displays as a table.
pub struct CostReport {
    blocks: Vec<Cost>,
    /// Of all blocks, listed or not.
    total: u64,
}

impl CostReport {
    pub fn to_json(&self) -> Value {
        let blocks = self.blocks.iter().map(|cost| {
            json!({
                "pos": <[i32; 3]>::from(cost.pos),
                "block": cost.block.map(|block| block.to_string()),
                "updates": cost.updates,
                "ticks": cost.ticks,
                "turns": cost.turns,
            })
        });
        json!({ "total": self.total, "blocks": blocks.collect::<Value>() })
    }

    fn row(&self, cost: &Cost) -> [String; 5] {
        let share = format!("{:.1}%", 100.0 * cost.total() as f64 / self.total as f64);
        let [updates, ticks, turns] =
            [cost.updates, cost.ticks, cost.turns].map(|count| HumanCount(count).to_string());
        let name = cost.block.map_or("entities", |block| block.name());
        [share, updates, ticks, turns, format!("{name} at {}", cost.pos)]
    }
}

impl std::fmt::Display for CostReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.blocks.is_empty() {
            return f.write_str("costs    no block had a tick or a turn");
        }
        write!(f, "costs    {} updates, ticks and turns in all", HumanCount(self.total))?;
        let heading = ["share", "updates", "ticks", "turns", "begun by"].map(String::from);
        let rows = self.blocks.iter().map(|cost| self.row(cost));
        let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths = [0, 1, 2, 3].map(width);
        for row in &rows {
            f.write_str("\n       ")?;
            for (cell, width) in row.iter().zip(widths) {
                write!(f, "  {cell:>width$}")?;
            }
            write!(f, "  {}", row[4])?;
        }
        Ok(())
    }
}
