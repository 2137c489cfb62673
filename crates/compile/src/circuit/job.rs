//! Lends the circuit to the reference engine for one job, and takes in what it did.
//!
//! During the job the words stand still, so the reference engine sees the circuit as it was, under
//! its own writes. Afterwards nothing is assumed: each write is checked against what the graph would
//! have made of it, and a place that differs is set aside.
//!
//! Gangs are scattered only once the job bears on the circuit, so that a cart or a hopper at work
//! elsewhere does not slow them.

use std::sync::Arc;

use ahash::AHashSet;
use redwire_blocks::{Block, BlockPos, BlockState, Kind, Power, wire};
use redwire_tick::GameTime;
use redwire_update::cooperation::{Cooperate, Job, Overlay};
use redwire_update::{Observer, Reference, SimError};
use redwire_world::World;

use super::{Circuit, Context, Marks};
use crate::graph::{Cell, NodeId, Role, WireId, signature};

/// What the job under way has written.
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    nodes: Vec<NodeId>,
    wires: Vec<WireId>,
    reshaped: Vec<WireId>,
    /// Where a write changed more than power can.
    edits: Vec<BlockPos>,
    readings: Vec<BlockPos>,
    /// The positions whose readers are all detached. It outlasts the job.
    pub readings_fenced: AHashSet<BlockPos>,
    /// The world has every state, and the words may be wrong.
    pub world_is_current: bool,
}

struct Loan<'a> {
    circuit: &'a mut Circuit,
    now: GameTime,
}

impl Circuit {
    pub(super) fn perform(
        &mut self,
        job: Job,
        reference: &mut Reference,
        observer: &mut dyn Observer,
    ) -> Result<(), SimError> {
        self.number_fresh_ticks(reference);
        let now = reference.time();
        self.nodes.forget_old_records(now);
        let result = reference.perform(job, &mut Loan { circuit: self, now }, observer);
        if self.has_news() {
            self.scatter_at(now);
        }
        self.take_in(reference.world_mut());
        self.watch.touch_all();
        result
    }

    /// Has the reference engine bring an appliance into step with its power, in the middle of a
    /// script. The script has the updates that follow, and the graph holds, so there is no more to do.
    pub(super) fn operate(&mut self, node: NodeId, context: &mut Context) -> Result<(), SimError> {
        for pos in self.graph.part(node).positions() {
            let now = context.reference.time();
            let loan = &mut Loan { circuit: self, now };
            context.reference.perform(Job::NotifyQuietly(pos), loan, context.observer)?;
        }
        while let Some(written) = self.journal.nodes.pop() {
            self.marks[written as usize] -= Marks::STATE_WRITTEN;
            self.watch.touch(written);
        }
        Ok(())
    }

    /// The node whose pending flag stands for ticks of this block at this position.
    pub(super) fn node_with_pending_flag(&self, pos: BlockPos, block: Block) -> Option<NodeId> {
        self.node_of(pos, block).filter(|&node| self.nodes.word(node).role().is_some())
    }

    pub(super) fn node_of(&self, pos: BlockPos, block: Block) -> Option<NodeId> {
        self.graph.node_at(pos).filter(|&node| self.graph.part(node).state.block() == block)
    }

    /// Whether the job has written anything that is not set aside already.
    fn has_news(&self) -> bool {
        let Journal { nodes, wires, reshaped, edits, readings, readings_fenced, .. } =
            &self.journal;
        !(nodes.is_empty() && wires.is_empty() && reshaped.is_empty())
            || edits.iter().any(|pos| !self.fenced.contains(pos))
            || readings.iter().any(|pos| !readings_fenced.contains(pos))
    }

    fn take_in(&mut self, world: &mut World) {
        while let Some(pos) = self.journal.edits.pop() {
            self.fence(world, pos);
        }
        while let Some(pos) = self.journal.readings.pop() {
            self.reading_changed(world, pos);
        }
        if !self.journal.nodes.is_empty() || !self.journal.wires.is_empty() {
            self.take_in_levels(world);
        }
        while let Some(wire) = self.journal.reshaped.pop() {
            self.check_shape(world, wire);
        }
    }

    fn take_in_levels(&mut self, world: &mut World) {
        let graph = Arc::clone(&self.graph);
        let written = std::mem::take(&mut self.journal.nodes);
        let mut wires = std::mem::take(&mut self.journal.wires);

        // Whatever a new level bears on goes to the world first, as it was before the job.
        let mut nodes = written.clone();
        let mut levels = Vec::new();
        for &node in &written {
            self.write_node(world, node);
            let pos = graph.part(node).pos;
            let level = graph.part(node).level_in(world);
            if level > Power::FULL {
                self.fence(world, pos);
            }
            if level.0 != self.nodes.word(node).level() {
                levels.push((node, level.0.min(15)));
                wires.extend(graph.cone[node].iter().map(|path| path.end()));
                nodes.extend(graph.links[node].iter().map(|path| path.end()));
            }
        }
        wires.retain(|&wire| !self.wire_marks[wire as usize].contains(Marks::DETACHED));
        nodes.retain(|&node| !self.is(node, Marks::DETACHED));
        wires.iter().for_each(|&wire| self.hand_over_wire(world, wire));
        nodes.iter().for_each(|&node| self.hand_over_node(world, node));

        for (node, level) in levels {
            self.set_level(node, level);
        }
        nodes.iter().for_each(|&node| self.refresh_input(node));

        for &wire in &wires {
            if world.get(graph.wire_pos(wire)).level().0 != self.wire_level(wire) {
                self.detach_net(world, wire);
            }
        }
        for &node in &nodes {
            if !self.node_is_sound(world, node) {
                self.set_aside(world, node);
            }
            self.note_if_restless(node);
        }
        for wire in wires {
            self.wire_marks[wire as usize] -= Marks::STATE_WRITTEN;
        }
        for node in nodes.into_iter().chain(written) {
            self.marks[node as usize] -= Marks::STATE_WRITTEN | Marks::OUTPUT_WRITTEN;
        }
    }

    fn hand_over_wire(&mut self, world: &mut World, wire: WireId) {
        self.write_wire(world, wire);
        self.wire_marks[wire as usize] |= Marks::STATE_WRITTEN;
    }

    fn hand_over_node(&mut self, world: &mut World, node: NodeId) {
        self.write_node(world, node);
        self.marks[node as usize] |= Marks::STATE_WRITTEN | Marks::OUTPUT_WRITTEN;
    }

    fn note_written(&mut self, node: NodeId, marks: Marks) {
        if !self.is(node, Marks::STATE_WRITTEN | Marks::OUTPUT_WRITTEN) {
            self.journal.nodes.push(node);
        }
        self.marks[node as usize] |= marks;
    }
}

impl Overlay for Loan<'_> {
    fn block(&self, pos: BlockPos, stored: BlockState) -> BlockState {
        self.circuit.block(pos, stored)
    }

    fn comparator_output(&self, pos: BlockPos) -> Option<Power> {
        self.circuit.comparator_output(pos)
    }

    fn state_written(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        let circuit = &mut *self.circuit;
        let is_replaced = old.block() != new.block();
        let keeps_graph = match circuit.graph.cell(pos) {
            Cell::Nothing => false,
            Cell::Node(node) => {
                // A comparator's output goes with it.
                let output = if is_replaced { Marks::OUTPUT_WRITTEN } else { Marks::empty() };
                circuit.note_written(node, Marks::STATE_WRITTEN | output);
                !is_replaced && signature(old) == signature(new)
            }
            Cell::Wire(wire) => {
                let marks = &mut circuit.wire_marks[wire as usize];
                if !marks.intersects(Marks::STATE_WRITTEN | Marks::DETACHED) {
                    *marks |= Marks::STATE_WRITTEN;
                    circuit.journal.wires.push(wire);
                }
                let stays_wire = !is_replaced && new.kind() == Kind::Wire;
                if stays_wire && wire::with_power(old, new.level()) != new {
                    circuit.journal.reshaped.push(wire);
                }
                stays_wire && wire::is_dot(old) == wire::is_dot(new)
            }
        };
        if !keeps_graph {
            circuit.journal.edits.push(pos);
        }
    }

    fn output_written(&mut self, pos: BlockPos) {
        let node = self.circuit.graph.node_at(pos);
        if let Some(node) = node {
            self.circuit.note_written(node, Marks::OUTPUT_WRITTEN);
        }
        // What a jukebox or a lectern stores is what comparators read from it.
        if node.is_none_or(|node| self.circuit.graph.part(node).role != Role::Comparator) {
            self.reading_changed(pos);
        }
    }

    fn reading_changed(&mut self, pos: BlockPos) {
        self.circuit.journal.readings.push(pos);
    }

    fn admit_tick(&mut self, pos: BlockPos, block: Block) -> bool {
        let Some(node) = self.circuit.node_with_pending_flag(pos, block) else { return true };
        self.circuit.scatter_at(self.now);
        let was_pending = self.circuit.nodes.word(node).is_pending();
        self.circuit.nodes.update(node, |word| word.with_pending(true));
        !was_pending
    }

    fn is_queued(&self, pos: BlockPos, block: Block) -> bool {
        let word = self.circuit.node_of(pos, block).map(|node| self.circuit.nodes.word(node));
        word.is_some_and(|word| word.is_freed_by_collection() && word.is_pending())
    }

    fn torch_toggles(&mut self, pos: BlockPos, record: bool) -> Option<u32> {
        let node = self.circuit.torch_at(pos)?;
        self.circuit.scatter_at(self.now);
        Some(if record {
            self.circuit.nodes.record_turning_off(node, self.now)
        } else {
            self.circuit.nodes.turnings_off(node)
        })
    }
}
