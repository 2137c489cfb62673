//! Whose updates can reach a position.

use redwire_blocks::BlockPos;

use super::{Cell, Graph, NodeId, Path, Role, within};

/// How far a wire's notifications go, and how far any block looks for its power.
pub(crate) const WIRE_RANGE: i32 = 2;
/// A node's updates go a step further than a wire's, by way of a repeater that it locks.
pub(crate) const NODE_RANGE: i32 = 3;

/// Visits, perhaps more than once, each node whose change can send any update to `pos`.
pub(crate) fn for_each_sender(graph: &Graph, pos: BlockPos, mut visit: impl FnMut(NodeId)) {
    for_each_direct_sender(graph, pos, WIRE_RANGE, &mut visit);
    // Any storm nearby may light a lamp, and that write updates its neighbours' shapes.
    for cell in graph.neighbors(pos) {
        if let Cell::Node(node) = cell
            && graph.part(node).role == Role::Lamp
        {
            for_each_direct_sender(graph, graph.part(node).pos, 1, &mut visit);
        }
    }
}

/// An appliance or a bulb is rewritten in its sources' storms, and counts within `appliance_range`.
fn for_each_direct_sender(
    graph: &Graph,
    pos: BlockPos,
    appliance_range: i32,
    visit: &mut impl FnMut(NodeId),
) {
    for (near, distance) in within(pos, NODE_RANGE) {
        let sources: &[Path] = match graph.cell(near) {
            Cell::Wire(wire) if distance <= WIRE_RANGE => &graph.reach[wire],
            Cell::Node(node) => {
                visit(node);
                let is_rewritten = graph.part(node).role.follows_at_once();
                if is_rewritten && distance <= appliance_range { &graph.inputs[node] } else { &[] }
            }
            _ => &[],
        };
        sources.iter().for_each(|from| visit(from.end()));
    }
}
