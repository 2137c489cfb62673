//! Two builds compared, by blocks and by connections.

mod align;
mod blocks;

use std::collections::BTreeMap;
use std::fmt;

use redwire::BlockPos;
use serde::Serialize;

pub use self::blocks::BlockChange;
use self::blocks::Designs;
use crate::place::{counted, position};
use crate::{Circuit, Place, Way};

/// How two builds differ. It displays with the first few of each list, or all with `{:#}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Where the second build's minimum corner lies, counted from the first's. All other positions
    /// count from the first's too.
    #[serde(serialize_with = "position")]
    pub offset: BlockPos,
    /// The blocks that were added, removed or set otherwise, or that hold something else.
    pub blocks: Vec<BlockChange>,
    /// Those that differ only in what power and their neighbours decide, or as levers that are flipped.
    pub states: Vec<BlockChange>,
    /// The connections that were made or broken, or that lose more or less.
    pub connections: Vec<ConnectionChange>,
}

/// A connection that differs between two builds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ConnectionChange {
    /// The driver.
    pub from: Place,
    /// What it drives.
    pub to: Place,
    /// Which input of that.
    pub input: Way,
    /// The loss in the first build, if it has the connection.
    pub old_loss: Option<u8>,
    /// The same in the second.
    pub new_loss: Option<u8>,
}

impl Diff {
    /// Whether the builds are the same but for their states.
    pub fn is_same(&self) -> bool {
        self.blocks.is_empty() && self.connections.is_empty()
    }
}

/// The absolute positions of a connection's ends, and its input.
type Ends = (BlockPos, BlockPos, Way);

impl Circuit {
    /// Compares it with another, whose minimum corner lies at `offset` from its own. Without one,
    /// the builds are laid so that the most blocks match. Neither is turned or mirrored.
    pub fn diff(&self, other: &Self, offset: Option<BlockPos>) -> Diff {
        let (old, new, designs) = (&self.build, &other.build, Designs::new());
        let by_corner = new.origin - old.origin;
        let shift =
            offset.map_or_else(|| align::best_shift(old, new, &designs), |it| by_corner - it);
        let [blocks, states] = blocks::compare(old, new, shift, &designs);
        let connections = self.compare_connections(other, shift);
        Diff { offset: by_corner - shift, blocks, states, connections }
    }

    fn compare_connections(&self, other: &Self, shift: BlockPos) -> Vec<ConnectionChange> {
        let mut losses: BTreeMap<Ends, [Option<u8>; 2]> = BTreeMap::new();
        let mut unmatched: ahash::AHashMap<_, _> = self.connections().collect();
        for ((from, to, way), loss) in other.connections() {
            let ends = (from - shift, to - shift, way);
            let before = unmatched.remove(&ends);
            if before != Some(loss) {
                losses.insert(ends, [before, Some(loss)]);
            }
        }
        losses.extend(unmatched.into_iter().map(|(ends, loss)| (ends, [Some(loss), None])));
        let change = |((from, to, input), [old_loss, new_loss]): (Ends, [Option<u8>; 2])| {
            let place = |pos| match old_loss {
                Some(_) => self.place(pos),
                None => Place { pos: pos - self.build.origin, ..other.place(pos + shift) },
            };
            ConnectionChange { from: place(from), to: place(to), input, old_loss, new_loss }
        };
        losses.into_iter().map(change).collect()
    }

    fn connections(&self) -> impl Iterator<Item = (Ends, u8)> {
        let netlist = &self.netlist;
        netlist.nodes().flat_map(move |id| {
            let node = &netlist[id];
            let powers = netlist.drivers(id).map(move |it| {
                ((netlist[it.from].pos, node.pos, Way::into_node(node, it.input)), it.loss)
            });
            let watched = (netlist.causes(id))
                .filter(move |&cause| {
                    node.watches().is_some() && netlist.drivers(id).all(|it| it.from != cause)
                })
                .map(move |cause| ((netlist[cause].pos, node.pos, Way::Watch), 0));
            powers.chain(watched)
        })
    }
}

impl fmt::Display for ConnectionChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = format!("{} to {}{}", self.from, self.input.of(), self.to);
        match (self.old_loss, self.new_loss) {
            (Some(old), Some(new)) => write!(f, "~ {ends}: loss {old} -> {new}"),
            (Some(_), None) => write!(f, "- {ends}"),
            (None, _) => write!(f, "+ {ends}"),
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.offset != BlockPos::default() {
            let offset = self.offset;
            writeln!(
                f,
                "the second build's corner is at {offset}; positions count from the first's"
            )?;
        }
        list(f, "block", &self.blocks)?;
        list(f, "connection", &self.connections)?;
        if !self.states.is_empty() {
            writeln!(f, "in power or shape alone: {}", counted(self.states.len(), "block"))?;
            let mut shown = self.states.iter().take(if f.alternate() { usize::MAX } else { 0 });
            shown.try_for_each(|change| writeln!(f, "  {change}"))?;
        }
        Ok(())
    }
}

fn list(f: &mut fmt::Formatter<'_>, noun: &str, changes: &[impl fmt::Display]) -> fmt::Result {
    const SHOWN: usize = 20;
    let shown = if f.alternate() { changes.len() } else { SHOWN };
    match changes.len() {
        0 => writeln!(f, "the {noun}s are the same")?,
        1 => writeln!(f, "1 {noun} differs")?,
        count => writeln!(f, "{count} {noun}s differ")?,
    }
    changes.iter().take(shown).try_for_each(|change| writeln!(f, "  {change}"))?;
    match changes.len().saturating_sub(shown) {
        0 => Ok(()),
        more => writeln!(f, "  ({more} more)"),
    }
}
