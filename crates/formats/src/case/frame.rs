//! Frames: what happened in one game tick of a case, and how two runs of frames differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use redwire_blocks::{BlockPos, BlockState, Game};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::{EntityId, ItemStack};

use super::sighting::{self, Holdings};
use super::{Case, Sighting, stack, write};

/// What happened since the frame before. It displays as its [JSON](Self::to_json) for 1.18.2.
///
/// A list is `None` where a file leaves it out or a replay does not follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The game tick after which it is taken.
    pub tick: u64,
    /// Each position whose state differs, sorted, with its new state.
    pub changes: Vec<(BlockPos, BlockState)>,
    /// The block ticks taken from the queue, in order.
    pub fired: Option<Vec<BlockPos>>,
    /// The block ticks that the scheduler accepted, in order.
    pub scheduled: Option<Vec<FrameTick>>,
    /// Each container whose contents differ, sorted, with its new contents.
    pub items: Option<Vec<(BlockPos, Vec<ItemStack>)>>,
    /// Each watched entity that has appeared or moved, by number.
    pub entities: Option<Vec<Sighting>>,
    /// The entities that have gone or left the watched area, by number.
    pub removed: Option<Vec<EntityId>>,
    /// One of each item that lies loose, and how many do. A replay gives the whole list when it
    /// changes, and a case in any tick in which it is to be judged.
    pub loose: Option<Vec<(ItemStack, u32)>>,
    /// Each minecart or boat that holds anything, by number, with its contents. It is given like `loose`.
    pub cargo: Option<Vec<(EntityId, Vec<ItemStack>)>>,
}

/// A block tick that the scheduler accepted.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameTick {
    pub pos: BlockPos,
    pub delay: GameTicks,
    pub priority: TickPriority,
}

/// The first tick in which a run departs from a case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameDifference {
    /// The tick.
    pub tick: u64,
    /// One sentence for each thing that differs in it.
    pub details: Vec<String>,
}

impl Frame {
    /// One line of JSON, with the names and properties that a version of the game has.
    pub fn to_json(&self, game: Game) -> String {
        write::line(&write::frame(self, game))
    }

    /// Whether it has nothing to report.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && entries(&self.fired).is_empty()
            && entries(&self.scheduled).is_empty()
            && entries(&self.items).is_empty()
            && entries(&self.entities).is_empty()
            && entries(&self.removed).is_empty()
            && self.loose.is_none()
            && self.cargo.is_none()
    }
}

impl Case {
    /// Judges frames on their changes and on the other lists that the case uses.
    pub fn first_difference(&self, frames: &[Frame]) -> Option<FrameDifference> {
        let uses_fired = self.expect.iter().any(|frame| frame.fired.is_some());
        let uses_scheduled = self.expect.iter().any(|frame| frame.scheduled.is_some());
        let uses_items = self.watch_items || self.expect.iter().any(|frame| frame.items.is_some());
        let nothing = Frame::default();
        let mut pairs = BTreeMap::new();
        for (side, frames) in [&self.expect[..], frames].into_iter().enumerate() {
            for frame in frames {
                pairs.entry(frame.tick).or_insert([&nothing; 2])[side] = frame;
            }
        }
        let mut holdings = Holdings::default();
        pairs.into_iter().find_map(|(tick, pair)| {
            let mut details = holdings.differences(pair);
            if !self.ignore_blocks {
                details.extend(self.by_position(pair.map(|f| &f.changes[..]), |state| {
                    state.in_game(self.build.game()).to_string()
                }));
            }
            if self.watch_entities {
                details.extend(sighting::differences(pair));
            }
            if uses_items {
                let described = |(pos, items): &(BlockPos, Vec<_>)| (*pos, stack::describe(items));
                let [expected, got] =
                    pair.map(|f| entries(&f.items).iter().map(described).collect::<Vec<_>>());
                details.extend(self.by_position([&expected[..], &got[..]], String::clone));
            }
            if uses_fired {
                details.extend(in_order("fired", pair.map(|frame| entries(&frame.fired))));
            }
            if uses_scheduled {
                details.extend(in_order("scheduled", pair.map(|frame| entries(&frame.scheduled))));
            }
            (!details.is_empty()).then_some(FrameDifference { tick, details })
        })
    }

    /// Whether changes at a position are reported.
    pub fn watches(&self, pos: BlockPos) -> bool {
        self.watch.is_none_or(|area| area.contains(pos))
    }

    fn by_position<T: PartialEq>(
        &self,
        lists: [&[(BlockPos, T)]; 2],
        describe: impl Fn(&T) -> String,
    ) -> Vec<String> {
        let [expected, got] = lists
            .map(|list| list.iter().map(|(pos, value)| (*pos, value)).collect::<BTreeMap<_, _>>());
        let describe = |value: Option<&&T>| value.map_or("no change".into(), |v| describe(v));
        let positions: BTreeSet<_> = expected.keys().chain(got.keys()).collect();
        (positions.into_iter())
            .filter(|&pos| self.watches(*pos) && expected.get(pos) != got.get(pos))
            .map(|pos| {
                let (expected, got) = (describe(expected.get(pos)), describe(got.get(pos)));
                format!("at {pos}: expected {expected}, got {got}")
            })
            .collect()
    }
}

pub(super) fn entries<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

fn in_order<T: PartialEq + fmt::Display>(name: &str, [expected, got]: [&[T]; 2]) -> Option<String> {
    let index = (0..expected.len().max(got.len())).find(|&i| expected.get(i) != got.get(i))?;
    let describe = |list: &[T]| list.get(index).map_or("nothing".into(), T::to_string);
    Some(format!("{name}[{index}]: expected {}, got {}", describe(expected), describe(got)))
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json(Game::default()))
    }
}

impl fmt::Display for FrameTick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} at priority {}", self.pos, self.delay, self.priority.index())
    }
}

impl fmt::Display for FrameDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        write!(f, "tick {} differs", self.tick)?;
        self.details.iter().take(SHOWN).try_for_each(|detail| write!(f, "\n  {detail}"))?;
        match self.details.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}
