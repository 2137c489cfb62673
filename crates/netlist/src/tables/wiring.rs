//! Follows each source's power through the wire.

use redwire_blocks::{BlockPos, BlockView, Direction, power, wire};
use redwire_world::World;

use super::{Cell, Cells, Path, Port, Tables};
use crate::Node;

impl Tables {
    pub(super) fn trace_wires(&mut self, world: &World) {
        for &pos in &self.wires {
            self.cells.for_each_feeder(world, pos, |feeder| self.feeders.push(feeder));
            self.feeders.end_row();
        }
        self.fed = self.feeders.transposed(self.wires.len(), |wire, feeder| (feeder, wire));

        let mut visitor = vec![u32::MAX; self.wires.len()];
        let mut cone = Vec::new();
        for node in 0..self.nodes.len() as u32 {
            let mut visit = |cone: &mut Vec<Path>, wire: u32, loss| {
                if std::mem::replace(&mut visitor[wire as usize], node) != node {
                    cone.push(Path::new(wire, Port::Front, loss));
                }
            };
            let source = &self.nodes[node as usize];
            self.cells.for_each_wire_powered_by(world, source, |wire| visit(&mut cone, wire, 0));
            let mut next = 0;
            while let Some(&path) = cone.get(next).filter(|path| path.loss() < 14) {
                for &wire in &self.fed[path.end()] {
                    visit(&mut cone, wire, path.loss() + 1);
                }
                next += 1;
            }
            cone.sort_unstable();
            self.cone.push_row(cone.drain(..));
        }
        self.reach = self.cone.transposed(self.wires.len(), Path::reversed);
    }
}

impl Cells {
    /// Visits the wires that the wire at `pos` takes power from.
    #[inline]
    pub fn for_each_feeder(&self, world: &World, pos: BlockPos, mut visit: impl FnMut(u32)) {
        wire::for_each_feeding_wire(world, pos, world.neighbors(pos), |feeder, _| {
            if let Cell::Wire(feeder) = self.get(feeder) {
                visit(feeder);
            }
        });
    }

    /// Wire takes weak power from a source beside it, and strong power through a block.
    pub fn for_each_wire_powered_by(&self, world: &World, node: &Node, mut visit: impl FnMut(u32)) {
        let Node { pos, state, .. } = *node;
        if !power::is_source_in(world.game(), state) {
            return;
        }
        let mut visit_cell = |cell| {
            if let Cell::Wire(wire) = cell {
                visit(wire);
            }
        };
        for side in Direction::QUERY_ORDER {
            let beside = pos.offset(side);
            if power::gives_weak_in(world.game(), state, side.opposite()) {
                visit_cell(self.get(beside));
            }
            if power::gives_strong(state, side.opposite()) && world.block(beside).conducts() {
                self.neighbors(beside).into_iter().for_each(&mut visit_cell);
            }
        }
    }
}
