//! Branches, loops and procedures. Every way is followed, each for the vectors that take it.

use redwire_testbench::claim::{MAX_CALLS, MAX_REPEAT, Step, Term};

use super::Executor;
use super::state::State;
use crate::logic::{Bit, Word};
use crate::{Cause, Doubt};

impl Executor<'_> {
    pub(super) fn branch(
        &mut self,
        condition: &Term,
        [then, otherwise]: &[Vec<Step>; 2],
    ) -> Result<(), Doubt> {
        let holds = self.holds(condition)?;
        let others = self.state.split(&mut self.logic, holds);
        self.block(then)?;
        if let Some(others) = others {
            let taken = std::mem::replace(&mut self.state, others);
            self.block(otherwise)?;
            self.state.merge(&mut self.logic, taken);
        }
        Ok(())
    }

    pub(super) fn repeat(&mut self, count: &Term, body: &[Step]) -> Result<(), Doubt> {
        let count = self.value(count)?;
        let is_wrong = self.logic.is_outside(&count, MAX_REPEAT.into());
        self.fail_if(is_wrong);
        self.unroll(body, |this, turn| {
            let is_left = this.logic.less(&Word::constant(turn.into()), &count);
            Ok(this.logic.and(is_left, !is_wrong))
        })
    }

    pub(super) fn repeat_while(&mut self, condition: &Term, body: &[Step]) -> Result<(), Doubt> {
        let outer = std::mem::replace(&mut self.counts_turns, true);
        self.unroll(body, |this, _| this.holds(condition))?;
        self.counts_turns = outer;
        Ok(())
    }

    /// Goes round until no vector has another turn.
    fn unroll(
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
                self.drop_if_unreached()?;
            }
            if self.state.is_reached == Bit::FALSE {
                break;
            }
            if self.counts_turns {
                self.spend_turn()?;
            }
            self.block(body)?;
        }
        if let Some(done) = done {
            self.state = done;
        }
        Ok(())
    }

    /// Asks the solver whether any vector gets here without having failed.
    fn drop_if_unreached(&mut self) -> Result<(), Doubt> {
        let is_sound = self.logic.and(self.state.is_reached, !self.fails);
        if self.search.solve(&self.logic, is_sound)?.0.is_none() {
            self.state.is_reached = Bit::FALSE;
        }
        Ok(())
    }

    /// No vector has more turns than all of them together, so below the limit none passes it.
    fn spend_turn(&mut self) -> Result<(), Doubt> {
        self.turns += 1;
        if self.turns > self.claim.max_turns {
            let clause = format!("may go round more than the {} of `max_turns`", self.turns - 1);
            return Err(Doubt::in_line(Cause::TooLarge, self.line, clause));
        }
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        body: usize,
        arguments: &[Term],
        result: Option<usize>,
    ) -> Result<(), Doubt> {
        if self.calls >= 16 && self.calls.is_power_of_two() {
            self.drop_if_unreached()?;
        }
        if self.calls == MAX_CALLS {
            self.fail_if(Bit::TRUE);
            self.state.is_reached = Bit::FALSE;
        }
        if self.state.is_reached == Bit::FALSE {
            return Ok(());
        }
        self.spend_turn()?;
        let mut variables = State::unset(self.claim.bodies[body].variables);
        for (variable, argument) in variables.iter_mut().zip(arguments) {
            *variable = (self.value(argument)?, Bit::TRUE);
        }
        let outer = std::mem::replace(&mut self.state.variables, variables);
        let counts_turns = std::mem::replace(&mut self.counts_turns, true);
        self.calls += 1;
        self.body(body)?;
        (self.calls, self.counts_turns) = (self.calls - 1, counts_turns);
        let returned = std::mem::replace(&mut self.state.variables, outer).pop();
        if let Some((variable, (value, is_set))) = result.zip(returned) {
            self.fail_if(!is_set);
            self.state.variables[variable] = (value, Bit::TRUE);
        }
        Ok(())
    }

    /// Runs the script or a procedure. What it returns is left in one more variable.
    pub(super) fn body(&mut self, body: usize) -> Result<(), Doubt> {
        let outer = self.returned.take();
        self.state.variables.extend(State::unset(1));
        self.block(&self.claim.bodies[body].steps)?;
        if let Some(returned) = std::mem::replace(&mut self.returned, outer) {
            self.state.merge(&mut self.logic, returned);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, value: Option<&Term>) -> Result<(), Doubt> {
        if let Some(value) = value {
            let (value, last) = (self.value(value)?, self.state.variables.len() - 1);
            self.state.variables[last] = (value, Bit::TRUE);
        }
        let leaving = self.state.split(&mut self.logic, Bit::FALSE);
        State::gather(&mut self.returned, &mut self.logic, leaving);
        Ok(())
    }
}
