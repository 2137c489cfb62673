//! `--until`: the value of a probe at which a run stops.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use anyhow::{Context, ensure};
use redwire::blocks::Kind;
use redwire::{GameTime, Simulator};
use redwire_testbench::{Port, parse_value};
use serde_json::{Value, json};

use super::grouped;
use crate::testing::waves::parse_probe;
use crate::warnings::warn;

/// Each sign with the results of comparing that satisfy it. A sign comes before its beginnings.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("=", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
];
const FORMS: &str = "write a probe and a value, as in 4,1,0=15, 4,1,0=on or \"pc>=28\"";

/// A condition as it was typed.
#[derive(Clone, Debug)]
pub struct Until {
    text: String,
    probe: String,
    accepted: &'static [Ordering],
    value: u64,
}

pub fn parse_until(text: &str) -> Result<Until, String> {
    let (probe, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or(FORMS)?);
    let split = |&(sign, accepted)| Some((accepted, rest.strip_prefix(sign)?.trim()));
    let (accepted, value): (&[_], _) = match SIGNS.iter().find_map(split).ok_or(FORMS)? {
        ([Equal], "on") => (&[Greater], 0),
        ([Equal], "off") => (&[Equal], 0),
        (accepted, value) => {
            (accepted, parse_value(value).map_err(|error| format!("{error}; {FORMS}"))?)
        }
    };
    Ok(Until { text: text.trim().into(), probe: probe.trim().into(), accepted, value })
}

impl Until {
    /// Finds its probe, among those that have names or at a position.
    pub fn goal(&self, named: &[Port]) -> anyhow::Result<Goal> {
        let probe = &self.probe;
        let port = if probe.contains(',') {
            parse_probe(probe).map_err(anyhow::Error::msg).context("--until has a bad probe")?
        } else {
            let port = named.iter().find(|port| port.name() == probe).cloned();
            port.with_context(|| {
                format!("--until names `{probe}`, which no --probe does; {FORMS}")
            })?
        };
        let goal = Goal { until: self.clone(), port };
        let max = goal.port.max();
        let can_hold = [0, self.value.min(max), max].into_iter().any(|value| goal.accepts(value));
        ensure!(can_hold, "--until {} can never hold: that probe reads 0 to {max}", self.text);
        Ok(goal)
    }
}

/// A condition with its probe.
#[derive(Clone, Debug)]
pub struct Goal {
    until: Until,
    port: Port,
}

impl Goal {
    fn accepts(&self, value: u64) -> bool {
        self.until.accepted.contains(&value.cmp(&self.until.value))
    }

    pub fn holds(&self, simulator: &Simulator) -> bool {
        self.accepts(self.port.read(simulator))
    }

    /// Makes the simulator stop at each change of the probe, and warns if that looks mistaken.
    pub fn watch(&self, simulator: &mut Simulator) {
        for &offset in self.port.positions() {
            let pos = simulator.origin() + offset;
            simulator.add_probe(pos);
            let state = simulator.block(pos);
            let is_all_or_nothing = matches!(
                state.kind(),
                Kind::Lamp
                    | Kind::CopperBulb
                    | Kind::Repeater
                    | Kind::Torch
                    | Kind::Observer
                    | Kind::Door
                    | Kind::Trapdoor
                    | Kind::FenceGate
                    | Kind::NoteBlock
            );
            if state.is_air() {
                warn(format!("--until reads {offset}, which is air"));
            } else if is_all_or_nothing
                && self.port.is_level()
                && !self.accepts(0)
                && !self.accepts(15)
            {
                let name = state.block().name();
                warn(format!("the {name} at {offset} reads only 0 or 15; write =on or =off"));
            }
        }
    }

    /// How a run that has just ended stands to it.
    pub fn verdict(&self, simulator: &Simulator, is_reached: bool) -> Verdict {
        let (condition, value) = (self.until.text.clone(), self.port.read(simulator));
        Verdict { condition, value, is_reached, end: simulator.time() }
    }
}

/// Whether and when a run reached its goal.
pub struct Verdict {
    condition: String,
    pub is_reached: bool,
    end: GameTime,
    /// What the probe read then.
    value: u64,
}

impl Verdict {
    pub fn to_json(&self) -> Value {
        json!({
            "condition": self.condition,
            "reached": self.is_reached,
            "tick": self.is_reached.then_some(self.end.0),
            "value": self.value,
        })
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let when = if self.is_reached { "reached at" } else { "not reached by" };
        let Self { condition, end, value, .. } = self;
        write!(f, "{condition} was {when} tick {}, where it reads {value}", grouped(end.0))
    }
}
