//! Places where a signal comes close to a block that it does not power.

use redwire::blocks::{Kind, support, wire};
use redwire::netlist::{Element, Input, NodeId, NodeKind, WireId};
use redwire::{BlockPos, BlockState, Direction};

use crate::Circuit;
use crate::motion::within;

/// How many steps apart the two sides of a gap can be.
pub(crate) const ACROSS_A_GAP: i32 = 3;

/// Wire that lies beside a node, or beside the block that the node reads, and does not point at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bypass {
    pub wire: WireId,
    pub block: BlockPos,
    pub node: NodeId,
}

impl Circuit {
    /// The empty place at which one block would carry a signal from `end` to `start`.
    pub(crate) fn gap_between(&self, end: BlockPos, start: BlockPos) -> Option<BlockPos> {
        let world = self.world();
        let touches = |gap: BlockPos, pos: BlockPos, is_output: bool| {
            let (state, step) = (world.get(pos), gap - pos);
            match (state.kind(), state.facing()) {
                (kind, Some(back)) if kind.is_gate() => {
                    let side = if is_output { back.opposite() } else { back };
                    gap == pos.offset(side)
                        || (gap == pos.offset_by(side, 2) && world.get(pos.offset(side)).conducts())
                }
                (Kind::Wire, _) => step.x.abs() + step.z.abs() == 1 && step.y.abs() <= 1,
                _ => step.x.abs() + step.y.abs() + step.z.abs() == 1,
            }
        };
        let floor = |gap: &BlockPos| world.get(gap.down());
        let gaps = within(2, start).filter(|&gap| world.get(gap).is_air());
        (gaps.filter(|gap| floor(gap).holds_wire() || floor(gap).is_air()))
            .filter(|&gap| touches(gap, end, true) && touches(gap, start, false))
            .min_by_key(|gap| (floor(gap).is_air(), gap.y.abs_diff(start.y)))
    }

    /// The wires that would power a node's main input if they pointed another way.
    pub(crate) fn bypasses(&self, id: NodeId) -> impl Iterator<Item = Bypass> {
        let (netlist, node) = (&self.netlist, &self.netlist[id]);
        let conductor = |side: Option<Direction>| {
            Some(node.pos.offset(side?)).filter(|&pos| self.world().get(pos).conducts())
        };
        let block = match node.kind {
            NodeKind::Torch => conductor(support::direction(node.state)),
            NodeKind::Repeater | NodeKind::Comparator(_) if node.watches().is_none() => {
                conductor(node.state.facing())
            }
            _ => only_responds(node.state).then_some(node.pos),
        };
        let sides = block.into_iter().flat_map(|block| {
            Direction::HORIZONTAL_ORDER.map(|side| (block, netlist.at(block.offset(side))))
        });
        sides.filter_map(move |(block, element)| match element? {
            Element::Wire(wire) if netlist.readers(wire).all(|(reader, _)| reader != id) => {
                Some(Bypass { wire, block, node: id })
            }
            _ => None,
        })
    }

    pub(crate) fn describe_bypass(&self, &Bypass { wire, block, node }: &Bypass) -> String {
        let is_driven = self.netlist.drivers(node).any(|it| it.input == Input::Front);
        let (wire, node) = (self.place(self.wire_pos(wire)), self.node_place(node));
        match self.place(block) {
            block if block == node => {
                format!("{wire} lies beside {node}, but does not point into it")
            }
            block if is_driven => format!("{wire} does not point into {block}, which {node} reads"),
            block => format!("{wire} does not point into {block}, so nothing drives {node}"),
        }
    }

    /// The ends of some wires, which come in the order of their signal. The farthest is first,
    /// unless one still has the shape of a connection that is gone.
    pub(crate) fn tips(&self, wires: &[WireId]) -> Vec<BlockPos> {
        let netlist = &self.netlist;
        let is_tip = |&&wire: &&WireId| {
            netlist.fed(wire).len() <= 1 && netlist.wire_drivers(wire).all(|(_, loss)| loss > 0)
        };
        let mut tips: Vec<_> = wires.iter().rev().filter(is_tip).collect();
        if tips.is_empty() {
            tips.extend(wires.last());
        }
        let mut tips: Vec<_> = tips.into_iter().map(|&tip| self.wire_pos(tip)).collect();
        tips.sort_by_key(|&tip| !self.is_misshapen(tip));
        tips
    }

    /// Whether wire is there whose stored shape does not fit, as when an editor has cut it.
    pub(crate) fn is_misshapen(&self, pos: BlockPos) -> bool {
        let state = self.world().get(pos);
        state.kind() == Kind::Wire && wire::fresh_shape(self.world(), pos, state) != state
    }
}

/// Whether it takes power from any side, gives none, and does nothing without it.
pub(crate) fn only_responds(state: BlockState) -> bool {
    use Kind::*;
    matches!(
        state.kind(),
        Lamp | CopperBulb | Piston | Dispenser | Door | Trapdoor | FenceGate | NoteBlock
    )
}
