//! Runs a script on every vector at once: its values are functions of the free bits.

mod flow;
mod pauses;
mod state;
mod terms;

use std::collections::BTreeSet;

use redwire_testbench::claim::{Claim, Deed, Step, Target, Term};

use self::state::State;
use crate::circuit::Circuit;
use crate::logic::{Bit, Logic, Word};
use crate::search::Search;
use crate::timing::Pace;
use crate::{Cause, Doubt};

/// About 400 MB.
const MAX_TERMS: usize = 1 << 23;
const MAX_STEPS: u64 = 1 << 22;
/// Blocks and procedures inside each other, which are followed by recursion.
const MAX_DEPTH: usize = 400;
/// A batch of vectors that each take this long stays far from the end of the clock.
const MAX_TIME: u64 = 1 << 50;

/// One run of a script.
pub(crate) struct Run {
    /// It fails, or has a mistake such as an overflow.
    pub fails: Bit,
    /// It reaches its end, and has checked something.
    pub checks: Bit,
    /// By port: the value that it leaves an input with.
    pub inputs: Vec<Word>,
}

pub(crate) struct Executor<'a> {
    pub logic: Logic,
    pub pace: Pace,
    circuit: &'a Circuit<'a>,
    claim: &'a Claim,
    search: Search,
    /// The inputs for which the outputs were last worked out, and those outputs.
    shown: Option<(Vec<Word>, Vec<Word>)>,
    /// The rest is about the present run.
    state: State,
    /// The vectors that an `assume` has stopped.
    skipped: Option<State>,
    /// Those that have left the present procedure.
    returned: Option<State>,
    fails: Bit,
    line: usize,
    steps: u64,
    waves: u64,
    time: u64,
    depth: usize,
    calls: usize,
    turns: u64,
    /// Whether a `while` or a procedure is running. Outside them, turns have no limit.
    counts_turns: bool,
}

/// The inputs that a test varies or sets.
pub(crate) fn changed_inputs(claim: &Claim) -> Vec<usize> {
    fn assigned(steps: &[Step], targets: &mut Vec<Target>) {
        for step in steps {
            match &step.deed {
                Deed::Assign(target, _) => targets.push(*target),
                Deed::Repeat(_, body) | Deed::While(_, body) => assigned(body, targets),
                Deed::If(_, branches) => branches.iter().for_each(|it| assigned(it, targets)),
                Deed::Settle(_) | Deed::Wait(_) | Deed::Expect(..) | Deed::Until(..) => {}
                Deed::Assume(_) | Deed::Print(_) | Deed::Run { .. } | Deed::Return(_) => {}
            }
        }
    }
    let mut targets = claim.targets.clone();
    claim.bodies.iter().for_each(|body| assigned(&body.steps, &mut targets));
    let ports = targets.into_iter().filter_map(|target| match target {
        Target::Port(port) => Some(port),
        Target::Variable(_) => None,
    });
    ports.collect::<BTreeSet<_>>().into_iter().collect()
}

impl<'a> Executor<'a> {
    pub fn new(circuit: &'a Circuit<'a>, claim: &'a Claim, search: Search) -> Self {
        let has_several = claim.rows.as_ref().is_none_or(|rows| rows.len() > 1);
        Self {
            logic: Logic::new(),
            pace: Pace { rest: has_several.then_some(claim.rest), ..Pace::default() },
            circuit,
            claim,
            search,
            shown: None,
            state: State::new(Vec::new(), 0),
            skipped: None,
            returned: None,
            fails: Bit::FALSE,
            line: 0,
            steps: 0,
            waves: 0,
            time: 0,
            depth: 0,
            calls: 0,
            turns: 0,
            counts_turns: false,
        }
    }

    /// Runs the script once. `inputs` is by port, and gives the values before the vector is set.
    pub fn run(&mut self, inputs: &[Word], vector: &[Word]) -> Result<Run, Doubt> {
        self.state = State::new(inputs.to_vec(), self.claim.bodies[0].variables);
        (self.fails, self.time) = (Bit::FALSE, self.claim.rest.0);
        (self.steps, self.waves, self.turns) = (0, 0, 0);
        // The vector before may have left the circuit on its way.
        self.state.is_changing = self.pace.rest.is_some();
        for (&target, value) in self.claim.targets.iter().zip(vector) {
            self.assign(target, value.clone());
        }
        self.body(0)?;
        let checks = self.logic.and(self.state.is_reached, self.state.has_checked);
        if let Some(skipped) = self.skipped.take() {
            self.state.merge(&mut self.logic, skipped);
        }
        self.end_vector();
        Ok(Run { fails: self.fails, checks, inputs: self.state.inputs.clone() })
    }

    fn block(&mut self, steps: &[Step]) -> Result<(), Doubt> {
        self.depth += 1;
        for step in steps {
            if self.state.is_reached == Bit::FALSE {
                break;
            }
            self.line = step.line;
            self.count_step()?;
            self.execute(&step.deed)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn count_step(&mut self) -> Result<(), Doubt> {
        self.steps += 1;
        let is_large = self.logic.terms().len() > MAX_TERMS || self.depth > MAX_DEPTH;
        if is_large || self.steps > MAX_STEPS || self.time > MAX_TIME {
            return Err(Doubt::in_line(
                Cause::TooLarge,
                self.line,
                "makes the script too long to prove",
            ));
        }
        self.search.deadline.check()
    }

    fn execute(&mut self, deed: &Deed) -> Result<(), Doubt> {
        match deed {
            Deed::Assign(target, value) => {
                let value = self.value(value)?;
                self.assign(*target, value);
            }
            Deed::Settle(limit) => self.duration(limit).map(|limit| self.settle(limit))?,
            Deed::Wait(ticks) => self.duration(ticks).map(|pause| self.wait(pause))?,
            // What is read cannot change by itself, so a condition holds at once and for ever, or never.
            Deed::Expect(condition, time) | Deed::Until(condition, time) => {
                let (pause, holds) = (self.duration(time)?, self.holds(condition)?);
                self.fail_if(!holds);
                self.state.has_checked = Bit::TRUE;
                if matches!(deed, Deed::Expect(..)) && pause.ticks.0 > 0 {
                    self.wait(pause);
                }
            }
            Deed::Assume(condition) => {
                let holds = self.holds(condition)?;
                let skipped = self.state.split(&mut self.logic, holds);
                let skipped = skipped.map(|state| State { variables: Vec::new(), ..state });
                State::gather(&mut self.skipped, &mut self.logic, skipped);
            }
            Deed::Print(values) => values.iter().try_for_each(|it| self.value(it).map(drop))?,
            Deed::Repeat(count, body) => self.repeat(count, body)?,
            Deed::While(condition, body) => self.repeat_while(condition, body)?,
            Deed::If(condition, branches) => self.branch(condition, branches)?,
            Deed::Run { body, arguments, result } => self.call(*body, arguments, *result)?,
            Deed::Return(value) => self.leave(value.as_ref())?,
        }
        Ok(())
    }

    fn fail_if(&mut self, condition: Bit) {
        let fails_here = self.logic.and(self.state.is_reached, condition);
        self.fails = self.logic.or(self.fails, fails_here);
    }

    fn assign(&mut self, target: Target, value: Word) {
        match target {
            Target::Variable(variable) => self.state.variables[variable] = (value, Bit::TRUE),
            Target::Port(index) => {
                let port = &self.circuit.fixture.ports()[index];
                let is_wrong = self.logic.is_outside(&value, port.max().into());
                self.fail_if(is_wrong);
                self.state.inputs[index] = value.low(port.bits() as usize);
                self.note_write(index);
            }
        }
    }

    fn holds(&mut self, term: &Term) -> Result<Bit, Doubt> {
        let value = self.value(term)?;
        Ok(self.logic.is_nonzero(&value))
    }

    fn read(&mut self, target: Target) -> Result<Word, Doubt> {
        let index = match target {
            Target::Port(index) => index,
            Target::Variable(variable) => {
                let (value, is_set) = self.state.variables[variable].clone();
                self.fail_if(!is_set);
                return Ok(value);
            }
        };
        let port = &self.circuit.fixture.ports()[index];
        if port.is_input() {
            return Ok(self.state.inputs[index].clone());
        }
        self.require_rest(port.name())?;
        let inputs = &self.state.inputs;
        self.shown.take_if(|(known, _)| known != inputs);
        let (_, outputs) = (self.shown)
            .get_or_insert_with(|| (inputs.clone(), self.circuit.at_rest(&mut self.logic, inputs)));
        Ok(outputs[index].clone())
    }
}
