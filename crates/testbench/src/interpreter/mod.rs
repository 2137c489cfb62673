//! Runs a script once.

mod blame;
mod items;
mod machine;
mod questions;

use std::cell::Cell;
use std::collections::HashMap;

use redwire::{GameTicks, SimError};

use self::questions::Reading;
use crate::script::{Expr, Function, Handle, Line, Name, Printed, Procedure, Script, Statement};
use crate::source::Slip;
use crate::vectors::Random;
use crate::{Driver, Failure, FailureKind, Test};

pub(crate) const MAX_REPEAT: u32 = 1_000_000_000;
pub(crate) const MAX_DEPTH: usize = 100;
/// All the loops and procedures of one run of a script share this many times the turns of one `while`.
const SHARED_TURNS: u64 = 10;
/// The lines of `print` that a test keeps.
const MAX_PRINTED: usize = 1_000;

/// How a script ended, if it did not fail.
pub(crate) enum Verdict {
    Passed {
        has_checked: bool,
    },
    /// An `assume` was false.
    Skipped,
}

/// What stops a script.
enum Halt {
    Slip(FailureKind, Box<Slip>),
    Sim(SimError),
    /// Its condition is false. The text says for how long it was tried.
    Unmet(String),
    Skip,
    /// It has been traced to its line.
    Failed(Box<Failure>),
}

impl From<Box<Slip>> for Halt {
    fn from(slip: Box<Slip>) -> Self {
        Self::Slip(FailureKind::Mistake, slip)
    }
}

impl From<SimError> for Halt {
    fn from(error: SimError) -> Self {
        Self::Sim(error)
    }
}

struct Interpreter<'a, 'f> {
    driver: &'a mut Driver<'f>,
    /// The script's own procedures.
    procedures: &'a [Procedure],
    state: State,
    has_checked: bool,
    max_turns: u64,
    turns: u64,
    /// How many procedures are running.
    depth: usize,
}

/// What expressions read, apart from the circuit.
struct State {
    variables: Vec<Option<i128>>,
    random: Cell<Random>,
    period: Option<GameTicks>,
}

/// The loops that are running in a script or in one run of a procedure.
#[derive(Default)]
struct Loops {
    /// For each `repeat`, its first line and the turns that are left.
    repeats: Vec<(usize, u32)>,
    /// For each `while`, by its line, the turns so far.
    whiles: HashMap<usize, u64>,
}

/// Runs `rest`, sets a vector's values and runs the script.
pub(crate) fn run(
    driver: &mut Driver,
    test: &Test,
    rest: GameTicks,
    values: &[i128],
) -> Result<Verdict, Box<Failure>> {
    let mut interpreter = Interpreter::new(driver, &test.script, test.max_turns);
    interpreter.state.period = interpreter.state.period.or(test.period);
    if let Err(error) = interpreter.prepare(test, rest, values) {
        let (kind, help) = blame::whose(&error);
        let cause = test.script.source.mistake(test.vectors_span.clone(), error.to_string(), help);
        return Err(Failure::new(kind, cause, interpreter.driver.simulator.time()).into());
    }
    match interpreter.run(&test.script) {
        Ok(_) => Ok(Verdict::Passed { has_checked: interpreter.has_checked }),
        Err(Halt::Failed(failure)) => Err(failure),
        Err(_) => Ok(Verdict::Skipped),
    }
}

/// Runs a script that belongs to no test, and gives the value of its `return`.
pub(crate) fn run_alone(
    driver: &mut Driver,
    script: &Script,
    max_turns: u64,
) -> Result<Option<i128>, Box<Failure>> {
    let mut interpreter = Interpreter::new(driver, script, max_turns);
    let result = interpreter.run(script);
    interpreter.driver.random = interpreter.state.random.get();
    match result {
        Err(Halt::Failed(failure)) => Err(failure),
        result => Ok(result.ok().flatten()),
    }
}

/// Adds lines to those that were printed, as far as there is room.
pub(crate) fn keep_printed(kept: &mut Vec<String>, lines: impl IntoIterator<Item = String>) {
    kept.extend(lines.into_iter().take((MAX_PRINTED + 1).saturating_sub(kept.len())));
    if let Some(last) = kept.get_mut(MAX_PRINTED) {
        *last = format!("(only the first {MAX_PRINTED} lines are kept)");
    }
}

impl<'a, 'f> Interpreter<'a, 'f> {
    fn new(driver: &'a mut Driver<'f>, script: &'a Script, max_turns: u64) -> Self {
        let variables = vec![None; script.variables];
        let state = State { variables, random: driver.random.into(), period: driver.period };
        let procedures = &script.procedures;
        Self { driver, procedures, state, has_checked: false, max_turns, turns: 0, depth: 0 }
    }

    fn reading(&self) -> Reading<'_, 'f> {
        Reading { driver: self.driver, state: &self.state }
    }

    fn prepare(&mut self, test: &Test, rest: GameTicks, values: &[i128]) -> Result<(), SimError> {
        self.driver.run(rest)?;
        for (target, &value) in test.targets.iter().zip(values) {
            match *target {
                Name::Port(port) => self.driver.write(port, value as u64)?,
                Name::Variable(variable) => self.state.variables[variable] = Some(value),
            }
        }
        Ok(())
    }

    /// It ends only with `Failed` or `Skip`.
    fn run(&mut self, script: &Script) -> Result<Option<i128>, Halt> {
        let (mut next, mut loops) = (0, Loops::default());
        while let Some(line) = script.lines.get(next) {
            let result = match &line.statement {
                Statement::Return(value) => {
                    match value.as_ref().map(|it| self.value(it)).transpose() {
                        Ok(value) => return Ok(value),
                        Err(slip) => Err(slip.into()),
                    }
                }
                Statement::Run { procedure, arguments, result } => {
                    self.call(line, *procedure, arguments, *result).map(|()| next + 1)
                }
                _ => self.steer(line, next, &mut loops),
            };
            next = result.map_err(|halt| self.trace(halt, script, line))?;
        }
        Ok(None)
    }

    /// Runs the line at `index` and gives the index of the next.
    fn steer(&mut self, line: &Line, index: usize, loops: &mut Loops) -> Result<usize, Halt> {
        match &line.statement {
            Statement::Repeat { count, end } => match self.repeats(count)? {
                0 => return Ok(end + 1),
                turns => loops.repeats.push((index + 1, turns - 1)),
            },
            Statement::End => {
                if let Some((first, left @ 1..)) = loops.repeats.pop() {
                    // Alone it has an end, however far off.
                    if !loops.whiles.is_empty() || self.depth > 0 {
                        self.spend_turn(line)?;
                    }
                    loops.repeats.push((first, left - 1));
                    return Ok(first);
                }
            }
            Statement::If { condition, otherwise } => {
                if !condition.holds(&self.reading())? {
                    return Ok(*otherwise);
                }
            }
            Statement::While { condition, after } => {
                if !condition.holds(&self.reading())? {
                    loops.whiles.remove(&index);
                    return Ok(*after);
                }
                let turns = loops.whiles.entry(index).or_default();
                *turns += 1;
                if *turns > self.max_turns {
                    // One that waits for the circuit is like an `until` that runs out of time.
                    let is_waiting =
                        !condition.ports().is_empty() || !condition.questions().is_empty();
                    let kind =
                        if is_waiting { FailureKind::Restless } else { FailureKind::Mistake };
                    let message = format!("this loop has not ended after {} turns", self.max_turns);
                    return Err(Halt::Slip(kind, endless(line, message)));
                }
                self.spend_turn(line)?;
            }
            Statement::Jump(target) => return Ok(*target),
            _ => self.execute(line)?,
        }
        Ok(index + 1)
    }

    fn spend_turn(&mut self, line: &Line) -> Result<(), Halt> {
        self.turns += 1;
        let most = self.max_turns * SHARED_TURNS;
        if self.turns > most {
            let message =
                format!("the loops and procedures have not ended after {most} turns in all");
            return Err(endless(line, message).into());
        }
        Ok(())
    }

    fn call(
        &mut self,
        line: &Line,
        index: usize,
        arguments: &[Expr],
        result: Option<usize>,
    ) -> Result<(), Halt> {
        let slip = |message: String, help| Slip::new(line.span.clone(), message, help);
        if self.depth == MAX_DEPTH {
            let message =
                format!("procedures are running inside each other more than {MAX_DEPTH} deep");
            return Err(slip(message, "one that runs itself needs an `if` that ends it").into());
        }
        self.spend_turn(line)?;
        let (names, own) = (self.driver.fixture.bench.names.clone(), self.procedures);
        let procedure =
            names.procedures.get(index).unwrap_or_else(|| &own[index - names.procedures.len()]);
        let mut variables: Vec<_> =
            arguments.iter().map(|it| self.value(it).map(Some)).collect::<Result<_, _>>()?;
        variables.resize(procedure.body.variables, None);
        let outer = std::mem::replace(&mut self.state.variables, variables);
        self.depth += 1;
        let returned = self.run(&procedure.body);
        (self.state.variables, self.depth) = (outer, self.depth - 1);
        if let (returned, Some(variable)) = (returned?, result) {
            let missing =
                || slip(format!("`{}` gave no value", procedure.name), "end it with `return EXPR`");
            self.state.variables[variable] = Some(returned.ok_or_else(missing)?);
        }
        Ok(())
    }

    fn execute(&mut self, line: &Line) -> Result<(), Halt> {
        let start = self.driver.simulator.time();
        match &line.statement {
            Statement::Set { port, value } => {
                let input = &self.driver.fixture.ports()[*port];
                let fitted = input.fit(self.value(value)?).map_err(|problem| {
                    value.slip(problem, format!("`& {}` keeps the low bits", input.max()))
                })?;
                self.driver.write(*port, fitted)?;
            }
            Statement::Let { variable, value } => {
                self.state.variables[*variable] = Some(self.value(value)?)
            }
            Statement::Press { port } => self.driver.click(*port)?,
            Statement::Edit(edit) => self.edit(line, &edit.0, &edit.1)?,
            Statement::Machine(operation) => self.operate(line, operation)?,
            Statement::Wait(ticks) => self.driver.run(ticks.value(&self.reading())?)?,
            Statement::Settle(limit) => {
                let limit = limit.value(&self.reading())?;
                if !self.driver.run_to_rest(limit)? {
                    return Err(self.restless(line, limit));
                }
                self.driver.took = Some(self.driver.simulator.time().since(start));
            }
            Statement::Until { condition, within } => {
                let within = within.value(&self.reading())?;
                if !self.run_until(condition, true, within)? {
                    return Err(Halt::Unmet(format!("the condition did not hold within {within}")));
                }
                self.driver.took = Some(self.driver.simulator.time().since(start));
            }
            Statement::Expect { condition, lasting } => {
                let lasting = lasting.value(&self.reading())?;
                if self.run_until(condition, false, lasting)? {
                    return Err(Halt::Unmet(match self.driver.simulator.time().since(start) {
                        GameTicks(0) => "the expectation does not hold".to_owned(),
                        after => format!("the expectation stops holding {after} into {lasting}"),
                    }));
                }
            }
            Statement::Assume(condition) if !condition.holds(&self.reading())? => {
                return Err(Halt::Skip);
            }
            Statement::Print(parts) => {
                let words: Vec<_> =
                    parts.iter().map(|it| self.words(it)).collect::<Result<_, _>>()?;
                keep_printed(&mut self.driver.printed, [words.join(" ")]);
            }
            _ => {}
        }
        Ok(())
    }

    fn value(&self, expression: &Expr) -> Result<i128, Box<Slip>> {
        expression.value(&self.reading())
    }

    fn words(&self, part: &Printed) -> Result<String, Box<Slip>> {
        let value = match part {
            Printed::Text(text) => return Ok(text.clone()),
            Printed::Value(value) => self.value(value)?,
        };
        Ok(match self.reading().handle(value) {
            Some(Handle::Item(item)) => item.name().to_owned(),
            Some(Handle::Site(site)) => self.driver.describe(site),
            None => value.to_string(),
        })
    }

    fn repeats(&self, count: &Expr) -> Result<u32, Box<Slip>> {
        let turns = self.value(count)?;
        u32::try_from(turns).ok().filter(|&turns| turns <= MAX_REPEAT).ok_or_else(|| {
            count.slip(
                format!("cannot repeat {turns} times"),
                format!("a count is 0 to {MAX_REPEAT}"),
            )
        })
    }

    /// Runs until the condition is `wanted` or for `limit`, and says whether it came to be.
    fn run_until(
        &mut self,
        condition: &Expr,
        wanted: bool,
        limit: GameTicks,
    ) -> Result<bool, Halt> {
        self.has_checked = true;
        let state = &self.state;
        let stop = |driver: &Driver| Ok(condition.holds(&Reading { driver, state })? == wanted);
        if limit.0 == 0 {
            return stop(self.driver);
        }
        let questions = condition.questions();
        if questions.is_empty() && self.driver.streams.is_empty() {
            return self.driver.follow(&condition.ports(), limit, stop);
        }
        let reads_clock = questions.iter().any(|(call, _)| call.function == Function::Now);
        self.driver.watch(limit, reads_clock, stop)
    }
}

fn endless(line: &Line, message: String) -> Box<Slip> {
    Slip::new(line.span.clone(), message, "if it does end later, raise the test's `max_turns`")
}
