//! Turns a script's lines and jumps into nested steps.

use std::ops::Range;

use super::{Body, Deed, Operation, Step, Table, Target, Term, Unread};
use crate::script::{Call, Duration, Expr, Function, Node, Operator, Printed, Script, Statement};
use crate::source::Slip;
use crate::{Fixture, Test};

/// How deep blocks may nest. They are read by recursion.
const MAX_DEPTH: usize = 128;

struct Reader<'a> {
    test: &'a Test,
    /// The numbers of the procedures that have been met, in that order.
    met: Vec<usize>,
}

/// A test's script, and then each procedure that it can come to run.
pub(super) fn bodies(fixture: &Fixture, test: &Test) -> Result<Vec<Body>, Unread> {
    let shared = &fixture.bench.names.procedures;
    let mut reader = Reader { test, met: Vec::new() };
    let mut bodies = vec![reader.body(&test.script)?];
    while let Some(&number) = reader.met.get(bodies.len() - 1) {
        let own = || &test.script.procedures[number - shared.len()];
        bodies.push(reader.body(&shared.get(number).unwrap_or_else(own).body)?);
    }
    Ok(bodies)
}

impl Reader<'_> {
    fn body(&mut self, script: &Script) -> Result<Body, Unread> {
        let steps = self.block(script, 0..script.lines.len(), 0)?;
        Ok(Body { variables: script.variables, steps })
    }

    fn block(
        &mut self,
        script: &Script,
        mut indices: Range<usize>,
        depth: usize,
    ) -> Result<Vec<Step>, Unread> {
        let mut steps = Vec::new();
        while let Some(index) = indices.next() {
            let line = &script.lines[index];
            let number = line.mistake(&script.source, *Slip::new(line.span.clone(), "", "")).line;
            let unread = || Unread { line: number, text: line.text[line.span.clone()].to_owned() };
            let mut inner = |range| match depth {
                MAX_DEPTH.. => Err(unread()),
                _ => self.block(script, range, depth + 1),
            };
            let deed = match line.statement {
                Statement::Repeat { ref count, end } => {
                    let body = inner(index + 1..end)?;
                    indices.start = end + 1;
                    self.value(count).map(|count| Deed::Repeat(count, body))
                }
                Statement::While { ref condition, after } => {
                    let body = inner(index + 1..after - 1)?;
                    indices.start = after;
                    self.condition(condition).map(|condition| Deed::While(condition, body))
                }
                Statement::If { ref condition, otherwise } => {
                    let (last, end) = match script.lines[otherwise - 1].statement {
                        Statement::Jump(end) if end > otherwise => (otherwise - 1, end),
                        _ => (otherwise, otherwise),
                    };
                    let branches = [inner(index + 1..last)?, inner(otherwise..end)?];
                    indices.start = end;
                    self.condition(condition).map(|condition| Deed::If(condition, branches))
                }
                // An `else` with nothing in it.
                Statement::Jump(next) if next == index + 1 => continue,
                ref statement => self.deed(statement),
            };
            steps.push(Step { line: number, deed: deed.ok_or_else(unread)? });
        }
        Ok(steps)
    }

    fn deed(&mut self, statement: &Statement) -> Option<Deed> {
        Some(match statement {
            Statement::Set { port, value } => Deed::Assign(Target::Port(*port), self.value(value)?),
            Statement::Let { variable, value } => {
                Deed::Assign(Target::Variable(*variable), self.value(value)?)
            }
            Statement::Settle(limit) => Deed::Settle(self.duration(limit)?),
            Statement::Wait(ticks) => Deed::Wait(self.duration(ticks)?),
            Statement::Expect { condition, lasting } => {
                Deed::Expect(self.condition(condition)?, self.duration(lasting)?)
            }
            Statement::Until { condition, within } => {
                Deed::Until(self.condition(condition)?, self.duration(within)?)
            }
            Statement::Assume(condition) => Deed::Assume(self.condition(condition)?),
            Statement::Print(parts) => {
                let values = parts.iter().filter_map(|part| match part {
                    Printed::Text(_) => None,
                    Printed::Value(value) => Some(self.value(value)),
                });
                Deed::Print(values.collect::<Option<_>>()?)
            }
            Statement::Run { procedure, arguments, result } => {
                let arguments = arguments.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
                let place = self.met.iter().position(|met| met == procedure).unwrap_or_else(|| {
                    self.met.push(*procedure);
                    self.met.len() - 1
                });
                Deed::Run { body: place + 1, arguments, result: *result }
            }
            Statement::Return(None) => Deed::Return(None),
            Statement::Return(Some(value)) => Deed::Return(Some(self.value(value)?)),
            _ => return None,
        })
    }

    fn duration(&self, duration: &Duration) -> Option<Term> {
        match duration {
            Duration::Fixed(ticks) => Some(Term::Number(ticks.0.into())),
            Duration::Computed(ticks) => self.value(ticks),
        }
    }

    /// As [`Expr::holds`] has it.
    fn condition(&self, expression: &Expr) -> Option<Term> {
        match &expression.node {
            Node::Not(operand) => Some(Term::IsZero(self.condition(operand)?.into())),
            _ => self.value(expression),
        }
    }

    /// As [`Expr::value`] has it.
    fn value(&self, expression: &Expr) -> Option<Term> {
        Some(match &expression.node {
            Node::Number(number) => Term::Number(*number),
            Node::Name(name) => Term::Read((*name).into()),
            Node::Negate(operand) => {
                Term::Binary(Operation::Subtract, [Term::Number(0), self.value(operand)?].into())
            }
            Node::Not(operand) if operand.is_boolean => self.condition(expression)?,
            Node::Not(operand) => Term::Invert(self.value(operand)?.into()),
            Node::Binary(operator, left, right) => self.binary(*operator, [left, right])?,
            Node::Bits { value, high, low, width } => {
                let (value, high) = (self.value(value)?, self.value(high)?.into());
                let low =
                    low.as_ref().map_or(Some(None), |it| Some(Some(self.value(it)?.into())))?;
                Term::Bits { value: value.into(), high, low, width: *width }
            }
            Node::Entry(table, index) => {
                Term::Entry(Table(table.clone()), self.value(index)?.into())
            }
            Node::Call(call) => self.call(call)?,
        })
    }

    fn call(&self, call: &Call) -> Option<Term> {
        match (call.function, &call.numbers[..]) {
            (Function::Min, [one, other]) => self.operation(Operation::Min, [one, other]),
            (Function::Max, [one, other]) => self.operation(Operation::Max, [one, other]),
            (Function::Abs, [number]) => Some(Term::Magnitude(self.value(number)?.into())),
            (Function::Period, []) => Some(Term::Number(self.test.period?.0.into())),
            _ => None,
        }
    }

    fn operation(&self, operation: Operation, [left, right]: [&Expr; 2]) -> Option<Term> {
        Some(Term::Binary(operation, [self.value(left)?, self.value(right)?].into()))
    }

    fn binary(&self, operator: Operator, sides @ [left, right]: [&Expr; 2]) -> Option<Term> {
        let conditions = || Some([self.condition(left)?, self.condition(right)?].into());
        let unless =
            |operation, sides| Some(Term::IsZero(self.operation(operation, sides)?.into()));
        let operation = match operator {
            Operator::Or => return conditions().map(Term::Or),
            Operator::And => return conditions().map(Term::And),
            Operator::NotEqual => return unless(Operation::Equal, sides),
            Operator::LessOrEqual => return unless(Operation::Less, [right, left]),
            Operator::Greater => return self.operation(Operation::Less, [right, left]),
            Operator::GreaterOrEqual => return unless(Operation::Less, sides),
            Operator::Equal => Operation::Equal,
            Operator::Less => Operation::Less,
            Operator::BitOr => Operation::BitOr,
            Operator::BitXor => Operation::BitXor,
            Operator::BitAnd => Operation::BitAnd,
            Operator::ShiftLeft => Operation::ShiftLeft,
            Operator::ShiftRight => Operation::ShiftRight,
            Operator::Add => Operation::Add,
            Operator::Subtract => Operation::Subtract,
            Operator::Multiply => Operation::Multiply,
            Operator::Divide => Operation::Divide,
            Operator::Remainder => Operation::Remainder,
        };
        self.operation(operation, sides)
    }
}
