//! Scripts: what a storm of wire updates leaves behind.
//!
//! When a source moves from one level to another, the game rewrites the wire that it reaches, often
//! many times over, and sends 42 notifications with each write. All that outlives this is which
//! nodes were notified at a moment that mattered, and in what order. That depends only on the
//! geometry and on the levels of a few other sources, the *key*. So the storm is run once, over a
//! table of the calls that each write makes, and pruned to a list of steps to replay from then on.

mod cache;
mod fan_out;
mod key;
mod listeners;
mod prune;
mod storm;

use ahash::AHashSet;
use redwire_blocks::BlockPos;

pub(crate) use self::cache::{Known, Lookup, Scripts};
use self::fan_out::FanOut;
pub(crate) use self::listeners::{ListenerCall, ListenerCalls};
use crate::graph::{Graph, NodeId};
use crate::step::Step;

/// A source's move between two levels, which for a comparator may be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub old: u8,
    pub new: u8,
    /// The source is a repeater that turns on with no input, so its own storm can schedule it.
    pub stretches: bool,
}

/// What the recorder needs to know of the running circuit.
pub(crate) trait Surroundings {
    fn level(&self, node: NodeId) -> u8;
    /// Whether a notification could wake the node although its inputs stay as they are.
    fn is_restless(&self, node: NodeId) -> bool;
    /// Whether the node's updates could reach a restless node, an observer or a listener.
    fn sends_stray_updates(&self, node: NodeId) -> bool;
    fn is_probed(&self, node: NodeId) -> bool;
    /// Where the blocks are that respond to updates, and that only the reference engine can run.
    fn listeners(&self) -> &AHashSet<BlockPos>;
}

struct Recording {
    steps: Vec<Step>,
    depth: u32,
    listeners: ListenerCalls,
}

/// Whether the storm matters only for its order: each node that it reaches is a gate or torch that
/// it reaches by one port. Levels move one way in a storm, and so then does what each node wants, so
/// the final levels decide which are scheduled.
fn only_orders(graph: &Graph, source: NodeId, live: &impl Surroundings) -> bool {
    let links = &graph.links[source];
    !live.sends_stray_updates(source)
        && links.iter().all(|link| graph.part(link.end()).role.is_gate_or_torch())
        && links.windows(2).all(|pair| pair[0].end() != pair[1].end())
}

/// One step to the final level for each input that the source reaches, in no particular order.
pub(crate) fn unordered_steps(
    graph: &Graph,
    source: NodeId,
    edge: Edge,
) -> impl Iterator<Item = Step> {
    let steps = graph.links[source].iter().map(move |link| {
        let levels = [edge.old, edge.new].map(|level| level.saturating_sub(link.loss()));
        Step::moving(graph, link.end(), link.port(), levels)
    });
    steps.filter(|step| !step.moves_nothing())
}

/// How deep a source's storms can nest: each update under way has moved a wire by a level or more.
pub(crate) fn deepest_storm(graph: &Graph, source: NodeId) -> u32 {
    15 * graph.cone[source].len() as u32
}

/// More than the updates that one of a source's storms can send.
pub(crate) fn most_updates(graph: &Graph, source: NodeId) -> u64 {
    /// A wire's write sends 7 neighbour updates, 6 shape updates and up to 16 diagonal ones.
    const PER_WRITE: u64 = 29;
    /// The blocks two steps from a wire, any of which could be a lamp that it lights.
    const NEAR_A_WIRE: u64 = 24;
    /// The same for the source itself, three steps out, and the source.
    const NEAR_THE_SOURCE: u64 = 63;

    let [wires, inputs] = [&graph.cone, &graph.links].map(|rows| rows[source].len() as u64);
    PER_WRITE * ((15 + NEAR_A_WIRE) * wires + 7 * inputs + NEAR_THE_SOURCE)
}

/// Whether a source's storms depend on any other.
pub(crate) fn has_rivals(graph: &Graph, source: NodeId) -> bool {
    key::candidates(graph, source).next().is_some()
}

impl FanOut<'_> {
    fn record(
        &mut self,
        edge: Edge,
        key: &[(NodeId, Option<u8>)],
        live: &impl Surroundings,
    ) -> Recording {
        self.open(edge, |node| live.level(node) > 0);
        let baseline = self.baseline(key, |node| live.level(node));
        let storm = self.storm(edge, &baseline);
        self.calls.pop_row();
        let steps = self.prune(edge, &baseline, &storm);
        let listeners =
            ListenerCalls { notified: storm.notified, reshaped: self.listeners.reshaped.clone() };
        Recording { steps, depth: storm.depth as u32, listeners }
    }
}
