//! Which node can change which, by power or by being watched, and the order that follows.

use redwire_blocks::{Direction, Kind, signal};
use redwire_world::World;

use crate::tables::{Cell, Rows, Tables};
use crate::{Netlist, Node, NodeId, NodeKind, Opaque};

#[derive(Clone, Debug)]
pub(crate) struct Dependencies {
    causes: Rows<u32>,
    effects: Rows<u32>,
}

impl Dependencies {
    pub fn of(tables: &Tables, world: &World) -> Self {
        let (mut causes, mut row) = (Rows::default(), Vec::new());
        for (node, id) in tables.nodes.iter().zip(0..) {
            row.extend(tables.inputs[id].iter().map(|path| path.end()));
            add_watched(&mut row, tables, world, node);
            row.sort_unstable();
            row.dedup();
            causes.push_row(row.drain(..));
        }
        let effects = causes.transposed(tables.nodes.len(), |effect, cause| (cause, effect));
        Self { causes, effects }
    }
}

/// Adds the nodes that can change what an observer faces or a comparator reads.
fn add_watched(row: &mut Vec<u32>, tables: &Tables, world: &World, node: &Node) {
    let Some(watched) = node.watches() else { return };
    match tables.cells.get(watched) {
        Cell::Node(other) => row.push(other),
        Cell::Wire(wire) if node.kind == NodeKind::Observer => {
            row.extend(tables.reach[wire].iter().map(|path| path.end()));
        }
        _ => {}
    }
    let state = world.get(watched);
    if state.block().slots().is_none() {
        return;
    }
    let partner =
        (state.kind() == Kind::Chest).then(|| signal::chest_partner(world, watched, state));
    for half in [Some(watched), partner.flatten()].into_iter().flatten() {
        for (side, cell) in Direction::QUERY_ORDER.into_iter().zip(tables.cells.neighbors(half)) {
            if let Cell::Node(other) = cell
                && reaches_into(&tables.nodes[other as usize], side)
            {
                row.push(other);
            }
        }
    }
}

/// Whether a node can put items into the block on whose `side` it lies, or take them from it.
fn reaches_into(node: &Node, side: Direction) -> bool {
    let kind = node.state.kind();
    match node.kind {
        NodeKind::Opaque(Opaque::Carrier) if kind == Kind::Crafter => true,
        NodeKind::Opaque(Opaque::Carrier) if matches!(kind, Kind::Hopper | Kind::Dispenser) => {
            node.state.facing() == Some(side.opposite())
                || (kind == Kind::Hopper && side == Direction::Down)
        }
        _ => false,
    }
}

impl Netlist {
    /// The nodes that can change a node, each once: its drivers, the node that it
    /// [watches](Node::watches), the drivers of wire that it watches, and the hoppers, droppers and
    /// crafters at a container that it watches. A [mover](Opaque::Mover) can change any node.
    pub fn causes(&self, node: NodeId) -> impl ExactSizeIterator<Item = NodeId> + Clone {
        self.dependencies.causes[node.0].iter().copied().map(NodeId)
    }

    /// The nodes that have a node among their [causes](Self::causes).
    pub fn effects(&self, node: NodeId) -> impl ExactSizeIterator<Item = NodeId> + Clone {
        self.dependencies.effects[node.0].iter().copied().map(NodeId)
    }

    /// These nodes, their causes, the causes of those, and so on. Each comes after its causes,
    /// unless it is in one of the [loops](Self::loops).
    pub fn upstream(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        walk(&self.dependencies.causes, nodes, &mut vec![false; self.nodes().len()])
    }

    /// These nodes, their effects, the effects of those, and so on. Each comes before its effects,
    /// unless it is in one of the [loops](Self::loops).
    pub fn downstream(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let mut order =
            walk(&self.dependencies.effects, nodes, &mut vec![false; self.nodes().len()]);
        order.reverse();
        order
    }

    /// The largest groups of nodes in which each can change each, itself included. A group comes
    /// after those upstream of it.
    pub fn loops(&self) -> Vec<Vec<NodeId>> {
        // Kosaraju's algorithm: in this order, a walk upstream cannot leave its own group.
        let mut is_seen = vec![false; self.nodes().len()];
        let groups = (self.downstream(self.nodes()).into_iter())
            .map(|node| walk(&self.dependencies.causes, [node], &mut is_seen));
        let is_loop = |group: &Vec<NodeId>| match group[..] {
            [] => false,
            [node] => self.causes(node).any(|cause| cause == node),
            _ => true,
        };
        groups.filter(is_loop).collect()
    }
}

/// Depth first along `edges`. Lists each node not yet seen after all that it leads to.
fn walk(
    edges: &Rows<u32>,
    roots: impl IntoIterator<Item = NodeId>,
    is_seen: &mut [bool],
) -> Vec<NodeId> {
    let mut is_new = |node: u32| !std::mem::replace(&mut is_seen[node as usize], true);
    let (mut order, mut stack) = (Vec::new(), Vec::new());
    for NodeId(root) in roots {
        if is_new(root) {
            stack.push((root, edges[root].iter()));
        }
        while let Some((node, rest)) = stack.last_mut() {
            match rest.find(|&&next| is_new(next)) {
                Some(&next) => stack.push((next, edges[next].iter())),
                None => {
                    order.push(NodeId(*node));
                    stack.pop();
                }
            }
        }
    }
    order
}
