//! The names that a script can use.

use std::collections::HashMap;

use super::tokens::{Tokens, time_literal};
use super::{Expr, Handle, Name, Node, Takes};
use crate::file::Names;
use crate::port::{NAME_RULE, is_name, is_name_char};
use crate::source::{Slip, Span, suggest};

/// The number of each procedure, and how many parameters it has.
pub(super) type Signatures = HashMap<String, (usize, usize)>;

pub(super) struct Scope<'a> {
    pub names: &'a Names,
    /// The script's own procedures.
    pub signatures: &'a Signatures,
    /// Whether `period` means the key of that name.
    pub has_period: bool,
    pub variables: Vec<Variable>,
    variable_indices: HashMap<String, usize>,
}

pub(super) struct Variable {
    pub name: String,
    pub is_boolean: bool,
    /// Whether it can be a duration with no unit after it.
    pub is_time: bool,
}

impl<'a> Scope<'a> {
    pub fn new(names: &'a Names, signatures: &'a Signatures, has_period: bool) -> Self {
        Self {
            names,
            signatures,
            has_period,
            variables: Vec::new(),
            variable_indices: HashMap::new(),
        }
    }

    /// Adds a variable and gives its number.
    pub fn declare(&mut self, name: &str, is_boolean: bool, is_time: bool) -> usize {
        self.variable_indices.insert(name.to_owned(), self.variables.len());
        self.variables.push(Variable { name: name.to_owned(), is_boolean, is_time });
        self.variables.len() - 1
    }

    pub fn find(&self, word: &str) -> Option<Name> {
        let port = self.names.ports.find(word).map(Name::Port);
        port.or_else(|| self.variable(word).map(Name::Variable))
    }

    pub fn variable(&self, word: &str) -> Option<usize> {
        self.variable_indices.get(word).copied()
    }

    pub fn procedure(&self, word: &str) -> Option<(usize, usize)> {
        let shared = || {
            let index = *self.names.procedure_indices.get(word)?;
            Some((index, self.names.procedures[index].parameters))
        };
        self.signatures.get(word).copied().or_else(shared)
    }

    /// Takes a name that a variable can have.
    pub fn variable_name<'t>(&self, tokens: &mut Tokens<'t>) -> Result<(&'t str, Span), Box<Slip>> {
        if !is_name(tokens.peek()) {
            return Err(tokens.expected("the name of a variable", NAME_RULE));
        }
        let (word, span) = tokens.take();
        let period = (self.has_period && word == "period").then_some("the test's period");
        let help = match self.names.ports.find(word) {
            Some(_) => "`set` drives an input, and a variable needs a name of its own",
            None => "a variable needs a name of its own",
        };
        match self.names.noun(word).or(period) {
            Some(noun) => Err(Slip::new(span, format!("`{word}` is {noun}, not a variable"), help)),
            None => Ok((word, span)),
        }
    }

    /// Whether an expression is a time, as against a number that still needs its unit.
    pub fn is_time(&self, expression: &str) -> bool {
        expression.split(|c| !is_name_char(c)).any(|word| match self.find(word) {
            Some(Name::Variable(variable)) => self.variables[variable].is_time,
            Some(Name::Port(_)) => false,
            None => matches!(word, "period" | "now" | "took") || time_literal(word).is_some(),
        })
    }

    pub fn input(&self, tokens: &mut Tokens) -> Result<usize, Box<Slip>> {
        if !is_name(tokens.peek()) {
            return Err(tokens.expected("the name of an input", ""));
        }
        let ((word, span), ports) = (tokens.take(), &self.names.ports);
        let help = match (self.find(word), self.names.noun(word)) {
            (Some(Name::Port(port)), _) if ports.list[port].is_input => return Ok(port),
            (Some(Name::Port(_)), _) => "it is an output, which can only be read".to_owned(),
            (Some(Name::Variable(_)), _) => "it is a variable, which `let` sets".to_owned(),
            (None, Some(noun)) => format!("it is {noun}"),
            (None, None) => suggest(word, ports.input_names()),
        };
        Err(Slip::new(span, format!("`{word}` is not an input"), help))
    }

    /// Takes the name of a container, area or screen, or of a variable that may hold one.
    pub fn site(&self, tokens: &mut Tokens, takes: Takes) -> Result<Expr, Box<Slip>> {
        if !is_name(tokens.peek()) {
            return Err(tokens.expected(&format!("the name of {}", takes.noun()), ""));
        }
        let ((word, span), sites) = (tokens.take(), &self.names.sites);
        let known = self.names.site(word).filter(|&site| takes.admits(&sites[site]));
        let node = known.map(|site| Node::Number(Handle::Site(site).value()));
        if let Some(node) = node.or(self.variable(word).map(|it| Node::Name(Name::Variable(it)))) {
            return Ok(Expr { node, span, is_boolean: false });
        }
        let choices = sites.iter().filter(|site| takes.admits(site)).map(|site| &*site.name);
        let help = match self.names.noun(word) {
            Some(noun) => format!("it is {noun}"),
            None => suggest(word, choices),
        };
        Err(Slip::new(span, format!("`{word}` is not {}", takes.noun()), help))
    }
}
