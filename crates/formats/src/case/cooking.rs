//! A block's `cooking`: the counters of a furnace, brewing stand or campfire.

use redwire_blocks::{Block, Item, Kind};
use redwire_world::{BlockEntity, Cooking};
use serde::{Deserialize, Serialize};

use super::names::Named;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Counters {
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    full_fuel: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needed: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brew_ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    began_with: Option<Named<Item>>,
}

/// How many entries `progress` and `needed` have for a block.
fn places(block: Block) -> usize {
    match block.kind() {
        Kind::Furnace => 1,
        Kind::Campfire => Cooking::CAMPFIRE_SLOTS.into(),
        _ => 0,
    }
}

impl Counters {
    /// `None` if leaving the key out says the same.
    pub fn of(block: Block, data: &BlockEntity) -> Option<Self> {
        let now = data.cooking();
        let count = |count| Some(count).filter(|&count| count > 0);
        let list = |all: &[u32]| Some(all[..places(block)].to_vec()).filter(|all| !all.is_empty());
        (Self::default().for_block(block, data) != Ok(now)).then(|| Self {
            fuel: count(now.fuel),
            full_fuel: count(now.full_fuel),
            progress: list(&now.progress),
            needed: list(&now.needed),
            brew_ticks: count(now.brew_ticks),
            began_with: now.began_with.map(Named),
        })
    }

    /// The counters of a block that has the items of `data`.
    pub fn for_block(self, block: Block, data: &BlockEntity) -> Result<Cooking, String> {
        let kind = block.kind();
        let misplaced = [
            ("fuel", self.fuel.is_some() && ![Kind::Furnace, Kind::BrewingStand].contains(&kind)),
            ("full_fuel", self.full_fuel.is_some() && kind != Kind::Furnace),
            ("brew_ticks", self.brew_ticks.is_some() && kind != Kind::BrewingStand),
            ("began_with", self.began_with.is_some() && kind != Kind::BrewingStand),
        ];
        if let Some((key, _)) = misplaced.into_iter().find(|&(_, wrong)| wrong) {
            return Err(format!("{block} has no `cooking.{key}`"));
        }
        let mut now = Cooking::default();
        for (slot, needed) in (0..).zip(&mut now.needed).filter(|_| kind == Kind::Campfire) {
            if data.items.iter().any(|stack| stack.slot == slot) {
                *needed = Cooking::CAMPFIRE_TICKS;
            }
        }
        let lists = [
            ("progress", self.progress.unwrap_or_default(), &mut now.progress),
            ("needed", self.needed.unwrap_or_default(), &mut now.needed),
        ];
        for (key, given, counts) in lists {
            let (length, most) = (given.len(), places(block));
            if length > most {
                return Err(format!("`cooking.{key}` is {length} long, but {block} takes {most}"));
            }
            counts[..length].copy_from_slice(&given);
        }
        (now.fuel, now.full_fuel) = (self.fuel.unwrap_or(0), self.full_fuel.unwrap_or(0));
        now.brew_ticks = self.brew_ticks.unwrap_or(0);
        now.began_with = self.began_with.map(|item| item.0);
        Ok(now)
    }
}
