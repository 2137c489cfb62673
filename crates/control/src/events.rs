//! Watching events. A copy of the circuit follows behind and is observed, so the circuit itself
//! keeps its speed, and events take no memory until they are asked for.

use std::collections::VecDeque;

use redwire::{
    Action, BlockBox, BlockPos, BlockState, Event, Game, GameTime, Interests, Observer, Simulator,
};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::source::block_box;
use crate::{Area, Error, Session};

/// A reply ends with the game tick in which it reaches this many events,
const EVENTS_AT_ONCE: usize = 20_000;
/// or after this many busy game ticks and actions.
const STEPS_AT_ONCE: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Watch {
    follower: Simulator,
    /// What has been done to the circuit and not yet to the follower.
    actions: VecDeque<(GameTime, Action)>,
    log: Log,
}

#[derive(Clone, Debug)]
struct Log {
    interests: Interests,
    area: Option<BlockBox>,
    origin: BlockPos,
    game: Game,
    elapsed: i64,
    events: Vec<Value>,
}

impl Session {
    pub(crate) fn start_watching(
        &mut self,
        kinds: Option<&[String]>,
        area: Option<Area>,
    ) -> Result<Value, Error> {
        if self.watch.is_some() {
            return Err(refusal("events are being watched already"));
        }
        let interests =
            kinds.map_or(Ok(Interests::all()), |it| it.iter().map(|it| kind(it)).collect())?;
        let follower = self.simulator().clone();
        let (origin, game, elapsed) = (follower.origin(), follower.game(), self.elapsed());
        let log =
            Log { interests, area: area.map(block_box), origin, game, elapsed, events: Vec::new() };
        self.watch = Some(Box::new(Watch { follower, actions: VecDeque::new(), log }));
        Ok(Value::Null)
    }

    pub(crate) fn events(&mut self) -> Result<Value, Error> {
        let now = self.simulator().time();
        let watch = self.watch.as_mut().ok_or_else(|| refusal("no events are being watched"))?;
        let is_behind = |watch: &Watch| watch.follower.time() < now || !watch.actions.is_empty();
        for _ in 0..STEPS_AT_ONCE {
            if is_behind(watch) && watch.log.events.len() < EVENTS_AT_ONCE {
                watch.step(now)?;
            }
        }
        let events = Value::Array(std::mem::take(&mut watch.log.events));
        Ok(Value::from_iter([("events", events), ("more", is_behind(watch).into())]))
    }
}

fn kind(name: &str) -> Result<Interests, Error> {
    Interests::from_name(&name.to_uppercase()).ok_or_else(|| {
        let known: Vec<_> = Interests::all().iter_names().map(|it| it.0.to_lowercase()).collect();
        refusal(format!("`{name}` is no kind of event; they are {}", known.join(", ")))
    })
}

impl Watch {
    pub fn note(&mut self, time: GameTime, action: &Action) {
        self.actions.push_back((time, action.clone()));
    }

    /// Takes the follower through one action, or one game tick in which anything happens.
    fn step(&mut self, end: GameTime) -> Result<(), Error> {
        let (time, due) = (self.follower.time(), self.actions.front().map(|action| action.0));
        if due.is_some_and(|due| due <= time)
            && let Some((_, action)) = self.actions.pop_front()
        {
            return Ok(self.follower.apply_observed(&action, &mut self.log)?);
        }
        let next = self.follower.next_activity().into_iter().chain(due).fold(end, GameTime::min);
        Ok(self.follower.run_observed(next.since(time), &mut self.log)?)
    }
}

impl Observer for Log {
    fn interests(&self) -> Interests {
        self.interests
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        let Some((kind, pos, mut entry)) = self.describe(event) else { return };
        if self.area.is_none_or(|area| area.contains(pos - self.origin)) {
            (entry["tick"], entry["kind"]) = ((time.0 + self.elapsed).into(), kind.into());
            entry["pos"] = self.position(pos);
            self.events.push(entry);
        }
    }
}

impl Log {
    fn position(&self, pos: BlockPos) -> Value {
        json!(<[i32; 3]>::from(pos - self.origin))
    }

    /// An event's name, its place, and the rest of it.
    fn describe(&self, event: &Event) -> Option<(&'static str, BlockPos, Value)> {
        use Event::*;
        let at = |pos| self.position(pos);
        let spelled = |state: BlockState| state.in_game(self.game).to_string();
        let named = |name: &str| format!("minecraft:{name}");
        let of_block = |block: redwire::Block| json!({ "block": named(block.name_in(self.game)) });
        let of_item = |item: redwire::blocks::Item| named(item.name_in(self.game));
        Some(match *event {
            Fired { pos, block, priority } => {
                let block = named(block.name_in(self.game));
                ("fired", pos, json!({ "block": block, "priority": priority.index() }))
            }
            Scheduled { pos, block, delay, priority } => {
                let block = named(block.name_in(self.game));
                (
                    "scheduled",
                    pos,
                    json!({ "block": block, "delay": delay.0, "priority": priority.index() }),
                )
            }
            Changed { pos, old, new } => {
                ("changed", pos, json!({ "old": spelled(old), "new": spelled(new) }))
            }
            OutputChanged { pos, old, new } => {
                ("output_changed", pos, json!({ "old": old.0, "new": new.0 }))
            }
            ItemsChanged { pos } => ("items_changed", pos, json!({})),
            Transferred { from, to, item } => {
                ("transferred", from, json!({ "to": at(to), "item": of_item(item) }))
            }
            BlockEventQueued(event) => ("block_event_queued", event.pos, of_block(event.block)),
            BlockEventRan(event) => ("block_event_ran", event.pos, of_block(event.block)),
            BlockEntityTicked { pos, block } => ("block_entity_ticked", pos, of_block(block)),
            Moved { from, to, state } => {
                ("moved", from, json!({ "to": at(to), "state": spelled(state) }))
            }
            Note { pos, instrument, note } => {
                ("note", pos, json!({ "instrument": instrument.to_string(), "note": note }))
            }
            Rang { pos } => ("rang", pos, json!({})),
            Dropped { pos, state } => ("dropped", pos, json!({ "state": spelled(state) })),
            Thrown { pos, item } => ("thrown", pos, json!({ "item": of_item(item) })),
            FluidTicked { pos, fluid } => ("fluid_ticked", pos, of_block(fluid.block())),
            FluidScheduled { pos, fluid, delay } => (
                "fluid_scheduled",
                pos,
                json!({ "block": named(fluid.block().name()), "delay": delay.0 }),
            ),
            RandomTicked { pos, block } => ("random_ticked", pos, of_block(block)),
            Fell { pos, state } => ("fell", pos, json!({ "state": spelled(state) })),
            Landed { from, pos, state } => {
                ("landed", pos, json!({ "from": at(from), "state": spelled(state) }))
            }
            TreeDue { pos, sapling } => ("tree_due", pos, of_block(sapling)),
            Warned(warning) => {
                let message = format!("the {} {}", named(warning.subject()), warning.kind);
                ("warned", warning.pos, json!({ "message": message }))
            }
            Spawned { id, pos, name, .. } => (
                "spawned",
                pos,
                json!({ "n": id.0, "type": named(name.kind), "item": name.item.map(of_item) }),
            ),
            EntityTicked { id, pos, .. } => ("entity_ticked", pos, json!({ "n": id.0 })),
            Disturbed { id, pos, by, .. } => {
                ("disturbed", pos, json!({ "n": id.0, "by": by.map(at) }))
            }
            Pushed { id, pos, by, .. } => ("pushed", pos, json!({ "n": id.0, "by": at(by) })),
            Removed { id, pos, cause, .. } => {
                ("removed", pos, json!({ "n": id.0, "cause": format!("{cause:?}").to_lowercase() }))
            }
            Touched { id, pos, .. } => ("touched", pos, json!({ "n": id.0 })),
            PickedUp { id, by, item, count, .. } => {
                ("picked_up", by, json!({ "n": id.0, "item": of_item(item), "count": count }))
            }
            Exploded { pos, .. } => ("exploded", pos, json!({})),
            Summoned { id, pos, name, .. } => {
                ("summoned", pos, json!({ "n": id.0, "type": named(name) }))
            }
            _ => return None,
        })
    }
}
