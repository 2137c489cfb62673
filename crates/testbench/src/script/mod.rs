//! Scripts: their statements, and how they are read.

mod calls;
mod edit;
mod expr;
mod goods;
mod handle;
mod machine;
mod nesting;
mod parse_expr;
mod place;
mod scope;
mod statements;
mod tokens;

use std::sync::Arc;

use redwire::GameTicks;

pub(crate) use self::calls::{Call, Function};
pub(crate) use self::edit::{Edit, Position};
pub(crate) use self::expr::{Expr, Lookup, Name, Node, Operator, Values};
pub(crate) use self::goods::{Blocks, Lot, Sort, What};
pub(crate) use self::handle::{Handle, Takes};
pub(crate) use self::machine::{Coordinate, Feeding, Launch, Operation, Order};
pub(crate) use self::nesting::Reader;
use self::place::Place;
use self::tokens::Tokens;
pub(crate) use self::tokens::{MAX_DURATION, integer};
use crate::source::{Slip, Source, Span};
use crate::{Error, Mistake};

/// Where one holds the index of a line, that is the line to go on at.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Set {
        port: usize,
        value: Expr,
    },
    Let {
        variable: usize,
        value: Expr,
    },
    Press {
        port: usize,
    },
    Edit(Box<(Position, Edit)>),
    Machine(Box<Operation>),
    Wait(Duration),
    Settle(Duration),
    Until {
        condition: Expr,
        within: Duration,
    },
    Expect {
        condition: Expr,
        lasting: Duration,
    },
    Assume(Expr),
    /// `end` is the index of the line that closes it.
    Repeat {
        count: Expr,
        end: usize,
    },
    /// Closes a `repeat`.
    End,
    If {
        condition: Expr,
        otherwise: usize,
    },
    While {
        condition: Expr,
        after: usize,
    },
    /// An `else`, or the `end` of a `while`.
    Jump(usize),
    /// `procedure` counts the file's procedures, and then those of the script.
    Run {
        procedure: usize,
        arguments: Vec<Expr>,
        result: Option<usize>,
    },
    Return(Option<Expr>),
    Print(Vec<Printed>),
}

#[derive(Clone, Debug)]
pub(crate) enum Printed {
    Text(String),
    Value(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Duration {
    Fixed(GameTicks),
    /// In game ticks.
    Computed(Expr),
}

impl Duration {
    pub fn value(&self, lookup: Lookup) -> Result<GameTicks, Box<Slip>> {
        match self {
            Self::Fixed(ticks) => Ok(*ticks),
            Self::Computed(ticks) => {
                ticks.within(lookup, "a number of game ticks", 0, MAX_DURATION).map(GameTicks)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub statement: Statement,
    pub text: String,
    /// Where the statement is in `text`.
    pub span: Span,
    place: Place,
}

impl Line {
    pub fn mistake(&self, source: &Source, slip: Slip) -> Mistake {
        self.place.mistake(source, slip)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub source: Arc<Source>,
    pub lines: Vec<Line>,
    /// How many variables it has. Those of a table, or a procedure's parameters, come first.
    pub variables: usize,
    /// The procedures that it defines.
    pub procedures: Vec<Procedure>,
}

#[derive(Clone, Debug)]
pub(crate) struct Procedure {
    pub name: String,
    pub parameters: usize,
    pub body: Script,
}

pub(crate) fn duration(text: &str) -> Result<GameTicks, Box<Slip>> {
    let mut tokens = Tokens::new(text)?;
    let duration = tokens.duration()?;
    tokens.finish().map(|()| duration)
}

/// Reads a duration as scripts write it: `8gt` or `4rt`.
pub fn parse_duration(text: &str) -> Result<GameTicks, Error> {
    duration(text).map_err(|slip| Error::Request(format!("{}; {}", slip.message, slip.help)))
}

/// Reads a number as scripts write it: `200`, `0xc8` or `0b1100_1000`.
pub fn parse_value(text: &str) -> Result<u64, Error> {
    tokens::integer(text).and_then(|value| value.try_into().ok()).ok_or_else(|| {
        Error::Request(format!("`{text}` is not a whole number from 0 to {}", u64::MAX))
    })
}
