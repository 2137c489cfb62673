//! The functions that expressions can call. A name is a function's only with `(` after it, so a port
//! or a variable can have the same one.

use std::sync::Arc;

use redwire::{Cart, Figure, Game};

use super::scope::Scope;
use super::tokens::Tokens;
use super::{Expr, Handle, Lookup, Node, Sort, Takes, What};
use crate::picture::Picture;
use crate::site::Shape;
use crate::source::{Slip, Span, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Count,
    Slot,
    Block,
    Level,
    Stored,
    Loose,
    Carts,
    Entities,
    Fed,
    Waiting,
    Drained,
    Rate,
    Lost,
    Pixel,
    Shows,
    Now,
    Took,
    Random,
    PerHour,
    Min,
    Max,
    Abs,
    /// The word `period`, which has no brackets.
    Period,
}

/// What follows a function's site and numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Item,
    ItemOrBlock,
    Block,
    Entity,
    Picture,
}

/// How it is written, its site, and how many numbers it takes. An area can be left out.
type Signature = (Function, &'static str, Option<Takes>, usize, Last);

const EITHER: Option<Takes> = Some(Takes::ContainerOrArea);
const SIGNATURES: [Signature; 22] = [
    (Function::Count, "count(NAME, ITEM or BLOCK)", Some(Takes::Any), 0, Last::ItemOrBlock),
    (Function::Slot, "slot(CONTAINER, N, ITEM)", Some(Takes::Container), 1, Last::Item),
    (Function::Block, "block(X, Y, Z, BLOCK)", None, 3, Last::Block),
    (Function::Level, "level(X, Y, Z)", None, 3, Last::Nothing),
    (Function::Stored, "stored(AREA, ITEM)", Some(Takes::Area), 0, Last::Item),
    (Function::Loose, "loose(AREA, ITEM)", Some(Takes::Area), 0, Last::Item),
    (Function::Carts, "carts(AREA, KIND)", Some(Takes::Area), 0, Last::Entity),
    (Function::Entities, "entities(AREA, KIND)", Some(Takes::Area), 0, Last::Entity),
    (Function::Fed, "fed(NAME, ITEM)", EITHER, 0, Last::Item),
    (Function::Waiting, "waiting(NAME)", EITHER, 0, Last::Nothing),
    (Function::Drained, "drained(NAME, ITEM)", EITHER, 0, Last::Item),
    (Function::Rate, "rate(NAME, ITEM)", EITHER, 0, Last::Item),
    (Function::Lost, "lost(ITEM)", None, 0, Last::Item),
    (Function::Pixel, "pixel(SCREEN, X, Y)", Some(Takes::Screen), 2, Last::Nothing),
    (Function::Shows, "shows(SCREEN, \"picture.png\")", Some(Takes::Screen), 0, Last::Picture),
    (Function::Now, "now()", None, 0, Last::Nothing),
    (Function::Took, "took()", None, 0, Last::Nothing),
    (Function::Random, "random(LOW, HIGH)", None, 2, Last::Nothing),
    (Function::PerHour, "per_hour(N, TIME)", None, 2, Last::Nothing),
    (Function::Min, "min(A, B)", None, 2, Last::Nothing),
    (Function::Max, "max(A, B)", None, 2, Last::Nothing),
    (Function::Abs, "abs(A)", None, 1, Last::Nothing),
];

fn name_in(usage: &str) -> &str {
    usage.split('(').next().unwrap_or_default()
}

impl Function {
    pub fn named(word: &str) -> Option<Self> {
        SIGNATURES.iter().find(|row| name_in(row.1) == word).map(|row| row.0)
    }

    pub fn takes(self) -> Takes {
        SIGNATURES.get(self as usize).and_then(|row| row.2).unwrap_or(Takes::Any)
    }

    /// Whether its value can change while a script waits.
    pub fn reads_the_build(self) -> bool {
        self as usize <= Self::Now as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub function: Function,
    pub site: Option<Expr>,
    pub numbers: Vec<Expr>,
    pub sort: Option<Sort>,
    /// The type of entity.
    pub kind: Option<String>,
    pub picture: Option<Arc<Picture>>,
}

impl Call {
    pub(super) fn bare(function: Function) -> Self {
        Self { function, site: None, numbers: Vec::new(), sort: None, kind: None, picture: None }
    }

    pub(super) fn value(&self, whole: &Expr, lookup: Lookup) -> Result<i128, Box<Slip>> {
        const HOUR: i128 = 72_000;
        let number = |index: usize| self.numbers[index].value(lookup);
        let overflow = || whole.slip("overflow", "values have 128 bits");
        match self.function {
            Function::Min => Ok(number(0)?.min(number(1)?)),
            Function::Max => Ok(number(0)?.max(number(1)?)),
            Function::Abs => number(0)?.checked_abs().ok_or_else(overflow),
            Function::PerHour => {
                let time = self.numbers[1].within(lookup, "the time", 1, i128::MAX)?;
                Ok(number(0)?.checked_mul(HOUR).ok_or_else(overflow)? / time)
            }
            _ => lookup.call(self, whole),
        }
    }
}

impl Scope<'_> {
    /// Reads the brackets after a function's name.
    pub fn call(
        &self,
        (word, span): (&str, &Span),
        tokens: &mut Tokens,
        depth: usize,
    ) -> Result<Node, Box<Slip>> {
        if word == "len" {
            return self.length(tokens);
        }
        let Some(function) = Function::named(word) else {
            let help = match self.procedure(word) {
                Some(_) => {
                    format!("run a procedure on a line of its own, or as `let x = {word}(...)`")
                }
                None => suggest(word, SIGNATURES.iter().map(|row| name_in(row.1))),
            };
            return Err(Slip::new(span.clone(), format!("`{word}` is not a function"), help));
        };
        let (_, usage, takes, numbers, last) = SIGNATURES[function as usize];
        let (mut call, help) = (Call::bare(function), &format!("write `{usage}`"));
        tokens.require("(", help)?;
        let first = tokens.peek();
        let is_item = redwire::blocks::Item::from_name(first).is_some();
        let has_area = match self.names.site(first) {
            Some(site) => !is_item || Takes::Area.admits(&self.names.sites[site]),
            None if first == ")" => false,
            None => tokens.peek_second() == "," || !is_item && self.variable(first).is_some(),
        };
        if let Some(takes) = takes.filter(|&takes| takes != Takes::Area || has_area) {
            call.site = Some(self.site(tokens, takes)?);
        }
        let is_bracketed = numbers == 3 && tokens.take_if("[");
        for index in 0..numbers {
            if index > 0 || call.site.is_some() {
                tokens.require(",", help)?;
            }
            call.numbers.push(self.nested(tokens, depth)?);
        }
        if is_bracketed {
            tokens.require("]", help)?;
        }
        let is_needed = matches!(last, Last::Block | Last::Picture);
        if is_needed || last != Last::Nothing && tokens.peek() != ")" {
            if numbers > 0 || call.site.is_some() {
                tokens.require(",", help)?;
            }
            self.last_argument(&mut call, last, tokens, depth)?;
        }
        tokens.require(")", help)?;
        Ok(Node::Call(call.into()))
    }

    fn length(&self, tokens: &mut Tokens) -> Result<Node, Box<Slip>> {
        tokens.take();
        let names = self.names.tables.iter().map(|table| &*table.name);
        let missing = tokens.expected("the name of a table", &suggest(tokens.peek(), names));
        let table = self.names.table(tokens.take().0).ok_or(missing)?;
        tokens.require(")", "write `len(TABLE)`")?;
        Ok(Node::Number(table.values.len() as i128))
    }

    fn last_argument(
        &self,
        call: &mut Call,
        last: Last,
        tokens: &mut Tokens,
        depth: usize,
    ) -> Result<(), Box<Slip>> {
        let (span, sites) = (tokens.span(), &self.names.sites);
        let shape = match call.site.as_ref().map(|site| &site.node) {
            Some(&Node::Number(value)) => match Handle::of(value, sites) {
                Some(Handle::Site(site)) => Some(&sites[site].shape),
                _ => None,
            },
            _ => None,
        };
        match last {
            Last::Entity => {
                let kind = tokens.take_id();
                let is_other = ["item", "tnt", "falling_block"].contains(&kind)
                    || Figure::new(kind, false, Game::LATEST).is_some();
                if Cart::from_name(kind).is_none()
                    && !(is_other && call.function == Function::Entities)
                {
                    let message = format!("`{kind}` is not a kind that can be counted here");
                    return Err(Slip::new(
                        span,
                        message,
                        "use the game's id, such as `hopper_minecart`",
                    ));
                }
                call.kind = Some(kind.to_owned());
            }
            Last::Picture => {
                let missing =
                    tokens.expected("a file's name in quotes", "it is a PNG or a text file");
                let picture = self.names.picture(&tokens.take_text().ok_or(missing)?);
                let picture = picture.map_err(|problem| Slip::new(span.clone(), problem, ""))?;
                if let Some(Shape::Screen(screen)) = shape {
                    picture.scale(screen.size).map_err(|problem| Slip::new(span, problem, ""))?;
                }
                call.picture = Some(picture);
            }
            _ => {
                let sort = self.sort(tokens, depth + 1)?;
                match (last, shape) {
                    (Last::Block, _) | (Last::ItemOrBlock, Some(Shape::Area(_))) => {
                        if matches!(sort.what, What::Named(_, None) | What::AnyBox) {
                            return Err(sort.not_a_block());
                        }
                    }
                    (Last::ItemOrBlock, None) => {}
                    _ => sort.check_item()?,
                }
                call.sort = Some(sort);
            }
        }
        Ok(())
    }
}
