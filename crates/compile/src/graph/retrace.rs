//! Traces single nodes and wires again, to find whether the graph still describes them.

use redwire_blocks::support;
use redwire_netlist::Node;
use redwire_world::World;

use super::{Graph, NodeId, Part, Role, WireId, signature};

/// Whether the node is still there, and has the inputs and the outputs that it was compiled with.
pub(crate) fn node_holds(graph: &Graph, world: &World, id: NodeId) -> bool {
    let old = graph.part(id);
    let state = world.get(old.pos);
    let is_there = state == old.state || signature(state) == signature(old.state);
    let node = Node::at(world, old.pos, state)
        .filter(|node| is_there && Role::of(graph.game, node) == Some(old.role));
    let Some(node) = node else { return false };

    let new = Part::of(world, &node);
    let (mut wires, mut nodes, mut powered) = (Vec::new(), Vec::new(), Vec::new());
    graph.cells.add_taps(world, &node, &mut wires, &mut nodes);
    graph.cells.for_each_wire_powered_by(world, &node, |wire| powered.push(wire));
    powered.sort_unstable();
    powered.dedup();
    let was_powered = graph.cone[id].iter().filter(|path| path.loss() == 0).map(|path| path.end());

    support::is_supported(world, old.pos, state)
        && (new.reading, new.feeds_a_gate) == (old.reading, old.feeds_a_gate)
        && new.conducting_sides == old.conducting_sides
        && wires == graph.wire_taps[id]
        && nodes == graph.node_taps[id]
        && was_powered.eq(powered)
}

/// Whether the wire still has its floor, and takes power from the wires that it was compiled with.
pub(crate) fn wire_holds(graph: &Graph, world: &World, wire: WireId) -> bool {
    let pos = graph.wire_pos(wire);
    let (mut known, mut is_same) = (graph.feeders[wire].iter(), true);
    graph.cells.for_each_feeder(world, pos, |feeder| is_same &= known.next() == Some(&feeder));
    is_same && known.next().is_none() && support::is_supported(world, pos, world.get(pos))
}
