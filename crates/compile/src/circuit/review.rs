//! Takes in what a job has written. Nothing is assumed: each write is checked against what the graph
//! would have made of it, and a place that differs is set aside.

use std::sync::Arc;

use redwire_blocks::{Block, BlockPos, BlockView, Direction, Kind, Power, Property, support, wire};
use redwire_world::World;

use super::job::{Edit, Journal, Written};
use super::mending::check_shape;
use super::probes::Probes;
use super::program::{Mark, Marking, Paused, Program};
use super::view::Held;
use crate::graph::{
    Cell, NodeId, Reading, Role, WIRE_RANGE, WireId, node_holds, read_by, wire_holds, within,
};
use crate::tally::Tally;
use crate::word::MAX_SOURCES;

pub(super) struct Review<'a> {
    pub program: Paused<'a>,
    pub journal: &'a mut Journal,
    pub probes: &'a mut Probes,
    pub world: &'a mut World,
}

impl Review<'_> {
    /// Leaves the journal empty.
    pub fn take_in(&mut self) {
        self.mark(|marking, journal| {
            journal.edits.iter().for_each(|&edit| take_in_edit(marking, edit));
            journal.readings.iter().for_each(|&pos| marking.reading_changed(pos));
        });
        if !self.journal.nodes().is_empty() || !self.journal.wires().is_empty() {
            self.take_in_levels();
        }
        if !self.journal.reshaped.is_empty() {
            self.mark(|marking, journal| {
                journal.reshaped.iter().for_each(|&wire| check_shape(marking, wire));
            });
        }
        self.journal.clear();
    }

    /// Changes marks, and gives the world what has been detached.
    fn mark(&mut self, change: impl FnOnce(&mut Marking, &Journal)) {
        let detached = self.program.mark(self.world, |marking| change(marking, self.journal));
        if !detached.is_empty() {
            let held = Held::new(&self.program, self.journal);
            detached.wires.iter().for_each(|&wire| held.write_wire(self.world, wire));
            detached.nodes.iter().for_each(|&node| held.write_node(self.world, node));
            self.probes.note_detached(&self.program);
        }
    }

    fn take_in_levels(&mut self) {
        let graph = Arc::clone(self.program.graph());
        // Whatever a new level bears on goes to the world first, as it was before the job.
        let mut levels = Vec::new();
        for index in 0..self.journal.nodes().len() {
            let node = self.journal.nodes()[index];
            self.hand_over_node(node);
            self.probes.touch(node);
            let level = graph.part(node).level_in(self.world);
            if level > Power::FULL {
                self.mark(|marking, _| marking.set_aside(graph.part(node).pos));
            }
            if level.0 != self.program.nodes.level(node) {
                levels.push((node, level.0.min(15)));
                graph.cone[node].iter().for_each(|path| self.hand_over_wire(path.end()));
                graph.links[node].iter().for_each(|path| self.hand_over_node(path.end()));
            }
        }
        for (node, level) in levels {
            self.program.set_level(node, level);
        }

        let (mut unsound, mut restless) = (Vec::new(), Vec::new());
        for &node in self.journal.nodes() {
            if self.program.marks().has(node, Mark::DETACHED) {
                continue;
            }
            self.program.refresh_input(node);
            if !node_is_sound(&self.program, self.world, node) {
                unsound.push(node);
            } else if self.program.has_turned_restless(node) {
                restless.push(node);
            }
        }
        let mut wires = Vec::new();
        wires.extend(self.journal.wires().iter().filter(|&&wire| {
            !self.program.marks().is_wire_detached(wire)
                && self.world.get(graph.wire_pos(wire)).level().0 != self.program.wire_level(wire)
        }));
        if wires.len() + unsound.len() + restless.len() > 0 {
            self.mark(|marking, _| {
                wires.into_iter().for_each(|wire| marking.detach_net(wire));
                unsound.into_iter().for_each(|node| marking.detach_unsound(node));
                restless.into_iter().for_each(|node| marking.set_restless(node));
            });
        }
    }

    fn hand_over_wire(&mut self, wire: WireId) {
        if !self.program.marks().is_wire_detached(wire) {
            Held::new(&self.program, self.journal).write_wire(self.world, wire);
            self.journal.add_wire(wire);
        }
    }

    fn hand_over_node(&mut self, node: NodeId) {
        if !self.program.marks().has(node, Mark::DETACHED) {
            Held::new(&self.program, self.journal).write_node(self.world, node);
            self.journal.add(node, Written::all());
        }
    }
}

fn take_in_edit(marking: &mut Marking, Edit { pos, is_electrical, conducts, is_wet }: Edit) {
    if is_electrical || !graph_holds_around(marking, pos, conducts) {
        marking.set_aside(pos);
    }
    marking.listen_at(pos);
    for (side, neighbor) in Direction::QUERY_ORDER.into_iter().zip(marking.world.neighbors(pos)) {
        let beside = pos.offset(side);
        match neighbor.kind() {
            Kind::Air | Kind::Inert => continue,
            // These respond whatever is beside them, so they were seen to when they came.
            Kind::Piston | Kind::PistonHead | Kind::MovingPiston | Kind::Observer => continue,
            // It may now be covered, or have lost its other half.
            Kind::Chest => marking.reading_changed(beside),
            Kind::Wire => {
                if let cell @ Cell::Wire(wire) = marking.graph.cell(beside)
                    && marking.marks().is_attached(cell)
                    && wire::fresh_shape(marking.world, beside, neighbor) != neighbor
                {
                    check_shape(marking, wire);
                }
            }
            _ => {}
        }
        // Its shape may no longer fit.
        marking.listen_at(beside);
    }
    if is_wet {
        within(pos, 2).for_each(|(near, _)| marking.listen_at(near));
    }
}

/// Whether power takes the ways that it took, now that a block which gives none has changed. Such a
/// block bears only on what touches it, and on what the wires among those point at.
fn graph_holds_around(marking: &Marking, pos: BlockPos, conducts: bool) -> bool {
    let (graph, world, marks) = (marking.graph, marking.world, marking.marks());
    let cells = graph.neighbors(pos);
    if !cells.iter().any(|&cell| matches!(cell, Cell::Wire(_)) || marks.is_attached(cell)) {
        return true;
    }
    // A moving block changes its outline with no write.
    let is_moving = world.get(pos).kind() == Kind::MovingPiston;
    Direction::QUERY_ORDER.into_iter().zip(cells).all(|(side, cell)| {
        let beside = pos.offset(side);
        let is_held_by_it = || support::direction(world.get(beside)) == Some(side.opposite());
        match cell {
            Cell::Nothing => true,
            _ if is_moving && is_held_by_it() => false,
            Cell::Node(node) => {
                // These read no contents, and have no outline that matters.
                let is_plain =
                    matches!(graph.part(node).role, Role::Repeater | Role::Torch | Role::Observer);
                (is_plain && !conducts && !is_held_by_it()) || node_holds(graph, world, node)
            }
            Cell::Wire(wire) => {
                let mut readers =
                    within(beside, WIRE_RANGE).filter_map(|(at, _)| graph.node_at(at));
                (marks.is_wire_detached(wire) || wire_holds(graph, world, wire))
                    && readers.all(|node| {
                        marks.has(node, Mark::DETACHED) || node_holds(graph, world, node)
                    })
            }
        }
    })
}

/// Whether a node's word can stand for the block that the world has there.
pub(super) fn node_is_sound(program: &Program, world: &World, node: NodeId) -> bool {
    let (part, word) = (program.graph().part(node), program.nodes.word(node));
    let state = world.block(part.pos);
    let fits = match part.role {
        Role::Constant | Role::External => return true,
        Role::Repeater => state.is(Property::Locked) == word.is_locked(),
        Role::Comparator => {
            let output = world.comparator_output(part.pos);
            let reads_too_much = matches!(
                part.reading,
                Reading::Direct(Power(16..)) | Reading::ThroughBlock(Power(16..))
            );
            // What carts give changes with no write.
            let reads_carts = part.state.facing().is_some_and(|facing| {
                world.get(read_by(world, part.pos, facing)).block() == Block::DETECTOR_RAIL
            });
            output <= Power::FULL
                && output.is_on() == state.level().is_on()
                && !reads_too_much
                && !reads_carts
        }
        Role::Appliance => part.is_in_step(world, word.input() > 0),
        Role::Bulb => state.is(Property::Powered) == (word.input() > 0),
        _ => true,
    };
    let most_sources = if part.role == Role::Comparator { Tally::MAX_SOURCES } else { MAX_SOURCES };
    fits && support::is_supported(world, part.pos, state)
        && program.graph().inputs[node].len() <= most_sources
}
