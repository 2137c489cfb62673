//! Blocks and items of other versions of the game, as 1.18.2 sees them.

mod items;
mod newer;
mod older;

pub use items::{item_stand_in, stand_in_of_size};
pub use older::{WIRE_POWERS_WHAT_IT_TOUCHES, downgrade};
use redwire_blocks::{Block, BlockState, Kind};

use crate::Format;
use crate::carried::{Carried, PLACEHOLDER, Standing};
use crate::named::{NamedState, namespaced};

/// The data version of 1.18.2.
pub const OURS: i32 = 2975;
/// The data version of 1.12.2, the last with numeric ids.
pub const NUMERIC: i32 = 1343;
/// The data version in which names replaced numeric ids.
pub const FLATTENING: i32 = 1451;
/// The data version of 1.13.2, which WorldEdit assumes for a Sponge file of version 1.
const FIRST_SPONGE: i32 = 1631;
/// From this data version, on the way to 1.20.5, items have `count` and `components`.
pub const COMPONENTS: i32 = 3818;
/// From this one, on the way to 1.21.5, text is stored as tags instead of as JSON.
pub const TEXT_AS_TAGS: i32 = 4290;
/// From this one, on the way to 26.3, a block state has `id` and `properties`.
pub const STATE_IDS: i32 = 5006;

/// The version whose names and tags a build has. Generators leave it out, or give one from before
/// the names that they use.
pub fn effective(carried: &Carried) -> i32 {
    match carried.format {
        Some(Format::McEdit) => NUMERIC,
        Some(Format::Sponge)
            if carried.format_version == Some(1) && carried.data_version.is_none() =>
        {
            FIRST_SPONGE
        }
        _ => carried.data_version.filter(|&version| version >= FLATTENING).unwrap_or(OURS),
    }
}

/// What a name of 1.18.2 has become by a data version.
pub fn name_in(version: i32, name: &str) -> String {
    let renamed = newer::RENAMED.iter().find(|&&(ours, _, since)| ours == name && version >= since);
    format!("minecraft:{}", renamed.map_or(name, |&(_, later, _)| later))
}

/// The namespaced name, in a data version, of what was renamed after 1.18.2.
fn renamed(name: &str, to: i32) -> String {
    let bare = name.trim_start_matches("minecraft:");
    match newer::RENAMED.iter().find(|&&(ours, later, _)| [ours, later].contains(&bare)) {
        Some((ours, ..)) => name_in(to, ours),
        None => namespaced(name),
    }
}

/// The namespaced id in the version `to` of the item that has this id in the version `from`.
pub fn item_name(id: &str, from: i32, to: i32) -> String {
    renamed(older::item_name(id.trim_start_matches("minecraft:"), from, to), to)
}

/// A state of the version `from` as the version `to` spells it.
pub fn respelled(state: NamedState, from: i32, to: i32) -> NamedState {
    let mut state = older::upgraded(&state, from).map_or(state, |(upgraded, _)| upgraded);
    state.name = renamed(&state.name, to);
    downgrade(&mut state, to);
    state
}

pub struct Resolved {
    pub state: BlockState,
    /// None if `state` says all that the file did.
    pub standing: Option<Standing>,
    pub warning: Option<String>,
}

pub fn resolve(original: &NamedState, version: i32) -> Resolved {
    let upgrade = older::upgraded(original, version);
    let named = upgrade.as_ref().map_or(original, |(named, _)| named);
    let known = Block::from_name(&named.name);
    let (block, standing) = match (known, newer::stand_in(&named.name)) {
        // A spelling from after the file's version shows that the version is wrong, and is kept.
        (Some(block), _) if upgrade.is_none() && is_ahead(original, version) => {
            (block, Some(Standing::Equivalent))
        }
        (Some(block), _) => (block, upgrade.as_ref().map(|&(_, since)| Standing::Renamed(since))),
        (None, Some((block, standing))) => (block, Some(standing)),
        (None, None) => {
            let standing = Some(Standing::Unknown);
            return Resolved { state: PLACEHOLDER.into(), standing, warning: None };
        }
    };
    let mut resolved = Resolved { state: block.into(), standing, warning: None };
    for (property, value) in &named.properties {
        match resolved.state.try_with_named(property, value) {
            Ok(state) => resolved.state = state,
            Err(_) if known.is_none() => {}
            Err(error) => {
                resolved.standing = Some(Standing::Equivalent);
                let is_harmless = block.kind() == Kind::Inert
                    || block.kind().is_living()
                    || matches!(property.as_str(), "waterlogged" | "instrument");
                if !is_harmless {
                    resolved.warning = Some(format!("{error}, so that property is ignored"));
                }
            }
        }
    }
    resolved
}

fn is_ahead(state: &NamedState, version: i32) -> bool {
    let mut earlier = state.clone();
    downgrade(&mut earlier, version);
    earlier != *state
}

/// Whether `name` fits one of the space-separated patterns, in which `*` stands for any text.
pub fn fits(name: &str, patterns: &str) -> bool {
    patterns.split_whitespace().any(|pattern| match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => name == pattern,
    })
}
