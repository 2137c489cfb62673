//! A run under way: its clicks and breaks, its goal, its progress, and the way back from a limit.

use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use redwire::{Build, GameTicks, GameTime, SimError, Simulator};
use redwire_testbench::Waves;

use super::actions::Deed;
use super::from_corner;
use super::until::{Goal, Verdict};
use crate::pictures::live::LiveScreen;
use crate::signals;
use crate::warnings::about_run;

/// About how long the engine runs between looks at the terminal and at signals.
const STRIDE_TIME: Duration = Duration::from_millis(25);
/// A run that is shorter than this shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How often a run that will be saved keeps a checkpoint.
const CHECKPOINT_TIME: Duration = Duration::from_secs(30);

/// A simulator with whatever shows or records its run.
pub struct Session<'a> {
    simulator: &'a mut Simulator,
    /// Those still to come, in order.
    deeds: &'a [Deed],
    pub waves: Option<Waves<'a>>,
    pub screen: Option<LiveScreen>,
    goal: Option<&'a Goal>,
    has_reached_goal: bool,
    checkpoint: Option<Checkpoint<'a>>,
    bar: ProgressBar,
    began: Instant,
}

/// A state to run again from, if a limit stops the run in the middle of a tick.
struct Checkpoint<'a> {
    build: Build,
    tick: u64,
    deeds: &'a [Deed],
    taken: Instant,
}

impl<'a> Session<'a> {
    pub fn new(simulator: &'a mut Simulator, deeds: &'a [Deed]) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos} of {human_len} game ticks, {eta} left",
        )?;
        let (bar, began) = (ProgressBar::new(0).with_style(style), Instant::now());
        Ok(Self {
            simulator,
            deeds,
            waves: None,
            screen: None,
            goal: None,
            has_reached_goal: false,
            checkpoint: None,
            bar,
            began,
        })
    }

    /// Keeps a checkpoint, here and from time to time, for [`state`](Self::state).
    pub fn keep_checkpoint(&mut self) {
        let (build, tick) = (self.simulator.to_build(), self.simulator.time().0 as u64);
        self.checkpoint =
            Some(Checkpoint { build, tick, deeds: self.deeds, taken: Instant::now() });
    }

    /// Makes the run stop after the first game tick that ends, with its deeds, at this goal.
    pub fn stop_at(&mut self, goal: &'a Goal) {
        goal.watch(self.simulator);
        self.goal = Some(goal);
    }

    /// Whether and when the goal was reached, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.goal.map(|goal| goal.verdict(self.simulator, self.has_reached_goal))
    }

    /// Runs to the end of a game tick, or until the goal, a signal or an error.
    pub fn play(&mut self, end: u64) -> anyhow::Result<()> {
        self.bar.set_length(end);
        let origin = self.simulator.origin();
        while let Some((&deed @ Deed { tick, pos, verb }, rest)) = self.deeds.split_first() {
            if !self.run_to(tick)? {
                return Ok(());
            }
            tracing::info!(tick, %pos, "{}", verb.word());
            let done = self.simulator.apply(&deed.action(origin));
            (done.map_err(|error| from_corner(error, origin)))
                .with_context(|| format!("cannot {}", verb.word()))?;
            self.deeds = rest;
        }
        if self.run_to(end)? {
            self.has_reached_goal = self.goal.is_some_and(|goal| goal.holds(self.simulator));
        }
        Ok(())
    }

    /// Runs for some game ticks, or until the goal holds.
    fn advance(&mut self, ticks: GameTicks) -> anyhow::Result<()> {
        let (simulator, goal) = (&mut *self.simulator, self.goal);
        let is_done = |simulator: &Simulator| goal.is_some_and(|goal| goal.holds(simulator));
        if let Some(waves) = &mut self.waves {
            return Ok(waves.run_until(simulator, ticks, is_done)?);
        }
        let (end, origin) = (simulator.time() + ticks, simulator.origin());
        let mut ran = if goal.is_none() { simulator.run(ticks) } else { Ok(()) };
        while ran.is_ok() && simulator.time() < end && !is_done(simulator) {
            ran = simulator.run_until_change(end.since(simulator.time())).map(drop);
        }
        ran.map_err(|error| from_corner(error, origin))
    }

    /// Runs to the end of a game tick, and says whether it got there.
    fn run_to(&mut self, tick: u64) -> anyhow::Result<bool> {
        let end = GameTime(tick as i64);
        let mut stride = 1_u64;
        loop {
            let left = end.since(self.simulator.time());
            if signals::stop_status().is_some() && left.0 > 0 {
                return Ok(false);
            }
            let longest = self.screen.as_ref().map_or(left, |screen| screen.stride().min(left));
            let (ticks, began) = (longest.min(GameTicks(stride)), Instant::now());
            self.advance(ticks)?;
            tracing::debug!(tick = %self.simulator.time(), fired = self.simulator.stats().fired, "running");
            stride = match began.elapsed() < STRIDE_TIME {
                true => stride.saturating_mul(2),
                false => stride.div_ceil(2),
            };
            if self.checkpoint.as_ref().is_some_and(|last| last.taken.elapsed() > CHECKPOINT_TIME) {
                self.keep_checkpoint();
            }
            match &mut self.screen {
                // A terminal that has gone is no reason to stop.
                Some(screen) => drop(screen.redraw(self.simulator)),
                None if self.began.elapsed() < QUIET_TIME => {}
                None => self.bar.set_position(self.simulator.time().0 as u64),
            }
            // The deeds of the last game tick come before the goal is judged.
            if self.simulator.time() == end {
                return Ok(true);
            }
            if self.goal.is_some_and(|goal| goal.holds(self.simulator)) {
                self.has_reached_goal = true;
                return Ok(false);
            }
        }
    }

    /// Clears the progress from the terminal, draws the last frame and gives the engine's warnings.
    pub fn finish(&mut self) {
        self.bar.finish_and_clear();
        let _ = self.screen.take().map(|screen| screen.finish(self.simulator));
        let stats = self.simulator.stats();
        tracing::info!(tick = %self.simulator.time(), stats.fired, stats.fired_compiled, "ran");
        about_run(self.simulator.take_warnings(), self.simulator.origin());
    }

    pub fn into_waves(self) -> Option<Waves<'a>> {
        self.waves
    }

    /// The last state from which the run can go on exactly, and its tick.
    pub fn state(&mut self) -> Result<(Build, u64), SimError> {
        let now = self.simulator.time().0 as u64;
        // An engine that a limit has stopped refuses even to run for no time.
        let is_within_a_tick = (self.simulator.run(GameTicks(0)))
            .is_err_and(|error| !matches!(error, SimError::TooManyEntities { .. }));
        let Some(checkpoint) = self.checkpoint.take().filter(|_| is_within_a_tick) else {
            return Ok((self.simulator.to_build(), now));
        };
        let mut again = Simulator::with_engine(checkpoint.build, self.simulator.engine())?;
        let run_to = |again: &mut Simulator, tick: u64| {
            again.run(GameTime((tick - checkpoint.tick) as i64).since(again.time()))
        };
        for deed in checkpoint.deeds.iter().take_while(|deed| deed.tick < now) {
            run_to(&mut again, deed.tick)?;
            again.apply(&deed.action(again.origin()))?;
        }
        let last = now.saturating_sub(1).max(checkpoint.tick);
        run_to(&mut again, last)?;
        Ok((again.to_build(), last))
    }
}

#[cfg(test)]
mod tests {
    use redwire::blocks::Item;
    use redwire::update::Limits;
    use redwire::{BlockPos, Engine, Entity, ItemStack, World};

    use super::*;
    use crate::files::actions::Verb;

    #[test]
    fn a_run_with_too_many_entities_is_saved_with_them_all() {
        let mut world = World::new();
        world.set([0, 0, 0].into(), "dropper[facing=up]".parse().unwrap());
        world.set([1, 0, 0].into(), "lever[face=wall,facing=east]".parse().unwrap());
        let stone = ItemStack::new(0, Item::STONE, 1);
        world.block_entity_or_new([0, 0, 0].into()).items = vec![stone.clone()];
        let mut build = Build::new(world);
        build.run.entities = vec![Entity::item(stone, [9.5, 0.0, 0.5])];
        for engine in [Engine::Compiled, Engine::Reference] {
            let mut simulator = Simulator::with_engine(build.clone(), engine).unwrap();
            let mut limits = Limits::default();
            limits.entities = 1;
            simulator.set_limits(limits);
            let clicks = [Deed { tick: 0, pos: BlockPos::new(1, 0, 0), verb: Verb::Click }];
            let mut session = Session::new(&mut simulator, &clicks).unwrap();
            session.keep_checkpoint();
            let error = format!("{:#}", session.play(100).unwrap_err());
            assert_eq!(error, "after tick 4 there are more than 1 entities");
            let (state, tick) = session.state().unwrap();
            assert_eq!((tick, state.run.entities.len()), (4, 2));
            assert_eq!(state.world.items([0, 0, 0].into()), []);
        }
    }

    #[test]
    fn after_a_limit_the_state_is_that_of_the_tick_before() {
        let mut world = World::new();
        let wires = ["redstone_wire[east=side,west=side]"; 14];
        for (x, block) in
            (0..).zip(["lever[face=floor]", "repeater[facing=west]"].iter().chain(&wires))
        {
            world.set([x, 0, 0].into(), "stone".parse().unwrap());
            world.set([x, 1, 0].into(), block.parse().unwrap());
        }
        let (build, lever) = (Build::new(world), BlockPos::new(0, 1, 0));
        let mut unlimited = Simulator::new(build.clone()).unwrap();
        unlimited.run(GameTicks(50)).unwrap();
        unlimited.click(lever).unwrap();
        unlimited.run(GameTicks(1)).unwrap();

        for (engine, checkpoint) in
            [(Engine::Compiled, 0), (Engine::Compiled, 20), (Engine::Reference, 20)]
        {
            let mut simulator = Simulator::with_engine(build.clone(), engine).unwrap();
            let mut limits = Limits::default();
            limits.nested_updates = 10;
            simulator.set_limits(limits);
            let clicks = [Deed { tick: 50, pos: lever, verb: Verb::Click }];
            let mut session = Session::new(&mut simulator, &clicks).unwrap();
            session.run_to(checkpoint).unwrap();
            session.keep_checkpoint();
            assert!(session.play(100).unwrap_err().to_string().contains("in tick 52"));
            let (state, tick) = session.state().unwrap();
            assert_eq!((tick, state.pending), (51, unlimited.pending()));
            assert_eq!(state.world.differences(unlimited.world()), []);
        }
    }
}
