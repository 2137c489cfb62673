//! The account of items: what was there, what went in and out, and what is there now.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use redwire::blocks::{Item, Kind};
use redwire::{BlockPos, EntityKind, GameTime, ItemStack, Simulator, World, count_items};

use super::Filter;
use super::holders::block_room;
use crate::Driver;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// What has been put in from outside, less what has been taken out.
    balance: BTreeMap<Item, i128>,
    /// Where a script has put down a shulker box, which has no data until it is filled.
    placed_boxes: BTreeSet<BlockPos>,
    /// By site.
    pub fed: BTreeMap<usize, Flow>,
    pub drained: BTreeMap<usize, Flow>,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.balance.is_empty() && self.fed.is_empty() && self.drained.is_empty()
    }

    /// Notes stacks that come in, with a `sign` of 1, or go out.
    pub fn book(&mut self, stacks: &[ItemStack], sign: i128) {
        for (item, count) in count_items(stacks) {
            *self.balance.entry(item).or_default() += sign * i128::from(count);
        }
    }
}

/// The items that have passed one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flow(Vec<Passage>);

/// Those of them that are alike.
#[derive(Clone, Debug)]
struct Passage {
    one: ItemStack,
    count: u64,
    first: GameTime,
    count_at_first: u64,
    last: GameTime,
}

impl Flow {
    pub fn add(&mut self, stack: &ItemStack, time: GameTime) {
        let index = self.0.iter().position(|it| it.one.stacks_with(stack)).unwrap_or_else(|| {
            let one = stack.part(0, 1);
            self.0.push(Passage { one, count: 0, first: time, count_at_first: 0, last: time });
            self.0.len() - 1
        });
        let passage = &mut self.0[index];
        (passage.count, passage.last) = (passage.count + u64::from(stack.count), time);
        if time == passage.first {
            passage.count_at_first = passage.count;
        }
    }

    /// How many of each item, inside shulker boxes too.
    pub fn totals(&self) -> BTreeMap<Item, u64> {
        let mut totals = BTreeMap::new();
        for passage in &self.0 {
            for (item, each) in count_items(std::slice::from_ref(&passage.one)) {
                *totals.entry(item).or_default() += each * passage.count;
            }
        }
        totals
    }

    /// Each passage with a match, and how many matches one of its items is or holds.
    fn matching(&self, filter: &Filter, world: &World) -> Vec<(&Passage, i128)> {
        let each =
            self.0.iter().map(|it| (it, filter.count(std::slice::from_ref(&it.one), world).into()));
        each.filter(|&(_, each)| each > 0).collect()
    }

    pub fn count(&self, filter: &Filter, world: &World) -> i128 {
        self.matching(filter, world).iter().map(|(it, each)| each * i128::from(it.count)).sum()
    }

    /// Items an hour. Those of the first moment only start the clock.
    pub fn rate(&self, filter: &Filter, world: &World) -> i128 {
        let matching = self.matching(filter, world);
        let first = matching.iter().map(|(it, _)| it.first).min().unwrap_or_default();
        let last = matching.iter().map(|(it, _)| it.last).max().unwrap_or_default();
        let later = |it: &Passage| it.count - if it.first == first { it.count_at_first } else { 0 };
        let count: i128 = matching.iter().map(|(it, each)| each * i128::from(later(it))).sum();
        (count * 72_000).checked_div(last.since(first).0.into()).unwrap_or(0)
    }
}

/// What a fixture starts with, found when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Opening {
    totals: OnceLock<BTreeMap<Item, u64>>,
    /// The shulker boxes that a file gave no data, and that a search of the data would miss.
    bare_boxes: OnceLock<Vec<BlockPos>>,
    tagged: OnceLock<Vec<ItemStack>>,
}

impl Opening {
    /// Every stack, with each placed shulker box and each minecart as its item.
    fn stacks(
        &self,
        start: &Simulator,
        now: &Simulator,
        placed: &BTreeSet<BlockPos>,
    ) -> Vec<ItemStack> {
        let is_bare = |world: &World, pos| world.block_entity(pos).is_none();
        let bare = self.bare_boxes.get_or_init(|| {
            let boxes =
                start.stores().blocks().filter(|(_, state)| state.kind() == Kind::ShulkerBox);
            boxes.map(|(pos, _)| pos).filter(|&pos| is_bare(start.stores(), pos)).collect()
        });
        let bare: BTreeSet<_> = bare.iter().chain(placed).copied().collect();
        let bare = bare.into_iter().filter(|&pos| is_bare(now.stores(), pos));
        let blocks = now.stores().block_entities().map(|(pos, _)| pos).chain(bare);
        let mut stacks: Vec<_> = blocks.flat_map(|pos| worth_of_block(now, pos)).collect();
        stacks.extend(now.entities().iter().flat_map(|entity| worth_of_entity(&entity.kind)));
        stacks
    }

    /// One of each sort of item with data that the build has.
    pub fn tagged(&self, start: &Simulator) -> &[ItemStack] {
        self.tagged.get_or_init(|| {
            let stacks = self.stacks(start, start, &BTreeSet::new());
            let all = stacks.iter().flat_map(|stack| stack.contents().iter().chain([stack]));
            let mut seen = std::collections::HashSet::new();
            let tagged = all
                .filter(|it| !it.payload.bytes().is_empty() && seen.insert((it.item, &it.payload)));
            tagged.cloned().collect()
        })
    }
}

pub(super) fn worth_of_block(simulator: &Simulator, pos: BlockPos) -> Vec<ItemStack> {
    let Some(room) = block_room(simulator, pos).filter(|room| room.slots > 0) else {
        return Vec::new();
    };
    let own = simulator.block(pos).block().item().filter(|_| room.is_box);
    room.items.into_iter().chain(own.map(|item| ItemStack::new(0, item, 1))).collect()
}

pub(super) fn worth_of_entity(kind: &EntityKind) -> Vec<ItemStack> {
    let own = Item::from_name(kind.name()).filter(|_| matches!(kind, EntityKind::Cart(_)));
    kind.items().iter().cloned().chain(own.map(|item| ItemStack::new(0, item, 1))).collect()
}

impl Driver<'_> {
    /// For each item, how many there should be and how many there are.
    pub(crate) fn account(&self) -> BTreeMap<Item, [i128; 2]> {
        let (opening, start) = (&self.fixture.opening, &self.fixture.start);
        let held = |now: &Simulator, placed: &BTreeSet<BlockPos>| {
            count_items(&opening.stacks(start, now, placed))
        };
        let at_start = opening.totals.get_or_init(|| held(start, &BTreeSet::new()));
        let at_end = held(&self.simulator, &self.ledger.placed_boxes);
        let mut account: BTreeMap<_, _> =
            self.ledger.balance.iter().map(|(&item, &n)| (item, [n, 0])).collect();
        for (column, totals) in [at_start, &at_end].into_iter().enumerate() {
            for (&item, &count) in totals {
                account.entry(item).or_default()[column] += i128::from(count);
            }
        }
        account
    }

    /// Does something that may replace a container, whose contents are then not lost but taken.
    pub(crate) fn replace_block(
        &mut self,
        action: redwire::Action,
    ) -> Result<(), redwire::SimError> {
        let pos = self.simulator.origin() + action.pos().unwrap_or_default();
        let before = worth_of_block(&self.simulator, pos);
        self.act(action)?;
        if self.simulator.block(pos).kind() == Kind::ShulkerBox {
            self.ledger.placed_boxes.insert(pos);
        }
        self.ledger.book(&before, -1);
        self.ledger.book(&worth_of_block(&self.simulator, pos), 1);
        Ok(())
    }

    /// Adds an entity whose place counts from the minimum corner of the build as it was written.
    pub(crate) fn launch(&mut self, entity: redwire::Entity) -> Result<(), redwire::SimError> {
        let worth = worth_of_entity(&entity.kind);
        let entity = self.fixture.bench.frame.entity(entity, self.simulator.origin()).into();
        self.perform(redwire::Action::Spawn { entity })?;
        self.ledger.book(&worth, 1);
        Ok(())
    }
}
