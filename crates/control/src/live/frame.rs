//! Frames: all that the page shows, less what it has been sent before.

use std::collections::HashMap;

use redwire_view::live::{self, Scene, Sight, TickEvents};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use web_time::Instant;

use super::run::{MOST_LISTED, Run};
use crate::{Error, Position};

/// What the page has open.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wanted {
    /// The number of the last frame that it got. Unless that is the last sent, all is sent again.
    after: Option<u64>,
    /// Its camera, if it shows blocks.
    sight: Option<Sight>,
    lamps: bool,
    selected: Option<Position>,
    /// The first game tick of the waveforms, and how many they show.
    waves: (i64, u32),
}

#[derive(Debug, Default)]
pub struct Sent {
    number: u64,
    scene: Option<Scene>,
    /// The timeline's revision at the scene's last update, and the events that were done.
    shown: Option<(u64, Option<usize>)>,
    deeds_revision: Option<u64>,
    parts: HashMap<&'static str, Value>,
}

impl Run {
    pub fn frame(&mut self, wanted: &Wanted) -> Result<Value, Error> {
        let began = Instant::now();
        let is_first = wanted.after != Some(self.sent.number);
        if is_first {
            self.sent = Sent { number: self.sent.number, ..Sent::default() };
        }
        self.sent.number += 1;
        let mut frame = Map::from_iter([("number".into(), self.sent.number.into())]);
        for (name, part) in self.parts(wanted) {
            if self.sent.parts.get(name) != Some(&part) {
                frame.insert(name.into(), part.clone());
                self.sent.parts.insert(name, part);
            }
        }
        let timeline = &self.playback.timeline;
        if self.sent.deeds_revision.replace(timeline.deeds_revision)
            != Some(timeline.deeds_revision)
        {
            frame.insert("deeds".into(), json!(timeline.deeds()));
        }
        if let Some(sight) = &wanted.sight {
            let (simulator, events) = (timeline.session.simulator(), self.playback.events.as_ref());
            let scene = self.sent.scene.get_or_insert_with(|| Scene::new(simulator));
            let shown = Some((timeline.revision, events.map(|events| events.done)));
            if std::mem::replace(&mut self.sent.shown, shown) != shown || scene.has_moved(sight) {
                frame.insert("scene".into(), json!(scene.update(simulator, sight, events)));
                frame.insert("entities".into(), live::entities(simulator));
            }
        }
        frame.insert("first".into(), is_first.into());
        frame.insert("cost".into(), (began.elapsed().as_secs_f64() * 1000.).into());
        Ok(frame.into())
    }

    /// Those that are small enough to be made each time.
    fn parts(&mut self, wanted: &Wanted) -> [(&'static str, Value); 9] {
        let changes = self.watched.changes();
        let (timeline, session) = (&self.playback.timeline, self.session());
        let (driver, simulator) = (&session.driver, session.simulator());
        let ports = driver
            .fixture()
            .ports()
            .iter()
            .map(|port| json!(driver.get(port.name()).ok().map(|value| value.to_string())));
        let containers = driver.fixture().testbench().containers().take(MOST_LISTED);
        let contents = containers
            .map(|name| live::items(&driver.contents(name).unwrap_or_default(), simulator.game()));

        // The page moves its waveforms along once it learns the tick, by at most a width.
        let (now, (first, span)) = (simulator.time().0, wanted.waves);
        let span = i64::from(span);
        let first = if (now - span..=now).contains(&first) { first } else { now - span };
        let waves = timeline.pins.waves([first - span, first + 2 * span], timeline.end as i64);

        let events = self.playback.events.as_ref();
        let selected = wanted.selected.map(|pos| {
            session
                .inspect(pos, events)
                .unwrap_or_else(|error| json!({ "problem": error.to_string() }))
        });
        let lamps = self.lamps.as_ref().filter(|_| wanted.lamps);
        [
            ("status", self.playback.status()),
            ("file_changes", changes.into()),
            ("warnings", session.warnings.iter().map(|text| self.warning(text)).collect()),
            ("ports", ports.collect()),
            ("contents", contents.collect()),
            ("waves", waves),
            ("selected", selected.into()),
            ("events", events.map(|events| events.listing()).into()),
            ("lamps", lamps.map(|lamps| lamps.rows(TickEvents::states(events, simulator))).into()),
        ]
    }

    fn warning(&self, text: &String) -> Value {
        // The page has a button in place of the command's advice.
        let (text, remedy) = match text.split_once(". To run it by its own, give") {
            Some((text, _)) => (text, Some("game")),
            None => (&text[..], self.unsettled.contains(text).then_some("settle")),
        };
        json!({ "text": text, "remedy": remedy })
    }
}
