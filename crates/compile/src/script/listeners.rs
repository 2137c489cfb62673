//! The updates that a storm sends to *listeners*: pistons, rails, sand and whatever else responds to
//! updates and is no node.
//!
//! A script has the position of each, and not the block, so it holds while pistons move blocks about.

use redwire_blocks::BlockPos;
use redwire_update::cooperation::Response;

use crate::graph::{Graph, Path, WireId};

/// A neighbour update, in the middle of a storm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListenerCall {
    pub pos: BlockPos,
    /// The wires that it could read which are yet to go on or off.
    pub lagging: Vec<WireId>,
}

/// All that one storm sends to listeners.
#[derive(Clone, Debug, Default)]
pub(crate) struct ListenerCalls {
    /// One for each of the script's listener steps. A call that finds nothing new is left out.
    pub notified: Vec<ListenerCall>,
    /// Those that may get a shape update.
    pub reshaped: Vec<BlockPos>,
}

impl ListenerCalls {
    pub fn is_empty(&self) -> bool {
        self.notified.is_empty() && self.reshaped.is_empty()
    }

    pub fn bytes(&self) -> usize {
        let wires: usize = self.notified.iter().map(|call| size_of_val(&call.lagging[..])).sum();
        size_of::<Self>()
            + size_of_val(&self.notified[..])
            + size_of_val(&self.reshaped[..])
            + wires
    }
}

/// The listeners around one source.
#[derive(Clone, Debug, Default)]
pub(super) struct Listeners {
    /// Each that is notified, and the places in the source's cone of the wires that it could read.
    pub notified: Vec<(BlockPos, Vec<usize>)>,
    pub reshaped: Vec<BlockPos>,
}

impl Listeners {
    /// Its place in `notified`.
    pub fn number(&mut self, graph: &Graph, cone: &[Path], pos: BlockPos) -> u16 {
        let known = self.notified.iter().position(|&(other, _)| other == pos);
        known.unwrap_or_else(|| {
            let is_in_range = |&place: &usize| {
                let BlockPos { x, y, z } = graph.wire_pos(cone[place].end()) - pos;
                x.abs() + y.abs() + z.abs() <= Response::READING_RANGE
            };
            self.notified.push((pos, (0..cone.len()).filter(is_in_range).collect()));
            self.notified.len() - 1
        }) as u16
    }

    pub fn reshape(&mut self, pos: BlockPos) {
        if !self.reshaped.contains(&pos) {
            self.reshaped.push(pos);
        }
    }
}
