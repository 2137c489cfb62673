//! Containers, areas, screens and the account of items, in words.

use std::collections::BTreeMap;

use redwire::blocks::Item;
use redwire::formats::item_data;
use redwire::{BlockBox, BlockPos, BlockState, ItemStack, Removal, count_items};

use crate::Driver;
use crate::picture::Picture;
use crate::site::{Screen, Shape};

/// The most blocks of an area that are gone through.
const MAX_COUNTED: u64 = 1 << 24;

/// The first few of some things, and how many more there are.
pub(crate) fn listed(things: impl IntoIterator<Item = String>) -> String {
    const LISTED: usize = 10;
    let things: Vec<_> = things.into_iter().collect();
    match things.len() {
        0 => "nothing".into(),
        1..=LISTED => things.join(", "),
        all => format!("{} and {} more", things[..LISTED].join(", "), all - LISTED),
    }
}

fn amounts(totals: BTreeMap<Item, u64>) -> String {
    listed(totals.iter().map(|(item, count)| format!("{count} {}", item.name())))
}

fn totals(stacks: &[ItemStack]) -> String {
    amounts(count_items(stacks))
}

impl Driver<'_> {
    pub(crate) fn states(
        &self,
        area: BlockBox,
    ) -> Result<impl Iterator<Item = BlockState>, String> {
        if area.size().into_iter().fold(1, |volume: u64, side| volume.saturating_mul(side.into()))
            > MAX_COUNTED
        {
            return Err(format!("an area can have at most {MAX_COUNTED} blocks to count"));
        }
        Ok(area.positions().map(|pos| self.simulator.block(pos)))
    }

    /// The first block of an area that is not air, or else its corner.
    pub(crate) fn first_block(&self, area: BlockBox) -> BlockPos {
        let mut positions = area.positions().take(MAX_COUNTED as usize);
        positions.find(|&pos| !self.simulator.block(pos).is_air()).unwrap_or(area.min)
    }

    pub(crate) fn picture(&self, screen: &Screen) -> Picture {
        let lit = screen.pixels().map(|pos| self.simulator.level(self.in_world(pos)).is_on());
        Picture { size: screen.size, lit: lit.collect(), may_be_trimmed: false }
    }

    /// What is in a site.
    pub(crate) fn describe(&self, site: usize) -> String {
        let mut text = match (self.shape(site), self.area(site)) {
            (Shape::Screen(screen), _) => {
                let picture = self.picture(screen);
                let lit = picture.lit.iter().filter(|&&is_lit| is_lit).count();
                return format!("{lit} of {} lit{}", picture.lit.len(), picture.drawn(&picture));
            }
            (_, Some(area)) => {
                let mut counts = BTreeMap::new();
                for state in self.states(area).into_iter().flatten() {
                    *counts.entry(state.block().name()).or_insert(0_u64) += 1;
                }
                listed(counts.iter().map(|(name, count)| format!("{count} {name}")))
            }
            _ => self.describe_slots(site),
        };
        for (flows, verb) in [(&self.ledger.fed, "fed"), (&self.ledger.drained, "drained")] {
            text.extend(flows.get(&site).map(|it| format!("; {verb} {}", amounts(it.totals()))));
        }
        let waiting = self.streams.waiting().find(|it| it.0 == site);
        text.extend(waiting.map(|(_, left)| format!("; {left} waiting")));
        text
    }

    /// Neighbouring slots with the same item are put together.
    fn describe_slots(&self, site: usize) -> String {
        let (rooms, mut first) = (self.holders(site).1, 0);
        if rooms.is_empty() {
            return "no container is there".into();
        }
        let mut stacks = Vec::new();
        for room in &rooms {
            stacks.extend(room.items.iter().map(|stack| (first + usize::from(stack.slot), stack)));
            first += usize::from(room.slots);
        }
        let runs = stacks.chunk_by(|one, next| one.0 + 1 == next.0 && one.1.stacks_with(next.1));
        listed(runs.map(|run| {
            let (count, (slot, stack)) =
                (run.iter().map(|it| u64::from(it.1.count)).sum::<u64>(), run[0]);
            let name = item_data::name(stack, self.simulator.stores());
            let name = name.map(|name| format!(" named {name:?}")).unwrap_or_default();
            let inside = match stack.contents() {
                [] => String::new(),
                inside => format!("{{{}}}", totals(inside)),
            };
            let slots = match run.len() {
                1 => format!("slot {slot}"),
                length => format!("slots {slot} to {}", slot + length - 1),
            };
            format!("{count} {}{name}{inside} in {slots}", stack.item.name())
        }))
    }

    /// Stacks by place.
    pub(crate) fn describe_places(&self, places: &[(BlockPos, Vec<ItemStack>)]) -> String {
        let mut by_place = BTreeMap::<_, Vec<_>>::new();
        for (pos, stacks) in places {
            by_place.entry(*pos - self.simulator.origin()).or_default().extend_from_slice(stacks);
        }
        listed(
            by_place
                .iter()
                .map(|(pos, stacks)| format!("{} at {pos}", totals(stacks).replace(", ", " + "))),
        )
    }

    /// What is short, and what is known of how it went.
    pub(crate) fn describe_losses(&self) -> String {
        let short = self.account().into_iter().filter(|(_, [due, held])| due > held);
        let short =
            short.map(|(item, [due, held])| format!("{} of {due} {}", due - held, item.name()));
        let known = self.simulator.losses().iter().map(|loss| {
            let how = match loss.cause {
                Removal::Despawned => "despawned",
                Removal::Void => "fell out of the world",
                _ => "were destroyed",
            };
            let pos = loss.first - self.simulator.origin();
            format!(
                "{} {} {how}, the first at {pos} in tick {}",
                loss.count,
                loss.item.name(),
                loss.time
            )
        });
        match self.simulator.losses() {
            [] => listed(short),
            _ => format!("{}; {}", listed(short), listed(known)),
        }
    }
}
