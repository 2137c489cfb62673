//! The live page, and what it draws of a running build. `redwire-control` answers its requests.
//!
//! Positions that go to the page or come from it count from the build's minimum corner.

#![allow(missing_docs)]

mod events;
mod html;
mod scene;
mod screens;
mod sight;

use redwire::Simulator;
use serde_json::{Value, json};

pub use self::events::TickEvents;
pub use self::html::{Engine, html};
pub use self::scene::Scene;
pub use self::screens::screens;
pub use self::sight::Sight;
use crate::model::Colour;
use crate::page::words;
pub use crate::page::words::{contents, items};

/// More entities than this are counted and not drawn.
const MOST_ENTITIES: usize = 2000;

/// How many entities there are, and those that are drawn.
pub fn entities(simulator: &Simulator) -> Value {
    let (all, corner) = (simulator.entities(), simulator.origin().corner());
    let drawn = all.iter().take(MOST_ENTITIES).map(|entity| {
        let position = [0, 1, 2].map(|axis| entity.pos[axis] - corner[axis]);
        json!({
            "position": position,
            "size": entity.kind.size(),
            "colour": Colour::of_entity(&entity.kind),
            "text": words::entity(entity, simulator.game()),
        })
    });
    json!({ "count": all.len(), "drawn": Value::from_iter(drawn) })
}

#[cfg(test)]
mod tests;
