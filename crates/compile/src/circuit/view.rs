//! The states that the circuit holds, as blocks.

use redwire_blocks::{BlockPos, BlockState, BlockView, Power, Property, wire};
use redwire_world::World;

use super::{Circuit, Marks};
use crate::graph::{Cell, NodeId, Role, WireId};

impl Circuit {
    /// The state at `pos`, given the one that the world has.
    #[inline]
    pub fn block(&self, pos: BlockPos, stored: BlockState) -> BlockState {
        match self.graph.cell(pos) {
            Cell::Nothing => None,
            Cell::Node(node) => self.node_state(node),
            Cell::Wire(wire) => self.wire_state(wire, stored),
        }
        .unwrap_or(stored)
    }

    /// A comparator's output, unless the world has it.
    pub fn comparator_output(&self, pos: BlockPos) -> Option<Power> {
        self.node_output(self.graph.node_at(pos)?)
    }

    /// Brings the world up to date. The circuit goes on as it was.
    pub fn write_world(&self, world: &mut World) {
        for wire in 0..self.graph.wires.len() as WireId {
            self.write_wire(world, wire);
        }
        for node in self.graph.nodes() {
            self.write_node(world, node);
        }
    }

    pub(super) fn write_wire(&self, world: &mut World, wire: WireId) {
        let pos = self.graph.wire_pos(wire);
        if let Some(state) = self.wire_state(wire, world.get(pos)) {
            world.set(pos, state);
        }
    }

    pub(super) fn write_node(&self, world: &mut World, node: NodeId) {
        let pos = self.graph.part(node).pos;
        if let Some(state) = self.node_state(node) {
            world.set(pos, state);
        }
        // The block may have been replaced by the job under way.
        if let Some(output) = self.node_output(node)
            && output != world.comparator_output(pos)
            && world.block(pos).block() == self.graph.part(node).state.block()
        {
            world.block_entity_or_new(pos).output = output;
        }
    }

    /// The world always has a wire's shape.
    #[inline]
    fn wire_state(&self, wire: WireId, stored: BlockState) -> Option<BlockState> {
        let in_world =
            self.wire_marks[wire as usize].intersects(Marks::DETACHED | Marks::STATE_WRITTEN);
        (!in_world).then(|| wire::with_power(stored, Power(self.wire_level(wire))))
    }

    fn node_state(&self, node: NodeId) -> Option<BlockState> {
        if self.is(node, Marks::DETACHED | Marks::STATE_WRITTEN) {
            return None;
        }
        let (part, word) = (self.graph.part(node), self.nodes.word(node));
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
            Role::Constant | Role::Mirror | Role::Appliance => None,
        }
    }

    fn node_output(&self, node: NodeId) -> Option<Power> {
        let held = self.graph.part(node).role == Role::Comparator
            && !self.is(node, Marks::DETACHED | Marks::OUTPUT_WRITTEN);
        held.then(|| Power(self.nodes.word(node).level()))
    }
}
