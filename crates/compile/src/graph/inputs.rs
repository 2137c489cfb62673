//! Finds what each node's inputs read. It asks the power queries' questions of the geometry alone.

use redwire_blocks::{BlockPos, BlockView, Direction, Kind, power, support, wire};
use redwire_world::World;

use super::part::{Reading, bulb_read_by};
use super::{Cell, Graph, Part, Path, Port, Role};

/// The wires and nodes that one node reads.
struct Taps<'a> {
    graph: &'a Graph,
    world: &'a World,
    wires: &'a mut Vec<Path>,
    nodes: &'a mut Vec<Path>,
}

impl Graph {
    pub(super) fn trace_inputs(&mut self, world: &World) {
        let (mut wires, mut nodes, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for node in self.nodes() {
            Taps { graph: self, world, wires: &mut wires, nodes: &mut nodes }.of(self.part(node));
            inputs.extend_from_slice(&nodes);
            for tap in &wires {
                let sources = self.reach[tap.end()].iter();
                inputs.extend(sources.map(|from| Path::new(from.end(), tap.port(), from.loss())));
            }
            // Of several ways from one source to one input, the shortest sorts first and decides.
            inputs.sort_unstable();
            inputs.dedup_by_key(|path| (path.end(), path.port()));
            self.inputs.push_row(inputs.drain(..));
            self.wire_taps.push_row(wires.drain(..));
            self.node_taps.push_row(nodes.drain(..));
        }
        self.links = self.inputs.transposed(self.parts.len(), Path::reversed);
    }

    /// Tallies are numbered in the order of their nodes, so that they lie together as those do.
    pub(super) fn assign_tallies(&mut self) {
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
}

impl Taps<'_> {
    fn of(&mut self, part: &Part) {
        match (part.role, part.state.facing()) {
            (Role::Torch, _) => {
                let mount = support::direction(part.state).unwrap_or(Direction::Down);
                self.emitted(part.pos.offset(mount), mount);
            }
            (Role::Lamp | Role::Appliance | Role::Bulb, _) => {
                for pos in part.positions() {
                    for side in Direction::QUERY_ORDER {
                        self.emitted(pos.offset(side), side);
                    }
                }
            }
            (Role::Repeater | Role::Comparator, Some(facing)) => {
                let front = part.pos.offset(facing);
                match self.graph.cell(front) {
                    _ if matches!(part.reading, Reading::Direct(_)) => {}
                    Cell::Wire(_) => self.tap(front, Port::Front),
                    _ => self.emitted(front, facing),
                }
                let bulb = bulb_read_by(self.world, part.pos, facing);
                if let Some(bulb) = bulb.filter(|_| part.role == Role::Comparator) {
                    self.tap(bulb, Port::Front);
                }
                for side in [facing.clockwise(), facing.counter_clockwise()] {
                    self.side(part.role, part.pos.offset(side), side);
                }
            }
            _ => {}
        }
    }

    fn side(&mut self, role: Role, pos: BlockPos, direction: Direction) {
        let state = self.world.block(pos);
        let counts = match state.kind() {
            kind if role == Role::Repeater && !kind.is_gate() => false,
            Kind::Wire | Kind::RedstoneBlock => true,
            _ => power::gives_strong(state, direction),
        };
        if counts {
            self.tap(pos, Port::Side);
        }
    }

    /// Taps whatever can come out of `pos` for a block that lies against `direction` from it.
    fn emitted(&mut self, pos: BlockPos, direction: Direction) {
        let state = self.world.block(pos);
        if power::gives_weak_in(self.graph.game, state, direction)
            || self.is_wire_that_powers(pos, direction)
        {
            self.tap(pos, Port::Front);
        }
        if !state.conducts() {
            return;
        }
        for (side, neighbor) in Direction::QUERY_ORDER.into_iter().zip(self.world.neighbors(pos)) {
            let beside = pos.offset(side);
            if power::gives_strong(neighbor, side)
                || (neighbor.kind() == Kind::Wire && self.is_wire_that_powers(beside, side))
            {
                self.tap(beside, Port::Front);
            }
        }
    }

    fn is_wire_that_powers(&self, pos: BlockPos, direction: Direction) -> bool {
        let state = self.world.block(pos);
        state.kind() == Kind::Wire && wire::powers(self.world, pos, state, direction.opposite())
    }

    fn tap(&mut self, pos: BlockPos, port: Port) {
        match self.graph.cell(pos) {
            Cell::Wire(wire) => self.wires.push(Path::new(wire, port, 0)),
            Cell::Node(node) => self.nodes.push(Path::new(node, port, 0)),
            Cell::Nothing => {}
        }
    }
}
