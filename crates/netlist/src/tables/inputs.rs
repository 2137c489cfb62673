//! Finds what each node's inputs read. It asks the power queries' questions of the geometry alone.

use redwire_blocks::{BlockPos, BlockView, Direction, Kind, power, support, wire};
use redwire_world::World;

use super::{Cell, Cells, Path, Port, Tables, other_half};
use crate::node::bulb_read_by;
use crate::{Node, Reading};

/// The wires and nodes that one node reads.
struct Taps<'a> {
    cells: &'a Cells,
    world: &'a World,
    wires: &'a mut Vec<Path>,
    nodes: &'a mut Vec<Path>,
}

impl Cells {
    /// Adds the wires and the nodes that a node's inputs read.
    #[inline]
    pub fn add_taps(
        &self,
        world: &World,
        node: &Node,
        wires: &mut Vec<Path>,
        nodes: &mut Vec<Path>,
    ) {
        Taps { cells: self, world, wires, nodes }.of(node);
    }
}

impl Tables {
    pub(super) fn trace_inputs(&mut self, world: &World) {
        let (mut wires, mut nodes, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..self.nodes.len() {
            self.cells.add_taps(world, &self.nodes[index], &mut wires, &mut nodes);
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
        self.links = self.inputs.transposed(self.nodes.len(), Path::reversed);
    }

    /// The wires and the nodes whose strongest level a builder reads at a position.
    pub(crate) fn shown_at(&self, world: &World, pos: BlockPos) -> (Vec<Path>, Vec<Path>) {
        use Kind::*;
        let (mut wires, mut nodes) = (Vec::new(), Vec::new());
        let mut taps = Taps { cells: &self.cells, world, wires: &mut wires, nodes: &mut nodes };
        let state = world.block(pos);
        match state.kind() {
            Door | Trapdoor | FenceGate | CopperBulb | Lamp | NoteBlock | Rail | Tripwire => {
                taps.tap(pos, Port::Front);
            }
            _ if state.conducts() => taps.emitted(pos, Direction::Up, Port::Front),
            _ if power::is_source(state) => taps.tap(pos, Port::Front),
            _ => taps.around(pos, None, Port::Front),
        }
        (wires, nodes)
    }
}

impl Taps<'_> {
    fn of(&mut self, node: &Node) {
        use Kind::*;
        let Node { pos, state, .. } = *node;
        match (state.kind(), state.facing()) {
            (Torch, _) => {
                let mount = support::direction(state).unwrap_or(Direction::Down);
                self.emitted(pos.offset(mount), mount, Port::Front);
            }
            (kind @ (Repeater | Comparator), Some(facing)) => {
                let front = pos.offset(facing);
                match self.cells.get(front) {
                    _ if matches!(node.reading, Reading::Direct(_)) => {}
                    Cell::Wire(_) => self.tap(front, Port::Front),
                    _ => self.emitted(front, facing, Port::Front),
                }
                if kind == Comparator
                    && let Some(bulb) = bulb_read_by(self.world, pos, facing)
                {
                    self.tap(bulb, Port::Front);
                }
                for side in [facing.clockwise(), facing.counter_clockwise()] {
                    self.side(kind, pos.offset(side), side);
                }
            }
            (kind @ (Piston | Dispenser), facing) => {
                self.around(pos, facing.filter(|_| kind == Piston), Port::Front);
                self.around(pos.up(), Some(Direction::Down), Port::Side);
            }
            (Rail, _) if power::is_source(state) => {}
            (Lamp | CopperBulb | Door | Trapdoor | FenceGate | NoteBlock | Head | Hopper, _)
            | (Rail | Bell | Crafter | Shelf | Tnt | CommandBlock | StructureBlock, _) => {
                self.around(pos, None, Port::Front);
                if let Some(side) = other_half(state) {
                    self.around(pos.offset(side), None, Port::Front);
                }
            }
            _ => {}
        }
    }

    fn around(&mut self, pos: BlockPos, except: Option<Direction>, port: Port) {
        for side in Direction::QUERY_ORDER.into_iter().filter(|&side| Some(side) != except) {
            self.emitted(pos.offset(side), side, port);
        }
    }

    fn side(&mut self, gate: Kind, pos: BlockPos, direction: Direction) {
        let state = self.world.block(pos);
        let counts = match state.kind() {
            kind if gate == Kind::Repeater && !kind.is_gate() => false,
            Kind::Wire | Kind::RedstoneBlock => true,
            _ => power::gives_strong(state, direction),
        };
        if counts {
            self.tap(pos, Port::Side);
        }
    }

    /// Taps whatever can come out of `pos` for a block that lies against `direction` from it.
    fn emitted(&mut self, pos: BlockPos, direction: Direction, port: Port) {
        let state = self.world.block(pos);
        if power::gives_weak_in(self.world.game(), state, direction)
            || self.is_wire_that_powers(pos, direction)
        {
            self.tap(pos, port);
        }
        if !state.conducts() {
            return;
        }
        for (side, neighbor) in Direction::QUERY_ORDER.into_iter().zip(self.world.neighbors(pos)) {
            let beside = pos.offset(side);
            if power::gives_strong(neighbor, side)
                || (neighbor.kind() == Kind::Wire && self.is_wire_that_powers(beside, side))
            {
                self.tap(beside, port);
            }
        }
    }

    fn is_wire_that_powers(&self, pos: BlockPos, direction: Direction) -> bool {
        let state = self.world.block(pos);
        state.kind() == Kind::Wire && wire::powers(self.world, pos, state, direction.opposite())
    }

    fn tap(&mut self, pos: BlockPos, port: Port) {
        match self.cells.get(pos) {
            Cell::Wire(wire) => self.wires.push(Path::new(wire, port, 0)),
            Cell::Node(node) => self.nodes.push(Path::new(node, port, 0)),
            Cell::Nothing => {}
        }
    }
}
