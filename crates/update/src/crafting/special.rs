//! Dyed containers, tipped arrows, pots and stews, and the recipes that are only recognised.

use redwire_blocks::{Game, Item};
use redwire_world::ItemStack;
use valence_nbt::{Compound, List, compound};

use super::Grid;
use super::data::Path;
use crate::items::uses::is_one_of;

const DYES: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan purple \
    blue brown green red black";

const POTION: Path = ["Potion", "minecraft:potion_contents"];
const SHERDS: Path = ["BlockEntityTag/sherds", "minecraft:pot_decorations"];
const EFFECTS: Path = ["effects", "minecraft:suspicious_stew_effects"];

/// From this release on, a box cannot be dyed the colour that it has.
const NO_SECOND_COAT: Game = Game::V1_21_2;
/// From this release on, stews have the second of their two durations.
const SHORTER_STEWS: Game = Game::V1_21_4;

/// Flowers, the effect of their stew, and its game ticks.
const STEWS: [(&str, &str, [i32; 2]); 10] = [
    ("allium", "fire_resistance", [80, 60]),
    ("azure_bluet open_eyeblossom", "blindness", [160, 220]),
    ("blue_orchid dandelion golden_dandelion", "saturation", [7, 7]),
    ("closed_eyeblossom", "nausea", [140, 140]),
    ("cornflower", "jump_boost", [120, 100]),
    ("lily_of_the_valley", "poison", [240, 220]),
    ("oxeye_daisy", "regeneration", [160, 140]),
    ("poppy torchflower", "night_vision", [100, 100]),
    ("*_tulip", "weakness", [180, 140]),
    ("wither_rose", "wither", [160, 140]),
];

const DYED_ARMOUR: &str = "leather_* wolf_armor";
const WEARING_OUT: &str = "*_sword *_spear *_shovel *axe *_hoe *_helmet *_chestplate *_leggings \
    *_boots *_on_a_stick *bow elytra wolf_armor flint_and_steel fishing_rod shears mace shield \
    trident brush";

/// The number and name of the colour of an item whose name has this ending.
pub(super) fn dye(item: Item, ending: &str) -> Option<(usize, &'static str)> {
    let colour = item.name().strip_suffix(ending)?;
    DYES.split(' ').enumerate().find(|&(_, name)| name == colour)
}

/// A shulker box or a bundle keeps its contents and all its other data.
pub(super) fn dyed_container(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [containers, dyes] = grid.sorted(["*shulker_box *bundle", "*_dye"])?;
    let (&[container], &[paint]) = (&containers[..], &dyes[..]) else { return None };
    let sort = if is_one_of(container.item, "*bundle") { "bundle" } else { "shulker_box" };
    let mut dyed = container.part(0, 1);
    dyed.item = Item::from_name(&format!("{}_{sort}", dye(paint.item, "_dye")?.1))?;
    let is_refused = dyed.item == container.item && grid.game >= NO_SECOND_COAT;
    (dyed.item.since() <= grid.game && !is_refused).then(|| vec![dyed])
}

pub(super) fn tipped_arrows(grid: &Grid) -> Option<Vec<ItemStack>> {
    let potion = grid.data(grid.ringed(Item::LINGERING_POTION, Item::ARROW)?);
    Some(vec![grid.new_data().with_copy(POTION, &potion).on(Item::TIPPED_ARROW, 8)])
}

pub(super) fn decorated_pot(grid: &Grid) -> Option<Vec<ItemStack>> {
    grid.sorted(["brick *_pottery_sherd pottery_shard_*"])?;
    let [None, Some(back), None, Some(left), None, Some(right), None, Some(front), None] =
        grid.slots
    else {
        return None;
    };
    let id = |side: &ItemStack| format!("minecraft:{}", side.item.name_in(grid.game));
    let ids = [back, left, right, front].map(id);
    let mut data = grid.new_data();
    if !grid.form.has_components() {
        data = data.with(["BlockEntityTag/id", ""], "minecraft:decorated_pot");
    }
    let data = if grid.form.has_named_sides() {
        let sides = ["back", "left", "right", "front"].into_iter().zip(ids);
        let side = |(name, id): (&str, _)| (name.to_owned(), compound! { "id" => id }.into());
        data.with(SHERDS, sides.map(side).collect::<Compound>())
    } else {
        data.with(SHERDS, List::String(ids.into()))
    };
    Some(vec![data.on(Item::DECORATED_POT, 1)])
}

pub(super) fn suspicious_stew(grid: &Grid) -> Option<Vec<ItemStack>> {
    const DEFAULT_DURATION: i32 = 160;

    let [bowls, mushrooms, flowers] = grid.sorted(["bowl", "*_mushroom", "*"])?;
    let ([_], [one, other], [flower]) = (&bowls[..], &mushrooms[..], &flowers[..]) else {
        return None;
    };
    // With the third mushroom came the freedom to take any two.
    if one.item == other.item && grid.game < Item::SHELF_MUSHROOM.since() {
        return None;
    }
    let (_, effect, durations) = STEWS.into_iter().find(|stew| is_one_of(flower.item, stew.0))?;
    let mut effect = compound! { "id" => format!("minecraft:{effect}") };
    let duration = durations[usize::from(grid.game >= SHORTER_STEWS)];
    if duration != DEFAULT_DURATION {
        effect.insert("duration", duration);
    }
    Some(vec![
        grid.new_data().with(EFFECTS, List::Compound(vec![effect])).on(Item::SUSPICIOUS_STEW, 1),
    ])
}

/// Whether the grid could repair a tool, dye armour or extend a map.
pub(super) fn may_be_unmodelled(grid: &Grid) -> bool {
    let repairs = matches!(grid.sorted([WEARING_OUT]), Some([tools])
        if tools.len() == 2 && tools[0].item == tools[1].item);
    let dyes = matches!(grid.sorted([DYED_ARMOUR, "*_dye"]), Some([armour, dyes])
        if armour.len() == 1 && !dyes.is_empty());
    repairs || dyes || grid.ringed(Item::FILLED_MAP, Item::PAPER).is_some()
}
