//! Everything that one source's change can touch, laid out so that its storm is cheap to run.

use ahash::AHashSet;
use redwire_blocks::{Block, BlockPos, BlockState, Direction, Kind};
use redwire_update::cooperation::{Audience, Notice, Sequence};

use super::Edge;
use super::listeners::Listeners;
use super::storm::Levels;
use crate::graph::{Cell, Graph, NodeId, Part, Path, Port, Role, Rows, WireId};

/// One call in a storm. Wires, targets and listeners are numbered within the fan-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Call {
    Wire(u16),
    Target(u16),
    Listener(u16),
    /// An observer gets a shape update from the block that it watches.
    Trigger(NodeId),
    /// The source is an observer, and schedules its own turning off.
    Rearm,
}

/// A node whose notifications matter.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub node: NodeId,
    pub role: Role,
    /// By port: the strength that the source loses on its way there, if it gets there.
    pub loss: [Option<u8>; 2],
    /// By port: whether it reads the source with no wire between.
    pub direct: [bool; 2],
    /// The fan-out's wires that it reads.
    pub taps: Vec<(Port, u16)>,
    /// It may be out of step with its inputs, so that any notification could wake it.
    pub restless: bool,
    /// The row of calls that the change of an appliance or a bulb makes.
    pub sequel: Option<u32>,
}

impl Target {
    /// What the source gives each port while it rests at `level`.
    pub fn given(&self, level: u8) -> Levels {
        self.loss.map(|loss| loss.map_or(0, |loss| level.saturating_sub(loss)))
    }

    /// Whether it is a comparator whose output can move only one way in a storm.
    pub fn is_monotone(&self) -> bool {
        self.role == Role::Comparator && !self.restless && self.loss.contains(&None)
    }
}

/// Each wire's number within the fan-out that was laid out last. It is kept from fan-out to fan-out, since
/// looking wires up is most of the work of laying one out.
#[derive(Debug, Default)]
pub(super) struct Numbering(Vec<u16>);

impl Clone for Numbering {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The part of a fan-out that is dear to make, and the same for every edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    feeders: Rows<u16>,
    calls: Rows<Call>,
    targets: Vec<Target>,
    listeners: Listeners,
}

pub(super) struct FanOut<'a> {
    numbers: &'a [u16],
    pub graph: &'a Graph,
    pub source: NodeId,
    restless: &'a dyn Fn(NodeId) -> bool,
    /// Where the circuit's listeners are, unless none can be near.
    listening: Option<&'a AHashSet<BlockPos>>,
    /// The wires that the source reaches, sorted.
    pub cone: &'a [Path],
    /// By wire: the fan-out's wires that feed it.
    pub feeders: Rows<u16>,
    /// A row for each wire's change, and then further rows.
    pub calls: Rows<Call>,
    pub targets: Vec<Target>,
    pub listeners: Listeners,
    /// The row of the calls that the source's own change makes.
    pub opening: u32,
}

impl<'a> FanOut<'a> {
    pub fn new(
        graph: &'a Graph,
        source: NodeId,
        restless: &'a dyn Fn(NodeId) -> bool,
        listening: Option<&'a AHashSet<BlockPos>>,
        numbering: &'a mut Numbering,
        layout: Option<Layout>,
    ) -> Self {
        if numbering.0.is_empty() {
            numbering.0 = vec![0; graph.wires.len()];
        }
        for (path, number) in graph.cone[source].iter().zip(0..) {
            numbering.0[path.end() as usize] = number;
        }
        let is_laid_out = layout.is_some();
        let Layout { feeders, calls, targets, listeners } = layout.unwrap_or_default();
        let mut fan_out = Self {
            graph,
            source,
            restless,
            listening,
            numbers: &numbering.0,
            cone: &graph.cone[source],
            feeders,
            calls,
            targets,
            listeners,
            opening: 0,
        };
        if !is_laid_out {
            fan_out.lay_out();
        }
        fan_out
    }

    pub fn into_layout(self) -> Layout {
        let Self { feeders, calls, targets, listeners, .. } = self;
        Layout { feeders, calls, targets, listeners }
    }

    fn lay_out(&mut self) {
        let graph = self.graph;
        for link in &graph.links[self.source] {
            let target = self.target(link.end());
            self.targets[usize::from(target)].loss[link.port() as usize] = Some(link.loss());
        }
        for path in self.cone {
            for &feeder in &graph.feeders[path.end()] {
                if let Some(feeder) = self.local(feeder) {
                    self.feeders.push(feeder);
                }
            }
            self.feeders.end_row();
            self.wire_changes(graph.wire_pos(path.end()));
        }
        for target in 0..self.targets.len() {
            if self.targets[target].role.follows_at_once() {
                self.targets[target].sequel = Some(self.calls.len() as u32);
                self.appliance_changes(self.targets[target].node);
            }
        }
    }

    /// Lays out the source's own calls for one edge. `is_on` says which other sources are on.
    pub fn open(&mut self, edge: Edge, is_on: impl Fn(NodeId) -> bool) {
        let part = *self.graph.part(self.source);
        self.opening = self.calls.len() as u32;
        // A comparator that only changes its level is not written.
        if (edge.old > 0) != (edge.new > 0) {
            self.neighbor_updates_of_a_write(&part);
            self.source_shape_updates(part.pos, &is_on);
        }
        if part.role == Role::Observer && edge.new > 0 {
            self.calls.push(Call::Rearm);
        }
        self.tell(Sequence::of(part.state.kind()).afterwards, part.pos, part.state);
        self.calls.end_row();
    }

    #[inline]
    pub fn local(&self, wire: WireId) -> Option<u16> {
        let number = self.numbers[wire as usize];
        self.cone.get(usize::from(number)).is_some_and(|path| path.end() == wire).then_some(number)
    }

    fn target(&mut self, node: NodeId) -> u16 {
        if let Some(index) = self.targets.iter().position(|target| target.node == node) {
            return index as u16;
        }
        let graph = self.graph;
        if graph.part(node).role == Role::Lamp {
            self.reshape_listeners_around(graph.part(node).pos);
        }
        let taps = graph.wire_taps[node].iter();
        let reads_source = |port| {
            graph.node_taps[node].iter().any(|tap| (tap.end(), tap.port()) == (self.source, port))
        };
        self.targets.push(Target {
            node,
            role: graph.part(node).role,
            loss: [None; 2],
            direct: Port::BOTH.map(reads_source),
            taps: taps.filter_map(|tap| Some((tap.port(), self.local(tap.end())?))).collect(),
            restless: (self.restless)(node),
            sequel: None,
        });
        self.targets.len() as u16 - 1
    }

    /// A notification that finds a block in step with inputs that do not change does nothing.
    fn notify(&mut self, pos: BlockPos, cell: Cell) {
        // Every call counts for a piston, which can read a wire that does not notify it.
        if self.is_listener(pos) {
            self.calls.push(Call::Listener(self.listeners.number(self.graph, self.cone, pos)));
        }
        let call = match cell {
            Cell::Nothing => None,
            // A wire's row has the wire's number, and a wire that has just been written is in step.
            Cell::Wire(wire) => self
                .local(wire)
                .filter(|&wire| usize::from(wire) != self.calls.len())
                .map(Call::Wire),
            Cell::Node(node) => {
                let links = &self.graph.links[self.source];
                let is_linked = links.binary_search_by_key(&node, |link| link.end()).is_ok();
                (is_linked || (self.restless)(node)).then(|| Call::Target(self.target(node)))
            }
        };
        // Whatever changes between two calls of one row makes its own, so only the first can matter.
        if let Some(call) = call.filter(|call| !self.calls.open_row().contains(call)) {
            self.calls.push(call);
        }
    }

    fn notify_neighbors(&mut self, pos: BlockPos, except: Option<Direction>) {
        let cells = self.graph.neighbors(pos);
        for side in Direction::NOTIFY_ORDER.into_iter().filter(|&side| Some(side) != except) {
            if cells[side as usize] != Cell::Nothing || self.listening.is_some() {
                self.notify(pos.offset(side), cells[side as usize]);
            }
        }
    }

    fn tell(&mut self, audience: Audience, pos: BlockPos, state: BlockState) {
        audience.for_each(pos, state, |notice| match notice {
            Notice::Block(pos) => self.notify(pos, self.graph.cell(pos)),
            Notice::Around(pos, except) => self.notify_neighbors(pos, except),
        });
    }

    fn neighbor_updates_of_a_write(&mut self, part: &Part) {
        let graph = self.graph;
        for audience in Sequence::of(part.state.kind()).during_the_write(graph.game) {
            self.tell(audience, part.pos, part.state);
        }
        if part.role == Role::Bulb {
            let nodes = part.reader_positions().into_iter().filter_map(|pos| graph.node_at(pos));
            for node in nodes.filter(|&node| graph.part(node).role == Role::Comparator) {
                self.notify(graph.part(node).pos, Cell::Node(node));
            }
        }
    }

    fn shape_updates(&mut self, pos: BlockPos) {
        self.graph.watchers(pos).for_each(|observer| self.calls.push(Call::Trigger(observer)));
        self.reshape_listeners_around(pos);
    }

    fn is_listener(&self, pos: BlockPos) -> bool {
        self.listening.is_some_and(|listeners| listeners.contains(&pos))
    }

    fn reshape_listener(&mut self, pos: BlockPos) {
        if self.is_listener(pos) {
            self.listeners.reshape(pos);
        }
    }

    fn reshape_listeners_around(&mut self, pos: BlockPos) {
        if self.listening.is_some() {
            Direction::SHAPE_ORDER.into_iter().for_each(|to| self.reshape_listener(pos.offset(to)));
        }
    }

    fn shape_update(&mut self, pos: BlockPos, side: Direction) {
        self.reshape_listener(pos.offset(side));
        if let Some(observer) = self.graph.watcher(self.graph.cell(pos.offset(side)), side) {
            self.calls.push(Call::Trigger(observer));
        }
    }

    /// A gate that locks or frees a repeater rewrites it, and that write has updates of its own.
    fn source_shape_updates(&mut self, pos: BlockPos, is_on: &impl Fn(NodeId) -> bool) {
        let graph = self.graph;
        let locked = graph.links[self.source].iter().find(|link| {
            link.port() == Port::Side && graph.part(link.end()).role == Role::Repeater
        });
        for side in Direction::SHAPE_ORDER {
            self.shape_update(pos, side);
            let lies_there = |&node: &NodeId| graph.part(node).pos == pos.offset(side);
            let Some(node) = locked.map(|link| link.end()).filter(lies_there) else { continue };
            let is_other_lock =
                |from: &&Path| from.port() == Port::Side && from.end() != self.source;
            if !graph.inputs[node].iter().filter(is_other_lock).any(|other| is_on(other.end())) {
                self.neighbor_updates_of_a_write(graph.part(node));
                self.shape_updates(graph.part(node).pos);
            }
        }
    }

    fn wire_changes(&mut self, pos: BlockPos) {
        self.shape_updates(pos);
        if self.listening.is_some() {
            for beside in Direction::HORIZONTAL_ORDER.map(|side| pos.offset(side)) {
                self.reshape_listener(beside.down());
                self.reshape_listener(beside.up());
            }
        }
        self.tell(const { Sequence::of(Kind::Wire).afterwards }, pos, Block::REDSTONE_WIRE.into());
        self.calls.end_row();
    }

    fn appliance_changes(&mut self, node: NodeId) {
        let part = *self.graph.part(node);
        self.neighbor_updates_of_a_write(&part);
        let other_half = part.positions().nth(1);
        for side in Direction::SHAPE_ORDER {
            self.shape_update(part.pos, side);
            if let Some(half) = other_half.filter(|&half| half == part.pos.offset(side)) {
                self.shape_updates(half);
            }
        }
        self.calls.end_row();
    }
}
