//! A source's key: its *rivals*, the other sources whose levels its storms depend on.
//!
//! A rival at full power often *hides* others: each wire that they could raise, it either raises as
//! far or keeps from changing at all. A storm is recorded without hidden rivals, so one recording
//! serves whatever their levels are. That keeps a line with twenty sources from having a million keys.

use crate::graph::{Graph, NodeId, Path, Port, Role};

/// Only the first so many of a key hide and are hidden.
const HIDING: usize = u32::BITS as usize;
const OUT_OF_REACH: u8 = 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rival {
    pub node: NodeId,
    /// By place in the key: those that it hides. This is transitive.
    hides: u32,
}

/// The other sources of the blocks that are written in the middle of the storm, unless those hold
/// them as they are.
fn holding(graph: &Graph, source: NodeId) -> impl Iterator<Item = &Path> {
    graph.links[source].iter().flat_map(|link| {
        let is_written = match graph.part(link.end()).role {
            Role::Repeater => link.port() == Port::Side,
            role => role.follows_at_once(),
        };
        graph.inputs[link.end()].iter().filter(move |from| is_written && from.port() == link.port())
    })
}

/// The rivals, each perhaps many times.
pub(super) fn candidates(graph: &Graph, source: NodeId) -> impl Iterator<Item = NodeId> {
    let on_its_wires = graph.cone[source].iter().flat_map(|wire| &graph.reach[wire.end()]);
    let can_change =
        move |&node: &NodeId| node != source && graph.part(node).role != Role::Constant;
    on_its_wires.chain(holding(graph, source)).map(|from| from.end()).filter(can_change)
}

/// Sorted by node.
pub(super) fn rivals(graph: &Graph, source: NodeId) -> Vec<Rival> {
    let mut nodes: Vec<_> = candidates(graph, source).collect();
    nodes.sort_unstable();
    nodes.dedup();

    let hiding = &nodes[..nodes.len().min(HIDING)];
    let bit = |node| hiding.binary_search(&node).map_or(0, |place| 1u32 << place);
    let never_hidden = holding(graph, source).fold(0, |bits, from| bits | bit(from.end()));
    let mut rivals: Vec<_> = nodes
        .iter()
        .map(|&node| Rival {
            node,
            hides: if bit(node) == 0 { 0 } else { !never_hidden & !bit(node) },
        })
        .collect();
    let mut losses = vec![OUT_OF_REACH; hiding.len()];
    for wire in &graph.cone[source] {
        losses.fill(OUT_OF_REACH);
        for from in &graph.reach[wire.end()] {
            if let Ok(place) = hiding.binary_search(&from.end()) {
                losses[place] = from.loss();
            }
        }
        for (rival, &loss) in
            rivals.iter_mut().zip(&losses).filter(|&(_, &loss)| loss > wire.loss())
        {
            let stronger =
                losses.iter().rev().fold(0, |bits, &other| bits << 1 | u32::from(other < loss));
            rival.hides &= !stronger;
        }
    }
    rivals
}

/// Each rival with its level, which is `None` if it is hidden. The rivals that are not hidden, and
/// their levels, are enough to tell which are.
#[inline]
pub(super) fn levels<'a>(
    rivals: &'a [Rival],
    level: impl Fn(NodeId) -> u8 + 'a,
) -> impl Iterator<Item = (NodeId, Option<u8>)> + 'a {
    let mut hidden = 0u32;
    for (rival, place) in rivals.iter().zip(0..HIDING) {
        // Of two that hide each other, the first stays.
        let is_hiding = (level(rival.node) == 15) & (hidden >> place & 1 == 0);
        hidden |= std::hint::select_unpredictable(is_hiding, rival.hides, 0);
    }
    rivals.iter().map(move |rival| {
        let is_shown = hidden & 1 == 0;
        hidden >>= 1;
        (rival.node, is_shown.then_some(level(rival.node)))
    })
}
