//! How the versions of the game spell blocks and items.

mod family;
mod older;

pub use older::{WIRE_POWERS_WHAT_IT_TOUCHES, downgrade};
use redwire_blocks::{Block, BlockState, Game, Item, Kind};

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

/// The release of a data version, or the latest that is known.
pub fn release(version: i32) -> Game {
    Game::from_data_version(version).unwrap_or(Game::LATEST)
}

/// The namespaced name that a data version has for a block or item, which is named as in 1.18.2 or later.
pub fn renamed(name: &str, to: i32) -> String {
    let block = Block::from_name(name).map(|block| block.name_in(release(to)));
    let item = || Item::from_name(name).map(|item| item.name_in(release(to)));
    namespaced(block.or_else(item).unwrap_or(name))
}

/// The namespaced id in the version `to` of the item that has this id in the version `from`.
pub fn item_name(id: &str, from: i32, to: i32) -> String {
    renamed(older::item_name(id.trim_start_matches("minecraft:"), from, to), to)
}

/// A state as a data version spells it. What that version cannot express is kept.
pub fn spelled(state: BlockState, version: i32) -> NamedState {
    respelled(state.in_game(release(version)).into(), OURS, version)
}

/// A state without the values that a release does not have for its block.
pub fn lowered(state: BlockState, game: Game) -> BlockState {
    state.properties().fold(state.block().into(), |lowered: BlockState, (property, value)| {
        lowered.try_with(property, value).ok().filter(|it| it.since() <= game).unwrap_or(lowered)
    })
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
    let Some(block) = Block::from_name(&named.name) else {
        let (state, standing) = match family::stand_in(named) {
            Some(state) => (state, Standing::Family),
            None => (PLACEHOLDER.into(), Standing::Unknown),
        };
        return Resolved { state, standing: Some(standing), warning: None };
    };
    let standing = match upgrade {
        Some((_, since)) => Some(Standing::Renamed(since)),
        // A spelling from after the file's version shows that the version is wrong, and is kept.
        None => is_ahead(original, block, version).then_some(Standing::Equivalent),
    };
    let mut resolved = Resolved { state: block.into(), standing, warning: None };
    for (property, value) in &named.properties {
        match resolved.state.try_with_named(property, value) {
            Ok(state) => resolved.state = state,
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

fn is_ahead(state: &NamedState, block: Block, version: i32) -> bool {
    let mut earlier = state.clone();
    downgrade(&mut earlier, version);
    let names = [block.name(), block.name_in(release(version))];
    earlier != *state || !names.contains(&state.name.trim_start_matches("minecraft:"))
}
