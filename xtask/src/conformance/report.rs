//! Prints what was not a pass, and a table by folder.

use std::collections::BTreeMap;
use std::path::Path;

use redwire::Stats;

use super::{Outcome, Verdict};
use crate::table;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    known: usize,
    not_modelled: usize,
    stats: Stats,
}

pub fn print(outcomes: &[Outcome]) {
    let root = crate::workspace_root();
    let mut groups = BTreeMap::<&Path, Tally>::new();
    for Outcome { path, verdict, stats } in outcomes {
        let path = path.strip_prefix(&root).unwrap_or(path);
        let is_case = path.extension().is_some_and(|extension| extension == "json")
            && !path.to_string_lossy().ends_with("-queues.json");
        let tally = groups.entry(path.parent().filter(|_| is_case).unwrap_or(path)).or_default();
        tally.stats.fired += stats.fired;
        tally.stats.fired_compiled += stats.fired_compiled;
        let path = path.display();
        match verdict {
            Verdict::Passed => tally.passed += 1,
            Verdict::KnownDifference(rule) => {
                tally.known += 1;
                println!("known difference {path}: {rule}");
            }
            Verdict::NotModelled(blocks) => {
                tally.not_modelled += 1;
                println!("skipped {path}: {blocks}");
            }
            Verdict::Failed(reason) => {
                tally.failed += 1;
                println!("FAILED {path}: {reason}");
            }
        }
    }
    let row = |(group, tally): (&Path, Tally)| {
        let counts = [tally.passed, tally.failed, tally.known, tally.not_modelled];
        let mut row = vec![group.display().to_string()];
        row.extend(counts.map(|count| count.to_string()));
        row.extend(match tally.stats.fired {
            0 => ["-".into(), "-".into()],
            fired => [fired.to_string(), format!("{:.1}%", 100.0 * tally.stats.compiled_share())],
        });
        row
    };
    let heading = ["", "passed", "failed", "known", "not modelled", "ticks fired", "compiled"];
    table::print(&heading, &groups.into_iter().map(row).collect::<Vec<_>>());
}
