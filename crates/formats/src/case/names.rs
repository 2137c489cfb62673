//! Blocks, items and the like, as a case file names them.

use redwire_blocks as blocks;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that is written as its name.
#[derive(Clone, Copy)]
pub struct Named<T>(pub T);

/// A state or an item that is written as a version of the game spells it, and read in any spelling.
#[derive(Clone, Copy)]
pub struct Spelled<T>(pub T, pub blocks::Game);

pub fn without_namespace(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

pub trait FromName: Sized {
    fn from_name(name: &str) -> Result<Self, String>;
}

impl FromName for blocks::BlockState {
    fn from_name(name: &str) -> Result<Self, String> {
        name.parse().map_err(|error: blocks::StateError| error.to_string())
    }
}

impl FromName for blocks::Block {
    fn from_name(name: &str) -> Result<Self, String> {
        Self::from_name(name).ok_or_else(|| {
            format!("Minecraft 1.18.2 has no block `{name}`, nor has a later version")
        })
    }
}

impl FromName for blocks::Item {
    fn from_name(name: &str) -> Result<Self, String> {
        Self::from_name(name).ok_or_else(|| {
            format!("Minecraft 1.18.2 has no item `{name}`, nor has a later version")
        })
    }
}

impl FromName for blocks::Fluid {
    fn from_name(name: &str) -> Result<Self, String> {
        Self::from_name(name).ok_or_else(|| format!("Minecraft 1.18.2 has no fluid `{name}`"))
    }
}

impl FromName for blocks::Direction {
    fn from_name(name: &str) -> Result<Self, String> {
        (blocks::Value::from_name(name).and_then(blocks::Value::direction))
            .ok_or_else(|| format!("`{name}` is not one of down, up, north, south, west and east"))
    }
}

impl<'de, T: FromName> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_name(&String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

impl<T: std::fmt::Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromName> Deserialize<'de> for Spelled<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Named::deserialize(deserializer).map(|Named(value)| Self(value, Default::default()))
    }
}

impl Serialize for Spelled<blocks::BlockState> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.in_game(self.1))
    }
}

impl Serialize for Spelled<blocks::Item> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("minecraft:{}", self.0.name_in(self.1)))
    }
}
