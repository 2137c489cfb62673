//! Finding blocks and items by name, across the versions that renamed some.

use std::collections::HashMap;

use crate::Game;

/// A block or item whose name changed.
pub(crate) struct Renaming {
    pub id: u16,
    pub earlier: &'static str,
    pub later: &'static str,
    pub since: Game,
}

/// The id for every name of any version.
pub(crate) struct Names(HashMap<&'static str, u16>);

impl Names {
    /// Takes the names in the order of their ids.
    pub fn new(names: impl Iterator<Item = &'static str>, renamings: &[Renaming]) -> Self {
        let others = renamings.iter().flat_map(|row| [(row.earlier, row.id), (row.later, row.id)]);
        Self(names.zip(0..).chain(others).collect())
    }

    pub fn id(&self, name: &str) -> Option<u16> {
        self.0.get(crate::strip_namespace(name)).copied()
    }
}

/// The name that a version gives to an id, if that has had more than one.
pub(crate) fn name_in(game: Game, id: u16, renamings: &[Renaming]) -> Option<&'static str> {
    let row = renamings.iter().find(|row| row.id == id)?;
    Some(if game < row.since { row.earlier } else { row.later })
}
