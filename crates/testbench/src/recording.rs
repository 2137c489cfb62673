//! A run that can be played again, as often and in as much detail as is wanted.

use std::sync::Arc;

use redwire::update::Warning;
use redwire::{Action, Block, Event, GameTime, Observer, SimError, Simulator};

use crate::history::{Bookmark, History};
use crate::{Failure, Port};

/// A starting point and all that was done to it. It holds no events, so it is small; a [`Player`]
/// makes them again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// The circuit before anything was done.
    pub start: Simulator,
    /// What was done, in order, each with the game tick that it followed.
    pub actions: Vec<(GameTime, Action)>,
    /// The game tick at which the part that was asked for begins. Earlier ones lead up to it.
    pub from: GameTime,
    /// The game tick that reports call 0: the moment of loading, or that of a transition.
    pub zero: GameTime,
    /// The last game tick.
    pub end: GameTime,
    /// The testbench's ports.
    pub ports: Vec<Port>,
    /// The failure that ended it.
    pub failure: Option<Failure>,
    /// Where a torch burnt out, or the game would have done something that is not simulated.
    /// Positions count from the build's minimum corner.
    pub warnings: Vec<Warning>,
    /// What was noted on the way, if a question was followed.
    pub(crate) history: Option<Arc<History>>,
}

/// An observer that is also told of the actions.
pub trait Watcher: Observer {
    /// Called before an action is carried out, with the game tick that has just finished.
    fn on_action(&mut self, _time: GameTime, _action: &Action) {}

    /// Called next if the action puts items into a block or takes them out, since no event names
    /// that block.
    fn on_container(&mut self, _block: Block) {}
}

impl Watcher for () {}

impl Watcher for Vec<(GameTime, Event)> {}

impl Recording {
    /// A recording with no ports. The actions are put in order of time.
    pub fn new(start: Simulator, mut actions: Vec<(GameTime, Action)>, end: GameTime) -> Self {
        actions.sort_by_key(|&(time, _)| time);
        let (from, zero) = (start.time(), start.time());
        Self {
            from,
            zero,
            start,
            actions,
            end,
            ports: Vec::new(),
            failure: None,
            warnings: Vec::new(),
            history: None,
        }
    }

    /// A player at the start.
    pub fn player(&self) -> Player<'_> {
        self.player_with(self.history.as_ref().map_or(&[], |history| &history.bookmarks))
    }

    pub(crate) fn player_with<'a>(&'a self, bookmarks: &'a [Bookmark]) -> Player<'a> {
        Player { simulator: self.start.clone(), actions: &self.actions, actions_done: 0, bookmarks }
    }
}

/// Plays a [`Recording`] forwards. A clone is a bookmark.
#[derive(Clone, Debug)]
pub struct Player<'a> {
    pub(crate) simulator: Simulator,
    actions: &'a [(GameTime, Action)],
    pub(crate) actions_done: usize,
    bookmarks: &'a [Bookmark],
}

impl Player<'_> {
    /// The circuit as far as it has been played.
    pub fn simulator(&mut self) -> &mut Simulator {
        &mut self.simulator
    }

    /// Runs at full speed to the end of game tick `time`, and stops before the actions that follow it.
    pub fn seek(&mut self, time: GameTime) -> Result<(), SimError> {
        let is_on_the_way = |at: GameTime| self.simulator.time() < at && at < time;
        if let Some(mark) = self.bookmarks.iter().rfind(|it| is_on_the_way(it.simulator.time())) {
            (self.simulator, self.actions_done) = (mark.simulator.clone(), mark.actions_done);
        }
        self.play_to(GameTime(time.0.saturating_sub(1)), &mut ())?;
        self.simulator.run(time.since(self.simulator.time()))
    }

    /// Runs to the end of game tick `time`, and carries out the actions that follow it.
    pub fn play_to(&mut self, time: GameTime, watcher: &mut impl Watcher) -> Result<(), SimError> {
        while let Some((at, action)) = self.actions.get(self.actions_done)
            && *at <= time
        {
            self.simulator.run_observed(at.since(self.simulator.time()), watcher)?;
            self.actions_done += 1;
            watcher.on_action(*at, action);
            if let Action::Fill { pos, .. } | Action::Insert { pos, .. } | Action::Extract { pos } =
                action
            {
                watcher.on_container(self.simulator.block(*pos).block());
            }
            self.simulator.apply_observed(action, watcher)?;
        }
        self.simulator.run_observed(time.since(self.simulator.time()), watcher)
    }

    /// The next game tick in which or after which anything happens.
    pub fn next_activity(&self) -> Option<GameTime> {
        self.simulator.next_activity().into_iter().chain(self.next_action()).min()
    }

    pub(crate) fn next_action(&self) -> Option<GameTime> {
        self.actions.get(self.actions_done).map(|&(time, _)| time)
    }

    /// Plays to the first game tick after which, with its actions, a probe of the simulator may have
    /// changed. It goes no further than `end`, and says whether there was anything left to play.
    pub(crate) fn play_to_change(&mut self, end: GameTime) -> Result<bool, SimError> {
        let (now, next_action) = (self.simulator.time(), self.next_action());
        if now >= end && next_action.is_none_or(|time| time > end) {
            return Ok(false);
        }
        self.simulator
            .run_until_change(next_action.map_or(end, |time| time.min(end)).since(now))?;
        self.play_to(self.simulator.time(), &mut ())?;
        Ok(true)
    }
}
