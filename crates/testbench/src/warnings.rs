//! The engine's warnings, gathered over many runs.

use redwire::update::{Warning, WarningKind};

const KEPT: usize = 256;
/// Burnouts come in crowds, and must not hide the others.
const KEPT_BURNOUTS: usize = 16;

/// Keeps the first warning of each kind at each position.
pub(crate) fn merge(kept: &mut Vec<Warning>, more: impl IntoIterator<Item = Warning>) {
    let is_burnout = |warning: &&Warning| warning.kind == WarningKind::BurntOut;
    for new in more {
        let has_room = kept.len() < KEPT
            && !(is_burnout(&&new) && kept.iter().filter(is_burnout).count() >= KEPT_BURNOUTS);
        if has_room && kept.iter().all(|old| (old.pos, old.kind) != (new.pos, new.kind)) {
            kept.push(new);
        }
    }
}
