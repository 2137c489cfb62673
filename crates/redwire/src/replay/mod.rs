//! Runs a case and takes its frames.

mod entities;

use std::collections::BTreeMap;

use redwire_blocks::{Block, BlockPos, BlockView, Rule};
use redwire_formats::{Case, CaseAction, ChunkChange, Frame, FrameTick};
use redwire_tick::{GameTicks, GameTime};
use redwire_update::{Event, Interests, Observer, SimError, Warning};
use redwire_world::{Action, ItemStack, World};

use self::entities::Seen;
use crate::{Engine, Simulator};

/// Starts to run a case. Its `expect` plays no part.
///
/// ```
/// use redwire::{Engine, formats::Case};
///
/// let case = Case::from_json(
///     r#"{"blocks": [{"pos": [0, 0, 0], "state": "minecraft:redstone_lamp"}],
///         "ticks": 4,
///         "actions": [{"tick": 1, "set": [1, 0, 0], "state": "minecraft:redstone_block"}]}"#,
/// )?;
/// let frames = redwire::replay(&case, Engine::Compiled)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(frames[0].changes.len(), 2, "the block appears and the lamp lights");
/// assert!(case.first_difference(&frames).is_some(), "this case expects nothing to happen");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replay(case: &Case, engine: Engine) -> Result<Replay<'_>, SimError> {
    Ok(Replay::new(case, Simulator::with_engine(case.build.clone(), engine)?))
}

/// The frames of a case that have something to report, one by one. An error ends them.
#[derive(Debug)]
pub struct Replay<'a> {
    case: &'a Case,
    simulator: Simulator,
    /// The tick of the case that has just finished, and the next in which anything can happen.
    now: u64,
    next: Option<u64>,
    actions: &'a [CaseAction],
    chunks: &'a [ChunkChange],
    /// The blocks and contents as of the last frame.
    shown: World,
    shown_items: BTreeMap<BlockPos, Vec<ItemStack>>,
    seen: Seen,
    log: TickLog,
}

impl<'a> Replay<'a> {
    /// Runs a case on a simulator of its build that the caller has made, and perhaps settled. The
    /// case's ticks count from now.
    pub fn new(case: &'a Case, mut simulator: Simulator) -> Self {
        let shown = simulator.world().clone();
        Self {
            case,
            seen: Seen::at_the_start(&simulator),
            simulator,
            now: 0,
            next: Some(0),
            actions: &case.actions,
            chunks: &case.chunks,
            shown_items: contents(case, &shown),
            shown,
            log: TickLog::default(),
        }
    }

    /// The simulator, as far as it has run.
    pub fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    /// Does [`Simulator::take_warnings`].
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.simulator.take_warnings()
    }

    fn step_to(&mut self, tick: u64) -> Result<Frame, SimError> {
        self.simulator.run_observed(GameTicks(tick - self.now), &mut self.log)?;
        self.now = tick;
        let early_frame = self.case.frame_before_actions.then(|| self.take_frame());
        let acted = self.act()?;

        let activity = self.simulator.next_activity().map(|time| time.since(self.simulator.time()));
        let upcoming = [
            activity.map(|wait| tick.saturating_add(wait.0)),
            self.actions.first().map(|action| action.tick),
            self.chunks.first().map(|change| change.tick),
            (acted && early_frame.is_some()).then_some(tick + 1),
        ];
        self.next = upcoming.into_iter().flatten().min().filter(|&next| next <= self.case.ticks);
        Ok(early_frame.unwrap_or_else(|| self.take_frame()))
    }

    /// Does what the case asks for now, and says whether there was an action.
    fn act(&mut self) -> Result<bool, SimError> {
        while let Some((change, rest)) = self.chunks.split_first()
            && change.tick <= self.now
        {
            self.chunks = rest;
            self.simulator.set_chunk_status(change.chunk, change.status);
        }
        let due = self.actions.iter().take_while(|action| action.tick <= self.now).count();
        for CaseAction { action, .. } in &self.actions[..due] {
            match (action, self.simulator.apply_observed(action, &mut self.log)) {
                // A player can click anything; most blocks just do not respond.
                (Action::Click { .. }, Err(SimError::WrongBlock { .. })) => {}
                (_, outcome) => outcome?,
            }
        }
        self.actions = &self.actions[due..];
        Ok(due > 0)
    }

    fn take_frame(&mut self) -> Frame {
        let (world, mut frame) = (self.simulator.world(), Frame::default());
        frame.tick = self.now;
        for pos in world.differences(&self.shown) {
            self.shown.set(pos, world.get(pos));
            if self.case.watches(pos) && !self.case.ignore_blocks {
                frame.changes.push((pos, world.get(pos)));
            }
        }
        let TickLog { fired, scheduled } = std::mem::take(&mut self.log);
        (frame.fired, frame.scheduled) = (Some(fired), Some(scheduled));
        if self.case.watch_items {
            let before = std::mem::replace(&mut self.shown_items, contents(self.case, world));
            let changed = (self.shown_items.iter())
                .filter(|&(pos, items)| before.get(pos).map_or(&[][..], Vec::as_slice) != items)
                .map(|(&pos, items)| (pos, items.clone()));
            frame.items = Some(changed.collect());
        }
        self.seen.report(self.case, &self.simulator, &mut frame);
        frame
    }
}

impl Iterator for Replay<'_> {
    type Item = Result<Frame, SimError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let tick = self.next.take()?;
            match self.step_to(tick) {
                Ok(frame) if frame.is_empty() => {}
                outcome => return Some(outcome),
            }
        }
    }
}

/// What each container that the case watches holds.
fn contents(case: &Case, world: &World) -> BTreeMap<BlockPos, Vec<ItemStack>> {
    if !case.watch_items {
        return BTreeMap::new();
    }
    (world.block_entities())
        .filter(|&(pos, _)| case.watches(pos))
        .filter_map(|(pos, entity)| match world.get(pos).block() {
            Block::JUKEBOX if world.game().has(Rule::JukeboxPlays) => {
                Some((pos, entity.disc().into_iter().collect()))
            }
            block => block.slots().map(|_| (pos, entity.items.clone())),
        })
        .collect()
}

#[derive(Debug, Default)]
struct TickLog {
    fired: Vec<BlockPos>,
    scheduled: Vec<FrameTick>,
}

impl Observer for TickLog {
    /// Changes come from comparing worlds, since asking for writes would force the reference engine.
    fn interests(&self) -> Interests {
        Interests::TICKS
    }

    fn on_event(&mut self, _: GameTime, event: &Event) {
        match *event {
            Event::Fired { pos, .. } => self.fired.push(pos),
            Event::Scheduled { pos, delay, priority, .. } => {
                self.scheduled.push(FrameTick { pos, delay, priority });
            }
            _ => {}
        }
    }
}
