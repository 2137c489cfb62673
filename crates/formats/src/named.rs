//! A block state as a file spells it, whether or not the game has it.

use std::collections::BTreeMap;
use std::fmt;

use redwire_blocks::StateInGame;
use valence_nbt::value::ValueRef;
use valence_nbt::{Compound, Value, compound};

use crate::error::{Result, damaged};
use crate::nbt::{Fields, required};
use crate::versions::STATE_IDS;

const OLD_KEYS: [&str; 2] = ["Name", "Properties"];
const KEYS: [&str; 2] = ["id", "properties"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NamedState {
    /// With its namespace.
    pub name: String,
    pub properties: BTreeMap<String, String>,
}

pub(crate) fn namespaced(name: &str) -> String {
    if name.contains(':') { name.into() } else { format!("minecraft:{name}") }
}

impl NamedState {
    pub fn plain(name: &str) -> Self {
        Self { name: namespaced(name), properties: BTreeMap::new() }
    }

    /// Reads `name[property=value,…]`.
    pub fn parse(text: &str) -> Result<Self> {
        let malformed = || damaged(format!("its palette holds {text:?}, which is no block state"));
        let (name, properties) = match text.trim().split_once('[') {
            Some((name, rest)) => (name, rest.strip_suffix(']').ok_or_else(malformed)?),
            None => (text, ""),
        };
        let mut state = Self::plain(name.trim());
        for pair in properties.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (property, value) = pair.split_once('=').ok_or_else(malformed)?;
            state.properties.insert(property.trim().into(), value.trim().into());
        }
        Ok(state)
    }

    /// Reads `{Name, Properties}`, or what 26.3 has instead: `{id, properties}` or a bare name.
    pub fn from_tag(tag: ValueRef) -> Result<Self> {
        let tags = match tag {
            ValueRef::String(name) => return Self::parse(name),
            ValueRef::Compound(tags) => tags,
            _ => return Err(damaged("a block state is neither a name nor a compound")),
        };
        // A list of mixed types wraps each name in a compound.
        if let Some(name) = tags.text("") {
            return Self::parse(name);
        }
        let [name, properties] =
            if tags.contains_key("id") && !tags.contains_key("Name") { KEYS } else { OLD_KEYS };
        let mut state = Self::plain(required(tags.text(name), name)?);
        for (property, value) in tags.child(properties).into_iter().flatten() {
            let Value::String(value) = value else {
                return Err(damaged(format!("`{property}` of {} is not a string", state.name)));
            };
            state.properties.insert(property.clone(), value.clone());
        }
        Ok(state)
    }

    /// Reads a palette. A missing one has no states.
    pub fn all_in(list: Option<Value>) -> Result<Vec<Self>> {
        match list {
            None => Ok(Vec::new()),
            Some(Value::List(list)) => list.iter().map(Self::from_tag).collect(),
            Some(_) => Err(damaged("its palette is not a list")),
        }
    }

    pub fn to_tags(&self, version: i32) -> Compound {
        let [name, properties] = if version < STATE_IDS { OLD_KEYS } else { KEYS };
        let mut tags = compound! { name => self.name.as_str() };
        if !self.properties.is_empty() {
            let pairs = self.properties.iter().map(|(p, value)| (p.clone(), value.as_str().into()));
            tags.insert(properties, pairs.collect::<Compound>());
        }
        tags
    }
}

impl From<StateInGame> for NamedState {
    fn from(state: StateInGame) -> Self {
        let properties = state.properties().map(|(p, value)| (p.to_string(), value.to_string()));
        Self { name: namespaced(state.name()), properties: properties.collect() }
    }
}

impl fmt::Display for NamedState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let pairs: Vec<_> = self.properties.iter().map(|(p, v)| format!("{p}={v}")).collect();
        if pairs.is_empty() { Ok(()) } else { write!(f, "[{}]", pairs.join(",")) }
    }
}
