//! Where a run's items went.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use redwire::blocks::{Item, Kind};
use redwire::{
    Block, BlockPos, Changes, Entity, EntityId, EntityKind, Game, ItemStack, Loss, Removal,
    Simulator, World, count_items,
};
use serde_json::{Value, json};

use super::grouped;

const LINES_SHOWN: usize = 6;
const ITEMS_IN_A_LINE: usize = 4;

/// How many more there are of each item, with those in shulker boxes.
#[derive(Default)]
struct Change(BTreeMap<Item, i64>);

impl Change {
    fn add(&mut self, item: Item, more: i64) {
        let count = self.0.entry(item).or_default();
        *count = count.saturating_add(more);
        if *count == 0 {
            self.0.remove(&item);
        }
    }

    fn add_stacks(&mut self, stacks: &[ItemStack], sign: i64) {
        for (item, count) in count_items(stacks) {
            self.add(item, sign * signed(count));
        }
    }

    fn size(&self) -> u64 {
        self.0.values().fold(0, |sum, count| sum.saturating_add(count.unsigned_abs()))
    }

    fn to_json(&self, game: Game) -> Value {
        self.0.iter().map(|(&item, &count)| (id(item, game), count)).collect()
    }

    /// The largest few, as in `+64 stone, -3 dirt`.
    fn words(&self, game: Game) -> String {
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_by_key(|(_, count)| Reverse(count.unsigned_abs()));
        let words = all.iter().take(ITEMS_IN_A_LINE).map(|&(item, &count)| {
            let sign = if count < 0 { '-' } else { '+' };
            format!("{sign}{} {}", grouped(count.unsigned_abs()), item.name_in(game))
        });
        let words = words.collect::<Vec<_>>().join(", ");
        match all.len() {
            0 => "the same items, arranged otherwise".into(),
            1..=ITEMS_IN_A_LINE => words,
            kinds => format!("{words} and {} more", kinds - ITEMS_IN_A_LINE),
        }
    }
}

struct Container {
    pos: BlockPos,
    block: Block,
    /// Its stacks' sizes added up, before and after.
    totals: [u32; 2],
    change: Change,
}

/// A minecart or a chest boat.
struct Vehicle {
    name: &'static str,
    /// Where it is, unless it has gone.
    pos: Option<BlockPos>,
    change: Change,
}

/// What a run did with items. Positions count from the build's corner.
#[derive(Default)]
pub struct ItemReport {
    game: Game,
    containers: Vec<Container>,
    vehicles: BTreeMap<EntityId, Vehicle>,
    loose: Change,
    /// Where the newest loose stack is.
    newest_loose: Option<BlockPos>,
    lost: Vec<Loss>,
    /// What moving and losing do not account for.
    made: Change,
}

impl ItemReport {
    pub fn new(
        (start, first_entities): &(World, Vec<Entity>),
        simulator: &mut Simulator,
        changes: &Changes,
    ) -> Self {
        let (corner, entities) = (simulator.origin(), simulator.entities());
        let lost = simulator.losses().to_vec();
        let mut report = Self { game: simulator.game(), lost, ..Self::default() };
        for loss in &mut report.lost {
            loss.first = loss.first - corner;
            report.made.add(loss.item, signed(loss.count));
        }
        report.lost.sort_by_key(|loss| Reverse(loss.count));

        let end = simulator.world();
        for (&pos, &totals) in &changes.containers {
            let block = if totals[1] == 0 { start } else { end }.get(pos).block();
            let mut change = Change::default();
            for (world, sign) in [(start, -1), (end, 1)] {
                change.add_stacks(world.items(pos), sign);
                report.made.add_stacks(world.items(pos), sign);
            }
            report.containers.push(Container { pos: pos - corner, block, totals, change });
        }
        for (world, entities, sign) in [(start, first_entities, -1), (end, &entities, 1)] {
            // A shulker box that is placed is still that item.
            let states = changes.blocks.values().flatten().map(|&pos| world.get(pos));
            let boxes = states.filter(|state| state.kind() == Kind::ShulkerBox);
            boxes.filter_map(|state| state.block().item()).for_each(|it| report.made.add(it, sign));
            entities.iter().for_each(|entity| report.add_entity(entity, sign, corner));
        }
        report.vehicles.retain(|_, vehicle| vehicle.change.size() > 0);
        report
    }

    /// Counts one of the start, with the sign -1, or one of the end.
    fn add_entity(&mut self, entity: &Entity, sign: i64, corner: BlockPos) {
        let (name, stacks) = (entity.kind.name(), entity.kind.items());
        let pos = (sign > 0).then(|| entity.block_pos() - corner);
        self.made.add_stacks(stacks, sign);
        if let EntityKind::Item(_) = entity.kind {
            self.newest_loose = pos;
            return self.loose.add_stacks(stacks, sign);
        }
        if let (EntityKind::Cart(_), Some(cart)) = (&entity.kind, Item::from_name(name)) {
            self.made.add(cart, sign);
        }
        let new = Vehicle { name, pos, change: Change::default() };
        let vehicle = self.vehicles.entry(entity.id).or_insert(new);
        vehicle.pos = pos;
        vehicle.change.add_stacks(stacks, sign);
    }

    pub fn to_json(&self) -> Value {
        let (game, list) = (self.game, <[i32; 3]>::from);
        let containers = self.containers.iter().map(|Container { pos, block, change, .. }| {
            json!({ "pos": list(*pos), "block": block.to_string(), "change": change.to_json(game) })
        });
        let carts = self.vehicles.iter().map(|(id, Vehicle { name, pos, change })| {
            let (name, change) = (format!("minecraft:{name}"), change.to_json(game));
            json!({ "n": id.0, "type": name, "pos": pos.map(list), "change": change })
        });
        let lost = self.lost.iter().map(|loss| {
            json!({
                "cause": fate(loss.cause).0,
                "id": id(loss.item, game),
                "count": loss.count,
                "pos": list(loss.first),
                "tick": loss.time.0,
            })
        });
        json!({
            "containers": containers.collect::<Value>(),
            "carts": carts.collect::<Value>(),
            "loose": self.loose.to_json(game),
            "lost": lost.collect::<Value>(),
            "made": self.made.to_json(game),
        })
    }

    pub fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let game = self.game;
        let containers = self.containers.iter().map(|Container { pos, block, totals, change }| {
            let ([before, after], name) = (totals, block.name_in(game));
            let words = change.words(game);
            (change.size(), format!("at {pos}: {before} before, {after} after ({name}: {words})"))
        });
        largest(out, "items", "at", containers.collect())?;
        let carts = self.vehicles.iter().map(|(id, Vehicle { name, pos, change })| {
            let place = pos.map_or(", which has gone".into(), |pos| format!(" at {pos}"));
            (change.size(), format!("{name} {id}{place}: {}", change.words(game)))
        });
        largest(out, "carts", "and", carts.collect())?;
        if self.loose.size() > 0 {
            let place = self.newest_loose.map(|pos| format!("; the newest stack is at {pos}"));
            writeln!(out, "loose    {}{}", self.loose.words(game), place.unwrap_or_default())?;
        }
        let lost = self.lost.iter().map(|Loss { cause, item, count, first, time, .. }| {
            let what = format!("{} {} {}", grouped(*count), item.name_in(game), fate(*cause).1);
            (*count, format!("{what}, the first at {first} in tick {}", grouped(time.0)))
        });
        largest(out, "lost", "and", lost.collect())?;
        if self.made.size() > 0 {
            writeln!(out, "made     {}", self.made.words(game))?;
        }
        Ok(())
    }
}

/// Prints the few lines that have the largest numbers, in their order, and counts the rest.
fn largest(
    out: &mut impl Write,
    label: &str,
    link: &str,
    lines: Vec<(u64, String)>,
) -> io::Result<()> {
    let mut shown: Vec<_> = (0..lines.len()).collect();
    shown.sort_by_key(|&index| Reverse(lines[index].0));
    shown.truncate(LINES_SHOWN);
    shown.sort_unstable();
    shown.iter().try_for_each(|&index| writeln!(out, "{label:9}{}", lines[index].1))?;
    match lines.len() - shown.len() {
        0 => Ok(()),
        more => writeln!(out, "{label:9}{link} {} more, which --json lists", grouped(more)),
    }
}

/// A cause of loss as a key and in a sentence.
fn fate(cause: Removal) -> (&'static str, &'static str) {
    match cause {
        Removal::Despawned => ("despawned", "despawned"),
        Removal::Void => ("void", "fell out of the world"),
        _ => ("destroyed", "destroyed"),
    }
}

fn id(item: Item, game: Game) -> String {
    format!("minecraft:{}", item.name_in(game))
}

fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
