//! Numbers the nodes so that those which fire together lie together in memory.
//!
//! A large circuit runs at the speed of its cache misses. In the world's order, the eight repeaters
//! on one vertical line are in eight cache lines; in this order they share two, and a chain is one run.

use redwire_blocks::BlockView;
use redwire_netlist::tables::Tables;
use redwire_world::World;

use super::{Cell, Graph, NodeId, Part, Path};

impl Graph {
    /// Takes the tables over one by one, so that no more than one is held twice.
    pub(super) fn renumbered(tables: Tables, world: &World) -> Self {
        let order = firing_order(&tables);
        let Tables { mut cells, nodes, wires, feeders, fed, mut reach, links, .. } = tables;
        drop(links);
        let mut numbers = vec![0; order.len()];
        for (&node, number) in order.iter().zip(0..) {
            numbers[node as usize] = number;
            cells.set(nodes[node as usize].pos, Cell::Node(number));
        }
        let renumbered =
            |path: Path| Path::new(numbers[path.end() as usize], path.port(), path.loss());
        let parts = order.iter().map(|&node| Part::of(world, &nodes[node as usize])).collect();
        drop(nodes);
        reach.map_in_place(renumbered);
        let inputs = tables.inputs.reordered(&order, renumbered);
        Self {
            cone: tables.cone.reordered(&order, |path| path),
            wire_taps: tables.wire_taps.reordered(&order, |path| path),
            node_taps: tables.node_taps.reordered(&order, renumbered),
            links: inputs.transposed(order.len(), Path::reversed),
            game: world.game(),
            cells,
            parts,
            wires,
            feeders,
            fed,
            reach,
            inputs,
            ..Self::default()
        }
    }
}

/// Depth first, except that all the targets of one source come before any of theirs.
fn firing_order(tables: &Tables) -> Vec<NodeId> {
    let mut order = Vec::with_capacity(tables.nodes.len());
    let mut is_placed = vec![false; tables.nodes.len()];
    let mut open = Vec::new();
    // Starting where signals fan out keeps a line's targets from being taken one by one.
    let (wide, narrow): (Vec<_>, Vec<_>) =
        (0..tables.nodes.len() as NodeId).partition(|&node| tables.links[node].len() > 2);
    for root in wide.into_iter().chain(narrow) {
        if !std::mem::replace(&mut is_placed[root as usize], true) {
            order.push(root);
            open.push(root);
        }
        while let Some(source) = open.pop() {
            let first = order.len();
            let targets = tables.links[source].iter().map(|link| link.end());
            order.extend(
                targets.filter(|&node| !std::mem::replace(&mut is_placed[node as usize], true)),
            );
            // Sources that share a wire are read together, as one another's key.
            for index in first..order.len() {
                let wires = tables.cone[order[index]].first().into_iter();
                let rivals =
                    wires.flat_map(|wire| &tables.reach[wire.end()]).map(|from| from.end());
                order.extend(
                    rivals.filter(|&node| !std::mem::replace(&mut is_placed[node as usize], true)),
                );
            }
            open.extend(order[first..].iter().rev());
        }
    }
    order
}
