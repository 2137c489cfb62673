//! Expressions and their values.

use std::fmt::Display;
use std::sync::Arc;

use redwire::BlockPos;

use super::Call;
use crate::data::DataTable;
use crate::source::{Slip, Span};

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub node: Node,
    /// Where it is in its line.
    pub span: Span,
    /// Whether it can only be 0 or 1, which makes `!` of it logical.
    pub is_boolean: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(i128),
    Name(Name),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Bits { value: Box<Expr>, high: Box<Expr>, low: Option<Box<Expr>>, width: u32 },
    Entry(Arc<DataTable>, Box<Expr>),
    Call(Box<Call>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Port(usize),
    Variable(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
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

const COMPARISON: u8 = 3;

/// Each operator's sign and how tightly it binds.
const OPERATORS: [(Operator, &str, u8); 18] = [
    (Operator::Or, "||", 1),
    (Operator::And, "&&", 2),
    (Operator::Equal, "==", COMPARISON),
    (Operator::NotEqual, "!=", COMPARISON),
    (Operator::Less, "<", COMPARISON),
    (Operator::LessOrEqual, "<=", COMPARISON),
    (Operator::Greater, ">", COMPARISON),
    (Operator::GreaterOrEqual, ">=", COMPARISON),
    (Operator::BitOr, "|", 4),
    (Operator::BitXor, "^", 5),
    (Operator::BitAnd, "&", 6),
    (Operator::ShiftLeft, "<<", 7),
    (Operator::ShiftRight, ">>", 7),
    (Operator::Add, "+", 8),
    (Operator::Subtract, "-", 8),
    (Operator::Multiply, "*", 9),
    (Operator::Divide, "/", 9),
    (Operator::Remainder, "%", 9),
];

impl Operator {
    pub fn from_sign(sign: &str) -> Option<Self> {
        OPERATORS.iter().find(|row| row.1 == sign).map(|row| row.0)
    }

    pub fn sign(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    pub fn precedence(self) -> u8 {
        OPERATORS[self as usize].2
    }

    pub fn is_comparison(self) -> bool {
        self.precedence() == COMPARISON
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    /// The result, unless it is undefined or does not fit.
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        let shift = || u32::try_from(right).ok();
        match self {
            Self::Or => Some((left != 0 || right != 0).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::GreaterOrEqual => Some((left >= right).into()),
            Self::BitOr => Some(left | right),
            Self::BitXor => Some(left ^ right),
            Self::BitAnd => Some(left & right),
            Self::ShiftLeft => left.checked_shl(shift()?).filter(|result| result >> right == left),
            Self::ShiftRight => left.checked_shr(shift()?),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
        }
    }
}

/// What an expression reads.
pub(crate) trait Values {
    /// A name's value, unless it is a variable whose `let` has not run.
    fn name(&self, name: Name) -> Option<i128>;

    /// The value of a function that needs more than its arguments.
    fn call(&self, _: &Call, whole: &Expr) -> Result<i128, Box<Slip>> {
        Err(whole.slip("this has a value only while a test runs", ""))
    }
}

impl<F: Fn(Name) -> Option<i128>> Values for F {
    fn name(&self, name: Name) -> Option<i128> {
        self(name)
    }
}

pub(crate) type Lookup<'a> = &'a dyn Values;

impl Expr {
    pub fn holds(&self, lookup: Lookup) -> Result<bool, Box<Slip>> {
        match &self.node {
            // Inverting the bits of anything but -1 would give a condition that always holds.
            Node::Not(operand) => Ok(!operand.holds(lookup)?),
            _ => Ok(self.value(lookup)? != 0),
        }
    }

    pub fn value(&self, lookup: Lookup) -> Result<i128, Box<Slip>> {
        match &self.node {
            Node::Number(number) => Ok(*number),
            Node::Name(name) => lookup.name(*name).ok_or_else(|| {
                self.slip(
                    "this variable has no value yet",
                    "its `let` is in a loop or an `if` that did not run",
                )
            }),
            Node::Negate(operand) => {
                let value = operand.value(lookup)?;
                value.checked_neg().ok_or_else(|| self.overflow(&format!("-({value})")))
            }
            Node::Not(operand) if operand.is_boolean => Ok((!operand.holds(lookup)?).into()),
            Node::Not(operand) => Ok(!operand.value(lookup)?),
            Node::Binary(Operator::And, left, right) => {
                Ok((left.holds(lookup)? && right.holds(lookup)?).into())
            }
            Node::Binary(Operator::Or, left, right) => {
                Ok((left.holds(lookup)? || right.holds(lookup)?).into())
            }
            Node::Binary(operator, left, right) => {
                let (left, right) = (left.value(lookup)?, right.value(lookup)?);
                operator.apply(left, right).ok_or_else(|| self.undefined(*operator, left, right))
            }
            Node::Bits { value, high, low, width } => {
                let high = high.value(lookup)?;
                let low = low.as_ref().map_or(Ok(high), |low| low.value(lookup))?;
                self.select(value.value(lookup)?, high, low, *width)
            }
            Node::Entry(table, index) => {
                let (index, length) = (index.value(lookup)?, table.values.len());
                let entry = usize::try_from(index).ok().and_then(|index| table.values.get(index));
                entry.copied().ok_or_else(|| {
                    let help = format!("it has {length}, numbered from 0");
                    self.slip(format!("`{}` has no entry {index}", table.name), help)
                })
            }
            Node::Call(call) => call.value(self, lookup),
        }
    }

    /// Its value, which must be from `low` to `high`.
    pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
        &self,
        lookup: Lookup,
        what: &str,
        low: T,
        high: T,
    ) -> Result<T, Box<Slip>> {
        let value = self.value(lookup)?;
        T::try_from(value).ok().filter(|it| (&low..=&high).contains(&it)).ok_or_else(|| {
            self.slip(format!("{what} cannot be {value}"), format!("it goes from {low} to {high}"))
        })
    }

    pub fn coordinate(&self, lookup: Lookup) -> Result<i32, Box<Slip>> {
        self.within(lookup, "a coordinate", -60_000_000, 60_000_000)
    }

    /// The position that three expressions give.
    pub fn position(parts: &[Self], lookup: Lookup) -> Result<BlockPos, Box<Slip>> {
        let [x, y, z] = [0, 1, 2].map(|axis| parts[axis].coordinate(lookup));
        Ok(BlockPos::new(x?, y?, z?))
    }

    fn select(&self, value: i128, high: i128, low: i128, width: u32) -> Result<i128, Box<Slip>> {
        if let Some(bit) = [high, low].into_iter().find(|bit| !(0..width.into()).contains(bit)) {
            let help = format!("the bits here are 0 to {}", width - 1);
            return Err(self.slip(format!("there is no bit {bit}"), help));
        }
        if high < low {
            return Err(self.slip("the higher bit comes first", format!("write `[{low}:{high}]`")));
        }
        let selected = (value as u128 >> low) & (u128::MAX >> (127 - (high - low)));
        i128::try_from(selected).map_err(|_| self.overflow(&format!("{value}[{high}:{low}]")))
    }

    /// Calls `visit` with itself and each of its parts, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        match &self.node {
            Node::Number(_) | Node::Name(_) => {}
            Node::Negate(operand) | Node::Not(operand) | Node::Entry(_, operand) => {
                operand.walk(visit)
            }
            Node::Binary(_, left, right) => [left, right].iter().for_each(|part| part.walk(visit)),
            Node::Bits { value, high, low, .. } => {
                [value, high].into_iter().chain(low).for_each(|part| part.walk(visit));
            }
            Node::Call(call) => {
                let inner = call.sort.iter().flat_map(|sort| sort.expressions());
                call.site.iter().chain(&call.numbers).chain(inner).for_each(|it| it.walk(visit));
            }
        }
    }

    /// Calls `visit` with each name in it and where that is written, from left to right.
    pub fn for_each_name(&self, visit: &mut impl FnMut(Name, &Span)) {
        self.walk(&mut |part| {
            if let Node::Name(name) = part.node {
                visit(name, &part.span);
            }
        });
    }

    /// The functions in it whose values can change while a script waits.
    pub fn questions(&self) -> Vec<(&Call, &Self)> {
        let mut calls = Vec::new();
        self.walk(&mut |part| match &part.node {
            Node::Call(call) if call.function.reads_the_build() => calls.push((&**call, part)),
            _ => {}
        });
        calls
    }

    /// The ports that it reads.
    pub fn ports(&self) -> Vec<usize> {
        let mut ports = Vec::new();
        self.for_each_name(&mut |name, _| match name {
            Name::Port(port) if !ports.contains(&port) => ports.push(port),
            _ => {}
        });
        ports
    }

    fn undefined(&self, operator: Operator, left: i128, right: i128) -> Box<Slip> {
        let sum = format!("{left} {} {right}", operator.sign());
        match operator {
            Operator::Divide | Operator::Remainder if right == 0 => self.slip(
                format!("division by zero in {sum}"),
                "an `assume` before this line can skip the vectors whose divisor is 0",
            ),
            _ => self.overflow(&sum),
        }
    }

    fn overflow(&self, sum: &str) -> Box<Slip> {
        self.slip(format!("overflow in {sum}"), "values have 128 bits, and shifts go from 0 to 127")
    }

    pub fn slip(&self, message: impl Into<String>, help: impl Into<String>) -> Box<Slip> {
        Slip::new(self.span.clone(), message, help)
    }
}
