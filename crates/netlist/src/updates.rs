//! Whether an update comes with a change of power.

use redwire_blocks::{BlockPos, BlockState, Direction, Kind};
use redwire_update::cooperation::{Audience, Notice, Sequence};

use crate::{Netlist, NodeId, NodeKind};

impl Netlist {
    /// Whether a change of `source` sends a neighbour update to `target`: by itself or from wire
    /// that it drives, to the block or to its piston head.
    ///
    /// A gate, torch, lamp or bulb always gets one from a driver that is not opaque. So this is the
    /// question to ask of power from [above](crate::Input::Above).
    pub fn updates(&self, source: NodeId, target: NodeId) -> bool {
        let (node, target) = (&self[source], &self[target]);
        let head = (target.state.facing().filter(|_| target.state.kind() == Kind::Piston))
            .map(|front| target.pos.offset(front))
            .filter(|&pos| {
                self.node_at(pos).is_some_and(|head| {
                    let head = self[head].state;
                    head.kind() == Kind::PistonHead && head.facing() == target.state.facing()
                })
            });
        let sequence = match node.kind {
            // A sensor updates its neighbours and those of the block that holds it, as a lever does.
            NodeKind::Opaque(_) => Sequence::of(Kind::Lever),
            _ => Sequence::of(node.state.kind()),
        };
        let [first, second, third] = sequence.during_the_write(self.game);
        let own = [first, second, third, sequence.afterwards];
        [Some(target.pos), head].into_iter().flatten().any(|pos| {
            own.into_iter().any(|audience| includes(audience, node.pos, node.state, pos))
                || self.driven_wires(source).any(|(wire, _)| {
                    let wire = self.wire(wire);
                    includes(Sequence::of(Kind::Wire).afterwards, wire.pos, wire.state, pos)
                })
        })
    }
}

/// Whether the audience of the block `state` at `from` includes `pos`.
fn includes(audience: Audience, from: BlockPos, state: BlockState, pos: BlockPos) -> bool {
    let mut is_found = false;
    audience.for_each(from, state, |notice| {
        is_found |= match notice {
            Notice::Block(block) => block == pos,
            Notice::Around(center, except) => (Direction::QUERY_ORDER.into_iter())
                .any(|side| Some(side) != except && center.offset(side) == pos),
        }
    });
    is_found
}
