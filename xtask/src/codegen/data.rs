//! minecraft-data's files, as far as the tables need them.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A box in block units: the three minimum coordinates, then the three maximum ones.
pub type Cuboid = [f64; 6];

/// One version's blocks and items.
pub struct Data {
    pub blocks: Vec<BlockData>,
    pub items: Vec<ItemData>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BlockData {
    pub name: String,
    pub min_state_id: usize,
    pub max_state_id: usize,
    pub default_state: usize,
    #[serde(rename = "states")]
    pub properties: Vec<PropertyData>,
    /// What entities collide with, for each state.
    #[serde(skip)]
    pub shapes: Vec<Vec<Cuboid>>,
    #[serde(flatten)]
    pub strength: Strength,
}

/// What it takes to break a block.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Strength {
    pub hardness: Option<f32>,
    pub resistance: f32,
    /// The tags that say which tools are quick.
    pub material: String,
    /// The ids of the tools without which it drops nothing.
    #[serde(default)]
    harvest_tools: HashMap<String, bool>,
    /// Their names.
    #[serde(skip)]
    pub tools: Vec<String>,
}

#[derive(Clone, Deserialize)]
#[serde(from = "RawProperty")]
pub struct PropertyData {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Deserialize)]
struct RawProperty {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    num_values: usize,
    values: Option<Vec<String>>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ItemData {
    pub id: usize,
    pub name: String,
    pub stack_size: u8,
}

#[derive(Deserialize)]
struct Collision {
    blocks: HashMap<String, ShapeIds>,
    shapes: HashMap<usize, Vec<Cuboid>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ShapeIds {
    Shared(usize),
    ByState(Vec<usize>),
}

/// For each edition, version and file, the folder that holds it.
type Index = HashMap<String, HashMap<String, HashMap<String, String>>>;

impl Data {
    /// Reads a version from the package's folder of data. Shapes are read only if they are wanted.
    pub fn read(folder: &Path, version: &str, with_shapes: bool) -> Result<Self> {
        let index: Index = read_json(&folder.join("dataPaths.json"))?;
        let homes = index["pc"].get(version).with_context(|| format!("no data for {version}"))?;
        let path = |file: &str| folder.join(&homes[file]).join(format!("{file}.json"));
        let mut blocks: Vec<BlockData> = read_json(&path("blocks"))?;
        if with_shapes {
            let collision: Collision = read_json(&path("blockCollisionShapes"))?;
            for block in &mut blocks {
                let ids = match &collision.blocks[&block.name] {
                    ShapeIds::Shared(id) => vec![*id; block.states().count()],
                    ShapeIds::ByState(ids) => ids.clone(),
                };
                block.shapes = ids.iter().map(|id| collision.shapes[id].clone()).collect();
            }
        }
        let items: Vec<ItemData> = read_json(&path("items"))?;
        let names: HashMap<_, _> = items.iter().map(|it| (it.id.to_string(), &it.name)).collect();
        for Strength { harvest_tools, tools, .. } in blocks.iter_mut().map(|it| &mut it.strength) {
            *tools =
                harvest_tools.keys().filter_map(|id| names.get(id).copied().cloned()).collect();
        }
        Ok(Self { blocks, items })
    }
}

impl BlockData {
    pub fn states(&self) -> RangeInclusive<usize> {
        self.min_state_id..=self.max_state_id
    }

    pub fn shape(&self, state: usize) -> &[Cuboid] {
        &self.shapes[state - self.min_state_id]
    }

    /// The state with the values of another version's, and the default where that has none.
    pub fn state_like(&self, other: &Self, state: usize) -> usize {
        let place = |property: &PropertyData| {
            let among = |value| property.values.iter().position(|own| Some(own.as_str()) == value);
            let usual = || among(self.value(self.default_state, &property.name));
            among(other.value(state, &property.name)).or_else(usual).unwrap_or(0)
        };
        let offset = self.properties.iter().fold(0, |sum, it| sum * it.values.len() + place(it));
        self.min_state_id + offset
    }

    pub fn property(&self, name: &str) -> Option<&PropertyData> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// The value of a property in one of this block's states.
    pub fn value(&self, state: usize, name: &str) -> Option<&str> {
        let mut rest = state - self.min_state_id;
        for property in self.properties.iter().rev() {
            if property.name == name {
                return Some(&property.values[rest % property.values.len()]);
            }
            rest /= property.values.len();
        }
        None
    }

    /// The block with only the states whose value of a property is wanted. The first is the default.
    pub fn narrowed(&self, name: &str, is_wanted: impl Fn(&str) -> bool) -> Self {
        let kept = self.states().filter(|&state| self.value(state, name).is_some_and(&is_wanted));
        let shapes: Vec<_> = kept.map(|state| self.shape(state).to_vec()).collect();
        let mut properties = self.properties.clone();
        for property in properties.iter_mut().filter(|property| property.name == name) {
            property.values.retain(|value| is_wanted(value));
        }
        self.with_states(properties, shapes)
    }

    /// The block with a state for each of these shapes. The first is the default.
    pub fn with_states(&self, properties: Vec<PropertyData>, shapes: Vec<Vec<Cuboid>>) -> Self {
        let max_state_id = shapes.len() - 1;
        Self { min_state_id: 0, max_state_id, default_state: 0, properties, shapes, ..self.clone() }
    }
}

impl From<RawProperty> for PropertyData {
    fn from(raw: RawProperty) -> Self {
        let values = match raw.values {
            Some(values) => values,
            None if raw.kind == "bool" => vec!["true".into(), "false".into()],
            None => (0..raw.num_values).map(|number| number.to_string()).collect(),
        };
        Self { name: raw.name, values }
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot parse {}", path.display()))
}
