//! Holds `prove` against exhaustive simulation, on random logic and on real builds with a gate missing.

mod deletions;
mod judge;
mod lanes;
mod sample;
mod traps;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use redwire_proof::{Cause, Verdict};

use self::judge::{Fault, judge};
use self::sample::{ALLOWED, Sample};
use crate::table;

/// The hazards that lead to a false proof of some random circuit if they are overlooked.
const SAFEGUARDS: [Cause; 6] =
    [Cause::Loop, Cause::Lock, Cause::Bulb, Cause::Opaque, Cause::Input, Cause::UnderWay];
/// Those that the circuits have, but whose need few or none of them show.
const PRECAUTIONS: [Cause; 4] =
    [Cause::Observer, Cause::Unsupported, Cause::Overfull, Cause::Stale];

#[derive(clap::Args)]
pub struct Args {
    /// How many random circuits to try.
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    random: u64,
    /// The seed of the first.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also switch off each safeguard in turn, and count the false proofs among this many circuits.
    #[arg(long, value_name = "N")]
    safeguards: Option<u64>,
    /// Also take each gate in turn out of this testbench's build.
    #[arg(long, value_name = "BENCH")]
    deletions: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn add(&mut self, verdict: &Verdict) {
        let kind = match verdict {
            Verdict::Proved { settling, .. } if settling.doubt.is_some() => {
                "proved, but for `settle`".into()
            }
            Verdict::Unknown(doubt) => format!("unknown: {}", doubt.cause.name()),
            _ => verdict.name().into(),
        };
        *self.0.entry(kind).or_default() += 1;
    }

    fn print(&self) {
        let total: u64 = self.0.values().sum();
        let unknown = self.0.iter().filter(|it| it.0.starts_with("unknown")).map(|it| it.1).sum();
        let row = |(kind, count): (&str, u64)| {
            let share = format!("{:.1}%", 100.0 * count as f64 / total.max(1) as f64);
            vec![kind.to_owned(), count.to_string(), share]
        };
        let rows = self.0.iter().map(|(kind, &count)| (kind.as_str(), count));
        let rows: Vec<_> = rows.chain([("unknown in all", unknown)]).map(row).collect();
        table::print(&["result", "tests", "share"], &rows);
        println!("no disagreement in {total} tests");
    }
}

pub fn run(args: &Args) -> Result<()> {
    let seeds = |count: u64| args.seed..args.seed.saturating_add(count);
    if args.random > 0 {
        random(seeds(args.random))?;
    }
    if let Some(count) = args.safeguards {
        safeguards(seeds(count))?;
    }
    args.deletions.iter().try_for_each(|path| deletions::run(path))
}

fn try_seed(seed: u64, overlooked: &[Cause]) -> Result<(Verdict, Option<Fault>)> {
    let outcome = Sample::new(seed).and_then(|sample| judge(&sample, overlooked, seed));
    outcome.with_context(|| format!("seed {seed}"))
}

fn random(seeds: Range<u64>) -> Result<()> {
    let sound_verdict = |seed| match try_seed(seed, &[])? {
        (verdict, None) => Ok(verdict),
        (verdict, Some(fault)) => bail!("seed {seed}: {fault:?}, for {verdict:?}\n{}", keep(seed)?),
    };
    let verdicts = seeds.into_par_iter().map(sound_verdict).collect::<Result<Vec<_>>>()?;
    let mut tally = Tally::default();
    verdicts.iter().for_each(|verdict| tally.add(verdict));
    tally.print();
    Ok(())
}

/// Writes a sample's build and testbench, and says where.
fn keep(seed: u64) -> Result<String> {
    let (sample, folder) = (Sample::new(seed)?, crate::workspace_root().join("target/proofs"));
    std::fs::create_dir_all(&folder)?;
    sample.build.save(folder.join(format!("{seed}.schem")))?;
    let bench = folder.join(format!("{seed}.toml"));
    let head = format!("build = \"{seed}.schem\"\ngame = \"{}\"\n", sample.build.game().name());
    std::fs::write(&bench, head + &sample.text(ALLOWED))?;
    Ok(format!("written to {}", bench.display()))
}

/// Shows that the circuits can expose a prover that overlooks a hazard.
fn safeguards(seeds: Range<u64>) -> Result<()> {
    let reported = |seed| match try_seed(seed, &[])?.0 {
        Verdict::Unknown(doubt) => Ok(Some((seed, doubt.cause))),
        _ => Ok(None),
    };
    let doubted = seeds.into_par_iter().map(reported).collect::<Result<Vec<_>>>()?;
    let (mut rows, mut idle) = (Vec::new(), Vec::new());
    for cause in SAFEGUARDS.into_iter().chain(PRECAUTIONS) {
        let seeds = doubted.par_iter().flatten().filter(|it| it.1 == cause);
        let faults = seeds.map(|it| Ok(try_seed(it.0, &[cause])?.1)).collect::<Result<Vec<_>>>()?;
        let count = |fault| faults.iter().filter(|&&it| it == Some(fault)).count();
        let counts = [faults.len(), count(Fault::FalseProof), count(Fault::FalseBound)];
        let is_idle = counts[1] + counts[2] == 0 && SAFEGUARDS.contains(&cause);
        idle.extend(is_idle.then_some(cause.name()));
        rows.push(
            [cause.name().to_owned()].into_iter().chain(counts.map(|it| it.to_string())).collect(),
        );
    }
    println!();
    table::print(&["safeguard off", "was unknown", "false proofs", "false bounds"], &rows);
    ensure!(idle.is_empty(), "no circuit shows the need for: {}", idle.join(", "));
    Ok(())
}
