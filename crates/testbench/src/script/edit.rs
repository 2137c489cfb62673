//! The statements that do something to one block.

use redwire::blocks::Value;
use redwire::world::Aim;
use redwire::{BlockPos, BlockState, Direction};

use super::scope::Scope;
use super::tokens::Tokens;
use super::{Blocks, Expr, Lookup};
use crate::source::Slip;

pub(super) const POSITION: &str = "a position of three whole numbers is written 4,1,0 or [4, 1, 0]";
const PLACE: &str = "write `place 4,1,0 oak_stairs`, perhaps with `looking east` and `high`";

/// From the build's minimum corner.
#[derive(Clone, Debug)]
pub(crate) struct Position([Expr; 3]);

impl Position {
    pub fn value(&self, lookup: Lookup) -> Result<BlockPos, Box<Slip>> {
        Expr::position(&self.0, lookup)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Place(BlockState, Option<Aim>),
    Break,
    Use,
    Set(BlockState),
    Remove(Blocks),
}

impl Scope<'_> {
    pub fn edit(&self, keyword: &str, tokens: &mut Tokens) -> Result<(Position, Edit), Box<Slip>> {
        let position = Position(triple(tokens, |tokens| self.expression(tokens))?);
        let edit = match keyword {
            "place" => {
                let state = Blocks::read(tokens)?.state;
                Edit::Place(state, aim(tokens, state)?)
            }
            "setblock" => Edit::Set(Blocks::read(tokens)?.state),
            "remove" => Edit::Remove(Blocks::read(tokens)?),
            "use" => Edit::Use,
            _ => Edit::Break,
        };
        Ok((position, edit))
    }
}

/// Takes `4,1,0` or `[4, 1, 0]`.
pub(super) fn triple<T>(
    tokens: &mut Tokens,
    mut part: impl FnMut(&mut Tokens) -> Result<T, Box<Slip>>,
) -> Result<[T; 3], Box<Slip>> {
    let start = tokens.span().start;
    // The brackets mean nothing, and released testbenches need not balance them.
    while tokens.take_if("[") {}
    let parts = tokens.list(|tokens| {
        tokens.take_if("+");
        part(tokens)
    })?;
    while tokens.take_if("]") {}
    let message = "expected a position of three whole numbers";
    parts.try_into().map_err(|_| Slip::new(start..tokens.end(), message, POSITION))
}

fn aim(tokens: &mut Tokens, state: BlockState) -> Result<Option<Aim>, Box<Slip>> {
    let looking = tokens.take_if("looking").then(|| tokens.take());
    let looking = looking.map(|(word, span)| {
        let message = format!("`{word}` is not north, east, south or west");
        direction(word).filter(|way| way.is_horizontal()).ok_or(Slip::new(span, message, PLACE))
    });
    let (looking, is_high) = (looking.transpose()?, tokens.take_if("high"));
    if !tokens.peek().is_empty() {
        return Err(tokens.expected("`looking` or `high`", PLACE));
    }
    let own = is_high.then(|| state.facing().unwrap_or(Direction::North));
    Ok(looking.or(own).map(|looking| Aim { looking, is_high }))
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    Value::from_name(word).and_then(Value::direction)
}
