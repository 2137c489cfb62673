//! From the layout of a case file to a checked [`Case`].

use std::collections::BTreeMap;

use ahash::AHashSet;
use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, ChunkPos, Kind, Power};
use redwire_tick::{ChunkStatus, GameTicks, PendingTick, TickPriority};
use redwire_world::{
    BlockEntity, Book, EntityId, FallingBlock, FluidTick, ItemFrame, TorchToggle, World,
};
use serde_json::Value;

use super::frame::entries;
use super::{
    Case, CaseError, ChunkChange, Frame, FrameTick, Sighting, action, entity, json, names, stack,
};
use crate::{Build, GameChoice};

/// Each takes 12 kB, however few blocks it holds.
const MAX_SECTIONS: usize = 65_536;

/// What is wrong with one entry.
pub type Checked<T> = Result<T, String>;

pub fn case<Expect>(file: json::File<Expect>) -> Result<Case, CaseError> {
    if let Some(version) = file.version.filter(|&version| version > json::VERSION) {
        return Err(CaseError::LaterVersion(version));
    }
    if i64::try_from(file.ticks).is_err() {
        return Err(CaseError::TooLarge { limit: "9,223,372,036,854,775,807 ticks" });
    }
    for key in file.unknown.keys() {
        tracing::warn!("a case has no key `{key}`, so it is ignored");
    }
    let mut build = Build::new(world(file.blocks, file.item_frames)?);
    build.pending = each("pending", file.pending, pending_tick)?;
    build.run.torch_toggles = each("torch_toggles", file.torch_toggles, |toggle| {
        Ok(TorchToggle { pos: position(toggle.pos)?, age: toggle.age })
    })?;
    build.run.occupied =
        each("occupied", file.occupied, |plate| Ok((position(plate.pos)?, plate.entities)))?;
    build.run.fluid_ticks = each("fluid_ticks", file.fluid_ticks, |tick| {
        Ok(FluidTick { pos: position(tick.pos)?, fluid: tick.fluid.0, delay: tick.delay })
    })?;
    build.run.falling = each("falling", file.falling, |block| {
        Ok(FallingBlock { from: position(block.from)?, state: block.state.0, age: block.age })
    })?;
    build.run.random_tick_speed = file.random_tick_speed;
    build.run.fire_spreads = file.fire_spreads;
    (build.run.seed, build.run.time_of_day) = (file.seed, file.time_of_day);

    let mut case = Case::new(build, file.ticks);
    (case.name, case.source) = (file.name, source(file.source));
    case.build.run.no_block_drops = file.block_drops.map_or(case.is_recording(), |drops| !drops);
    let recorded_in = case.source.get("game").and_then(|name| name.parse().ok());
    case.build.carried.choice.recorded_in = recorded_in;
    if let Some(choice) = file.game {
        case.build.choose_game(game(&choice).map_err(CaseError::Json)?);
    }
    let (game, mut last) = (case.build.game(), 0);
    case.build.run.entities = each("entities", file.entities, |entry| {
        entity::read_numbered(entry, last + 1, game).inspect(|entity| last = entity.id.0)
    })?;
    case.build.run.last_entity = EntityId(last.max(file.last_entity.into()));
    case.build.run.entity_seed = file.entity_seed;
    case.frame_before_actions = file.frame_before_actions;
    case.actions = each("actions", file.actions, |entry| action::read(entry, game))?;
    case.actions.sort_by_key(|action| action.tick);
    if let Some(late) = case.actions.iter().find(|action| action.tick > case.ticks) {
        tracing::warn!("the case ends at tick {}, before an action at {}", case.ticks, late.tick);
    }
    case.chunks = file.chunks.into_iter().map(chunk_change).collect();
    case.chunks.sort_by_key(|change| change.tick);
    if let Some(watch) = file.watch {
        (case.watch_items, case.ignore_blocks) = (watch.items, watch.blocks == Some(false));
        case.watch_entities = watch.entities;
        (case.watch_loose, case.watch_cargo) = (watch.loose, watch.cargo);
        case.watch = match (watch.from, watch.to) {
            (Some(from), Some(to)) => Some(BlockBox::new(from.into(), to.into())),
            (None, None) => None,
            _ => return Err(CaseError::Json("`watch` needs both `from` and `to`".into())),
        };
    }
    Ok(case)
}

pub fn frames(frames: Vec<json::Frame>, case: &Case) -> Result<Vec<Frame>, CaseError> {
    let mut last = None;
    each("expect", frames, |entry| {
        if let Some(last) = last.replace(entry.tick).filter(|&last| last >= entry.tick) {
            return Err(format!("tick {} does not come after tick {last}", entry.tick));
        }
        let unwatched = [
            ("entities", "entities", entry.entities.is_some() && !case.watch_entities),
            ("removed", "entities", entry.removed.is_some() && !case.watch_entities),
            ("loose", "loose", entry.loose.is_some() && !case.watch_loose),
            ("cargo", "cargo", entry.cargo.is_some() && !case.watch_cargo),
        ];
        match unwatched.into_iter().find(|&(.., wrong)| wrong) {
            Some((list, key, _)) => Err(format!("`{list}` needs `\"{key}\": true` in `watch`")),
            None => frame(entry),
        }
    })
}

fn each<From, To>(
    list: &'static str,
    entries: Vec<From>,
    mut convert: impl FnMut(From) -> Checked<To>,
) -> Result<Vec<To>, CaseError> {
    let located = |(index, entry)| {
        convert(entry).map_err(|problem| CaseError::Entry { list, index, problem })
    };
    entries.into_iter().enumerate().map(located).collect()
}

fn game(value: &Value) -> Checked<GameChoice> {
    // As numbers, 1.20 and 1.2 are the same.
    let name = value.as_str().ok_or("`game` needs quotes, as in \"1.20\" or \"saved\"")?;
    name.parse().map_err(|error| format!("`game`: {error}"))
}

fn source(value: Value) -> BTreeMap<String, String> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match value {
        Value::Null => BTreeMap::new(),
        Value::Object(entries) => entries.into_iter().map(|(k, value)| (k, text(value))).collect(),
        note => [("note".into(), text(note))].into(),
    }
}

fn world(blocks: Vec<json::Block>, frames: Vec<json::ItemFrame>) -> Result<World, CaseError> {
    let (mut world, mut seen) = (World::new(), AHashSet::new());
    each("blocks", blocks, |entry| {
        let (pos, state) = (position(entry.pos)?, entry.state.0);
        if !seen.insert(pos) {
            return Err(format!("{pos} is given twice"));
        }
        world.set(pos, state);
        if world.section_count() > MAX_SECTIONS {
            return Err("the blocks are spread over more than 65,536 sections".into());
        }
        // Block entities tick in the order in which they are added.
        let data = block_entity(state, entry)?;
        if state.block().has_block_entity() {
            *world.block_entity_or_new(pos) = data;
        }
        Ok(())
    })?;
    each("item_frames", frames, |json::ItemFrame { pos, facing, rotation }| {
        if let Some(turns @ 8..) = rotation {
            return Err(format!("`rotation` is from 0 to 7, not {turns}"));
        }
        world.add_item_frame(ItemFrame { pos: position(pos)?, facing: facing.0, rotation });
        Ok(())
    })?;
    Ok(world)
}

fn block_entity(state: BlockState, entry: json::Block) -> Checked<BlockEntity> {
    let block = state.block();
    let gives_output = [Kind::Comparator, Kind::CommandBlock].contains(&state.kind())
        || block == Block::TRAPPED_CHEST;
    let slots = block
        .slots()
        .or((block.kind() == Kind::Campfire).then_some(redwire_world::Cooking::CAMPFIRE_SLOTS));
    let misplaced = [
        ("output", entry.output.is_some() && !gives_output),
        ("items", entry.items.is_some() && slots.is_none()),
        ("cooldown", entry.cooldown.is_some() && block != Block::HOPPER),
        ("record", entry.record.is_some() && block != Block::JUKEBOX),
        ("book", entry.book.is_some() && block != Block::LECTERN),
        ("song_ticks", entry.song_ticks.is_some() && block != Block::JUKEBOX),
        ("disabled_slots", entry.disabled_slots.is_some() && block != Block::CRAFTER),
        ("crafting_ticks", entry.crafting_ticks.is_some() && block != Block::CRAFTER),
        ("last_slot", entry.last_slot.is_some() && block != Block::CHISELED_BOOKSHELF),
    ];
    if let Some((key, _)) = misplaced.into_iter().find(|&(_, wrong)| wrong) {
        return Err(format!("{block} has no `{key}`"));
    }
    let (items, slots) = (entry.items.unwrap_or_default(), slots.unwrap_or(0));
    let disabled = entry.disabled_slots.unwrap_or_default();
    let named = items.iter().map(|stack| &stack.slot).chain(&disabled).chain(&entry.last_slot);
    if let Some(slot) = named.copied().find(|&slot| slot >= slots) {
        return Err(format!("{block} has slots 0 to {}, not {slot}", slots - 1));
    }
    if let Some(stack) = items.iter().find(|stack| disabled.contains(&stack.slot)) {
        return Err(format!("slot {} is disabled, so it cannot hold an item", stack.slot));
    }
    if entry.song_ticks.is_some() && entry.record.is_none() {
        return Err("`song_ticks` goes only with `record`".into());
    }
    let mut data = BlockEntity::default();
    data.output = Power(entry.output.unwrap_or(0));
    data.items = stack::read(items)?;
    data.cooldown = entry.cooldown.unwrap_or(0);
    data.record = entry.record.map(|disc| disc.0);
    data.book = entry.book.map(|json::Book { page, pages }| Book { page, pages });
    data.song_ticks = entry.song_ticks;
    data.disabled_slots = disabled.iter().fold(0, |all, slot| all | 1 << slot);
    data.crafting_ticks = entry.crafting_ticks.unwrap_or(0);
    data.last_slot = entry.last_slot;
    data.set_cooking(entry.cooking.unwrap_or_default().for_block(block, &data)?);
    Ok(data)
}

pub fn position(pos: json::Pos) -> Checked<BlockPos> {
    let pos = BlockPos::from(pos);
    if pos.is_in_world() {
        return Ok(pos);
    }
    Err(format!(
        "{pos} is outside the world, which has y from -64 to 319 and x and z within 30,000,000 of 0"
    ))
}

fn priority(index: i32) -> Checked<TickPriority> {
    match index {
        -3..=3 => Ok(TickPriority::from_index(index)),
        _ => Err(format!("a priority is from -3 to 3, not {index}")),
    }
}

fn pending_tick(tick: json::Pending) -> Checked<PendingTick<Block>> {
    Ok(PendingTick {
        pos: position(tick.pos)?,
        target: tick.block.0,
        delay: tick.delay.into(),
        priority: priority(tick.priority)?,
    })
}

fn chunk_change(
    json::ChunkChange { tick, chunk: [x, z], status }: json::ChunkChange,
) -> ChunkChange {
    let status = match status {
        json::ChunkStatus::Ticking => ChunkStatus::Ticking,
        json::ChunkStatus::Paused => ChunkStatus::Paused,
        json::ChunkStatus::Unloaded => ChunkStatus::Unloaded,
    };
    ChunkChange { tick, chunk: ChunkPos { x, z }, status }
}

fn frame(entry: json::Frame) -> Checked<Frame> {
    let scheduled = |(x, y, z, delay, index)| {
        let pos = BlockPos::new(x, y, z);
        Ok(FrameTick { pos, delay: GameTicks(delay), priority: priority(index)? })
    };
    let contents = |entry: json::Contents| Ok((entry.pos.into(), stack::read(entry.items)?));
    let cargo = |entry: json::Cargo| Ok((EntityId(entry.n), stack::read(entry.items)?));
    let sighting = |json::Sighting { n, name, pos, velocity }| {
        let name = names::without_namespace(&name).into();
        Sighting { id: EntityId(n), name, pos, velocity }
    };
    let mut frame = Frame {
        tick: entry.tick,
        changes: entry.changes.iter().map(|change| (change.pos.into(), change.state.0)).collect(),
        fired: entry.fired.map(|list| list.into_iter().map(BlockPos::from).collect()),
        scheduled: if_given(entry.scheduled, scheduled)?,
        items: if_given(entry.items, contents)?,
        entities: entry.entities.map(|list| list.into_iter().map(sighting).collect()),
        removed: entry.removed.map(|list| list.into_iter().map(EntityId).collect()),
        loose: if_given(entry.loose, stack::read_items)?,
        cargo: if_given(entry.cargo, cargo)?,
    };
    frame.changes.sort_by_key(|&(pos, _)| pos);
    frame.items.iter_mut().for_each(|list| list.sort_by_key(|&(pos, _)| pos));
    frame.entities.iter_mut().for_each(|list| list.sort_by_key(|seen| seen.id));
    frame.removed.iter_mut().for_each(|list| list.sort());
    frame.cargo.iter_mut().for_each(|list| list.sort_by_key(|&(id, _)| id));
    match entries(&frame.entities).windows(2).find(|pair| pair[0].id == pair[1].id) {
        Some(pair) => Err(format!("entity {} is given twice", pair[0].id)),
        None => Ok(frame),
    }
}

fn if_given<From, To>(
    list: Option<Vec<From>>,
    convert: impl FnMut(From) -> Checked<To>,
) -> Checked<Option<Vec<To>>> {
    list.map(|list| list.into_iter().map(convert).collect()).transpose()
}
