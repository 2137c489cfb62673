//! Finds the blocks whose behaviour would matter and is not modelled.

use std::collections::BTreeMap;
use std::fmt;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Value};
use redwire_world::World;

use crate::SimError;

/// A type of block that the engines cannot simulate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsupported {
    /// The type of block.
    pub block: Block,
    /// How many there are.
    pub count: usize,
    /// The lowest position of one.
    pub first: BlockPos,
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "{} at {}", self.block, self.first),
            count => write!(f, "{count} of {}, the first at {}", self.block, self.first),
        }
    }
}

/// The blocks that keep a world from being simulated, in the order of their ids. Among them are
/// those that came after the world's game and would play a part in a circuit.
pub fn unsupported(world: &World) -> Vec<Unsupported> {
    let mut found = BTreeMap::new();
    for (pos, mut state) in world.blocks() {
        if state.kind() == Kind::MovingPiston {
            state = world.block_entity(pos).and_then(|data| data.moving).map_or(state, |m| m.state);
        }
        if is_modelled(state) && !is_too_new(world, pos, state) {
            continue;
        }
        let block = state.block();
        let entry = found.entry(block).or_insert(Unsupported { block, count: 0, first: pos });
        entry.count += 1;
        entry.first = entry.first.min(pos);
    }
    found.into_values().collect()
}

pub(crate) fn check_placement(
    view: &impl BlockView,
    pos: BlockPos,
    state: BlockState,
) -> Result<(), SimError> {
    if is_modelled(state) && !is_too_new(view, pos, state) {
        return Ok(());
    }
    Err(SimError::Unsupported(vec![Unsupported { block: state.block(), count: 1, first: pos }]))
}

pub(crate) fn is_modelled(state: BlockState) -> bool {
    match state.kind() {
        // It would hear every piston and door nearby.
        Kind::SculkSensor => false,
        // Only an entity tilts one, so an upright one stays as it is.
        Kind::BigDripleaf => state.get(Property::Tilt) == Some(Value::None),
        _ => true,
    }
}

#[inline]
fn is_too_new(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    state.block().since() > view.game()
        && match state.kind() {
            Kind::CopperBulb | Kind::Crafter | Kind::Shelf => true,
            // Where nothing reads or fills these, they are scenery.
            Kind::ChiseledBookshelf | Kind::DecoratedPot | Kind::GolemStatue => is_used(view, pos),
            _ => state.block() == Block::CREAKING_HEART && is_used(view, pos),
        }
}

/// Whether a comparator, hopper or dropper is turned to the block at `pos`.
fn is_used(view: &impl BlockView, pos: BlockPos) -> bool {
    Direction::QUERY_ORDER.into_iter().any(|side| {
        let [near, far] = [1, 2].map(|distance| view.block(pos.offset_by(side, distance)));
        let faces_it = |state: BlockState| state.facing() == Some(side.opposite());
        match near.kind() {
            Kind::Hopper => faces_it(near) || side == Direction::Down,
            Kind::Comparator => faces_it(near),
            Kind::Dispenser if faces_it(near) => true,
            _ => near.conducts() && far.kind() == Kind::Comparator && faces_it(far),
        }
    })
}
