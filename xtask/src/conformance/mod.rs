//! `cargo xtask conformance`: holds both engines to cases, tables and each other.

mod block_table;
mod case;
mod checkpoints;
mod known;
mod notifier_order;
mod queues;
mod report;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use redwire::Stats;

use known::KnownDifferences;

#[derive(clap::Args, Default)]
pub struct Args {
    /// More folders or files to check. Folders are searched all the way down.
    pub folders: Vec<PathBuf>,
    /// Check only the files whose path contains this text.
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Then compare the engines on this many random circuits. A failure is shrunk into cases/found.
    #[arg(long, value_name = "N")]
    pub random: Option<u64>,
    /// The seed of the first random circuit; the others count up from it.
    #[arg(long, default_value_t = 0, requires = "random")]
    pub seed: u64,
    /// Draw the random circuits only from these families.
    #[arg(long, requires = "random", value_delimiter = ',', value_parser = crate::random::family_names())]
    pub family: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// The case cannot be right under its version, for this reason.
    KnownDifference(String),
    /// It holds these blocks, which the engines refuse.
    NotModelled(String),
    Failed(String),
}

pub struct Outcome {
    pub path: PathBuf,
    pub verdict: Verdict,
    /// What the compiled engine did, if it ran.
    pub stats: Stats,
}

pub fn run(args: &Args) -> Result<()> {
    let outcomes = check(args)?;
    report::print(&outcomes);
    let failed = outcomes.iter().filter(|o| matches!(o.verdict, Verdict::Failed(_))).count();
    ensure!(failed == 0, "{failed} of {} checks failed", outcomes.len());
    let Some(count) = args.random else { return Ok(()) };
    println!();
    crate::random::run(args.seed..args.seed.saturating_add(count), &args.family)
}

/// Checks the project's own cases and the given folders.
pub fn check(args: &Args) -> Result<Vec<Outcome>> {
    let own = crate::workspace_root().join("cases");
    let known = KnownDifferences::read(&own.join("known-differences.toml"))?;
    let mut files = Vec::new();
    for folder in [&own].into_iter().chain(&args.folders) {
        let before = files.len();
        for path in crate::files_under(folder)? {
            files.extend(kind_of(&path)?.map(|kind| (path, kind)));
        }
        ensure!(files.len() > before, "{} holds nothing to check", folder.display());
    }
    if let Some(filter) = &args.filter {
        let with_slashes = |text: &str| text.replace(std::path::MAIN_SEPARATOR, "/");
        files.retain(|(path, _)| {
            with_slashes(&path.to_string_lossy()).contains(&with_slashes(filter))
        });
        ensure!(!files.is_empty(), "no file has `{filter}` in its path");
    }
    let outcome = |(path, kind): (PathBuf, FileKind)| {
        let checked = match kind {
            FileKind::Case => case::check(&path, &known),
            FileKind::NotifierOrder => notifier_order::check(&path).map(passed),
            FileKind::Queues => queues::check(&path).map(passed),
            FileKind::BlockTable => block_table::check(&path).map(passed),
            FileKind::Build(expected) => {
                checkpoints::check(&path, expected).map(|stats| (Verdict::Passed, stats))
            }
        };
        let (verdict, stats) = checked
            .unwrap_or_else(|error| (Verdict::Failed(format!("{error:#}")), Stats::default()));
        Outcome { path, verdict, stats }
    };
    Ok(files.into_par_iter().with_max_len(1).map(outcome).collect())
}

fn passed((): ()) -> (Verdict, Stats) {
    (Verdict::Passed, Stats::default())
}

#[derive(Clone, Copy)]
enum FileKind {
    Case,
    NotifierOrder,
    Queues,
    BlockTable,
    Build(&'static checkpoints::Expectation),
}

fn kind_of(path: &Path) -> Result<Option<FileKind>> {
    Ok(match &*path.file_name().unwrap_or_default().to_string_lossy() {
        "notifier-order.tsv" => Some(FileKind::NotifierOrder),
        "recorded-queues.json" | "server-queues.json" => Some(FileKind::Queues),
        "check-table.tsv" => Some(FileKind::BlockTable),
        name if name.ends_with(".json") => has_expectations(path)?.then_some(FileKind::Case),
        name => checkpoints::BUILDS.iter().find(|build| build.file == name).map(FileKind::Build),
    })
}

/// Tells a case from other JSON without parsing it, so that a damaged case is still reported.
fn has_expectations(path: &Path) -> Result<bool> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).contains("\"expect\""))
}
