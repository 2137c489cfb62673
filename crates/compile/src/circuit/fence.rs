//! Sets places aside for the reference engine, each no larger than it must be.
//!
//! Marks are only ever added. The way back is to compile again.

use std::sync::Arc;

use redwire_blocks::{BlockPos, Kind, Power, power};
use redwire_world::World;

use super::{Circuit, Marks};
use crate::graph::{Cell, NodeId, Role, WireId, within};

/// How far a wire's notifications go, and how far any block looks for its power.
const WIRE_RANGE: i32 = 2;
/// A node's updates go a step further than a wire's, by way of a repeater that it locks.
const NODE_RANGE: i32 = 3;

impl Circuit {
    /// The block at `pos` is not what was compiled, so nothing that could depend on it is trusted.
    pub(super) fn fence(&mut self, world: &mut World, pos: BlockPos) {
        if !self.fenced.insert(pos) {
            return;
        }
        self.slow_down_around(pos);
        for (near, distance) in within(pos, WIRE_RANGE) {
            match self.graph.cell(near) {
                Cell::Node(node) => self.detach(world, node),
                Cell::Wire(wire) => self.detach_net(world, wire),
                Cell::Nothing => {}
            }
            match world.get(near).kind() {
                // It may now point at other blocks.
                Kind::Wire => self.detach_nodes_around(world, near),
                // It may now be covered, or have lost its other half.
                Kind::Chest if distance <= 1 => self.reading_changed(world, near),
                Kind::Air | Kind::Inert => {}
                // Its shape may no longer fit.
                _ if distance == 1 => self.slow_down_around(near),
                _ => {}
            }
        }
    }

    /// Detaches the comparators that could read `pos`, or a double chest that it is half of.
    pub(super) fn reading_changed(&mut self, world: &mut World, pos: BlockPos) {
        if !self.journal.readings_fenced.insert(pos) {
            return;
        }
        for (near, _) in within(pos, 3).filter(|(near, _)| near.y == pos.y) {
            if let Some(node) = self.graph.node_at(near)
                && self.graph.part(node).role == Role::Comparator
            {
                self.detach(world, node);
            }
        }
    }

    /// Detaches a node whose word cannot stand for it.
    pub(super) fn set_aside(&mut self, world: &mut World, node: NodeId) {
        self.detach(world, node);
        let pos = self.graph.part(node).pos;
        // No word holds a level above 15, so those who read one must read it from the world.
        if power::output(world, pos, world.get(pos)) > Power::FULL {
            self.fence(world, pos);
        }
    }

    /// Leaves a node's state to the world. Its word goes on following its level.
    pub(super) fn detach(&mut self, world: &mut World, node: NodeId) {
        if self.is(node, Marks::DETACHED) {
            return;
        }
        if !self.journal.world_is_current {
            self.write_node(world, node);
        }
        self.marks[node as usize] |= Marks::DETACHED;
        self.slow_down_around(self.graph.part(node).pos);
    }

    /// Leaves a wire to the world, with every wire that it is joined to and every node that reads them.
    pub(super) fn detach_net(&mut self, world: &mut World, wire: WireId) {
        let graph = Arc::clone(&self.graph);
        let mut open = vec![wire];
        while let Some(wire) = open.pop() {
            if self.wire_marks[wire as usize].contains(Marks::DETACHED) {
                continue;
            }
            if !self.journal.world_is_current {
                self.write_wire(world, wire);
            }
            self.wire_marks[wire as usize] |= Marks::DETACHED;
            open.extend(graph.feeders[wire].iter().chain(&graph.fed[wire]));
            let pos = graph.wire_pos(wire);
            self.slow_down_around(pos);
            for node in within(pos, NODE_RANGE).filter_map(|(near, _)| graph.node_at(near)) {
                if graph.wire_taps[node].iter().any(|tap| tap.end() == wire) {
                    self.detach(world, node);
                }
            }
        }
    }

    fn detach_nodes_around(&mut self, world: &mut World, pos: BlockPos) {
        for (near, _) in within(pos, WIRE_RANGE) {
            if let Some(node) = self.graph.node_at(near) {
                self.detach(world, node);
            }
        }
    }

    /// The block at `pos` may respond to any update, in a way that no script has.
    pub(super) fn slow_down_around(&mut self, pos: BlockPos) {
        self.for_each_node_that_updates(pos, |circuit, node| {
            circuit.marks[node as usize] |= Marks::SLOW;
            circuit.offer(node);
        });
    }

    /// Marks a gate or torch that is out of step with its inputs and has no tick to put that right.
    pub(super) fn note_if_restless(&mut self, node: NodeId) {
        if !self.nodes.word(node).needs_tick() || self.is(node, Marks::RESTLESS | Marks::DETACHED) {
            return;
        }
        self.marks[node as usize] |= Marks::RESTLESS;
        self.add_bystander(node);
    }

    /// Has the scripts of the sources around a node include the updates that it gets in passing.
    pub(super) fn add_bystander(&mut self, node: NodeId) {
        self.for_each_node_that_updates(self.graph.part(node).pos, |circuit, node| {
            circuit.marks[node as usize] |= Marks::BYSTANDERS;
            circuit.forget_scripts(node);
        });
    }

    /// Visits, perhaps more than once, each node whose change can send any update to `pos`.
    pub(super) fn for_each_node_that_updates(
        &mut self,
        pos: BlockPos,
        mut visit: impl FnMut(&mut Self, NodeId),
    ) {
        let graph = Arc::clone(&self.graph);
        for (near, distance) in within(pos, NODE_RANGE) {
            let sources = match graph.cell(near) {
                Cell::Wire(wire) if distance <= WIRE_RANGE => &graph.reach[wire],
                Cell::Node(node) => {
                    visit(self, node);
                    match graph.part(node).role {
                        // It is rewritten in the middle of its sources' storms.
                        Role::Appliance | Role::Bulb if distance <= 2 => &graph.inputs[node],
                        // Any storm nearby may light it, and the write updates its neighbours' shapes.
                        Role::Lamp if distance == 1 => {
                            self.for_each_node_that_notifies_lamp(near, &mut visit);
                            continue;
                        }
                        _ => continue,
                    }
                }
                _ => continue,
            };
            sources.iter().for_each(|from| visit(self, from.end()));
        }
    }

    fn for_each_node_that_notifies_lamp(
        &mut self,
        pos: BlockPos,
        visit: &mut impl FnMut(&mut Self, NodeId),
    ) {
        let graph = Arc::clone(&self.graph);
        for (near, distance) in within(pos, NODE_RANGE) {
            match graph.cell(near) {
                Cell::Node(node) if distance == 1 && graph.part(node).role.follows_at_once() => {
                    graph.inputs[node].iter().for_each(|from| visit(self, from.end()));
                }
                Cell::Node(node) => visit(self, node),
                Cell::Wire(wire) if distance <= WIRE_RANGE => {
                    graph.reach[wire].iter().for_each(|from| visit(self, from.end()));
                }
                _ => {}
            }
        }
    }
}
