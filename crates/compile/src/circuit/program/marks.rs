//! Which nodes and wires need more care than their words and scripts give.
//!
//! A mark lasts until the circuit is compiled again, but for `WARY` and `PROBED`. Marks change only
//! through a [`Marking`], and only [`Paused::mark`](super::Paused::mark) makes one.

use ahash::AHashSet;
use bitflags::bitflags;
use redwire_blocks::{BlockPos, Direction, Kind, Power, power};
use redwire_world::World;

use crate::graph::{
    Cell, Graph, NODE_RANGE, NodeId, Role, WIRE_RANGE, WireId, for_each_sender, read_by,
    responds_to_updates, within,
};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Mark: u8 {
        /// It may be out of step with its inputs, so that any notification could wake it.
        const RESTLESS = 1;
        /// Its updates could reach a restless node, an observer or a listener, so its scripts keep
        /// the *stray* updates, which go to blocks that it does not power.
        const SENDS_STRAYS = 2;
        /// An edge of it might mend the shape of a wire.
        const WARY = 4;
        /// The world has its state. Its word only follows its level.
        const DETACHED = 8;
        /// Its updates could reach something detached, so the reference engine runs its ticks.
        const SLOW = 16;
        /// A probe depends on it.
        const PROBED = 32;
    }
}

#[derive(Clone, Debug)]
pub struct Marks {
    nodes: Vec<Mark>,
    detached_wires: Vec<bool>,
    listeners: AHashSet<BlockPos>,
    /// The positions around which the graph is no longer trusted.
    set_aside: AHashSet<BlockPos>,
    /// The positions whose readers are all detached.
    changed_readings: AHashSet<BlockPos>,
}

impl Marks {
    pub(super) fn new(graph: &Graph) -> Self {
        Self {
            nodes: vec![Mark::empty(); graph.parts.len()],
            detached_wires: vec![false; graph.wires.len()],
            listeners: AHashSet::new(),
            set_aside: AHashSet::new(),
            changed_readings: AHashSet::new(),
        }
    }

    /// Whether a node has any of these marks.
    #[inline]
    pub fn has(&self, node: NodeId, marks: Mark) -> bool {
        self.nodes[node as usize].intersects(marks)
    }

    #[inline]
    pub fn is_wire_detached(&self, wire: WireId) -> bool {
        self.detached_wires[wire as usize]
    }

    /// Whether the circuit holds the state of what is in a cell.
    #[inline]
    pub fn is_attached(&self, cell: Cell) -> bool {
        match cell {
            Cell::Nothing => false,
            Cell::Node(node) => !self.has(node, Mark::DETACHED),
            Cell::Wire(wire) => !self.is_wire_detached(wire),
        }
    }

    pub fn listeners(&self) -> &AHashSet<BlockPos> {
        &self.listeners
    }
}

/// What a marking has detached. The world is still to be given these states.
#[derive(Default)]
#[must_use]
pub struct Detached {
    pub nodes: Vec<NodeId>,
    pub wires: Vec<WireId>,
}

impl Detached {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.wires.is_empty()
    }
}

/// A change of marks under way. Each of its methods marks no more than it must.
pub struct Marking<'a> {
    pub graph: &'a Graph,
    /// It has the right type of block everywhere, but perhaps not the right power.
    pub world: &'a World,
    marks: &'a mut Marks,
    /// The nodes whose scripts, or whose way of being run, may no longer do.
    outdated: Vec<NodeId>,
    detached: Detached,
}

impl<'a> Marking<'a> {
    pub(super) fn new(graph: &'a Graph, world: &'a World, marks: &'a mut Marks) -> Self {
        Self { graph, world, marks, outdated: Vec::new(), detached: Detached::default() }
    }

    /// The outdated nodes, each once, and what has been detached.
    pub(super) fn finish(mut self) -> (Vec<NodeId>, Detached) {
        self.outdated.sort_unstable();
        self.outdated.dedup();
        (self.outdated, self.detached)
    }

    pub fn marks(&self) -> &Marks {
        self.marks
    }

    /// Says whether that has changed anything.
    fn set(&mut self, node: NodeId, mark: Mark, has_it: bool) -> bool {
        let changes = self.marks.has(node, mark) != has_it;
        if changes {
            self.marks.nodes[node as usize].set(mark, has_it);
            self.outdated.push(node);
        }
        changes
    }

    pub fn set_wary(&mut self, node: NodeId, is_wary: bool) {
        self.set(node, Mark::WARY, is_wary);
    }

    pub fn set_probed(&mut self, node: NodeId, is_probed: bool) {
        let part = self.graph.part(node);
        // The steps that notify a lamp say whether it is watched.
        if self.set(node, Mark::PROBED, is_probed) && part.role == Role::Lamp {
            for_each_sender(self.graph, part.pos, |sender| self.outdated.push(sender));
        }
    }

    pub fn set_slow(&mut self, node: NodeId) {
        self.set(node, Mark::SLOW, true);
    }

    pub fn set_restless(&mut self, node: NodeId) {
        if self.set(node, Mark::RESTLESS, true) {
            self.keep_strays_to(self.graph.part(node).pos);
        }
    }

    /// Has the scripts of the sources around `pos` keep the updates that it gets in passing.
    pub fn keep_strays_to(&mut self, pos: BlockPos) {
        for_each_sender(self.graph, pos, |sender| {
            self.marks.nodes[sender as usize] |= Mark::SENDS_STRAYS;
            self.outdated.push(sender);
        });
    }

    /// Makes a listener of `pos`, if its block is one that no node stands for and updates could move.
    pub fn listen_at(&mut self, pos: BlockPos) {
        let state = self.world.get(pos);
        if matches!(state.kind(), Kind::Air | Kind::Inert) || self.marks.listeners.contains(&pos) {
            return;
        }
        let has_a_stand_in = match self.graph.cell(pos) {
            Cell::Node(node) => self.graph.part(node).role != Role::External,
            cell => cell != Cell::Nothing,
        };
        if has_a_stand_in || !responds_to_updates(self.world, pos, state) {
            return;
        }
        self.marks.listeners.insert(pos);
        self.keep_strays_to(pos);
        // A lamp goes out with no script.
        for cell in self.graph.neighbors(pos) {
            if let Cell::Node(node) = cell
                && self.graph.part(node).role == Role::Lamp
            {
                self.set_slow(node);
            }
        }
    }

    /// The block at `pos` is not what was compiled, so nothing that could depend on it is trusted.
    pub fn set_aside(&mut self, pos: BlockPos) {
        if !self.marks.set_aside.insert(pos) {
            return;
        }
        self.slow_down_around(pos);
        for (near, _) in within(pos, WIRE_RANGE) {
            match self.graph.cell(near) {
                Cell::Node(node) => self.detach(node),
                Cell::Wire(wire) => self.detach_net(wire),
                Cell::Nothing => {}
            }
            // It may now point at other blocks.
            if self.world.get(near).kind() == Kind::Wire {
                let graph = self.graph;
                let around = within(near, WIRE_RANGE).filter_map(|(pos, _)| graph.node_at(pos));
                around.for_each(|node| self.detach(node));
            }
        }
    }

    /// Detaches the comparators that could read `pos`, or a double chest that it is half of.
    pub fn reading_changed(&mut self, pos: BlockPos) {
        if !self.marks.changed_readings.insert(pos) {
            return;
        }
        let halves = Direction::HORIZONTAL_ORDER.map(|side| pos.offset(side));
        for (near, _) in within(pos, 3).filter(|(near, _)| near.y == pos.y) {
            let Some(node) = self.graph.node_at(near) else { continue };
            let part = self.graph.part(node);
            if let (Role::Comparator, Some(facing)) = (part.role, part.state.facing()) {
                // Even behind air: it is looked at once, and a block may fill the gap later.
                let is_in_line =
                    [1, 2].into_iter().any(|steps| near.offset_by(facing, steps) == pos);
                let read = read_by(self.world, near, facing);
                if is_in_line
                    || (self.world.get(read).kind() == Kind::Chest && halves.contains(&read))
                {
                    self.detach(node);
                }
            }
        }
    }

    /// Detaches a node whose word cannot stand for it. The world must have its state.
    pub fn detach_unsound(&mut self, node: NodeId) {
        self.detach(node);
        let pos = self.graph.part(node).pos;
        // No word holds a level above 15, so those who read one must read it from the world.
        if power::output(self.world, pos, self.world.get(pos)) > Power::FULL {
            self.set_aside(pos);
        }
    }

    fn detach(&mut self, node: NodeId) {
        if self.set(node, Mark::DETACHED, true) {
            self.detached.nodes.push(node);
            self.slow_down_around(self.graph.part(node).pos);
        }
    }

    /// Leaves a wire to the world, with every wire that it is joined to and every node that reads them.
    pub fn detach_net(&mut self, wire: WireId) {
        let (graph, mut open) = (self.graph, vec![wire]);
        while let Some(wire) = open.pop() {
            if std::mem::replace(&mut self.marks.detached_wires[wire as usize], true) {
                continue;
            }
            self.detached.wires.push(wire);
            open.extend(graph.feeders[wire].iter().chain(&graph.fed[wire]));
            let pos = graph.wire_pos(wire);
            self.slow_down_around(pos);
            for node in within(pos, NODE_RANGE).filter_map(|(near, _)| graph.node_at(near)) {
                if graph.wire_taps[node].iter().any(|tap| tap.end() == wire) {
                    self.detach(node);
                }
            }
        }
    }

    fn slow_down_around(&mut self, pos: BlockPos) {
        for_each_sender(self.graph, pos, |sender| self.set_slow(sender));
    }
}
