//! Reading an expression, by Rust's precedence.

use std::sync::Arc;

use super::expr::{Expr, Name, Node, Operator};
use super::scope::Scope;
use super::tokens::{Tokens, UNITS, integer, time_literal};
use super::{Call, Duration, Function};
use crate::Port;
use crate::port::is_name;
use crate::source::{Slip, Span, suggest};

const MAX_NESTING: usize = 64;

impl Scope<'_> {
    pub fn expression(&self, tokens: &mut Tokens) -> Result<Expr, Box<Slip>> {
        self.binary(tokens, 0, 0)
    }

    /// An expression inside another.
    pub fn nested(&self, tokens: &mut Tokens, depth: usize) -> Result<Expr, Box<Slip>> {
        self.binary(tokens, 0, depth + 1)
    }

    /// An expression and its unit, which one that has a time in it can do without.
    pub fn duration(&self, tokens: &mut Tokens) -> Result<Duration, Box<Slip>> {
        let is_number = tokens.peek().starts_with(|c: char| c.is_ascii_digit());
        if tokens.peek().is_empty()
            || is_number && Operator::from_sign(tokens.peek_second()).is_none()
        {
            return tokens.duration().map(Duration::Fixed);
        }
        let start = tokens.span().start;
        let mut ticks = self.expression(tokens)?;
        let (written, span) = (tokens.since(start), start..tokens.end());
        if tokens.take_if("rt") {
            if written.split(|c| !crate::port::is_name_char(c)).any(|it| time_literal(it).is_some())
            {
                return Err(Slip::new(
                    span,
                    "this duration has two units",
                    "write `n * 1rt + 8gt`",
                ));
            }
            let two = Expr { node: Node::Number(2), ..ticks.clone() };
            let node = Node::Binary(Operator::Multiply, ticks.into(), two.into());
            ticks = Expr { node, span, is_boolean: false };
        } else if !tokens.take_if("gt") && !self.is_time(written) {
            let help = format!("write `{written} gt` or `{written} rt`: {UNITS}");
            return Err(Slip::new(span, format!("the duration `{written}` has no unit"), help));
        }
        let (is_constant, duration) = (ticks.value(&|_| None).is_ok(), Duration::Computed(ticks));
        if is_constant { duration.value(&|_| None).map(Duration::Fixed) } else { Ok(duration) }
    }

    pub fn check_depth(&self, tokens: &Tokens, depth: usize) -> Result<(), Box<Slip>> {
        if depth > MAX_NESTING {
            let message = format!("this expression nests more than {MAX_NESTING} deep");
            return Err(Slip::new(tokens.span(), message, "split it up with `let`"));
        }
        Ok(())
    }

    fn binary(&self, tokens: &mut Tokens, looser: u8, depth: usize) -> Result<Expr, Box<Slip>> {
        let start = tokens.span().start;
        let mut left = self.unary(tokens, depth)?;
        let mut has_compared = false;
        while let Some(operator) = Operator::from_sign(tokens.peek())
            && operator.precedence() > looser
        {
            let (_, sign) = tokens.take();
            if has_compared && operator.is_comparison() {
                return Err(Slip::new(
                    sign,
                    "comparisons cannot be chained",
                    "join them with `&&`",
                ));
            }
            has_compared = operator.is_comparison();
            let right = self.binary(tokens, operator.precedence(), depth + 1)?;
            let is_boolean = match operator {
                Operator::BitAnd | Operator::BitOr | Operator::BitXor => {
                    left.is_boolean && right.is_boolean
                }
                _ => operator.is_comparison() || operator.is_logical(),
            };
            let node = Node::Binary(operator, left.into(), right.into());
            left = Expr { node, span: start..tokens.end(), is_boolean };
        }
        Ok(left)
    }

    fn unary(&self, tokens: &mut Tokens, depth: usize) -> Result<Expr, Box<Slip>> {
        self.check_depth(tokens, depth)?;
        if !matches!(tokens.peek(), "-" | "!") {
            return self.selection(tokens, depth);
        }
        let (sign, span) = tokens.take();
        let operand = Box::new(self.unary(tokens, depth + 1)?);
        let is_boolean = sign == "!" && operand.is_boolean;
        let node = if sign == "!" { Node::Not(operand) } else { Node::Negate(operand) };
        Ok(Expr { node, span: span.start..tokens.end(), is_boolean })
    }

    fn selection(&self, tokens: &mut Tokens, depth: usize) -> Result<Expr, Box<Slip>> {
        let start = tokens.span().start;
        let mut value = self.operand(tokens, depth)?;
        while tokens.take_if("[") {
            let high = self.binary(tokens, 0, depth + 1)?.into();
            let low = tokens.take_if(":").then(|| self.binary(tokens, 0, depth + 1)).transpose()?;
            tokens.require("]", "`x[3]` is one bit, and `x[7:4]` is four")?;
            let width = match value.node {
                Node::Name(Name::Port(port)) => self.names.ports.list[port].bits(),
                _ => i128::BITS,
            };
            let is_boolean = low.is_none();
            let node = Node::Bits { value: value.into(), high, low: low.map(Box::new), width };
            value = Expr { node, span: start..tokens.end(), is_boolean };
        }
        Ok(value)
    }

    pub fn operand(&self, tokens: &mut Tokens, depth: usize) -> Result<Expr, Box<Slip>> {
        if tokens.take_if("(") {
            let inner = self.nested(tokens, depth)?;
            tokens.require(")", "every `(` needs its `)`")?;
            return Ok(inner);
        }
        let missing = tokens.expected("a number or a name", "");
        let (word, span) = tokens.take();
        let (node, is_boolean) = match (word, self.names.table(word)) {
            ("true" | "false", _) => (Node::Number((word == "true").into()), true),
            _ if is_name(word) && tokens.peek() == "(" => (
                self.call((word, &span), tokens, depth)?,
                matches!(word, "block" | "pixel" | "shows"),
            ),
            (_, Some(table)) => {
                let help =
                    format!("`{word}[0]` is its first entry, and `len({word})` their number");
                tokens.require("[", &help)?;
                let index = self.nested(tokens, depth)?;
                tokens.require("]", &help)?;
                (Node::Entry(Arc::clone(table), index.into()), false)
            }
            _ if is_name(word) => self.name(word, &span)?,
            _ if word.starts_with(char::is_numeric) => (Node::Number(number(word, &span)?), false),
            _ => return Err(missing),
        };
        Ok(Expr { node, span: span.start..tokens.end(), is_boolean })
    }

    fn name(&self, word: &str, span: &Span) -> Result<(Node, bool), Box<Slip>> {
        let ports = &self.names.ports.list;
        let is_boolean = |name| match name {
            Name::Port(port) => ports[port].bits() == 1,
            Name::Variable(variable) => self.variables[variable].is_boolean,
        };
        let variables = self.variables.iter().map(|variable| variable.name.as_str());
        let help = match (self.find(word), self.names.noun(word)) {
            (Some(name), _) => return Ok((Node::Name(name), is_boolean(name))),
            (_, Some(noun)) => format!("it is {noun}, which `count({word})` counts"),
            _ if word == "period" => {
                return Ok((Node::Call(Call::bare(Function::Period).into()), false));
            }
            _ if matches!(word, "now" | "took") => format!("write `{word}()`"),
            _ => suggest(word, ports.iter().map(Port::name).chain(variables)),
        };
        Err(Slip::new(span.clone(), format!("`{word}` is not a port or a variable"), help))
    }
}

fn number(word: &str, span: &Span) -> Result<i128, Box<Slip>> {
    if word.contains('.') {
        let help = "numbers are whole, and `x[7:4]` selects bits";
        return Err(Slip::new(span.clone(), format!("`{word}` is not a whole number"), help));
    }
    integer(word).or_else(|| time_literal(word)).ok_or_else(|| {
        let help = "numbers are written like 1_000, 0xff, 0o17 or 0b1010, and overflow at 2^127";
        Slip::new(span.clone(), format!("`{word}` is not a number that fits in 128 bits"), help)
    })
}
