//! Reading one statement.

use redwire::GameTicks;

use super::scope::Scope;
use super::tokens::Tokens;
use super::{Duration, Expr, Function, Handle, Node, Printed, Statement};
use crate::source::{Slip, Span, suggest};

pub(super) const KEYWORDS: [&str; 28] = [
    "set", "let", "press", "place", "break", "wait", "settle", "until", "expect", "assume",
    "repeat", "end", "if", "else", "while", "proc", "return", "print", "give", "take", "feed",
    "drain", "stop", "drop", "cart", "use", "setblock", "remove",
];

impl Scope<'_> {
    /// Jumps are left for the caller to aim.
    pub fn statement(&mut self, tokens: &mut Tokens) -> Result<Statement, Box<Slip>> {
        let (keyword, span) = tokens.take();
        Ok(match keyword {
            "set" => {
                let port = self.input(tokens)?;
                tokens.require("=", "write `set NAME = EXPR`")?;
                Statement::Set { port, value: self.expression(tokens)? }
            }
            "let" => self.assignment(tokens)?,
            "press" => Statement::Press { port: self.input(tokens)? },
            "wait" => Statement::Wait(self.duration(tokens)?),
            "settle" => Statement::Settle(self.duration(tokens)?),
            "until" => {
                let condition = self.condition(tokens)?;
                tokens.require("within", "write `until EXPR within 100gt`")?;
                Statement::Until { condition, within: self.duration(tokens)? }
            }
            "expect" => {
                let condition = self.condition(tokens)?;
                let lasting = tokens.take_if("for").then(|| self.duration(tokens)).transpose()?;
                let lasting = lasting.unwrap_or(Duration::Fixed(GameTicks(0)));
                Statement::Expect { condition, lasting }
            }
            "assume" => Statement::Assume(self.expression(tokens)?),
            "repeat" => Statement::Repeat { count: self.expression(tokens)?, end: 0 },
            "if" => Statement::If { condition: self.expression(tokens)?, otherwise: 0 },
            "while" => Statement::While { condition: self.expression(tokens)?, after: 0 },
            "return" if tokens.peek().is_empty() => Statement::Return(None),
            "return" => Statement::Return(Some(self.argument(tokens)?)),
            "print" => Statement::Print(self.printed(tokens)?),
            "place" | "break" | "use" | "setblock" | "remove" => {
                Statement::Edit(self.edit(keyword, tokens)?.into())
            }
            "give" | "take" | "feed" | "drain" | "stop" | "drop" | "cart" => {
                Statement::Machine(self.operation(keyword, tokens)?.into())
            }
            _ => {
                let (procedure, arguments) = self.run(keyword, span, tokens)?;
                Statement::Run { procedure, arguments, result: None }
            }
        })
    }

    /// It is worked out again and again, so it must not draw random numbers.
    fn condition(&self, tokens: &mut Tokens) -> Result<Expr, Box<Slip>> {
        let (condition, mut draw) = (self.expression(tokens)?, None);
        condition.walk(&mut |part| {
            if matches!(&part.node, Node::Call(call) if call.function == Function::Random) {
                draw = Some(
                    part.slip("a check cannot be random", "draw the number first, with `let`"),
                );
            }
        });
        draw.map_or(Ok(condition), Err)
    }

    fn assignment(&mut self, tokens: &mut Tokens) -> Result<Statement, Box<Slip>> {
        let (word, _) = self.variable_name(tokens)?;
        tokens.require("=", "write `let NAME = EXPR`")?;
        let assigned = |scope: &mut Self, is_boolean: bool, is_time: bool| {
            let variable = scope.variable(word).unwrap_or_else(|| scope.declare(word, true, false));
            scope.variables[variable].is_boolean &= is_boolean;
            scope.variables[variable].is_time |= is_time;
            variable
        };
        if tokens.peek_second() == "(" && self.procedure(tokens.peek()).is_some() {
            let (name, span) = tokens.take();
            let (procedure, arguments) = self.run(name, span, tokens)?;
            let result = Some(assigned(self, false, true));
            return Ok(Statement::Run { procedure, arguments, result });
        }
        let start = tokens.span().start;
        let value = self.expression(tokens)?;
        let is_time = self.is_time(tokens.since(start));
        Ok(Statement::Let { variable: assigned(self, value.is_boolean, is_time), value })
    }

    /// The procedure with this name, and the arguments that follow.
    fn run(
        &self,
        name: &str,
        span: Span,
        tokens: &mut Tokens,
    ) -> Result<(usize, Vec<Expr>), Box<Slip>> {
        let Some((procedure, parameters)) = self.procedure(name) else {
            let shared = self.names.procedures.iter().map(|it| &*it.name);
            let mut own: Vec<_> = self.signatures.keys().map(String::as_str).collect();
            own.sort_unstable();
            let help = match name {
                "elif" | "elseif" => "write `else if`".to_owned(),
                _ => suggest(name, KEYWORDS.into_iter().chain(shared).chain(own)),
            };
            return Err(Slip::new(span, format!("`{name}` is not a statement"), help));
        };
        let arguments = tokens.in_brackets(|tokens| self.argument(tokens))?;
        if arguments.len() != parameters {
            let message = format!("`{name}` takes {parameters} values, not {}", arguments.len());
            return Err(Slip::new(span.start..tokens.end(), message, "see its `proc` line"));
        }
        Ok((procedure, arguments))
    }

    /// An expression, or else the bare name of a container, area, screen or item.
    fn argument(&self, tokens: &mut Tokens) -> Result<Expr, Box<Slip>> {
        let word = tokens.peek();
        let is_bare = matches!(tokens.peek_second(), "" | "," | ")") && self.find(word).is_none();
        let item = || redwire::blocks::Item::from_name(word).map(Handle::Item);
        match self.names.site(word).map(Handle::Site).or_else(item).filter(|_| is_bare) {
            Some(handle) => {
                let node = Node::Number(handle.value());
                Ok(Expr { node, span: tokens.take().1, is_boolean: false })
            }
            None => self.expression(tokens),
        }
    }

    fn printed(&self, tokens: &mut Tokens) -> Result<Vec<Printed>, Box<Slip>> {
        let part = |tokens: &mut Tokens| match tokens.take_text() {
            Some(text) => Ok(Printed::Text(text)),
            None => self.argument(tokens).map(Printed::Value),
        };
        match tokens.peek() {
            "" => Ok(Vec::new()),
            "(" if tokens.peek_second().starts_with('"') => tokens.in_brackets(part),
            _ => tokens.list(part),
        }
    }
}
