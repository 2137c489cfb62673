//! Decides a claim about the netlist alone, with no word on whether the netlist is true.

use redwire_testbench::claim::{Claim, Target};

use crate::circuit::Circuit;
use crate::logic::{Bit, Word};
use crate::script::{self, Executor};
use crate::search::{Search, Solution};
use crate::timing::Pace;
use crate::{Cause, Doubt, Method};

pub(super) enum Decision {
    Holds {
        method: Method,
        pace: Pace,
        /// Vectors that pass and check something, in order.
        witness: Vec<Vec<i128>>,
    },
    /// The last of these vectors fails, after the others.
    Refuted { vectors: Vec<Vec<i128>>, pace: Pace },
}

struct Decider<'a> {
    circuit: &'a Circuit<'a>,
    claim: &'a Claim,
    executor: Executor<'a>,
    search: Search,
    method: Method,
    /// By port: an input's value as the build is loaded.
    loaded: Vec<Word>,
}

pub(super) fn decide(circuit: &Circuit, claim: &Claim, search: Search) -> Result<Decision, Doubt> {
    let driver = circuit.fixture.driver();
    let loaded = circuit.fixture.ports().iter().map(|port| driver.get(port.name()).unwrap_or(0));
    let decider = Decider {
        circuit,
        claim,
        executor: Executor::new(circuit, claim, search),
        search,
        method: Method::Simplification,
        loaded: loaded.map(|value| Word::constant(value.into())).collect(),
    };
    match &claim.rows {
        Some(rows) => decider.table(rows),
        None => decider.every_vector(),
    }
}

impl Decider<'_> {
    /// Each row starts with the inputs that the one before has left.
    fn table(mut self, rows: &[Vec<i128>]) -> Result<Decision, Doubt> {
        let (mut inputs, mut checks) = (self.loaded.clone(), false);
        for (index, row) in rows.iter().enumerate() {
            let vector: Vec<_> = row.iter().map(|&value| Word::constant(value)).collect();
            let run = self.executor.run(&inputs, &vector)?;
            if self.solve(run.fails)?.is_some() {
                return Ok(self.refuted(rows[..=index].to_vec()));
            }
            checks |= self.solve(run.checks)?.is_some();
            inputs = run.inputs;
        }
        self.holds(checks.then(|| rows.to_vec()))
    }

    fn every_vector(mut self) -> Result<Decision, Doubt> {
        let first = self.any_vector();
        let run = self.executor.run(&self.loaded, &first)?;
        if let Some(solution) = self.solve(run.fails)? {
            return Ok(self.refuted(vec![values(&first, &solution)]));
        }
        // An input that the script sets and the test does not vary lasts into the next vector.
        let mut kept = script::changed_inputs(self.claim);
        kept.retain(|&port| !self.claim.targets.contains(&Target::Port(port)));
        if kept.iter().any(|&port| run.inputs[port] != self.loaded[port]) {
            let second = self.any_vector();
            let fails = self.executor.run(&run.inputs, &second)?.fails;
            if let Some(solution) = self.solve(fails)? {
                return Ok(self.refuted([first, second].map(|it| values(&it, &solution)).into()));
            }
            self.induce(&kept)?;
        }
        let method = self.method;
        let witness = self.solve(run.checks)?.map(|solution| vec![values(&first, &solution)]);
        Self { method, ..self }.holds(witness)
    }

    /// Shows that a vector which follows one that passes does so too, whatever that one started with.
    fn induce(&mut self, kept: &[usize]) -> Result<(), Doubt> {
        let mut inputs = self.loaded.clone();
        for &port in kept {
            inputs[port] = self.any_value(port);
        }
        let (first, second) = (self.any_vector(), self.any_vector());
        let before = self.executor.run(&inputs, &first)?;
        let after = self.executor.run(&before.inputs, &second)?;
        let breaks = self.executor.logic.and(!before.fails, after.fails);
        if self.solve(breaks)?.is_none() {
            return Ok(());
        }
        let ports = self.circuit.fixture.ports();
        let names: Vec<_> = kept.iter().map(|&port| format!("`{}`", ports[port].name())).collect();
        let reason = format!(
            "each vector depends on what those before it have left in {}, so set that first or vary it",
            names.join(" and ")
        );
        Err(Doubt::new(Cause::Script, reason))
    }

    fn refuted(self, vectors: Vec<Vec<i128>>) -> Decision {
        Decision::Refuted { vectors, pace: self.executor.pace }
    }

    fn holds(self, witness: Option<Vec<Vec<i128>>>) -> Result<Decision, Doubt> {
        let reason =
            "the test checks nothing: no vector gets past its `assume`s and meets an `expect`";
        let witness = witness.ok_or_else(|| Doubt::new(Cause::Vacuous, reason))?;
        Ok(Decision::Holds { method: self.method, pace: self.executor.pace, witness })
    }

    fn any_value(&mut self, port: usize) -> Word {
        let bits = self.circuit.fixture.ports()[port].bits();
        Word::unsigned((0..bits).map(|_| self.executor.logic.free()))
    }

    fn any_vector(&mut self) -> Vec<Word> {
        let claim = self.claim;
        let value = |&target| match target {
            Target::Port(port) => self.any_value(port),
            Target::Variable(_) => unreachable!("only inputs are varied"),
        };
        claim.targets.iter().map(value).collect()
    }

    fn solve(&mut self, goal: Bit) -> Result<Option<Solution>, Doubt> {
        let (solution, method) = self.search.solve(&self.executor.logic, goal)?;
        self.method = self.method.max(method);
        Ok(solution)
    }
}

fn values(vector: &[Word], solution: &Solution) -> Vec<i128> {
    vector.iter().map(|word| word.value(|bit| solution.is_set(bit))).collect()
}
