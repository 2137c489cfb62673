//! A test as a prover reads it, and the replay of the vectors that a prover finds.
//!
//! It serves `redwire-proof` alone and is no part of the public interface. Whatever is not named
//! here is [`Unread`], so that a new statement can never be proved by being overlooked.

use redwire::{BlockPos, GameTicks};

use crate::drive::Drive;
use crate::script::{Expr, Line, Name, Node, Operator, Statement};
use crate::source::Slip;
use crate::vectors::{BATCH, Vectors};
use crate::{Error, Fixture, Outcome, Test};

/// How deep blocks may nest. A prover goes through them by recursion.
const MAX_DEPTH: usize = 64;

/// What a test says.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What each value of a vector sets.
    pub targets: Vec<Target>,
    /// The vectors, or `None` for every combination of the targets, whatever `samples` says.
    pub rows: Option<Vec<Vec<i128>>>,
    /// The time between vectors.
    pub rest: GameTicks,
    /// How many variables the script has.
    pub variables: usize,
    /// The script.
    pub steps: Vec<Step>,
}

/// A port or a variable, by its number.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Port(usize),
    Variable(usize),
}

/// A statement, and its line in the file.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub struct Step {
    pub line: usize,
    pub deed: Deed,
}

/// What a statement does. A condition is true unless it is 0.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Deed {
    Assign(Target, Term),
    Settle(GameTicks),
    Wait(GameTicks),
    /// An `expect` or an `until`, and how long it may go on. In a circuit at rest they are alike.
    Check(Term, GameTicks),
    Assume(Term),
    Repeat(Term, Vec<Step>),
}

/// An expression. `&&` and `||` leave out their right side if the left decides.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Term {
    Number(i128),
    Read(Target),
    IsZero(Box<Term>),
    Invert(Box<Term>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Binary(Operation, Box<[Term; 2]>),
    /// A value, its highest and its lowest bit to keep, and how many bits it has.
    Bits(Box<[Term; 3]>, u32),
}

/// An operator that takes the values of both sides.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Equal,
    Less,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// The most turns that a `repeat` may have.
pub const MAX_REPEAT: u32 = crate::interpreter::MAX_REPEAT;

/// A part of a test that is more than setting inputs, settling and comparing numbers.
#[derive(Clone, Debug)]
pub struct Unread {
    /// Its line in the file.
    pub line: usize,
    /// It, as it is written.
    pub text: String,
}

/// How one block of an input is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// A lever or a button is clicked.
    Click,
    /// Entities stand on it.
    Weight,
    /// It is a redstone block or glass.
    Swap,
    /// It is a target that is given a strength.
    Strength,
}

/// Reads a test.
pub fn read(fixture: &Fixture, test: &Test) -> Result<Claim, Unread> {
    let rows = match &test.vectors {
        Vectors::Once => Some(vec![Vec::new()]),
        Vectors::Rows(rows) => Some(rows.clone()),
        Vectors::Varied { .. } => None,
        Vectors::Seeded { .. } => {
            let line = fixture.bench.source.mistake(test.name_span.clone(), "", "").line;
            return Err(Unread { line, text: "seeds".into() });
        }
    };
    let mut reader = Reader { fixture, lines: test.script.lines.iter() };
    Ok(Claim {
        targets: test.targets.iter().map(|&name| target(name)).collect(),
        rows,
        rest: test.rest,
        variables: test.script.variables,
        steps: reader.block(0)?,
    })
}

/// The name of each value of a test's vectors.
pub fn columns(fixture: &Fixture, test: &Test) -> Vec<String> {
    let name = |name: &Name| match target(*name) {
        Target::Port(port) => fixture.ports()[port].name.clone(),
        Target::Variable(variable) => test.variables[variable].clone(),
    };
    test.targets.iter().map(name).collect()
}

/// Each block of an input, from the build's minimum corner, and how it is driven.
pub fn handles(fixture: &Fixture, port: usize) -> impl Iterator<Item = (BlockPos, Handle)> {
    let handle = |drive: &Drive| match drive {
        Drive::Lever | Drive::Button => Handle::Click,
        Drive::Weight(_) => Handle::Weight,
        Drive::Source => Handle::Swap,
        Drive::Strength => Handle::Strength,
    };
    fixture.ports()[port].positions.iter().copied().zip(fixture.drives[port].iter().map(handle))
}

/// Runs a test's script on these vectors in place of its own, in order and on one circuit.
pub fn replay(fixture: &Fixture, test: &Test, vectors: &[Vec<i128>]) -> Result<Outcome, Error> {
    for (name, &value) in vectors.iter().flat_map(|vector| test.targets.iter().zip(vector)) {
        if let Target::Port(port) = target(*name) {
            fixture.ports()[port].fit(value).map_err(Error::Request)?;
        }
    }
    let test = Test { vectors: Vectors::Rows(vectors.to_vec()), ..test.clone() };
    Ok(run_first(fixture, &test, vectors.len() as u64))
}

/// Runs the first vectors that `redwire test` would with seed 0: all the rows of a table, and 256
/// of a test that varies.
pub fn opening(fixture: &Fixture, test: &Test) -> Outcome {
    let most = if matches!(test.vectors, Vectors::Varied { .. }) { BATCH } else { u64::MAX };
    run_first(fixture, test, test.vectors.len().min(most))
}

fn run_first(fixture: &Fixture, test: &Test, count: u64) -> Outcome {
    fixture.outcome(test, [fixture.run_batch(&mut fixture.driver(), test, 0..count, 0, 0)])
}

fn target(name: Name) -> Target {
    match name {
        Name::Port(port) => Target::Port(port),
        Name::Variable(variable) => Target::Variable(variable),
    }
}

struct Reader<'a> {
    fixture: &'a Fixture,
    lines: std::slice::Iter<'a, Line>,
}

impl Reader<'_> {
    /// The statements up to the `end` of this block.
    fn block(&mut self, depth: usize) -> Result<Vec<Step>, Unread> {
        let mut steps = Vec::new();
        while let Some(line) = self.lines.next() {
            let here = *Slip::new(line.span.clone(), "", "");
            let number = line.mistake(&self.fixture.bench.source, here).line;
            let unread = || Unread { line: number, text: line.text[line.span.clone()].to_owned() };
            let value = |expression| value(expression).ok_or_else(unread);
            let condition = |expression| condition(expression).ok_or_else(unread);
            let deed = match &line.statement {
                Statement::Set { port, value: it } => Deed::Assign(Target::Port(*port), value(it)?),
                Statement::Let { variable, value: it } => {
                    Deed::Assign(Target::Variable(*variable), value(it)?)
                }
                Statement::Settle(limit) => Deed::Settle(limit.fixed().ok_or_else(unread)?),
                Statement::Wait(ticks) => Deed::Wait(ticks.fixed().ok_or_else(unread)?),
                Statement::Expect { condition: it, lasting: ticks }
                | Statement::Until { condition: it, within: ticks } => {
                    Deed::Check(condition(it)?, ticks.fixed().ok_or_else(unread)?)
                }
                Statement::Assume(it) => Deed::Assume(condition(it)?),
                Statement::Repeat { count, .. } if depth < MAX_DEPTH => {
                    Deed::Repeat(value(count)?, self.block(depth + 1)?)
                }
                Statement::End => break,
                _ => return Err(unread()),
            };
            steps.push(Step { line: number, deed });
        }
        Ok(steps)
    }
}

/// As [`Expr::holds`] has it.
fn condition(expression: &Expr) -> Option<Term> {
    match &expression.node {
        Node::Not(operand) => Some(Term::IsZero(condition(operand)?.into())),
        _ => value(expression),
    }
}

/// As [`Expr::value`] has it.
fn value(expression: &Expr) -> Option<Term> {
    Some(match &expression.node {
        Node::Number(number) => Term::Number(*number),
        Node::Name(name) => Term::Read(target(*name)),
        Node::Negate(operand) => {
            Term::Binary(Operation::Subtract, [Term::Number(0), value(operand)?].into())
        }
        Node::Not(operand) if operand.is_boolean => condition(expression)?,
        Node::Not(operand) => Term::Invert(value(operand)?.into()),
        Node::Binary(operator, left, right) => binary(*operator, left, right)?,
        Node::Bits { value: whole, high, low, width } => {
            let low = value(low.as_ref().unwrap_or(high))?;
            Term::Bits([value(whole)?, value(high)?, low].into(), *width)
        }
        Node::Entry(..) | Node::Call(_) => return None,
    })
}

fn binary(operator: Operator, left: &Expr, right: &Expr) -> Option<Term> {
    let of = |operation, [left, right]: [&Expr; 2]| {
        Some(Term::Binary(operation, [value(left)?, value(right)?].into()))
    };
    let unless = |operation, sides| Some(Term::IsZero(of(operation, sides)?.into()));
    let (sides, swapped) = ([left, right], [right, left]);
    match operator {
        Operator::Or => Some(Term::Or([condition(left)?, condition(right)?].into())),
        Operator::And => Some(Term::And([condition(left)?, condition(right)?].into())),
        Operator::Equal => of(Operation::Equal, sides),
        Operator::NotEqual => unless(Operation::Equal, sides),
        Operator::Less => of(Operation::Less, sides),
        Operator::LessOrEqual => unless(Operation::Less, swapped),
        Operator::Greater => of(Operation::Less, swapped),
        Operator::GreaterOrEqual => unless(Operation::Less, sides),
        Operator::BitOr => of(Operation::BitOr, sides),
        Operator::BitXor => of(Operation::BitXor, sides),
        Operator::BitAnd => of(Operation::BitAnd, sides),
        Operator::ShiftLeft => of(Operation::ShiftLeft, sides),
        Operator::ShiftRight => of(Operation::ShiftRight, sides),
        Operator::Add => of(Operation::Add, sides),
        Operator::Subtract => of(Operation::Subtract, sides),
        Operator::Multiply => of(Operation::Multiply, sides),
        Operator::Divide => of(Operation::Divide, sides),
        Operator::Remainder => of(Operation::Remainder, sides),
    }
}
