//! What the user does to a run.

use redwire::blocks::Kind;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Command, Error, Position, Session};

/// Something that the user did after a game tick.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    pub tick: u64,
    /// The page holds it as the text of a message, since its own numbers cannot hold a port's.
    #[serde(rename = "message", serialize_with = "to_message", deserialize_with = "from_message")]
    pub command: Command,
    /// Whether it changes the build, as against working it.
    #[serde(default)]
    pub edit: bool,
}

fn to_message<S: Serializer>(command: &Command, to: S) -> Result<S::Ok, S::Error> {
    let command = json!(command);
    let (method, params) = command.as_object().and_then(|it| it.iter().next()).unzip();
    to.collect_str(&json!({ "jsonrpc": "2.0", "method": method, "params": params }))
}

fn from_message<'de, D: Deserializer<'de>>(from: D) -> Result<Command, D::Error> {
    let mut message: serde_json::Map<String, Value> =
        serde_json::from_str(&String::deserialize(from)?).map_err(de::Error::custom)?;
    let [method, params] = ["method", "params"].map(|key| message.remove(key).unwrap_or_default());
    Command::parse(method.as_str().unwrap_or_default(), params).map_err(de::Error::custom)
}

impl Session {
    /// Filling one of the testbench's containers is working the machine, as its tests do.
    pub(super) fn is_edit_of_build(&self, command: &Command) -> bool {
        let is_stock = |pos: Position| {
            let mut containers = self.driver.fixture().testbench().container_blocks();
            !containers.any(|(_, blocks)| blocks.contains(&pos.into()))
        };
        match command {
            Command::Click { pos } => self.in_world(*pos).is_ok_and(|pos| {
                let kind = self.simulator().block(pos).kind();
                matches!(kind, Kind::Repeater | Kind::Comparator | Kind::Wire)
            }),
            Command::Give { pos, .. } => is_stock(*pos),
            Command::Act { action } => match action.get("fill").map(Position::deserialize) {
                Some(pos) => pos.is_ok_and(is_stock),
                None => ["set", "place", "break"].iter().any(|&verb| action.contains_key(verb)),
            },
            Command::Set { .. } | Command::Press { .. } => false,
            _ => true,
        }
    }
}

/// A deed takes no time. That also keeps out scripts, which could name files.
pub fn check(command: &Command) -> Result<(), Error> {
    use Command::*;
    match command {
        Click { .. } | SetBlock { .. } | Place { .. } | Break { .. } | Turn { .. } => Ok(()),
        Give { .. } | Act { .. } | Set { .. } | Press { .. } => Ok(()),
        _ => Err(refusal("the page takes only clicks and edits: `play` and `step` let time pass")),
    }
}
