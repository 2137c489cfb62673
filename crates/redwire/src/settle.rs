//! Brings a build to rest before tick 0, and says what that did to it.

use std::collections::BTreeMap;

use redwire_blocks::{Block, BlockPos};
use redwire_formats::Build;
use redwire_tick::GameTicks;
use redwire_update::{Event, Interests, Observer};

use crate::entities::moved_entities;
use crate::simulator::take_run;
use crate::{Changes, Engine, GameTime, OpenError, Simulator};

/// How long a build may take to come to rest.
const LIMIT: GameTicks = GameTicks(10_000);

/// The build at rest, and a sentence for each kind of thing that happened on the way.
pub(crate) fn settle(mut build: Build, engine: Engine) -> Result<(Build, Vec<String>), OpenError> {
    let _span = tracing::info_span!("settle").entered();
    let mut before = build.clone();
    // Growth and fire never come to rest, so they wait.
    (build.run.random_tick_speed, build.run.fire_spreads) = (0, false);
    let mut broken = Broken::default();
    let mut reference = take_run(&mut build)?;
    before.run.entities = reference.entities();
    reference.update_every_block(&mut broken)?;
    let mut warnings = reference.take_warnings();
    let mut simulator = Simulator::resuming(build, &reference, engine)?;
    if !simulator.run_to_rest_observed(LIMIT, &mut broken)? {
        let moving = simulator.moving();
        if !moving.0.is_empty() {
            tracing::warn!("still moving after {LIMIT} of settling: {moving}");
        }
        return Err(OpenError::NotSettled { limit: LIMIT });
    }
    tracing::info!(ticks = %simulator.time(), "settled");
    let mut after = simulator.to_build();
    after.run.random_tick_speed = before.run.random_tick_speed;
    after.run.fire_spreads = before.run.fire_spreads;

    let mut report = describe(&before, &after, &broken);
    warnings.extend(simulator.take_warnings());
    for warning in warnings {
        let (name, pos) = (warning.subject(), warning.pos - before.origin);
        let sentence = format!("while settling, the minecraft:{name} at {pos} {}", warning.kind);
        if !report.contains(&sentence) {
            report.push(sentence);
        }
    }
    Ok((after, report))
}

#[derive(Default)]
struct Broken(BTreeMap<BlockPos, Block>);

impl Observer for Broken {
    fn interests(&self) -> Interests {
        Interests::DROPS
    }

    fn on_event(&mut self, _: GameTime, event: &Event) {
        if let Event::Dropped { pos, state } = *event {
            self.0.entry(pos).or_insert(state.block());
        }
    }
}

fn describe(before: &Build, after: &Build, Broken(broken): &Broken) -> Vec<String> {
    let Changes { blocks, containers } = Changes::between(&before.world, &after.world);
    // A newer block goes by its own name, not its stand-in's.
    let name = |pos, block: &str| {
        let build =
            [before, after].into_iter().find(|it| it.world.get(pos).block().name() == block);
        build.map_or(block.to_owned(), |it| it.block_name(pos).replace("minecraft:", ""))
    };
    let broke = broken.iter().map(|(&pos, block)| (name(pos, block.name()), pos));
    let changed = (blocks.iter())
        .flat_map(|(block, positions)| positions.iter().map(move |&pos| (block, pos)))
        .filter(|(_, pos)| !broken.contains_key(pos))
        .map(|(block, pos)| (name(pos, block), pos));
    let refilled =
        containers.keys().map(|&pos| (name(pos, before.world.get(pos).block().name()), pos));
    let moved = moved_entities(&before.run.entities, &after.run.entities)
        .map(|entity| (format!("{} entity", entity.kind.name()), entity.block_pos()));
    let sentences = [
        sentence("broke", broke, before.origin),
        sentence("changed", changed, before.origin),
        sentence("changed the items in", refilled, before.origin),
        sentence("moved or removed", moved, before.origin),
    ];
    sentences.into_iter().flatten().collect()
}

/// Such as `settling broke 1 lever at 0,1,0; 3 rail, the first at 4,1,0`.
fn sentence(
    verb: &str,
    blocks: impl Iterator<Item = (String, BlockPos)>,
    corner: BlockPos,
) -> Option<String> {
    let mut by_name = BTreeMap::new();
    for (name, pos) in blocks {
        by_name.entry(name).or_insert((0, pos - corner)).0 += 1;
    }
    let parts = by_name.iter().map(|(name, (count, first))| match count {
        1 => format!("1 {name} at {first}"),
        _ => format!("{count} {name}, the first at {first}"),
    });
    let parts: Vec<_> = parts.collect();
    (!parts.is_empty()).then(|| format!("settling {verb} {}", parts.join("; ")))
}
