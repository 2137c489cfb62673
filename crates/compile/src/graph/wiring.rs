//! Follows each source's power through the wire.

use redwire_blocks::{BlockPos, BlockView, Direction, power, wire};
use redwire_world::World;

use super::{Cell, Graph, NodeId, Path, Port, Role, WireId};

impl Graph {
    pub(super) fn trace_wires(&mut self, world: &World) {
        for index in 0..self.wires.len() {
            let pos = self.wires[index];
            wire::for_each_feeding_wire(world, pos, world.neighbors(pos), |feeder, _| {
                if let Cell::Wire(feeder) = self.cell(feeder) {
                    self.feeders.push(feeder);
                }
            });
            self.feeders.end_row();
        }
        self.fed = self.feeders.transposed(self.wires.len(), |wire, feeder| (feeder, wire));

        let mut visitor = vec![NodeId::MAX; self.wires.len()];
        let mut cone = Vec::new();
        for node in self.nodes() {
            let mut visit = |cone: &mut Vec<Path>, wire: WireId, loss| {
                if std::mem::replace(&mut visitor[wire as usize], node) != node {
                    cone.push(Path::new(wire, Port::Front, loss));
                }
            };
            self.for_each_wire_powered_by(world, node, |wire| visit(&mut cone, wire, 0));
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

    /// Wire takes weak power from a source beside it, and strong power through a block.
    fn for_each_wire_powered_by(&self, world: &World, node: NodeId, mut visit: impl FnMut(WireId)) {
        let part = self.part(node);
        if part.role == Role::Lamp || part.role.follows_at_once() {
            return;
        }
        let mut visit_cell = |cell| {
            if let Cell::Wire(wire) = cell {
                visit(wire);
            }
        };
        for side in Direction::QUERY_ORDER {
            let beside: BlockPos = part.pos.offset(side);
            if power::gives_weak_in(self.game, part.state, side.opposite()) {
                visit_cell(self.cell(beside));
            }
            if power::gives_strong(part.state, side.opposite()) && world.block(beside).conducts() {
                self.neighbors(beside).into_iter().for_each(&mut visit_cell);
            }
        }
    }
}
