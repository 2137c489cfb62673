//! The signals of the waveforms. Probes note their changes while the build runs at full speed.

use std::collections::{HashMap, VecDeque};

use redwire::{GameTicks, ProbeId, SimError, Simulator};
use redwire_testbench::Port;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Error, Position, Session, Signal};

const MOST_PINS: usize = 256;
/// Of each signal, the latest changes that are remembered, and the most that a frame has.
const MOST_CHANGES: usize = 50_000;
const MOST_SENT: usize = 3000;

/// A port, the strength at a position, or a bit for each of some positions, lowest first.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected the name of a port, a position or a list of positions")]
pub enum Pinned {
    Signal(Signal),
    Bus(Vec<Position>),
}

/// A value at which to stop. It is text, since it can have more bits than JavaScript's numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pin: usize,
    value: String,
}

#[derive(Debug, Default)]
pub struct Pins {
    all: Vec<Pin>,
    /// The pin of each probe that the running simulator has.
    probes: HashMap<ProbeId, usize>,
    /// A pin, and the value to which it must change.
    goal: Option<(usize, u64)>,
    pub has_reached_goal: bool,
}

#[derive(Debug)]
struct Pin {
    port: Port,
    value: u64,
    /// The first is the value from before the first game tick that is known.
    changes: VecDeque<(i64, u64)>,
    /// The last game tick that is known.
    until: i64,
}

impl Pins {
    /// Says whether any is new, and so has no past yet.
    pub fn replace(&mut self, signals: Vec<Pinned>, session: &mut Session) -> Result<bool, Error> {
        if signals.len() > MOST_PINS {
            return Err(refusal(format!("the waveforms have room for {MOST_PINS} signals")));
        }
        let port_of = |pinned| match pinned {
            Pinned::Signal(signal) => Ok(session.ports_of(&[signal])?.remove(0)),
            Pinned::Bus(bits) => {
                bits.iter().try_for_each(|&pos| session.in_world(pos).map(drop))?;
                Ok(Port::bus("bus", bits.into_iter().map(Into::into).collect())?)
            }
        };
        let ports: Vec<_> = signals.into_iter().map(port_of).collect::<Result<_, Error>>()?;
        let (mut old, simulator) = (std::mem::take(&mut self.all), session.driver.simulator_mut());
        for port in ports {
            let kept = old.iter().position(|pin| pin.port == port).map(|at| old.swap_remove(at));
            self.all.push(kept.unwrap_or(Pin { port, value: 0, changes: [].into(), until: 0 }));
        }
        let has_new = self.all.iter().any(|pin| pin.changes.is_empty());
        self.forget_goal();
        self.detach(simulator);
        self.attach(simulator);
        Ok(has_new)
    }

    pub fn forget_goal(&mut self) {
        (self.goal, self.has_reached_goal) = (None, false);
    }

    pub fn set_goal(&mut self, goal: Option<Goal>) -> Result<(), Error> {
        self.forget_goal();
        let Some(Goal { pin, value }) = goal else { return Ok(()) };
        let port = &self.all.get(pin).ok_or_else(|| refusal("that signal is not pinned"))?.port;
        let value = redwire_testbench::parse_value(&value)?;
        if value > port.max() {
            return Err(refusal(format!("the signal goes up to {}, not {value}", port.max())));
        }
        self.goal = Some((pin, value));
        Ok(())
    }

    /// Starts to follow a simulator that has none of the probes, from the tick that it is at.
    pub fn attach(&mut self, simulator: &mut Simulator) {
        let (origin, now) = (simulator.origin(), simulator.time().0);
        self.probes.clear();
        for (index, pin) in self.all.iter_mut().enumerate() {
            let probes = pin.port.positions().iter().map(|&pos| simulator.add_probe(origin + pos));
            self.probes.extend(probes.map(|probe| (probe, index)));
            pin.value = pin.port.read(simulator);
            if !pin.changes.front().is_some_and(|first| first.0 < now && now <= pin.until) {
                (pin.changes, pin.until) = ([(now - 1, pin.value)].into(), now);
            }
            pin.note(now);
        }
    }

    /// Takes the probes out of the running simulator, or out of a copy of it.
    pub fn detach(&self, simulator: &mut Simulator) {
        self.probes.keys().for_each(|&probe| simulator.remove_probe(probe));
    }

    /// Runs that long, or until the goal is reached.
    pub fn run(&mut self, simulator: &mut Simulator, ticks: GameTicks) -> Result<(), SimError> {
        let (end, mut changed) = (simulator.time() + ticks, Vec::new());
        if self.all.is_empty() {
            return simulator.run(ticks);
        }
        while simulator.time() < end && !self.has_reached_goal {
            let changes = simulator.run_until_change(end.since(simulator.time()))?;
            changed.extend(changes.iter().map(|change| self.probes[&change.probe]));
            changed.dedup();
            changed.drain(..).for_each(|pin| self.read(pin, simulator));
        }
        self.all.iter_mut().for_each(|pin| pin.note(simulator.time().0));
        Ok(())
    }

    /// For after an action.
    pub fn read_all(&mut self, simulator: &Simulator) {
        (0..self.all.len()).for_each(|pin| self.read(pin, simulator));
    }

    fn read(&mut self, index: usize, simulator: &Simulator) {
        let pin = &mut self.all[index];
        let old = std::mem::replace(&mut pin.value, pin.port.read(simulator));
        self.has_reached_goal |= old != pin.value && self.goal == Some((index, pin.value));
        pin.note(simulator.time().0);
    }

    pub fn forget_after(&mut self, tick: i64) {
        for pin in &mut self.all {
            pin.changes.truncate(pin.changes.partition_point(|change| change.0 <= tick));
            pin.until = pin.until.min(tick);
        }
    }

    /// For each, its value now and its changes between two game ticks. No value is known of a
    /// stretch that starts with an empty one.
    pub fn waves(&self, [first, last]: [i64; 2], end: i64) -> Value {
        let wave = |pin: &Pin| {
            let [from, to] = [first, last].map(|it| pin.changes.partition_point(|c| c.0 <= it));
            let shown = pin.changes.range(from.saturating_sub(1)..to);
            // Where changes lie closer than pixels, an odd step keeps both values of a clock.
            let step = (shown.len() / MOST_SENT) | 1;
            let shown = shown.clone().step_by(step).chain(shown.last().filter(|_| step > 1));
            let unknown = |tick| (tick, String::new());
            let before = pin.changes.front().is_some_and(|it| it.0 >= 0).then(|| unknown(-1));
            let after = (pin.until < end).then(|| unknown(pin.until + 1));
            let known = shown.map(|&(tick, value)| (tick, value.to_string()));
            let samples = Vec::from_iter(before.into_iter().chain(known).chain(after));
            json!({ "value": pin.value.to_string(), "samples": samples })
        };
        self.all.iter().map(wave).collect()
    }
}

impl Pin {
    /// A tick that has been run before needs no note, but for the last, which may get more actions.
    fn note(&mut self, tick: i64) {
        if tick < self.until {
            return;
        }
        self.until = tick;
        if self.changes.back().is_some_and(|last| last.0 == tick) {
            self.changes.pop_back();
        }
        if self.changes.back().is_none_or(|last| last.1 != self.value) {
            self.changes.push_back((tick, self.value));
        }
        if self.changes.len() > MOST_CHANGES {
            self.changes.pop_front();
        }
    }
}
