//! Runs a script on every vector at once: its values are functions of the free bits.

mod state;
mod terms;

use redwire::GameTicks;
use redwire_testbench::claim::{Claim, Deed, MAX_REPEAT, Step, Target, Term};

use self::state::State;
use crate::circuit::Circuit;
use crate::logic::{Bit, Logic, Word};
use crate::search::Search;
use crate::timing::{Pace, Pause};
use crate::{Cause, Doubt};

/// About 400 MB.
const MAX_TERMS: usize = 1 << 23;
const MAX_STEPS: u64 = 1 << 22;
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
    skipped: Option<State>,
    fails: Bit,
    line: usize,
    steps: u64,
    waves: u64,
    time: u64,
}

/// The inputs that a test varies or sets.
pub(crate) fn changed_inputs(claim: &Claim) -> Vec<usize> {
    fn assigned(steps: &[Step], targets: &mut Vec<Target>) {
        for step in steps {
            match &step.deed {
                Deed::Assign(target, _) => targets.push(*target),
                Deed::Repeat(_, body) => assigned(body, targets),
                Deed::Settle(_) | Deed::Wait(_) | Deed::Check(..) | Deed::Assume(_) => {}
            }
        }
    }
    let mut targets = claim.targets.clone();
    assigned(&claim.steps, &mut targets);
    let ports = targets.into_iter().filter_map(|target| match target {
        Target::Port(port) => Some(port),
        Target::Variable(_) => None,
    });
    ports.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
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
            fails: Bit::FALSE,
            line: 0,
            steps: 0,
            waves: 0,
            time: 0,
        }
    }

    /// Runs the script once. `inputs` is by port, and gives the values before the vector is set.
    pub fn run(&mut self, inputs: &[Word], vector: &[Word]) -> Result<Run, Doubt> {
        self.state = State::new(inputs.to_vec(), self.claim.variables);
        (self.fails, self.steps, self.waves, self.time) = (Bit::FALSE, 0, 0, self.claim.rest.0);
        // The vector before may have left the circuit on its way.
        self.state.is_changing = self.pace.rest.is_some();
        for (&target, value) in self.claim.targets.iter().zip(vector) {
            self.assign(target, value.clone());
        }
        self.block(&self.claim.steps)?;
        let checks = self.logic.and(self.state.is_reached, self.state.has_checked);
        if let Some(skipped) = self.skipped.take() {
            self.state.merge(&mut self.logic, skipped);
        }
        self.pace.waves = self.pace.waves.max(self.waves);
        self.pace.ends_unsettled |= self.state.is_changing || !self.state.waits.is_empty();
        Ok(Run { fails: self.fails, checks, inputs: self.state.inputs.clone() })
    }

    fn block(&mut self, steps: &[Step]) -> Result<(), Doubt> {
        for step in steps {
            if self.state.is_reached == Bit::FALSE {
                break;
            }
            self.line = step.line;
            self.count_step()?;
            self.execute(&step.deed)?;
        }
        Ok(())
    }

    fn count_step(&mut self) -> Result<(), Doubt> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.logic.terms().len() > MAX_TERMS || self.time > MAX_TIME {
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
            Deed::Settle(limit) => self.pause(Pause::Settle(*limit)),
            Deed::Wait(ticks) => self.pause(Pause::Wait { ticks: *ticks, is_trusted: false }),
            Deed::Check(condition, GameTicks(lasting)) => {
                let holds = self.holds(condition)?;
                self.fail_if(!holds);
                self.state.has_checked = Bit::TRUE;
                self.time += lasting;
            }
            Deed::Assume(condition) => {
                let holds = self.holds(condition)?;
                let skipped = self.state.split(&mut self.logic, holds);
                State::gather(&mut self.skipped, &mut self.logic, skipped);
            }
            Deed::Repeat(count, body) => {
                let count = self.value(count)?;
                let is_wrong = self.logic.is_outside(&count, MAX_REPEAT.into());
                self.fail_if(is_wrong);
                self.repeat(body, |this, turn| {
                    let is_left = this.logic.less(&Word::constant(turn.into()), &count);
                    Ok(this.logic.and(is_left, !is_wrong))
                })?;
            }
        }
        Ok(())
    }

    /// Unrolls a loop until no vector has another turn.
    fn repeat(
        &mut self,
        body: &[Step],
        goes_on: impl Fn(&mut Self, u64) -> Result<Bit, Doubt>,
    ) -> Result<(), Doubt> {
        let (line, mut done, mut last_asked) = (self.line, None, self.state.is_reached);
        for turn in 0u64.. {
            self.line = line;
            self.count_step()?;
            let goes_on = goes_on(self, turn)?;
            let left = self.state.split(&mut self.logic, goes_on);
            State::gather(&mut done, &mut self.logic, left);
            let is_reached = self.state.is_reached;
            // That the last vector has left is not always plain from the terms.
            if turn >= 16 && turn.is_power_of_two() && is_reached != last_asked {
                last_asked = is_reached;
                let is_sound = self.logic.and(is_reached, !self.fails);
                if self.search.solve(&self.logic, is_sound)?.0.is_none() {
                    self.state.is_reached = Bit::FALSE;
                }
            }
            if self.state.is_reached == Bit::FALSE {
                break;
            }
            self.block(body)?;
        }
        if let Some(done) = done {
            self.state = done;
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
                self.state.is_changing = true;
                self.state.writes[index] += 1;
                self.pace.writes = self.pace.writes.max(self.state.writes[index]);
            }
        }
    }

    fn pause(&mut self, pause: Pause) {
        let (Pause::Settle(ticks) | Pause::Wait { ticks, .. }) = pause;
        let (is_wait, state) = (matches!(pause, Pause::Wait { .. }), &mut self.state);
        self.time += ticks.0;
        if !state.is_changing && (is_wait || state.waits.is_empty()) {
            return;
        }
        self.pace.pauses.entry(self.line).or_insert(pause);
        self.waves += u64::from(state.is_changing);
        state.is_changing = false;
        state.writes.fill(0);
        state.waits = is_wait.then_some(self.line).into_iter().collect();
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
        if self.state.is_changing {
            let clause = format!("reads `{}` while the circuit may still be changing", port.name());
            return Err(Doubt::in_line(Cause::Unsettled, self.line, clause));
        }
        for line in &self.state.waits {
            if let Some(Pause::Wait { is_trusted, .. }) = self.pace.pauses.get_mut(line) {
                *is_trusted = true;
            }
        }
        let inputs = &self.state.inputs;
        self.shown.take_if(|(known, _)| known != inputs);
        let (_, outputs) = (self.shown)
            .get_or_insert_with(|| (inputs.clone(), self.circuit.at_rest(&mut self.logic, inputs)));
        Ok(outputs[index].clone())
    }
}
