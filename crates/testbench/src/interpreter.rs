//! Runs a script once.

use redwire::{GameTicks, SimError};

use crate::script::{Expr, Line, Name, Statement};
use crate::source::Slip;
use crate::{Driver, Failure, FailureKind, Test, failure};

pub(crate) const MAX_REPEAT: u32 = 1_000_000_000;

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
    variables: Vec<Option<i128>>,
    /// For each loop that is running, its first line and the turns that are left.
    loops: Vec<(usize, u32)>,
    has_checked: bool,
}

/// Runs `rest`, sets a vector's values and runs the script.
pub(crate) fn run(
    driver: &mut Driver,
    test: &Test,
    rest: GameTicks,
    values: &[i128],
) -> Result<Verdict, Box<Failure>> {
    let variables = vec![None; test.script.variables];
    let mut interpreter = Interpreter { driver, variables, loops: Vec::new(), has_checked: false };
    if let Err(error) = interpreter.prepare(test, rest, values) {
        let Driver { fixture, simulator, .. } = interpreter.driver;
        let (kind, help) = blame(&error);
        let cause =
            fixture.bench.source.mistake(test.vectors_span.clone(), error.to_string(), help);
        return Err(Failure::new(kind, cause, simulator.time()).into());
    }
    let mut next = 0;
    while let Some(line) = test.script.lines.get(next) {
        match interpreter.execute(line, next) {
            Ok(following) => next = following,
            Err(Halt::Skip) => return Ok(Verdict::Skipped),
            Err(Halt::Slip(kind, slip)) => return Err(interpreter.failure(line, kind, *slip)),
            Err(Halt::Unmet(message)) => return Err(interpreter.unmet(line, message)),
            Err(Halt::Sim(error)) => {
                let (kind, help) = blame(&error);
                let slip = Slip::new(line.span.clone(), error.to_string(), help);
                return Err(interpreter.failure(line, kind, *slip));
            }
        }
    }
    Ok(Verdict::Passed { has_checked: interpreter.has_checked })
}

/// Whose fault it is that the simulation could not go on, and a hint.
fn blame(error: &SimError) -> (FailureKind, &'static str) {
    match error {
        SimError::OutOfTime => (
            FailureKind::Mistake,
            "wait for less time: the vectors of a batch, and the rests between them, share one clock",
        ),
        _ => (FailureKind::Stopped, ""),
    }
}

fn lookup<'a>(driver: &'a Driver, variables: &'a [Option<i128>]) -> impl Fn(Name) -> Option<i128> {
    move |name| match name {
        Name::Port(port) => Some(driver.read(port).into()),
        Name::Variable(variable) => variables[variable],
    }
}

impl Interpreter<'_, '_> {
    fn prepare(&mut self, test: &Test, rest: GameTicks, values: &[i128]) -> Result<(), SimError> {
        self.driver.run(rest)?;
        for (target, &value) in test.targets.iter().zip(values) {
            match *target {
                Name::Port(port) => self.driver.write(port, value as u64)?,
                Name::Variable(variable) => self.variables[variable] = Some(value),
            }
        }
        Ok(())
    }

    /// Runs the line at `index` and gives the index of the next.
    fn execute(&mut self, line: &Line, index: usize) -> Result<usize, Halt> {
        match &line.statement {
            Statement::Set { port, value } => {
                let input = &self.driver.fixture.ports()[*port];
                let fitted = input.fit(self.value(value)?).map_err(|problem| {
                    value.slip(problem, format!("`& {}` keeps the low bits", input.max()))
                })?;
                self.driver.write(*port, fitted)?;
            }
            Statement::Let { variable, value } => {
                self.variables[*variable] = Some(self.value(value)?)
            }
            Statement::Press { port } => self.driver.click(*port)?,
            Statement::Edit(action) => self.driver.act(action.clone()).map_err(|mut error| {
                use SimError::{CannotPlace, WrongBlock};
                let (CannotPlace { pos, .. } | WrongBlock { pos, .. }) = &mut error else {
                    return Halt::Sim(error);
                };
                *pos = *pos - self.driver.simulator.origin();
                let help = "positions count from the build's minimum corner";
                Slip::new(line.span.clone(), error.to_string(), help).into()
            })?,
            Statement::Wait(ticks) => self.driver.run(*ticks)?,
            Statement::Settle(limit) => {
                if !self.driver.run_to_rest(*limit)? {
                    let message = self.driver.restless(*limit).to_string();
                    let help = match self.driver.simulator.run_state().random_tick_speed {
                        0 => "allow more time, or use `wait` if the circuit has a clock",
                        _ => "what gets random ticks is never at rest, so use `wait`",
                    };
                    let slip = Slip::new(line.span.clone(), message, help);
                    return Err(Halt::Slip(FailureKind::Restless, slip));
                }
            }
            Statement::Until { condition, within } => {
                if !self.run_until(condition, true, *within)? {
                    return Err(Halt::Unmet(format!("the condition did not hold within {within}")));
                }
            }
            Statement::Expect { condition, lasting } => {
                let start = self.driver.simulator.time();
                if self.run_until(condition, false, *lasting)? {
                    return Err(Halt::Unmet(match self.driver.simulator.time().since(start) {
                        GameTicks(0) => "the expectation does not hold".to_owned(),
                        after => format!("the expectation stops holding {after} into {lasting}"),
                    }));
                }
            }
            Statement::Assume(condition) => {
                if !condition.holds(&lookup(self.driver, &self.variables))? {
                    return Err(Halt::Skip);
                }
            }
            Statement::Repeat { count, end } => match self.turns(count)? {
                0 => return Ok(end + 1),
                turns => self.loops.push((index + 1, turns - 1)),
            },
            Statement::End => {
                if let Some((first, left @ 1..)) = self.loops.pop() {
                    self.loops.push((first, left - 1));
                    return Ok(first);
                }
            }
        }
        Ok(index + 1)
    }

    fn value(&self, expression: &Expr) -> Result<i128, Box<Slip>> {
        expression.value(&lookup(self.driver, &self.variables))
    }

    fn turns(&self, count: &Expr) -> Result<u32, Box<Slip>> {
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
        let ports = if limit.0 == 0 { Vec::new() } else { condition.ports() };
        self.driver.follow(&ports, limit, |driver| {
            Ok(condition.holds(&lookup(driver, &self.variables))? == wanted)
        })
    }

    fn failure(&self, line: &Line, kind: FailureKind, slip: Slip) -> Box<Failure> {
        let cause = line.mistake(&self.driver.fixture.bench.source, slip);
        Failure::new(kind, cause, self.driver.simulator.time()).into()
    }

    fn unmet(&self, line: &Line, message: String) -> Box<Failure> {
        let (Statement::Expect { condition, .. } | Statement::Until { condition, .. }) =
            &line.statement
        else {
            unreachable!("only a condition can be unmet");
        };
        let lookup = lookup(self.driver, &self.variables);
        let culprit = failure::culprit(condition, &lookup).unwrap_or(condition);
        let message = format!("{message}, at tick {}", self.driver.simulator.time());
        let mut failure = self.failure(line, FailureKind::Expectation, *culprit.slip(message, ""));
        failure.mismatch = failure::mismatch(line, culprit, self.driver.fixture.ports(), &lookup);
        condition.for_each_name(&mut |name, span| {
            let named = lookup(name).map(|value| (line.text[span.clone()].to_owned(), value));
            let is_new = |named: &_| !failure.values.contains(named);
            let new = named.filter(is_new);
            failure.values.extend(new);
        });
        failure
    }
}
