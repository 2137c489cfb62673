//! Traces causes at the compiled engine's speed, where only gates and torches are involved.
//!
//! Which tick asked for which is known without watching any write. What each tick of a chain did
//! then shows in its block before and after that game tick, since nothing else switches it.

use redwire::blocks::{Kind, Property};
use redwire::{BlockPos, BlockState, BlockView, Event, GameTime, Power, SimError, Simulator};

use crate::{Change, Player, Step};

/// Whether causes can no longer be followed without the writes, after this event.
pub(crate) fn is_spoilt_by(event: &Event) -> bool {
    matches!(event, Event::Moved { .. } | Event::Spawned { .. })
}

/// Works out what the steps changed, and says whether it could for all of them. `player` is before
/// the first of them.
pub(crate) fn fill_in(mut player: Player, mut steps: Vec<&mut Step>) -> Result<bool, SimError> {
    if steps.iter().any(|step| step.trigger.priority().is_none()) {
        return Ok(false);
    }
    steps.sort_by_key(|step| step.time);
    for steps in steps.chunk_by_mut(|one, next| one.time == next.time) {
        let time = steps[0].time;
        player.play_to(GameTime(time.0 - 1), &mut ())?;
        let before: Vec<_> = steps.iter().map(|step| look(&player.simulator, step.pos)).collect();
        player.seek(time)?;
        for (step, before) in steps.iter_mut().zip(before) {
            match change_by_tick(before, look(&player.simulator, step.pos)) {
                Some(change) if before.0.block() == step.block => step.change = change,
                _ => return Ok(false),
            }
        }
    }
    Ok(true)
}

fn look(simulator: &Simulator, pos: BlockPos) -> (BlockState, Power) {
    (simulator.block(pos), simulator.comparator_output(pos))
}

/// The first change that a block's tick made to it, if the game tick's outcome tells.
fn change_by_tick(
    (old, old_output): (BlockState, Power),
    (new, new_output): (BlockState, Power),
) -> Option<Change> {
    let new = match old.kind() {
        _ if old.block() != new.block() => return None,
        Kind::Comparator if old_output != new_output => {
            return Some(Change::Level { old: old_output, new: new_output });
        }
        Kind::Comparator | Kind::Torch | Kind::Observer => new,
        // It switches only while it is unlocked, so any lock came afterwards.
        Kind::Repeater if !old.is(Property::Locked) => new.with(Property::Locked, false),
        _ => return None,
    };
    Some(if old == new { Change::Nothing } else { Change::State { old, new } })
}
