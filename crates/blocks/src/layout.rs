//! How a state's id gives its properties.
//!
//! A block's states are every combination of its properties' values, with consecutive ids. Some
//! blocks of 1.18.2 have since gained a property, or values of one. Their old ids must not move, so
//! the states with a gained value form a second layout, which is appended to the ids of 1.18.2.

use crate::generated::blocks::{APPENDED, GAINS};
use crate::generated::layouts::FACTS;
use crate::state_table::Facts;
use crate::{Block, BlockState, Game, Property, Value};

pub(crate) type Properties = &'static [(Property, &'static [Value])];

pub(crate) struct Layout {
    pub first_state: u16,
    /// Sorted by name. State ids count through them with the last one fastest.
    pub properties: Properties,
    /// For each state, its place in `FACTS`.
    pub facts: &'static [u16],
}

/// Values that a block's property can take only from a later release than the block's first.
pub(crate) struct Gain {
    pub block: Block,
    pub property: Property,
    pub values: &'static [Value],
    /// If the property itself is new, the value that the earlier states count as having.
    pub implied: Option<Value>,
    pub since: Game,
}

impl Layout {
    pub const fn new(first_state: u16, properties: Properties, facts: &'static [u16]) -> Self {
        Self { first_state, properties, facts }
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = BlockState> + use<> {
        (self.first_state..self.first_state + self.facts.len() as u16).map(BlockState)
    }

    #[inline]
    pub fn facts(&self, state: BlockState) -> &'static Facts {
        &FACTS[usize::from(self.facts[usize::from(state.0 - self.first_state)])]
    }

    #[inline]
    pub fn value(&self, state: BlockState, property: Property) -> Option<Value> {
        let (values, stride) = self.locate(property)?;
        Some(values[usize::from((state.0 - self.first_state) / stride % values.len() as u16)])
    }

    /// The state with one property changed, if this layout has it.
    #[inline]
    pub fn changed(
        &self,
        state: BlockState,
        property: Property,
        value: Value,
    ) -> Option<BlockState> {
        let (values, stride) = self.locate(property)?;
        let new = values.iter().position(|&allowed| allowed == value)? as u16;
        let old = (state.0 - self.first_state) / stride % values.len() as u16;
        Some(BlockState(state.0 - old * stride + new * stride))
    }

    /// A property's values, and how far apart the ids of states that differ only in it are.
    #[inline]
    fn locate(&self, property: Property) -> Option<(&'static [Value], u16)> {
        let mut stride = 1;
        for &(name, values) in self.properties.iter().rev() {
            if name == property {
                return Some((values, stride));
            }
            stride *= values.len() as u16;
        }
        None
    }
}

impl Gain {
    /// Whether a state of its block has one of its values.
    pub fn is_in(&self, state: BlockState) -> bool {
        state.get(self.property).is_some_and(|value| self.values.contains(&value))
    }
}

pub(crate) fn gains(block: Block) -> impl Iterator<Item = &'static Gain> {
    GAINS.iter().filter(move |gain| gain.block == block)
}

/// The states that a block of 1.18.2 has gained.
#[cold]
pub(crate) fn appended(block: Block) -> Option<&'static Layout> {
    APPENDED.iter().find(|row| row.0 == block).map(|row| &row.1)
}

/// Every value that a property of a block can take in any version.
pub(crate) fn values(block: Block, property: Property) -> impl Iterator<Item = Value> {
    let own = block.row().layout.locate(property);
    let gained = appended(block).and_then(|layout| layout.locate(property));
    let mut all = own.map_or(Vec::new(), |(values, _)| values.to_vec());
    for value in gained.into_iter().flat_map(|(values, _)| values).chain(implied(block, property)) {
        if !all.contains(value) {
            all.push(*value);
        }
    }
    all.into_iter()
}

fn implied(block: Block, property: Property) -> Option<&'static Value> {
    gains(block).find(|gain| gain.property == property)?.implied.as_ref()
}

/// The state with a value that its own layout lacks, if the block has it all the same.
#[cold]
pub(crate) fn crossed(state: BlockState, property: Property, value: Value) -> Option<BlockState> {
    let block = state.block();
    let (old, new) = (&block.row().layout, appended(block)?);
    let start = |layout: &Layout| BlockState(layout.first_state);
    let (layout, first) = if implied(block, property) == Some(&value) {
        (old, start(old))
    } else {
        let with_value =
            |layout| Some((layout, Layout::changed(layout, start(layout), property, value)?));
        with_value(old).or_else(|| with_value(new))?
    };
    let mut others = state.properties().filter(|&(other, _)| other != property);
    others.try_fold(first, |state, (other, value)| layout.changed(state, other, value))
}
