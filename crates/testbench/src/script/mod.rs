//! Scripts: their statements, and how they are read.

mod edit;
mod expr;
mod parse_expr;
mod place;
mod tokens;

use redwire::{Action, GameTicks};

pub(crate) use self::expr::{Expr, Lookup, Name, Node, Operator};
use self::parse_expr::Scope;
use self::place::{Place, Places};
use self::tokens::Tokens;
use crate::file::Ports;
use crate::port::{NAME_RULE, is_name};
use crate::source::{Slip, Source, Span, suggest};
use crate::{Error, Mistake};

const KEYWORDS: [&str; 12] = [
    "set", "let", "press", "place", "break", "wait", "settle", "until", "expect", "assume",
    "repeat", "end",
];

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
    /// `place` or `break`, at a position from the build's corner.
    Edit(Action),
    Wait(GameTicks),
    Settle(GameTicks),
    Until {
        condition: Expr,
        within: GameTicks,
    },
    Expect {
        condition: Expr,
        lasting: GameTicks,
    },
    Assume(Expr),
    /// `end` is the index of the line that closes it.
    Repeat {
        count: Expr,
        end: usize,
    },
    End,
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
    pub lines: Vec<Line>,
    /// How many variables it has. Those of a table come first.
    pub variables: usize,
}

impl Script {
    /// Reads `text`, which is the value of the string at `written` in the source.
    pub fn parse(
        source: &Source,
        written: Span,
        text: &str,
        ports: &Ports,
        variables: &[&str],
    ) -> Result<Self, Mistake> {
        let mut scope = Scope::new(ports);
        for name in variables {
            scope.declare(name, false);
        }
        let (mut lines, mut open_loops) = (Vec::<Line>::new(), Vec::new());
        let mut places = Places::new(source, written);
        for text in text.lines() {
            let place = places.of_next_line(text);
            let parsed =
                parse_line(text, &mut scope).map_err(|slip| place.mistake(source, *slip))?;
            let Some((statement, span)) = parsed else { continue };
            let index = lines.len();
            match statement {
                Statement::Repeat { .. } => open_loops.push(index),
                Statement::End => match open_loops.pop().map(|open| &mut lines[open].statement) {
                    Some(Statement::Repeat { end, .. }) => *end = index,
                    _ => {
                        let slip = Slip::new(span, "this `end` has no `repeat`", "remove it");
                        return Err(place.mistake(source, *slip));
                    }
                },
                _ => {}
            }
            lines.push(Line { statement, text: text.to_owned(), span, place });
        }
        if let Some(line) = open_loops.pop().map(|open| &lines[open]) {
            let help = "close the loop with a line that says `end`";
            let slip = Slip::new(line.span.clone(), "this `repeat` has no `end`", help);
            return Err(line.mistake(source, *slip));
        }
        Ok(Self { lines, variables: scope.variables.len() })
    }
}

fn parse_line(text: &str, scope: &mut Scope) -> Result<Option<(Statement, Span)>, Box<Slip>> {
    if let Some(edit) = edit::parse(text) {
        return edit.map(|(action, span)| Some((Statement::Edit(action), span)));
    }
    let tokens = &mut Tokens::new(text)?;
    let (keyword, span) = tokens.take();
    let statement = match keyword {
        "" => return Ok(None),
        "set" => {
            let port = input(tokens, scope)?;
            tokens.require("=", "write `set NAME = EXPR`")?;
            Statement::Set { port, value: scope.expression(tokens)? }
        }
        "let" => assignment(tokens, scope)?,
        "press" => Statement::Press { port: input(tokens, scope)? },
        "wait" => Statement::Wait(tokens.duration()?),
        "settle" => Statement::Settle(tokens.duration()?),
        "until" => {
            let condition = scope.expression(tokens)?;
            tokens.require("within", "write `until EXPR within 100gt`")?;
            Statement::Until { condition, within: tokens.duration()? }
        }
        "expect" => {
            let condition = scope.expression(tokens)?;
            let lasting = if tokens.take_if("for") { tokens.duration()? } else { GameTicks(0) };
            Statement::Expect { condition, lasting }
        }
        "assume" => Statement::Assume(scope.expression(tokens)?),
        "repeat" => Statement::Repeat { count: scope.expression(tokens)?, end: 0 },
        "end" => Statement::End,
        _ => {
            let message = format!("`{keyword}` is not a statement");
            return Err(Slip::new(span, message, suggest(keyword, KEYWORDS)));
        }
    };
    tokens.finish()?;
    Ok(Some((statement, span.start..tokens.end())))
}

fn input(tokens: &mut Tokens, scope: &Scope) -> Result<usize, Box<Slip>> {
    if !is_name(tokens.peek()) {
        return Err(tokens.expected("the name of an input", ""));
    }
    let (word, span) = tokens.take();
    let help = match scope.find(word) {
        Some(Name::Port(port)) if scope.ports.list[port].is_input => return Ok(port),
        Some(Name::Port(_)) => "it is an output, which can only be read".to_owned(),
        Some(Name::Variable(_)) => "it is a variable, which `let` sets".to_owned(),
        None => suggest(word, scope.ports.input_names()),
    };
    Err(Slip::new(span, format!("`{word}` is not an input"), help))
}

fn assignment(tokens: &mut Tokens, scope: &mut Scope) -> Result<Statement, Box<Slip>> {
    if !is_name(tokens.peek()) {
        return Err(tokens.expected("the name of a variable", NAME_RULE));
    }
    let (word, span) = tokens.take();
    tokens.require("=", "write `let NAME = EXPR`")?;
    let value = scope.expression(tokens)?;
    let variable = match scope.find(word) {
        Some(Name::Variable(variable)) => variable,
        Some(Name::Port(_)) => {
            let help = "`set` drives an input, and a variable needs a name of its own";
            return Err(Slip::new(span, format!("`{word}` is a port, not a variable"), help));
        }
        None => scope.declare(word, true),
    };
    scope.variables[variable].is_boolean &= value.is_boolean;
    Ok(Statement::Let { variable, value })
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
