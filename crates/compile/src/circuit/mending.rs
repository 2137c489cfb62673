//! Wire whose stored shape does not fit its surroundings, as pasting and rotating leave it.
//!
//! Power goes by the shape that wire should have, so the graph is right all along. But the first
//! shape update from the proper side mends the stored shape, and that write must happen when the game
//! makes it. So a node near such wire is *wary*: it checks before each edge, leaves an edge that could
//! mend something to the reference engine, and stops checking once nothing is left for it to mend.

use redwire_blocks::wire::{self, Link};
use redwire_blocks::{BlockPos, Direction, Kind};
use redwire_world::World;

use super::program::{Marking, Program};
use crate::graph::{NodeId, Port, Role, WireId, for_each_sender};
use crate::script::Edge;

/// Whether a wary node's edge could mend a wire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mends {
    Perhaps,
    NotThisTime,
    /// Nor could any later one.
    Never,
}

/// Takes account of a wire's stored shape, when it is compiled and whenever that may not fit.
pub(super) fn check_shape(marking: &mut Marking, wire: WireId) {
    let (graph, pos) = (marking.graph, marking.graph.wire_pos(wire));
    // These are written by scripts' steps, at times that no check before an edge could know.
    let is_mended_unforeseeably = Direction::SHAPE_ORDER.into_iter().any(|side| {
        let neighbor = graph.node_at(pos.offset(side)).map(|node| graph.part(node).role);
        matches!(neighbor, Some(Role::Lamp | Role::Appliance | Role::Bulb))
            && is_mended(marking.world, pos, side)
    });
    if is_mended_unforeseeably {
        return marking.detach_net(wire);
    }
    for_each_sender(graph, pos, |sender| marking.set_wary(sender, true));
}

#[cold]
pub(super) fn edge_mends(program: &Program, world: &World, node: NodeId, edge: Edge) -> Mends {
    let graph = program.graph();
    let locked = (graph.links[node].iter())
        .filter(|link| link.port() == Port::Side && graph.part(link.end()).role == Role::Repeater);
    let mut written = locked.map(|link| link.end()).chain([node]);
    if written.any(|node| write_mends(world, graph.part(node).pos)) {
        return Mends::Perhaps;
    }
    let mut answer = Mends::Never;
    for path in
        graph.cone[node].iter().filter(|path| write_mends(world, graph.wire_pos(path.end())))
    {
        let others = graph.reach[path.end()].iter().filter(|from| from.end() != node);
        let baseline = others.map(|from| program.level_at_end(*from)).fold(0, u8::max);
        let [old, new] =
            [edge.old, edge.new].map(|level| level.saturating_sub(path.loss()).max(baseline));
        if old != new {
            return Mends::Perhaps;
        }
        answer = Mends::NotThisTime;
    }
    answer
}

/// Whether the shape updates that follow a write at `pos` would change a wire.
fn write_mends(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    Direction::SHAPE_ORDER.into_iter().any(|side| {
        let beside = pos.offset(side);
        let goes_diagonally =
            wire::stored_link(state, side) != Link::None && world.get(beside).kind() != Kind::Wire;
        let mends = |pos| is_mended(world, pos, side.opposite());
        mends(beside) || (goes_diagonally && (mends(beside.down()) || mends(beside.up())))
    })
}

fn is_mended(world: &World, pos: BlockPos, side: Direction) -> bool {
    let state = world.get(pos);
    wire::after_shape_update(world, pos, state, side) != state
}
