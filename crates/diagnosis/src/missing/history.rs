//! What each node did in the stretch of a run that is being explained.

use ahash::AHashMap;
use redwire::blocks::Kind;
use redwire::update::WarningKind;
use redwire::{BlockPos, Build, Event, GameTicks, GameTime, Interests, Observer, Power, SimError};
use redwire_testbench::{Recording, Watcher};

use crate::circuit::shown_level;

/// One change of a node's level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// Its place among all changes.
    pub order: u64,
    pub time: GameTime,
    pub old: Power,
    pub new: Power,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// By absolute position. Wire is left out, since its drivers tell its level.
    changes: AHashMap<BlockPos, Vec<Change>>,
    /// When each torch last burnt out.
    pub burnouts: AHashMap<BlockPos, GameTime>,
    count: u64,
}

impl History {
    /// Plays the last `window` up to `end`, and gives the build as it then is. If nothing happens in
    /// that time, it goes back to the last action.
    pub fn of(
        recording: &Recording,
        end: GameTime,
        window: GameTicks,
    ) -> Result<(Self, Build), SimError> {
        let first = recording.from.min(end);
        let start = GameTime(end.0.saturating_sub_unsigned(window.0)).max(first);
        let played = Self::between(recording, start, end)?;
        let earlier = recording.actions.iter().map(|&(time, _)| time).rfind(|&time| time < start);
        match earlier.filter(|&time| time >= first && played.0.count == 0) {
            Some(start) => Self::between(recording, start, end),
            None => Ok(played),
        }
    }

    fn between(
        recording: &Recording,
        start: GameTime,
        end: GameTime,
    ) -> Result<(Self, Build), SimError> {
        let (mut player, mut history) = (recording.player(), Self::default());
        player.seek(start)?;
        let warnings = player.simulator().take_warnings().into_iter();
        let burnouts = warnings.filter(|warning| warning.kind == WarningKind::BurntOut);
        history.burnouts = burnouts.map(|warning| (warning.pos, warning.time)).collect();
        player.play_to(end, &mut history)?;
        Ok((history, player.simulator().to_build()))
    }

    pub fn at(&self, pos: BlockPos) -> &[Change] {
        self.changes.get(&pos).map_or(&[], Vec::as_slice)
    }
}

impl Observer for History {
    fn interests(&self) -> Interests {
        Interests::WRITES | Interests::WARNINGS
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        let (pos, old, new) = match *event {
            Event::Changed { new, .. } if matches!(new.kind(), Kind::Wire | Kind::Comparator) => {
                return;
            }
            Event::Changed { pos, old, new } => (pos, shown_level(old), shown_level(new)),
            Event::OutputChanged { pos, old, new } => (pos, old, new),
            Event::Warned(warning) if warning.kind == WarningKind::BurntOut => {
                self.burnouts.insert(warning.pos, time);
                return;
            }
            _ => return,
        };
        if old != new {
            self.count += 1;
            self.changes.entry(pos).or_default().push(Change { order: self.count, time, old, new });
        }
    }
}

impl Watcher for History {}
