//! Block states as the game writes them: `minecraft:repeater[delay=2,facing=east]`.

use std::fmt;
use std::str::FromStr;

use crate::{Block, BlockState, Property, Value, layout};

/// Why a text or a change of property does not give a block state.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    #[error("`{0}` is not of the form `name` or `name[property=value,…]`")]
    Malformed(String),
    #[error("Minecraft 1.18.2 has no block `{0}`, nor has a later version")]
    UnknownBlock(String),
    #[error("{block} has no property `{property}`")]
    UnknownProperty { block: Block, property: String },
    #[error("`{property}` of {block} cannot be `{value}`; it takes {}", allowed(*.block, *.property))]
    BadValue { block: Block, property: Property, value: String },
}

impl StateError {
    /// Why a block does not take a value.
    #[cold]
    pub(crate) fn refusing(block: Block, property: Property, value: &str) -> Self {
        match layout::values(block, property).next() {
            Some(_) => Self::BadValue { block, property, value: value.into() },
            None => Self::UnknownProperty { block, property: property.to_string() },
        }
    }
}

fn allowed(block: Block, property: Property) -> String {
    layout::values(block, property).map(Value::name).collect::<Vec<_>>().join(", ")
}

impl BlockState {
    /// The state with one property changed, both given by name.
    pub fn try_with_named(self, property: &str, value: &str) -> Result<Self, StateError> {
        let block = self.block();
        let property = Property::from_name(property)
            .ok_or_else(|| StateError::UnknownProperty { block, property: property.into() })?;
        let known =
            Value::from_name(value).ok_or_else(|| StateError::refusing(block, property, value))?;
        self.try_with(property, known)
    }
}

/// The namespace is optional, and properties that are left out take their defaults.
impl FromStr for BlockState {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        let malformed = || StateError::Malformed(text.into());
        let (name, properties) = match text.trim().split_once('[') {
            Some((name, rest)) => (name.trim(), rest.strip_suffix(']').ok_or_else(malformed)?),
            None => (text.trim(), ""),
        };
        let block = Block::from_name(name).ok_or_else(|| StateError::UnknownBlock(name.into()))?;
        let mut pairs = properties.split(',').filter(|pair| !pair.trim().is_empty());
        pairs.try_fold(block.default_state(), |state, pair| {
            let (property, value) = pair.split_once('=').ok_or_else(malformed)?;
            state.try_with_named(property.trim(), value.trim())
        })
    }
}

impl fmt::Display for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_state(f, self.block().name(), self.properties())
    }
}

pub(crate) fn write_state(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    properties: impl Iterator<Item = (Property, Value)>,
) -> fmt::Result {
    write!(f, "minecraft:{name}")?;
    let mut separator = '[';
    for (property, value) in properties {
        write!(f, "{separator}{property}={value}")?;
        separator = ',';
    }
    if separator == ',' { f.write_str("]") } else { Ok(()) }
}

impl fmt::Debug for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
