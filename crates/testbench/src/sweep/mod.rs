//! The same experiment elsewhere in the world, turned and mirrored.

mod case;
mod origins;

use std::collections::BTreeSet;

use rayon::prelude::*;
use redwire::blocks::{Kind, Orientation};
use redwire::{Action, BlockPos, Build, OpenOptions};

pub use self::case::sweep_case;
use crate::run::MAX_VECTORS;
use crate::site::Frame;
use crate::vectors::{BATCH, Random, Vectors};
use crate::{Error, Fixture, Outcome, Test, Testbench};

const MAX_ORIGINS: usize = 100_000;

/// How widely to sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepOptions {
    /// How many origins to try as built. Each other orientation gets a quarter as many.
    pub origins: usize,
    /// How many vectors of each test with `vary` to run at each place.
    pub vectors: u64,
    /// Decides the origins and the vectors.
    pub seed: u64,
}

impl Default for SweepOptions {
    fn default() -> Self {
        Self { origins: 64, vectors: BATCH, seed: 0 }
    }
}

/// Where a build lies, and which way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// How it is turned and mirrored.
    pub orientation: Orientation,
    /// Its minimum corner, after turning.
    pub origin: BlockPos,
}

/// A placement whose result is not the one at home.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The placement.
    pub placement: Placement,
    /// The first thing that differs, in a sentence.
    pub detail: String,
}

/// What a sweep found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Every placement that was tried. The first is home: the build as it is, at its own origin.
    pub placements: Vec<Placement>,
    /// Those that differ from home, in the same order.
    pub differences: Vec<Difference>,
    /// How many of the 60 orders of updates some wire was under.
    pub wire_orders: usize,
    /// How a testbench's tests went at home.
    pub home: Vec<Outcome>,
}

impl Sweep {
    /// Whether the tests pass at home and every placement agrees.
    pub fn passed(&self) -> bool {
        self.differences.is_empty() && self.home.iter().all(Outcome::passed)
    }
}

impl Testbench {
    /// Runs the tests on `build` in many placements, on all the threads of the current `rayon` pool.
    /// `progress` is called after each placement, with how many there are.
    pub fn sweep(
        &self,
        build: &Build,
        open: &OpenOptions,
        options: &SweepOptions,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Sweep, Error> {
        if self.tests.is_empty() {
            return Err(Error::Request(format!("{} has no tests", self.source.name)));
        }
        if !(1..=MAX_VECTORS).contains(&options.vectors) {
            return Err(Error::Request(format!("the vectors must number from 1 to {MAX_VECTORS}")));
        }
        let mut own = Vec::new();
        for test in self.tests.iter() {
            let mut variant =
                (!test.loading.is_empty()).then(|| self.variant(test, build, open)).transpose()?;
            variant.iter_mut().try_for_each(|(bench, build)| bench.prepare(build, open))?;
            own.push(variant);
        }
        let mut build = build.clone();
        self.prepare(&mut build, open)?;
        let run = |placement: Placement, placed| {
            let Placement { orientation, origin } = placement;
            let is_home = orientation == Orientation::default() && origin == build.origin;
            let is_shared = own.iter().any(Option::is_none);
            let turned = || self.turned(orientation, build.size).attach_prepared(placed, open);
            let shared = is_shared.then(turned).transpose()?;
            let mut outcomes = Vec::new();
            for (test, variant) in self.tests.iter().zip(&own) {
                let own = variant.as_ref().map(|(bench, build)| {
                    let placed =
                        if is_home { build.clone() } else { build.oriented(orientation, origin) };
                    bench.turned(orientation, build.size).attach_prepared(placed, open)
                });
                let own = own.transpose()?;
                outcomes
                    .extend(own.as_ref().or(shared.as_ref()).map(|it| it.run_some(test, options)));
            }
            Ok(outcomes)
        };
        let compare = |home: &Vec<Outcome>, here: &Vec<Outcome>| {
            let mut verdicts =
                home.iter().zip(here).map(|(home, here)| (verdict(home), verdict(here), home));
            let (at_home, here, test) = verdicts.find(|(home, here, _)| home != here)?;
            let contrast =
                if test.passed() { String::new() } else { format!("; at home it {at_home}") };
            Some(format!("`{}` {here}{contrast}", test.name))
        };
        let (sweep, home) = sweep(&build, options, progress, run, compare)?;
        Ok(Sweep { home, ..sweep })
    }

    /// The testbench for a build of that size once it has been turned.
    fn turned(&self, orientation: Orientation, size: [u32; 3]) -> Self {
        let (mut bench, frame) = (self.clone(), Frame { orientation, size });
        for pos in bench.ports.iter_mut().flat_map(|port| &mut port.positions) {
            *pos = frame.position(*pos);
        }
        bench.frame = frame;
        bench
    }
}

/// Turns an action with its build. `place` says where a position goes.
pub(crate) fn turn(
    action: &mut Action,
    orientation: Orientation,
    place: impl Fn(BlockPos) -> BlockPos,
) {
    if let Some(pos) = action.pos_mut() {
        *pos = place(*pos);
    }
    if let Action::SetBlock { state, .. }
    | Action::Write { state, .. }
    | Action::Place { state, .. } = action
    {
        *state = orientation.state(*state);
    }
    if let Action::Insert { face, .. } = action {
        *face = orientation.direction(*face);
    }
    if let Action::Place { aim: Some(aim), .. } = action {
        aim.looking = orientation.direction(aim.looking);
    }
}

impl Fixture {
    fn run_some(&self, test: &Test, options: &SweepOptions) -> Outcome {
        let end = match test.vectors {
            Vectors::Varied { .. } => options.vectors,
            Vectors::Seeded { .. } => options.vectors.saturating_mul(test.vectors.batch_len()),
            _ => u64::MAX,
        };
        let end = end.min(test.vectors.len());
        let tallies = (0..end.div_ceil(test.vectors.batch_len())).map(|batch| {
            let numbers = test.vectors.batch(batch);
            self.run_batch(
                &mut self.driver(),
                test,
                numbers.start..numbers.end.min(end),
                0,
                options.seed,
            )
        });
        self.outcome(test, tallies)
    }
}

/// An outcome in words that do not depend on the placement.
fn verdict(outcome: &Outcome) -> String {
    let Some(failure) = &outcome.failure else { return "passes".into() };
    let mut text = format!("fails on line {} at tick {}", failure.cause.line, failure.time);
    if let Some(vector) = &failure.vector {
        text += &format!(" for {vector}");
    }
    if let Some(mismatch) = &failure.mismatch {
        text +=
            &format!(": {} {} {} is false", mismatch.actual, mismatch.relation, mismatch.expected);
    }
    text
}

/// Runs `run` in every placement and compares each result with the one at home, which it returns.
fn sweep<T: Sync>(
    build: &Build,
    options: &SweepOptions,
    progress: impl Fn(u64) + Sync,
    run: impl Fn(Placement, Build) -> Result<T, Error> + Sync,
    compare: impl Fn(&T, &T) -> Option<String> + Sync,
) -> Result<(Sweep, T), Error> {
    if options.origins > MAX_ORIGINS {
        return Err(Error::Request(format!("a sweep can have at most {MAX_ORIGINS} origins")));
    }
    let (placements, wire_orders) = placements(build, options);
    // Only the build itself knows which of its blocks stand in for unknown ones, and must be refused.
    let at_home = run(placements[0], build.clone())?;
    progress(placements.len() as u64);
    let run = |placement: Placement| {
        let result = run(placement, build.oriented(placement.orientation, placement.origin));
        progress(placements.len() as u64);
        result
    };
    let differences = (placements[1..].par_iter())
        .filter_map(|&placement| {
            let detail = match run(placement) {
                Ok(here) => compare(&at_home, &here)?,
                Err(error) => error.to_string(),
            };
            Some(Difference { placement, detail })
        })
        .collect();
    Ok((Sweep { placements, differences, wire_orders, home: Vec::new() }, at_home))
}

/// The placements to try, and how many orders of updates they are known to cover.
fn placements(build: &Build, options: &SweepOptions) -> (Vec<Placement>, usize) {
    let wires = build.world.blocks().filter(|(_, state)| state.kind() == Kind::Wire);
    let wires: Vec<_> = wires.map(|(pos, _)| pos - build.origin).collect();
    let (home, mut random) = (build.origin, Random::new(options.seed, 0));
    let orders = if wires.is_empty() { Vec::new() } else { origins::hashes_by_order() };
    let (mut placements, mut covered) = (Vec::new(), BTreeSet::new());
    for orientation in Orientation::all() {
        let is_as_built = orientation == Orientation::default();
        placements.push(Placement { orientation, origin: home });
        for index in 0..if is_as_built { options.origins } else { options.origins / 4 } {
            let origin = match orders.get(index).filter(|_| is_as_built) {
                Some(hashes) => {
                    let wire = wires[random.below(wires.len())];
                    let origin =
                        origins::origin_for(hashes[random.below(hashes.len())], wire, home.y);
                    covered.insert(origins::wire_order(origin + wire));
                    origin
                }
                None => origins::any_origin(&mut random, home.y),
            };
            placements.push(Placement { orientation, origin });
        }
    }
    (placements, covered.len())
}
