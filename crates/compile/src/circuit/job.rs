//! Lends the circuit to the reference engine for one job, and notes what that writes.
//!
//! During the job the words stand still, so the reference engine sees the circuit as it was, under
//! its own writes.

use bitflags::bitflags;
use redwire_blocks::{Block, BlockPos, BlockState, Game, Kind, Power, power, signal, wire};
use redwire_tick::GameTicks;
use redwire_update::cooperation::{Overlay, waters_cane};

use super::program::Paused;
use super::view::Held;
use crate::graph::{Cell, Graph, NodeId, Role, WireId, signature};

bitflags! {
    /// What the world has of a node, and the circuit has not.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Written: u8 {
        const STATE = 1;
        const OUTPUT = 2;
    }
}

/// A write that changed more than power can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    pub pos: BlockPos,
    /// A wire, or a block that is or could be a node, has come, gone or changed.
    pub is_electrical: bool,
    /// The old block or the new one conducts.
    pub conducts: bool,
    /// Water has come or gone, which sugar cane depends on without touching it.
    pub is_wet: bool,
}

/// What the job under way has written. It is empty between jobs.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    by_node: Vec<Written>,
    by_wire: Vec<bool>,
    nodes: Vec<NodeId>,
    wires: Vec<WireId>,
    pub reshaped: Vec<WireId>,
    pub edits: Vec<Edit>,
    /// Where comparators would now read something else.
    pub readings: Vec<BlockPos>,
}

impl Journal {
    pub fn new(graph: &Graph) -> Self {
        Self {
            by_node: vec![Written::empty(); graph.parts.len()],
            by_wire: vec![false; graph.wires.len()],
            nodes: Vec::new(),
            wires: Vec::new(),
            reshaped: Vec::new(),
            edits: Vec::new(),
            readings: Vec::new(),
        }
    }

    #[inline]
    pub fn has(&self, node: NodeId, written: Written) -> bool {
        self.by_node[node as usize].intersects(written)
    }

    #[inline]
    pub fn has_wire(&self, wire: WireId) -> bool {
        self.by_wire[wire as usize]
    }

    /// The nodes of which anything has been written, each once.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    pub fn wires(&self) -> &[WireId] {
        &self.wires
    }

    pub fn add(&mut self, node: NodeId, written: Written) {
        if !self.has(node, Written::all()) {
            self.nodes.push(node);
        }
        self.by_node[node as usize] |= written;
    }

    pub fn add_wire(&mut self, wire: WireId) {
        if !std::mem::replace(&mut self.by_wire[wire as usize], true) {
            self.wires.push(wire);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.len() + self.wires.len() + self.edits.len() + self.readings.len() == 0
    }

    pub fn clear(&mut self) {
        self.nodes.drain(..).for_each(|node| self.by_node[node as usize] = Written::empty());
        self.wires.drain(..).for_each(|wire| self.by_wire[wire as usize] = false);
        self.reshaped.clear();
        self.edits.clear();
        self.readings.clear();
    }
}

/// The circuit, as the reference engine has it for a job.
pub(super) struct Loan<'a> {
    pub program: Paused<'a>,
    pub journal: &'a mut Journal,
    /// In the middle of a storm: the wires that are yet to go on or off.
    pub lagging: &'a [WireId],
}

impl Loan<'_> {
    #[inline]
    fn held(&self) -> Held<'_> {
        Held::new(&self.program, self.journal)
    }
}

impl Overlay for Loan<'_> {
    fn block(&self, pos: BlockPos, stored: BlockState) -> BlockState {
        let state = self.held().block(pos, stored);
        if self.lagging.iter().any(|&wire| self.program.graph().wire_pos(wire) == pos) {
            return wire::with_power(state, Power::full_if(!state.level().is_on()));
        }
        state
    }

    fn comparator_output(&self, pos: BlockPos) -> Option<Power> {
        self.held().comparator_output(pos)
    }

    fn state_written(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        let graph = self.program.graph();
        if graph.is_far_from(pos) {
            return;
        }
        let (cell, is_replaced) = (graph.cell(pos), old.block() != new.block());
        let keeps_graph = match cell {
            Cell::Nothing => {
                !is_replaced && changes_only_itself(new) && old.has_water() == new.has_water()
            }
            Cell::Node(node) => {
                // A comparator's output goes with it.
                self.journal.add(node, if is_replaced { Written::all() } else { Written::STATE });
                !is_replaced && signature(old) == signature(new)
            }
            Cell::Wire(wire) => {
                self.journal.add_wire(wire);
                let stays_wire = !is_replaced && new.kind() == Kind::Wire;
                if stays_wire && wire::with_power(old, new.level()) != new {
                    self.journal.reshaped.push(wire);
                }
                stays_wire && wire::is_dot(old) == wire::is_dot(new)
            }
        };
        if keeps_graph {
            return;
        }
        let either =
            |holds: fn(Game, BlockState) -> bool| holds(graph.game, old) || holds(graph.game, new);
        let is_electrical = cell != Cell::Nothing
            || either(power::is_source_in)
            || (is_replaced && Role::could_stand_for(new.kind()));
        let conducts = old.conducts() || new.conducts();
        let edit =
            Edit { pos, is_electrical, conducts, is_wet: waters_cane(old) != waters_cane(new) };
        if self.journal.edits.last() != Some(&edit) {
            self.journal.edits.push(edit);
        }
        if either(signal::has_reading_in) {
            self.journal.readings.push(pos);
        }
    }

    fn output_written(&mut self, pos: BlockPos) {
        let node = self.program.graph().node_at(pos);
        if let Some(node) = node {
            self.journal.add(node, Written::OUTPUT);
        }
        // What a jukebox or a lectern stores is what comparators read from it.
        if node.is_none_or(|node| self.program.graph().part(node).role != Role::Comparator) {
            self.reading_changed(pos);
        }
    }

    fn reading_changed(&mut self, pos: BlockPos) {
        if !self.program.graph().is_far_from(pos) {
            self.journal.readings.push(pos);
        }
    }

    fn admit_tick(&mut self, pos: BlockPos, block: Block) -> bool {
        self.program.node_of(pos, block).is_none_or(|node| self.program.admit_tick(node))
    }

    fn is_queued(&self, pos: BlockPos, block: Block) -> bool {
        self.program.node_of(pos, block).is_some_and(|node| self.program.has_queued_tick(node))
    }

    fn torch_toggles(&mut self, pos: BlockPos, record: bool) -> Option<u32> {
        let torch = self.program.graph().torch_at(pos)?;
        Some(self.program.turn_offs(torch, record.then_some(GameTicks(0))))
    }
}

/// Whether the block is a listener in any state, and no node or wire can tell one state from another.
fn changes_only_itself(state: BlockState) -> bool {
    state.kind() == Kind::Dispenser
        || matches!(state.block(), Block::POWERED_RAIL | Block::ACTIVATOR_RAIL)
}
