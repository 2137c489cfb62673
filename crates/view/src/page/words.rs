//! Events, actions and causes in words.

use std::collections::BTreeMap;

use redwire::blocks::{Kind, signal};
use redwire::tick::TickPriority;
use redwire::update::{Removal, Warning};
use redwire::world::{BlockEvent, BlockEventKind};
use redwire::{
    Action, Block, BlockPos, BlockView, Entity, EntityKind, EntityName, Event, Game, ItemStack,
    World,
};
use redwire_testbench::{Causes, Step};

/// What a block holds besides its state, each thing with a heading.
pub type Contents = Vec<(&'static str, String)>;

/// What the block at a position holds.
pub fn contents(world: &World, pos: BlockPos) -> Contents {
    let Some(entity) = world.block_entity(pos) else { return Contents::new() };
    use Kind::{ChiseledBookshelf, Crafter, DecoratedPot};
    let shows_signal = matches!(world.get(pos).kind(), ChiseledBookshelf | Crafter | DecoratedPot);
    let signal = signal::reading(world, pos).filter(|_| shows_signal);
    let disabled = (0..9).filter(|&slot| entity.is_disabled(slot)).map(|slot| slot.to_string());
    let all = [
        ("disabled slots", disabled.collect::<Vec<_>>().join(" + ")),
        ("items", items(&entity.items, world.game())),
        ("disc", entity.record.map(|disc| disc.name().into()).unwrap_or_default()),
        ("signal", signal.map(|signal| signal.0.to_string()).unwrap_or_default()),
    ];
    all.into_iter().filter(|(_, words)| !words.is_empty()).collect()
}

/// Such as `3 dirt + 1 shulker_box (64 stone)`.
pub fn items(stacks: &[ItemStack], game: Game) -> String {
    let mut counts = BTreeMap::new();
    for stack in stacks {
        let name = match stack.contents() {
            [] => stack.item.name_in(game).into(),
            inside => format!("{} ({})", stack.item.name_in(game), items(inside, game)),
        };
        *counts.entry(name).or_insert(0) += u32::from(stack.count);
    }
    let parts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    parts.join(" + ")
}

pub fn entity(entity: &Entity, game: Game) -> String {
    let (kind, id) = (entity.kind.name(), entity.id);
    match (&entity.kind, entity.kind.items()) {
        (EntityKind::Falling(body), _) => {
            format!("{kind} {id}: {}", body.state.block().name_in(game))
        }
        (_, []) => format!("{kind} {id}"),
        (_, stacks) => format!("{kind} {id}: {}", items(stacks, game)),
    }
}

/// Whether an event is only an entity's own doing, which shows in where the entity is.
pub fn is_motion(event: &Event) -> bool {
    use Event::{Disturbed, EntityTicked, Removed};
    matches!(event, EntityTicked { .. } | Disturbed { .. } | Removed { cause: Removal::Void, .. })
}

pub fn tick(block: Block, priority: TickPriority) -> String {
    format!("{}, priority {}", block.name(), priority.index())
}

pub fn step(step: &Step) -> String {
    format!("{} {} ({})", step.subject(), step.change.to_string().replace("->", "→"), step.reason())
}

pub fn action(action: &Action) -> String {
    match action {
        Action::Click { .. } => "clicked".into(),
        Action::SetBlock { state, .. } | Action::Write { state, .. } => {
            format!("set to {}", state.block().name())
        }
        Action::Place { state, .. } => format!("{} placed", state.block().name()),
        Action::Break { .. } => "broken".into(),
        Action::Fill { .. } => "filled".into(),
        Action::Occupy { entities: 0, .. } => "left by all entities".into(),
        Action::Occupy { entities, .. } => format!("stood on, by {entities}"),
        Action::Hit { power, .. } => format!("hit with strength {}", power.0),
        Action::Open { players: 0, .. } => "closed".into(),
        Action::Open { players, .. } => format!("opened, by {players}"),
        Action::TurnPage { page, .. } => format!("turned to page {page}"),
        Action::SetTimeOfDay { time } => format!("time of day set to {time}"),
        Action::Spawn { entity } => format!("{} added", entity.kind.name()),
        Action::RemoveEntity { id } => format!("{} taken away", EntityName::from(*id)),
        Action::Insert { stack, .. } => format!("fed one {}", stack.item.name()),
        Action::Extract { .. } => "drained of one item".into(),
        Action::Load { id, .. } => format!("{} loaded", EntityName::from(*id)),
        other => format!("{other:?}"),
    }
}

/// Where an event happens, if that is known.
pub fn position(event: &Event) -> Option<BlockPos> {
    match *event {
        Event::Fired { pos, .. }
        | Event::Scheduled { pos, .. }
        | Event::Changed { pos, .. }
        | Event::OutputChanged { pos, .. }
        | Event::ItemsChanged { pos }
        | Event::Transferred { from: pos, .. }
        | Event::BlockEventQueued(BlockEvent { pos, .. })
        | Event::BlockEventRan(BlockEvent { pos, .. })
        | Event::BlockEntityTicked { pos, .. }
        | Event::Moved { from: pos, .. }
        | Event::Note { pos, .. }
        | Event::Rang { pos }
        | Event::Dropped { pos, .. }
        | Event::Thrown { pos, .. }
        | Event::FluidTicked { pos, .. }
        | Event::FluidScheduled { pos, .. }
        | Event::RandomTicked { pos, .. }
        | Event::Fell { pos, .. }
        | Event::Landed { pos, .. }
        | Event::TreeDue { pos, .. }
        | Event::Spawned { pos, .. }
        | Event::Removed { pos, .. }
        | Event::Touched { pos, .. }
        | Event::Pushed { pos, .. }
        | Event::PickedUp { by: pos, .. }
        | Event::Exploded { pos, .. }
        | Event::Summoned { pos, .. }
        | Event::Warned(Warning { pos, .. }) => Some(pos),
        _ => None,
    }
}

/// Any event but a change of state, which the page puts into words itself.
pub fn event(event: &Event, origin: BlockPos, causes: &Causes) -> String {
    match *event {
        Event::Fired { block, priority, .. } => format!("tick fires: {}", tick(block, priority)),
        Event::Scheduled { block, delay, priority, .. } => {
            format!("tick in {delay}: {}", tick(block, priority))
        }
        Event::ItemsChanged { .. } => "contents change".into(),
        Event::OutputChanged { old, new, .. } => format!("output {old} → {new}"),
        Event::Transferred { to, item, .. } => format!("{} goes to {}", item.name(), to - origin),
        Event::BlockEventQueued(asked) => format!("block event queued: {}", block_event(asked)),
        Event::BlockEventRan(asked) => format!("block event runs: {}", block_event(asked)),
        Event::BlockEntityTicked { block, .. } => format!("{} takes its turn", block.name()),
        Event::Moved { to, state, .. } => {
            format!("{} moves to {}", state.block().name(), to - origin)
        }
        Event::Note { instrument, note, .. } => format!("plays note {note} on {instrument}"),
        Event::Rang { .. } => "bell rings".into(),
        Event::Dropped { state, .. } => format!("{} breaks and drops", state.block().name()),
        Event::Thrown { item, .. } => format!("throws {}", item.name()),
        Event::FluidTicked { fluid, .. } => format!("fluid tick fires: {}", fluid.name()),
        Event::FluidScheduled { fluid, delay, .. } => {
            format!("fluid tick in {delay}: {}", fluid.name())
        }
        Event::RandomTicked { block, .. } => format!("random tick: {}", block.name()),
        Event::Fell { state, .. } => format!("{} starts to fall", state.block().name()),
        Event::Landed { from, state, .. } => {
            format!("{} lands, from {}", state.block().name(), from - origin)
        }
        Event::TreeDue { sapling, .. } => format!("{} would grow into a tree", sapling.name()),
        Event::Spawned { name, .. } => format!("{name} appears"),
        Event::Removed { id, cause, .. } => format!("{} {}", causes.name(id), fate(cause)),
        Event::Touched { id, .. } => format!("touched by {}", causes.name(id)),
        Event::Pushed { id, by, .. } => {
            format!("{} is pushed, by {}", causes.name(id), by - origin)
        }
        Event::PickedUp { id, count, .. } => format!("takes {count} from {}", causes.name(id)),
        Event::Exploded { .. } => "explosion".into(),
        Event::Summoned { name, .. } => format!("{name} is finished"),
        Event::Warned(warned) => warning(warned),
        _ => format!("{event:?}"),
    }
}

fn fate(cause: Removal) -> &'static str {
    match cause {
        Removal::Taken => "is taken",
        Removal::Merged => "merges into another",
        Removal::Despawned => "despawns",
        Removal::Destroyed => "is destroyed",
        Removal::Landed => "comes down",
        _ => "is gone",
    }
}

pub fn warning(warning: Warning) -> String {
    format!("{} {}", warning.subject(), warning.kind)
}

fn block_event(BlockEvent { block, kind, .. }: BlockEvent) -> String {
    let deed = match kind {
        BlockEventKind::Extend(_) => "extends",
        BlockEventKind::Retract(_) => "retracts",
        BlockEventKind::LetGo(_) => "retracts and lets go",
        BlockEventKind::Sound => "sounds",
        _ => "acts",
    };
    format!("{} {deed}", block.name())
}
