//! Finds values of the free bits that make a bit true, or shows that there are none.
//!
//! A SAT solver is quick on adders and comparisons of any width, and hopeless on multipliers.
//! Trying every value takes no notice of what the circuit does, and doubles with each free bit. So
//! the two take turns, each twice as long as the last. A turn is measured in work and not in time,
//! so the answer is the same on any machine and number of threads.

mod enumeration;
mod sat;

use std::collections::HashSet;
use std::time::Duration;

use web_time::Instant;

use self::enumeration::Enumeration;
use self::sat::Sat;
use crate::logic::{Bit, Logic};
use crate::{Cause, Doubt, Method};

/// The first turn of enumeration, in passes over one term: about a tenth of a second.
const FIRST_WORK: u64 = 1 << 24;
/// The solver's first turn, which takes about as long.
const FIRST_CONFLICTS: u64 = 4_000;
/// With more free bits, enumeration would take hours on any circuit.
const MAX_ENUMERATED: usize = 40;

/// When to give up. With no limit the clock is never read, and WebAssembly has none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<(Instant, Duration)>);

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.map(|limit| (Instant::now(), limit)))
    }

    pub fn has_passed(self) -> bool {
        self.check().is_err()
    }

    pub fn check(self) -> Result<(), Doubt> {
        match self.0 {
            Some((start, limit)) if start.elapsed() >= limit => {
                Err(Doubt::new(Cause::TimeLimit, format!("the time limit of {limit:?} has passed")))
            }
            _ => Ok(()),
        }
    }
}

/// The free terms that are true.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solution(HashSet<usize>);

impl Solution {
    /// The value of a free bit or a constant.
    pub fn is_set(&self, bit: Bit) -> bool {
        self.0.contains(&bit.term()) != bit.is_inverted()
    }
}

/// How a turn ended.
enum Turn {
    Found(Solution),
    Impossible,
    Undecided,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub deadline: Deadline,
    pub skips_enumeration: bool,
}

impl Search {
    /// Gives a solution if there is one, and the method that settled the question.
    pub fn solve(self, logic: &Logic, goal: Bit) -> Result<(Option<Solution>, Method), Doubt> {
        let Self { deadline, skips_enumeration } = self;
        if goal == Bit::FALSE || goal == Bit::TRUE {
            return Ok(((goal == Bit::TRUE).then(Solution::default), Method::Simplification));
        }
        let cone = logic.cone(goal);
        let mut enumeration = Enumeration::new(logic, &cone, goal);
        tracing::debug!(terms = cone.len(), free = enumeration.free_bits(), "search");
        if let Some(solution) = enumeration.guess().filter(|_| !skips_enumeration) {
            return Ok((Some(solution), Method::Enumeration));
        }
        let mut sat = None;
        let mut scale = 1u64;
        loop {
            for method in [Method::Enumeration, Method::Sat] {
                deadline.check()?;
                let turn = match method {
                    Method::Sat => (sat
                        .get_or_insert_with(|| Sat::new(logic, &cone, goal, deadline)))
                    .go_on(FIRST_CONFLICTS.saturating_mul(scale)),
                    _ if skips_enumeration || enumeration.free_bits() > MAX_ENUMERATED => continue,
                    _ => enumeration.go_on(FIRST_WORK.saturating_mul(scale), deadline)?,
                };
                match turn {
                    Turn::Found(solution) => return Ok((Some(solution), method)),
                    Turn::Impossible => return Ok((None, method)),
                    Turn::Undecided => {}
                }
            }
            scale = scale.saturating_mul(2);
        }
    }
}
