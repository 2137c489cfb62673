//! Entities as `run` and `info` report them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use redwire::Entity;

/// The entities of each type, the most numerous first.
pub fn by_type(entities: &[Entity]) -> Vec<(&'static str, Vec<&Entity>)> {
    let mut types: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entity in entities {
        types.entry(entity.kind.name()).or_default().push(entity);
    }
    let mut types: Vec<_> = types.into_iter().collect();
    types.sort_by_key(|(_, all)| Reverse(all.len()));
    types
}
