//! What entities look like: each is its hitbox, in the colour of its kind.

use redwire::EntityKind;

use super::colour::{self, Colour};

impl Colour {
    pub const ITEM: Self = Self::hex(0x30e0c0);

    pub fn of_entity(kind: &EntityKind) -> Self {
        match kind {
            EntityKind::Item(_) => Self::ITEM,
            EntityKind::Cart(_) => Self::hex(0x8c9cff),
            EntityKind::Tnt { .. } => Self::FLAME,
            EntityKind::Falling(body) => colour::of(body.state.block()),
            _ => Self::hex(0xc880f0),
        }
    }
}
