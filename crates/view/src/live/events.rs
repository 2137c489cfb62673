//! The events of one game tick, to step through. Only that tick is run event by event.

use std::collections::HashMap;

use redwire::blocks::Kind;
use redwire::{
    Action, BlockPos, BlockState, Event, GameTime, Interests, Observer, SimError, Simulator,
};
use redwire_testbench::{Causes, Recording, Watcher};
use serde_json::{Value, json};

use crate::MAX_EVENTS;
use crate::model::Look;
use crate::page::words;

/// How many events the page lists at a time.
const LISTED: usize = 100;

/// The events of a game tick and of the actions that follow it, up to [`MAX_EVENTS`].
#[derive(Debug)]
pub struct TickEvents {
    rows: Vec<Row>,
    /// How many of them are shown as having happened.
    pub done: usize,
    origin: BlockPos,
}

#[derive(Debug)]
struct Row {
    pos: BlockPos,
    text: String,
    /// The look that it changed.
    before: Option<Look>,
}

struct Listener {
    /// The circuit before the tick.
    start: Simulator,
    looks: HashMap<BlockPos, Look>,
    causes: Causes,
    rows: Vec<Row>,
}

impl TickEvents {
    /// Those of a recording's last tick, with all of them done. It must start before that tick,
    /// unless that is the first.
    pub fn of(recording: &Recording) -> Result<Self, SimError> {
        let mut player = recording.player();
        player.play_to(GameTime(recording.end.0 - 1), &mut ())?;
        let (start, mut causes) = (player.simulator().clone(), Causes::new());
        causes.meet(&start.entities());
        let mut listener = Listener { start, looks: HashMap::new(), causes, rows: Vec::new() };
        player.play_to(recording.end, &mut listener)?;
        Ok(Self { done: listener.rows.len(), rows: listener.rows, origin: listener.start.origin() })
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The rows around the last that is done.
    pub fn listing(&self) -> Value {
        let first = self.done.saturating_sub(LISTED / 2).min(self.count().saturating_sub(LISTED));
        let row =
            |row: &Row| json!({ "pos": <[i32; 3]>::from(row.pos - self.origin), "text": row.text });
        let rows = Value::from_iter(self.rows[first..].iter().take(LISTED).map(row));
        json!({ "done": self.done, "count": self.count(), "first": first, "rows": rows })
    }

    /// Reads the state at a position of the world as it is among these events, or with none, now.
    pub fn states<'a>(
        events: Option<&Self>,
        simulator: &'a Simulator,
    ) -> impl Fn(BlockPos) -> BlockState + use<'a> {
        let earlier = events.map(Self::looks).unwrap_or_default();
        move |pos| earlier.get(&pos).map_or_else(|| simulator.block(pos), |look| look.state)
    }

    /// How the positions look that the events still to come will change.
    pub(super) fn looks(&self) -> HashMap<BlockPos, Look> {
        let to_come = self.rows[self.done..].iter().rev();
        to_come.filter_map(|row| Some((row.pos, row.before?))).collect()
    }
}

impl Listener {
    fn add(&mut self, pos: BlockPos, text: String, before: Option<Look>) {
        if self.rows.len() < MAX_EVENTS {
            self.rows.push(Row { pos, text, before });
        }
    }
}

impl Observer for Listener {
    fn interests(&self) -> Interests {
        Interests::all()
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.causes.on_event(time, event);
        let Some(pos) = words::position(event).filter(|_| !words::is_motion(event)) else { return };
        let look = self.looks.entry(pos).or_insert_with(|| Look::in_run(&self.start, pos));
        let before = *look;
        let text = match *event {
            Event::Changed { new, .. } => {
                *look = before.changed_to(new);
                change(before, *look)
            }
            _ => words::event(event, self.start.origin(), &self.causes),
        };
        if let (&Event::OutputChanged { new, .. }, Kind::Comparator) = (event, before.state.kind())
        {
            look.output = new;
        }
        let before = Some(before).filter(|before| before != look);
        self.add(pos, text, before);
    }
}

impl Watcher for Listener {
    fn on_action(&mut self, time: GameTime, action: &Action) {
        self.causes.on_action(time, action);
        if let Some(pos) = action.pos() {
            self.add(pos, words::action(action), None);
        }
    }
}

/// Such as `lever powered false → true`.
fn change(Look { state: old, .. }: Look, Look { state: new, .. }: Look) -> String {
    let name = new.block().name();
    if old.block() != new.block() {
        return format!("{} → {name}", old.block().name());
    }
    let pairs = old.properties().zip(new.properties()).filter(|(old, new)| old != new);
    let changes =
        pairs.map(|((property, old), (_, new))| format!("{} {old} → {new}", property.name()));
    format!("{name} {}", Vec::from_iter(changes).join(", "))
}
