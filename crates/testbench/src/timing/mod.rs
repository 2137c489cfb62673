//! The worst delay to each output, and the glitches on the way.

mod period;
mod space;

use rayon::prelude::*;
use redwire::update::Warning;
use redwire::{GameTicks, GameTime};

pub use self::period::{PeriodOptions, Periods};
use self::space::Space;
use crate::chain::DEFAULT_WINDOW;
use crate::vectors::BATCH;
use crate::{Chain, Driver, Error, Fixture, Port, Recording, Transition};

/// How many of an output's changes a glitch lists.
const KEPT_CHANGES: usize = 12;

/// How to search for the worst transitions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TimingOptions {
    /// How many transitions to try. If there are no more than this, each is tried once.
    pub samples: u64,
    /// Decides the samples.
    pub seed: u64,
    /// The inputs to change, or none for all of them.
    pub inputs: Vec<String>,
    /// How long the circuit may take to come to rest.
    pub limit: GameTicks,
}

impl Default for TimingOptions {
    fn default() -> Self {
        Self { samples: 5_000, seed: 0, inputs: Vec::new(), limit: GameTicks(10_000) }
    }
}

/// What a search of transitions found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// How many were tried.
    pub transitions: u64,
    /// Whether those were all the changes from one value of the inputs to another. If not, the
    /// delays are lower bounds.
    pub is_exhaustive: bool,
    /// The findings for each output.
    pub outputs: Vec<OutputTiming>,
    /// Where a torch burnt out, or the game would have done something that is not simulated.
    /// Positions count from the build's minimum corner.
    pub warnings: Vec<Warning>,
}

/// The timing of one output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutputTiming {
    /// The output's name.
    pub name: String,
    /// Its latest change, unless it never changed.
    pub worst: Option<WorstDelay>,
    /// In how many transitions it changed more than once.
    pub glitches: u64,
    /// The bits that ever changed more than once themselves. The other glitches are only bits that
    /// arrive at different times.
    pub pulsing_bits: Vec<usize>,
    /// The glitch with the most changes.
    pub worst_glitch: Option<Glitch>,
}

/// The slowest transition for an output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorstDelay {
    /// The time from the inputs' change to the output's last.
    pub delay: GameTicks,
    /// The transition.
    pub transition: Transition,
    /// The gates on the path.
    pub chain: Chain,
}

/// A transition in which an output passes through other values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Glitch {
    /// The transition.
    pub transition: Transition,
    /// The output's value before it.
    pub initial: u64,
    /// How many times the output changes.
    pub count: u64,
    /// The output's first dozen changes, each with its delay.
    pub changes: Vec<(GameTicks, u64)>,
}

/// What one output did in one transition.
#[derive(Clone, Default)]
struct Course {
    /// The transition's number.
    number: u64,
    initial: u64,
    value: u64,
    first_changes: Vec<(GameTicks, u64)>,
    count: u64,
    /// The delay of the last change, and a bit that changed in it.
    last: Option<(GameTicks, usize)>,
    /// The bits that have changed, and those that have done so again.
    changed: u64,
    pulsed: u64,
}

impl Course {
    fn note(&mut self, port: &Port, delay: GameTicks, value: u64) {
        let Some(bit) = port.differing(self.value, value).next() else { return };
        let bits = port.differing(self.value, value).fold(0, |bits, bit| bits | 1 << bit);
        self.pulsed |= self.changed & bits;
        self.changed |= bits;
        (self.value, self.last, self.count) = (value, Some((delay, bit)), self.count + 1);
        if self.first_changes.len() < KEPT_CHANGES {
            self.first_changes.push((delay, value));
        }
    }
}

/// What one output did over many transitions. Of equal ones, the earliest is kept.
#[derive(Clone, Default)]
struct Extremes {
    slowest: Course,
    busiest: Course,
    glitches: u64,
    pulsed: u64,
}

impl Extremes {
    fn of(course: Course) -> Self {
        let (glitches, pulsed) = ((course.count > 1).into(), course.pulsed);
        Self { slowest: course.clone(), busiest: course, glitches, pulsed }
    }

    fn merge(earlier: Vec<Self>, later: Vec<Self>) -> Vec<Self> {
        let delay = |course: &Course| course.last.map(|(delay, _)| delay);
        let merge = |(old, new): (Self, Self)| Self {
            slowest: if delay(&new.slowest) > delay(&old.slowest) {
                new.slowest
            } else {
                old.slowest
            },
            busiest: if new.busiest.count > old.busiest.count { new.busiest } else { old.busiest },
            glitches: old.glitches + new.glitches,
            pulsed: old.pulsed | new.pulsed,
        };
        earlier.into_iter().zip(later).map(merge).collect()
    }
}

struct Search<'a> {
    fixture: &'a Fixture,
    options: &'a TimingOptions,
    space: Space<'a>,
    outputs: Vec<usize>,
}

impl Fixture {
    /// Tries transitions of the inputs, on all the threads of the current `rayon` pool. `progress`
    /// is called after each, with how many there are.
    pub fn timing(
        &self,
        options: &TimingOptions,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Timing, Error> {
        let outputs: Vec<_> =
            (0..self.ports().len()).filter(|&port| !self.ports()[port].is_input).collect();
        let space = Space::new(self, options)?;
        if outputs.is_empty() {
            return Err(Error::Request("the testbench has no outputs to time".into()));
        }
        let (transitions, is_exhaustive) = (space.len(), space.every.is_some());
        let search = Search { fixture: self, options, space, outputs };
        let nothing = || vec![Extremes::default(); search.outputs.len()];
        let batch = |batch: u64| {
            let (mut driver, mut found) = (self.driver(), nothing());
            for number in batch * BATCH..transitions.min((batch + 1) * BATCH) {
                let courses = search.measure(&mut driver, number)?.1;
                found = Extremes::merge(found, courses.into_iter().map(Extremes::of).collect());
                progress(transitions);
            }
            Ok::<_, Error>((found, driver.take_warnings()))
        };
        // The first batch goes alone: a circuit that never rests should say so at once.
        let (mut found, mut warnings) = batch(0)?;
        let rest: Vec<_> = (1..transitions.div_ceil(BATCH)).into_par_iter().map(batch).collect();
        for batch in rest {
            let (more, warned) = batch?;
            found = Extremes::merge(found, more);
            crate::warnings::merge(&mut warnings, warned);
        }
        let outputs =
            search.outputs.par_iter().zip(found).map(|(&port, found)| search.report(port, found));
        Ok(Timing {
            transitions,
            is_exhaustive,
            warnings,
            outputs: outputs.collect::<Result<_, _>>()?,
        })
    }
}

impl Search<'_> {
    /// Makes a transition, and gives its moment and each output's course.
    fn measure(&self, driver: &mut Driver, number: u64) -> Result<(GameTime, Vec<Course>), Error> {
        let (transition, limit) = (self.space.transition(number), self.options.limit);
        driver.prepare(&transition, limit)?;
        let begin = |&port: &usize| {
            let value = driver.read(port);
            Course { number, initial: value, value, ..Course::default() }
        };
        let mut courses: Vec<_> = self.outputs.iter().map(begin).collect();
        let start = driver.make(&transition)?;
        driver.follow(&self.outputs, limit, |driver| {
            for (&port, course) in self.outputs.iter().zip(&mut courses) {
                let delay = driver.simulator.time().since(start);
                course.note(&self.fixture.ports()[port], delay, driver.read(port));
            }
            Ok::<_, Error>(false)
        })?;
        if !driver.run_to_rest(GameTicks(0))? {
            return Err(driver.restless(limit).into());
        }
        Ok((start, courses))
    }

    fn report(&self, port: usize, found: Extremes) -> Result<OutputTiming, Error> {
        let port = &self.fixture.ports()[port];
        let Extremes { slowest, busiest, glitches, pulsed } = found;
        let worst = slowest.last.map(|(delay, bit)| {
            let recording = self.record(slowest.number)?;
            let target = [recording.start.origin() + port.positions[bit]];
            let window = delay.max(DEFAULT_WINDOW);
            let mut chains = recording.trace(
                &mut recording.player(),
                &target,
                recording.zero + delay,
                window,
            )?;
            let transition = self.space.transition(slowest.number);
            Ok::<_, Error>(WorstDelay { delay, transition, chain: chains.remove(0) })
        });
        Ok(OutputTiming {
            name: port.name.clone(),
            worst: worst.transpose()?,
            glitches,
            pulsing_bits: (0..port.positions.len()).filter(|bit| pulsed >> bit & 1 == 1).collect(),
            worst_glitch: (glitches > 0).then(|| Glitch {
                transition: self.space.transition(busiest.number),
                initial: busiest.initial,
                count: busiest.count,
                changes: busiest.first_changes,
            }),
        })
    }

    /// Repeats a transition after the same ones as before, in case the circuit remembers them.
    fn record(&self, number: u64) -> Result<Recording, Error> {
        let (mut driver, mut start) = (Driver::logging(self.fixture), GameTime(0));
        for number in number - number % BATCH..=number {
            start = self.measure(&mut driver, number)?.0;
        }
        Ok(Recording { zero: start, ..driver.into_recording(start) })
    }
}
