//! The layout of a case file, key for key.

use std::collections::BTreeMap;

use redwire_blocks as blocks;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::entity;
use super::names::{Named, Spelled};

/// The version of a case that runs under 1.18.2 and starts with no entities, and of a file that
/// gives none.
pub const FIRST_VERSION: u32 = 1;
/// The version of any other case, which a reader that ignores `game` and `entities` must refuse.
pub const VERSION: u32 = 2;

pub type Pos = [i32; 3];
/// x, y, z, delay and priority.
pub type Scheduled = (i32, i32, i32, u64, i32);

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Deserialize)]
#[serde(expecting = "a case: an object with `blocks` and `ticks`")]
pub struct File<Expect> {
    pub version: Option<u32>,
    #[serde(default)]
    pub name: String,
    pub game: Option<serde_json::Value>,
    #[serde(default)]
    pub source: serde_json::Value,
    pub blocks: Vec<Block>,
    #[serde(default)]
    pub item_frames: Vec<ItemFrame>,
    #[serde(default)]
    pub pending: Vec<Pending>,
    #[serde(default)]
    pub torch_toggles: Vec<TorchToggle>,
    #[serde(default)]
    pub occupied: Vec<Occupied>,
    #[serde(default)]
    pub fluid_ticks: Vec<FluidTick>,
    #[serde(default)]
    pub falling: Vec<Falling>,
    #[serde(default)]
    pub entities: Vec<entity::Entry>,
    #[serde(default)]
    pub last_entity: u32,
    pub entity_seed: Option<u64>,
    #[serde(default)]
    pub random_tick_speed: u16,
    #[serde(default)]
    pub fire_spreads: bool,
    pub block_drops: Option<bool>,
    #[serde(default)]
    pub seed: u64,
    pub time_of_day: Option<u32>,
    pub ticks: u64,
    #[serde(default)]
    pub frame_before_actions: bool,
    #[serde(default)]
    pub actions: Vec<Action>,
    #[serde(default)]
    pub chunks: Vec<ChunkChange>,
    pub watch: Option<Watch>,
    #[serde(default)]
    pub expect: Expect,
    #[serde(flatten)]
    pub unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub pos: Pos,
    pub state: Spelled<blocks::BlockState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Stack>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cooldown: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Named<blocks::Item>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<Book>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub song_ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disabled_slots: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crafting_ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_slot: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cooking: Option<super::cooking::Counters>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    pub page: u32,
    pub pages: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Stack {
    pub slot: u8,
    pub id: Spelled<blocks::Item>,
    pub count: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_stack_size: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Stack>,
}

/// Items that are in no slot.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Items {
    pub id: Spelled<blocks::Item>,
    pub count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_stack_size: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Stack>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ItemFrame {
    pub pos: Pos,
    pub facing: Named<blocks::Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<u8>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Pending {
    pub pos: Pos,
    pub block: Named<blocks::Block>,
    pub delay: i32,
    #[serde(default)]
    pub priority: i32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FluidTick {
    pub pos: Pos,
    pub fluid: Named<blocks::Fluid>,
    pub delay: i64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Falling {
    pub from: Pos,
    pub state: Spelled<blocks::BlockState>,
    pub age: u16,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TorchToggle {
    pub pos: Pos,
    pub age: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Occupied {
    pub pos: Pos,
    pub entities: u32,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub tick: u64,
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub click: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Pos>,
    #[serde(rename = "break", skip_serializing_if = "Option::is_none")]
    pub mine: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occupy: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_of_day: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawn: Option<entity::Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Spelled<blocks::BlockState>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub looking: Option<Named<blocks::Direction>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Stack>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrow: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ChunkChange {
    pub tick: u64,
    pub chunk: [i32; 2],
    pub status: ChunkStatus,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChunkStatus {
    Ticking,
    Paused,
    Unloaded,
}

#[derive(Default, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Watch {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Pos>,
    #[serde(default)]
    pub items: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub entities: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loose: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub tick: u64,
    #[serde(default)]
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fired: Option<Vec<Pos>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheduled: Option<Vec<Scheduled>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Contents>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<Vec<Sighting>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loose: Option<Vec<Items>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cargo: Option<Vec<Cargo>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub n: u64,
    #[serde(rename = "type")]
    pub name: String,
    pub pos: blocks::Vector,
    pub velocity: blocks::Vector,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub n: u64,
    pub items: Vec<Stack>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub pos: Pos,
    pub state: Spelled<blocks::BlockState>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    pub pos: Pos,
    pub items: Vec<Stack>,
}
