//! Proving a test. `proved` needs a netlist with no hazard, and `fails` a failure on the engine.

mod decision;
mod trials;

use std::time::Duration;

use redwire::{Engine, GameTicks, Simulator};
use redwire_testbench::claim::{self, Claim, Target};
use redwire_testbench::{Error, Fixture};

use self::decision::{Decision, decide};
use self::trials::Trials;
use crate::circuit::Circuit;
use crate::search::{Deadline, Search};
use crate::{Cause, Counterexample, Doubt, Proof, Values, Verdict, script};

/// How to prove a test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProveOptions {
    /// When to give up. The default is a minute. With `None` the clock is never read.
    pub time_limit: Option<Duration>,
    /// The seed of `redwire test` to which a counterexample's `number` refers.
    pub seed: u64,
    /// Hazards to overlook, which makes proofs false. It is for showing that each is needed.
    #[doc(hidden)]
    pub overlooked: Vec<Cause>,
    /// Whether a proof goes without the runs on the engine that could expose it as false.
    #[doc(hidden)]
    pub skips_trials: bool,
    /// Whether even a small claim goes to the SAT solver.
    #[doc(hidden)]
    pub skips_enumeration: bool,
}

impl Default for ProveOptions {
    fn default() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(60)),
            seed: 0,
            overlooked: Vec::new(),
            skips_trials: false,
            skips_enumeration: false,
        }
    }
}

/// Decides the test with this name for every vector, on all the threads of the current `rayon` pool.
pub fn prove(fixture: &Fixture, test: &str, options: &ProveOptions) -> Result<Proof, Error> {
    let _span = tracing::info_span!("prove", test).entered();
    let fixture = &*fixture.for_test(test)?;
    let (name, test) = (test.to_owned(), fixture.testbench().test(test)?);
    let claim = match claim::read(fixture, test) {
        Ok(claim) => claim,
        Err(unread) => {
            let clause = format!("has `{}`, which a proof cannot follow", unread.text);
            let verdict = Verdict::Unknown(Doubt::in_line(Cause::Script, unread.line, clause));
            return Ok(Proof { name, varied_bits: None, verdict });
        }
    };
    let bits = claim.targets.iter().map(|target| match *target {
        Target::Port(port) => fixture.ports()[port].bits(),
        Target::Variable(_) => 0,
    });
    let varied_bits = claim.rows.is_none().then(|| bits.sum());
    let deadline = Deadline::after(options.time_limit);
    let trials = Trials { fixture, test, seed: options.seed, deadline };
    let search = Search { deadline, skips_enumeration: options.skips_enumeration };
    let verdict = match (Prover { trials, claim, options, search }).verdict() {
        Ok(verdict) => verdict,
        Err(Stop::Doubt(doubt)) => Verdict::Unknown(doubt),
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(Proof { name, varied_bits, verdict })
}

/// Runs a test's script on the engine with these vectors in place of its own, in order and on one
/// circuit, and gives the first that fails.
pub fn replay(
    fixture: &Fixture,
    test: &str,
    vectors: &[Values],
) -> Result<Option<Counterexample>, Error> {
    let fixture = &*fixture.for_test(test)?;
    let test = fixture.testbench().test(test)?;
    let columns = claim::columns(fixture, test);
    let in_order = |vector: &Values| {
        let value = |name: &String| Some(vector.iter().find(|given| given.0 == *name)?.1);
        let values = columns.iter().map(value).collect::<Option<Vec<_>>>();
        values.filter(|values| values.len() == vector.len()).ok_or_else(|| {
            let wanted = if columns.is_empty() { "nothing".into() } else { columns.join(", ") };
            Error::Request(format!(
                "a vector of `{}` gives just these, once each: {wanted}",
                test.name()
            ))
        })
    };
    let vectors = vectors.iter().map(in_order).collect::<Result<Vec<_>, _>>()?;
    let found = Trials { fixture, test, seed: 0, deadline: Deadline::after(None) }.run(&vectors)?;
    Ok(found.map(|found| Counterexample { number: None, ..found }))
}

enum Stop {
    Doubt(Doubt),
    Error(Error),
}

impl From<Doubt> for Stop {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

struct Prover<'a> {
    trials: Trials<'a>,
    claim: Claim,
    options: &'a ProveOptions,
    search: Search,
}

impl Prover<'_> {
    fn verdict(&self) -> Result<Verdict, Stop> {
        let inputs = script::changed_inputs(&self.claim);
        let circuit = Circuit::of(self.trials.fixture, &inputs)?;
        let mut hazards = circuit.hazards();
        hazards.retain(|doubt| !self.options.overlooked.contains(&doubt.cause));
        tracing::info!(gates = circuit.gates.len(), hazards = hazards.len(), "traced");
        // These leave the netlist near enough to the truth for it to suggest vectors.
        let is_slight = |it: &Doubt| {
            matches!(it.cause, Cause::Entity | Cause::Stale | Cause::Unsupported | Cause::Overfull)
        };
        match hazards.iter().find(|doubt| !is_slight(doubt)).or(hazards.first()) {
            None => self.of_sound(&circuit),
            Some(doubt) if is_slight(doubt) => match self.refute(&circuit, &inputs)? {
                Some(found) => self.fails(found),
                None => Err(doubt.clone().into()),
            },
            Some(doubt) => Err(doubt.clone().into()),
        }
    }

    fn of_sound(&self, circuit: &Circuit) -> Result<Verdict, Stop> {
        let decision = decide(circuit, &self.claim, self.search)?;
        tracing::info!("decided");
        let (method, pace, witness) = match decision {
            Decision::Holds { method, pace, witness } => (method, pace, witness),
            Decision::Refuted { vectors, pace } => {
                if let Some(found) = self.trials.run(&vectors)? {
                    return self.fails(found);
                }
                // A `wait` that is too short would explain it.
                circuit.settling(&pace)?;
                let reason = "a vector that fails in the netlist passes on the engine";
                return Err(Doubt::new(Cause::Mismatch, reason).into());
            }
        };
        let settling = circuit.settling(&pace);
        if !self.options.skips_trials {
            let mut found = self.trials.run_in_time(&witness)?;
            let is_in_time = settling.as_ref().is_ok_and(|settling| settling.doubt.is_none());
            if !is_in_time && self.claim.rows.is_none() {
                if found.is_none() {
                    found = self.trials.extremes(&self.claim.targets)?;
                }
                if found.is_none() {
                    found = self.trials.opening(circuit.gates.len())?;
                }
            }
            if let Some(found) = found {
                return self.fails(found);
            }
        }
        Ok(Verdict::Proved { method, settling: settling? })
    }

    /// Looks for a failure in a build whose stored states cannot be trusted. Each may last or be
    /// put right by an update, so both netlists are asked.
    fn refute(&self, stored: &Circuit, inputs: &[usize]) -> Result<Option<Counterexample>, Error> {
        match decide(stored, &self.claim, self.search) {
            Ok(Decision::Refuted { vectors, .. }) => {
                if let Some(found) = self.trials.run(&vectors)? {
                    return Ok(Some(found));
                }
            }
            // One run of such a script could outlast any time limit.
            Err(doubt) if doubt.cause == Cause::TooLarge => return Ok(None),
            _ => {}
        }
        let build = stored.fixture.simulator().clone().to_build();
        let mut updated = Simulator::with_every_block_updated(build, Engine::Reference)?;
        updated.run_to_rest(GameTicks(10_000))?;
        if let Ok(circuit) = Circuit::in_world(stored.fixture, updated.world().clone(), inputs)
            && let Ok(Decision::Refuted { vectors, .. }) =
                decide(&circuit, &self.claim, self.search)
            && let Some(found) = self.trials.run(&vectors)?
        {
            return Ok(Some(found));
        }
        self.trials.opening(stored.gates.len())
    }

    fn fails(&self, found: Counterexample) -> Result<Verdict, Stop> {
        // The rows of a table come in one order only, so its number says it all.
        let is_row = self.claim.rows.as_ref().is_some_and(|_| !self.claim.targets.is_empty());
        Ok(Verdict::Fails(Box::new(if is_row { found } else { self.trials.shortened(found)? })))
    }
}
