//! From a [`Case`] to the text of its file.

use redwire_blocks::{BlockPos, Game};
use redwire_tick::ChunkStatus;
use redwire_world::{EntityId, ItemStack, World};
use serde::Serialize;

use super::json;
use super::names::{Named, Spelled};
use super::{Case, CaseError, ChunkChange, Frame, Sighting, action, entity, stack};

pub fn case(case: &Case) -> Result<String, CaseError> {
    let (build, mut file) = (&case.build, Keys::default());
    let is_moving = build.world.block_entities().any(|(_, entity)| entity.moving.is_some());
    if is_moving || !build.run.block_events.is_empty() {
        return Err(CaseError::Unwritable("a piston in motion or another block event".into()));
    }
    let game = build.game();
    let names_game = game != Game::default();
    let is_first_version = !names_game && build.run.entities.is_empty();
    file.value("version", &if is_first_version { json::FIRST_VERSION } else { json::VERSION });
    file.value("name", &case.name);
    if names_game {
        file.value("game", &game.name());
    }
    if !case.source.is_empty() {
        file.value("source", &case.source);
    }
    file.0.push(format!("\"blocks\": {}", lines(blocks(&build.world, game))));
    let item_frames = build.world.item_frames().map(|frame| json::ItemFrame {
        pos: frame.pos.into(),
        facing: Named(frame.facing),
        rotation: frame.rotation,
    });
    file.list("item_frames", item_frames.collect());
    let pending = build.pending.iter().map(|tick| {
        Ok(json::Pending {
            pos: tick.pos.into(),
            block: Named(tick.target),
            delay: (tick.delay.try_into())
                .map_err(|_| CaseError::Unwritable(format!("a delay of {}", tick.delay)))?,
            priority: tick.priority.index().into(),
        })
    });
    file.list("pending", pending.collect::<Result<_, CaseError>>()?);
    let toggles = (build.run.torch_toggles.iter())
        .map(|toggle| json::TorchToggle { pos: toggle.pos.into(), age: toggle.age });
    file.list("torch_toggles", toggles.collect());
    let occupied = (build.run.occupied.iter())
        .map(|&(pos, entities)| json::Occupied { pos: pos.into(), entities });
    file.list("occupied", occupied.collect());
    let fluid_ticks = build.run.fluid_ticks.iter().map(|tick| json::FluidTick {
        pos: tick.pos.into(),
        fluid: Named(tick.fluid),
        delay: tick.delay,
    });
    file.list("fluid_ticks", fluid_ticks.collect());
    let falling = build.run.falling.iter().map(|block| json::Falling {
        from: block.from.into(),
        state: Spelled(block.state, game),
        age: block.age,
    });
    file.list("falling", falling.collect());
    file.list("entities", entity::write_numbered(&build.run.entities, game));
    let highest = build.run.entities.iter().map(|entity| entity.id).max().unwrap_or_default();
    if build.run.last_entity > highest {
        file.value("last_entity", &build.run.last_entity.0);
    }
    if let Some(seed) = build.run.entity_seed {
        file.value("entity_seed", &seed);
    }
    if build.run.random_tick_speed != 0 {
        file.value("random_tick_speed", &build.run.random_tick_speed);
    }
    if build.run.fire_spreads {
        file.value("fire_spreads", &true);
    }
    if build.run.no_block_drops != case.is_recording() {
        file.value("block_drops", &!build.run.no_block_drops);
    }
    if build.run.seed != 0 {
        file.value("seed", &build.run.seed);
    }
    if let Some(time) = build.run.time_of_day {
        file.value("time_of_day", &time);
    }
    file.value("ticks", &case.ticks);
    if case.frame_before_actions {
        file.value("frame_before_actions", &true);
    }
    let actions = case.actions.iter().map(|step| action::write(step, game));
    file.list("actions", actions.collect::<Result<_, _>>()?);
    file.list("chunks", case.chunks.iter().map(chunk_change).collect());
    let (from, to) = case.watch.map(|area| (area.min.into(), area.max.into())).unzip();
    let watch = json::Watch {
        from,
        to,
        items: case.watch_items,
        blocks: case.ignore_blocks.then_some(false),
        entities: case.watch_entities,
        loose: case.watch_loose,
        cargo: case.watch_cargo,
    };
    if !json::is_default(&watch) {
        file.value("watch", &watch);
    }
    let frames = case.expect.iter().map(|expected| frame(expected, game));
    file.0.push(format!("\"expect\": {}", lines(frames.collect())));
    Ok(format!("{{\n{}\n}}\n", file.0.join(",\n")))
}

/// The top-level keys with their values.
#[derive(Default)]
struct Keys(Vec<String>);

impl Keys {
    fn value(&mut self, key: &str, value: &impl Serialize) {
        self.0.push(format!("\"{key}\": {}", line(value)));
    }

    fn list(&mut self, key: &str, entries: Vec<impl Serialize>) {
        if !entries.is_empty() {
            self.0.push(format!("\"{key}\": {}", lines(entries)));
        }
    }
}

pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

fn lines(entries: Vec<impl Serialize>) -> String {
    format!("[\n{}\n]", entries.iter().map(line).collect::<Vec<_>>().join(",\n"))
}

/// Blocks with data come last, since their order in the file is the order in which they tick.
fn blocks(world: &World, game: Game) -> Vec<json::Block> {
    let mut positions: Vec<BlockPos> = world
        .blocks()
        .map(|(pos, _)| pos)
        .filter(|&pos| world.block_entity(pos).is_none())
        .collect();
    positions.sort_unstable();
    positions.extend(world.block_entities().map(|(pos, _)| pos));
    let block = |pos: BlockPos| {
        let (state, entity) = (world.get(pos), world.block_entity(pos));
        json::Block {
            pos: pos.into(),
            state: Spelled(state, game),
            output: entity.map(|data| data.output.0).filter(|&output| output > 0),
            items: entity
                .filter(|data| !data.items.is_empty())
                .map(|data| stack::write(&data.items, game)),
            cooldown: entity.map(|data| data.cooldown).filter(|&cooldown| cooldown > 0),
            record: entity.and_then(|data| data.record).map(Named),
            book: (entity.and_then(|data| data.book))
                .map(|book| json::Book { page: book.page, pages: book.pages }),
            song_ticks: entity.and_then(|data| data.song_ticks),
            disabled_slots: (entity.filter(|data| data.disabled_slots != 0))
                .map(|data| (0..9).filter(|&slot| data.is_disabled(slot)).collect()),
            crafting_ticks: entity.map(|data| data.crafting_ticks).filter(|&ticks| ticks > 0),
            last_slot: entity.and_then(|data| data.last_slot),
            cooking: entity.and_then(|data| super::cooking::Counters::of(state.block(), data)),
        }
    };
    positions.into_iter().map(block).collect()
}

fn chunk_change(&ChunkChange { tick, chunk, status }: &ChunkChange) -> json::ChunkChange {
    let status = match status {
        ChunkStatus::Ticking => json::ChunkStatus::Ticking,
        ChunkStatus::Paused => json::ChunkStatus::Paused,
        ChunkStatus::Unloaded => json::ChunkStatus::Unloaded,
    };
    json::ChunkChange { tick, chunk: [chunk.x, chunk.z], status }
}

pub fn frame(frame: &Frame, game: Game) -> json::Frame {
    let change = |&(pos, state): &(BlockPos, _)| json::Change {
        pos: pos.into(),
        state: Spelled(state, game),
    };
    let scheduled = |tick: &super::FrameTick| {
        (tick.pos.x, tick.pos.y, tick.pos.z, tick.delay.0, tick.priority.index().into())
    };
    let contents = |(pos, items): &(BlockPos, Vec<ItemStack>)| json::Contents {
        pos: (*pos).into(),
        items: stack::write(items, game),
    };
    let sighting = |seen: &Sighting| json::Sighting {
        n: seen.id.0,
        name: format!("minecraft:{}", seen.name),
        pos: seen.pos,
        velocity: seen.velocity,
    };
    let loose = |(item, count): &(ItemStack, u32)| stack::write_items(item, *count, game);
    let cargo = |(id, items): &(EntityId, Vec<ItemStack>)| json::Cargo {
        n: id.0,
        items: stack::write(items, game),
    };
    json::Frame {
        tick: frame.tick,
        changes: frame.changes.iter().map(change).collect(),
        fired: frame.fired.as_ref().map(|list| list.iter().map(|&pos| pos.into()).collect()),
        scheduled: frame.scheduled.as_ref().map(|list| list.iter().map(scheduled).collect()),
        items: frame.items.as_ref().map(|list| list.iter().map(contents).collect()),
        entities: frame.entities.as_ref().map(|list| list.iter().map(sighting).collect()),
        removed: frame.removed.as_ref().map(|list| list.iter().map(|id| id.0).collect()),
        loose: frame.loose.as_ref().map(|list| list.iter().map(loose).collect()),
        cargo: frame.cargo.as_ref().map(|list| list.iter().map(cargo).collect()),
    }
}
