//! What a run did.

use std::io::{self, Write};
use std::time::Duration;

use redwire::blocks::{Kind, Property};
use redwire::{BlockPos, Changes, Entity, Game, Moving, Simulator, Stats, World};
use redwire_testbench::TimeSpent;
use serde_json::{Value, json};

use super::items::ItemReport;
use super::until::Verdict;
use super::{entities, grouped};
use crate::testing::shared::counted;

/// How long each step of a run took.
pub struct Timings {
    pub load: Duration,
    pub compile: Duration,
    pub run: Duration,
}

pub struct Summary {
    game: Game,
    ticks: i64,
    stats: Stats,
    at_rest: bool,
    verdict: Option<Verdict>,
    changes: Changes,
    items: ItemReport,
    entities: Vec<Entity>,
    have_entities_changed: bool,
    moving: Moving,
    corner: BlockPos,
    was_changed_by_settling: bool,
    lamps: usize,
    lamps_lit: usize,
    timings: Timings,
    uncompiled_share: f64,
}

impl Summary {
    pub fn new(
        beginning @ (start, first_entities): &(World, Vec<Entity>),
        simulator: &mut Simulator,
        verdict: Option<Verdict>,
        timings: Timings,
    ) -> Self {
        let (ticks, stats) = (simulator.time().0, simulator.stats());
        let at_rest = simulator.is_at_rest();
        let uncompiled = simulator.time_outside_compiled_code();
        let uncompiled_share = TimeSpent::new(timings.run, uncompiled).uncompiled_share();
        let (corner, was_changed_by_settling) =
            (simulator.origin(), !simulator.settling().is_empty());
        let (entities, moving) = (simulator.entities(), simulator.moving());
        let is_same = |(old, new): (&Entity, &Entity)| {
            (old.id, old.pos, old.kind.items()) == (new.id, new.pos, new.kind.items())
        };
        let have_entities_changed = first_entities.len() != entities.len()
            || !first_entities.iter().zip(&entities).all(is_same);
        let end = simulator.world();
        let changes = Changes::between(start, end);
        let (mut lamps, mut lamps_lit) = (0, 0);
        let states = end.blocks().map(|(_, state)| state);
        for lamp in states.filter(|state| matches!(state.kind(), Kind::Lamp | Kind::CopperBulb)) {
            lamps += 1;
            lamps_lit += usize::from(lamp.is(Property::Lit));
        }
        Self {
            game: simulator.game(),
            ticks,
            stats,
            at_rest,
            verdict,
            items: ItemReport::new(beginning, simulator, &changes),
            changes,
            entities,
            have_entities_changed,
            moving,
            corner,
            was_changed_by_settling,
            lamps,
            lamps_lit,
            timings,
            uncompiled_share,
        }
    }

    pub fn to_json(&self) -> Value {
        let changed = (self.changes.blocks.iter())
            .map(|(name, all)| (format!("minecraft:{name}"), all.len().into()));
        let containers = self.changes.containers.iter().map(|(&pos, [before, after])| {
            json!({ "pos": <[i32; 3]>::from(pos - self.corner), "before": before, "after": after })
        });
        json!({
            "game": self.game.name(),
            "ticks": self.ticks,
            "fired": self.stats.fired,
            "compiled_share": self.stats.compiled_share(),
            "load_seconds": self.timings.load.as_secs_f64(),
            "compile_seconds": self.timings.compile.as_secs_f64(),
            "run_seconds": self.timings.run.as_secs_f64(),
            "uncompiled_time_share": self.uncompiled_share,
            "at_rest": self.at_rest,
            "changed": Value::Object(changed.collect()),
            "items": containers.collect::<Value>(),
            "moved": self.items.to_json(),
            "until": self.verdict.as_ref().map(Verdict::to_json),
            "entities": redwire_control::json::entities(&self.entities, self.corner, self.game),
            "moving": self.moving.0.iter().map(|(name, _)| name.id.0).collect::<Value>(),
            "lamps_lit": self.lamps_lit,
        })
    }

    fn changed(&self) -> String {
        let Changes { blocks, containers, .. } = &self.changes;
        let mut parts: Vec<_> =
            blocks.iter().map(|(name, all)| format!("{} {name}", grouped(all.len()))).collect();
        if !containers.is_empty() {
            parts.push(format!("the items in {}", counted(containers.len() as u64, "container")));
        }
        if self.have_entities_changed {
            parts.push("entities".into());
        }
        match (parts.is_empty(), self.was_changed_by_settling) {
            (true, true) => "only what settling did".into(),
            (true, false) => "nothing".into(),
            (false, _) => parts.join(", "),
        }
    }

    pub fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let Timings { load, compile, run } = self.timings;
        let state = if self.at_rest { "at rest" } else { "still active" };
        let share = 100.0 * self.stats.compiled_share();
        writeln!(out, "ran      {} game ticks, and is {state}", grouped(self.ticks))?;
        self.verdict.iter().try_for_each(|verdict| writeln!(out, "until    {verdict}"))?;
        if self.game != Game::default() {
            writeln!(out, "game     {}", self.game)?;
        }
        writeln!(out, "fired    {} block ticks, {share:.0}% compiled", grouped(self.stats.fired))?;
        writeln!(out, "changed  {}", self.changed())?;
        self.items.describe(out)?;
        if !self.entities.is_empty() {
            let types = entities::by_type(&self.entities);
            let counts = types.iter().map(|(name, all)| format!("{} {name}", grouped(all.len())));
            writeln!(out, "entities {}", counts.collect::<Vec<_>>().join(", "))?;
        }
        if !self.moving.0.is_empty() {
            writeln!(out, "moving   {}", self.moving)?;
        }
        if self.lamps > 0 {
            writeln!(out, "lamps    {} of {} lit", grouped(self.lamps_lit), grouped(self.lamps))?;
        }
        let [load, compile, run] = [load, compile, run].map(|time| time.as_secs_f64());
        let (load, compile) =
            (format!("{load:.2} s to load"), format!("{compile:.2} s to compile"));
        let share = 100.0 * self.uncompiled_share;
        writeln!(
            out,
            "took     {load}, {compile}, {run:.2} s to run ({share:.0}% outside compiled code)"
        )
    }
}
