//! The engine's warnings, gathered over many runs.

use redwire::update::Warning;

/// Keeps the first warning of each kind at each position, and no more than an engine would.
pub(crate) fn merge(kept: &mut Vec<Warning>, more: impl IntoIterator<Item = Warning>) {
    more.into_iter().for_each(|warning| warning.add_to(kept));
}
