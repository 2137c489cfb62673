//! Sweeping a case: its blocks must change in the same way everywhere.

use std::collections::BTreeMap;

use redwire::formats::{Case, CaseAction};
use redwire::{Action, BlockPos, Build, OpenOptions, Replay};

use super::{Placement, Sweep, SweepOptions, sweep, turn};
use crate::Error;
use crate::site::Frame;

/// What changed, by tick and by position in the build as it was saved.
type Changes = BTreeMap<(u64, BlockPos), String>;

/// Replays a case elsewhere, and compares the changes of its blocks and containers with those at
/// home. The order of ticks within a game tick counts only where it changes those.
pub fn sweep_case(
    case: &Case,
    open: &OpenOptions,
    options: &SweepOptions,
    progress: impl Fn(u64) + Sync,
) -> Result<Sweep, Error> {
    if !case.chunks.is_empty() {
        let message =
            "a case that pauses chunks cannot be moved: the chunks' borders would not follow";
        return Err(Error::Request(message.into()));
    }
    let mut build = case.build.clone();
    open.prepare(&mut build)?;
    if build.size != case.build.size {
        return Err(Error::Request("a paste cannot reach outside a case's blocks".into()));
    }
    let run = |placement, build| changes(case, placement, build, open);
    sweep(&build, options, progress, run, first_difference).map(|(sweep, _)| sweep)
}

fn changes(
    case: &Case,
    placement: Placement,
    build: Build,
    open: &OpenOptions,
) -> Result<Changes, Error> {
    let Placement { orientation, origin } = placement;
    let (home, size) = (case.build.origin, build.size);
    let mut moved = Case::new(Build::default(), case.ticks);
    (moved.frame_before_actions, moved.watch_items) = (case.frame_before_actions, case.watch_items);
    for CaseAction { tick, action } in &case.actions {
        let mut action = action.clone();
        turn(&mut action, orientation, |pos| {
            origin + orientation.position(pos - home, case.build.size)
        });
        if let Action::Spawn { entity } = &mut action {
            entity.translate(BlockPos::default() - home);
            **entity =
                Frame { orientation, size: case.build.size }.entity((**entity).clone(), origin);
        }
        moved.actions.push(CaseAction { tick: *tick, action });
    }

    let mut changes = Changes::new();
    for frame in Replay::new(&moved, open.start(build)?) {
        let frame = frame?;
        let back = orientation.inverse();
        let states = frame.changes.iter().map(|&(pos, state)| (pos, back.state(state).to_string()));
        let contents = frame.items.iter().flatten().map(|(pos, stacks)| {
            let stacks = stacks
                .iter()
                .map(|stack| format!("{}: {} {}", stack.slot, stack.count, stack.item));
            (*pos, format!("[{}]", stacks.collect::<Vec<_>>().join(", ")))
        });
        for (pos, text) in states.chain(contents) {
            let offset = back.position(pos - origin, size);
            if case.watches(home + offset) {
                changes
                    .entry((frame.tick, offset))
                    .or_default()
                    .push_str(&text.replace("minecraft:", ""));
            }
        }
    }
    Ok(changes)
}

fn first_difference(home: &Changes, here: &Changes) -> Option<String> {
    let key = home.keys().chain(here.keys()).filter(|&key| home.get(key) != here.get(key)).min()?;
    let [here, home] =
        [here, home].map(|changes| changes.get(key).map_or("no change", String::as_str));
    Some(format!("tick {}, at {}: {here}, but at home {home}", key.0, key.1))
}
