//! How scripts name items and blocks.

use redwire::blocks::{Item, Orientation, Property};
use redwire::{Block, BlockState, Direction};

use super::Expr;
use super::scope::Scope;
use super::tokens::Tokens;
use crate::port::is_name;
use crate::source::{Slip, Span, closest};

/// The words that can follow an item in place of its amount.
const NO_AMOUNT: [&str; 11] =
    ["", ",", "}", "slot", "every", "shuffled", "from", "as", "batch", "moving", "locked"];

/// A sort of item, or where blocks are counted, of block.
#[derive(Clone, Debug)]
pub(crate) struct Sort {
    pub what: What,
    pub name: Option<String>,
    pub data: Option<String>,
    pub contents: Option<Vec<Lot>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum What {
    /// A word, which names one of the two or both.
    Named(Option<Item>, Option<Blocks>),
    AnyBox,
    /// A variable or an entry of a table.
    Held(Expr),
}

/// An amount of one sort, perhaps for each of a range of slots.
#[derive(Clone, Debug)]
pub(crate) struct Lot {
    pub sort: Sort,
    pub amount: Option<Expr>,
    pub slots: Option<(Expr, Option<Expr>)>,
}

/// The states of a block that have the properties that were written.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    pub state: BlockState,
    pub written: Vec<Property>,
}

impl From<Block> for Blocks {
    fn from(block: Block) -> Self {
        Self { state: block.into(), written: Vec::new() }
    }
}

impl Blocks {
    pub(super) fn read(tokens: &mut Tokens) -> Result<Self, Box<Slip>> {
        if !is_name(tokens.peek()) {
            return Err(tokens.expected("a block", "write it like `repeater[facing=east]`"));
        }
        let start = tokens.span().start;
        let (name, mut written) = (tokens.take_id(), Vec::new());
        if tokens.take_if("[") {
            while !matches!(tokens.peek(), "" | "]") {
                let word = tokens.take().0;
                written.extend(Property::from_name(word).filter(|_| tokens.peek() == "="));
            }
            tokens.take_if("]");
        }
        let state = tokens.since(start).parse::<BlockState>().map_err(|error| {
            let hint = closest(name, Block::all().map(Block::name));
            let hint = hint.filter(|_| Block::from_name(name).is_none());
            Slip::new(start..tokens.end(), error.to_string(), hint.unwrap_or_default())
        })?;
        Ok(Self { state, written })
    }

    /// The same in a build that has been turned. A wire's sides change their names.
    pub fn turned(mut self, orientation: Orientation) -> Self {
        for property in &mut self.written {
            let side =
                Direction::QUERY_ORDER.into_iter().find(|&it| Property::side(it) == *property);
            *property = side.map_or(*property, |side| Property::side(orientation.direction(side)));
        }
        Self { state: orientation.state(self.state), ..self }
    }

    pub fn matches(&self, state: BlockState) -> bool {
        let is_same = |&property: &Property| state.get(property) == self.state.get(property);
        state.block() == self.state.block() && self.written.iter().all(is_same)
            || state.is_air() && self.state.block() == Block::AIR
    }
}

impl Sort {
    pub fn slip(&self, message: impl Into<String>, help: impl Into<String>) -> Box<Slip> {
        Slip::new(self.span.clone(), message, help)
    }

    pub fn not_an_item(&self) -> Box<Slip> {
        self.slip("this is not an item", "write an item's name, such as `stone` or `redstone`")
    }

    pub fn not_a_block(&self) -> Box<Slip> {
        self.slip("this is not a block", "`stored` and `loose` count the items in an area")
    }

    /// Refuses what can be seen to be no item.
    pub(super) fn check_item(&self) -> Result<(), Box<Slip>> {
        match self.what {
            What::Named(None | Some(Item::AIR), _) => Err(self.not_an_item()),
            _ => Ok(()),
        }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all = if let What::Held(held) = &self.what { vec![held] } else { Vec::new() };
        for lot in self.contents.iter().flatten() {
            all.extend(lot.sort.expressions());
            all.extend(
                lot.amount.iter().chain(
                    lot.slots.iter().flat_map(|(first, last)| [first].into_iter().chain(last)),
                ),
            );
        }
        all
    }
}

impl Scope<'_> {
    pub fn sort(&self, tokens: &mut Tokens, depth: usize) -> Result<Sort, Box<Slip>> {
        let start = tokens.span().start;
        let what = self.what(tokens, depth)?;
        let (mut name, mut data, mut contents) = (None, None, None);
        loop {
            let has_text = tokens.peek_second().starts_with('"');
            if has_text && name.is_none() && tokens.take_if("named") {
                name = tokens.take_text();
            } else if has_text && data.is_none() && tokens.take_if("data") {
                data = tokens.take_text();
            } else if contents.is_none() && tokens.take_if("{") {
                let is_empty = tokens.peek() == "}";
                contents = Some(if is_empty { Vec::new() } else { self.lots(tokens, depth + 8)? });
                tokens.require("}", "write it like `shulker_box{stone 64, dirt 3}`")?;
            } else {
                return Ok(Sort { what, name, data, contents, span: start..tokens.end() });
            }
        }
    }

    /// An item's own name wins over a variable, so that `let stone = count(chest, stone)` works.
    fn what(&self, tokens: &mut Tokens, depth: usize) -> Result<What, Box<Slip>> {
        self.check_depth(tokens, depth)?;
        let (word, start) = (tokens.peek(), tokens.span().start);
        if !is_name(word) {
            return Err(tokens.expected("the name of an item or a block", ""));
        }
        let mut ahead = tokens.clone();
        let id = ahead.take_id();
        let (item, block) = (Item::from_name(id), Block::from_name(id));
        let is_entry = ahead.peek() == "[" && self.names.table(word).is_some();
        if is_entry || item.is_none() && block.is_none() && self.variable(word).is_some() {
            return self.operand(tokens, depth + 1).map(What::Held);
        }
        if ahead.peek() == "[" && block.is_some() {
            return Ok(What::Named(None, Some(Blocks::read(tokens)?)));
        }
        *tokens = ahead;
        match (item, block) {
            _ if id == "any_shulker_box" => Ok(What::AnyBox),
            (None, None) => {
                let known = Item::all().map(Item::name).chain(Block::all().map(Block::name));
                let help =
                    closest(id, known).unwrap_or("use the game's id, such as `oak_log`".into());
                Err(Slip::new(
                    start..tokens.end(),
                    format!("`{id}` is not an item or a block"),
                    help,
                ))
            }
            _ => Ok(What::Named(item, block.map(Blocks::from))),
        }
    }

    pub fn lots(&self, tokens: &mut Tokens, depth: usize) -> Result<Vec<Lot>, Box<Slip>> {
        tokens.list(|tokens| {
            let sort = self.sort(tokens, depth)?;
            sort.check_item()?;
            let is_own =
                self.find(tokens.peek()).is_some() && NO_AMOUNT.contains(&tokens.peek_second());
            let has_amount = !NO_AMOUNT.contains(&tokens.peek()) || is_own;
            let amount = has_amount.then(|| self.nested(tokens, depth)).transpose()?;
            let mut slots = None;
            if tokens.take_if("slot") {
                let first = self.nested(tokens, depth)?;
                let last = tokens.take_if("to").then(|| self.nested(tokens, depth)).transpose()?;
                slots = Some((first, last));
            }
            Ok(Lot { sort, amount, slots })
        })
    }
}
