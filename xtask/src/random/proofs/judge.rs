//! Holds what `prove` says of a sample against exhaustive simulation.

use anyhow::Result;
use redwire::GameTicks;
use redwire_proof::{Cause, ProveOptions, Verdict, prove, static_timing};
use redwire_testbench::{Failure, FailureKind, Fixture, TimingOptions, claim};

use super::sample::{self, ALLOWED, Sample, TEST};
use crate::random::dice::Dice;

/// With no more vectors than this, each runs after each.
const MAX_PAIRED: usize = 16;

/// How `prove` was wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    FalseProof,
    FalseBound,
    FalseFailure,
    /// The engine did not do what the netlist said, though no hazard was found.
    Mismatch,
}

/// The verdict on a sample, and what is wrong with it. The verdict is taken without the runs on the
/// engine that `prove` adds, since they could hide a fault in its reasoning.
pub fn judge(sample: &Sample, overlooked: &[Cause], seed: u64) -> Result<(Verdict, Option<Fault>)> {
    let fixture = sample.fixture(ALLOWED)?;
    let mut options = ProveOptions::default();
    options.overlooked = overlooked.to_vec();
    (options.skips_trials, options.skips_enumeration) = (true, seed % 2 == 1);
    let verdict = prove(&fixture, TEST, &options)?.verdict;
    let fault = match &verdict {
        Verdict::Proved { settling, .. } => {
            // The bound is put to the test even where the script allows more, or less.
            let bound = settling.bound.unwrap_or(ALLOWED);
            match simulate(&sample.fixture(bound)?, seed)?.map(|failure| failure.kind) {
                Some(FailureKind::Restless) => Some(Fault::FalseBound),
                Some(_) => Some(Fault::FalseProof),
                None => outruns_its_paths(&fixture)?.then_some(Fault::FalseBound),
            }
        }
        Verdict::Fails(_) => {
            let is_false = simulate(&fixture, seed)?.is_none() && fixture.run_all()?[0].passed();
            is_false.then_some(Fault::FalseFailure)
        }
        Verdict::Unknown(doubt) => (doubt.cause == Cause::Mismatch).then_some(Fault::Mismatch),
    };
    Ok((verdict, fault))
}

/// The first failure among every vector on the build as loaded, and every vector after others.
fn simulate(fixture: &Fixture, seed: u64) -> Result<Option<Failure>> {
    let (test, vectors) = (fixture.testbench().test(TEST)?, sample::vectors(fixture));
    let (count, mut dice) = (vectors.len(), Dice::new(seed));
    let walk: Vec<_> = match count {
        ..=MAX_PAIRED => {
            (0..count).flat_map(|a| (a..count).flat_map(move |b| [a, b])).chain([0]).collect()
        }
        _ => (0..2 * count).flat_map(|turn| [dice.index(count), turn % count]).collect(),
    };
    let walk = walk.into_iter().map(|index| vectors[index].clone()).collect();
    for run in vectors.iter().map(|vector| vec![vector.clone()]).chain([walk]) {
        if let Some((_, failure)) = claim::replay(fixture, test, &run)? {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}

/// Whether `timing` measures a delay beyond a static bound that has no reservation.
fn outruns_its_paths(fixture: &Fixture) -> Result<bool> {
    let bounds = static_timing(fixture, &[])?;
    if bounds.caveat.is_some() {
        return Ok(false);
    }
    let mut options = TimingOptions::default();
    (options.samples, options.limit) = (12, GameTicks(5_000));
    let measured = fixture.timing(&options, |_| {})?;
    Ok(bounds.outputs.iter().zip(&measured.outputs).any(|(bound, measured)| {
        measured.worst.as_ref().is_some_and(|worst| match &bound.longest {
            Ok(Some(path)) => path.burnout.is_none() && worst.delay > path.bound,
            Ok(None) => true,
            Err(_) => false,
        })
    }))
}
