//! The states that the circuit holds, as blocks.

use redwire_blocks::{BlockPos, BlockState, BlockView, Power, Property, wire};
use redwire_world::World;

use super::job::{Journal, Written};
use super::program::{Mark, Program};
use crate::graph::{Cell, NodeId, Role, WireId};

/// The circuit has the states of what is not detached, but for what the job under way has written.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    program: &'a Program,
    journal: &'a Journal,
}

impl<'a> Held<'a> {
    #[inline]
    pub(super) fn new(program: &'a Program, journal: &'a Journal) -> Self {
        Self { program, journal }
    }

    /// The state at `pos`, given the one that the world has.
    #[inline]
    pub fn block(self, pos: BlockPos, stored: BlockState) -> BlockState {
        match self.program.graph().cell(pos) {
            cell if !self.program.marks().is_attached(cell) => None,
            Cell::Node(node) => self.node_state(node),
            Cell::Wire(wire) => self.wire_state(wire, stored),
            Cell::Nothing => None,
        }
        .unwrap_or(stored)
    }

    /// A comparator's output, unless the world has it.
    pub fn comparator_output(self, pos: BlockPos) -> Option<Power> {
        let node = self.program.graph().node_at(pos)?;
        self.node_output(node).filter(|_| !self.program.marks().has(node, Mark::DETACHED))
    }

    /// Brings the world up to date. The circuit goes on as it was.
    pub fn write_world(self, world: &mut World) {
        let (graph, marks) = (self.program.graph(), self.program.marks());
        for wire in (0..graph.wires.len() as WireId).filter(|&wire| !marks.is_wire_detached(wire)) {
            self.write_wire(world, wire);
        }
        for node in graph.nodes().filter(|&node| !marks.has(node, Mark::DETACHED)) {
            self.write_node(world, node);
        }
    }

    /// For a wire that is attached, or has just been detached.
    pub(super) fn write_wire(self, world: &mut World, wire: WireId) {
        let pos = self.program.graph().wire_pos(wire);
        if let Some(state) = self.wire_state(wire, world.get(pos)) {
            world.set(pos, state);
        }
    }

    /// For a node that is attached, or has just been detached.
    pub(super) fn write_node(self, world: &mut World, node: NodeId) {
        let part = self.program.graph().part(node);
        if let Some(state) = self.node_state(node) {
            world.set(part.pos, state);
        }
        // The block may have been replaced by the job under way.
        if let Some(output) = self.node_output(node)
            && output != world.comparator_output(part.pos)
            && world.block(part.pos).block() == part.state.block()
        {
            world.block_entity_or_new(part.pos).output = output;
        }
    }

    /// The world always has a wire's shape.
    #[inline]
    fn wire_state(self, wire: WireId, stored: BlockState) -> Option<BlockState> {
        let level = || Power(self.program.wire_level(wire));
        (!self.journal.has_wire(wire)).then(|| wire::with_power(stored, level()))
    }

    fn node_state(self, node: NodeId) -> Option<BlockState> {
        if self.journal.has(node, Written::STATE) {
            return None;
        }
        let (part, word) = (self.program.graph().part(node), self.program.nodes.word(node));
        let switched = |property| match part.state.level().is_on() == word.is_on() {
            true => part.state,
            false => part.state.with(property, word.is_on()),
        };
        match part.role {
            Role::Repeater => {
                Some(switched(Property::Powered).with(Property::Locked, word.is_locked()))
            }
            Role::Comparator | Role::Observer | Role::Switch => Some(switched(Property::Powered)),
            Role::Torch | Role::Lamp => Some(switched(Property::Lit)),
            Role::Bulb => Some(
                part.state
                    .with(Property::Lit, word.is_on())
                    .with(Property::Powered, word.input() > 0),
            ),
            Role::Constant | Role::External | Role::Appliance => None,
        }
    }

    fn node_output(self, node: NodeId) -> Option<Power> {
        let is_held = self.program.graph().part(node).role == Role::Comparator
            && !self.journal.has(node, Written::OUTPUT);
        is_held.then(|| Power(self.program.nodes.word(node).level()))
    }
}
