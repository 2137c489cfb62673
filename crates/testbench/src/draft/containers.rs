//! The containers by which items enter and leave a machine: the two ends of its lines of hoppers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use redwire::blocks::{Kind, Property, signal};
use redwire::{Block, BlockPos, Direction, World};

/// A line is followed past this many containers and no further, so that a hall takes no time.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Nothing puts items in.
    Input,
    /// Nothing takes items out.
    Output,
    Neither,
}

/// A container that items can pass to or from. A double chest is its lower corner.
pub(super) struct Container {
    pub pos: BlockPos,
    pub other_half: Option<BlockPos>,
    pub end: End,
    pub noun: String,
    /// Whether it is made to hold items, and not to move or change them.
    pub is_store: bool,
}

type Links = BTreeMap<BlockPos, Vec<BlockPos>>;

/// The likeliest ports first: stores before working parts, and then the ends of the longest lines.
pub(super) fn find(world: &World) -> Vec<Container> {
    let (mut onward, mut back) = (Links::new(), Links::new());
    for (from, to) in links(world) {
        onward.entry(from).or_default().push(to);
        back.entry(to).or_default().push(from);
    }
    let linked: BTreeSet<_> = onward.keys().chain(back.keys()).copied().collect();
    let mut found = Vec::new();
    for pos in linked {
        let (end, line) = match (back.contains_key(&pos), onward.contains_key(&pos)) {
            (false, _) => (End::Input, reach(&onward, pos)),
            (_, false) => (End::Output, reach(&back, pos)),
            _ => (End::Neither, 0),
        };
        let (state, other_half) = (world.get(pos), other_half(world, pos));
        let is_store = matches!(state.kind(), Kind::Chest | Kind::Barrel | Kind::ShulkerBox);
        let size = if other_half.is_some() { "double " } else { "" };
        let noun = format!("{size}{}", state.block().name().replace('_', " "));
        found.push((line, Container { pos, other_half, end, noun, is_store }));
    }
    found.sort_by_key(|(line, container)| (!container.is_store, Reverse(*line)));
    found.into_iter().map(|(_, container)| container).collect()
}

/// Each pair of containers of which the first can pass items to the second.
fn links(world: &World) -> Vec<(BlockPos, BlockPos)> {
    let whole = |pos: BlockPos| {
        world.get(pos).block().slots()?;
        Some(other_half(world, pos).map_or(pos, |other| other.min(pos)))
    };
    let mut links = Vec::new();
    for (pos, state) in world.blocks() {
        if !matches!(state.block(), Block::HOPPER | Block::DROPPER) && state.kind() != Kind::Crafter
        {
            continue;
        }
        // A crafter gives its direction as an `orientation`, such as `north_up`.
        let front = state.facing().or_else(|| {
            let orientation = state.get(Property::Orientation)?.name();
            let mut sides = Direction::QUERY_ORDER.into_iter();
            sides.find(|side| orientation.starts_with(&side.to_string()))
        });
        links.extend(front.and_then(|front| whole(pos.offset(front))).map(|to| (pos, to)));
        if state.block() == Block::HOPPER {
            links.extend(whole(pos.up()).map(|from| (from, pos)));
        }
    }
    links
}

fn other_half(world: &World, pos: BlockPos) -> Option<BlockPos> {
    let state = world.get(pos);
    (state.kind() == Kind::Chest).then(|| signal::chest_partner(world, pos, state))?
}

/// How many containers the links lead to from one.
fn reach(links: &Links, start: BlockPos) -> usize {
    let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(pos) = open.pop().filter(|_| seen.len() < LONGEST_LINE) {
        open.extend(links.get(&pos).into_iter().flatten().filter(|&&next| seen.insert(next)));
    }
    seen.len().min(LONGEST_LINE)
}
