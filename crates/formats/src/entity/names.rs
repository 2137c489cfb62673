//! How the versions of the game name entities and their tags.

use valence_nbt::Compound;

use super::bare_id;
use crate::translate::{CART_FUSE_RENAMED, FALL_AS_DOUBLE, FUSE_RENAMED};

/// A tag's earlier and later name, and the data version of the change.
pub(super) struct Renamed([&'static str; 2], i32);

pub(super) const FUSE: Renamed = Renamed(["Fuse", "fuse"], FUSE_RENAMED);
pub(super) const CART_FUSE: Renamed = Renamed(["TNTFuse", "fuse"], CART_FUSE_RENAMED);
pub(super) const FALL: Renamed = Renamed(["FallDistance", "fall_distance"], FALL_AS_DOUBLE);

impl Renamed {
    pub fn name(&self, version: i32) -> &'static str {
        self.0[usize::from(version >= self.1)]
    }

    /// Takes the number out. Generators use either name, whatever their version.
    pub fn take(&self, tags: &mut Compound, version: i32) -> Option<f64> {
        let names = [self.name(version)].into_iter().chain(self.0);
        names.fold(None, |found, name| found.or(tags.remove(name).and_then(|it| it.as_f64())))
    }
}

/// Earlier ids that are not the later name in capitals and without underscores.
const EARLIER_IDS: [(&str, &str); 17] = [
    ("MinecartRideable", "minecart"),
    ("MinecartChest", "chest_minecart"),
    ("MinecartHopper", "hopper_minecart"),
    ("MinecartFurnace", "furnace_minecart"),
    ("MinecartTNT", "tnt_minecart"),
    ("PrimedTnt", "tnt"),
    ("FallingSand", "falling_block"),
    ("PigZombie", "zombified_piglin"),
    ("LavaSlime", "magma_cube"),
    ("MushroomCow", "mooshroom"),
    ("WitherBoss", "wither"),
    ("Ozelot", "ocelot"),
    ("SnowMan", "snow_golem"),
    ("VillagerGolem", "iron_golem"),
    ("snowman", "snow_golem"),
    ("villager_golem", "iron_golem"),
    ("zombie_pigman", "zombified_piglin"),
];

/// The name that an entity's type has from 1.18.2 on.
pub(super) fn type_of(tags: &Compound) -> String {
    let id = bare_id(tags);
    if let Some((_, later)) = EARLIER_IDS.iter().find(|(earlier, _)| *earlier == id) {
        return (*later).into();
    }
    let words = id.chars().enumerate().flat_map(|(index, letter)| {
        let gap = (index > 0 && letter.is_ascii_uppercase()).then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect()
}

/// The `Fire` of an entity that does not burn, which changed in 1.21.6.
pub(super) fn no_fire(version: i32) -> i16 {
    if version < 4435 { -1 } else { 0 }
}
