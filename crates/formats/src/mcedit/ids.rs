//! What the ids of one file stand for.

use std::collections::{BTreeMap, BTreeSet};

use redwire_blocks::tile::Tile;
use valence_nbt::{Compound, Value};

use super::{MCEDIT_TABLE, SCHEMATICA_TABLE};
use crate::carried::{Foreign, PLACEHOLDER, Standing};
use crate::error::Result;
use crate::loader::{Cell, Loader};
use crate::named::{NamedState, namespaced};
use crate::nbt::Fields;
use crate::{FormatError, versions};

const WOOL: u16 = 35;
/// The wool nearest to each of Classic's cloths, whose ids start at 21.
const CLASSIC_CLOTHS: [u8; 16] = [14, 1, 4, 5, 13, 9, 3, 3, 11, 10, 10, 2, 6, 7, 8, 0];
const LAST_CLASSIC_ID: u16 = 49;

fn cloth_color(id: u16) -> Option<u8> {
    CLASSIC_CLOTHS.get(usize::from(id.checked_sub(21)?)).copied()
}

pub struct Ids {
    is_classic: bool,
    /// The file's own table, which servers with mods number differently.
    names: BTreeMap<u16, String>,
}

impl Ids {
    /// Reads `Materials` and the tables, which stay in the root to be written back.
    pub fn of(tags: &Compound) -> Result<Self> {
        let is_classic = match tags.text("Materials") {
            None | Some("Alpha") => false,
            Some("Classic") => true,
            Some(other) => {
                let problem = format!("its ids are those of {other:?}, not of Java Edition");
                return Err(FormatError::Unsupported(problem));
            }
        };
        let by_name = (tags.child(SCHEMATICA_TABLE).into_iter().flatten())
            .filter_map(|(name, id)| Some((id.as_i16()? as u16, name.clone())));
        let by_id = tags.child(MCEDIT_TABLE).into_iter().flat_map(|table| {
            table.keys().filter_map(|id| Some((id.parse().ok()?, table.text(id)?.into())))
        });
        Ok(Self { is_classic, names: by_name.chain(by_id).collect() })
    }

    /// The tile that an id stands for in this file.
    pub fn tile(&self, id: u16) -> Option<Tile> {
        match self.names.get(&id) {
            _ if self.is_classic && id > LAST_CLASSIC_ID => None,
            // The game has changed a few names, but none of their ids.
            Some(name) if namespaced(name).starts_with("minecraft:") => {
                Tile::from_name(name).or(Tile::from_id(id))
            }
            Some(_) => None,
            None => Tile::from_id(id),
        }
    }

    /// The cell for a pair, labelled if its state alone would be written as another pair. Every block
    /// of Classic is, so that those which a run adds can be told from them.
    pub fn cell(&self, loader: &mut Loader, id: u16, metadata: u8) -> Result<Cell> {
        let Some(tile) = self.tile(id) else {
            let name = self.names.get(&id).cloned().unwrap_or(format!("unknown:id_{id}"));
            let mut original = NamedState::plain(&name);
            original.properties.insert("metadata".into(), metadata.to_string());
            let (stand_in, numeric) = (PLACEHOLDER.into(), Some((id, metadata)));
            return loader.label(Foreign {
                original,
                stand_in,
                standing: Standing::Unknown,
                numeric,
            });
        };
        let (state, id) = match cloth_color(id).filter(|_| self.is_classic) {
            Some(color) => (Tile::from_id(WOOL).unwrap_or(tile).state(color), id),
            None => (tile.state(metadata), tile.id()),
        };
        let usual = Tile::of(state).map(|(tile, metadata)| (tile.id(), metadata));
        if id == 0 || usual == Ok((id, metadata)) && !self.is_classic {
            return Ok(state.into());
        }
        loader.label(Foreign {
            original: state.in_game(Default::default()).into(),
            stand_in: state,
            standing: Standing::Renamed(versions::NUMERIC),
            numeric: Some((id, metadata)),
        })
    }
}

/// Makes the tables in the root, if it has any, agree with the game's own ids, which are written.
pub fn update_tables(tags: &mut Compound, used: &BTreeSet<Tile>) -> Result<()> {
    let ids = Ids::of(tags)?;
    for &tile in used {
        let (id, name) = (tile.id(), namespaced(tile.name()));
        if ids.names.contains_key(&id) && ids.tile(id) == Some(tile) {
            continue;
        }
        if let Some(Value::Compound(table)) = tags.get_mut(SCHEMATICA_TABLE) {
            table.retain(|_, other| other.as_i32() != Some(id.into()));
            table.insert(name.as_str(), id as i16);
        }
        if let Some(Value::Compound(table)) = tags.get_mut(MCEDIT_TABLE) {
            table.retain(|_, other| *other != Value::from(name.as_str()));
            table.insert(id.to_string(), name);
        }
    }
    Ok(())
}
