//! What the update loop asks of a state, worked out once at compile time.

use crate::generated::blocks;
use crate::generated::layouts::FACTS;
use crate::layout::Layout;
use crate::{Block, Cuboid, Direction, Kind};

// Support bits 0 to 5 say which faces are full, in `Direction`'s order.
pub(crate) const TOP_CENTER: u16 = 1 << 6;
pub(crate) const TOP_RIM: u16 = 1 << 7;
pub(crate) const BOTTOM_CENTER: u16 = 1 << 8;
pub(crate) const CONDUCTS: u16 = 1 << 9;
pub(crate) const FULL_CUBE: u16 = 1 << 10;
// Which arms of a wall its underside covers, in `Direction`'s order, and whether the post.
pub(crate) const OVER_ARMS: u16 = 0b1111 << 11;
pub(crate) const OVER_POST: u16 = 1 << 15;

/// Not set if it certainly gives no power of its own.
pub(crate) const MAY_EMIT: u8 = 1;
pub(crate) const SUBMERGED: u8 = 2;
/// A block of 1.18.2 has gained the state since.
pub(crate) const APPENDED: u8 = 4;
/// The two properties that machines ask for most, which no other blocks have.
pub(crate) const EXTENDED: u8 = 8;
pub(crate) const ENABLED: u8 = 16;
/// It may emit, and is not wire.
pub(crate) const MAY_EMIT_UNLESS_WIRE: u8 = 32;
/// The same as [`CONDUCTS`], so that one test finds whatever could give power.
pub(crate) const CONDUCTOR: u8 = 64;

/// What the generator works out from a state's properties and shape. Many states share the same.
pub(crate) struct Facts {
    support: u16,
    pub outline: u32,
    pub boxes: &'static [Cuboid],
    facing: Option<Direction>,
    level: u8,
    traits: u8,
}

impl Facts {
    pub const fn new(
        support: u16,
        outline: u32,
        boxes: &'static [Cuboid],
        facing: Option<Direction>,
        level: u8,
        is_submerged: bool,
    ) -> Self {
        let traits = ((level > 0) as u8 * (MAY_EMIT | MAY_EMIT_UNLESS_WIRE))
            | ((support & CONDUCTS != 0) as u8 * CONDUCTOR)
            | (is_submerged as u8 * SUBMERGED);
        Self { support, outline, boxes, facing, level, traits }
    }
}

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) struct StateRow {
    pub block: Block,
    pub support: u16,
    pub kind: Kind,
    pub facing: Option<Direction>,
    pub level: u8,
    pub traits: u8,
}

/// It has a row for every 16-bit number, so that no look-up needs a check of bounds.
pub(crate) static STATES: [StateRow; 1 << 16] = {
    let air = StateRow {
        block: Block::AIR,
        support: 0,
        kind: Kind::Air,
        facing: None,
        level: 0,
        traits: 0,
    };
    let mut rows = [air; 1 << 16];
    let mut id = 0;
    while let Some(block) = Block::from_id(id) {
        fill(&mut rows, block, &block.row().layout, 0);
        id += 1;
    }
    let mut rest = blocks::APPENDED;
    while let [(block, layout), others @ ..] = rest {
        fill(&mut rows, *block, layout, APPENDED);
        rest = others;
    }
    rows
};

/// The compiler interprets this loop for every state, so it only copies.
const fn fill(rows: &mut [StateRow], block: Block, layout: &Layout, mut traits: u8) {
    let dry = block.kind();
    let wet = if matches!(dry, Kind::Inert) { Kind::Waterlogged } else { dry };
    if matches!(dry, Kind::RedstoneBlock | Kind::Chest | Kind::Jukebox) {
        traits |= MAY_EMIT | MAY_EMIT_UNLESS_WIRE;
    }
    let allowed = if matches!(dry, Kind::Wire) { !MAY_EMIT_UNLESS_WIRE } else { u8::MAX };
    let (mut id, mut rest) = (layout.first_state as usize, layout.facts);
    while let [index, others @ ..] = rest {
        let Facts { support, facing, level, traits: own, .. } = FACTS[*index as usize];
        let kind = if own & SUBMERGED == 0 { dry } else { wet };
        rows[id] =
            StateRow { block, support, kind, facing, level, traits: traits | (own & allowed) };
        id += 1;
        rest = others;
    }
    // Each is its block's first property, so it is true in the first half of the states.
    let first_property = match dry {
        Kind::Piston => EXTENDED,
        Kind::Hopper => ENABLED,
        _ => return,
    };
    id -= layout.facts.len() / 2;
    while id > layout.first_state as usize {
        id -= 1;
        rows[id].traits |= first_property;
    }
}
