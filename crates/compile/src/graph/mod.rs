//! The geometry of a circuit: which source reaches which wire and which input, and at what loss.
//!
//! It never changes once it is built, so clones of an engine share it.

pub(crate) mod appliance;
mod inputs;
mod numbering;
mod part;
mod wiring;

use redwire_blocks::{BlockPos, BlockState, BlockView, Direction, Game, Kind, support};
use redwire_update::cooperation::is_deaf;
use redwire_world::{Sections, World};

pub(crate) use self::part::{Part, Reading, Role, read_by, signature};
use crate::rows::Rows;

/// An index into [`Graph::parts`], and into every other table of nodes.
pub(crate) type NodeId = u32;
/// An index into [`Graph::wires`].
pub(crate) type WireId = u32;

/// The numbers of all their pending ticks must lie within 32 bits of one another.
const MAX_NODES: usize = 1 << 23;
/// A [`Path`] has 27 bits for its end.
const MAX_WIRES: usize = 1 << 27;

/// What the graph has at a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cell {
    #[default]
    Nothing,
    Node(NodeId),
    Wire(WireId),
}

/// A [`Cell`] in four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PackedCell(u32);

impl PackedCell {
    fn node(node: NodeId) -> Self {
        Self(node << 2 | 1)
    }

    fn wire(wire: WireId) -> Self {
        Self(wire << 2 | 2)
    }

    #[inline]
    fn unpack(self) -> Cell {
        match self.0 & 3 {
            0 => Cell::Nothing,
            1 => Cell::Node(self.0 >> 2),
            _ => Cell::Wire(self.0 >> 2),
        }
    }
}

/// One of a node's two inputs. A repeater's side is its lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    Front,
    Side,
}

impl Port {
    pub const BOTH: [Self; 2] = [Self::Front, Self::Side];
}

/// The far end of a way that power takes, the strength lost on it, and the input that it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(u32);

impl Path {
    #[inline]
    fn new(end: u32, port: Port, loss: u8) -> Self {
        Self(end << 5 | (port as u32) << 4 | u32::from(loss))
    }

    #[inline]
    pub fn end(self) -> u32 {
        self.0 >> 5
    }

    #[inline]
    pub fn port(self) -> Port {
        if self.0 & 16 == 0 { Port::Front } else { Port::Side }
    }

    #[inline]
    pub fn loss(self) -> u8 {
        self.0 as u8 & 15
    }

    /// The same path seen from its far end, for [`Rows::transposed`].
    fn reversed(from: u32, path: Self) -> (u32, Self) {
        (path.end(), Self::new(from, path.port(), path.loss()))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    cells: Sections<PackedCell>,
    pub game: Game,
    pub has_observers: bool,
    /// How many tallies the parts use, besides tally 0.
    pub tallies: u32,
    pub parts: Vec<Part>,
    pub wires: Vec<BlockPos>,
    /// The blocks that respond to updates and that only the reference engine can run.
    pub foreign: Vec<BlockPos>,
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
        let mut graph = Self { game: world.game(), ..Self::default() };
        for (pos, state) in world.blocks() {
            if state.kind() == Kind::Wire {
                graph.cells.set(pos, PackedCell::wire(graph.wires.len() as WireId));
                graph.wires.push(pos);
                continue;
            }
            let part = Part::at(world, pos, state);
            if let Some(part) = part {
                graph.cells.set(pos, PackedCell::node(graph.parts.len() as NodeId));
                graph.parts.push(part);
            }
            if part.is_none_or(|part| part.role == Role::Mirror)
                && responds_to_updates(world, pos, state)
            {
                graph.foreign.push(pos);
            }
        }
        if graph.parts.len() > MAX_NODES || graph.wires.len() > MAX_WIRES {
            return None;
        }
        graph.has_observers = graph.parts.iter().any(|part| part.role == Role::Observer);
        graph.trace_wires(world);
        graph.trace_inputs(world);
        graph.renumber();
        graph.assign_tallies();
        Some(graph)
    }

    #[inline]
    pub fn cell(&self, pos: BlockPos) -> Cell {
        self.cells.get(pos).unpack()
    }

    /// The six adjacent cells, in `Direction::QUERY_ORDER`.
    #[inline]
    pub fn neighbors(&self, pos: BlockPos) -> [Cell; 6] {
        self.cells.neighbors(pos).map(PackedCell::unpack)
    }

    #[inline]
    pub fn node_at(&self, pos: BlockPos) -> Option<NodeId> {
        match self.cell(pos) {
            Cell::Node(node) => Some(node),
            _ => None,
        }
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

fn responds_to_updates(world: &World, pos: BlockPos, state: BlockState) -> bool {
    match state.kind() {
        Kind::Air | Kind::Inert | Kind::Target => false,
        Kind::PressurePlate => !support::is_supported(world, pos, state),
        _ => !is_deaf(world, pos, state),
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
