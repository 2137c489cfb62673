//! Reading an expression, by Rust's precedence.

use std::collections::HashMap;

use super::expr::{Expr, Name, Node, Operator};
use super::tokens::{Tokens, integer};
use crate::Port;
use crate::file::Ports;
use crate::port::is_name;
use crate::source::{Slip, Span, suggest};

const MAX_NESTING: usize = 64;

/// The names that a script can use.
pub(super) struct Scope<'a> {
    pub ports: &'a Ports,
    pub variables: Vec<Variable>,
    variable_indices: HashMap<String, usize>,
}

pub(super) struct Variable {
    name: String,
    pub is_boolean: bool,
}

impl<'a> Scope<'a> {
    pub fn new(ports: &'a Ports) -> Self {
        Self { ports, variables: Vec::new(), variable_indices: HashMap::new() }
    }

    /// Adds a variable and gives its number.
    pub fn declare(&mut self, name: &str, is_boolean: bool) -> usize {
        self.variable_indices.insert(name.to_owned(), self.variables.len());
        self.variables.push(Variable { name: name.to_owned(), is_boolean });
        self.variables.len() - 1
    }

    pub fn find(&self, word: &str) -> Option<Name> {
        let port = self.ports.find(word).map(Name::Port);
        port.or_else(|| self.variable_indices.get(word).copied().map(Name::Variable))
    }

    pub fn expression(&self, tokens: &mut Tokens) -> Result<Expr, Box<Slip>> {
        self.binary(tokens, 0, 0)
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
        if depth > MAX_NESTING {
            let message = format!("this expression nests more than {MAX_NESTING} deep");
            return Err(Slip::new(tokens.span(), message, "split it up with `let`"));
        }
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
                Node::Name(Name::Port(port)) => self.ports.list[port].bits(),
                _ => i128::BITS,
            };
            let is_boolean = low.is_none();
            let node = Node::Bits { value: value.into(), high, low: low.map(Box::new), width };
            value = Expr { node, span: start..tokens.end(), is_boolean };
        }
        Ok(value)
    }

    fn operand(&self, tokens: &mut Tokens, depth: usize) -> Result<Expr, Box<Slip>> {
        if tokens.take_if("(") {
            let inner = self.binary(tokens, 0, depth + 1)?;
            tokens.require(")", "every `(` needs its `)`")?;
            return Ok(inner);
        }
        let missing = tokens.expected("a number or a name", "");
        let (word, span) = tokens.take();
        let (node, is_boolean) = match word {
            "true" | "false" => (Node::Number((word == "true").into()), true),
            _ if is_name(word) => self.name(word, &span)?,
            _ if word.starts_with(char::is_numeric) => (Node::Number(number(word, &span)?), false),
            _ => return Err(missing),
        };
        Ok(Expr { node, span, is_boolean })
    }

    fn name(&self, word: &str, span: &Span) -> Result<(Node, bool), Box<Slip>> {
        let Some(name) = self.find(word) else {
            let ports = self.ports.list.iter().map(Port::name);
            let known = ports.chain(self.variables.iter().map(|variable| variable.name.as_str()));
            let message = format!("`{word}` is not a port or a variable");
            return Err(Slip::new(span.clone(), message, suggest(word, known)));
        };
        let is_boolean = match name {
            Name::Port(port) => self.ports.list[port].bits() == 1,
            Name::Variable(variable) => self.variables[variable].is_boolean,
        };
        Ok((Node::Name(name), is_boolean))
    }
}

fn number(word: &str, span: &Span) -> Result<i128, Box<Slip>> {
    integer(word).ok_or_else(|| {
        let help = "numbers are written like 1_000, 0xff, 0o17 or 0b1010, and overflow at 2^127";
        Slip::new(span.clone(), format!("`{word}` is not a number that fits in 128 bits"), help)
    })
}
