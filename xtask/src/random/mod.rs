//! Random circuits on which the two engines must agree.

mod canvas;
mod compare;
mod dice;
mod disturb;
mod entities;
mod families;
mod generate;
mod inspect;
mod machines;
mod parts;
mod player;
pub mod proofs;
mod script;
mod shrink;

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use redwire::Stats;
use redwire::formats::Case;

pub use compare::{compare, compare_with_fault};
pub use generate::{SOURCE_KIND, generate};
pub use inspect::same_state;
pub use player::Player;
pub use shrink::shrink;

use crate::table;

/// Seeds are run in batches of this many, so that the failure reported is always the first.
const BATCH: u64 = 2000;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub circuits: u64,
    /// The circuits in which a tick fired.
    pub active: u64,
    pub stats: Stats,
}

impl Tally {
    fn add(&mut self, stats: Stats) {
        self.circuits += 1;
        self.active += u64::from(stats.fired > 0);
        self.stats.fired += stats.fired;
        self.stats.fired_compiled += stats.fired_compiled;
    }
}

pub fn family_names() -> Vec<&'static str> {
    families::FAMILIES.iter().map(|&(_, (name, _))| name).collect()
}

/// Compares the engines on some seeds and prints a table.
pub fn run(seeds: Range<u64>, families: &[String]) -> Result<()> {
    let start = Instant::now();
    let (tallies, total) = check(seeds, families, &crate::workspace_root().join("cases/found"))?;
    let row = |(name, tally): (&str, &Tally)| {
        let counts = [tally.circuits, tally.active, tally.stats.fired].map(|n| n.to_string());
        let share = format!("{:.1}%", 100.0 * tally.stats.compiled_share());
        [name.to_owned()].into_iter().chain(counts).chain([share]).collect()
    };
    let rows = tallies.iter().map(|(name, tally)| (name.as_str(), tally)).chain([("all", &total)]);
    let heading = ["family", "circuits", "active", "ticks fired", "compiled"];
    table::print(&heading, &rows.map(row).collect::<Vec<_>>());
    println!("no difference in {} circuits, in {:.1?}", total.circuits, start.elapsed());
    Ok(())
}

/// Gives a tally by the first family of each circuit, and one of all. The first failure is shrunk
/// and written into `folder`.
pub fn check(
    seeds: Range<u64>,
    families: &[String],
    folder: &Path,
) -> Result<(BTreeMap<String, Tally>, Tally)> {
    let generate = |seed| generate(seed, families).with_context(|| format!("seed {seed}"));
    let (mut tallies, mut total) = (BTreeMap::<String, Tally>::new(), Tally::default());
    for first in seeds.clone().step_by(BATCH as usize) {
        let try_seed = |seed| {
            let mut case = generate(seed)?;
            Ok((seed, compare(&case), case.source.remove("families").unwrap_or_default()))
        };
        let batch = first..first.saturating_add(BATCH).min(seeds.end);
        for (seed, outcome, families) in
            batch.into_par_iter().map(try_seed).collect::<Result<Vec<_>>>()?
        {
            let Ok(stats) = outcome else { bail!(keep_failure(generate(seed)?, folder)?) };
            let first_family = families.split(' ').next().unwrap_or_default();
            tallies.entry(first_family.into()).or_default().add(stats);
            total.add(stats);
        }
    }
    Ok((tallies, total))
}

fn keep_failure(case: Case, folder: &Path) -> Result<String> {
    // The panic has been shown once, and shrinking would repeat it hundreds of times.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let mut case = shrink(case, |case| compare(case).is_err());
    let difference = compare(&case).err().unwrap_or_else(|| "it does not repeat".into());
    std::panic::set_hook(hook);

    case.source.insert("note".into(), difference.lines().next().unwrap_or_default().into());
    let path = folder.join(format!("{}.json", case.name));
    fs::create_dir_all(folder)?;
    fs::write(&path, case.to_json()?)?;
    Ok(format!("the engines differ on {}: {difference}\nshrunk to {}", case.name, path.display()))
}
