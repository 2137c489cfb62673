//! Playing, stepping and going to a moment. What takes long is done a slice at a time.

use std::time::Duration;

use redwire_view::live::TickEvents;
use serde_json::{Value, json};
use web_time::Instant;

use super::pins::{Goal, Pinned};
use super::request::Stride;
use super::timeline::{Moment, Timeline};
use crate::error::refusal;
use crate::{Command, Error};

/// How long messages are kept waiting.
const SLICE: Duration = Duration::from_millis(15);
/// How long a request waits for the run to get to where it is going.
const PATIENCE: Duration = Duration::from_secs(1);
/// Game ticks a second.
const GAME_RATE: f64 = 20.;
/// A build that cannot keep up is not made to catch up more than this.
const MOST_LAG: f64 = 0.25;
/// On the way to a moment a copy is left this many game ticks before it, for stepping further back.
const BACK_STEPS: u64 = 100;
/// How long the run may be repeated to give a new waveform its past.
const PAST_OF_A_PIN: Duration = Duration::from_secs(1);
/// Stepping by event gives up after this many busy game ticks with nothing to show.
const MOST_BLANK_TICKS: usize = 100;

#[derive(Debug)]
pub struct Playback {
    pub timeline: Timeline,
    pace: Option<Pace>,
    /// Where it is going, as fast as it can.
    goal: Option<Moment>,
    /// Those of the present game tick, while they are being stepped through.
    pub events: Option<TickEvents>,
    /// Why the run has stopped by itself.
    fault: Option<String>,
    has_reached_value: bool,
}

#[derive(Debug)]
struct Pace {
    /// Game ticks a second, or else flat out.
    rate: Option<f64>,
    /// The game ticks that were due and not run at the last look.
    owed: f64,
    looked: Instant,
}

impl Playback {
    /// It sets out for the last of the deeds that the timeline has.
    pub fn new(timeline: Timeline) -> Self {
        let goal = Some(timeline.moment_at(timeline.end));
        Self { timeline, pace: None, goal, events: None, fault: None, has_reached_value: false }
    }

    pub fn status(&self) -> Value {
        let (timeline, now) = (&self.timeline, self.timeline.now());
        json!({
            "tick": now.tick,
            "done": now.done,
            "end": timeline.end,
            "playing": self.pace.is_some(),
            "going_to": self.goal.map(|goal| goal.tick),
            "at_rest": timeline.session.simulator().is_at_rest(),
            "can_redo": timeline.can_redo(),
            "reached": self.has_reached_value,
            "fault": self.fault,
        })
    }

    pub fn play(&mut self, rate: Option<f64>, until: Option<Goal>) -> Result<(), Error> {
        if rate.is_some_and(|rate| !(0.01..=1e9).contains(&rate)) {
            return Err(refusal("the rate is from 0.01 to 10^9 game ticks a second"));
        }
        self.timeline.pins.set_goal(until)?;
        (self.events, self.has_reached_value) = (None, false);
        self.pace = Some(Pace { rate, owed: 0., looked: Instant::now() });
        Ok(())
    }

    /// It also stops where it has got to on its way to a moment.
    pub fn pause(&mut self) {
        (self.pace, self.goal, self.has_reached_value) = (None, None, false);
        self.timeline.pins.forget_goal();
    }

    pub fn go(&mut self, tick: Option<u64>) -> Result<(), Error> {
        let tick = tick.map(|tick| self.timeline.session.duration(tick)).transpose()?;
        self.pause();
        self.set_out(tick.map(|tick| self.timeline.moment_at(tick.0)).unwrap_or_default());
        Ok(())
    }

    pub fn step(&mut self, by: Stride, back: bool) -> Result<(), Error> {
        if by != Stride::Tick {
            self.arrive()?;
        }
        let now = self.goal.unwrap_or(self.timeline.now());
        self.pause();
        let is_within_tick = self.events.as_ref().is_some_and(|it| it.done < it.count());
        let tick = match (by, back) {
            (Stride::Event, _) => return self.step_by_event(back),
            (_, false) if is_within_tick => Some(now.tick),
            (Stride::Tick, false) => Some(now.tick + 1),
            (Stride::Tick, true) => now.tick.checked_sub(1),
            (Stride::BusyTick, false) => self.timeline.next_activity().or(Some(now.tick)),
            (Stride::BusyTick, true) => self.timeline.last_activity()?,
        };
        self.set_out(tick.map(|tick| self.timeline.moment_at(tick)).unwrap_or_default());
        Ok(())
    }

    fn step_by_event(&mut self, back: bool) -> Result<(), Error> {
        if back || self.events.is_some() {
            let events = self.tick_events()?;
            let done = if back { events.done.checked_sub(1) } else { Some(events.done + 1) };
            // Having none of a tick's events done is the same as having all of the last one's.
            if let Some(done) = done.filter(|done| (1..=events.count()).contains(done)) {
                return self.go_to_event(done);
            }
        }
        for _ in 0..MOST_BLANK_TICKS {
            let tick = match (back, self.timeline.next_activity()) {
                (true, _) => self.timeline.last_activity()?,
                (false, None) => return Err(refusal("nothing more will happen by itself")),
                (false, next) => next,
            };
            // Deeds that lie ahead in this tick follow the events that it has had.
            let is_same_tick = tick == Some(self.timeline.now().tick);
            let first = if is_same_tick && !back { self.tick_events()?.count() } else { 0 };
            self.set_out(tick.map(|tick| self.timeline.moment_at(tick)).unwrap_or_default());
            self.arrive()?;
            let count = self.tick_events()?.count();
            if count > first || tick.is_none() {
                return self.go_to_event(if back { count } else { first + 1 });
            }
        }
        Ok(())
    }

    pub fn go_to_event(&mut self, done: usize) -> Result<(), Error> {
        self.arrive()?;
        self.pause();
        let events = self.tick_events()?;
        events.done = done.min(events.count());
        Ok(())
    }

    fn tick_events(&mut self) -> Result<&mut TickEvents, Error> {
        let events = match self.events.take() {
            Some(events) => events,
            None => {
                let before = self.timeline.now().tick.saturating_sub(1);
                let events = TickEvents::of(&self.timeline.recording_from(before)?)?;
                self.timeline.keep_checkpoint();
                events
            }
        };
        Ok(self.events.insert(events))
    }

    pub fn perform(&mut self, command: Command) -> Result<Value, Error> {
        self.arrive()?;
        let result = self.timeline.perform(command)?;
        (self.events, self.has_reached_value) = (None, false);
        self.stop_at_value();
        Ok(result)
    }

    /// For undo and redo, which do not pause.
    pub fn rewrite(
        &mut self,
        how: fn(&mut Timeline) -> Result<Moment, Error>,
    ) -> Result<(), Error> {
        self.arrive()?;
        how(&mut self.timeline).map(|moment| self.set_out(moment))
    }

    pub fn pin(&mut self, signals: Vec<Pinned>) -> Result<(), Error> {
        let timeline = &mut self.timeline;
        let now = timeline.now();
        if timeline.pins.replace(signals, &mut timeline.session)? && now != Moment::default() {
            timeline.rewind(PAST_OF_A_PIN);
            self.goal.get_or_insert(now);
        }
        Ok(())
    }

    fn set_out(&mut self, goal: Moment) {
        self.timeline.approach(goal);
        (self.goal, self.events, self.fault) = (Some(goal), None, None);
        self.work();
    }

    /// Finishes the way to a moment, for whatever must happen there. A long way is not waited for,
    /// since nothing could stop it.
    pub fn arrive(&mut self) -> Result<(), Error> {
        let began = Instant::now();
        while let Some(Moment { tick, .. }) = self.goal {
            if began.elapsed() > PATIENCE {
                return Err(refusal(format!("it is on its way to tick {tick}: wait, or pause it")));
            }
            self.work();
        }
        Ok(())
    }

    /// Says when it will have more to do.
    pub fn work(&mut self) -> Option<Duration> {
        let deadline = Instant::now() + SLICE;
        let result = match self.goal {
            Some(goal) => self.travel(goal, deadline).map(|()| Some(Duration::ZERO)),
            None => loop {
                match self.keep_pace(deadline) {
                    Ok(Some(Duration::ZERO)) if Instant::now() < deadline => {}
                    result => break result,
                }
            },
        };
        result.unwrap_or_else(|error| {
            self.pause();
            self.fault = Some(error.to_string());
            None
        })
    }

    fn travel(&mut self, goal: Moment, deadline: Instant) -> Result<(), Error> {
        let timeline = &mut self.timeline;
        let near = timeline.moment_at(goal.tick.saturating_sub(BACK_STEPS)).min(goal);
        let stage = if timeline.now() < near { near } else { goal };
        let result = timeline.advance(stage, Some(deadline));
        // A value is a reason to stop only when it comes for the first time.
        timeline.pins.has_reached_goal = false;
        result?;
        if timeline.now() >= goal {
            self.goal = None;
        } else if timeline.now() == near {
            timeline.keep_checkpoint();
        }
        Ok(())
    }

    fn keep_pace(&mut self, deadline: Instant) -> Result<Option<Duration>, Error> {
        let (Some(pace), timeline) = (&mut self.pace, &mut self.timeline) else { return Ok(None) };
        let (start, looked) = (timeline.now().tick, Instant::now());
        // With nothing to do, flat out would only spin the clock.
        let rate = pace.rate.or(timeline.next_activity().is_none().then_some(GAME_RATE));
        let due = rate.map_or(timeline.stride(), |rate| {
            let owed = pace.owed + (looked - pace.looked).as_secs_f64() * rate;
            pace.owed = owed.min(1. + MOST_LAG * rate);
            pace.owed as u64
        });
        let goal = timeline.moment_at(start + timeline.session.duration(due)?.0);
        timeline.advance(goal, Some(deadline))?;
        (pace.owed, pace.looked) =
            ((pace.owed - (timeline.now().tick - start) as f64).max(0.), looked);
        let wait = rate.filter(|_| pace.owed < 1.).map(|rate| (1. - pace.owed) / rate);
        let wait = wait.map(|seconds| Duration::from_secs_f64(seconds).max(SLICE / 2));
        self.stop_at_value();
        Ok(self.pace.as_ref().map(|_| wait.unwrap_or_default()))
    }

    fn stop_at_value(&mut self) {
        if self.timeline.pins.has_reached_goal {
            self.pause();
            self.has_reached_value = true;
        }
    }
}
