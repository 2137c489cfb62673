//! Tells which watched positions may have changed.
//!
//! The hot loop reports nothing, so the nodes that they depend on are left to the general code.

use redwire_blocks::{BlockPos, Power};

use super::program::Program;
use crate::graph::{Cell, NodeId, Role, WIRE_RANGE, within};

#[derive(Clone, Debug, Default)]
pub(super) struct Probes {
    /// Each node with the number of a position that depends on it, sorted.
    dependents: Vec<(NodeId, u32)>,
    /// By position: what the graph has there, if that alone gives its level.
    cells: Vec<Cell>,
    /// The other positions, which any job may change.
    loose: Vec<u32>,
    touched: Vec<u32>,
    /// By position: whether it is in `touched`.
    is_touched: Vec<bool>,
}

impl Probes {
    /// All count as touched.
    pub fn at(positions: &[BlockPos], program: &Program) -> Self {
        let (graph, mut probes) = (program.graph(), Self::default());
        for (&pos, position) in positions.iter().zip(0..) {
            // A hopper, and some of the rarer sources, are read by the power that reaches them.
            let is_read_by_power =
                |node| matches!(graph.part(node).role, Role::External | Role::Appliance);
            let has_own_level = program.marks().is_attached(graph.cell(pos))
                && !graph.node_at(pos).is_some_and(is_read_by_power);
            probes.cells.push(if has_own_level { graph.cell(pos) } else { Cell::Nothing });
            // An edit that makes more matter to it also makes all of that slow.
            for (near, _) in within(pos, if has_own_level { 0 } else { WIRE_RANGE }) {
                match graph.cell(near) {
                    Cell::Node(node) => probes.dependents.push((node, position)),
                    Cell::Wire(wire) => {
                        let sources = graph.reach[wire].iter();
                        probes.dependents.extend(sources.map(|from| (from.end(), position)));
                    }
                    Cell::Nothing => {}
                }
            }
        }
        probes.dependents.sort_unstable();
        probes.dependents.dedup();
        probes.touched = (0..positions.len() as u32).collect();
        probes.is_touched = vec![true; positions.len()];
        probes.note_detached(program);
        probes
    }

    /// The nodes that they depend on, each perhaps more than once.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.dependents.iter().map(|&(node, _)| node)
    }

    pub fn note_detached(&mut self, program: &Program) {
        self.loose.clear();
        for (cell, position) in self.cells.iter_mut().zip(0..) {
            if !program.marks().is_attached(*cell) {
                *cell = Cell::Nothing;
                self.loose.push(position);
            }
        }
    }

    pub fn touch(&mut self, node: NodeId) {
        let first = self.dependents.partition_point(|&(other, _)| other < node);
        for index in first..self.dependents.len() {
            match self.dependents[index] {
                (other, position) if other == node => self.touch_position(position),
                _ => break,
            }
        }
    }

    #[inline]
    pub fn touch_loose(&mut self) {
        (0..self.loose.len()).for_each(|index| self.touch_position(self.loose[index]));
    }

    fn touch_position(&mut self, position: u32) {
        if !std::mem::replace(&mut self.is_touched[position as usize], true) {
            self.touched.push(position);
        }
    }

    #[inline]
    pub fn is_any_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    pub fn take_touched(&mut self, program: &Program, touched: &mut Vec<(usize, Option<Power>)>) {
        for position in self.touched.drain(..).map(|position| position as usize) {
            self.is_touched[position] = false;
            let level = match self.cells[position] {
                Cell::Wire(wire) => Some(program.wire_level(wire)),
                Cell::Node(node) => {
                    let word = program.nodes.word(node);
                    word.role().map(|_| word.level())
                }
                Cell::Nothing => None,
            };
            touched.push((position, level.map(Power)));
        }
    }
}
