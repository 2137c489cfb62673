//! The netlist's own storage, and the one place where the power rules are traced.
//!
//! The compiled engine takes these tables over and renumbers them. They are no part of the public
//! interface.

#![allow(missing_docs, clippy::len_without_is_empty)]

mod cells;
mod inputs;
mod path;
mod rows;
mod wiring;

use redwire_blocks::{BlockPos, BlockState, Kind};
use redwire_world::World;

pub use self::cells::{Cell, Cells};
pub use self::path::{Path, Port};
pub use self::rows::Rows;
pub use crate::node::{read_by, stored_level};
pub use crate::opaque::{moves_nothing, other_half};
use crate::{Node, TooLarge};

/// A [`Path`] has 27 bits for its end.
pub const MAX_ENDS: usize = 1 << 27;

#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub cells: Cells,
    pub nodes: Vec<Node>,
    pub wires: Vec<BlockPos>,
    /// By wire: the wires that it takes power from.
    pub feeders: Rows<u32>,
    /// By wire: the wires that take power from it.
    pub fed: Rows<u32>,
    /// By node: the wires that its output reaches, sorted.
    pub cone: Rows<Path>,
    /// By wire: the nodes that reach it.
    pub reach: Rows<Path>,
    /// By node: the nodes that reach its inputs, each once for each input.
    pub inputs: Rows<Path>,
    /// By node: the inputs that it reaches.
    pub links: Rows<Path>,
    /// By node: the wires that its inputs read.
    pub wire_taps: Rows<Path>,
    /// By node: the nodes that its inputs read with no wire between.
    pub node_taps: Rows<Path>,
}

impl Tables {
    /// Traces the world's wire, and the nodes that `node_at` finds among its other blocks, in the world's order.
    pub fn of(
        world: &World,
        max_nodes: usize,
        mut node_at: impl FnMut(BlockPos, BlockState) -> Option<Node>,
    ) -> Result<Self, TooLarge> {
        let mut tables = Self::default();
        world.blocks().for_each(|(pos, state)| {
            if state.kind() == Kind::Wire {
                tables.cells.set(pos, Cell::Wire(tables.wires.len() as u32));
                tables.wires.push(pos);
            } else if let Some(node) = node_at(pos, state) {
                tables.cells.set(pos, Cell::Node(tables.nodes.len() as u32));
                tables.nodes.push(node);
            }
        });
        if tables.nodes.len() > max_nodes.min(MAX_ENDS) || tables.wires.len() > MAX_ENDS {
            return Err(TooLarge);
        }
        tables.trace_wires(world);
        tables.trace_inputs(world);
        Ok(tables)
    }
}
