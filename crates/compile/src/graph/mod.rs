//! The netlist, lowered for the engine: which source reaches which wire and which input, and at
//! what loss.
//!
//! It never changes once it is built, so clones of an engine share it.

mod numbering;
mod part;
mod retrace;
mod senders;

use redwire_blocks::{BlockBox, BlockPos, BlockState, BlockView, Direction, Game, Kind, support};
use redwire_netlist::Node;
pub(crate) use redwire_netlist::Reading;
pub(crate) use redwire_netlist::tables::{Cell, Path, Port, Rows, read_by};
use redwire_netlist::tables::{Cells, Tables};
use redwire_update::cooperation::ignores_updates;
use redwire_world::World;

pub(crate) use self::part::{Part, Role, signature};
pub(crate) use self::retrace::{node_holds, wire_holds};
pub(crate) use self::senders::{NODE_RANGE, WIRE_RANGE, for_each_sender};

/// An index into [`Graph::parts`], and into every other table of nodes.
pub(crate) type NodeId = u32;
/// An index into [`Graph::wires`].
pub(crate) type WireId = u32;

/// The numbers of all their pending ticks must lie within 32 bits of one another.
const MAX_NODES: usize = 1 << 23;

/// A block can change one two steps away, which a node's updates may then reach.
const MARGIN: i32 = 2 + NODE_RANGE;

#[derive(Debug, Default)]
pub(crate) struct Graph {
    cells: Cells,
    /// Outside this, no block can bear on a node or a wire.
    surroundings: Option<BlockBox>,
    pub game: Game,
    pub has_observers: bool,
    /// How many tallies the parts use, besides tally 0.
    pub tallies: u32,
    pub parts: Vec<Part>,
    pub wires: Vec<BlockPos>,
    /// The blocks that respond to updates and that only the reference engine can run.
    pub listeners: Vec<BlockPos>,
    /// By wire: the wires that it takes power from.
    pub feeders: Rows<WireId>,
    /// By wire: the wires that take power from it.
    pub fed: Rows<WireId>,
    /// By node: the wires that its output reaches, sorted.
    pub cone: Rows<Path>,
    /// By wire: the nodes that reach it.
    pub reach: Rows<Path>,
    /// By node: the nodes that reach its inputs, each once for each input.
    pub inputs: Rows<Path>,
    /// By node: the inputs that it reaches.
    pub links: Rows<Path>,
    /// By node: the wires that its inputs read.
    pub wire_taps: Rows<Path>,
    /// By node: the nodes that its inputs read with no wire between.
    pub node_taps: Rows<Path>,
}

impl Graph {
    /// `None` if the world is too large to compile.
    pub fn of(world: &World) -> Option<Self> {
        let mut listeners = Vec::new();
        // Tracing the other nodes, such as pistons, would be wasted.
        let tables = Tables::of(world, MAX_NODES, |pos, state| {
            let node = Node::at(world, pos, state)?;
            let role = Role::of(world.game(), &node);
            if role.is_none_or(|role| role == Role::External)
                && responds_to_updates(world, pos, state)
            {
                listeners.push(pos);
            }
            role.and(Some(node))
        });
        let mut graph = Self { listeners, ..Self::renumbered(tables.ok()?, world) };
        graph.has_observers = graph.parts.iter().any(|part| part.role == Role::Observer);
        graph.assign_tallies();
        let positions = graph.parts.iter().map(|part| part.pos).chain(graph.wires.iter().copied());
        let margin = BlockPos::new(MARGIN, MARGIN, MARGIN);
        graph.surroundings = BlockBox::around(positions)
            .map(|cells| BlockBox::new(cells.min - margin, cells.max + margin));
        Some(graph)
    }

    /// Tallies are numbered in the order of their nodes, so that they lie together as those do.
    fn assign_tallies(&mut self) {
        let comparators =
            self.parts.iter_mut().zip(0..).filter(|(part, _)| part.role == Role::Comparator);
        for (part, node) in comparators {
            for port in Port::BOTH {
                if self.inputs[node].iter().filter(|path| path.port() == port).count() > 1 {
                    self.tallies += 1;
                    part.tallies[port as usize] = self.tallies;
                }
            }
        }
    }

    #[inline]
    pub fn cell(&self, pos: BlockPos) -> Cell {
        self.cells.get(pos)
    }

    /// Whether the block at `pos` can have nothing to do with any node or wire.
    #[inline]
    pub fn is_far_from(&self, pos: BlockPos) -> bool {
        !self.surroundings.is_some_and(|surroundings| surroundings.contains(pos))
    }

    /// The six adjacent cells, in `Direction::QUERY_ORDER`.
    #[inline]
    pub fn neighbors(&self, pos: BlockPos) -> [Cell; 6] {
        self.cells.neighbors(pos)
    }

    #[inline]
    pub fn node_at(&self, pos: BlockPos) -> Option<NodeId> {
        match self.cell(pos) {
            Cell::Node(node) => Some(node),
            _ => None,
        }
    }

    pub fn torch_at(&self, pos: BlockPos) -> Option<NodeId> {
        self.node_at(pos).filter(|&node| self.part(node).role == Role::Torch)
    }

    /// The observers that watch a position, in the order in which shape updates reach them.
    #[inline]
    pub fn watchers(&self, pos: BlockPos) -> impl Iterator<Item = NodeId> + use<> {
        let found = self.has_observers.then(|| {
            let cells = self.neighbors(pos);
            Direction::SHAPE_ORDER.map(|side| self.watcher(cells[side as usize], side))
        });
        found.into_iter().flatten().flatten()
    }

    /// The node in `cell`, if it is an observer that watches the block on whose `side` it lies.
    #[inline]
    pub fn watcher(&self, cell: Cell, side: Direction) -> Option<NodeId> {
        let Cell::Node(node) = cell else { return None };
        let part = self.part(node);
        (part.role == Role::Observer && part.state.facing() == Some(side.opposite()))
            .then_some(node)
    }

    #[inline]
    pub fn part(&self, node: NodeId) -> &Part {
        &self.parts[node as usize]
    }

    #[inline]
    pub fn wire_pos(&self, wire: WireId) -> BlockPos {
        self.wires[wire as usize]
    }

    /// Whether the node is a comparator that reads a bulb.
    pub fn reads_a_bulb(&self, node: NodeId) -> bool {
        self.node_taps[node].iter().any(|tap| self.part(tap.end()).role == Role::Bulb)
    }

    pub fn nodes(&self) -> std::ops::Range<NodeId> {
        0..self.parts.len() as NodeId
    }
}

/// Whether an update could make the block do anything while only power changes around it.
pub(crate) fn responds_to_updates(world: &World, pos: BlockPos, state: BlockState) -> bool {
    match state.kind() {
        Kind::Air | Kind::Inert | Kind::Target => false,
        Kind::PressurePlate => !support::is_supported(world, pos, state),
        _ => !ignores_updates(world, pos, state),
    }
}

/// Every position at most `radius` steps along the axes from `center`, with its distance.
pub(crate) fn within(center: BlockPos, radius: i32) -> impl Iterator<Item = (BlockPos, i32)> {
    (-radius..=radius).flat_map(move |y| {
        let rest = radius - y.abs();
        (-rest..=rest).flat_map(move |z| {
            let rest = rest - z.abs();
            (-rest..=rest)
                .map(move |x| (center + BlockPos::new(x, y, z), x.abs() + y.abs() + z.abs()))
        })
    })
}
